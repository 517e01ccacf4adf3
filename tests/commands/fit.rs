//! `fit`: the tables that it takes, the candidates that it tries, and what it says of them.

use std::cell::Cell;

use zombie_sweep::{Config, ErrorKind, FitOptions, Monitor, Parameter, Progress, Value, Work, fit};

use crate::sandbox::{Sandbox, rows};

const TOWN: &str = "--map-size 5 -x 4 -y 8 -z 2 -t 3";
const FIGURES: &str = "runs,distance,p_value,verdict,worst_metric";

/// The `runs.csv` of a sweep, on seeds that no fit plays.
fn games(plan: &str) -> String {
    Sandbox::new().succeed(&format!("run {plan} --first-seed 1000000 --stdout runs")).stdout
}

/// Some columns of a table.
fn only(table: &str, columns: &str) -> String {
    let mut text = format!("{columns}\n");
    for row in rows(table) {
        let cells: Vec<&str> = columns.split(',').map(|column| &*row[column]).collect();
        text += &(cells.join(",") + "\n");
    }
    text
}

const COUNTERS: &str = "outcome,turns_played,single_kills,double_kills,zombies_killed,\
                        victims_bitten,hunters_bitten,zombies_left,victims_left,hunters_left";

/// A sandbox with `games.csv`, which has the counters of the town under these flags and no point.
fn with_games(flags: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("games.csv", only(&games(&format!("{TOWN} {flags}")), COUNTERS));
    sandbox
}

/// One column of the consistent candidates.
fn consistent(csv: &str, column: &str) -> Vec<String> {
    let consistent = rows(csv).into_iter().filter(|row| row["verdict"] == "consistent");
    consistent.map(|row| row[column].clone()).collect()
}

