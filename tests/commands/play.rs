//! The `play` command, as users meet it.

use serde_json::{Map, Value};
use zombie_sweep::{ColumnValues, Config, GameChoice, Work};

use crate::sandbox::{Sandbox, rows};

fn play(args: &str) -> String {
    Sandbox::new().succeed(&format!("play {args}")).stdout
}

fn row(args: &str) -> Map<String, Value> {
    serde_json::from_str(&play(&format!("{args} --json"))).unwrap()
}

#[test]
fn prints_the_five_figures_the_outcome_and_the_survivors() {
    let row = row("20 300 20 30 --seed 7");
    let text = play("20 300 20 30 --seed 7");
    assert!(text.contains("Undecided after 30 turns"), "{text}");
    let words = text.to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ") + " ";
    let counters: Vec<_> = row.iter().skip_while(|(name, _)| *name != "single_kills").collect();
    assert_eq!(counters.len(), 8);
    for (name, value) in counters {
        assert!(words.contains(&format!("{} {value} ", name.replace('_', " "))), "{name}: {text}");
    }
}

#[test]
fn json_is_a_row_of_runs_csv() {
    let mut lines = include_str!("../data/pinned-runs.csv").lines();
    let header: Vec<_> = lines.next().unwrap().split(',').collect();
    for line in lines.step_by(7) {
        let cells: Vec<_> = line.split(',').collect();
        let [rules, size, x, y, z, t, seed, ..] = cells[..] else { panic!("short row: {line}") };
        let row = row(&format!("{x} {y} {z} {t} --seed {seed} --rules {rules} --map-size {size}"));
        assert_eq!(row.keys().collect::<Vec<_>>(), header);
        let typed = |cell: &&str| cell.parse::<u64>().map_or(Value::from(*cell), Value::from);
        assert!(row.values().cloned().eq(cells.iter().map(typed)), "{row:?} is not {line}");
    }
}

#[test]
fn a_seed_left_out_is_random_and_printed() {
    let text = play("20 300 20 10");
    let seed = text.strip_prefix("Seed ").unwrap().split(':').next().unwrap();
    assert_eq!(play(&format!("20 300 20 10 --seed {seed}")), text);
    assert_ne!(row("1 1 1 1")["seed"], row("1 1 1 1")["seed"]);
}

#[test]
fn whole_numbers_may_be_spelled_as_a_spreadsheet_does() {
    assert_eq!(row("20.0 3e2 20 10 --seed 1e3"), row("20 300 20 10 --seed 1000"));
}

#[test]
fn a_game_can_be_decided_at_the_start() {
    assert!(play("0 0 0 5").contains("Humans win at the start"));
    assert!(play("400 0 0 5").contains("Zombies win at the start"));
    assert!(play("1 1 1 0").contains("Undecided at the start"));
}

#[test]
fn bad_input_is_refused_with_its_mend() {
    for (args, advice) in [
        ("-1 1 1 1", "zombies must be a whole number from 0 to 65536"),
        ("1 2.5 1 1", "victims must be a whole number"),
        ("1 1 many 1", "hunters must be a whole number"),
        ("1 1 1 1000000001", "turns must be a whole number from 0 to 1000000000"),
        ("99999999999999999999999 1 1 1", "from 0 to 65536"),
        ("1 1 1 1 --seed 1e15", "from 0 to 999999999999999"),
        ("1 1 1 1 --seed -3", "from 0 to 999999999999999"),
        ("1 1 1 1 --map-size 1", "from 2 to 256"),
        ("1 1 1 1 --rules chess", "statement, one-try, pursuit, original"),
        ("200 200 1 1", "401 people, but a 20×20 map has only 400 cells"),
        ("200 200 1 1", "--map-size 21"),
        ("65536 65536 65536 1", "no map holds so many"),
        ("1 1 1", "<T>"),
        ("1 1 1 1 --json --watch", "cannot be used with"),
        ("1 1 1 1 --html missing/game.html", "create the folder missing"),
        ("1 1 1 1 --html .", "is not a replay page"),
    ] {
        assert_eq!(Sandbox::new().refuse(&format!("play {args}"), &[advice]).stdout, "");
    }
}

