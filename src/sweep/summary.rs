//! The statistics of one point.

use crate::model::{Counter, Outcome, Point};
use crate::stats::{Distribution, Interval, wilson};

/// What the runs of one point came to: a row of `summary.csv`.
#[derive(Clone, Debug, PartialEq)]
pub struct Summary {
    pub(crate) point: Point,
    /// Indexed by [`Outcome`]; not all 0.
    pub(crate) outcomes: [u64; 3],
    /// Indexed by [`Counter`]. In a row that was read from a file without peaks, they are 0.
    pub(crate) counters: [Distribution; Counter::COUNT],
}

impl Summary {
    /// The setup and the turn limit.
    pub fn point(&self) -> Point {
        self.point
    }

    /// How many runs were played.
    pub fn runs(&self) -> u64 {
        self.outcomes.iter().sum()
    }

    /// How many runs had this outcome.
    pub fn count(&self, outcome: Outcome) -> u64 {
        self.outcomes[outcome as usize]
    }

    /// The share of the runs that had this outcome.
    pub fn share(&self, outcome: Outcome) -> f64 {
        self.count(outcome) as f64 / self.runs() as f64
    }

    /// Wilson's 95% interval for the chance of this outcome.
    pub fn interval(&self, outcome: Outcome) -> Interval {
        wilson(self.count(outcome), self.runs())
    }

    /// How a counter is spread over the runs.
    pub fn get(&self, counter: Counter) -> Distribution {
        self.counters[counter as usize]
    }
}
