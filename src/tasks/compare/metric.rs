//! What is compared, and when a difference counts.

use crate::stats::{Difference, Holm, Mean, Share};
use crate::sweep::Summary;
use crate::table::effects::Metric;

/// A difference is beyond chance if its adjusted p-value is below this.
const RISK: f64 = 0.05;

impl Metric {
    pub(super) fn difference(self, point: &Summary, baseline: &Summary) -> Difference {
        match self {
            Self::Share(outcome) => {
                let share = |row: &Summary| Share { hits: row.count(outcome), trials: row.runs() };
                share(point).less(share(baseline))
            }
            Self::Mean(counter) => {
                let mean = |row: &Summary| {
                    let (values, runs) = (row.get(counter), row.runs() as f64);
                    // The total is a whole number, which restores the digits that the file lacks.
                    Mean {
                        mean: (values.mean * runs).round() / runs,
                        sd: values.sd,
                        count: row.runs(),
                    }
                };
                mean(point).less(mean(baseline))
            }
        }
    }
}

/// A metric, with the adjustment for all the points at which it is tested.
pub struct Family {
    pub metric: Metric,
    pub holm: Holm,
}

impl Family {
    /// The difference, and its adjusted p-value.
    pub fn test(&self, point: &Summary, baseline: &Summary) -> (Difference, Option<f64>) {
        let difference = self.metric.difference(point, baseline);
        (difference, difference.p_value.map(|p_value| self.holm.adjusted(p_value)))
    }
}

pub fn is_beyond_chance(p_adjusted: Option<f64>) -> bool {
    p_adjusted.is_some_and(|p_adjusted| p_adjusted < RISK)
}
