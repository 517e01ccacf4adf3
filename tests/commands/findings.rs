//! Findings of real games: their words by snapshot, and their numbers against the CSV files.
//!
//! `src/analysis/finding/tests.rs` checks their values where the truth is known.

use std::collections::BTreeMap;
use std::path::Path;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use serde_json::Value;
use zombie_sweep::{LoadOptions, Work};

use crate::sandbox::{Sandbox, rows};

type Row = BTreeMap<String, String>;

const POLICIES: &str = r#"
zombies = 5
victims = 30
hunters = 2
map_size = 8
turns = 300
runs = 100
[scenarios.today]
[scenarios."better weapons"]
kill_limit = 3
[scenarios.007]
kill_chance = 0.8
[scenarios.'a, "b" <i>']
bite_chance = 0.8
[scenarios.NA]
edges = "walls"
"#;

/// The finding of the folder `r`, as the page opens on it.
fn finding_in_page(sandbox: &Sandbox) -> String {
    let page = sandbox.read("r/report.html");
    let json = page.split_once(r#"type="application/json">"#).unwrap().1;
    let data: Value = serde_json::from_str(json.split_once("</script>").unwrap().0).unwrap();
    let opening = data["opening"].as_u64().unwrap() as usize;
    data["slices"][opening]["finding"].as_str().unwrap().to_owned()
}

/// Plays a sweep into `r`, and returns what it printed and its finding. The terminal, the page and
/// the library must have the same one, and it must be short.
fn played(sandbox: &Sandbox, plan: &str) -> (String, String) {
    let printed = sandbox.succeed(&format!("run {plan} -o r --overwrite --summary-only")).stdout;
    let finding = finding_in_page(sandbox);
    assert!(printed.replace('\n', " ").contains(&finding), "{finding}\n{printed}");
    let work = Work::default();
    let dataset = zombie_sweep::load(&sandbox.path("r"), &LoadOptions::default(), &work).unwrap();
    assert_eq!(dataset.findings(None, &work).unwrap().paragraphs, [finding.as_str()]);

    let words: Vec<usize> = finding.split(". ").map(|it| it.split(' ').count()).collect();
    assert!(words.len() <= 3 && words.iter().all(|&count| count <= 27), "{finding}");
    (printed, finding)
}

/// Run the test with `RENEW_SNAPSHOTS=1` to accept new words, and read the file's diff.
#[track_caller]
fn assert_snapshot(name: &str, text: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/snapshots").join(name);
    if std::env::var_os("RENEW_SNAPSHOTS").is_some() {
        std::fs::write(&path, text).unwrap();
    }
    let expected = std::fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    assert!(text == expected, "{} differs from:\n{text}", path.display());
}

#[test]
fn each_kind_of_sweep_is_worded_as_in_the_snapshot() {
    let sandbox = Sandbox::new();
    sandbox.write("policies.toml", POLICIES);
    sandbox.write("tied.csv", "map_size,rules\n8,statement\n9,original\n");
    let limits = |(rules, last): (&str, u32)| {
        (0..=last).map(move |turns| format!("{rules},{turns}\n")).collect::<String>()
    };
    sandbox.write(
        "ends.csv",
        format!("rules,turns\n{}", [("statement", 40), ("original", 12)].map(limits).concat()),
    );
    let town = "-x 5 -y 30 --map-size 8";
    let plans = [
        format!("{town} -z 2 -t 60 --runs 100"),
        format!("{town} -z 2 -t 0-30 --runs 100"),
        format!("{town} -z 0-5 -t 300 --runs 100"),
        format!("{town} -z 0-5 -t 300 --runs 30 --metric victims_left"),
        format!("{town} -z 0-5 -t 300 --runs 50 --rules statement,original --kill-limit 2,3"),
        "-x 5 -y 10-40:10 -z 0-5 -t 300 --map-size 8 --runs 50".to_owned(),
        "-x 1-9 -y 5-30 -z 0-4 -t 200 --map-size 8 --sample 40 --runs 10".to_owned(),
        "-x 5% -y 75% -z 3%-8%:0.5% -t 1000 --map-size 6,10 --runs 40".to_owned(),
        "-x 5 -y 30 -z 1-4 -t 300 --points tied.csv --runs 50".to_owned(),
        format!("{town} -z 3 --points ends.csv --runs 50"),
        "-x 20 -y 100 -z 10 -t 20 --rules statement,one-try,original --runs 20".to_owned(),
        "-x 4 -y 14 -z 1 -t 200 --map-size 6 --kill-chance 0.999997-1:0.000001 --seeds 18401-18600"
            .to_owned(),
        "policies.toml -z 0-6:2 --runs 50".to_owned(),
        "policies.toml".to_owned(),
        "policies.toml --metric victims_left".to_owned(),
    ];
    let mut text = String::new();
    for plan in plans {
        let (printed, _) = played(&sandbox, &plan);
        let mut paragraphs = printed.split("\n\n").skip(1);
        text += &format!("$ run {plan}\n{}\n", paragraphs.next().unwrap());
        let table = paragraphs.next().filter(|it| it.contains("beyond chance"));
        text += &table.map_or("\n".to_owned(), |table| format!("\n{table}\n\n"));
    }
    for flags in ["", " --metric humans_win --baseline NA"] {
        let command = format!("compare r --by scenario{flags}");
        text += &format!("$ {command}\n{}\n", sandbox.succeed(&command).stdout);
    }
    assert_snapshot("findings.txt", &text);
}

#[test]
fn a_long_curve_has_one_crossing_in_the_terminal_and_on_the_page() {
    let sandbox = Sandbox::new();
    let (_, finding) = played(&sandbox, "-x 3 -y 0 -z 0-1080 -t 1 --map-size 33 --runs 2");
    let crossing = &rows(&sandbox.succeed("crossings r --along hunters --stdout").stdout)[0];
    let cells = ["crossing", "ci_low", "ci_high"].map(|column| number(crossing, column));
    let told: Vec<f64> = numbers_in(&finding).into_iter().map(|(number, _)| number).collect();
    assert!((told[0] - cells[0]).abs() <= 0.05, "{finding} {cells:?}");
    assert!(told[1] <= cells[1] && cells[1] < told[1] + 0.1, "{finding} {cells:?}");
    assert!(told[2] >= cells[2] && cells[2] > told[2] - 0.1, "{finding} {cells:?}");
}

#[test]
fn every_number_of_a_finding_is_one_of_the_csv_files() {
    let (sandbox, mut random) = (Sandbox::new(), Pcg64::seed_from_u64(3));
    sandbox.write("policies.toml", POLICIES);
    let mut checked = 0;
    for _ in 0..30 {
        let axes = ["-z 2 -t 60", "-z 0-4 -t 60", "-z 2 -t 0-9"].choose(&mut random).unwrap();
        let (cases, by) = *[
            ("", None),
            ("--rules statement,pursuit,original", Some("rules")),
            ("--kill-limit 1-3", Some("kill_limit")),
            ("policies.toml", Some("scenario")),
        ]
        .choose(&mut random)
        .unwrap();
        let metrics = ["humans_win", "humans_win", "zombies_win", "victims_left"];
        let metric = metrics.choose(&mut random).unwrap();
        let (zombies, runs) = (random.random_range(2..6), random.random_range(5..40));
        let plan = format!("{cases} -x {zombies} -y 14 --map-size 6 {axes} --runs {runs}");
        let (_, finding) = played(&sandbox, &format!("{plan} --metric {metric}"));

        let known = numbers_of_the_files(&sandbox, by, metric);
        for (told, last_digit) in numbers_in(&finding) {
            // The ends of a crossing's interval are rounded outwards, and all else to the nearest.
            let is_near = |known: &[f64], most: f64| {
                known.iter().any(|known| (known.abs() - told).abs() <= most + 1e-9)
            };
            let is_known = is_near(&known.figures, last_digit / 2.0)
                || is_near(&known.crossing_ends, last_digit);
            assert!(is_known, "{told} is in no file of {plan}: {finding}");
            checked += 1;
        }
    }
    assert!(checked > 120, "only {checked} numbers were checked");
}

/// The sizes of the figures in a text, each with the unit of its last digit. Names, the 95 of an
/// interval and whole counts are not figures.
fn numbers_in(text: &str) -> Vec<(f64, f64)> {
    let words = text.split(' ').map(|word| word.trim_matches(|c: char| !c.is_ascii_digit()));
    let with_decimals = words.filter_map(|word| {
        let decimals = word.split_once('.')?.1.len() as i32;
        Some((word.parse().ok()?, 10_f64.powi(-decimals)))
    });
    with_decimals.collect()
}

fn number(row: &Row, column: &str) -> f64 {
    row[column].parse().unwrap_or(f64::NAN)
}

#[derive(Default)]
struct KnownNumbers {
    figures: Vec<f64>,
    crossing_ends: Vec<f64>,
}

/// What the CSV files of `r` say of a metric, and what follows from them by averaging.
fn numbers_of_the_files(sandbox: &Sandbox, by: Option<&str>, metric: &str) -> KnownNumbers {
    let summary = rows(&sandbox.read("r/summary.csv"));
    let is_course = summary.iter().any(|row| row["turns"] != summary[0]["turns"]);
    let counts = |row: &&Row| !is_course || row["turns"] == summary[summary.len() - 1]["turns"];
    let mut known = KnownNumbers::default();
    if is_course {
        known.figures.extend(summary.iter().map(|row| number(row, "zombies_left_mean")));
    }
    let mut cases: Vec<&str> = summary.iter().map(|row| by.map_or("", |by| &row[by])).collect();
    cases.dedup();
    let of_case = |rows: &[Row], case: &str| -> Vec<Row> {
        rows.iter()
            .filter(counts)
            .filter(|row| by.is_none_or(|by| row[by] == case))
            .cloned()
            .collect()
    };
    // Any case may be the baseline of some sentence. `compare` takes its flags whole.
    let compared = by.into_iter().flat_map(|by| cases.iter().map(move |baseline| (by, baseline)));
    let comparisons: Vec<Vec<Row>> = compared
        .map(|(by, baseline)| {
            let mut command = sandbox.command(&format!("compare r --by {by} --stdout --baseline"));
            rows(str::from_utf8(&command.arg(baseline).output().unwrap().stdout).unwrap())
        })
        .collect();

    for name in ["humans_win", "zombies_win", "undecided", "victims_left"] {
        let (statistic, scale) =
            if name == "victims_left" { ("mean", 1.0) } else { ("share", 100.0) };
        if name == "victims_left" && metric != name {
            continue;
        }
        for case in &cases {
            let columns = [statistic, "ci_low", "ci_high"].map(|it| format!("{name}_{it}"));
            let mut figures = with_their_average(&of_case(&summary, case), &columns);
            for comparison in &comparisons {
                let mut pairs = of_case(comparison, case);
                pairs.retain(|row| row["metric"] == name);
                let columns = ["difference", "ci_low", "ci_high"].map(String::from);
                figures.extend(with_their_average(&pairs, &columns));
            }
            known.figures.extend(figures.iter().map(|figure| scale * figure));
        }
    }
    if metric != "victims_left" && summary.iter().any(|it| it["hunters"] != summary[0]["hunters"]) {
        let command = format!("crossings r --along hunters --goal {metric} --stdout");
        for crossing in rows(&sandbox.succeed(&command).stdout) {
            known.figures.push(number(&crossing, "crossing"));
            known.crossing_ends.extend(["ci_low", "ci_high"].map(|end| number(&crossing, end)));
        }
    }
    known
}

/// The value and the two ends of each row, and those of their average.
fn with_their_average(rows: &[Row], columns: &[String; 3]) -> Vec<f64> {
    let cells = |row: &Row| columns.each_ref().map(|column| number(row, column));
    let estimates: Vec<[f64; 3]> = rows.iter().map(cells).collect();
    let sum: f64 = estimates.iter().map(|[value, ..]| value).sum();
    let distance =
        |end: usize| estimates.iter().map(|it| (it[end] - it[0]).powi(2)).sum::<f64>().sqrt();
    let average = [sum, sum - distance(1), sum + distance(2)].map(|it| it / rows.len() as f64);
    estimates.into_iter().flatten().chain(average).collect()
}
