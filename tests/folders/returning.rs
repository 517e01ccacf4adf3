//! Coming back to a folder: going on from it alone, and using it before it is finished.

use serde_json::Value;

use crate::sandbox::{Sandbox, rows};

const TOWN: &str = "run -x 10 -y 60 -z 2,6 -t 5,200 --runs 20";

fn interrupted(kind: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy_in(&format!("format-1/{kind}-interrupted"), "out");
    sandbox.copy_in(&format!("format-1/{kind}-finished"), "expected");
    sandbox
}

fn manifest(sandbox: &Sandbox, folder: &str) -> Value {
    serde_json::from_str(&sandbox.read(&format!("{folder}/manifest.json"))).unwrap()
}

#[test]
fn every_message_on_an_unfinished_folder_gives_a_command_that_finishes_it() {
    let asked =
        [("table", "verify out"), ("sample", "report out"), ("margin", "export out --to csv -o a")];
    for (kind, command) in asked {
        let sandbox = interrupted(kind);
        let failed = sandbox.run(command).expect(1, &["unfinished"]);
        sandbox.follow(&failed, "finish it", "").expect(0, &["going on after"]);
        sandbox.assert_same_results("out", "expected");
        for key in ["plan", "census"] {
            assert_eq!(manifest(&sandbox, "out")[key], manifest(&sandbox, "expected")[key]);
        }
    }
}

#[test]
fn flags_override_a_folders_keys_and_another_output_plays_it_elsewhere() {
    let sandbox = Sandbox::new();
    sandbox.write("design.csv", "x,y\n5,20\n9,3\n");
    sandbox.succeed("run --points design.csv -z 2 -t 50 --runs 5 --title Mine -o out");
    sandbox.succeed("run --points design.csv -z 2,4 -t 50 --runs 9 -o expected");
    std::fs::remove_file(sandbox.path("design.csv")).unwrap();

    let more = "run out -z 2,4 --runs 9";
    let refused = sandbox.refuse(more, &["a different plan"]);
    sandbox.follow(&refused, "add to them", more).expect(0, &["(10 of them already stored)"]);
    sandbox.assert_same_results("out", "expected");
    sandbox.succeed("run out/manifest.json -o elsewhere");
    sandbox.assert_same_results("elsewhere", "expected");
    assert_eq!(manifest(&sandbox, "elsewhere")["plan"]["title"], "Mine");
    sandbox.refuse("run .", &["holds no sweep"]);
}

#[test]
fn shards_go_on_from_their_own_folders_and_from_each_other() {
    let sandbox = Sandbox::new();
    sandbox.succeed(&format!("{TOWN} -o expected"));
    sandbox.succeed(&format!("{TOWN} -o out --shard 2/3"));
    std::fs::remove_file(sandbox.path("out/shard-2-of-3/shard-runs.csv")).unwrap();
    sandbox.run("run out/shard-2-of-3").expect(0, &["making shard-runs.csv again"]);
    for lacking in ["missing: 1,3 of 3", "missing: 3 of 3"] {
        let failed = sandbox.run("merge out").expect(1, &[lacking]);
        sandbox.follow(&failed, "lacking", "");
    }
    let failed = sandbox.run("verify out").expect(1, &["not merged"]);
    sandbox.follow(&failed, "join them", "");
    sandbox.assert_same_results("out", "expected");
}

#[test]
fn a_merged_table_remembers_what_it_left_out() {
    let sandbox = Sandbox::new();
    sandbox.write("design.csv", "x,y,z\n5,20,5\n5,20,10\n5,20,399\n5,20,5\n5,20,0\n");
    let plan = "run --points design.csv --overfull skip --population 26-500 -t 100 --runs 6";
    sandbox.succeed(&format!("{plan} -o expected"));
    (1..=2).for_each(|k| drop(sandbox.succeed(&format!("{plan} -o out --shard {k}/2"))));
    sandbox.succeed("merge out");
    sandbox.assert_same_results("out", "expected");
    assert!(!sandbox.path("out/effects.csv").exists());
    for key in ["plan", "census"] {
        assert_eq!(manifest(&sandbox, "out")[key], manifest(&sandbox, "expected")[key]);
    }
    let first = sandbox.read("expected/report.html");
    sandbox.succeed("report expected");
    assert!(
        first.contains("more people than cells") && first == sandbox.read("expected/report.html")
    );
}

