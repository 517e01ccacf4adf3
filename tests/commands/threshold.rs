//! The `threshold` command.

mod answers;
mod interruptions;
mod plans;

use crate::sandbox::{Sandbox, rows};

/// A small town, whose games are quick.
const TOWN: &str = "threshold -x 12 -y 30 -t 2000";
const HUNTERS: &str = "--vary hunters --target 0.5 --max-runs 20000";

/// The named cells of each row that `--stdout` gives.
fn cells(sandbox: &Sandbox, command: &str, columns: &[&str]) -> Vec<String> {
    let rows = rows(&sandbox.succeed(&format!("{command} --stdout")).stdout);
    let row = |row: &_| {
        let named: Vec<&str> = columns.iter().map(|&name| cell(row, name)).collect();
        named.join(",")
    };
    rows.iter().map(row).collect()
}

fn cell<'a>(row: &'a std::collections::BTreeMap<String, String>, name: &str) -> &'a str {
    &row[name]
}

#[test]
fn a_crowded_town_needs_20_hunters_or_26_to_be_safe() {
    let sandbox = Sandbox::new();
    let command = "threshold -x 20 -y 300 -t 10000 --vary hunters --target 0.5,0.95 -o out";
    let stdout = sandbox.succeed(command).stdout;
    let finding = "With 20 hunters or more, humans win at least 50% of games. \
                   With 26 hunters or more, humans win at least 95% of games.";
    assert!(stdout.replace('\n', " ").starts_with(finding), "{stdout}");
    assert!(sandbox.read("out/report.html").contains(finding));
    let csv = sandbox.read("out/thresholds.csv");
    let (lines, runs): (Vec<_>, Vec<_>) =
        csv.lines().filter_map(|row| row.rsplit_once(',')).unzip();
    assert_eq!(
        lines,
        [
            "rules,map_size,zombies,victims,hunters,turns,vary,goal,target,threshold,low,high,status",
            "statement,20,20,300,,10000,hunters,humans_win,0.5,20,20,20,resolved",
            "statement,20,20,300,,10000,hunters,humans_win,0.95,26,26,26,resolved",
        ]
    );
    assert!(runs[1..].iter().map(|runs| runs.parse::<u64>().unwrap()).sum::<u64>() < 40_000);
}

#[test]
fn probes_are_the_summaries_of_seeds_from_one() {
    let sandbox = Sandbox::new();
    sandbox.succeed(&format!("{TOWN} --vary hunters --target 0.8 -o out"));
    let probes = rows(&sandbox.read("out/probes.csv"));
    let runs = |row: &_| cell(row, "runs").parse::<u64>().unwrap();
    let row = &rows(&sandbox.read("out/thresholds.csv"))[0];
    assert_eq!(probes.iter().map(runs).sum::<u64>(), runs(row));

    let probe = probes.iter().max_by_key(|probe| runs(probe)).unwrap();
    let (hunters, runs) = (&probe["hunters"], runs(probe));
    assert!(runs > 100);
    let again = format!("run -x 12 -y 30 -t 2000 -z {hunters} --runs {runs} --stdout summary");
    assert_eq!(&rows(&sandbox.succeed(&again).stdout)[0], probe);
}

#[test]
fn a_row_depends_on_no_thread_engine_or_other_row() {
    let sandbox = Sandbox::new();
    let search = "threshold -y 10 -t 30 --vary hunters --max-runs 2000 --stdout";
    let all = sandbox.succeed(&format!("{search} -x 3,6 --target 0.7,0.3 -j 1")).stdout;
    assert_eq!(all.lines().count(), 5);
    let other = format!("{search} -x 3,6 --target 30%,0.7,0.3 -j 3 --engine reference");
    assert_eq!(sandbox.succeed(&other).stdout, all);
    let alone = sandbox.succeed(&format!("{search} -x 6 --target 0.7")).stdout;
    assert_eq!(alone.lines().last(), all.lines().last());
}

