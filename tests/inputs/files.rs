//! Configs, flags and tables through the binary: what is read alike, and what is refused.

use std::fs::{self, File};
use std::path::Path;

use crate::sandbox::{Sandbox, rows};

/// A valid config. A mistake takes the place of its key's line, and comes last.
const TOWN: [&str; 4] = ["zombies = 20", "victims = 100", "hunters = 10", "turns = 50"];

fn with_samples() -> Sandbox {
    let sandbox = Sandbox::new();
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/inputs");
    for file in fs::read_dir(samples).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), sandbox.path(file.file_name())).unwrap();
    }
    sandbox
}

/// The cells of these columns in `runs.csv`, a row's joined by spaces.
fn played(sandbox: &Sandbox, arguments: &str, columns: &[&str]) -> Vec<String> {
    let runs = rows(&sandbox.succeed(&format!("run {arguments} --stdout runs")).stdout);
    runs.iter().map(|run| Vec::from_iter(columns.iter().map(|&c| &*run[c])).join(" ")).collect()
}

#[test]
fn configs_from_any_editor_and_flags_give_the_same_bytes() {
    let sandbox = with_samples();
    let runs = |plan| sandbox.succeed(&format!("run {plan} --stdout runs")).stdout;
    let clean = runs("clean.toml");
    assert_eq!(rows(&clean).len(), 60);
    for plan in ["notepad.toml", "powershell.toml", "-x 20 -y 300,100 -z 0..20:10 -t 1e3 --runs 10"]
    {
        assert_eq!(runs(plan), clean, "{plan}");
    }
}

#[test]
fn a_float_that_has_drifted_is_the_number_that_was_meant() {
    let sandbox = Sandbox::new();
    let town = "-x 2 -y 5 -t 0 --runs 1";
    for (chance, hunters) in [
        ("0.9000000000000006", "20.000000000000004"),
        ("0.8999999999712", "19.999999999999996"),
        ("0.8999999761581421", "2.0e1"),
    ] {
        sandbox.write("design.csv", format!("kill_chance,hunters\n{chance},{hunters}\n"));
        let flags = format!("--kill-chance {chance} -z {hunters}");
        for plan in [&flags, "--points design.csv"] {
            let found = played(&sandbox, &format!("{town} {plan}"), &["kill_chance", "hunters"]);
            assert_eq!(found, ["0.9 20"]);
        }
    }
    sandbox
        .refuse(&format!("run {town} -z 1 --kill-chance 0.9000001"), &["finer than a millionth"]);
}

#[test]
fn round_reaches_flags_and_a_configs_values() {
    let sandbox = Sandbox::new();
    sandbox.write("trial.toml", "zombies = 2.5\nround = true\n[scenarios.a]\nturns = 0.49");
    let flags = "trial.toml -y 5.12345% -z 17.900,3.2 --kill-chance 0.8123456 --runs 1";
    let columns = ["zombies", "victims", "hunters", "turns", "kill_chance"];
    assert_eq!(played(&sandbox, flags, &columns), ["3 20 3 0 0.812346", "3 20 18 0 0.812346"]);
    for (chance, rounded) in [("0.3544504940509796", "0.35445"), ("0.12345649996", "0.123456")] {
        sandbox.write("design.csv", format!("kill_chance,hunters\n{chance},1\n"));
        let flags = "trial.toml --points design.csv -y 1 --runs 1";
        assert_eq!(played(&sandbox, flags, &["kill_chance"]), [rounded]);
    }
    sandbox.refuse("run -x 2.5 -y 1 -z 1 -t 1", &["not a whole number", "`--round`"]);
}

#[test]
fn tables_from_any_program_give_the_same_points() {
    let sandbox = with_samples();
    for (table, left_out) in [
        ("clean.csv", None),
        ("excel-utf8.csv", None),
        ("excel-unicode.txt", None),
        ("excel-french.csv", Some("`Remarque`")),
        ("pandas.csv", Some("column 1")),
        ("r.csv", Some("column 1")),
    ] {
        let plan = format!("--points {table} --runs 1");
        let points = played(&sandbox, &plan, &["zombies", "victims", "hunters", "turns"]);
        assert_eq!(points, ["5 20 5 1000", "20 300 20 100"], "{table}");
        let ran = sandbox.run(&format!("run {plan} --dry-run")).expect(0, left_out.as_slice());
        assert_eq!(ran.stderr.contains("left out"), left_out.is_some(), "{}", ran.stderr);
    }
}

