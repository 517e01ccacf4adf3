//! What `run` does with a folder that already holds something: guarding, overwriting, extending.

use std::fs;
use std::path::Path;

use crate::sandbox::Sandbox;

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
    fn copy(from: &Path, to: &Path) {
        fs::create_dir_all(to).unwrap();
        for path in fs::read_dir(from).unwrap().map(|entry| entry.unwrap().path()) {
            let to = to.join(path.file_name().unwrap());
            if path.is_dir() { copy(&path, &to) } else { fs::copy(&path, to).map(drop).unwrap() }
        }
    }
    let sandbox = Sandbox::new();
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/format-1");
    copy(&stored.join(name), &sandbox.path("out"));
    copy(&stored.join("finished"), &sandbox.path("expected"));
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
        for command in [TOWN.to_owned(), TOWN.replace("--runs 20", "--runs 30 --extend")] {
            sandbox.run(&format!("{command} -o out")).expect(1, &[file, "damaged", "--overwrite"]);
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
    edit(&sandbox, "out/manifest.json", "\"format_version\": 1", "\"format_version\": 3");
    for command in
        [format!("{TOWN} -o out"), format!("{TOWN} -o out --overwrite"), "verify out".to_owned()]
    {
        sandbox.refuse(&command, &["format version 3", "upgrade"]);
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
        &["turn limits differ"],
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
