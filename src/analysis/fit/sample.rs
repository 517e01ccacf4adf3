//! Games as vectors of numbers, with their means and how they vary together.

use std::array::from_fn;

use super::matrix::{Matrix, Vector};
use crate::model::{Counter, Outcome};
use crate::plan::Metric;

/// Every counter, and then every outcome.
pub const METRICS: usize = Counter::COUNT + Outcome::ALL.len();

/// A game's value of each metric. An outcome is 1 if the game had it. A metric that was not
/// observed is 0 in every game, the table's and the candidates' alike, and so has no effect.
pub type Figures = [u32; METRICS];

/// The metric at an index of [`Figures`].
pub fn metric_at(index: usize) -> Metric {
    match Counter::WITH_PEAK.get(index) {
        Some(&counter) => Metric::Mean(counter),
        None => Metric::Share(Outcome::ALL[index - Counter::COUNT]),
    }
}

/// Two or more games at one point.
pub struct Sample {
    pub games: Vec<Figures>,
    pub sums: [u64; METRICS],
    /// The sums of the products of deviations from the means.
    pub scatter: Matrix,
}

impl Sample {
    pub fn new(games: Vec<Figures>) -> Self {
        let sums = from_fn(|metric| games.iter().map(|game| u64::from(game[metric])).sum());
        let means: Vector = sums.map(|sum: u64| sum as f64 / games.len() as f64);
        let mut scatter = Matrix::ZERO;
        for game in &games {
            scatter.add_square(&from_fn(|metric| f64::from(game[metric]) - means[metric]), 1.0);
        }
        Self { games, sums, scatter }
    }

    pub fn size(&self) -> f64 {
        self.games.len() as f64
    }

    pub fn means(&self) -> Vector {
        self.sums.map(|sum| sum as f64 / self.size())
    }

    /// Its means less those of another sample.
    pub fn less(&self, other: &Self) -> Vector {
        let (own, others) = (self.means(), other.means());
        from_fn(|metric| own[metric] - others[metric])
    }

    pub fn covariance(&self) -> Matrix {
        self.scatter.scaled(1.0 / (self.size() - 1.0))
    }
}

/// The games that a table has at one point.
pub struct Observed {
    pub sample: Sample,
    /// For each metric, whether the table gives it there.
    pub has_metric: [bool; METRICS],
}
