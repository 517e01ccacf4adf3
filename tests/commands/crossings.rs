//! The `crossings` command. How often its intervals hold is checked in `stats::crossing`.

use std::collections::BTreeMap;

use zombie_sweep::{ColumnValues, CrossingsOptions, Goal, LoadOptions, Work, load};

use crate::sandbox::{Sandbox, rows};

type Row = BTreeMap<String, String>;

const TOWN: &str = "-y 14 --map-size 6 --no-report -o out";

fn crossings(sandbox: &Sandbox, arguments: &str) -> Vec<Row> {
    rows(&sandbox.succeed(&format!("crossings out {arguments} --stdout")).stdout)
}

fn number(row: &Row, column: &str) -> f64 {
    row[column].parse().unwrap()
}

/// Checks a row against the straight line between two rows of the summary. The curve's rows are
/// those that agree with it in the columns `others`, and `scale` is the value that means 100%.
#[track_caller]
fn assert_interpolates(sandbox: &Sandbox, row: &Row, others: &[&str], column: &str, scale: f64) {
    let mut curve = rows(&sandbox.read("out/summary.csv"));
    curve.retain(|point| others.iter().all(|&other| point[other] == row[other]));
    let (along, target) = (&row["along"], number(row, "target") * scale);
    let passes =
        |pair: &&[Row]| (number(&pair[0], column) < target) != (number(&pair[1], column) < target);
    let [before, after] = curve.windows(2).find(passes).unwrap() else { unreachable!() };
    let part = (target - number(before, column)) / (number(after, column) - number(before, column));
    let expected = number(before, along) + part * (number(after, along) - number(before, along));

    assert!((number(row, "crossing") - expected).abs() < 1e-6, "{expected} in {row:?}");
    assert!(number(row, "ci_low") < expected && expected < number(row, "ci_high"), "{row:?}");
    assert_eq!((&*row["status"], &*row[along]), ("crosses", ""));
}

#[test]
fn each_combination_and_target_gets_the_crossing_of_its_own_curve() {
    let sandbox = Sandbox::new();
    sandbox.succeed(&format!("run -x 1,4,8,12 -z 0,2,4,8 -t 500 --runs 400 {TOWN}"));
    let csv = sandbox.succeed("crossings out --along chasseurs --target 60%,0.3 --stdout").stdout;
    let header = "rules,map_size,zombies,victims,hunters,turns,along,goal,target,crossing,ci_low,ci_high,status\n";
    assert!(csv.starts_with(header), "{csv}");

    let found = rows(&csv);
    let order: Vec<String> =
        found.iter().map(|row| format!("{} {}", row["zombies"], row["target"])).collect();
    assert_eq!(order[..4], ["1 0.3", "1 0.6", "4 0.3", "4 0.6"]);
    for row in &found {
        assert_interpolates(&sandbox, row, &["zombies"], "humans_win_share", 1.0);
    }

    let along_zombies = crossings(&sandbox, "--along zombies --goal zombies_win");
    assert_eq!((&*along_zombies[0]["status"], &*along_zombies[0]["crossing"]), ("always", ""));
    assert_interpolates(&sandbox, &along_zombies[1], &["hunters"], "zombies_win_share", 1.0);
    assert_eq!(along_zombies[3]["status"], "never");

    let saved = crossings(&sandbox, "--along hunters --goal victims_saved --target 0.3");
    assert_interpolates(&sandbox, &saved[1], &["zombies"], "victims_left_mean", 14.0);
}

#[test]
fn along_turns_more_limits_do_not_pass_for_more_games() {
    let width = |limits: &str| {
        let sandbox = Sandbox::new();
        sandbox.succeed(&format!("run -x 4 -z 3 -t {limits} --runs 300 {TOWN}"));
        let row = &crossings(&sandbox, "--along turns")[0];
        assert_interpolates(&sandbox, row, &[], "humans_win_share", 1.0);
        number(row, "ci_high") - number(row, "ci_low")
    };
    assert!(width("0-60") > 0.7 * width("0-60:3"));
}

