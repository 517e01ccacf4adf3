//! Named scenarios, and seeds that start elsewhere.

use crate::sandbox::{Sandbox, rows};

const TOWN: &str =
    "map_size = 7\nzombies = 3\nvictims = 12\nhunters = '1,3'\nturns = 30\nruns = 8\n";
const TOWN_FLAGS: &str = "--map-size 7 -x 3 -t 30 --runs 8";
const SCENARIOS: &str = "
[scenarios.today]
[scenarios.'hunters who miss']
kill_chance = [0.5, 0.8]
[scenarios.barricades]
obstacles = '10%'
victims = 9
";

fn with_study(scenarios: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("study.toml", format!("{TOWN}{scenarios}"));
    sandbox
}

/// One column of a table that a command prints, with each run of equal cells counted once.
fn column(sandbox: &Sandbox, arguments: &str, name: &str) -> Vec<String> {
    let table = rows(&sandbox.succeed(arguments).stdout);
    let mut cells: Vec<_> = table.iter().map(|row| row[name].clone()).collect();
    cells.dedup();
    cells
}

#[test]
fn a_scenarios_rows_are_those_of_the_plain_sweep_with_its_values() {
    let sandbox = with_study(SCENARIOS);
    for table in ["runs", "summary"] {
        let mut expected = String::new();
        for (name, flags) in [
            ("today", "-y 12 --obstacles 0 --kill-chance 1"),
            ("hunters who miss", "-y 12 --obstacles 0 --kill-chance 0.5,0.8"),
            ("barricades", "-y 9 --obstacles 10% --kill-chance 1"),
        ] {
            let plain =
                sandbox.succeed(&format!("run {TOWN_FLAGS} -z 1,3 {flags} --stdout {table}"));
            let (header, body) = plain.stdout.split_once('\n').unwrap();
            if expected.is_empty() {
                expected = format!("scenario,{header}\n");
            }
            expected.extend(body.lines().map(|line| format!("{name},{line}\n")));
        }
        assert_eq!(sandbox.succeed(&format!("run study.toml --stdout {table}")).stdout, expected);
    }
}

#[test]
fn a_flag_replaces_the_top_level_only_and_says_so() {
    let sandbox = with_study(SCENARIOS);
    let command = "run study.toml -y 5 --stdout summary";
    sandbox.run(command).expect(0, &["`barricades` keeps its own `victims`"]);
    assert_eq!(column(&sandbox, command, "victims"), ["5", "9"]);
}

#[test]
fn chosen_scenarios_keep_the_configs_order_and_columns() {
    let sandbox = with_study(&format!("{SCENARIOS}[scenarios.'today,barricades']\nzombies = 1"));
    let chosen =
        |flags| column(&sandbox, &format!("run study.toml {flags} --stdout runs"), "scenario");
    assert_eq!(chosen("--scenario barricades --scenario today"), ["today", "barricades"]);
    assert_eq!(chosen("--scenario barricades,today"), ["today", "barricades"]);
    assert_eq!(chosen("--scenario today,barricades"), ["today,barricades"]);

    let whole = sandbox.succeed("run study.toml --stdout runs").stdout;
    let part = sandbox.succeed("run study.toml --scenario today --stdout runs").stdout;
    assert!(part.lines().count() == 17 && whole.starts_with(&part));
    sandbox.refuse("run study.toml --scenario tomorrow", &["no scenario `tomorrow`", "`today`"]);
}

#[test]
fn a_name_stays_the_same_text_in_every_file() {
    let names = ["NA", "007", "a, \"b\" <i>", " x#y; ", "é%"];
    let sections = names.map(|name| format!("[scenarios.'{name}']\n")).concat();
    let sandbox = with_study(&sections);
    sandbox.succeed("run study.toml -o out");
    for file in ["out/runs.csv", "out/summary.csv"] {
        let mut found: Vec<_> =
            rows(&sandbox.read(file)).iter().map(|row| row["scenario"].clone()).collect();
        found.dedup();
        assert_eq!(found, names);
    }
    sandbox.succeed("verify out --all");
    sandbox.succeed("run out -o again");
    sandbox.assert_same_results("again", "out");
}