#[test]
fn a_summary_is_a_table_that_plays_its_sweep_again() {
    let sandbox = Sandbox::new();
    sandbox.succeed("run -x 3,4 -y 9 -z 2 -t 5,50 --map-size 6,7 --rules pursuit --runs 5 -o a");
    let again = sandbox.succeed("run --points a/summary.csv --runs 5 --stdout summary");
    assert_eq!(again.stdout, sandbox.read("a/summary.csv"));
    let notes = Vec::from_iter(again.stderr.lines().filter(|line| line.contains("summary.csv")));
    assert!(matches!(notes[..], [note] if note.len() < 200), "{}", again.stderr);
}

#[test]
fn a_tables_path_is_relative_to_where_it_is_written() {
    let sandbox = Sandbox::new();
    sandbox.write("plans/c.toml", "points = 'd.csv'\ny = 5\nz = 1\nt = 9\nruns = 1");
    sandbox.write("plans/d.csv", "x\n1");
    sandbox.write("d.csv", "x\n2");
    assert_eq!(played(&sandbox, "plans/c.toml", &["zombies"]), ["1"]);
    assert_eq!(played(&sandbox, "plans/c.toml --points d.csv", &["zombies"]), ["2"]);
}

#[test]
fn flags_replace_keys_and_runs_and_seeds_replace_each_other() {
    let sandbox = Sandbox::new();
    for key in ["runs = 3", "seeds = [8, 9]"] {
        sandbox.write("c.toml", format!("{}\n{key}", TOWN.join("\n")));
        let played = |flags| played(&sandbox, &format!("c.toml {flags}"), &["hunters", "seed"]);
        assert_eq!(played("--runs 1"), ["10 1"]);
        assert_eq!(played("--seeds 7-7 -z 2"), ["2 7"]);
    }
}