#[test]
fn a_curve_that_passes_twice_has_no_crossing() {
    let sandbox = Sandbox::new();
    // With no victim the zombies have won at once; with more, the bites spread ever faster.
    sandbox.succeed("run -x 5 -y 0,20,300 -z 0 -t 30 --runs 50 --no-report -o out");
    let row = &crossings(&sandbox, "--along victims --goal zombies_win")[0];
    assert_eq!([&row["status"], &row["crossing"], &row["ci_low"]], ["not_monotone", "", ""]);
    sandbox
        .run("crossings out --along victims --goal victims_saved")
        .expect(0, &["1 point with no victim"]);
}

#[test]
fn a_density_crosses_at_the_counts_that_were_played() {
    let sandbox = Sandbox::new();
    sandbox.succeed(
        "run -x 5 -y 75 -z 0.5%,4.5%,8.5%,16.5% --map-size 10 -t 500 --runs 200 --no-report -o out",
    );
    let row = &crossings(&sandbox, "--along hunters")[0];
    assert_interpolates(&sandbox, row, &[], "humans_win_share", 1.0);
    // The map has 100 cells, so the count is the percentage.
    let stdout = sandbox.succeed("crossings out --along hunters").stdout;
    let printed = stdout.split_once("hunters on ").unwrap().1.split_once('%').unwrap().0;
    assert!((printed.parse::<f64>().unwrap() - number(row, "crossing")).abs() <= 0.05, "{stdout}");
}

#[test]
fn along_map_sizes_it_is_the_densities_that_stay_equal() {
    let sandbox = Sandbox::new();
    sandbox
        .succeed("run -x 10% -y 50% -z 1 --map-size 3,6,12 -t 500 --runs 200 --no-report -o out");
    let found = crossings(&sandbox, "--along map_size");
    assert_eq!((found.len(), &*found[0]["zombies"], &*found[0]["hunters"]), (1, "", "1"));
    assert_interpolates(&sandbox, &found[0], &[], "humans_win_share", 1.0);
}

#[test]
fn scenarios_and_maps_keep_their_names_and_order_in_the_command_and_the_library() {
    let sandbox = Sandbox::new();
    sandbox.write("yard.txt", "Z.....\n.##...\n......\n......\n......\n");
    let scenarios = "[scenarios.'z, \"b\"']\n[scenarios.NA]\nmap = 'yard.txt'\nhunters = '0-9:3'\n";
    sandbox.write(
        "town.toml",
        format!("zombies = 4\nhunters = '0-8:2'\nturns = 300\nruns = 200\n{scenarios}"),
    );
    sandbox.succeed(&format!("run town.toml {TOWN}"));
    let found = crossings(&sandbox, "--along hunters");
    let names: Vec<[&str; 2]> = found.iter().map(|row| [&*row["scenario"], &*row["map"]]).collect();
    assert_eq!(names, [["z, \"b\"", ""], ["NA", "yard"]]);
    found
        .iter()
        .for_each(|row| assert_interpolates(&sandbox, row, &["scenario"], "humans_win_share", 1.0));

    let (work, mut options) = (Work::default(), CrossingsOptions::new("hunters"));
    options.goal = Goal::HumansWin;
    let dataset = load(&sandbox.path("out"), &LoadOptions::default(), &work).unwrap();
    let table = dataset.crossings(&options, &work).unwrap().table(&work).unwrap();
    let (_, column) = table.into_columns().find(|(name, _)| name == "ci_high").unwrap();
    assert_eq!(
        column,
        ColumnValues::Real(found.iter().map(|row| number(row, "ci_high")).collect())
    );
}

#[test]
fn what_has_no_curve_is_refused_with_the_reason() {
    let sandbox = Sandbox::new();
    sandbox.succeed(&format!("run -x 1 -z 1,2 -t 5 --edges walls,wrap --runs 2 {TOWN}"));
    for (arguments, phrase) in [
        ("--along edges", "has names for values"),
        ("--along zombies", "curves along `hunters`"),
        ("--along speed", "not a parameter"),
        ("--along hunters --target 1", "certainty"),
        ("--along hunters --target 50", "write 0.95 or 95%"),
    ] {
        sandbox.refuse(&format!("crossings out {arguments}"), &[phrase]);
    }
    sandbox.write("towns.csv", "x,z\n1,1\n2,2\n");
    sandbox.succeed(&format!("run --points towns.csv -t 5 --runs 2 {TOWN} --overwrite"));
    sandbox.refuse("crossings out --along hunters", &["differ only in `hunters`"]);
}