#[test]
fn off_a_terminal_watching_prints_every_turn_of_the_same_game() {
    for rules in ["statement", "one-try", "pursuit", "original"] {
        let game = |turns| format!("6 30 2 {turns} --map-size 9 --seed 3 --rules {rules}");
        let text = play(&format!("{} --watch", game(3)));
        assert!(text.ends_with(&play(&game(3))) && !text.contains('\x1b'), "{text}");
        let frames: Vec<_> = text.split("\n\n").filter(|part| part.starts_with("Turn")).collect();
        assert_eq!(frames.len(), 4);
        for (turn, frame) in frames.into_iter().enumerate() {
            let row = row(&game(turn));
            for (letter, name) in [('Z', "zombies"), ('V', "victims"), ('H', "hunters")] {
                assert_eq!(row[&format!("{name}_left")], frame.matches(letter).count(), "{frame}");
            }
        }
    }
}

#[test]
fn a_page_replaces_only_an_earlier_page() {
    let sandbox = Sandbox::new();
    let save = |seed| format!("play 5 20 5 9 --seed {seed} --html game.html");
    assert_eq!(sandbox.succeed(&save(1)).stdout, play("5 20 5 9 --seed 1"));
    sandbox.succeed(&save(2));
    assert!(sandbox.read("game.html").contains("--seed 2"));

    sandbox.write("game.html", "<!doctype html>My thesis");
    sandbox.refuse(&save(3), &["game.html exists and is not a replay page"]);
}

/// The size of a page, and what was said while writing it. The game must last all its turns.
fn long_replay(args: &str) -> (usize, String) {
    let sandbox = Sandbox::new();
    let ran = sandbox.succeed(&format!("play {args} --html game.html"));
    let turns = args.split(' ').nth(3).unwrap();
    assert!(ran.stdout.contains(&format!("Undecided after {turns} turns")), "{}", ran.stdout);
    (sandbox.read("game.html").len(), ran.stderr)
}

#[test]
fn a_page_of_3000_turns_is_under_2_mb() {
    let (bytes, stderr) = long_replay("20 300 22 3000 --rules one-try --seed 223");
    assert!(bytes < 2_000_000 && !stderr.contains("warning"), "{bytes} bytes: {stderr}");
}

#[test]
fn a_page_stops_at_its_limits_and_says_so() {
    let (_, stderr) = long_replay("1 1 0 20001 --map-size 45 --seed 22");
    assert!(stderr.contains("only the first 20000 of the 20001 turns"), "{stderr}");

    let (bytes, stderr) = long_replay("1 1 0 800 --map-size 256 --seed 1");
    assert!((15_900_000..16_100_000).contains(&bytes), "{bytes}");
    assert!(stderr.contains("of the 800 turns are shown"), "{stderr}");
}

/// It has no symmetry, and is filled out with a row of walls.
const LANE: &str = "Z..#\n.#.V\nH..V\n";

fn in_the_lane() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("lane.txt", LANE);
    sandbox
}

/// The maps that `--watch` prints, each as its rows with their line ends.
fn watched(sandbox: &Sandbox, game: &str) -> Vec<String> {
    let text = sandbox.succeed(&format!("play {game} --watch")).stdout;
    let frames = text.split("\n\n").filter(|part| part.starts_with("Turn"));
    frames.map(|frame| frame.lines().skip(2).flat_map(|row| [row, "\n"]).collect()).collect()
}

