//! `effects.csv`, as `run` and `merge` write it.

use std::collections::BTreeMap;

use crate::sandbox::{Sandbox, rows};

type Row = BTreeMap<String, String>;

const GRID: &str = "-x 3,9 -y 12 -z 0,2,5 -t 3,40 --rules statement,one-try --map-size 7";

/// The sum of squares between the groups of runs that agree in these columns.
fn squares_between(runs: &[Row], columns: &[&str], metric: &str) -> f64 {
    let value = |run: &Row| match metric {
        "humans_win" => f64::from(run["outcome"] == metric),
        _ => run[metric].parse().unwrap(),
    };
    let mean = runs.iter().map(value).sum::<f64>() / runs.len() as f64;
    let mut groups: BTreeMap<Vec<&str>, Vec<f64>> = BTreeMap::new();
    for run in runs {
        let key = columns.iter().map(|&column| run[column].as_str()).collect();
        groups.entry(key).or_default().push(value(run) - mean);
    }
    groups.values().map(|group| group.iter().sum::<f64>().powi(2) / group.len() as f64).sum()
}

#[test]
fn shares_are_the_sums_of_squares_of_the_runs() {
    let sandbox = Sandbox::new();
    let stdout = sandbox.succeed(&format!("run {GRID} --runs 25 -o out")).stdout;
    let (runs, effects) = (rows(&sandbox.read("out/runs.csv")), sandbox.read("out/effects.csv"));
    assert!(effects.starts_with("metric,source,share\nhumans_win,rules,"));
    let effects = rows(&effects);
    assert_eq!(effects.len(), 10 * 6);

    let swept = ["rules", "zombies", "hunters", "turns"];
    let share = |effect: &Row| effect["share"].parse::<f64>().unwrap();
    for effect in &effects {
        let between = |columns: &[&str]| squares_between(&runs, columns, &effect["metric"]);
        let total = between(&[&swept[..], &["seed"]].concat());
        let squares = match effect["source"].as_str() {
            "chance" => total - between(&swept),
            "interactions" => {
                between(&swept) - swept.map(|one| between(&[one])).iter().sum::<f64>()
            }
            parameter => between(&[parameter]),
        };
        assert!((share(effect) - squares / total).abs() < 1e-8, "{effect:?}");
    }

    let largest = effects[..4].iter().max_by(|a, b| share(a).total_cmp(&share(b))).unwrap();
    let named = format!("variance in humans_win: {} ", largest["source"]);
    assert!(stdout.contains(&named), "{stdout}");
}

#[test]
fn a_metric_that_never_varies_has_empty_shares() {
    let sandbox = Sandbox::new();
    let stdout = sandbox.succeed("run -x 5,30 -y 60 -z 0 -t 5 --runs 10 -o out").stdout;
    let effects = sandbox.read("out/effects.csv");
    assert!(
        effects.contains("humans_win,zombies,\nhumans_win,interactions,\nhumans_win,chance,\n")
    );
    assert!(effects.contains("victims_bitten,interactions,0.0\n"));
    assert!(!stdout.contains("variance"), "one parameter needs no ranking: {stdout}");
}

#[test]
fn only_the_notable_shares_of_the_leading_metric_are_printed() {
    let sandbox = Sandbox::new();
    let plan = "-x 0 -y 1,101 -z 1,2 -t 5 --runs 2 --metric victims_left";
    let stdout = sandbox.succeed(&format!("run {plan} -o out")).stdout;
    assert!(stdout.contains("variance in victims_left: victims 100%.\n"), "{stdout}");
}

#[test]
fn only_a_full_grid_with_equal_runs_has_effects() {
    let sandbox = Sandbox::new();
    sandbox.write("full.csv", "x,z\n1,1\n2,3\n1,3\n2,1\n");
    sandbox.write("gap.csv", "x,z\n1,1\n2,3\n1,3\n");
    for (plan, applies) in [
        ("--points full.csv --runs 2", true),
        ("-x 1,2 -z 1 --runs 2 --summary-only", true),
        ("-x 1,2 -z 0 --margin 0.1 --runs 50", true),
        ("--points gap.csv --runs 2", false),
        ("-x 1 -z 1 --runs 5", false),
        ("-x 1,2 -z 1 --runs 1", false),
        ("-x 1,2,400 -z 1 --runs 2 --overfull skip", false),
        ("-x 1,2 -z 1,2 --runs 2 --population 8,9", false),
        ("-x 0,1 -z 4 --margin 0.05", false),
    ] {
        sandbox.succeed(&format!("run -y 5 -t 30 {plan} -o out --overwrite"));
        assert_eq!(sandbox.path("out/effects.csv").exists(), applies, "{plan}");
        assert_eq!(sandbox.read("out/manifest.json").contains("effects.csv"), applies, "{plan}");
    }
}

#[test]
fn merged_and_extended_folders_have_the_same_effects() {
    let sandbox = Sandbox::new();
    sandbox.succeed(&format!("run {GRID} --runs 9 -o whole"));
    assert!(sandbox.path("whole/effects.csv").exists());

    sandbox.succeed(&format!("run {GRID} --runs 4 -o extended"));
    sandbox.succeed(&format!("run {GRID} --runs 9 -o extended --extend"));
    sandbox.assert_same_results("extended", "whole");

    for shard in ["1/2", "2/2"] {
        sandbox.succeed(&format!("run {GRID} --runs 9 -o merged --shard {shard}"));
    }
    assert!(!sandbox.contents("merged").keys().any(|path| path.ends_with("effects.csv")));
    sandbox.succeed("merge merged");
    sandbox.assert_same_results("merged", "whole");
}
