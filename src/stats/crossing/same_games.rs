//! Tests whether a rising curve may pass the target at a given position, where all its points are
//! read off the same games.
//!
//! Other points then add nothing to what the two beside the position say, and those two err
//! together. For a chance, this gives Woodruff's interval of a quantile.

use super::curve::{Spread, WeightedPoint, step_at};
use crate::stats::interval::{Z95, student_t95};

pub struct SameGamesTest<'a> {
    pub points: &'a [WeightedPoint],
    pub target: f64,
}

impl SameGamesTest<'_> {
    pub fn rules_out(&self, position: f64) -> bool {
        let (start, part) = step_at(self.points, position);
        let (from, to) = (&self.points[start], &self.points[start + 1]);
        let between = |from: f64, to: f64| from + part * (to - from);
        let runs = from.runs.min(to.runs);
        let greatest_variance = self.target * (1.0 - self.target);

        let margin_of_one_game = match (from.spread, to.spread) {
            (Spread::OfChance, _) => {
                // A game that changes within the step counts in part, which lessens the variance.
                // The share of such games is shrunk as in Wilson's interval, in case there are few.
                let changed = (to.mean - from.mean) * runs as f64 / (runs as f64 + Z95 * Z95);
                Z95 * (greatest_variance - part * (1.0 - part) * changed).max(0.0).sqrt()
            }
            (Spread::Sd(Some(from)), Spread::Sd(Some(to))) if from + to > 0.0 => {
                // This is exact if the two points are fully correlated, and too wide otherwise.
                student_t95(runs - 1) * between(from, to)
            }
            _ => Z95 * greatest_variance.sqrt(),
        };
        (between(from.mean, to.mean) - self.target).abs()
            > margin_of_one_game / (runs as f64).sqrt()
    }
}
