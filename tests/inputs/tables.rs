//! Tables as other tools write them: each is read rightly and with a note, or refused for its cause.

use std::fs::File;

use crate::sandbox::{Ran, Sandbox, rows};

/// The command that plays a stored table, which may be followed by flags.
fn play(sandbox: &Sandbox, table: &str) -> String {
    let file = table.split(' ').next().unwrap();
    sandbox.copy_in(&format!("inputs/{file}"), file);
    let turns = if file.starts_with("three-decimals") { "" } else { "-t 9" };
    format!("run --points {table} {turns} --runs 1 --stdout runs -q")
}

/// Zombies/victims/hunters of each run, and its turn limit unless that is 9.
fn points(ran: &Ran) -> String {
    let points = rows(&ran.stdout).into_iter().map(|run| {
        let point = ["zombies", "victims", "hunters", "turns"].map(|column| &*run[column]);
        point.join("/").trim_end_matches("/9").to_owned()
    });
    points.collect::<Vec<_>>().join(" ")
}

#[test]
fn each_choice_in_reading_a_table_gets_a_note_that_quiet_does_not_hide() {
    let sandbox = Sandbox::new();
    for (table, expected, note) in [
        ("r-row-names.tsv", "5/50/2 10/100/4", "one cell short"),
        ("r-row-names-blank-last.tsv", "5/50/2 10/100/4", "one cell short"),
        ("r-index-X.csv", "5/50/2 10/100/4", "left out `X`"),
        ("r-index-X-as-zombies.csv", "1/50/2 2/100/4", "`X` as zombies"),
        ("jmp-response-Y.csv", "5/50/4 10/50/2", "left out `Pattern`, `Y`"),
        ("behaviorspace-corner-origin.csv", "5/50/2 5/50/4", "the header on line 7"),
        ("behaviorspace-one-parameter.csv -x 5 -y 50", "5/50/2", "the header on line 3"),
        ("commented-row.csv", "5/50/2", "comment: line 3"),
        ("comment-line.csv", "5/50/2 20/300/20", "comment: line 3"),
        ("three-decimals.tsv", "5/50/2/67792 5/50/4/120250", "`67.792` on line 2 as 67792"),
        ("three-decimals.csv", "5/50/2/67792 5/50/4/120250", "`67,792` on line 2 as 67792"),
        ("point-three-zeros.csv", "6/126/18", "`6.000` on line 2 as 6"),
        ("continuous.csv --round", "6/126/18", "rounded 3 cells"),
        ("float-noise.csv --by-row", "5/30/2 11/50/2", "--stdout by-row"),
        ("design-order.csv", "2/20/1 10/100/5", "--by-row"),
        ("two-designs.xlsx", "5/50/2 5/60/4", "the sheet `Old`, and not `New`"),
        ("second-sheet.xlsx", "5/50/2 5/60/4", "the sheet `Design`"),
    ] {
        let ran = sandbox.run(&play(&sandbox, table)).expect(0, &[note]);
        assert_eq!(points(&ran), expected, "{table}");
    }
}

#[test]
fn a_table_that_leaves_no_choice_gets_no_note() {
    let sandbox = Sandbox::new();
    for (table, expected) in [
        ("spaces.txt --by-row", "5/50/2"),
        ("chart-sheet-first.xlsx", "5/20/5 6/20/5"),
        ("design.ods", "5/50/2 5/60/4"),
        ("design.xls", "5/50/2 5/60/4"),
    ] {
        let ran = sandbox.succeed(&play(&sandbox, table));
        assert_eq!(points(&ran), expected, "{table}");
        assert!(!ran.stderr.contains("note:"), "{}", ran.stderr);
    }
}

#[test]
fn a_table_that_would_be_misread_is_refused_for_its_cause() {
    let sandbox = Sandbox::new();
    for (table, phrases) in [
        ("formulas-never-calculated.xlsx", ["line 2: `hunters`", "save it"]),
        ("totals-row.xlsx", ["line 4:", "row of totals"]),
        ("joined-wider-header.csv", ["line 4:", "two different headers"]),
        ("continuous.csv", ["line 2:", "--round"]),
        ("transposed.csv", ["in rows", "transpose"]),
        ("merged-cells.xlsx", ["line 3:", "merged cell"]),
        ("quoted-lines.csv", ["each line is one cell", "split it into columns"]),
        ("all-in-column-a.xlsx", ["each line is one cell", "split it into columns"]),
        ("behaviorspace-one-variable.csv", ["spreadsheet output", "table output"]),
        ("behaviorspace-spreadsheet.csv", ["spreadsheet output", "table output"]),
        ("scenario-called-total.csv", ["row of totals", "--label scenario"]),
    ] {
        sandbox.refuse(&play(&sandbox, table), &phrases);
    }
}

