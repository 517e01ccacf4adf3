//! What `run` does with a folder that already holds something: guarding, overwriting, extending.

use std::collections::BTreeMap;
use std::path::Path;

use crate::sandbox::{Sandbox, rows};

const TOWN: &str = "run -x 10 -y 60 -z 2,6 -t 5,200 --runs 20";

fn with_town() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.succeed(&format!("{TOWN} -o out"));
    sandbox
}

fn edit(sandbox: &Sandbox, name: &str, from: &str, to: &str) {
    let text = sandbox.read(name);
    assert!(text.contains(from));
    sandbox.write(name, text.replacen(from, to, 1));
}

/// A folder that the first release wrote. Every later one must open it.
fn with_stored(name: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy_in(&format!("format-1/{name}"), "out");
    sandbox.copy_in("format-1/finished", "expected");
    sandbox
}

const STORED: &str = "run -x 20 -y 300 -z 20,24 -t 100,10000 --runs 30 -o out";

#[test]
fn the_same_plan_however_spelled_changes_nothing() {
    let sandbox = with_town();
    sandbox.write(
        "town.toml",
        "title = 'New'\nx = '10'\ny = [60, 60]\nz = '2-7:4'\nt = [200, 5]\nseeds = '1-20'\n",
    );
    let before = sandbox.contents("out");
    for command in [TOWN, "run town.toml", "run town.toml --extend"] {
        sandbox.run(&format!("{command} -o out")).expect(0, &["already complete"]);
    }
    assert!(sandbox.contents("out") == before);
}

#[test]
fn a_different_plan_is_refused_naming_what_differs() {
    let sandbox = with_town();
    let other = "run -x 10 -y 60 -z 2,7 -t 5,200 --runs 30 -o out";
    sandbox.refuse(
        other,
        &["hunters: 2,6 there, 2,7 here", "seeds: 1-20 there, 1-30 here", "--overwrite"],
    );
    sandbox.refuse(
        &format!("{TOWN} -o out --summary-only"),
        &["summary_only: false there, true here"],
    );
}

#[test]
fn overwriting_replaces_only_this_programs_own_files() {
    let sandbox = Sandbox::new();
    sandbox.write("out/notes.txt", "mine");
    sandbox.write("out/points.csv", "x,y,z,t\n1,2,3,4\n");
    sandbox.refuse(&format!("{TOWN} -o out"), &["not empty", "notes.txt", "--overwrite"]);
    sandbox.refuse("run --points out/points.csv -o out --overwrite", &["would replace the table"]);
    sandbox.succeed(&format!("{TOWN} -o out --overwrite"));
    sandbox.succeed("run -x 1 -y 1 -z 1 -t 1 -o out --overwrite --summary-only --no-report");
    let names: Vec<_> = sandbox.contents("out").into_keys().collect();
    assert_eq!(names, ["manifest.json", "notes.txt", "points.csv", "summary.csv"].map(Path::new));
    assert_eq!(sandbox.read("out/points.csv"), "x,y,z,t\n1,2,3,4\n");
}

#[test]
fn edited_results_are_detected_and_not_built_upon() {
    for (file, from, to) in [
        ("runs.csv", "statement,20,10", "statement,20,11"),
        ("summary.csv", "\n", "\r\n"),
        ("manifest.json", "\"to\": 20,", "\"to\": 21,"),
    ] {
        let sandbox = with_town();
        edit(&sandbox, &format!("out/{file}"), from, to);
        for (command, advice) in [
            (TOWN.to_owned(), "--overwrite"),
            (TOWN.replace("--runs 20", "--runs 30 --extend"), "`overwrite` in place of `extend`"),
        ] {
            sandbox.run(&format!("{command} -o out")).expect(1, &[file, "damaged", advice]);
        }
        sandbox.succeed(&format!("{TOWN} -o out --overwrite"));
        sandbox.succeed("verify out");
    }
}

#[test]
fn edited_or_torn_unfinished_work_is_detected_and_not_built_upon() {
    let halve = |text: String| text[..text.len() / 2].to_owned();
    let miscount = |text: String| text.replacen("\"games\":", "\"games\":1", 1);
    let alter = |text: String| text.replacen("statement,20,20", "statement,20,21", 1);
    let damages: [(&str, &dyn Fn(String) -> String); 4] = [
        ("checkpoint.json", &halve),
        ("checkpoint.json", &miscount),
        ("runs.csv.part", &halve),
        ("runs.csv.part", &alter),
    ];
    for (file, damage) in damages {
        let (sandbox, path) = (with_stored("interrupted"), format!("out/unfinished/{file}"));
        sandbox.write(&path, damage(sandbox.read(&path)));
        sandbox.run(STORED).expect(1, &[file, "damaged", "--overwrite"]);
        sandbox.succeed(&format!("{STORED} --overwrite"));
        sandbox.assert_same_results("out", "expected");
    }
}

