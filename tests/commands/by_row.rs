//! `by_row`: a table's results in the table's own order.

use crate::sandbox::{Sandbox, rows};

const DESIGN: &str = "z,x,bite_chance\n9,5,0.5\n2,5,1\n399,5,1\n9,5,0.5\n1%,3,0.25\n";
const PLAN: &str = "run --points design.csv -y 20 -t 5,50 --overfull skip --runs 6";

fn with_design() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("design.csv", DESIGN);
    sandbox.succeed(&format!("{PLAN} --by-row -o expected"));
    sandbox
}

#[test]
fn each_row_of_the_table_has_its_summary_or_an_empty_line() {
    let sandbox = with_design();
    let [by_row, summary] =
        ["by-row", "summary"].map(|it| rows(&sandbox.read(&format!("expected/{it}.csv"))));
    let keys =
        by_row.iter().map(|row| ["row", "hunters", "turns", "runs"].map(|it| &*row[it]).join(" "));
    let expected =
        "1 9 5 6,1 9 50 6,2 2 5 6,2 2 50 6,3 399 5 ,3 399 50 ,4 9 5 6,4 9 50 6,5 4 5 6,5 4 50 6";
    assert_eq!(Vec::from_iter(keys).join(","), expected);
    for mut row in by_row {
        let is_skipped = row.remove("row").unwrap() == "3";
        assert_eq!(summary.contains(&row), !is_skipped);
        assert_eq!(row.values().filter(|cell| !cell.is_empty()).count() == 7, is_skipped);
    }
    let printed = sandbox.succeed(&format!("{PLAN} --stdout by-row")).stdout;
    assert_eq!(printed, sandbox.read("expected/by-row.csv"));
    let told = sandbox.succeed(&format!("{PLAN} --by-row --stdout summary"));
    assert_eq!(sandbox.follow(&told, "get the table's order", PLAN).stdout, printed);
    sandbox.refuse("run -x 1 -y 1 -z 1 -t 1 --by-row", &["`by_row` is for a table"]);
}

#[test]
fn it_survives_shards_extending_and_exporting_without_the_table() {
    let sandbox = with_design();
    sandbox.succeed(&format!("{PLAN} --by-row -o shards --shard 1/2"));
    sandbox.succeed(&format!("{} --by-row -o small", PLAN.replace("--runs 6", "--runs 2")));
    sandbox.succeed(&format!("{PLAN} -o plain"));
    sandbox.run(&format!("{PLAN} --by-row -o plain --extend")).expect(0, &["(18 of them already"]);
    std::fs::remove_file(sandbox.path("design.csv")).unwrap();
    for command in ["run shards --shard 2/2", "merge shards", "run small --runs 6 --extend"] {
        sandbox.succeed(command);
    }
    for folder in ["shards", "small", "plain"] {
        sandbox.assert_same_results(folder, "expected");
        sandbox.succeed(&format!("verify {folder}"));
    }
    sandbox.succeed("export small --to csv -o copies");
    assert_eq!(sandbox.read("copies/by-row.csv"), sandbox.read("expected/by-row.csv"));
}

#[test]
fn the_same_points_in_another_order_are_another_plan() {
    let sandbox = with_design();
    sandbox.write("design.csv", DESIGN.replacen("9,5,0.5\n2,5,1", "2,5,1\n9,5,0.5", 1));
    sandbox.refuse(&format!("{PLAN} --by-row -o expected"), &["another order"]);
}

#[test]
fn an_order_that_was_not_kept_is_never_made_up_and_one_that_was_is_never_dropped() {
    let sandbox = with_design();
    sandbox.refuse(&format!("{PLAN} -o expected --extend"), &["would lose by-row.csv"]);

    sandbox.write("design.csv", DESIGN.replace("1%", "4"));
    sandbox.succeed(&format!("{PLAN} -o plain"));
    for flags in ["--by-row --extend", "--by-row -o other", "--stdout by-row"] {
        sandbox.refuse(&format!("run plain {flags}"), &["lacks the order of its table"]);
    }
    sandbox.run("run plain --map-size 30 -o larger").expect(0, &["lacks any row of its table"]);
    sandbox.succeed("run plain --by-row --extend --points design.csv");
    assert_eq!(sandbox.read("plain/by-row.csv"), sandbox.read("expected/by-row.csv"));
}