#[test]
fn a_table_of_any_format_may_come_from_standard_input() {
    let sandbox = Sandbox::new();
    for table in ["r-index-X.csv", "two-designs.xlsx"] {
        let command = play(&sandbox, table);
        let mut piped = sandbox.command(&command.replace(table, "-"));
        let piped = piped.stdin(File::open(sandbox.path(table)).unwrap()).output().unwrap();
        let piped = Ran::from(piped).expect(0, &["standard input: "]);
        assert_eq!(piped.stdout, sandbox.succeed(&command).stdout);
    }
}

#[test]
fn round_counts_wherever_it_stands() {
    let sandbox = Sandbox::new();
    sandbox.copy_in("inputs/continuous.csv", "d.csv");
    sandbox.write("last.toml", "points = 'd.csv'\nround = true");
    sandbox.write("alone.toml", "round = true");
    for plan in ["last.toml", "alone.toml --points d.csv"] {
        let ran = sandbox.succeed(&format!("run {plan} -t 9 --runs 1 --stdout runs"));
        assert_eq!(points(&ran), "6/126/18");
    }
}

#[test]
fn densities_and_chances_give_the_same_rows_from_a_table_and_from_flags() {
    let sandbox = Sandbox::new();
    sandbox.write("d.csv", "zombies;hunters;bite_chance\n5%;2,5 %;0,25\n");
    let run = |plan| format!("run {plan} -y 9 -t 9 --map-size 10,20 --runs 1 --stdout runs");
    let flags = sandbox.succeed(&run("-x 5% -z 2.5% --bite-chance 25%"));
    assert_eq!(points(&flags), "5/9/3 20/9/10");
    assert_eq!(sandbox.succeed(&run("--points d.csv")).stdout, flags.stdout);
}

#[test]
fn a_label_makes_a_column_the_scenarios_in_the_tables_order() {
    let sandbox = Sandbox::new();
    for (table, expected) in [
        (
            "scenarios.csv",
            &["do nothing", "recruit", "armour", "recruit but untrained", "null"][..],
        ),
        ("scenario-called-total.csv", &["none", "partial", "total"]),
    ] {
        let command = play(&sandbox, &format!("{table} -x 20 -y 300 --label scenario"));
        let runs = rows(&sandbox.succeed(&command).stdout);
        assert_eq!(runs.iter().map(|run| &run["scenario"]).collect::<Vec<_>>(), expected);
    }
    let unlabelled = sandbox.run(&play(&sandbox, "scenarios.csv -x 20 -y 300"));
    let unlabelled = unlabelled.expect(0, &["left out `scenario`", "--label scenario"]);
    assert!(unlabelled.stdout.starts_with("rules,"));
}

#[test]
fn every_export_is_a_table_of_the_same_points() {
    let sandbox = Sandbox::new();
    let plan = "-x 2,3 -y 5 -z 1 -t 9 --bite-chance 0.125,1";
    sandbox.succeed(&format!("run {plan} --runs 3 --no-report -o results"));
    let runs_of =
        |plan: &str| sandbox.succeed(&format!("run {plan} --runs 1 --stdout runs")).stdout;
    let expected = runs_of(plan);
    for delimiter in [";", ":", "|", "tab"] {
        for decimal in [".", ","] {
            let dialect = format!("--delimiter {delimiter} --decimal {decimal}");
            sandbox.succeed(&format!("export results --to csv {dialect} -o copy --overwrite"));
            assert_eq!(runs_of("--points copy/summary.csv"), expected, "{dialect}");
        }
    }
    sandbox.succeed("export results --to xlsx -o copy.xlsx");
    assert_eq!(runs_of("--points copy.xlsx"), expected);
}
