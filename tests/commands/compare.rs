//! `compare`: which points it pairs, what it says, and how often it cries wolf.

use std::collections::BTreeMap;

use zombie_sweep::{CompareOptions, Config, Findings, RunOptions, Work};

use crate::sandbox::{Sandbox, rows};

type Row = BTreeMap<String, String>;

fn swept(plan: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sweep(&sandbox, plan);
    sandbox
}

fn sweep(sandbox: &Sandbox, plan: &str) {
    sandbox.succeed(&format!("run {plan} -o r --no-report --overwrite"));
}

fn compared(sandbox: &Sandbox, flags: &str, metric: &str) -> Vec<Row> {
    let mut found = rows(&sandbox.succeed(&format!("compare r {flags} --stdout")).stdout);
    found.retain(|row| row["metric"] == metric);
    found
}

/// The cells of these columns, a row's joined by slashes.
fn listed(rows: &[Row], columns: &str) -> String {
    let cells = |row: &Row| Vec::from_iter(columns.split(' ').map(|it| &*row[it])).join("/");
    Vec::from_iter(rows.iter().map(cells)).join(" ")
}

fn findings(sandbox: &Sandbox, options: &CompareOptions) -> Findings {
    let work = Work::default();
    zombie_sweep::compare(&sandbox.path("r"), options, &work).unwrap().findings(&work).unwrap()
}

#[test]
fn each_point_is_set_against_the_one_that_differs_only_in_that_parameter() {
    // With no zombies, the game ends at once with everybody left.
    let sandbox = swept("-x 0 -y 1,5,12 -z 1,2 -t 3,4 --runs 2 --peak");
    let found = compared(&sandbox, "--by y --baseline 5", "victims_left");
    assert_eq!(
        listed(&found, "victims hunters turns baseline difference"),
        "1/1/3/5/-4.0 1/1/4/5/-4.0 1/2/3/5/-4.0 1/2/4/5/-4.0 12/1/3/5/7.0 12/1/4/5/7.0 12/2/3/5/7.0 12/2/4/5/7.0"
    );
    assert_eq!(listed(&found[..1], "ci_low ci_high p_value p_adjusted"), "-4.0/-4.0//");

    let csv = sandbox.succeed("compare r --by hunters --stdout").stdout;
    assert!(csv.starts_with(
        "rules,map_size,zombies,victims,hunters,turns,baseline,metric,difference,ci_low,ci_high,p_value,p_adjusted\n"
    ));
    assert_eq!(rows(&csv).len(), 6 * (3 + 11));
}

#[test]
fn between_map_sizes_it_is_the_density_that_stays_equal() {
    let sandbox = Sandbox::new();
    sandbox.write("d.csv", "victims\n3%\n3.2%\n10%");
    for victims in ["-y 3%,3.2%,10%", "--points d.csv"] {
        sweep(&sandbox, &format!("-x 0 {victims} -z 1 -t 3 --map-size 10,20 --runs 2"));
        let by_size = compared(&sandbox, "--by map_size", "victims_left");
        assert_eq!(
            listed(&by_size, "victims baseline difference"),
            "12/10/9.0 13/10/10.0 40/10/30.0"
        );
        let by_victims = compared(&sandbox, "--by victims --baseline 10%", "victims_left");
        assert_eq!(listed(&by_victims, "map_size victims baseline"), "10/3/10 20/12/40 20/13/40");
    }
}

#[test]
fn a_point_without_a_baseline_is_left_out_with_a_note() {
    let sandbox = swept("-x 0 -y 2,5 -z 0 -t 3 --map-size 2,3 --overfull skip --runs 1");
    let ran = sandbox.run("compare r --by map-size --stdout").expect(0, &["left out 1 point,"]);
    let found = rows(&ran.stdout);
    assert_eq!(
        listed(&found[11..], "map_size victims metric ci_low p_value"),
        "3/2/turns_played//"
    );
}

