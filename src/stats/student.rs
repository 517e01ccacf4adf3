//! Student's t distribution for any real degrees of freedom from 1 up, as Welch's test needs.

use std::f64::consts::{PI, SQRT_2};

use libm::{erfc, exp, lgamma, log, log1p};

use super::interval::expand_t95;

/// From here on, expansions about the normal distribution are exact to about 12 digits.
const NEARLY_NORMAL: f64 = 1000.0;

/// P(|Z| > z) for a standard normal Z.
pub fn normal_tails(z: f64) -> f64 {
    erfc(z.abs() / SQRT_2)
}

/// P(|T| > t).
pub fn tails(t: f64, degrees: f64) -> f64 {
    if degrees >= NEARLY_NORMAL {
        return normal_tails(normal_equivalent(t, degrees));
    }
    // This is the incomplete beta function, whose fraction converges on one side of its mean.
    let (square, front) = (t * t, 2.0 * t.abs() * density(t, degrees));
    if square > 3.0 * degrees / (degrees + 2.0) {
        front / degrees / beta_fraction(degrees / 2.0, 0.5, degrees / (degrees + square))
    } else {
        1.0 - front / beta_fraction(0.5, degrees / 2.0, square / (degrees + square))
    }
}

/// The 97.5th percentile, by Newton's method from the expansion, which lies just below it.
pub fn t95(degrees: f64) -> f64 {
    let mut t = expand_t95(degrees);
    let mut step = if degrees < NEARLY_NORMAL { f64::INFINITY } else { 0.0 };
    // Each step squares the error, so the last leaves none.
    while step > 1e-7 {
        step = (tails(t, degrees) - 0.05) / (2.0 * density(t, degrees));
        t += step;
    }
    t
}

fn density(t: f64, degrees: f64) -> f64 {
    let half = degrees / 2.0;
    let scale = lgamma(half + 0.5) - lgamma(half) - log(PI * degrees) / 2.0;
    exp(scale - (half + 0.5) * log1p(t * t / degrees))
}

/// The normal deviate with the same tails, by Hill's expansion (Algorithm 395, 1970).
fn normal_equivalent(t: f64, degrees: f64) -> f64 {
    let a = degrees - 0.5;
    let (b, y) = (48.0 * a * a, a * log1p(t * t / degrees));
    let correction = (((0.4 * y + 3.3) * y + 24.0) * y + 85.5) / (0.8 * y * y + 100.0 + b);
    (1.0 + (y + 3.0 - correction) / b) * y.sqrt()
}

/// The continued fraction of Abramowitz and Stegun 26.5.8, by Lentz's method.
fn beta_fraction(a: f64, b: f64, x: f64) -> f64 {
    let (mut value, mut upper, mut lower) = (1.0, 1.0, 0.0);
    for index in 1..1000 {
        let m = f64::from(index / 2);
        let term = if index % 2 == 0 { m * (b - m) } else { -(a + m) * (a + b + m) };
        let term = term * x / ((a + f64::from(index - 1)) * (a + f64::from(index)));
        (upper, lower) = (1.0 + term / upper, 1.0 / (1.0 + term * lower));
        value *= upper * lower;
        if (upper * lower - 1.0).abs() < 1e-15 {
            break;
        }
    }
    value
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::interval::student_t95;

    #[test]
    fn tails_match_scipy_to_ten_digits() {
        let expected = [
            (0.0, 4.5, 1.0),
            (0.3, 1.0, 0.8144528418445154),
            (1.7, 2.5, 0.20561221715988381),
            (40.0, 1.3, 0.005731288544733428),
            (1.73, 998.5, 0.08393928000887217),
            (1.74, 998.5, 0.08216712143813344),
            (9.0, 120.7, 3.9373545169717846e-15),
            (2.0, 1000.0, 0.04577034649325166),
            (8.0, 1000.5, 3.4249967111739225e-15),
            (3.0, 10000000000000.0, 0.002699796063266838),
        ];
        for (t, degrees, chance) in expected {
            assert!((tails(t, degrees) / chance - 1.0).abs() < 1e-10, "{t} {degrees}");
        }
    }

    #[test]
    fn quantiles_agree_with_those_of_whole_degrees() {
        for degrees in 1..=1100 {
            assert!((t95(degrees as f64) / student_t95(degrees) - 1.0).abs() < 1e-11, "{degrees}");
        }
    }
}
