//! `show`, on every kind of folder.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, rows};

const TOWN: &str = "run -x 10 -y 60 -z 0-99 -t 5,200 --runs 3";

fn status(sandbox: &Sandbox, folder: &str) -> Value {
    let before = sandbox.contents("");
    let status = serde_json::from_str(&sandbox.succeed(&format!("show {folder} --json")).stdout);
    sandbox.succeed(&format!("show {folder}"));
    assert!(sandbox.contents("") == before, "`show` changed something");
    status.unwrap()
}

fn progress(status: &Value) -> Value {
    json!([status["state"], status["points_done"], status["points"]])
}

fn command(status: &Value, key: &str) -> String {
    status[key].as_str().unwrap().strip_prefix("zombie-sweep ").unwrap().to_owned()
}

#[test]
fn each_kind_of_folder_says_how_far_it_has_come_and_its_command_finishes_it() {
    let folders = [
        ("finished", json!(["complete", 4, 4])),
        ("threshold", json!(["complete", 1, 1])),
        ("interrupted", json!(["interrupted", 2, 4])),
        ("table-interrupted", json!(["interrupted", 2, 6])),
        ("sample-interrupted", json!(["interrupted", 1, 3])),
        ("margin-interrupted", json!(["interrupted", 1, 2])),
    ];
    for (name, expected) in folders {
        let sandbox = Sandbox::new();
        sandbox.copy_in(&format!("format-1/{name}"), "out");
        let before = status(&sandbox, "out");
        assert_eq!(progress(&before), expected, "{name}");
        let said =
            if before["state"] == "complete" { "already complete" } else { "going on after" };
        sandbox.run(&command(&before, "command")).expect(0, &[said]);
        assert_eq!(
            progress(&status(&sandbox, "out")),
            json!(["complete", expected[2], expected[2]])
        );
    }
}

#[test]
fn a_set_of_shards_leads_step_by_step_to_its_results() {
    let sandbox = Sandbox::new();
    sandbox.succeed("run -x 1-16 -y 1-8 -z 1 -t 2,3 --runs 1 --shard 1/2 -o out");
    let one = status(&sandbox, "out/shard-1-of-2");
    assert_eq!(progress(&one), json!(["complete", 128, 128]));
    assert_eq!(json!([one["kind"], one["shard"], one["shards"]]), json!(["sweep", 1, 2]));
    assert!(sandbox.succeed("show out").stdout.contains("missing: 2 of 2"));
    sandbox.refuse("run out", &["holds shards", "`zombie-sweep run out --shard 2/2`"]);
    for done in [128, 256] {
        let shards = status(&sandbox, "out");
        assert_eq!(progress(&shards), json!(["shards", done, 256]));
        sandbox.succeed(&command(&shards, "next"));
    }
    assert_eq!(progress(&status(&sandbox, "out")), json!(["complete", 256, 256]));
}

#[test]
fn the_chosen_rows_and_columns_are_those_of_the_file() {
    let sandbox = Sandbox::new();
    sandbox.succeed(&format!("{TOWN} -o out"));
    let summary = rows(&sandbox.read("out/summary.csv"));
    let shown = |flags: &str| -> Vec<Vec<String>> {
        let printed =
            sandbox.succeed(&format!("show out --columns zombies_killed_mean {flags}")).stdout;
        let lines =
            printed.lines().skip_while(|line| !line.ends_with("zombies_killed_mean")).skip(1);
        lines.map(|line| line.split_whitespace().map(str::to_owned).collect()).collect()
    };
    let cells = |index: usize| {
        ["hunters", "turns", "zombies_killed_mean"].map(|it| summary[index][it].clone()).to_vec()
    };
    assert_eq!(shown("--where hunters=0,20-21,99 --where t=200"), [1, 41, 43, 199].map(cells));
    assert_eq!(shown("--where z=0 --where t=5"), [cells(0)]);
    assert_eq!(shown("--where z=5%"), [40, 41].map(cells));
    assert_eq!(shown("--all"), Vec::from_iter((0..200).map(cells)));
    assert_eq!(shown("").len(), 60);
    assert!(sandbox.succeed("show out --where z=3").stdout.contains("bitten"));
}

#[test]
fn a_sweep_too_large_for_a_finding_still_shows_some_rows() {
    let sandbox = Sandbox::new();
    sandbox.succeed("run -x 1-3 -y 1 -z 1 -t 0-6999 --runs 1 --summary-only --no-report -o out");
    let shown = sandbox.succeed("show out").stdout;
    assert!(shown.contains("21,000 points") && shown.contains("12 of the points"), "{shown}");
    assert_eq!(shown.lines().filter(|line| line.contains('%') && line.contains('-')).count(), 12);
}