#[test]
fn every_goal_and_direction_is_answered_as_a_sweep_shows_it() {
    let sandbox = Sandbox::new();
    for (plan, vary, goal, column, scale, wording) in [
        (
            "-x 0-200:50 -y 30 -z 8 -t 2000",
            "zombies",
            "humans_win",
            "humans_win_share",
            1.0,
            "fewer",
        ),
        (
            "-x 30 -y 30 -z 0-8:2 -t 2000",
            "hunters",
            "zombies_win",
            "zombies_win_share",
            1.0,
            "fewer",
        ),
        (
            "-x 9 -y 30 -z 0-40:5 -t 2000",
            "hunters",
            "victims_saved",
            "victims_left_mean",
            30.0,
            "more",
        ),
        ("-x 9 -y 30 -z 20 -t 0-200:20", "turns", "humans_win", "humans_win_share", 1.0, "more"),
    ] {
        let sweep =
            rows(&sandbox.succeed(&format!("run {plan} --runs 1000 --stdout summary")).stdout);
        let mut reaching =
            sweep.iter().filter(|row| row[column].parse::<f64>().unwrap() >= scale / 2.0);
        let edge = if wording == "more" { reaching.next() } else { reaching.next_back() };
        let sentence = format!("With {} {vary} or {wording}, ", edge.unwrap()[vary]);
        let search = format!("threshold {plan} --vary {vary} --goal {goal} --target 0.5");
        let stdout = sandbox.succeed(&search).stdout;
        assert!(stdout.contains(&sentence), "no {sentence:?} in:\n{stdout}");
    }
}

#[test]
fn what_has_no_exact_threshold_says_so() {
    let sandbox = Sandbox::new();
    let answer = |plan: &str| {
        let command = format!("threshold {plan} --target 0.5");
        cells(&sandbox, &command, &["threshold", "low", "high", "status"]).concat()
    };
    assert_eq!(answer("-x 5 -z 0 -t 9 --vary victims"), ",,,never");
    assert_eq!(answer("-x 0 -y 5 -t 9 --vary hunters"), ",,,always");
    // With no victim the zombies have won at once; with more, the bites spread ever faster.
    assert_eq!(answer("-x 5 -z 0 -t 30 --vary victims --goal zombies_win"), ",,,not_monotone");

    let ran = sandbox.run(&format!("{TOWN} --vary hunters --target 0.5 --max-runs 100"));
    let stdout = ran.expect(0, &["--max-runs 1000"]).stdout;
    assert!(stdout.starts_with("With about ") && stdout.contains("bracketed"), "{stdout}");
}

#[test]
fn tables_samples_rule_sets_and_filters_choose_the_rows() {
    let sandbox = Sandbox::new();
    sandbox.write("towns.csv", "x,y\n4,9\n2,7\n");
    let others = |plan: &str| {
        let command = format!("threshold {plan} --target 0.5 --max-runs 100");
        cells(&sandbox, &command, &["rules", "zombies", "victims", "hunters", "turns"])
    };
    assert_eq!(
        others("--points towns.csv -t 9 --rules original,pursuit --vary z"),
        ["pursuit,2,7,,9", "pursuit,4,9,,9", "original,2,7,,9", "original,4,9,,9"]
    );
    assert_eq!(others("-x 1-90 -y 1-90 -t 9 --sample 3 --vary z").len(), 3);
    assert_eq!(others("-x 1,2 -y 3 -z 4 -t 0-9 --population 9 --vary t"), ["statement,2,3,4,"]);
    assert_eq!(others("-x 5,399 -y 2 -t 9 --overfull skip --vary z"), ["statement,5,2,,9"]);

    let command = "threshold -x 2,4 -y 390 -z 0-8 -t 9 --vary z --target 0.5 --overfull skip";
    let table = sandbox.run(command).expect(0, &["skipping 2 candidates"]).stdout;
    assert!(table.contains("\nzombies  humans_win "), "{table}");
}

