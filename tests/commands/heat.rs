//! `heat`: where things happen, and that it is the same games as a sweep's.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};

use zombie_sweep::{
    ColumnValues, Config, ErrorKind, HeatMeasure, HeatOptions, Monitor, Progress, Work,
};

use crate::sandbox::{Sandbox, rows};

type Row = BTreeMap<String, String>;

/// Nobody can move, so the first turn has one bite and one kill. No flip or turn maps it to itself.
const CELLS: &str = "ZV###\n#####\n#V#HZ\n";
const YARD: &str = "zz..#..\nz...#.v\n......v\n..#.vvv\nh.#....\n";
const SMALL: &str = "-x 4 -y 12 -z 2 --map-size 6";

fn with_maps() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("cells.txt", CELLS);
    sandbox.write("yard.txt", YARD);
    sandbox
}

fn number(row: &Row, column: &str) -> f64 {
    row[column].parse().unwrap()
}

/// Checks that these cells are those of exactly these points of a summary, and add up to them.
#[track_caller]
fn assert_adds_up(cells: &str, summary: &[Row]) {
    let parameters: Vec<&str> = cells.split(',').take_while(|&name| name != "row").collect();
    let cells = rows(cells);
    let mut cells_met = 0;
    for point in summary {
        let is_of_point = |cell: &&Row| parameters.iter().all(|&name| cell[name] == point[name]);
        let own: Vec<&Row> = cells.iter().filter(is_of_point).collect();
        assert_eq!(own.len() as f64, number(point, "map_size").powi(2));
        assert!(own.iter().all(|cell| cell["runs"] == point["runs"]));
        cells_met += own.len();

        let bitten = number(point, "victims_bitten_mean") + number(point, "hunters_bitten_mean");
        for (column, expected) in [
            ("zombies_killed_mean", number(point, "zombies_killed_mean")),
            ("humans_bitten_mean", bitten),
            ("zombies_share", number(point, "zombies_left_mean")),
            ("victims_share", number(point, "victims_left_mean")),
            ("hunters_share", number(point, "hunters_left_mean")),
        ] {
            let open = own.iter().filter(|cell| !cell[column].is_empty());
            let sum: f64 = open.map(|cell| number(cell, column)).sum();
            assert!((sum - expected).abs() < 1e-7, "{column}: {sum} is not {expected}");
        }
    }
    assert!(cells_met > 0);
    assert_eq!(cells_met, cells.len());
}

#[test]
fn each_kill_bite_and_survivor_is_on_its_own_cell() {
    let table = with_maps().succeed("heat --map cells.txt -t 3 --stdout").stdout;
    let mut lines = table.lines();
    assert_eq!(
        lines.next().unwrap(),
        "rules,map,map_size,zombies,victims,hunters,turns,row,column,runs,zombies_killed_mean,\
         humans_bitten_mean,zombies_share,victims_share,hunters_share"
    );
    let cells: Vec<&str> =
        lines.map(|line| line.strip_prefix("statement,cells,5,2,2,1,3,").unwrap()).collect();
    let (walls, open): (Vec<&str>, Vec<&str>) =
        cells.into_iter().partition(|cell| cell.ends_with("1000,,,,,"));
    assert_eq!(walls.len(), 20);
    assert_eq!(
        open,
        [
            "1,1,1000,0.0,0.0,1.0,0.0,0.0",
            "1,2,1000,0.0,1.0,1.0,0.0,0.0",
            "3,2,1000,0.0,0.0,0.0,1.0,0.0",
            "3,4,1000,0.0,0.0,0.0,0.0,1.0",
            "3,5,1000,1.0,0.0,0.0,0.0,0.0",
        ]
    );
}

#[test]
fn the_terminal_has_the_first_row_at_the_top() {
    let text = with_maps().succeed("heat --map cells.txt -t 3 --runs 2").stdout;
    let lines: Vec<&str> = text.lines().filter(|line| line.starts_with('│')).collect();
    let picture = |index: usize| -> Vec<&str> {
        lines.iter().map(|line| line.split('│').nth(1 + 2 * index).unwrap()).collect()
    };
    assert_eq!(picture(0), ["  ###", "#####", "# # █", "#####"]);
    assert_eq!(picture(1), [" █###", "#####", "# #  ", "#####"]);
    assert_eq!(picture(2), ["██###", "#####", "# #  ", "#####"]);
    assert_eq!(picture(3), ["  ###", "#####", "#█#  ", "#####"]);
    assert_eq!(picture(4), ["  ###", "#####", "# #█ ", "#####"]);
}