/// Running text on one line, since where it breaks depends on its numbers.
fn unwrapped(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn the_candidates_are_every_reading_that_nothing_fixes() {
    let sandbox = with_games("--runs 30");
    let candidates = |flags: &str| {
        // The counters of a town in which no turn is played are the same under any rules.
        sandbox.write("still.csv", format!("zombies_left\n{}", "1\n".repeat(30)));
        let town = "--map-size 2 -x 1 -y 1 -z 1 -t 0";
        let csv = sandbox.succeed(&format!("fit still.csv {town} {flags} --stdout")).stdout;
        assert_eq!(consistent(&csv, "distance"), vec!["0.0"; rows(&csv).len()]);
        (csv.lines().next().unwrap().replace(FIGURES, ""), rows(&csv).len())
    };
    for (flags, columns, count) in [
        ("", "rules,move_order,panic,aim,bite_limit,new_zombies,", 577),
        ("--rules pursuit --move-order scan", "panic,aim,bite_limit,new_zombies,", 24),
        ("--move-order scan --aim sides --bite-limit 2", "rules,panic,new_zombies,", 12),
        ("--rules original", "", 1),
        ("--kill-limit 1-3 --aim sides,corners", "kill_limit,aim,", 6),
        ("--rules statement,original --aim random,sides --overfull skip", "rules,aim,", 3),
    ] {
        assert_eq!(candidates(flags), (columns.to_owned(), count), "{flags}");
    }
    let refuse = |flags, cause| sandbox.refuse(&format!("fit games.csv {TOWN} {flags}"), &[cause]);
    refuse("--rules statement,original --aim sides", "cannot go with");
    refuse("--bite-chance 0-1:0.0001", "10,001 candidates are too many");
    sandbox.refuse("fit games.csv -x 4 -y 8 -z 2", &["`turns` is missing"]);
}

#[test]
fn a_chance_is_calibrated_with_the_nearest_first() {
    let sandbox = with_games("--runs 400 --bite-chance 0.6");
    let command = format!("fit games.csv {TOWN} --bite-chance 0.2-1:0.4");
    let csv = sandbox.succeed(&format!("{command} --stdout")).stdout;
    assert_eq!(consistent(&csv, "bite_chance"), ["0.6"]);
    let candidates = rows(&csv);
    let numbers = |column: &str| -> Vec<f64> {
        candidates.iter().map(|row| row[column].parse().unwrap()).collect()
    };
    assert!(numbers("distance").is_sorted());
    assert!(numbers("p_value")[1..].iter().all(|&p_value| p_value < 0.05));
    assert_eq!(numbers("runs"), [2000.0; 3]);
    assert_eq!(candidates[2]["worst_metric"], "victims_bitten");

    let words = sandbox.succeed(&format!("{command} -o fit.csv")).stdout;
    assert!(words.starts_with("1 of the 3 candidates is consistent"), "{words}");
    assert!(unwrapped(&words).contains("The default rules are rejected."), "{words}");
    assert!(unwrapped(&words).ends_with("bite_chance 0.6 (not the default)"), "{words}");
    assert_eq!(sandbox.read("fit.csv"), csv);
}

#[test]
fn where_several_values_remain_it_says_what_would_tell_them_apart() {
    let sandbox = Sandbox::new();
    let table = games(&format!("{TOWN} --runs 30 --bite-chance 0.8"));
    sandbox.write("games.csv", only(&table, "victims_left"));
    let words = sandbox.succeed(&format!("fit games.csv {TOWN} --bite-chance 0.8,0.9")).stdout;
    for phrase in ["0.8, 0.9 about", "games at zombies", "lacks single_kills, double_kills and"] {
        assert!(unwrapped(&words).contains(phrase), "{words}");
    }
}

#[test]
fn the_same_games_give_the_same_bytes() {
    let sandbox = Sandbox::new();
    let table = games("--map-size 5 -x 4 -y 8 -z 1,3 -t 3 --runs 60");
    let mut reversed: Vec<&str> = table.lines().collect();
    reversed[1..].reverse();
    sandbox.write("games.csv", &table);
    sandbox.write("untidy.txt", format!("My games\r\n{}", reversed.join("\r\n").replace(',', ";")));
    let csv = |arguments| sandbox.succeed(&format!("fit {arguments} --kill-limit 2,3 --stdout"));
    let expected = csv("games.csv -j 1").expect(0, &["left out `seed`"]).stdout;
    assert_eq!(csv("games.csv -j 3 --engine portable").stdout, expected);
    assert_eq!(csv("untidy.txt --first-seed 1").stdout, expected);

    let fresh = csv("games.csv --first-seed random");
    assert_ne!(fresh.stdout, expected);
    let again = sandbox.follow(&fresh, "again", "fit games.csv --kill-limit 2,3 --stdout");
    assert_eq!(again.stdout, fresh.stdout);
}

#[test]
fn where_nothing_fits_it_says_so_first_and_whether_the_nearest_is_a_guide() {
    let sandbox = with_games("--runs 2000 --bite-chance 0.6");
    let words = |chances| {
        let words =
            sandbox.succeed(&format!("fit games.csv {TOWN} --bite-chance {chances}")).stdout;
        assert!(words.starts_with("Nothing is consistent"), "{words}");
        unwrapped(&words)
    };
    let near = words("0.7,1");
    assert!(near.contains("likely reading") && near.contains("bite_chance 0.7"), "{near}");
    assert!(near.contains("% fewer victims") && !near.contains("no guide"), "{near}");
    let far = words("0,0.1");
    assert!(far.contains("no guide") && !far.contains("likely"), "{far}");
}

#[test]
fn it_says_if_the_default_rules_fit_and_compares_with_them_if_nothing_is_near() {
    let words = |truth: &str, candidates: &str| {
        let sandbox = with_games(&format!("--runs 400 {truth}"));
        unwrapped(&sandbox.succeed(&format!("fit games.csv {TOWN} {candidates}")).stdout)
    };
    let same = words("", "--bite-chance 0.2,1");
    assert!(same.contains("It has the default rules.") && !same.contains("not the"), "{same}");
    let other_rules = words("--edges wrap", "--edges wrap --bite-chance 0.2,1");
    assert!(!other_rules.contains("default"), "{other_rules}");

    let far = words("--bite-chance 0.1", "--bite-chance 0.6,1");
    assert!(far.contains("no guide to the rules: bite_chance 0.6"), "{far}");
    assert!(far.contains("% fewer victims than under the default rules"), "{far}");
    // The first row of the table has the user's mean, and then that of the default rules.
    let (_, row) = far.split_once("Default rules victims_bitten ").expect(&far);
    let told: Vec<f64> =
        row.split(' ').filter(|it| it.contains('.')).flat_map(str::parse).collect();
    let summary =
        Sandbox::new().succeed(&format!("run {TOWN} --runs 4000 --stdout summary")).stdout;
    let mean: f64 = rows(&summary)[0]["victims_bitten_mean"].parse().unwrap();
    assert!((told[1] - mean).abs() < 0.2, "{far} {mean}");
}

#[test]
fn a_counter_that_is_empty_at_a_point_was_not_observed_there() {
    let sandbox = Sandbox::new();
    let [few, many] = [1, 3].map(|hunters| {
        let table = games(&format!("--map-size 5 -x 4 -y 8 -z {hunters} -t 3 --runs 200"));
        only(&table, "hunters,victims_left")
    });
    let lines = |table: &str, tail: &str| -> String {
        table.lines().skip(1).map(|line| format!("{line},{tail}\n")).collect()
    };
    let table =
        format!("hunters,victims_left,single_kills\n{}{}", lines(&few, ""), lines(&many, "NA"));
    let command = "fit games.csv --map-size 5 -x 4 -y 8 -t 3 --bite-chance 0.5,1 --stdout";
    sandbox.write("games.csv", &table);
    let csv = sandbox.succeed(command).stdout;
    assert_eq!(consistent(&csv, "bite_chance"), ["1.0"]);

    sandbox.write("games.csv", table.replacen("NA", "0", 1));
    let partly = sandbox.run(command).expect(0, &["left out `single_kills`", "line 203"]);
    assert_eq!(partly.stdout, csv);
}

#[test]
fn a_row_that_no_rules_could_give_is_refused_with_its_line_and_cause() {
    let sandbox = with_games("--runs 30");
    let table = sandbox.read("games.csv");
    for (row, cause) in [
        ("undecided,3,1,1,3,4,0,5,-4,2", "`victims_left` is `-4`, which is negative"),
        ("undecided,3,1,1,3,4.5,0,5,4,2", "not a whole number"),
        ("undecided,3,1,1,3,4,0,5,3,2", "starts with 8 victims, but 7 are bitten or left"),
        ("undecided,3,1,1,3,4,,5,4,3", "starts with 2 hunters, but 3"),
        ("undecided,3,1,1,3,4,0,6,4,2", "come to 8, but 9 zombies are killed or left"),
        ("undecided,3,1,1,3,,,4,4,2", "come to 8, but 7 zombies"),
        ("undecided,3,2,1,3,4,0,5,4,2", "come to 4 zombies, but `zombies_killed` is 3"),
        ("undecided,4,1,1,3,4,0,5,4,2", "the turn limit is 3"),
        ("humans_win,3,1,1,3,4,0,5,4,2", "`outcome` is humans_win"),
        ("draw,3,1,1,3,4,0,5,4,2", "choose among humans_win"),
    ] {
        sandbox.write("games.csv", format!("{table}{row}\n"));
        sandbox.refuse(&format!("fit games.csv {TOWN}"), &["games.csv, line 32:", cause]);
    }
}

#[test]
fn one_triple_kill_rejects_a_limit_of_two() {
    let sandbox = with_games("--runs 100");
    sandbox.write("games.csv", sandbox.read("games.csv") + "undecided,3,1,0,4,4,0,4,4,2\n");
    let csv = sandbox.succeed(&format!("fit games.csv {TOWN} --kill-limit 1-2 --stdout")).stdout;
    assert!(rows(&csv).iter().all(|row| row["p_value"] == "0.0" && row["verdict"] == "rejected"));
    let words = sandbox.succeed(&format!("fit games.csv {TOWN} --kill-limit 1-2")).stdout;
    assert!(unwrapped(&words).contains("never give line 102"), "{words}");

    let sandbox = with_games("--runs 100 --kill-limit 3");
    let csv = sandbox.succeed(&format!("fit games.csv {TOWN} --kill-limit 2-3 --stdout")).stdout;
    assert_eq!(consistent(&csv, "kill_limit"), ["3"]);
}

#[test]
fn a_table_needs_counters_and_thirty_games_at_each_point() {
    let sandbox = Sandbox::new();
    let command = "fit games.csv --map-size 5 -x 4 -y 8 -t 3";
    sandbox.write(
        "games.csv",
        format!("z,victims_left\n{}{}", "1,2\n".repeat(30), "2,2\n".repeat(29)),
    );
    sandbox.refuse(command, &["line 32:", "30 games or more, and this one has 29"]);
    sandbox.write("games.csv", format!("z,victim_left\n{}", "1,2\n".repeat(30)));
    sandbox.refuse(command, &["no outcome or counter", "means `victims_left`"]);
}

#[test]
fn scenarios_and_maps_can_be_the_candidates() {
    let sandbox = Sandbox::new();
    sandbox.write("open.txt", "Z..V\n...V\nZ..V\n...V");
    sandbox.write("walled.txt", "Z.#V\n..#V\nZ.#V\n..#V");
    let table =
        sandbox.succeed("run --map open.txt -t 5 --runs 50 --first-seed 99000 --stdout runs");
    sandbox.write("games.csv", only(&table.stdout, "turns,victims_left"));
    let csv = sandbox.succeed("fit games.csv --map walled.txt,open.txt --stdout").stdout;
    assert_eq!(consistent(&csv, "map"), ["open"]);

    let scenarios = "[scenarios.'a, \"b\"']\n[scenarios.armour]\nbite_chance = 0.1";
    sandbox.write("cases.toml", format!("map = 'open.txt'\nruns = 5\n{scenarios}"));
    let ran = sandbox.run("fit games.csv cases.toml --stdout").expect(0, &["leaves out `runs`"]);
    assert_eq!(consistent(&ran.stdout, "scenario"), ["a, \"b\""]);
}

#[test]
fn its_file_replaces_only_an_earlier_fit() {
    let sandbox = with_games("--runs 30");
    let command = format!("fit games.csv {TOWN} --rules original");
    sandbox.write("mine.csv", "a,b\n");
    sandbox.refuse(&format!("{command} -o games.csv --overwrite"), &["the table of games itself"]);
    sandbox.refuse(&format!("{command} -o fit.html"), &[".csv"]);
    let told = sandbox.refuse(&format!("{command} -o mine.csv"), &["exists already"]);
    sandbox.follow(&told, "replace", &format!("{command} -o mine.csv"));
    sandbox.succeed(&format!("{command} -o mine.csv"));
    assert!(sandbox.read("mine.csv").starts_with(FIGURES));
}

/// Cancels as soon as it has been shown that games are under way.
#[derive(Default)]
struct Impatient(Cell<bool>);

impl Monitor for Impatient {
    fn is_cancelled(&self) -> bool {
        self.0.get()
    }

    fn progress(&self, progress: Option<Progress>) {
        self.0.set(self.0.get() || progress.is_some_and(|progress| progress.total == Some(577)));
    }
}

#[test]
fn the_library_fits_bytes_and_can_be_cancelled() {
    let table = games(&format!("{TOWN} --runs 100"));
    let config = Config::new().set("kill_chance", "0.2,1").unwrap();
    let options = FitOptions::from_bytes("the frame", table.as_bytes());
    let found = fit(&config, &options, &Work::default()).unwrap();
    let verdicts: Vec<_> = found.rows().map(|row| (row.values[0], row.is_consistent)).collect();
    let chance = |chance| (Parameter::KillChance, Value::Real(chance));
    assert_eq!(verdicts, [(chance(1.0), true), (chance(0.2), false)]);
    let columns = found.table(&Work::default()).unwrap().into_columns();
    let names: Vec<String> = columns.map(|(name, _)| name).collect();
    assert_eq!(names.join(","), format!("kill_chance,{FIGURES}"));

    let huge = format!("map_size,x,y,z,t,hunters_left\n{}", "256,1,30000,0,100000,0\n".repeat(30));
    let options = FitOptions::from_bytes("the frame", huge.as_bytes());
    let cancelled = fit(&Config::new(), &options, &Work::new(&Impatient::default()));
    assert_eq!(cancelled.unwrap_err().kind(), ErrorKind::Cancelled);
}
