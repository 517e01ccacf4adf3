//! Plans and made-up summaries for tests.

use std::io::Write;

use crate::model::{Counter, Point};
use crate::plan::Plan;
use crate::stats::{Distribution, Interval};
use crate::sweep::Summary;
use crate::{Config, Work};

/// The plan of a config, in which whatever is not set is that of one small town.
pub fn plan(keys: &str) -> Plan {
    let top_level = keys.split("[scenarios").next().unwrap();
    let town =
        ["zombies = 20", "victims = 100", "hunters = 10", "turns = 100", "overfull = 'skip'"];
    let is_set = |line: &str| {
        let key = line.split_once('=').unwrap().0;
        top_level.lines().any(|own| own.trim_start().starts_with(key))
    };
    let usual: Vec<&str> = town.into_iter().filter(|line| !is_set(line)).collect();
    let text = format!("{}\n{keys}", usual.join("\n"));
    let mut file = tempfile::Builder::new().suffix(".toml").tempfile().unwrap();
    file.write_all(text.as_bytes()).unwrap();
    Config::open(file.path()).plan(&Work::default()).unwrap()
}

/// A row with these counts of the outcomes. Each counter's mean is the number of human wins, with
/// a standard deviation of 10.
pub fn row(point: Point, outcomes: [u64; 3]) -> Summary {
    let (mean, runs) = (outcomes[0] as f64, outcomes.iter().sum::<u64>() as f64);
    let half_width = 19.6 / runs.sqrt();
    let interval = Some(Interval { low: mean - half_width, high: mean + half_width });
    let spread = Distribution { mean, sd: Some(10.0), interval, ..Distribution::default() };
    Summary { point, outcomes, counters: [spread; Counter::COUNT] }
}

/// A row for each point, in which zombies win the games that humans do not.
pub fn made_up(plan: &Plan, runs: u64, wins: &dyn Fn(&Point) -> u64) -> Vec<Summary> {
    plan.points().map(|point| row(point, [wins(&point), runs - wins(&point), 0])).collect()
}

/// The same, given the wins of each point in order.
#[track_caller]
pub fn with_wins(plan: &Plan, runs: u64, wins: &[u64]) -> Vec<Summary> {
    assert_eq!(plan.point_count(), wins.len() as u64);
    plan.points().zip(wins).map(|(point, &won)| row(point, [won, runs - won, 0])).collect()
}
