//! A confidence sequence for the mean of values from 0 to 1: intervals that all hold at once,
//! however often they are looked at.
//!
//! To test whether the mean is at most `m`, stake a fixed fraction of a fortune on each value, at
//! odds that would be fair if the mean were `m`. If it is at most `m`, then by Ville's inequality
//! the chance that the fortune ever grows by a factor of `1 / risk` is at most `risk`. The best
//! fraction depends on the variance, so the fortune is split among many.

use std::array::from_fn;

use super::{Histogram, Interval};

/// The boldest fraction that is staked. Each of the others is half of the one before.
const BOLDEST: f64 = 0.9;
const FRACTIONS: usize = 16;
/// An end is found to within 2^-30, and rounded outwards.
const HALVINGS: usize = 30;

/// An interval for the mean of the counted values over `scale`, which none of them exceeds. The
/// chance that it ever misses the true mean, as more values come in, is at most `risk`.
pub fn confidence_sequence(values: &Histogram, scale: u32, risk: f64) -> Interval {
    let least_mean_of = |turn: &dyn Fn(u32) -> u32| {
        let share = |(value, count)| (f64::from(turn(value)) / f64::from(scale), count as f64);
        least_mean(&values.counts().map(share).collect::<Vec<_>>(), risk / 2.0)
    };
    Interval {
        low: least_mean_of(&|value| value),
        high: 1.0 - least_mean_of(&|value| scale - value),
    }
}

/// The greatest mean that the bets rule out, with all below it. The fortune falls as `m` rises.
fn least_mean(counted: &[(f64, f64)], risk: f64) -> f64 {
    let (mut ruled_out, mut possible) = (0.0, 1.0);
    for _ in 0..HALVINGS {
        let m = f64::midpoint(ruled_out, possible);
        if fortune(counted, m) * risk >= 1.0 { ruled_out = m } else { possible = m }
    }
    ruled_out
}

/// What a fortune of 1 has become. It may overflow to infinity, which still compares rightly.
fn fortune(counted: &[(f64, f64)], m: f64) -> f64 {
    // libm gives the same bits on every platform, so a search takes the same path.
    let fortunes: [f64; FRACTIONS] = from_fn(|halved| {
        let fraction = BOLDEST / f64::from(1 << halved);
        let growth = |&(value, count)| count * libm::log1p(fraction * (value / m - 1.0));
        libm::exp(counted.iter().map(growth).sum())
    });
    fortunes.iter().sum::<f64>() / FRACTIONS as f64
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_pcg::Pcg64Mcg;

    use super::*;
    use crate::stats::wilson;

    fn half_width(counts: &[(u32, u64)], scale: u32) -> f64 {
        let Interval { low, high } = confidence_sequence(&counts.to_vec().into(), scale, 0.05);
        (high - low) / 2.0
    }

    /// The share of 400 sequences, each looked at 60 times, in which an interval ever misses.
    fn miss_rate(chance: f64, top: u32, interval: impl Fn(&Histogram, u64) -> Interval) -> f64 {
        let mut random = Pcg64Mcg::seed_from_u64(6);
        let mut misses = || {
            let mut values = Histogram::default();
            (1..=60).any(|look| {
                (0..50).for_each(|_| values.add(top * u32::from(random.random_bool(chance)), 1));
                let Interval { low, high } = interval(&values, 50 * look);
                !(low..=high).contains(&chance)
            })
        };
        (0..400).filter(|_| misses()).count() as f64 / 400.0
    }

    #[test]
    fn the_risk_holds_over_many_looks_where_wilsons_does_not() {
        for (chance, top) in [(0.5, 1), (0.02, 300)] {
            let rate = miss_rate(chance, top, |values, _| confidence_sequence(values, top, 0.05));
            assert!(rate <= 0.05, "{rate} at {chance}");
        }
        assert!(miss_rate(0.5, 1, |values, n| wilson(values.sum() as u64, n)) > 0.25);
    }

    #[test]
    fn the_width_follows_the_variance() {
        let even_chance = half_width(&[(0, 5000), (1, 5000)], 1);
        let likely = half_width(&[(0, 500), (1, 9500)], 1);
        let bunched = half_width(&[(45, 5000), (55, 5000)], 100);
        // The standard deviations are 0.5, 0.218 and 0.05.
        assert!((0.015..0.019).contains(&even_chance), "{even_chance}");
        assert!((0.40..0.47).contains(&(likely / even_chance)), "{likely}");
        assert!((0.09..0.11).contains(&(bunched / even_chance)), "{bunched}");
    }

    #[test]
    fn values_that_never_vary_keep_their_own_end() {
        let interval = |value| confidence_sequence(&vec![(value, 1 << 40)].into(), 7, 0.05);
        assert_eq!((interval(0).low, interval(7).high), (0.0, 1.0));
        assert!(interval(0).high < 1e-8 && interval(7).low > 1.0 - 1e-8);
    }
}
