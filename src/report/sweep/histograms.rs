//! Runs counted into bins as they are read, so that memory does not grow with them.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::model::{Counter, Outcome, Run};
use crate::sweep::Summary;

const MOST_EVEN_BINS: u32 = 60;
const BINS_A_DECADE: f64 = 12.0;

/// Each counter's histogram at one point, by the counter's name.
#[derive(Clone, Serialize)]
pub struct Histograms(BTreeMap<&'static str, Bins>);

#[derive(Clone, Serialize)]
struct Bins {
    #[serde(skip)]
    counter: Counter,
    /// A bin holds the values from its edge up to, but not including, the next.
    edges: Vec<u32>,
    /// For each [`Outcome`], the runs in each bin.
    counts: [Vec<u64>; 3],
}

impl Histograms {
    /// Empty bins that suit all these points, so that they can be compared.
    pub fn spanning(rows: &[&Summary], counters: &[Counter]) -> Self {
        let bins = |&counter: &Counter| {
            let min = rows.iter().map(|row| row.get(counter).min).min().unwrap_or(0);
            let max = rows.iter().map(|row| row.get(counter).max).max().unwrap_or(0);
            let edges = match counter {
                Counter::TurnsPlayed => geometric_edges(min, max),
                _ => even_edges(min, max),
            };
            let counts = Outcome::ALL.map(|_| vec![0; edges.len().saturating_sub(1)]);
            (counter.name(), Bins { counter, edges, counts })
        };
        Self(counters.iter().map(bins).collect())
    }

    pub fn add(&mut self, run: &Run) {
        let outcome = run.outcome() as usize;
        for Bins { counter, edges, counts } in self.0.values_mut() {
            let value = run.get(*counter);
            let bin = edges.partition_point(|&edge| edge <= value).checked_sub(1);
            if let Some(count) = bin.and_then(|bin| counts[outcome].get_mut(bin)) {
                *count += 1;
            }
        }
    }
}

fn even_edges(min: u32, max: u32) -> Vec<u32> {
    let width = max.saturating_sub(min) / MOST_EVEN_BINS + 1;
    (min..=max).step_by(width as usize).chain([max.saturating_add(1)]).collect()
}

/// Whole edges, as near to evenly spaced on a log scale as they can be.
fn geometric_edges(min: u32, max: u32) -> Vec<u32> {
    let steps = 0..=10 * BINS_A_DECADE as u32;
    let edge = |step| libm::pow(10.0, f64::from(step) / BINS_A_DECADE).round() as u32;
    let mut edges: Vec<u32> = [0].into_iter().chain(steps.map(edge)).collect();
    edges.dedup();
    let first = edges.partition_point(|&edge| edge <= min) - 1;
    let last = edges.partition_point(|&edge| edge <= max);
    edges[first..=last].to_vec()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::MAX_TURNS;

    #[test]
    fn the_bins_hold_both_extremes_and_none_lies_beyond_them() {
        for (min, max) in [(0, 0), (7, 7), (0, 59), (0, 60), (3, 1000), (1, MAX_TURNS)] {
            for edges in [even_edges(min, max), geometric_edges(min, max)] {
                assert!(edges.is_sorted_by(|a, b| a < b) && edges.len() < 120);
                assert!((edges[0]..edges[1]).contains(&min));
                assert!((edges[edges.len() - 2]..edges[edges.len() - 1]).contains(&max));
            }
        }
    }
}