#[test]
fn a_map_wider_than_the_terminal_is_drawn_in_blocks() {
    let text = Sandbox::new().succeed("heat -x 9 -y 9 -z 9 -t 0 --map-size 200 --runs 1").stdout;
    assert!(text.contains("3×3 cells"), "{text}");
    assert!(text.lines().all(|line| line.chars().count() <= 100));
}

#[test]
fn the_cells_add_up_to_the_summary_of_the_same_flags() {
    let sandbox = with_maps();
    for flags in [
        format!("{SMALL} -t 0,2,60 --rules statement,pursuit,original --runs 30"),
        format!("{SMALL} -t 9 --obstacles 4 --edges wrap --kill-limit 3 --seeds 3,70-79"),
        format!("{SMALL} -t 9 --new-zombies bite --first-seed 500 --runs 20"),
        "--map yard.txt -x 3 -y 4 -z 1,2 -t 4,40 --aim sides --overfull skip --runs 30".to_owned(),
        "-x 6 -y 0 -z 0,2 -t 2,30 --map-size 4 --margin 0.06".to_owned(),
    ] {
        let summary = sandbox.succeed(&format!("run {flags} --stdout summary")).stdout;
        let cells = sandbox.succeed(&format!("heat {flags} --stdout")).stdout;
        assert_adds_up(&cells, &rows(&summary));
    }
}

#[test]
fn a_folder_gives_its_scenarios_and_maps_and_where_picks_among_them() {
    let sandbox = with_maps();
    let config = "x = 3\ny = 4\nz = 1\nt = [2, 30]\nmargin = 0.07\n\
                  [scenarios.007]\nmap_size = 5\n\
                  [scenarios.'a, \"b\" <i>']\nmap = 'yard.txt'";
    sandbox.write("town.toml", config);
    sandbox.succeed("run town.toml -o out -q --no-report");
    std::fs::remove_file(sandbox.path("yard.txt")).unwrap();
    let summary = rows(&sandbox.read("out/summary.csv"));
    assert_adds_up(&sandbox.succeed("heat out --stdout").stdout, &summary);

    let picked = sandbox.succeed("heat out --where map=yard --where turns=2 --stdout").stdout;
    assert_eq!(summary[2]["scenario"], "a, \"b\" <i>");
    assert_adds_up(&picked, &summary[2..3]);
    sandbox.refuse("heat out --where hunters=9", &["has those values"]);
}

#[test]
fn the_shares_of_one_game_are_its_positions() {
    let sandbox = with_maps();
    let game = "--map yard.txt -x 3 -y 4 -z 1 -t 3";
    let cells = rows(&sandbox.succeed(&format!("heat {game} --seeds 5-5 --stdout")).stdout);
    sandbox.succeed(&format!("play {game} --seed 5 --positions game.csv"));
    let positions = rows(&sandbox.read("game.csv"));
    let place = |row: &Row| (row["row"].clone(), row["column"].clone());
    for kind in ["zombie", "victim", "hunter"] {
        let held = cells.iter().filter(|cell| cell[&format!("{kind}s_share")] == "1.0");
        let at_the_end = positions.iter().filter(|it| it["turn"] == "3" && it["kind"] == kind);
        let held: BTreeSet<_> = held.map(place).collect();
        assert!(!held.is_empty(), "{kind}");
        assert_eq!(held, at_the_end.map(place).collect());
    }
}

#[test]
fn no_cell_depends_on_the_threads_or_the_engine() {
    let sandbox = Sandbox::new();
    let table = |flags: &str| {
        sandbox.succeed(&format!("heat {SMALL} -t 3,20 --runs 150 --stdout {flags}")).stdout
    };
    assert_eq!(table("-j 1 --engine reference"), table("-j 3"));
}

