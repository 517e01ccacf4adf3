//! When a report is written, and what its text says. `python/test_report.py` checks its pictures.

use crate::sandbox::{Sandbox, rows};
use calamine::{Reader, Xlsx};
use serde_json::{Value, json};

const SMALL: &str = "-x 5 -y 40 -z 0-6:2 -t 300 --runs 20";

/// Every piece of the page that lies between the two marks.
fn between<'a>(page: &'a str, open: &str, close: &str) -> Vec<&'a str> {
    page.split(open).skip(1).map(|rest| rest.split_once(close).unwrap().0).collect()
}

/// A report's text, without its scripts, and the data of its figures.
fn read(sandbox: &Sandbox, folder: &str) -> (String, Value) {
    let page = sandbox.read(&format!("{folder}/report.html"));
    let (text, rest) = page.split_once(r#"<script id="data" type="application/json">"#).unwrap();
    (text.to_owned(), serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap())
}

fn commands(text: &str) -> Vec<&str> {
    between(text, "<dd><code>zombie-sweep ", "</code>")
}

#[test]
fn run_merge_and_report_write_the_same_page() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("run {SMALL} -o whole")).expect(0, &["report.html"]);
    let page = sandbox.read("whole/report.html");

    for shard in ["1/2", "2/2"] {
        sandbox.succeed(&format!("run {SMALL} -o parts --shard {shard}"));
    }
    assert!(!sandbox.contents("parts").keys().any(|path| path.ends_with("report.html")));
    sandbox.run("report parts").expect(1, &["merge"]);
    sandbox.run("merge parts").expect(0, &["report.html"]);
    assert!(sandbox.read("parts/report.html") == page);

    sandbox.write("whole/report.html", "spoilt");
    sandbox.run("report whole").expect(0, &["report-1.html"]);
    assert_eq!(sandbox.read("whole/report-1.html"), "spoilt");
    assert!(sandbox.read("whole/report.html") == page);
}

#[test]
fn no_report_is_honoured_and_a_missing_page_is_written_later() {
    let sandbox = Sandbox::new();
    sandbox.succeed(&format!("run {SMALL} -o parts --shard 1/1"));
    sandbox.succeed("merge parts --no-report");
    assert!(!sandbox.path("parts/report.html").exists());

    let ran = sandbox.succeed(&format!("run {SMALL} -o out --no-report"));
    assert!(!ran.stderr.contains("report.html"));
    sandbox.run(&format!("run {SMALL} -o out --no-report")).expect(0, &["already complete"]);
    assert!(!sandbox.path("out/report.html").exists());
    sandbox.succeed(&format!("run {SMALL} -o out"));
    assert!(sandbox.path("out/report.html").exists());
}

#[cfg(unix)]
#[test]
fn a_report_that_fails_costs_no_results() {
    let sandbox = Sandbox::new();
    sandbox.succeed(&format!("run {SMALL} -o expected"));
    sandbox.succeed("run -x 1 -y 1 -z 1 -t 1 -o out");
    // A limit on the size of files that only the page goes past.
    let limited = |command: &str| {
        let script = format!("trap '' XFSZ; ulimit -f 500; exec \"$0\" {command}");
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_zombie-sweep")]);
        crate::sandbox::Ran::from(shell.current_dir(sandbox.path("")).output().unwrap())
    };
    let warned = ["warning: the results are complete", "zombie-sweep report out"];
    limited(&format!("run {SMALL} -o out --overwrite")).expect(0, &warned);
    sandbox.assert_same_results("out", "expected");
    assert!(!sandbox.path("out/report.html").exists(), "the old results' page is still there");
    limited("report out").expect(1, &["cannot write"]);
}

#[test]
fn only_whole_results_are_reported() {
    let sandbox = Sandbox::new();
    sandbox.refuse("report nowhere", &["does not exist"]);
    sandbox.refuse("report .", &["not a results folder"]);
    sandbox.succeed(&format!("run {SMALL} -o out --no-report"));
    sandbox.write("out/summary.csv", sandbox.read("out/summary.csv").replacen(".0,", ".5,", 1));
    sandbox.run("report out").expect(1, &["summary.csv is damaged"]);
    assert!(!sandbox.path("out/report.html").exists());
}