#[test]
fn what_a_folder_lacks_is_refused_naming_what_it_has() {
    let sandbox = Sandbox::new();
    sandbox.succeed(&format!("{TOWN} -o out"));
    sandbox.refuse("show out --where hunters=100", &["has hunters 0-99"]);
    sandbox.refuse("show out --where edges=wrap", &["has edges walls"]);
    sandbox.refuse("show out --where colour=3", &["no parameter", "hunters"]);
    sandbox.refuse("show out --columns peak_turn_mean", &["no column"]);
    let misspelt = sandbox.refuse("show out --columns humans_win_shar", &["`humans_win_share`?"]);
    assert!(!misspelt.stderr.contains("turns_played"));
    sandbox.refuse("show out --sort victim_left_mean", &["did you mean `victims_left_mean`"]);
    sandbox.refuse("show out --metric peak_zombies", &["peak"]);
    sandbox.refuse("show nowhere", &["does not exist"]);
    sandbox.write("other/manifest.json", "{}");
    sandbox.refuse("show other", &["not written by zombie-sweep"]);
    sandbox.write("out/summary.csv", &sandbox.read("out/summary.csv")[..9000]);
    sandbox.run("show out").expect(1, &["summary.csv is damaged"]);
    sandbox.write("out/manifest.json", r#"{"program": "zombie-sweep", "format_version": 99}"#);
    sandbox.refuse("show out", &["format version 99"]);
}

/// The cells of the lines below the one that ends with this heading.
fn cells_below(printed: &str, heading: &str) -> Vec<Vec<String>> {
    let lines = printed.lines().skip_while(|line| !line.ends_with(heading)).skip(1);
    lines.map(|line| line.split_whitespace().map(str::to_owned).collect()).collect()
}

#[test]
fn sorting_ranks_all_the_rows_and_keeps_ties_in_the_files_order() {
    let sandbox = Sandbox::new();
    sandbox.succeed(&format!("{TOWN} -o out --no-report"));
    let names = ["hunters", "turns", "victims_left_mean"];
    let mut expected: Vec<Vec<String>> = rows(&sandbox.read("out/summary.csv"))
        .iter()
        .map(|row| names.map(|name| row[name].clone()).to_vec())
        .collect();
    let mean = |cells: &[String]| cells[2].parse::<f64>().unwrap();
    let shown = |flags: &str| {
        let printed = sandbox.succeed(&format!("show out --columns victims_left {flags}")).stdout;
        cells_below(&printed, "victims_left_mean")
    };

    expected.sort_by(|one, other| mean(one).total_cmp(&mean(other)));
    assert_eq!(shown("--sort victims_left_mean --all"), expected);
    expected.sort_by(|one, other| mean(other).total_cmp(&mean(one)));
    assert_eq!(shown("--sort=-victims_left"), expected[..60]);
    expected.retain(|cells| cells[1] == "5");
    assert_eq!(shown("--sort -victims_left --where t=5"), expected[..60]);
    assert_eq!(shown("--sort=-z")[0][..2], ["99", "5"]);

    let ranked = sandbox.succeed("show out --sort=-victims_left --where t=5").stdout;
    assert_eq!(cells_below(&ranked, "victims_left_ci_high")[0][..3], expected[0]);
}

#[test]
fn a_scenario_is_chosen_by_its_name_and_the_metric_by_a_flag() {
    let sandbox = Sandbox::new();
    let keys = "x = 2\ny = 9\nz = [1, 2]\nt = 30\nmap_size = 5\nruns = 20\n";
    let scenarios = "[scenarios.today]\n[scenarios.'a,\"b\"']\ny = 4\n[scenarios.007]\nx = 3\n";
    sandbox.write("study.toml", format!("{keys}{scenarios}"));
    sandbox.succeed("run study.toml -o out --no-report");
    let scenarios_shown = |flags: &str| -> Vec<String> {
        let printed =
            sandbox.succeed(&format!("show out --where z=1 --columns runs {flags}")).stdout;
        cells_below(&printed, "runs").into_iter().map(|cells| cells[0].clone()).collect()
    };
    assert_eq!(scenarios_shown("--where scenario=a,\"b\""), ["a,\"b\""]);
    assert_eq!(scenarios_shown("--where scenario=007,today"), ["today", "007"]);
    assert_eq!(scenarios_shown("--sort=-scenario"), ["007", "a,\"b\"", "today"]);
    sandbox.refuse("show out --where scenario=7", &["today"]);

    let played = sandbox.succeed("run study.toml -o led --no-report --metric victims_left").stdout;
    assert!(sandbox.succeed("show out --metric victims_left").stdout.ends_with(&played));
    assert!(!sandbox.succeed("show out").stdout.ends_with(&played));
}