#[test]
fn the_finished_points_can_be_used_and_are_marked_as_partial() {
    let sandbox = interrupted("table");
    let before = sandbox.contents("out/unfinished");
    sandbox.succeed("report out --partial");
    assert!(sandbox.read("out/report.html").contains("artial results: 2 of the 6 points"));
    sandbox.run("export out --partial --to csv -o copies").expect(0, &["partial results"]);
    assert!(sandbox.read("copies/PARTIAL.txt").contains("2 of the 6 points"));
    for (name, count) in [("summary.csv", 2), ("runs.csv", 80)] {
        let [copy, whole] =
            ["copies", "expected"].map(|it| rows(&sandbox.read(&format!("{it}/{name}"))));
        assert_eq!(copy, whole[..count]);
    }
    sandbox.succeed("export out --partial --to xlsx -o book.xlsx");
    assert!(sandbox.contents("out/unfinished") == before);

    sandbox.succeed("run out --no-report");
    assert!(!sandbox.path("out/report.html").exists(), "the partial page is out of date");
}

#[test]
fn a_row_is_played_again_by_its_number() {
    let sandbox = Sandbox::new();
    sandbox.succeed(&format!("{TOWN} --edges wrap --bite-chance 0.5 --peak -o out"));
    let runs = rows(&sandbox.read("out/runs.csv"));
    for number in [1, 42, 80] {
        let played: Value = serde_json::from_str(
            &sandbox.succeed(&format!("play out --row {number} --json")).stdout,
        )
        .unwrap();
        let cells = played
            .as_object()
            .unwrap()
            .iter()
            .map(|(name, cell)| (name.clone(), cell.to_string().replace('"', "")));
        assert_eq!(runs[number - 1], cells.collect());
    }
    sandbox.succeed("play out --row 2 --html game.html");
    for row in [0, 81] {
        sandbox.refuse(&format!("play out --row {row}"), &["has 80 rows"]);
    }
    sandbox.refuse("play out", &["needs --row"]);
    sandbox.refuse("play out --row 1 -z 3", &["the row says all else"]);
    sandbox.succeed(&format!("{TOWN} --summary-only -o bare"));
    sandbox.refuse("play bare --row 1", &["no runs.csv, only effects.csv, summary.csv"]);
}

#[test]
fn advice_on_a_capped_margin_or_on_undecided_games_can_be_followed() {
    let capped = "run -x 12 -y 0 -z 1-2 -t 50 --map-size 5 --margin 0.05 --runs 100 -o out";
    for flags in ["", "--summary-only", "--sample 2"] {
        let sandbox = Sandbox::new();
        let warned = sandbox.run(&format!("{capped} {flags}")).expect(0, &["reached the cap"]);
        assert!(!sandbox.follow(&warned, "allow more", "").stderr.contains("reached the cap"));
    }
    let sandbox = Sandbox::new();
    let warned =
        sandbox.run("run -x 5 -y 20 -z 5 -t 0-9 --runs 20 -o out").expect(0, &["undecided"]);
    sandbox.follow(&warned, "how those games end", "");
    assert_eq!(rows(&sandbox.read("out/summary.csv")).len(), 11);
}

#[test]
fn an_unfinished_sweep_offers_its_finished_points() {
    let sandbox = Sandbox::new();
    sandbox.copy_in("format-1/interrupted", "out");
    for command in ["report out", "export out --to xlsx -o out.xlsx"] {
        sandbox.follow(&sandbox.run(command).expect(1, &[]), "finished points", command);
    }
}

#[test]
fn the_page_of_a_table_gives_advice_that_needs_only_its_folder() {
    let sandbox = Sandbox::new();
    sandbox.write("design.csv", "x,y,z\n5,20,1\n");
    sandbox.succeed("run --points design.csv -t 3 --runs 5 -o FOLDER");
    let advice = "run FOLDER --turns 3,10000 --extend";
    assert!(sandbox.read("FOLDER/report.html").contains(advice));
    sandbox.succeed(advice);
}

#[test]
fn a_shards_folder_stands_for_the_shard_in_a_dry_run_and_on_standard_output() {
    let sandbox = Sandbox::new();
    sandbox.succeed(&format!("{TOWN} -o out --shard 1/4"));
    let estimate = sandbox.succeed("run out/shard-1-of-4 --dry-run").stdout;
    assert!(estimate.contains("1/4, with 10 games"), "{estimate}");
    let printed = sandbox.succeed("run out/shard-1-of-4 --stdout runs").stdout;
    assert_eq!(printed, sandbox.read("out/shard-1-of-4/shard-runs.csv"));
    sandbox.refuse("run out/shard-1-of-4 --stdout summary", &["only shard 1/4"]);
    assert_eq!(rows(&sandbox.succeed("run out --stdout runs").stdout).len(), 80);
}