#[test]
fn the_command_in_the_page_makes_the_same_results() {
    let plans = [
        "-x 2 -y 3,9 -z 1 -t 5,50 --seeds 7-7 --rules original,pursuit --map-size 4,5",
        "-x 2 -y 0-20:5 -z 0-9 -t 20 --seeds 1,4-6 --map-size 4 --overfull skip --population 9-20",
        "-x 1-9 -y 0-50 -z 2 -t 20 --sample 7 --sample-seed 5 --margin 0.2 --summary-only",
        "--points points.csv -z 1,2 -t 20 --runs 4",
        "-x 5% -y 50% -z 2%-6%:2% -t 9 --runs 3 --map-size 6,10 --obstacles 0%,10% --peak",
        "-x 3 -y 9 -z 2 -t 9 --runs 3 --bite-chance 0.2-0.3:0.025 --edges wrap --generator pcg64",
    ];
    for plan in plans {
        let sandbox = Sandbox::new();
        sandbox.write("points.csv", "x,y\n1,5\n4,2\n");
        sandbox.succeed(&format!("run {plan} -o out"));
        let (text, _) = read(&sandbox, "out");
        let mut again = sandbox.command(&format!("{} -o ../again", commands(&text)[0]));
        assert!(again.current_dir(sandbox.path("out")).output().unwrap().status.success());
        sandbox.assert_same_results("again", "out");
    }
}

#[test]
fn the_example_games_are_the_median_ones_and_the_longest() {
    let sandbox = Sandbox::new();
    sandbox.succeed("run -x 5 -y 100 -z 0,2,30 -t 10,100000 --runs 41 -o out");
    let runs = rows(&sandbox.read("out/runs.csv"));
    let lengths = |outcome: &str| {
        let games = runs.iter().filter(|run| run["hunters"] == "2" && run["turns"] != "10");
        let games = games.filter(|run| run["outcome"] == outcome);
        let mut lengths = Vec::from_iter(games.map(|run| run["turns_played"].parse().unwrap()));
        lengths.sort_unstable();
        lengths
    };
    let [won, lost]: [Vec<u64>; 2] = ["humans_win", "zombies_win"].map(lengths);
    let longest = runs.iter().map(|run| run["turns_played"].parse().unwrap()).max().unwrap();

    let (text, _) = read(&sandbox, "out");
    let played = commands(&text).into_iter().skip(1).map(|command| {
        let game = sandbox.succeed(&command.replace("--watch", "--json")).stdout;
        serde_json::from_str::<Value>(&game).unwrap()["turns_played"].as_u64().unwrap()
    });
    assert_eq!(Vec::from_iter(played), [won[won.len() / 2], lost[lost.len() / 2], longest]);
}