#[test]
fn a_newer_format_is_refused_even_with_overwrite() {
    let sandbox = with_town();
    edit(&sandbox, "out/manifest.json", "\"format_version\": 1", "\"format_version\": 99");
    for command in
        [format!("{TOWN} -o out"), format!("{TOWN} -o out --overwrite"), "verify out".to_owned()]
    {
        sandbox.refuse(&command, &["format version 99", "upgrade"]);
    }
}

#[test]
fn extending_plays_only_the_missing_games() {
    let sandbox = with_town();
    sandbox.write("design.csv", "x,z\n10,2\n10,6\n3,6\n10,0\n10,4\n12,1\n");
    for (plan, stored) in [
        ("run -x 10 -y 60 -z 0-6:2 -t 5,200 --runs 30", "120 games (40 of them already stored)"),
        (
            "run --points design.csv -y 60 -t 5,200 --seeds 0-40",
            "246 games (120 of them already stored)",
        ),
    ] {
        sandbox.run(&format!("{plan} -o out --extend")).expect(0, &[stored]);
        sandbox.succeed(&format!("{plan} -o expected --overwrite"));
        sandbox.assert_same_results("out", "expected");
    }
}

#[test]
fn a_margin_can_be_narrowed_by_extending() {
    let sandbox = Sandbox::new();
    let plan = "run -x 4 -y 4 -t 3,50 --map-size 5";
    sandbox.succeed(&format!("{plan} -z 1-4 --margin 0.06 -o out"));
    let stored = (sandbox.read("out/runs.csv").lines().count() - 1) / 2;
    let ran = sandbox.succeed(&format!("{plan} -z 0-9 --margin 0.03 -o out --extend"));
    assert!(
        ran.stderr.replace(',', "").contains(&format!("({stored} of them already stored)")),
        "{}",
        ran.stderr
    );
    sandbox.succeed(&format!("{plan} -z 0-9 --margin 0.03 -o expected"));
    sandbox.assert_same_results("out", "expected");

    // The folder's cap on runs came from its margin, so it must not hold back a narrower one.
    sandbox.succeed("run out --margin 0.02 --extend");
    sandbox.succeed(&format!("{plan} -z 0-9 --margin 0.02 -o narrower"));
    sandbox.assert_same_results("out", "narrower");
}

#[test]
fn what_cannot_be_extended_is_refused_with_the_reason() {
    let sandbox = with_town();
    sandbox.succeed(&format!("{TOWN} -o bare --summary-only"));
    sandbox.refuse(&format!("{TOWN} -o bare --extend"), &["no runs.csv"]);
    sandbox.refuse(&format!("{TOWN} -o nowhere --extend"), &["needs a complete sweep"]);
    sandbox.refuse(
        &format!("{} -o out --extend", TOWN.replace("5,200", "5,300")),
        &["turn limits differ", "none may be dropped"],
    );
    with_stored("interrupted").refuse(&format!("{STORED} --extend"), &["only an unfinished one"]);
}

#[test]
fn a_finished_folder_of_format_1_still_opens_and_replays() {
    let sandbox = with_stored("finished");
    sandbox.run(STORED).expect(0, &["already complete"]);
    for command in ["verify out --all", "report out", "export out --to xlsx -o out.xlsx"] {
        sandbox.succeed(command);
    }
    sandbox.succeed(&format!("{STORED} --overwrite"));
    sandbox.assert_same_results("out", "expected");
}

#[test]
fn an_interrupted_folder_of_format_1_still_resumes() {
    let sandbox = with_stored("interrupted");
    sandbox.refuse(&STORED.replace("30", "31"), &["unfinished work of a different plan"]);
    sandbox.run(STORED).expect(0, &["going on after"]);
    sandbox.assert_same_results("out", "expected");
}

#[test]
fn shards_of_format_1_still_merge_with_new_ones() {
    for (name, flags) in [("shard", ""), ("shard-summary-only", "--summary-only")] {
        let sandbox = with_stored(name);
        sandbox.succeed(&format!("{STORED} --shard 2/2 {flags}"));
        sandbox.succeed("merge out");
        assert_eq!(sandbox.read("out/summary.csv"), sandbox.read("expected/summary.csv"));
    }
}

#[test]
fn a_threshold_search_of_format_1_still_opens_and_repeats() {
    let sandbox = with_stored("threshold");
    let search = "threshold -x 12 -y 30 -z 0-8:2 -t 2000 --vary z --target 0.5 --max-runs 2000";
    sandbox.run(&format!("{search} -o out")).expect(0, &["already complete"]);
    sandbox.succeed("verify out --all");
    sandbox.succeed("report out");
    let again = sandbox.succeed(&format!("{search} --stdout"));
    assert_eq!(again.stdout, sandbox.read("out/thresholds.csv"));
}

