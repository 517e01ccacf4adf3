//! `run`, `init`, `bench` and `completions`, as a user meets them.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::sandbox::{Ran, Sandbox, rows};

const TOWN: &str = "run -x 20 -y 100 -z 2,8 -t 5,400 --runs 41";

#[test]
fn a_config_fills_a_folder_named_after_it() {
    let sandbox = Sandbox::new();
    sandbox.write("town.toml", sandbox.succeed("init tipping-point").stdout);
    let ran = sandbox.succeed("run town.toml --runs 3");
    assert!(ran.stdout.starts_with("How many hunters does a town need?\n54 points, 81 games"));
    assert!(!ran.stderr.contains('\u{1b}'), "no colour off a terminal");

    let runs = sandbox.read("results/town/runs.csv");
    let header = "rules,map_size,zombies,victims,hunters,turns,seed,outcome,turns_played,single_kills,\
        double_kills,zombies_killed,victims_bitten,hunters_bitten,zombies_left,victims_left,hunters_left\n";
    assert!(runs.starts_with(header));
    let keys = rows(&runs)
        .into_iter()
        .map(|row| ["hunters", "seed", "turns"].map(|key| row[key].parse::<u32>().unwrap()));
    assert!(keys.is_sorted());
    let manifest: serde_json::Value =
        serde_json::from_str(&sandbox.read("results/town/manifest.json")).unwrap();
    assert_eq!((&manifest["format_version"], &manifest["complete"]), (&1.into(), &true.into()));
    assert_eq!(manifest["files"]["runs.csv"]["rows"], 162);
    assert_eq!(manifest["files"]["summary.csv"]["rows"], 54);
}

#[test]
fn the_bytes_depend_on_the_plan_alone() {
    let sandbox = Sandbox::new();
    let plan = format!("{TOWN} --rules statement,one-try,original --map-size 12,20");
    sandbox.succeed(&format!("{plan} -o first -j 1"));
    for (folder, flags) in
        [("many", "-j 5"), ("portable", "--engine portable"), ("plain", "--engine reference")]
    {
        sandbox.succeed(&format!("{plan} -o {folder} {flags}"));
        sandbox.assert_same_results(folder, "first");
    }
    for csv in ["runs", "summary"] {
        assert_eq!(
            sandbox.succeed(&format!("{plan} --stdout {csv}")).stdout,
            sandbox.read(&format!("first/{csv}.csv"))
        );
    }
    sandbox.succeed(&format!("{plan} -o bare --summary-only"));
    assert_eq!(sandbox.read("bare/summary.csv"), sandbox.read("first/summary.csv"));
    assert!(!sandbox.path("bare/runs.csv").exists() && !sandbox.path("results").exists());
}

#[test]
fn the_summary_follows_from_the_runs() {
    // Student's t for 40 degrees of freedom, and the normal quantile.
    const T: f64 = 2.021_075_390_306_273;
    const Z: f64 = 1.959_963_984_540_054;
    let sandbox = Sandbox::new();
    let runs = rows(&sandbox.succeed(&format!("{TOWN} --stdout runs")).stdout);
    let summaries = rows(&sandbox.succeed(&format!("{TOWN} --stdout summary")).stdout);
    assert_eq!((summaries.len(), summaries[0].len()), (4, 100));
    for summary in &summaries {
        let own: Vec<_> = runs
            .iter()
            .filter(|run| ["hunters", "turns"].iter().all(|&key| run[key] == summary[key]))
            .collect();
        let n = own.len() as f64;
        let check = |name: &str, statistics: &[(&str, f64)]| {
            for (statistic, expected) in statistics {
                let cell = &summary[&format!("{name}_{statistic}")];
                assert_eq!(cell.contains('.'), !["runs", "min", "max"].contains(statistic));
                let error = (cell.parse::<f64>().unwrap() - expected).abs();
                assert!(
                    error <= 5.1e-10 * expected.abs() + 1e-15,
                    "{name}_{statistic}: {cell}, not {expected}"
                );
            }
        };
        for outcome in ["humans_win", "zombies_win", "undecided"] {
            let count = own.iter().filter(|run| run["outcome"] == outcome).count() as f64;
            let share = count / n;
            let reach = Z * (share * (1.0 - share) / n + Z * Z / (4.0 * n * n)).sqrt();
            let end = |sign: f64| (share + Z * Z / (2.0 * n) + sign * reach) / (1.0 + Z * Z / n);
            check(
                outcome,
                &[("runs", count), ("share", share), ("ci_low", end(-1.0)), ("ci_high", end(1.0))],
            );
        }
        for counter in summary.keys().filter_map(|column| column.strip_suffix("_mean")) {
            let mut values: Vec<f64> =
                own.iter().map(|run| run[counter].parse().unwrap()).collect();
            values.sort_by(f64::total_cmp);
            let mean = values.iter().sum::<f64>() / n;
            let sd =
                (values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (n - 1.0)).sqrt();
            let reach = T * sd / n.sqrt();
            check(
                counter,
                &[("mean", mean), ("sd", sd), ("ci_low", mean - reach), ("ci_high", mean + reach)],
            );
            let ranks = [("min", 0), ("p05", 2), ("median", 20), ("p95", 38), ("max", 40)];
            check(counter, &ranks.map(|(statistic, rank)| (statistic, values[rank])));
        }
    }
}

