//! When a report is written, and what its text says. `python/test_report.py` checks its pictures.

use std::fs;

use crate::sandbox::{Sandbox, rows};
use serde_json::Value;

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
    between(text, "<code>zombie-sweep ", "</code>")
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
    sandbox.run("report whole").expect(0, &["report.html"]);
    assert!(sandbox.read("whole/report.html") == page);
}

#[test]
fn no_report_is_honoured_and_a_complete_folder_is_left_alone() {
    let sandbox = Sandbox::new();
    sandbox.succeed(&format!("run {SMALL} -o parts --shard 1/1"));
    sandbox.succeed("merge parts --no-report");
    assert!(!sandbox.path("parts/report.html").exists());

    let ran = sandbox.succeed(&format!("run {SMALL} -o out --no-report"));
    assert!(!ran.stderr.contains("report.html"));
    sandbox.run(&format!("run {SMALL} -o out")).expect(0, &["already complete"]);
    assert!(!sandbox.path("out/report.html").exists());
}

#[test]
fn a_report_that_fails_costs_no_results() {
    let sandbox = Sandbox::new();
    sandbox.succeed(&format!("run {SMALL} -o expected"));
    sandbox.succeed("run -x 1 -y 1 -z 1 -t 1 -o out");
    fs::create_dir(sandbox.path("out/report.html.draft")).unwrap();
    let warned = ["warning: the results are complete", "zombie-sweep report out"];
    sandbox.run(&format!("run {SMALL} -o out --overwrite")).expect(0, &warned);
    sandbox.assert_same_results("out", "expected");
    assert!(!sandbox.path("out/report.html").exists(), "the old results' page is still there");
    sandbox.run("report out").expect(1, &["cannot write"]);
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
fn the_telling_games_are_the_median_ones_and_the_longest() {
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
