//! Chooses what to replay, within a bounded cost.

use crate::model::{Counter, mix};
use crate::sweep::Summary;

/// The work that a sample may take, in about the cells and people that the reference engine looks
/// at: a few seconds of one core.
pub const BUDGET: f64 = 1e9;
const LARGEST_SAMPLE: u64 = 2000;

/// The size of a file of summaries, and what it would take to play them all again.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cost {
    pub rows: u64,
    pub series: u64,
    pub games: u64,
    pub work: f64,
}

impl Cost {
    /// Counts the rows of a series, whose games go on as far as its last.
    pub fn add(&mut self, series: &[Summary]) {
        let Some(last) = series.last() else { return };
        let turn = f64::from(last.point.setup.plain_turn_cost());
        self.rows += series.len() as u64;
        self.series += 1;
        self.games = self.games.saturating_add(last.runs());
        self.work += last.runs() as f64 * (last.get(Counter::TurnsPlayed).mean + 1.0) * turn;
    }

    pub fn of(series: &[Summary]) -> Self {
        let mut cost = Self::default();
        cost.add(series);
        cost
    }
}

/// A stratified sample: the items are cut into equal stretches, and one is drawn from each. The
/// draws depend on the sizes alone, so a folder gives the same sample every time.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    stretch: u64,
    items: u64,
}

impl Sample {
    pub const ALL: Self = Self { stretch: 1, items: u64::MAX };

    /// As many as the budget pays for, and at least one, of items that take `work` in all.
    pub fn new(items: u64, work: f64) -> Self {
        let size = ((items as f64 * BUDGET / work) as u64).clamp(1, LARGEST_SAMPLE);
        Self { stretch: items.div_ceil(size).max(1), items }
    }

    pub fn contains(self, item: u64) -> bool {
        let start = item - item % self.stretch;
        let length = self.stretch.min(self.items.saturating_sub(start)).max(1);
        item == start + mix(start ^ mix(self.items)) % length
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn sampled(items: u64, work: f64) -> Vec<u64> {
        (0..items).filter(|&item| Sample::new(items, work).contains(item)).collect()
    }

    #[test]
    fn a_sample_has_one_item_of_each_stretch_at_no_fixed_place() {
        let items = sampled(1000, 10.0 * BUDGET);
        assert!(items.iter().map(|item| item / 10).eq(0..100));
        assert_eq!(BTreeSet::from_iter(items.iter().map(|item| item % 10)).len(), 10);
    }

    #[test]
    fn a_sample_is_as_large_as_the_budget_allows_and_never_empty() {
        assert_eq!(sampled(700, BUDGET).len(), 700);
        assert_eq!(sampled(100_000, 1.0).len() as u64, LARGEST_SAMPLE);
        assert_eq!(sampled(700, 1e9 * BUDGET).len(), 1);
    }
}