#[test]
fn the_table_says_at_which_points_the_runs_can_tell() {
    // With no zombies humans always win, and with no bites and no hunters nobody ever does.
    let sandbox = swept("-x 0-3 -y 1 -z 0,4 -t 1000 --map-size 3 --runs 20 --bite-chance 0");
    let table = findings(&sandbox, &CompareOptions::new("hunters")).table;
    let verdicts = Vec::from_iter(table[1..].iter().map(|row| row.last().unwrap()));
    assert_eq!(verdicts, ["cannot tell", "yes", "yes", "yes"]);
    assert_eq!(table[1][2..6], ["100%", "100%", "0.0", "-16.1 to +16.1"]);
    assert_eq!(table[2][2..6], ["100%", "0%", "+100.0", "+77.2 to +100.0"]);
}

#[test]
fn a_metric_changes_the_words_and_not_the_rows() {
    let sandbox = swept("-x 0 -y 5,12 -z 1 -t 3 --runs 20");
    let mut options = CompareOptions::new("victims");
    assert_eq!(findings(&sandbox, &options).table[1][1..4], ["100%", "100%", "0.0"]);
    options.metric = Some("victims_left".to_owned());
    let row = &findings(&sandbox, &options).table[1];
    assert_eq!(row[1..], ["12.0", "5.0", "+7.0", "+7.0 to +7.0", "yes"]);

    let csv = |flags| sandbox.succeed(&format!("compare r --by victims --stdout {flags}")).stdout;
    assert_eq!(csv("--metric victims_left"), csv(""));
    sandbox.refuse("compare r --by victims --metric peak_turn", &["`peak`"]);
    sandbox.refuse("compare r --by victims --metric victim_left", &["victims_left"]);
}

#[test]
fn many_values_get_a_short_table() {
    let sandbox = swept("-x 0-50 -y 1 -z 0 -t 0 --runs 20");
    let Findings { table, caption, .. } = findings(&sandbox, &CompareOptions::new("zombies"));
    assert_eq!(table.iter().filter(|row| row.last().unwrap() == "yes").count(), 30);
    assert!(table.len() == 31 && caption.contains("of 50"), "{caption}");
}

#[test]
fn a_scenario_is_paired_by_whatever_the_baseline_sweeps() {
    let sandbox = Sandbox::new();
    let scenarios = "
        [scenarios.007]
        [scenarios.'a, \"b\"']
        victims = [7, 9]
        [scenarios.shifted]
        hunters = [2, 3]
        victims = 1
    ";
    let town = "zombies = 0\nvictims = 5\nhunters = [1, 2]\nturns = 3\nruns = 2";
    sandbox.write("c.toml", format!("{town}\n{scenarios}"));
    sweep(&sandbox, "c.toml");
    sandbox.run("compare r --by scenario").expect(0, &["left out 1 point,"]);
    assert_eq!(
        listed(
            &compared(&sandbox, "--by scenario", "victims_left"),
            "scenario hunters baseline difference"
        ),
        "a, \"b\"/1/007/2.0 a, \"b\"/2/007/2.0 a, \"b\"/1/007/4.0 a, \"b\"/2/007/4.0 shifted/2/007/-4.0"
    );
    let from_shifted = compared(&sandbox, "--by scenario --baseline shifted", "victims_left");
    assert_eq!(listed(&from_shifted, "hunters difference"), "2/4.0 2/6.0 2/8.0");
}

#[test]
fn the_same_games_get_no_test_and_do_not_count_among_the_tests() {
    let sandbox = Sandbox::new();
    let town = "zombies = 4\nvictims = 14\nhunters = 1\nmap_size = 6\nturns = 200\nruns = 50";
    let scenarios = "[scenarios]\na = {}\nsame.kill_limit = 2\nsooner.turns = 9\nother.hunters = 2";
    sandbox.write("c.toml", format!("{town}\n{scenarios}"));
    sweep(&sandbox, "c.toml");
    let found = compared(&sandbox, "--by scenario", "humans_win");
    assert_eq!(
        listed(&found[..1], "difference ci_low ci_high p_value p_adjusted"),
        "0.0/0.0/0.0//"
    );
    assert_eq!(listed(&found[1..2], "ci_low ci_high p_value p_adjusted"), "///");
    assert!(found[1]["difference"].starts_with('-'));
    assert!(!found[2]["p_value"].is_empty() && found[2]["p_value"] == found[2]["p_adjusted"]);
}