#[test]
fn the_page_opens_with_the_warnings() {
    let sandbox = Sandbox::new();
    sandbox.succeed("run -x 5 -y 40,400 -z 3 -t 60 --overfull skip --margin 0.001 --runs 100");
    let (text, _) = read(&sandbox, "results/sweep");
    let warnings = between(&text, r#"<ul id="warnings">"#, "</ul>")[0];
    for phrase in ["still undecided", "reached the cap", "1 point with more people than cells"] {
        assert!(warnings.contains(phrase), "no {phrase:?} in {warnings}");
    }
}

#[test]
fn a_large_sweep_is_thinned_and_says_so() {
    let sandbox = Sandbox::new();
    sandbox.succeed("run -x 1-30 -y 0-39 -z 0-39 -t 0 --runs 1 --summary-only -q -o out");
    let (text, figures) = read(&sandbox, "out");
    let slices = figures["slices"].as_array().unwrap();
    let points = |slice: &Value| slice["groups"][0]["columns"]["runs"].as_array().unwrap().len();
    assert_eq!((slices.len(), slices.iter().map(points).sum()), (16, 25_600));
    assert!(text.contains("25,600 of the 48,000 points, at 16 of the 30 numbers of zombies"));
    assert!(text.contains("of the 48,000 rows of summary.csv"));
}

#[test]
fn a_game_in_the_page_is_played_under_its_own_assumptions() {
    let sandbox = Sandbox::new();
    let assumptions = "--edges wrap --obstacles 5 --kill-limit 2 --bite-chance 0.25";
    sandbox
        .succeed(&format!("run -x 5 -y 20 -z 2 -t 99 --map-size 8 {assumptions} --runs 1 -o out"));
    let (text, _) = read(&sandbox, "out");
    let game = sandbox.succeed(&commands(&text)[1].replace("--watch", "--json")).stdout;
    let (game, row) =
        (serde_json::from_str::<Value>(&game).unwrap(), rows(&sandbox.read("out/runs.csv")));
    for column in ["obstacles", "bite_chance", "turns_played", "single_kills", "victims_bitten"] {
        assert_eq!(game[column].to_string(), row[0][column], "{column}");
    }

    let rules = between(&text, r#"<div id="rules">"#, "</div>")[0];
    assert!(rules.contains("wrap here, and walls in the exercise"), "{rules}");
    assert!(rules.contains("0.25 here, and 1 in the exercise") && !rules.contains("Kill limit"));
}

#[test]
fn the_warning_on_undecided_games_is_of_the_whole_sweep() {
    let sandbox = Sandbox::new();
    let ran =
        sandbox.succeed("run -x 1-9 -y 0-30 -z 0-30 -t 80 --map-size 9 --sample 20 --runs 10");
    let runs = rows(&sandbox.read("results/sweep/runs.csv"));
    let undecided = runs.iter().filter(|run| run["outcome"] == "undecided").count();
    let overall = format!("{:.1}% of all runs were still undecided", undecided as f64 / 2.0);
    ran.expect(0, &[&overall, "of the 20 points. The most is", "--turns 10000"]);
    Sandbox::new()
        .run("run -x 20 -y 300 -z 26 -t 0-20 --runs 5")
        .expect(0, &["--turns 0-20,10000"]);
}

#[test]
fn no_higher_limit_is_advised_for_games_that_cannot_end() {
    let town = "-x 3 -y 3 -t 20 --map-size 6";
    let endless = "no turn limit ends a game in which nobody can be killed or bitten";
    for command in [
        "run -z 3 --kill-chance 0 --bite-chance 0",
        "run -z 0 --bite-chance 0",
        "threshold --vary hunters --target 0.5 --kill-chance 0 --bite-chance 0",
    ] {
        let ran = Sandbox::new().run(&format!("{command} {town}")).expect(0, &[endless]);
        assert!(!ran.stderr.contains("see how those games end"), "{}", ran.stderr);
    }
    let walled = Sandbox::new().run(&format!("run -z 1 --obstacles 22 {town}"));
    walled.expect(0, &["obstacles wall the two sides apart", "--turns 20,10000"]);
}

#[test]
fn a_table_over_several_map_sizes_is_a_curve_for_each() {
    let sandbox = Sandbox::new();
    let row = |(side, percent): (u32, u32)| {
        let [zombies, victims, hunters] = [5, 50, percent].map(|it| it * side * side / 100);
        format!("{side},{zombies},{victims},{hunters}\n")
    };
    let points = [10, 20].into_iter().flat_map(|side| (1..=6).map(move |percent| (side, percent)));
    sandbox
        .write("points.csv", "map_size,x,y,z\n".to_owned() + &String::from_iter(points.map(row)));
    sandbox.succeed("run --points points.csv -t 5 --runs 2 -o out");
    let (text, figures) = read(&sandbox, "out");
    assert_eq!((&figures["shape"], &figures["axes"][0]["suffix"]), (&"curve".into(), &"%".into()));
    let groups = figures["slices"][0]["groups"].as_array().unwrap();
    assert_eq!(Vec::from_iter(groups.iter().map(|it| &it["label"])), ["10×10 map", "20×20 map"]);
    for group in groups {
        assert_eq!(group["columns"]["hunters_position"], json!([1.0, 2.0, 3.0, 4.0, 5.0, 6.0]));
    }
    assert!(text.contains("zombies on 5% of cells"));
}

#[test]
fn another_metric_changes_only_the_page() {
    let sandbox = Sandbox::new();
    sandbox.succeed(&format!("run {SMALL} -o out"));
    sandbox.succeed(&format!("run {SMALL} --metric victims_left -o expected"));
    sandbox.succeed("report out --metric victims_left");
    sandbox.assert_same_results("out", "expected");
    let [(_, found), (_, expected)] = ["out", "expected"].map(|folder| read(&sandbox, folder));
    assert_eq!(found["slices"], expected["slices"]);
    assert_eq!(found["slices"][0]["metric"]["name"], "victims_left");
    assert_eq!(found["slices"][0]["table"]["header"][1], "Victims left");
    sandbox.refuse("report out --metric peak_turn", &["`peak`"]);
}

#[test]
fn a_drawn_map_is_shown_with_its_first_row_at_the_top_and_a_reading_is_described() {
    let sandbox = Sandbox::new();
    sandbox.write("yard.txt", "Z##\n...\n.vv");
    sandbox.succeed("run --map yard.txt -y 1 -z 1 -t 5 --aim corners --runs 2 -o out");
    let (text, _) = read(&sandbox, "out");
    let paths = between(&text, r#" d=""#, r#"""#);
    assert_eq!(paths, ["M1 0h2v1h-2z", "M0 0h1v1h-1z", "M1 2h2v1h-2z"]);
    let rules = between(&text, r#"<div id="rules">"#, "</div>")[0];
    assert!(rules.contains("corners here, and random by default") && !rules.contains("Panic"));
}

#[test]
fn a_population_sweep_has_a_column_for_it() {
    let sandbox = Sandbox::new();
    let ran = sandbox.succeed("run -x 2 -y 0-20 -z 0-2 -t 5 --population 10,20 --runs 2 -o out");
    assert!(ran.stdout.contains("population  victims  hunters"), "{}", ran.stdout);
    let (text, _) = read(&sandbox, "out");
    assert!(
        text.contains("<th>Population</th>") && text.contains("<th>20</th><th>16</th><th>2</th>")
    );
}

#[test]
fn a_search_over_a_chance_or_a_density_is_told_in_its_own_terms() {
    let searches = [
        ("-z 1 --vary bite_chance", "a bite chance of", ""),
        ("-z 0%-20%:1% --vary hunters", "hunters or more", "% of cells"),
    ];
    // On a map of 100 cells, a count is also its percentage.
    for (flags, phrase, unit) in searches {
        let sandbox = Sandbox::new();
        let town = "-x 30 -y 30 -t 2000 --map-size 10 --target 0.5 --max-runs 1000";
        let stdout = sandbox.succeed(&format!("threshold {town} {flags} -o out")).stdout;
        let threshold =
            rows(&sandbox.read("out/thresholds.csv")).remove(0).remove("threshold").unwrap();
        let (text, figures) = read(&sandbox, "out");
        for told in [&stdout, between(&text, r#"aria-live="polite">"#, "</p>")[0]] {
            assert!(
                told.contains(phrase) && told.contains(&format!("{threshold}{unit}")),
                "{told}"
            );
        }
        let drawn = &figures["slices"][0]["groups"][0]["rows"][0]["cells"][0];
        assert_eq!(drawn.as_f64(), threshold.parse().ok());
    }
}

#[test]
fn partial_results_say_so_in_the_page_and_in_the_workbook() {
    let sandbox = Sandbox::new();
    sandbox.copy_in("format-1/interrupted", "cut");
    sandbox.succeed("report cut --partial");
    let (text, figures) = read(&sandbox, "cut");
    let notice = between(&text, "<li>Partial results: ", ".")[0];
    let shown = between(&text, "<tbody>", "</tbody>").last().unwrap().matches("<tr>").count();
    assert!(notice.starts_with(&format!("{shown} of the ")), "{notice}");
    assert!(figures["conditions"].as_str().unwrap().contains(notice));

    sandbox.succeed("export cut --partial --to xlsx -o book.xlsx");
    let mut book: Xlsx<_> = calamine::open_workbook(sandbox.path("book.xlsx")).unwrap();
    for sheet in ["charts", "about"] {
        let cells = book.worksheet_range(sheet).unwrap();
        assert!(cells.used_cells().any(|(.., cell)| cell.to_string().contains(notice)), "{sheet}");
    }
}