#[test]
fn extending_by_turn_limits_plays_again_only_the_games_that_they_could_change() {
    let plan = "run -x 4 -y 12 -z 2,4 --map-size 6 --peak --runs 30";
    for limits in ["4,8,300", "2,4,8", "0-20"] {
        let sandbox = Sandbox::new();
        sandbox.succeed(&format!("{plan} -t 4,8 -o out"));
        let first_new_limit = match limits {
            "4,8,300" => 8,
            "2,4,8" => 2,
            _ => 0,
        };
        let is_settled = |row: &BTreeMap<String, String>| {
            let turns_played: u32 = row["turns_played"].parse().unwrap();
            row["turns"] == "8" && row["outcome"] != "undecided" && turns_played <= first_new_limit
        };
        let settled = rows(&sandbox.read("out/runs.csv")).into_iter().filter(is_settled).count();

        let extended = sandbox.succeed(&format!("run out -t {limits} --extend")).stderr;
        let reuse = format!("({settled} of them already stored)");
        assert_eq!(extended.contains(&reuse), settled > 0, "{extended}");
        assert!(settled > 0 || first_new_limit < 8);
        sandbox.succeed(&format!("{plan} -t {limits} -o expected"));
        sandbox.assert_same_results("out", "expected");
    }
}

#[test]
fn a_folder_never_has_other_files_than_the_plain_sweep() {
    let sandbox = Sandbox::new();
    sandbox.write("p.csv", "zombies\n1\n2\n");
    let table = "run --points p.csv -z 1 -t 9 --runs 2";
    let by_row = format!("{table} --by-row --population 0-10");
    let grid = "run -x 1,2 -y 5 -z 1 -t 9 --runs 2";
    let changes = [
        (format!("{by_row} -y 5"), "run out -y 5,14".to_owned(), format!("{by_row} -y 5,14")),
        (grid.to_owned(), format!("{table} -y 5 -o out"), format!("{table} -y 5")),
        (format!("{table} -y 5"), format!("{grid} -o out"), grid.to_owned()),
        (
            grid.to_owned(),
            "run out -y 5,14 --population 0-10".to_owned(),
            format!("{} --population 0-10", grid.replace("-y 5", "-y 5,14")),
        ),
    ];
    for (first, change, plain) in changes {
        sandbox.succeed(&format!("{first} -o out --overwrite"));
        let refused = sandbox.refuse(&change, &["a different plan"]);
        sandbox.follow(&refused, "add to them", &change).expect(0, &["(4 of them already stored)"]);
        sandbox.succeed(&format!("{plain} -o expected --overwrite"));
        sandbox.assert_same_results("out", "expected");
    }
}

#[test]
fn a_new_folder_may_be_named_with_a_dot_at_its_end() {
    let sandbox = Sandbox::new();
    for (name, manifest) in [("new/.", "new/manifest.json"), ("a/./b/./", "a/b/manifest.json")] {
        sandbox.succeed(&format!("{TOWN} -o {name}"));
        assert!(sandbox.path(manifest).exists());
    }
}

#[test]
fn a_random_first_seed_is_drawn_once_for_a_folder_and_never_for_a_shard() {
    let sandbox = Sandbox::new();
    let random = format!("{TOWN} --first-seed random -o out");
    let first_seed = || rows(&sandbox.read("out/runs.csv"))[0]["seed"].clone();
    let drawn = sandbox.succeed(&random).stderr;
    let seed = first_seed();
    assert!(drawn.contains(&format!("the first seed is {seed}")), "{drawn}");
    sandbox.run(&random).expect(0, &["already complete", &format!("which is {seed}")]);
    sandbox.succeed(&format!("{} --extend", random.replace("--runs 20", "--runs 25")));
    let again = format!("{} --first-seed {seed}", TOWN.replace("--runs 20", "--runs 25"));
    sandbox.succeed(&format!("{again} -o expected"));
    sandbox.assert_same_results("out", "expected");

    sandbox.succeed(&format!("{random} --overwrite"));
    assert_ne!(first_seed(), seed);
    sandbox.refuse(&format!("{TOWN} --first-seed random -o parts --shard 1/2"), &["a shard"]);
}

#[test]
fn another_metric_plays_nothing_and_changes_no_table() {
    let sandbox = with_town();
    sandbox.succeed(&format!("{TOWN} -o expected --metric victims_left"));
    let changed = sandbox.run("run out --metric victims_left").expect(0, &["nothing was played"]);
    sandbox.assert_same_results("out", "expected");
    assert_eq!(changed.stdout, sandbox.succeed("run expected").stdout);
    assert!(sandbox.read("out/report.html") == sandbox.read("expected/report.html"));
    assert!(sandbox.succeed("show out").stdout.contains("--metric victims_left"));
    sandbox.succeed("verify out");
}