#[test]
fn maps_are_paired_across_all_that_follows_from_them() {
    let sandbox = Sandbox::new();
    sandbox.write("small.txt", "V..\n...\n...");
    sandbox.write("large.txt", "VVV.\n....\n....\n...#");
    sweep(&sandbox, "--map small.txt,large.txt -x 0 -z 20%,40% -t 3 --runs 2");
    let found = compared(&sandbox, "--by map", "victims_left");
    assert_eq!(
        listed(&found, "map map_size hunters baseline difference"),
        "large/4/3/small/2.0 large/4/6/small/2.0"
    );
    let hunters = compared(&sandbox, "--by map --baseline large", "hunters_left");
    assert_eq!(listed(&hunters, "map difference"), "small/-1.0 small/-2.0");
}

#[test]
fn what_the_folder_lacks_is_refused_with_what_it_has() {
    let sandbox = swept("-x 1 -y 1 -z 1,2 -t 3,4 --rules statement,pursuit --runs 1");
    for (flags, phrases) in [
        ("--by turns", ["the same games", "by `rules` and `hunters`"]),
        ("--by colour", ["not a parameter", "by `rules` and `hunters`"]),
        ("--by edges", ["is walls at every point", "by `rules` and `hunters`"]),
        ("--by rules --baseline original", ["never `original`", "statement, pursuit"]),
        ("--by hunters --baseline 1,2", ["never `1,2`", "are 1, 2"]),
    ] {
        sandbox.refuse(&format!("compare r {flags}"), &phrases);
    }
    sandbox.refuse("compare . --by rules", &["not a results folder"]);
    sandbox.write("d.csv", "x,y\n1,1\n2,2");
    sweep(&sandbox, "--points d.csv -z 1 -t 3 --runs 1");
    sandbox.refuse("compare r --by zombies", &["no point of r has another"]);
    sandbox.succeed("threshold -x 1 -y 1 -z 0-1 -t 1 --vary hunters --target 0.5 --runs 100 -o t");
    sandbox.refuse("compare t --by zombies", &["threshold search"]);
}

/// Each sweep has its own seeds, and points at which either side may win.
#[test]
fn false_alarms_come_in_one_sweep_of_twenty_at_most() {
    const SWEEPS: u64 = 200;
    let (sandbox, work) = (Sandbox::new(), Work::default());
    let mut options = RunOptions::default();
    options.no_report = true;
    for (victims, points) in [("6", 1), ("1-20", 20)] {
        let (mut alarms, mut claims) = ([0; 2], 0);
        for sweep in 0..SWEEPS {
            let seeds = format!("{}-{}", 100 * sweep + 1, 100 * sweep + 100);
            let keys = [
                ("x", "4"),
                ("y", victims),
                ("z", "3"),
                ("t", "30"),
                ("map_size", "7"),
                ("generator", "xoshiro256,pcg64"),
                ("seeds", &seeds),
                ("summary_only", "true"),
            ];
            let config =
                keys.into_iter().try_fold(Config::new(), |it, (key, value)| it.set(key, value));
            let folder = sandbox.path(format!("{points}-{sweep}"));
            options.output = Some(folder.clone());
            zombie_sweep::run(&config.unwrap(), &options, &work).unwrap();

            let (by, mut csv) = (CompareOptions::new("generator"), Vec::new());
            let comparison = zombie_sweep::compare(&folder, &by, &work).unwrap();
            comparison.write_csv(&mut csv, &work).unwrap();
            let finding = comparison.findings(&work).unwrap().paragraphs.concat();
            claims += u64::from(!finding.starts_with("The runs cannot tell"));
            let mut wins = rows(str::from_utf8(&csv).unwrap());
            wins.retain(|row| row["metric"] == "humans_win");
            assert_eq!(wins.len(), points);
            let least = ["p_value", "p_adjusted"].map(|column| {
                wins.iter().filter_map(|row| row[column].parse().ok()).fold(1.0, f64::min)
            });
            alarms = [0, 1].map(|index| alarms[index] + u64::from(least[index] < 0.05));
        }
        let [unadjusted, adjusted] = alarms;
        println!(
            "{points} pairs: {adjusted} false alarms in {SWEEPS} sweeps, {unadjusted} unadjusted"
        );
        // A rate of 5% gives more than 18 of 200 less than once in a hundred times.
        assert!(adjusted <= 18);
        assert!(20 * claims <= SWEEPS, "the words claim a difference {claims} times");
        assert!(points == 1 || unadjusted > 40, "the points are too one-sided to raise alarms");
    }
}