#[test]
fn a_configs_runs_are_left_out_with_a_note() {
    let sandbox = Sandbox::new();
    sandbox.write("town.toml", "title = 'Town'\nx = 12\ny = 30\nt = 2000\nruns = 3\nmargin = 0.1");
    let ran = sandbox.run(&format!("threshold town.toml {HUNTERS}"));
    let stdout = ran.expect(0, &["leaves out `runs` and `margin`"]).stdout;
    assert_eq!(stdout, format!("Town\n\n{}", sandbox.succeed(&format!("{TOWN} {HUNTERS}")).stdout));
    assert_eq!(sandbox.contents("").len(), 1);
}

#[test]
fn bad_questions_are_refused_with_the_reason() {
    let sandbox = Sandbox::new();
    sandbox.write("towns.csv", "x,z\n4,9\n");
    for (arguments, phrase) in [
        ("-x 5 -y 5 -t 9 --vary rules --target 0.5", "choose among zombies"),
        ("-x 5 -y 5 -t 9 --vary z --target 95", "write 0.95 or 95%"),
        ("-x 5 -y 5 -t 9 --vary z --target 0,5", "commas only between"),
        ("-x 5 -y 5 -t 9 --vary z --target 1", "certainty"),
        ("-x 5 -y 5 -t 9 --vary z --target 0.5 --max-runs 0", "use 100 to"),
        ("-x 5 -y 5 -t 9 --vary z --target 0.5 --stdout", "cannot be used with"),
        ("-x 5 -y 5 -z 5 --vary t --target 0.5", "needs candidates"),
        ("-x 5 -y 5 -z 5 -t 9 --vary z --target 0.5", "only one candidate"),
        ("-x 5 -y 5 -z 0-391 -t 9 --vary z --target 0.5", "only 400 cells"),
        ("-x 5 -y 396 -t 9 --vary z --target 0.5", "only 400 cells"),
        ("-x 5 -t 9 --vary z --target 0.5", "`victims` is missing"),
        ("-x 5 -y 5 -t 9 --population 20 --vary z --target 0.5", "`population` would fix"),
        ("--points towns.csv -y 5 -t 9 --vary z --target 0.5", "cannot be a column"),
        ("-x 5 -y 0,5 -t 9 --vary z --target 0.5 --goal victims_saved", "needs a victim"),
        ("-x 5 -y 0-9 -z 5 -t 9 --vary y --target 0.5 --goal victims_saved", "needs a victim"),
        ("-x 0-150 -y 0-150 -t 9 --vary z --target 0.5", "past the limit"),
        ("-x 5 -y 5 -t 9 --target 0.5", "`vary` is missing"),
        ("-x 5 -y 5 -t 9 --vary z", "`target` is missing"),
        ("-x 5 -y 5 -t 9 --vary z --target 0.5 --within 0.5", "give 1 or more"),
        ("-x 5 -y 5 -t 9 --vary z --target 0.5 --within -1", "cannot be -1"),
        ("-x 5 -y 5 -t 9 --vary z --target 0.5 --within NaN", "cannot be NaN"),
        ("-x 5 -y 5 -z 5 -t 9 --vary bite_chance --target 0.5 --within 2", "from 0 to 1"),
        ("-x 5 -y 5 -t 9 --vary z --target 0.5 --extend", "cannot be extended"),
        ("-x 5 -y 5 -z 5 -t 9 --rules original --vary bite_limit --target 0.5", "original"),
    ] {
        sandbox.refuse(&format!("threshold {arguments} -o out"), &[phrase]);
    }
}

#[test]
fn the_same_search_leaves_its_folder_alone_and_another_is_refused() {
    let sandbox = Sandbox::new();
    let search = format!("{TOWN} {HUNTERS} -o out");
    let first = sandbox.succeed(&search).stdout;
    let before = sandbox.contents("");
    let again = sandbox.run(&format!("{search} -z 0-358")).expect(0, &["already complete"]);
    assert_eq!(again.stdout, first);
    assert!(sandbox.contents("") == before);

    sandbox.refuse(&format!("{search} --target 0.9"), &["target: 0.5 there, 0.5,0.9 here"]);
    sandbox.refuse(&format!("{search} -z 0-358 --rules one-try"), &["other values", "--overwrite"]);
    sandbox.refuse("run -x 1 -y 1 -z 1 -t 1 -o out", &["threshold search"]);

    sandbox.write("out/probes.csv", "spoilt");
    sandbox.run(&search).expect(1, &["probes.csv is damaged", "--overwrite"]);
    assert_eq!(sandbox.succeed(&format!("{search} --overwrite")).stdout, first);
}