#[test]
fn the_bad_samples_are_refused_at_their_third_line() {
    let sandbox = with_samples();
    for (plan, cause) in [
        ("--points bad-fraction.csv", "`hunters` is `20.5`, which is not a whole number"),
        ("--points bad-gap.csv", "`victims` is empty"),
        ("bad-typo.toml", "did you mean `hunters`?"),
        ("bad-unquoted.toml", r#"hunters = "0..20""#),
        ("bad-curly-quotes.toml", "curly quotes"),
    ] {
        let place = format!("{}, line 3:", plan.trim_start_matches("--points "));
        sandbox.refuse(&format!("run {plan}"), &[&place, cause]);
    }
}

#[test]
fn a_bad_value_is_refused_alike_in_a_config_and_in_a_flag() {
    let sandbox = Sandbox::new();
    sandbox.write("good.toml", TOWN.join("\n"));
    for (key, toml, flag, cause) in [
        ("hunters", "-5", "-5", "negative"),
        ("hunters", "{ from = -5, to = 5 }", "-5-5", "negative"),
        ("hunters", "2.5", "2.5", "not a whole number"),
        ("hunters", "{ from = 0, to = 9, step = 0 }", "0-9:0", "step of 1 or more"),
        ("hunters", "{ from = 9, to = 2 }", "9-2", "2-9"),
        ("hunters", "[]", "[]", "no value"),
        ("hunters", "'0-1e14'", "0-1e14", "0 to 65536"),
        ("turns", "'10,000'", "10,000", "leading zero"),
        ("turns", "1_000_000_001", "1000000001", "0 to 1000000000"),
        ("turns", "'0-1e9'", "0-1e9", "turn limits"),
        ("map_size", "257", "257", "2 to 256"),
        ("rules", "'chase'", "chase", "one-try"),
        ("runs", "-1", "-1", "negative"),
        ("runs", "0", "0", "cannot be 0"),
        ("runs", "1e30", "1e30", "too large"),
        ("seeds", "1000", "1000", "bare number"),
        ("seeds", "[1e15]", "1-1e15", "too large"),
        ("margin", "-0.1", "-0.1", "share"),
        ("overfull", "'drop'", "drop", "`skip`"),
        ("population", "7", "7", "no point is left"),
        ("sample_seed", "1", "1", "without `sample`"),
        ("points", "'absent.csv'", "absent.csv", "cannot read"),
    ] {
        let others = Vec::from_iter(TOWN.into_iter().filter(|line| !line.starts_with(key)));
        sandbox.write("c.toml", format!("{}\n{key} = {toml}\n", others.join("\n")));
        sandbox.refuse("run c.toml", &[&format!("c.toml, line {}:", others.len() + 1), cause]);
        let name = format!("--{}", key.replace('_', "-"));
        sandbox.refuse(&format!("run good.toml {name} {flag}"), &[&name, flag, cause]);
    }
}

#[test]
fn keys_that_do_not_go_together_are_refused() {
    let sandbox = with_samples();
    for (lines, phrases) in [
        ("runs = 5\nseeds = [1]", ["line 6:", "`runs` and `seeds`"]),
        ("margin = 0.1\nseeds = [1]", ["line 5:", "cannot go with `seeds`"]),
        ("z = 4", ["line 5:", "as `hunters` and as `z`"]),
        ("points = 'clean.csv'", ["line 1:", "also a column of clean.csv"]),
    ] {
        sandbox.write("c.toml", format!("{}\n{lines}", TOWN.join("\n")));
        sandbox.refuse("run c.toml", &phrases);
    }
    sandbox.refuse("run clean.toml --runs 5 --seeds 1-5", &["--seeds 1-5:", "`runs` and `seeds`"]);
}

#[test]
fn a_missing_parameter_is_named() {
    let sandbox = Sandbox::new();
    sandbox.write("c.toml", TOWN[..3].join("\n"));
    sandbox.refuse("run c.toml", &["`turns` is missing", "-t"]);
}

#[test]
fn more_people_than_cells_is_refused_with_the_point() {
    let sandbox = Sandbox::new();
    sandbox.refuse("run -x 21 -y 100,377 -z 13 -t 5", &["21", "377", "13", "overfull"]);
    sandbox.refuse("run -x 21 -y 377 -z 13 -t 5 --overfull skip", &["no point is left"]);
    sandbox.write("d.csv", "x,y,z,t\n1,2,3,4\n21,377,13,5");
    sandbox.refuse("run --points d.csv", &["d.csv, line 3:", "377", "overfull"]);
}

#[test]
fn a_plan_past_the_limits_is_refused_without_being_expanded() {
    let sandbox = Sandbox::new();
    sandbox.refuse("run -x 1-9 -y 1 -z 1 -t 1 --runs 9e14", &["--runs 9e14:", "limit"]);
    sandbox.refuse("run -x 0-65536 -y 0-65536 -z 0-65536 -t 1 --overfull skip", &["limit"]);
}

#[test]
fn a_file_that_is_absent_too_large_or_of_the_wrong_kind_is_refused() {
    let sandbox = with_samples();
    sandbox.refuse("run absent.toml", &["cannot read the config absent.toml"]);
    sandbox.refuse("run .", &["a folder, not a config"]);
    sandbox.refuse("run clean.csv", &["--points clean.csv"]);
    sandbox.refuse("run --points clean.toml", &["no header"]);
    File::create(sandbox.path("huge")).unwrap().set_len((256 << 20) + 1).unwrap();
    sandbox.run("run huge").expect(2, &["4 MiB"]);
    sandbox.run("run --points huge").expect(2, &["256 MiB"]);
}

#[cfg(unix)]
#[test]
fn an_endless_file_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.refuse("run /dev/zero", &["4 MiB"]);
    sandbox.refuse("run --points /dev/zero", &["256 MiB"]);
}
