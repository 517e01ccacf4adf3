//! What a finding needs of one row of the summary, and figures with their intervals.

use serde::Serialize;

use crate::model::{Counter, Outcome, Point, Setup};
use crate::plan::Metric;
use crate::stats::{Difference, Interval, Mean, Share, wilson};
use crate::sweep::Summary;

/// A figure with its 95% interval. An end is missing if the runs do not bound it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Estimate {
    pub value: f64,
    pub low: Option<f64>,
    pub high: Option<f64>,
}

impl Estimate {
    pub fn new(value: f64, interval: Option<Interval>) -> Self {
        Self { value, low: interval.map(|it| it.low), high: interval.map(|it| it.high) }
    }

    /// This figure times a factor. A negative one swaps the ends.
    pub fn times(self, factor: f64) -> Self {
        let [low, high] = if factor < 0.0 { [self.high, self.low] } else { [self.low, self.high] };
        Self {
            value: self.value * factor,
            low: low.map(|low| low * factor),
            high: high.map(|high| high * factor),
        }
    }

    pub fn excludes_zero(self) -> bool {
        self.low.is_some_and(|low| low > 0.0) || self.high.is_some_and(|high| high < 0.0)
    }
}

/// The mean of independent estimates. Their distances to the ends of their intervals add as
/// squares, which is Zou and Donner's method of recovering variances.
#[derive(Clone, Copy, Debug, Default)]
pub struct Average {
    pub count: u64,
    sum: f64,
    squares_below: f64,
    squares_above: f64,
    lacks_an_interval: bool,
}

impl Average {
    pub fn add(&mut self, estimate: Estimate) {
        self.count += 1;
        self.sum += estimate.value;
        match estimate.low.zip(estimate.high) {
            Some((low, high)) => {
                self.squares_below += (estimate.value - low).powi(2);
                self.squares_above += (high - estimate.value).powi(2);
            }
            None => self.lacks_an_interval = true,
        }
    }

    /// There is none until an estimate has been added.
    pub fn estimate(&self) -> Option<Estimate> {
        // Rounding to twelve decimals lets differences that cancel come to exactly 0.
        let mean = |sum: f64| (1e12 * sum / self.count as f64).round() / 1e12 + 0.0;
        let interval = (!self.lacks_an_interval).then(|| Interval {
            low: mean(self.sum - self.squares_below.sqrt()),
            high: mean(self.sum + self.squares_above.sqrt()),
        });
        (self.count > 0).then(|| Estimate::new(mean(self.sum), interval))
    }
}

/// A point's outcomes and one of its counters. It takes a seventh of the memory of the whole row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Observation {
    pub point: Point,
    outcomes: [u64; 3],
    mean: f64,
    sd: Option<f64>,
    interval: Option<Interval>,
    /// The mean number of zombies on the map, whose peak a time course tells of.
    pub zombies_left: f64,
}

impl Observation {
    /// It can then be asked for any outcome, and for this metric.
    pub fn of(row: &Summary, metric: Metric) -> Self {
        let counter = match metric {
            Metric::Mean(counter) => row.get(counter),
            Metric::Share(_) => Default::default(),
        };
        let runs = row.runs() as f64;
        Self {
            point: row.point,
            outcomes: row.outcomes,
            // The total is a whole number, which restores the digits that the file lacks.
            mean: (counter.mean * runs).round() / runs,
            sd: counter.sd,
            interval: counter.interval,
            zombies_left: row.get(Counter::ZombiesLeft).mean,
        }
    }

    pub fn runs(&self) -> u64 {
        self.outcomes.iter().sum()
    }

    pub fn share(&self, outcome: Outcome) -> Share {
        Share { hits: self.outcomes[outcome as usize], trials: self.runs() }
    }

    pub fn mean(&self) -> Mean {
        Mean { mean: self.mean, sd: self.sd, count: self.runs() }
    }

    pub fn value(&self, metric: Metric) -> f64 {
        match metric {
            Metric::Share(outcome) => self.outcomes[outcome as usize] as f64 / self.runs() as f64,
            Metric::Mean(_) => self.mean,
        }
    }

    /// The value with the interval that `summary.csv` has for it.
    pub fn estimate(&self, metric: Metric) -> Estimate {
        let interval = match metric {
            Metric::Share(outcome) => Some(wilson(self.outcomes[outcome as usize], self.runs())),
            Metric::Mean(_) => self.interval,
        };
        Estimate::new(self.value(metric), interval)
    }

    /// Whether both are read off the same games, if perhaps at different turn limits.
    pub fn has_games_of(&self, other: &Self) -> bool {
        let (own, other) = (self.point.setup, other.point.setup);
        let under_the_same_names = Setup { scenario: own.scenario, map: own.map, ..other };
        own == under_the_same_names && own.drawing() == other.drawing()
    }

    /// This point's value less a baseline's. The same games are not two samples, so they get no
    /// test, and an interval only if they cannot differ at all.
    pub fn less(&self, baseline: &Self, metric: Metric) -> Difference {
        let mut difference = match metric {
            Metric::Share(outcome) => self.share(outcome).less(baseline.share(outcome)),
            Metric::Mean(_) => self.mean().less(baseline.mean()),
        };
        if self.has_games_of(baseline) {
            let is_identical = self.point.turns == baseline.point.turns;
            difference.interval = is_identical.then_some(Interval { low: 0.0, high: 0.0 });
            difference.p_value = None;
        }
        difference
    }
}
