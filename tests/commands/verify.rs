//! `verify` on sound folders, and on damage that is ever better hidden.

use crate::sandbox::Sandbox;
use serde_json::Value;
use sha2::{Digest, Sha256};

/// Three series of 20 games, each read at two limits.
const GRID: &str = "-x 8 -y 10 -z 2,6,12 -t 5,400 --runs 20";
/// One point, which stops after some hundreds of runs.
const MARGIN: &str = "-x 12 -y 0 -z 1 -t 50 --map-size 5 --margin 0.05";

fn sweep(flags: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.succeed(&format!("run {flags} -o out -q"));
    sandbox
}

fn sha256(text: &str) -> String {
    Sha256::digest(text).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Changes the manifest, and seals it again.
fn forge_manifest(sandbox: &Sandbox, change: impl FnOnce(&mut Value)) {
    let mut manifest: Value = serde_json::from_str(&sandbox.read("out/manifest.json")).unwrap();
    manifest.as_object_mut().unwrap().shift_remove("seal");
    change(&mut manifest);
    let json = serde_json::to_string_pretty(&manifest).unwrap();
    let body = json.strip_suffix("\n}").unwrap();
    sandbox.write("out/manifest.json", format!("{body},\n  \"seal\": \"{}\"\n}}\n", sha256(body)));
}

/// Changes a file's lines, of which the header is number 0.
fn edit(sandbox: &Sandbox, file: &str, change: impl FnOnce(&mut Vec<String>)) -> String {
    let path = format!("out/{file}");
    let mut lines = sandbox.read(&path).lines().map(str::to_owned).collect();
    change(&mut lines);
    sandbox.write(&path, lines.join("\n") + "\n");
    sandbox.read(&path)
}

/// Changes a file's lines, and makes the manifest vouch for them.
fn forge(sandbox: &Sandbox, file: &str, change: impl FnOnce(&mut Vec<String>)) {
    let text = edit(sandbox, file, change);
    let (rows, bytes) = (text.lines().count() - 1, text.len());
    let record = serde_json::json!({ "rows": rows, "bytes": bytes, "sha256": sha256(&text) });
    forge_manifest(sandbox, |manifest| manifest["files"][file] = record);
}

fn change_cell(lines: &mut [String], row: usize, column: &str, change: impl Fn(f64) -> String) {
    let place = lines[0].split(',').position(|name| name == column).unwrap();
    let mut cells: Vec<String> = lines[row].split(',').map(str::to_owned).collect();
    cells[place] = change(cells[place].parse().unwrap());
    lines[row] = cells.join(",");
}

/// Gives each of two rows the other's results, which changes no statistic of their point.
fn swap_results(lines: &mut [String], a: usize, b: usize) {
    let cut = |line: &str| line.match_indices(',').nth(6).unwrap().0;
    let [of_a, of_b] = [a, b].map(|row| {
        let place = cut(&lines[row]);
        lines[row].split_off(place)
    });
    lines[a].push_str(&of_b);
    lines[b].push_str(&of_a);
}

#[test]
fn every_kind_of_sound_sweep_passes_and_is_left_unchanged() {
    let kinds = [
        GRID,
        MARGIN,
        "-x 8 -y 0,3 -z 1-8 -t 2,50 --map-size 5 --margin 0.04 --runs 450",
        "-x 1-9 -y 5 -z 0-9 -t 9 --sample 7 --seeds 0,999999999999999 --rules original,pursuit",
        "-x 1,9 -y 1 -z 1 -t 0-3 --map-size 2,5 --overfull skip --runs 1",
        "--points design.csv -t 30 --runs 3",
    ];
    for flags in kinds {
        for storage in ["", "--summary-only"] {
            let sandbox = Sandbox::new();
            sandbox.write("design.csv", "x,y,z\n5,5,5\n1,2,3\n5,5,5\n");
            sandbox.succeed(&format!("run {flags} {storage} -o out -q"));
            let before = sandbox.contents("");
            for depth in ["", "--all -j 3"] {
                let said = sandbox.succeed(&format!("verify out {depth}")).stdout;
                assert!(said.starts_with("out is whole"), "{said}");
                assert!(depth.is_empty() || !said.contains("--all"), "{said}");
            }
            assert!(sandbox.contents("") == before);
        }
    }
}

#[test]
fn a_changed_file_fails_its_checksum_and_the_line_is_found() {
    let sandbox = sweep(GRID);
    edit(&sandbox, "runs.csv", |lines| lines.swap(7, 9));
    sandbox.run("verify out").expect(1, &["runs.csv is damaged", "checksum", "line 8 "]);
    std::fs::remove_file(sandbox.path("out/runs.csv")).unwrap();
    sandbox.run("verify out").expect(1, &["runs.csv is damaged: it is missing"]);
    sandbox.write("out/manifest.json", sandbox.read("out/manifest.json").replace("400", "401"));
    sandbox.run("verify out").expect(1, &["manifest.json is damaged"]);
}

#[test]
fn rows_that_are_missing_repeated_extra_or_out_of_order_are_named() {
    type Change = fn(&mut Vec<String>);
    let cases: [(&str, Change, &str); 13] = [
        ("runs.csv", |lines| drop(lines.remove(41)), "line 42 is seed 1 of"),
        ("runs.csv", |lines| drop(lines.pop()), "line 121 is missing"),
        ("runs.csv", |lines| lines.insert(5, lines[4].clone()), "line 6 is seed 2 of"),
        ("runs.csv", |lines| lines.push(lines[120].clone()), "line 122 is a row too many"),
        ("runs.csv", |lines| lines.swap(1, 3), "line 2 is seed 2 of"),
        ("runs.csv", |lines| lines[9].push('7'), "line 10 is not a possible row"),
        ("runs.csv", |lines| lines.insert(3, String::new()), "it has 121 rows, but the plan"),
        ("runs.csv", |lines| lines[0].insert(0, 'x'), "its header"),
        ("summary.csv", |lines| drop(lines.remove(3)), "line 4 is not the plan's next point"),
        ("summary.csv", |lines| drop(lines.pop()), "line 7 is missing"),
        ("summary.csv", |lines| lines.push(lines[6].clone()), "line 8 is a row too many"),
        ("summary.csv", |lines| lines.swap(1, 2), "line 2 is not the plan's next point"),
        ("summary.csv", |lines| lines.truncate(1), "line 2 is missing"),
    ];
    for (file, change, phrase) in cases {
        let sandbox = sweep(GRID);
        forge(&sandbox, file, change);
        sandbox.run("verify out").expect(1, &[&format!("{file} is damaged: {phrase}")]);
    }
}

#[test]
fn a_summary_must_follow_from_the_runs_to_within_the_tolerance() {
    let scaled = |column, factor: f64| {
        let sandbox = sweep(GRID);
        forge(&sandbox, "summary.csv", |lines| {
            change_cell(lines, 4, column, |real| format!("{:?}", real * factor));
        });
        sandbox.run("verify out")
    };
    scaled("turns_played_sd", 1.0 + 1e-9).expect(0, &[]);
    scaled("turns_played_sd", 1.0 + 1e-8)
        .expect(1, &["line 5 has", "turns_played_sd", "runs give"]);
    scaled("humans_win_ci_high", 0.99).expect(1, &["line 5 has", "humans_win_ci_high"]);
}

#[test]
fn runs_that_fit_the_summary_are_still_caught_by_the_replay() {
    let sandbox = sweep("-x 8 -y 10 -z 6 -t 400 --runs 20");
    forge(&sandbox, "runs.csv", |lines| swap_results(lines, 6, 11));
    sandbox.run("verify out").expect(1, &["runs.csv is damaged: line 7 has", "playing it again"]);
}

#[test]
fn a_decided_game_may_not_change_at_a_later_limit() {
    let sandbox = sweep("-x 2 -y 0 -z 12 -t 900,1000 --runs 9");
    forge(&sandbox, "runs.csv", |lines| swap_results(lines, 2, 4));
    sandbox.run("verify out").expect(1, &["line 3 cannot be the same game"]);
}

#[test]
fn a_large_sweep_is_sampled_to_its_end_and_all_misses_nothing() {
    let flags = "-x 3 -y 3 -z 3 -t 20 --map-size 4 --runs 20000";
    let sandbox = sweep(flags);
    assert!(sandbox.succeed("verify out").stdout.contains("2,000 of 20,000 rows of runs.csv"));
    forge(&sandbox, "runs.csv", |lines| swap_results(lines, 12_345, 12_349));
    sandbox.succeed("verify out");
    sandbox.run("verify out --all").expect(1, &["line 12346 has"]);

    let sandbox = sweep(flags);
    forge(&sandbox, "runs.csv", |lines| {
        (19_951..19_976).for_each(|row| swap_results(lines, row, row + 25));
    });
    sandbox.run("verify out").expect(1, &["line 199", "playing it again"]);
}

#[test]
fn a_point_must_stop_exactly_where_its_margin_says() {
    for storage in ["", "--summary-only"] {
        // These are sound results, but of a plan that stops earlier or later.
        let with_margin = |margin: f64| {
            let sandbox = sweep(&format!("{MARGIN} {storage}"));
            forge_manifest(&sandbox, |manifest| {
                manifest["plan"]["margin"] = margin.into();
                manifest["plan"]["seeds"][0]["to"] = 5000.into();
            });
            sandbox.run("verify out")
        };
        with_margin(0.05).expect(0, &[]);
        with_margin(0.02).expect(1, &["summary.csv is damaged: line 2", "the plan rules out"]);
        with_margin(0.055).expect(1, &["summary.csv is damaged: line 2", "for runs", "\"300\""]);
    }
}

#[test]
fn without_runs_whole_points_are_replayed() {
    let sandbox = sweep(&format!("{GRID} --summary-only"));
    forge(&sandbox, "summary.csv", |lines| {
        change_cell(lines, 6, "turns_played_mean", |mean| format!("{:?}", mean + 1.0));
    });
    for depth in ["", "--all"] {
        sandbox.run(&format!("verify out {depth}")).expect(1, &["line 7 has", "turns_played_mean"]);
    }
}

#[test]
fn a_point_too_dear_to_replay_is_said_to_be_unchecked() {
    let sandbox = sweep("-x 1 -y 1 -z 0 -t 2000 --map-size 256 --runs 9 --summary-only");
    let said = sandbox.succeed("verify out").stdout;
    assert!(said.contains("0 of 1 row of summary.csv") && said.contains("unchecked"), "{said}");
}

#[test]
fn the_manifest_must_fit_the_files() {
    type Change = fn(&mut Value);
    let cases: [(Change, &str); 4] = [
        (|manifest| manifest["files"]["runs.csv"]["rows"] = 119.into(), "120 rows"),
        (|manifest| manifest["totals"]["turns_played"] = 1.into(), "its totals"),
        (|manifest| manifest["plan"]["summary_only"] = true.into(), "its list of files"),
        (|manifest| manifest["plan"]["seeds"][0]["to"] = 21.into(), "20 runs"),
    ];
    for (change, phrase) in cases {
        let sandbox = sweep(GRID);
        forge_manifest(&sandbox, change);
        sandbox.run("verify out").expect(1, &[phrase]);
    }
}

#[test]
fn the_points_of_a_sample_must_be_the_ones_it_draws() {
    let sandbox = sweep("-x 1-9 -y 5 -z 0-9 -t 9 --sample 7 --runs 2");
    forge(&sandbox, "points.csv", |lines| change_cell(lines, 3, "victims", |_| "6".into()));
    sandbox.run("verify out").expect(1, &["points.csv is damaged: line 4 has \"6\" for victims"]);
}

#[test]
fn the_probes_of_a_threshold_search_are_replayed() {
    let forged = |file, change: fn(&mut Vec<String>)| {
        let sandbox = Sandbox::new();
        sandbox.succeed(
            "threshold -x 12 -y 0 -t 50 --map-size 5 --vary hunters --target 0.5 -o out -q",
        );
        forge(&sandbox, file, change);
        sandbox.run("verify out")
    };
    assert!(forged("probes.csv", |_| {}).expect(0, &[]).stdout.contains("was not repeated"));
    forged("probes.csv", |lines| lines.swap(1, 2)).expect(1, &["line 3 is repeated or out of"]);
    forged("probes.csv", |lines| change_cell(lines, 2, "turns_played_max", |_| "51".into()))
        .expect(1, &["probes.csv is damaged: line 3 has \"51\""]);
    forged("thresholds.csv", |lines| lines[1].push('x')).expect(1, &["thresholds.csv", "line 2"]);
}

#[test]
fn only_a_complete_results_folder_can_pass() {
    let sandbox = Sandbox::new();
    sandbox.refuse("verify out", &["does not exist"]);
    sandbox.succeed(&format!("run {GRID} -o out --shard 1/2"));
    sandbox.run("verify out").expect(1, &["not merged"]);
    sandbox.succeed(&format!("run {GRID} -o out --shard 2/2"));
    sandbox.succeed("merge out");
    sandbox.succeed("verify out");

    let mut endless =
        sandbox.command("run -x 9 -y 9 -z 9 -t 99 --runs 1e12 -j 1 -o cut").spawn().unwrap();
    while !sandbox.path("cut/unfinished/checkpoint.json").exists() {
        assert_eq!(endless.try_wait().unwrap(), None);
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    endless.kill().and_then(|()| endless.wait()).unwrap();
    sandbox.run("verify cut").expect(1, &["unfinished"]);
}