#[test]
fn more_than_64_points_are_refused_with_advice_that_works() {
    let sandbox = Sandbox::new();
    let heat = "heat -x 1,2 -y 0-32 -z 1 -t 1 --map-size 6 --runs 1 --stdout";
    let told = sandbox.refuse(heat, &["at most 64 points", "has 66"]);
    assert_eq!(rows(&sandbox.follow(&told, "keep fewer", heat).stdout).len(), 2 * 36);
    let most = sandbox.succeed(&format!("{heat} --where victims=1-32"));
    assert_eq!(rows(&most.stdout).len(), 64 * 36);
}

#[test]
fn a_file_is_replaced_only_if_it_is_our_page_or_the_user_says_so() {
    let sandbox = Sandbox::new();
    let heat = format!("heat {SMALL} -t 3 --runs 5");
    for name in ["cells.csv", "page.html"] {
        sandbox.write(name, "mine");
        let command = format!("{heat} -o {name}");
        let told = sandbox.refuse(&command, &["exists already"]);
        sandbox.follow(&told, "replace it", &command);
    }
    assert_eq!(sandbox.read("cells.csv"), sandbox.succeed(&format!("{heat} --stdout")).stdout);
    sandbox.refuse(&format!("{heat} -o cells.csv"), &["exists already"]);
    sandbox.succeed(&format!("{heat} --title Again -o page.html"));
    assert!(sandbox.read("page.html").contains("<h1>Again</h1>"));

    sandbox.refuse(&format!("{heat} -o new/cells.png"), &[".html", ".csv"]);
    sandbox.succeed(&format!("run {SMALL} -t 3 --runs 5 -o out -q"));
    for name in ["summary.csv", "report.html"] {
        sandbox.refuse(&format!("heat out -o out/{name} --overwrite"), &["a results folder"]);
    }
}

fn config(keys: &[(&str, &str)]) -> Config {
    keys.iter().fold(Config::new(), |config, (key, value)| config.set(key, value).unwrap())
}

#[test]
fn the_typed_table_and_the_maps_have_the_values_of_the_csv() {
    let sandbox = with_maps();
    let yard = sandbox.path("yard.txt");
    let keys = [("map", yard.to_str().unwrap()), ("x", "3"), ("y", "4"), ("z", "1"), ("t", "9")];
    let town = config(&keys).set("runs", 7).unwrap();
    let work = &Work::default();
    let heat = zombie_sweep::heat(&town, &HeatOptions::default(), work).unwrap();
    let mut csv = Vec::new();
    heat.write_csv(&mut csv, work).unwrap();
    let csv = rows(std::str::from_utf8(&csv).unwrap());
    let table: BTreeMap<_, _> = heat.table(work).unwrap().into_columns().collect();

    for &measure in HeatMeasure::ALL {
        let written: Vec<Option<f64>> =
            csv.iter().map(|it| it[measure.name()].parse().ok()).collect();
        let ColumnValues::Real(typed) = &table[measure.name()] else { panic!("not a real column") };
        let typed: Vec<_> = typed.iter().map(|&it| (!it.is_nan()).then_some(it)).collect();
        assert_eq!(typed, written);
        let as_counts = |values: Vec<Option<f64>>| -> Vec<Option<f64>> {
            values.into_iter().map(|value| Some((value? * 7.0).round())).collect()
        };
        assert_eq!(as_counts(heat.maps()[0].values(measure)), as_counts(written));
    }
}

/// Cancels once the games have begun.
struct Impatient(Cell<bool>);

impl Monitor for Impatient {
    fn is_cancelled(&self) -> bool {
        self.0.get()
    }

    fn progress(&self, progress: Option<Progress>) {
        if progress.is_some_and(|progress| progress.unit == "games") {
            self.0.set(true);
        }
    }
}

#[test]
fn endless_games_can_be_cancelled_and_leave_no_file() {
    let sandbox = Sandbox::new();
    let endless = [("x", "1"), ("y", "1"), ("z", "0"), ("t", "1e9"), ("bite_chance", "0")];
    let mut options = HeatOptions::default();
    options.output = Some(sandbox.path("new/cells.csv"));
    let monitor = Impatient(Cell::new(false));
    let config = config(&endless).set("runs", "1e12").unwrap();
    let ending = zombie_sweep::heat(&config, &options, &Work::new(&monitor));
    assert_eq!(ending.unwrap_err().kind(), ErrorKind::Cancelled);
    assert!(sandbox.contents("").is_empty());
}
