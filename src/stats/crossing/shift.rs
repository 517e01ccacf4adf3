//! How far apart the crossings of two independent curves are.

use serde::Serialize;

use super::Crossing;
use crate::stats::interval::Z95;
use crate::stats::student::normal_tails;

/// One crossing less a baseline's.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Shift {
    pub estimate: f64,
    /// The lower end of the 95% interval, unless it rests on an end that a crossing lacks.
    pub low: Option<f64>,
    /// The upper end, on the same condition.
    pub high: Option<f64>,
    /// The two-sided p-value that the end nearer to 0 implies, if errors are normal.
    pub p_value: Option<f64>,
}

impl Crossing {
    /// There is a shift only if both curves cross. Its interval adds the squares of the two
    /// crossings' margins, as Newcombe's does for two shares.
    pub(crate) fn less(self, baseline: Self) -> Option<Shift> {
        let (own, other) = (self.position?, baseline.position?);
        let margin = |own_end: Option<f64>, other_end: Option<f64>| {
            Some(libm::hypot(own_end? - own, other_end? - other))
        };
        let (below, above) = (margin(self.low, baseline.high), margin(self.high, baseline.low));
        let estimate = own - other;
        let towards_zero = if estimate > 0.0 { below } else { above };
        Some(Shift {
            estimate,
            low: below.map(|margin| estimate - margin),
            high: above.map(|margin| estimate + margin),
            p_value: towards_zero.map(|margin| normal_tails(Z95 * estimate / margin)),
        })
    }
}
