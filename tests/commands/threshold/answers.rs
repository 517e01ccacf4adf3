//! `within`, the dry run, and what a search says of its answers.

use super::cells;
use crate::sandbox::{Sandbox, rows};

/// The first paragraph that a search prints, after checking that its page leads with the same.
fn finding(sandbox: &Sandbox, search: &str) -> String {
    let stdout = sandbox.succeed(&format!("threshold {search} -o out --overwrite")).stdout;
    let finding = stdout.split("\n\n").next().unwrap().replace('\n', " ");
    assert!(sandbox.read("out/report.html").contains(&format!(">{finding}<")), "{finding}");
    assert!(finding.split(". ").count() <= 3, "{finding}");
    finding
}

#[test]
fn within_stops_at_a_bracket_that_holds_the_answer_in_far_fewer_games() {
    let sandbox = Sandbox::new();
    let search =
        "threshold -x 4 -y 10-20:2 -t 500 --map-size 6 --vary z --target 0.5,0.8 --max-runs 20000";
    let exact = rows(&sandbox.succeed(&format!("{search} --stdout")).stdout);
    sandbox.succeed(&format!("{search} --within 1 -o out"));
    let narrow = rows(&sandbox.read("out/thresholds.csv"));

    let mut games = [0, 0];
    for (exact, narrow) in exact.iter().zip(&narrow) {
        let [low, high] = ["low", "high"].map(|end| narrow[end].parse::<u32>().unwrap());
        assert!(high - low <= 1 && (low..=high).contains(&exact["threshold"].parse().unwrap()));
        assert_eq!(narrow["status"], if low == high { "resolved" } else { "within" });
        games[0] += exact["runs"].parse::<u64>().unwrap();
        games[1] += narrow["runs"].parse::<u64>().unwrap();
    }
    assert!(4 * games[1] < games[0], "{games:?}");
    assert!(sandbox.read("out/manifest.json").contains(r#""format_version": 3"#));
    sandbox.succeed("verify out");
    sandbox.refuse(&format!("{search} -o out"), &["within: 1 there, none here"]);
}

#[test]
fn within_is_in_the_unit_of_a_chance() {
    let search =
        "threshold -x 2 -y 6 -z 3 -t 100 --map-size 5 --vary kill_chance --target 0.5 --within 0.1";
    let row = &rows(&Sandbox::new().succeed(&format!("{search} --stdout")).stdout)[0];
    let width = row["high"].parse::<f64>().unwrap() - row["low"].parse::<f64>().unwrap();
    assert!(row["status"] == "within" && (0.02..0.101).contains(&width), "{row:?}");
}

#[test]
fn a_dry_run_counts_the_answers_and_writes_nothing() {
    let sandbox = Sandbox::new();
    let search = "threshold -x 1-3 -y 2 -t 9 --map-size 3 --vary z --target 0.5,0.9 --max-runs 100";
    let stdout = sandbox.succeed(&format!("{search} --dry-run -o out")).stdout;
    assert!(stdout.starts_with("answers  6\ngames    at most 600\n"), "{stdout}");
    assert!(sandbox.contents("").is_empty());

    // A busy machine may not get through every answer in the time of the trial.
    let runs = cells(&sandbox, search, &["runs"]);
    let games: u64 = runs.iter().map(|runs| runs.parse::<u64>().unwrap()).sum();
    let is_exact =
        stdout.contains(&format!("likely   {games} games, since every answer was tried"));
    assert_eq!(is_exact, stdout.contains("every answer was tried"), "{stdout}");
}

#[test]
fn a_target_that_no_candidate_was_seen_to_reach_gets_no_threshold() {
    let sandbox = Sandbox::new();
    let search =
        "-x 4 -y 14 -z 1 -t 200 --map-size 6 --vary kill_chance --target 0.01 --max-runs 100";
    let said = finding(&sandbox, &format!("{search} --kill-chance 0,0.01,0.02"));
    assert_eq!(rows(&sandbox.read("out/thresholds.csv"))[0]["status"], "bracketed");
    assert!(said.starts_with("No candidate was found at which humans win at least 1%"), "{said}");
}

#[test]
fn a_full_map_is_given_as_the_reason() {
    let sandbox = Sandbox::new();
    let said = finding(&sandbox, "-x 4 -y 5 -t 9 --map-size 3 --vary z --target 0.5");
    assert!(said.ends_with("full, so it has no room for more hunters."), "{said}");
    sandbox.run("threshold out").expect(0, &["already complete"]);
}

#[test]
fn the_evidence_has_the_threshold_itself() {
    let sandbox = Sandbox::new();
    let search =
        "threshold -x 5-8 -y 12 -t 200 --map-size 6 --vary z --target 0.5,0.9 --max-runs 1500";
    let stdout = sandbox.succeed(&format!("{search} -o out")).stdout;
    let probes = rows(&sandbox.read("out/probes.csv"));
    let lines = stdout.lines().filter(|line| line.contains('≥'));
    let mut checked = 0;
    for (line, row) in lines.zip(rows(&sandbox.read("out/thresholds.csv"))) {
        if probes
            .iter()
            .any(|it| it["zombies"] == row["zombies"] && it["hunters"] == row["threshold"])
        {
            assert!(format!("{line},").contains(&format!("% at {},", row["threshold"])), "{line}");
            checked += 1;
        }
    }
    assert!(checked >= 4);
}

#[test]
fn many_answers_lead_with_the_least_and_the_greatest_wherever_they_are() {
    let sandbox = Sandbox::new();
    let plan = "-x 1,8 -y 14 --kill-limit 1,2 -t 500 --map-size 6";
    let said = finding(&sandbox, &format!("{plan} --vary z --target 0.9 --max-runs 5000"));
    let rows = rows(&sandbox.read("out/thresholds.csv"));
    let thresholds: Vec<u32> = rows.iter().map(|row| row["threshold"].parse().unwrap()).collect();
    let greatest = thresholds.iter().max().unwrap();
    assert!(thresholds[0] < *greatest && thresholds[3] < *greatest, "{thresholds:?}");
    assert!(said.contains(&format!(" {greatest} hunters in the 4 cases")), "{said}");
    assert!(said.ends_with("highest for kill limit of 1, 8 zombies."), "{said}");
}

#[test]
fn a_density_is_given_as_it_was_played() {
    let sandbox = Sandbox::new();
    let said = finding(
        &sandbox,
        "-x 5 -y 75 -z 0.5%-16.5%:2% -t 500 --map-size 10 --vary z --target 0.5 --within 2",
    );
    let hunters = &rows(&sandbox.read("out/thresholds.csv"))[0]["threshold"];
    assert!(said.contains(&format!("{hunters}% of cells")), "{said}");
}