#[test]
fn one_run_has_empty_cells_for_what_is_undefined() {
    let summary =
        rows(&Sandbox::new().succeed("run -x 1 -y 1 -z 0 -t 0 --runs 1 --stdout summary").stdout);
    let cells = ["mean", "sd", "ci_low", "ci_high", "max"]
        .map(|statistic| &summary[0][&format!("zombies_left_{statistic}")]);
    assert_eq!(cells, ["1.0", "", "", "", "1"]);
}

#[test]
fn undecided_runs_are_warned_of_only_at_the_last_limit() {
    let run = |turns| {
        Sandbox::new()
            .succeed(&format!("run -x 20 -y 300 -z 20 -t {turns} --runs 50 -o out"))
            .stderr
    };
    assert!(run("100").contains("of runs were still undecided at turn 100\nhelp: to see how those games end, use `zombie-sweep run out --turns 100,10000"));
    assert!(!run("100,10000").contains("warning"));
}

#[test]
fn a_large_sweep_prints_little_and_tells_what_it_skipped_or_capped() {
    let ran = Sandbox::new()
        .run("run -x 1-9 -y 0-9 -z 0-9 -t 9 --map-size 4 --overfull skip --margin 0.05 --runs 30");
    let ran = ran.expect(
        0,
        &["skipping 280 points with more people", "620 points reached the cap of 30 runs"],
    );
    assert!(ran.stdout.lines().count() < 25 && ran.stdout.contains("of the points:"));
}

#[test]
fn a_dry_run_sizes_up_a_plan_and_writes_nothing() {
    let sandbox = Sandbox::new();
    let shown = sandbox
        .succeed(
            "run -x 20 -y 100,390 -z 2,8 -t 5,400 --overfull skip --runs 1000000000000 --dry-run",
        )
        .stdout;
    for fact in [
        "points   4\n",
        "4,000,000,000,000 (",
        "4 points that would overfill",
        "days on",
        "TB of CSV",
    ] {
        assert!(shown.contains(fact), "{shown}");
    }
    assert!(sandbox.contents("").is_empty());
}

#[test]
fn init_prints_every_shipped_config_and_each_is_valid() {
    let sandbox = Sandbox::new();
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/configs")).unwrap() {
        let path = entry.unwrap().path();
        let printed =
            sandbox.succeed(&format!("init {}", path.file_stem().unwrap().display())).stdout;
        assert_eq!(printed, std::fs::read_to_string(&path).unwrap());
        sandbox.write("config.toml", printed);
        sandbox.succeed("run config.toml --dry-run");
    }
    sandbox.refuse("init tipping", &["tipping-point"]);
}

#[test]
fn flags_that_contradict_each_other_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("file", "");
    for (flags, phrase) in [
        ("--stdout runs -o out", "cannot be used with"),
        ("--stdout runs --summary-only", "`--stdout summary`"),
        ("--extend --overwrite", "cannot be used with"),
        ("--extend --shard 1/2", "cannot be used with"),
        ("--shard 0/4", "K from 1 to N"),
        ("--shard 5/4", "K from 1 to N"),
        ("-j 0", "use 1 to"),
        ("-o file/below", "file is a file, not a folder"),
    ] {
        sandbox.refuse(&format!("{TOWN} {flags}"), &[phrase]);
    }
}

#[test]
fn a_closed_pipe_ends_the_sweep_quietly() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("run -x 5 -y 5 -z 5 -t 5 --runs 1000000000000 --stdout runs");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    assert_eq!(BufReader::new(child.stdout.take().unwrap()).lines().take(3).count(), 3);
    assert_eq!(Ran::from(child.wait_with_output().unwrap()).expect(0, &[]).stderr, "");
}

#[test]
fn bench_measures_a_point_on_each_thread_count() {
    let json = Sandbox::new()
        .succeed("bench -x 400 -y 0 -z 0 -t 9 -j 1,2 --engine reference --json")
        .stdout;
    let measured: Vec<serde_json::Value> = serde_json::from_str(&json).unwrap();
    assert_eq!(measured.iter().map(|row| &row["threads"]).collect::<Vec<_>>(), [1, 2]);
    let row = &measured[0];
    assert_eq!(
        (&row["path"], &row["zombies"], &row["turns_per_second"]),
        (&"reference".into(), &400.into(), &0.0.into())
    );
    assert_eq!(
        row["runs_per_second"],
        row["runs"].as_f64().unwrap() / row["seconds"].as_f64().unwrap()
    );
}

#[test]
fn every_command_has_an_example_and_is_completed() {
    let sandbox = Sandbox::new();
    let help = sandbox.succeed("--help").stdout;
    let listed = help.lines().take_while(|&line| line != "Options:");
    let commands: Vec<_> =
        listed.filter_map(|line| line.strip_prefix("  ")?.split_whitespace().next()).collect();
    assert_eq!(commands.len(), 15);
    let scripts = ["bash", "zsh", "fish"]
        .map(|shell| sandbox.succeed(&format!("completions {shell}")).stdout);
    for command in commands {
        let help = sandbox.succeed(&format!("{command} --help")).stdout;
        assert!(help.split_once("Example").unwrap().1.contains(&format!("zombie-sweep {command}")));
        assert!(scripts.iter().all(|script| script.contains(command)));
    }
}