#[test]
fn a_drawn_map_gives_the_populations_and_is_watched_with_its_walls() {
    let sandbox = in_the_lane();
    let row = sandbox.succeed("play --map lane.txt -t 0 --json").stdout;
    assert!(row.contains(r#""map":"lane","map_size":4,"zombies":1,"victims":2,"hunters":1"#));
    assert_eq!(watched(&sandbox, "--map lane.txt -t 0"), [format!("{LANE}####\n")]);

    let crowded = sandbox.refuse("play --map lane.txt -t 0 -x 9", &["the map `lane`"]);
    assert!(!crowded.stderr.contains("--overfull") && !crowded.stderr.contains("--map-size"));
}

#[test]
fn positions_and_frames_are_the_game_that_is_watched() {
    let sandbox = in_the_lane();
    let game = "--map lane.txt -x 2 --obstacles 1 --kill-chance 0.1 -t 4 --seed 2";
    let maps = watched(&sandbox, game);
    assert!(maps.len() > 2);

    let mut expected = "turn,row,column,kind\n".to_owned();
    for (turn, map) in maps.iter().enumerate() {
        for (row, line) in (1..).zip(map.lines()) {
            for (column, letter) in (1..).zip(line.chars()) {
                let kind = match letter {
                    'Z' => "zombie",
                    'V' => "victim",
                    'H' => "hunter",
                    '#' if turn == 0 => "obstacle",
                    _ => continue,
                };
                expected += &format!("{turn},{row},{column},{kind}\n");
            }
        }
    }
    sandbox.succeed(&format!("play {game} --positions game.csv"));
    assert_eq!(sandbox.read("game.csv"), expected);

    let work = &Work::default();
    let mut config = Config::new().set("map", sandbox.path("lane.txt").display()).unwrap();
    for (key, value) in [("x", "2"), ("obstacles", "1"), ("kill_chance", "0.1"), ("t", "4")] {
        config = config.set(key, value).unwrap();
    }
    let choice = GameChoice::new(&config, Some(2), work).unwrap();
    let frames = zombie_sweep::frames(&choice, work).unwrap();
    assert_eq!((frames.side, frames.count), (4, maps.len() as u64));
    assert_eq!(frames.cells, maps.concat().replace('\n', "").into_bytes());
    let (_, turns) = zombie_sweep::positions(&choice, work).unwrap().into_columns().next().unwrap();
    let written = rows(&expected).into_iter().map(|row| row["turn"].parse().unwrap());
    assert_eq!(turns, ColumnValues::Whole(written.collect()));
}

#[test]
fn positions_replace_a_file_only_when_asked() {
    let sandbox = Sandbox::new();
    sandbox.write("game.csv", "mine");
    let command = "play 1 1 1 1 --html game.html --positions game.csv";
    let told = sandbox.refuse(command, &["exists already"]);
    sandbox.follow(&told, "replace it", command);
    assert!(sandbox.read("game.csv").starts_with("turn,"));
    sandbox.refuse("play 1 1 1 1 --html same --positions same", &["the same file"]);
}

#[test]
fn a_scenario_on_a_map_is_the_same_game_from_its_config_its_folder_and_its_page() {
    let sandbox = in_the_lane();
    let config = "t = 9\nx = 2\ny = 2\nz = '1-2'\nruns = 2\n[scenarios.open]\n\
                  [scenarios.007]\nmap = 'lane.txt'\naim = 'corners'\nkill_chance = 0.3";
    sandbox.write("town.toml", config);
    sandbox.succeed("run town.toml -o out -q --no-report");
    let json = |game: &str| -> Map<String, Value> {
        serde_json::from_str(&sandbox.succeed(&format!("play {game} --json")).stdout).unwrap()
    };
    sandbox.refuse("play town.toml -z 2", &["one value of `scenario`"]);
    sandbox.refuse("play town.toml --scenario 007", &["one value of `hunters`", "--hunters 1"]);
    let from_config = json("town.toml --scenario 007 -z 2 --seed 2");
    assert_eq!(from_config["scenario"], "007");

    std::fs::remove_file(sandbox.path("lane.txt")).unwrap();
    assert_eq!(json("out --row 8 --html game.html"), from_config);

    // The page's command finds the map in the results folder.
    let page = sandbox.read("game.html").replace("&#x2f;", "/");
    let (_, command) = page.split_once("zombie-sweep play ").unwrap();
    let from_page = json(&command[..command.find('<').unwrap()].replace("maps/", "out/maps/"));
    assert!(from_page.iter().all(|(column, value)| from_config[column] == *value));
    assert_eq!(from_page.len(), from_config.len() - 1);
}