#[test]
fn each_scenario_is_played_at_every_row_of_a_table_or_draw_of_a_sample() {
    let sandbox = Sandbox::new();
    let sections = "[scenarios.a]\n[scenarios.b]\nkill_limit = [1, 3]\n";
    sandbox.write("study.toml", format!("zombies = 3\nturns = 5\nruns = 1\n{sections}"));
    sandbox.write("design.csv", "victims,hunters\n9,2\n4,1\n");
    for plan in ["--points design.csv", "-y 1-40 -z 1-40 --sample 5"] {
        let table =
            rows(&sandbox.succeed(&format!("run study.toml {plan} --stdout summary")).stdout);
        let people = |scenario: &str, limit: &str| -> Vec<_> {
            let own =
                table.iter().filter(|it| it["scenario"] == scenario && it["kill_limit"] == limit);
            own.map(|row| (&row["victims"], &row["hunters"])).collect()
        };
        assert_eq!(3 * people("a", "2").len(), table.len());
        assert_eq!(people("b", "1"), people("a", "2"));
        assert_eq!(people("b", "3"), people("a", "2"));
    }
    let by_row = "run study.toml --points design.csv --stdout by-row";
    assert_eq!(column(&sandbox, by_row, "victims"), ["9", "4"]);
    assert_eq!(column(&sandbox, by_row, "scenario"), ["a", "b", "a", "b"]);

    sandbox.write("limits.csv", "victims,hunters,kill_limit\n9,2,1\n");
    sandbox.refuse("run study.toml --points limits.csv", &["scenario `b`", "also a column"]);
    let sampled = "run study.toml -y 9 -z 2 --kill-limit 1-8 --sample 3";
    sandbox.refuse(sampled, &["scenario `b`", "the sample draws it"]);
}

#[test]
fn a_mistake_in_a_scenario_gets_its_line_and_its_cause() {
    let long = "x".repeat(81);
    for (section, phrase) in [
        ("[scenarios.'=1+1']", "would act on its `=`"),
        ("[scenarios.'#a']", "would act on its `#`"),
        ("[scenarios.\"a\\tb\"]", "control character"),
        ("[scenarios.'']", "blank"),
        (&format!("[scenarios.{long}]"), "longer than 80"),
        ("[scenarios.a]\nmargin = 0.1", "above the first [section]"),
        ("[scenarios.a]\nhunter = 2", "did you mean `hunters`"),
        ("[scenarios.a]\nkill_limit = 9", "in the scenario `a`, `kill_limit` cannot be 9"),
        ("[scenarios.a]\nvictims = 60", "in the scenario `a`, 3 zombies + 60 victims"),
        ("[scenarios.chance0.8]", "a name with a dot in quotes"),
        ("[scenario.a]", "[scenarios.today]"),
        ("[[scenarios]]\nname = 'a'", "[scenarios.today]"),
    ] {
        with_study(section).refuse("run study.toml", &["study.toml, line", phrase]);
    }
}

#[test]
fn a_thousand_scenarios_of_a_vast_grid_are_counted_and_not_listed() {
    let sections = (0..1000).map(|number| format!("[scenarios.s{number}]\nturns = {number}\n"));
    let sandbox = with_study(&sections.collect::<String>());
    let shown =
        sandbox.succeed("run study.toml --bite-chance 0-1:0.00001 --runs 1 --dry-run").stdout;
    assert!(shown.contains("200,002,000"), "{shown}");
}

#[test]
fn a_first_seed_moves_the_runs_and_a_margin_to_other_games() {
    let sandbox = with_study("");
    let runs = |flags: &str| sandbox.succeed(&format!("run study.toml {flags} --stdout runs"));
    assert_eq!(runs("--first-seed 501").stdout, runs("--seeds 501-508").stdout);
    assert_eq!(runs("--first-seed 1").stdout, runs("").stdout);
    let margin = runs("--first-seed 501 --margin 0.2 --runs 900").stdout;
    assert_eq!(margin, runs("--seeds 501-600").stdout);

    let drawn = runs("--first-seed random");
    let seed = &rows(&drawn.stdout)[0]["seed"];
    assert!(seed != "1" && drawn.stderr.contains(&format!("the first seed is {seed}")));
    assert_eq!(runs(&format!("--first-seed {seed}")).stdout, drawn.stdout);

    sandbox.refuse("run study.toml --first-seed 5 --seeds 1-3", &["cannot go with `seeds`"]);
    sandbox.refuse("run study.toml --first-seed 999999999999999", &["pass the last seed"]);
}

#[test]
fn a_folder_remembers_its_first_seed_and_a_cap_that_its_margin_did_not_reach() {
    let sandbox = with_study("");
    let plan = "run study.toml --first-seed 41 --runs 300";
    sandbox.succeed(&format!("{plan} --margin 0.1 -o out"));
    sandbox.succeed("run out --margin 0.01 --extend");
    sandbox.succeed(&format!("{plan} --margin 0.01 -o plain"));
    sandbox.assert_same_results("out", "plain");
    assert!(rows(&sandbox.read("out/summary.csv")).iter().all(|row| row["runs"] == "300"));
}

#[test]
fn a_metric_changes_no_csv_file_and_must_be_counted() {
    let sandbox = with_study(SCENARIOS);
    sandbox.succeed("run study.toml -o usual");
    sandbox.succeed("run study.toml --metric victims_left -o other");
    sandbox.assert_same_results("other", "usual");
    sandbox.refuse("run study.toml --metric victim_left", &["did you mean `victims_left`"]);
    sandbox.refuse("run study.toml --metric peak_turn", &["`--peak`"]);
}
