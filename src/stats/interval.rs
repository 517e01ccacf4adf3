//! 95% confidence intervals.

use std::f64::consts::FRAC_2_PI;
use std::sync::OnceLock;

/// The 97.5th percentile of the standard normal distribution.
pub const Z95: f64 = 1.959_963_984_540_054;

/// A 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    /// The lower end.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

/// Wilson's interval for a chance that came up `hits` times in `trials`, one or more.
pub fn wilson(hits: u64, trials: u64) -> Interval {
    let (k, n) = (hits as f64, trials as f64);
    let middle = (k + Z95 * Z95 / 2.0) / (n + Z95 * Z95);
    let high = middle + wilson_half_width(hits, trials);
    // The ends are the roots of a quadratic. Their product gives the lower one without the loss
    // of digits that a subtraction would cause near 0.
    let low = k * k / (n * (n + Z95 * Z95) * high);
    Interval { low, high: if hits == trials { 1.0 } else { high } }
}

pub fn wilson_half_width(hits: u64, trials: u64) -> f64 {
    let spread = hits as f64 * (trials - hits) as f64 / trials as f64;
    Z95 * (spread + Z95 * Z95 / 4.0).sqrt() / (trials as f64 + Z95 * Z95)
}

/// Up to here the t quantile is solved for; beyond, its expansion is exact to 14 digits.
const SOLVED_UP_TO: usize = 1000;

/// The 97.5th percentile of Student's t, for one or more degrees of freedom.
pub fn student_t95(degrees: u64) -> f64 {
    static SOLVED: [OnceLock<f64>; SOLVED_UP_TO + 1] = [const { OnceLock::new() }; _];
    match usize::try_from(degrees).ok().and_then(|index| SOLVED.get(index)) {
        Some(solved) => *solved.get_or_init(|| solve_t95(degrees)),
        None => expand_t95(degrees as f64),
    }
}

fn solve_t95(degrees: u64) -> f64 {
    let (mut low, mut high) = (Z95, 13.0);
    for _ in 0..60 {
        let middle = f64::midpoint(low, high);
        if chance_within(middle, degrees) < 0.95 { low = middle } else { high = middle }
    }
    high
}

/// P(|T| < t), by the finite series of Abramowitz and Stegun 26.7.3 and 26.7.4.
fn chance_within(t: f64, degrees: u64) -> f64 {
    let tan = t / (degrees as f64).sqrt();
    let cos_squared = 1.0 / (1.0 + tan * tan);
    let (mut sum, mut term) = (0.0, 1.0);
    for index in (2 + degrees % 2..=degrees).step_by(2) {
        sum += term;
        term *= cos_squared * (index - 1) as f64 / index as f64;
    }
    if degrees.is_multiple_of(2) {
        tan * cos_squared.sqrt() * sum
    } else {
        // libm's arctangent is the same on every platform, so the CSV bytes are too.
        FRAC_2_PI * (libm::atan(tan) + tan * cos_squared * sum)
    }
}

/// The Cornish-Fisher expansion, Abramowitz and Stegun 26.7.5.
pub fn expand_t95(degrees: f64) -> f64 {
    let s = Z95 * Z95;
    let terms = [
        1.0,
        (s + 1.0) / 4.0,
        ((5.0 * s + 16.0) * s + 3.0) / 96.0,
        (((3.0 * s + 19.0) * s + 17.0) * s - 15.0) / 384.0,
        ((((79.0 * s + 776.0) * s + 1482.0) * s - 1920.0) * s - 945.0) / 92160.0,
    ];
    Z95 * terms.iter().rev().fold(0.0, |sum, term| sum / degrees + term)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wilson_intervals_are_those_that_newcombe_published() {
        let published = [
            (81, 263, 0.2553, 0.3662),
            (15, 148, 0.0624, 0.1605),
            (0, 20, 0.0, 0.1611),
            (1, 29, 0.0061, 0.1718),
        ];
        for (hits, trials, low, high) in published {
            let interval = wilson(hits, trials);
            assert!((interval.low - low).abs() < 5e-5, "{interval:?}");
            assert!((interval.high - high).abs() < 5e-5, "{interval:?}");
        }
    }

    #[test]
    fn wilson_intervals_reach_the_ends_exactly() {
        for trials in [1, 7, 1000, 1 << 49] {
            assert_eq!((wilson(0, trials).low, wilson(trials, trials).high), (0.0, 1.0));
        }
    }

    #[test]
    fn t_quantiles_match_mpmath_to_twelve_digits() {
        let expected = [
            (1, 12.706204736174705),
            (2, 4.302652729749464),
            (3, 3.1824463052837095),
            (9, 2.2621571627982053),
            (30, 2.042272456301238),
            (499, 1.964729390987689),
            (1_000, 1.9623390808264085),
            (1_001, 1.96233670528088),
            (100_000, 1.9599877075346097),
            (10_000_000, 1.9599642217672055),
            (1_000_000_000_000, 1.9599639845424266),
        ];
        for (degrees, t) in expected {
            assert!((student_t95(degrees) / t - 1.0).abs() < 1e-12, "{degrees}");
        }
    }
}