#[test]
fn only_overwrite_replaces_other_things_and_it_spares_the_users_files() {
    let sandbox = Sandbox::new();
    let search = format!("{TOWN} {HUNTERS} -o out");
    sandbox.write("out/notes.txt", "mine");
    sandbox.refuse(&search, &["not empty"]);
    sandbox.succeed("run -x 1,2 -y 1 -z 1 -t 1 -o out --overwrite");
    sandbox.refuse(&search, &["holds a sweep"]);

    sandbox.succeed(&format!("{search} --overwrite"));
    let left = ["manifest.json", "notes.txt", "probes.csv", "report.html", "thresholds.csv"];
    assert_eq!(Vec::from_iter(sandbox.contents("out").into_keys()), left.map(std::path::Path::new));

    sandbox.write("out/manifest.json", r#"{"program": "zombie-sweep", "format_version": 99}"#);
    sandbox.refuse(&format!("{search} --overwrite"), &["format version 99"]);
}

#[test]
fn the_reports_command_repeats_the_search() {
    for plan in ["-x 2,9 -y 5 -t 30", "--points towns.csv -t 30", "-x 1-9 -y 1-9 -t 30 --sample 3"]
    {
        let sandbox = Sandbox::new();
        sandbox.write("towns.csv", "x,y\n4,9\n2,7\n");
        let search = format!("threshold {plan} --vary z --target 0.5,0.9 --max-runs 300 -o out");
        sandbox.succeed(&format!("{search} --no-report"));
        assert!(!sandbox.path("out/report.html").exists());
        sandbox.succeed("report out");
        sandbox.succeed("verify out");

        let page = sandbox.read("out/report.html");
        let (_, command) = page.split_once("<code>zombie-sweep ").unwrap();
        let (command, _) = command.split_once("</code>").unwrap();
        sandbox.succeed(&format!("{} -o again", command.replace("points.csv", "out/points.csv")));
        assert_eq!(sandbox.read("again/thresholds.csv"), sandbox.read("out/thresholds.csv"));
    }
}

#[test]
fn targets_with_many_digits_are_read_back_whole() {
    for targets in ["0.333333333333", "0.5,0.6666666666666666"] {
        let sandbox = Sandbox::new();
        let search = "threshold -x 4 -y 9 -t 99 --map-size 6 --vary z --max-runs 500 -o out";
        sandbox.succeed(&format!("{search} --target {targets}"));
        let page = sandbox.read("out/report.html");
        sandbox.succeed("report out");
        assert!(sandbox.read("out/report.html") == page);
    }
}

#[test]
fn the_help_lists_only_flags_that_count_and_french_names_are_flags() {
    let sandbox = Sandbox::new();
    let help = sandbox.succeed("threshold --help").stdout;
    assert!(
        ["--runs", "--seeds", "--margin", "--summary-only"].iter().all(|flag| !help.contains(flag))
    );
    let search =
        "threshold --zombies 1 --victimes 1 --tours 1 --vary chasseurs --target 0.5 --runs 5";
    sandbox.run(&format!("{search} --max-runs 100")).expect(0, &["leaves out `runs`"]);
}

#[test]
fn the_advice_to_play_more_games_works_in_a_folder() {
    let (sandbox, search) = (Sandbox::new(), format!("{TOWN} --vary hunters --target 0.5 -o out"));
    let told = sandbox.succeed(&format!("{search} --max-runs 100"));
    assert!(told.stdout.contains("or its bracket where it has one"), "{}", told.stdout);
    sandbox.follow(&told, "play more", &search);
    assert!(sandbox.read("out/manifest.json").contains(r#""max_runs": 1000"#));
}
