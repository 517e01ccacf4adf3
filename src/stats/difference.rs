//! How far two independent samples differ, and whether chance alone could explain it.

use super::interval::{Interval, wilson};
use super::student::{normal_tails, t95, tails};
use crate::ordering::Orderable;

/// An event that came up `hits` times in `trials`, one or more.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Share {
    pub hits: u64,
    pub trials: u64,
}

/// The mean of `count` values, one or more.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mean {
    pub mean: f64,
    /// Dividing by n − 1. A single value has none.
    pub sd: Option<f64>,
    pub count: u64,
}

/// One sample's share or mean, less a baseline's.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Difference {
    /// The difference between the two samples.
    pub estimate: f64,
    /// Its 95% interval. There is none for the mean of a single run.
    pub interval: Option<Interval>,
    /// The two-sided p-value. There is none where nothing varies.
    pub p_value: Option<f64>,
}

impl Share {
    fn value(self) -> f64 {
        self.hits as f64 / self.trials as f64
    }

    /// With Newcombe's hybrid score interval, and the pooled z test.
    pub fn less(self, baseline: Self) -> Difference {
        let [(below, above), (baseline_below, baseline_above)] = [self, baseline].map(|share| {
            let Interval { low, high } = wilson(share.hits, share.trials);
            (share.value() - low, high - share.value())
        });
        // Whole numbers up to the one division, so that 56% less 48% is 0.08 to the last digit.
        let cross = |a: Self, b: Self| i128::from(a.hits) * i128::from(b.trials);
        let estimate = (cross(self, baseline) - cross(baseline, self)) as f64
            / (self.trials as f64 * baseline.trials as f64);
        let low = (estimate - libm::hypot(below, baseline_above)).max(-1.0);
        let high = (estimate + libm::hypot(above, baseline_below)).min(1.0);

        let (hits, trials) = (self.hits + baseline.hits, self.trials + baseline.trials);
        let variance = hits as f64 * (trials - hits) as f64
            / (trials as f64 * self.trials as f64 * baseline.trials as f64);
        let p_value = (variance > 0.0).then(|| normal_tails(estimate / variance.sqrt()));
        Difference { estimate, interval: Some(Interval { low, high }), p_value }
    }
}

impl Mean {
    /// With Welch's interval and test.
    pub fn less(self, baseline: Self) -> Difference {
        let estimate = self.mean - baseline.mean;
        let variance_of = |it: Self| it.sd.map(|sd| sd * sd / it.count as f64);
        let (Some(own), Some(other)) = (variance_of(self), variance_of(baseline)) else {
            return Difference { estimate, interval: None, p_value: None };
        };
        let variance = own + other;
        let (half_width, p_value) = if variance > 0.0 {
            let part = |variance: f64, count: u64| variance * variance / (count - 1) as f64;
            let degrees = variance.powi(2) / (part(own, self.count) + part(other, baseline.count));
            let error = variance.sqrt();
            (t95(degrees) * error, Some(tails(estimate / error, degrees)))
        } else {
            (0.0, None)
        };
        let interval = Interval { low: estimate - half_width, high: estimate + half_width };
        Difference { estimate, interval: Some(interval), p_value }
    }
}

/// Holm's adjustment of a family of p-values. The chance that any adjusted value falls below 5%
/// where there is no difference is at most 5%, however many there are.
#[derive(Clone, Debug, Default)]
pub struct Holm {
    /// Each p-value at which the adjusted one rises, in order.
    steps: Vec<f64>,
    /// For each step, how many of the family's values are at least as large.
    factors: Vec<u32>,
}

impl Holm {
    pub fn new(mut p_values: Vec<f64>) -> Self {
        p_values.order_by(f64::total_cmp);
        let (mut factor, mut highest) = (p_values.len() as u32 + 1, 0.0);
        let mut factors = Vec::new();
        p_values.retain(|&p_value| {
            factor -= 1;
            let adjusted = (p_value * f64::from(factor)).min(1.0);
            let rises = adjusted > highest;
            if rises {
                highest = adjusted;
                factors.push(factor);
            }
            rises
        });
        p_values.shrink_to_fit();
        Self { steps: p_values, factors }
    }

    /// The adjusted value of one of the family's p-values.
    pub fn adjusted(&self, p_value: f64) -> f64 {
        let step = self.steps.partition_point(|&step| step <= p_value).checked_sub(1);
        step.map_or(0.0, |step| (self.steps[step] * f64::from(self.factors[step])).min(1.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn share(hits: u64, trials: u64) -> Share {
        Share { hits, trials }
    }

    fn mean(mean: f64, sd: f64, count: u64) -> Mean {
        Mean { mean, sd: Some(sd), count }
    }

    #[track_caller]
    fn assert_close(found: f64, expected: f64) {
        assert!((found / expected - 1.0).abs() < 1e-10, "{found} is not {expected}");
    }

    /// Statistics in Medicine 17 (1998), 873–890, table II, method 10.
    #[test]
    fn intervals_of_shares_are_those_that_newcombe_published() {
        for (one, other, low, high) in [
            (share(56, 70), share(48, 80), 0.0524, 0.3339),
            (share(9, 10), share(3, 10), 0.1705, 0.8090),
            (share(6, 7), share(2, 7), 0.0582, 0.8062),
            (share(5, 56), share(0, 29), -0.0381, 0.1926),
            (share(0, 10), share(0, 20), -0.1611, 0.2775),
            (share(0, 10), share(0, 10), -0.2775, 0.2775),
            (share(10, 10), share(0, 20), 0.6791, 1.0),
            (share(10, 10), share(0, 10), 0.6075, 1.0),
        ] {
            let found = one.less(other).interval.unwrap();
            assert!((found.low - low).abs().max((found.high - high).abs()) < 5e-5, "{found:?}");
        }
    }

    #[test]
    fn the_z_test_is_scipys_chi_squared_test_without_correction() {
        let difference = share(56, 70).less(share(48, 80));
        assert_eq!(difference.estimate, 0.2);
        assert_close(difference.p_value.unwrap(), 0.008045081368196585);
    }

    #[test]
    fn welchs_interval_and_test_are_scipys() {
        for (one, other, expected) in [
            (
                mean(20.5, 4.0, 2),
                mean(11.0, 0.5, 3),
                [-24.9246820759, 43.9246820759, 0.181039904602],
            ),
            (
                mean(7.25, 3.0, 12),
                mean(9.0, 0.0, 30),
                [-3.65610906199, 0.156109061992, 0.0683310151891],
            ),
            (
                mean(101.0, 30.0, 5000),
                mean(99.5, 21.0, 900),
                [-0.105483830612, 3.10548383061, 0.0670518732914],
            ),
        ] {
            let Difference { interval, p_value, .. } = one.less(other);
            let found = [interval.unwrap().low, interval.unwrap().high, p_value.unwrap()];
            found.into_iter().zip(expected).for_each(|(it, expected)| assert_close(it, expected));
        }
    }

    #[test]
    fn there_is_no_test_where_nothing_varies() {
        assert_eq!(share(0, 10).less(share(0, 20)).p_value, None);
        assert_eq!(share(10, 10).less(share(20, 20)).p_value, None);
        let constant = mean(3.0, 0.0, 5).less(mean(1.0, 0.0, 5));
        assert_eq!(constant.interval, Some(Interval { low: 2.0, high: 2.0 }));
        assert_eq!(constant.p_value, None);
        let single = Mean { mean: 3.0, sd: None, count: 1 }.less(mean(1.0, 1.0, 5));
        assert_eq!(single, Difference { estimate: 2.0, interval: None, p_value: None });
    }

    #[test]
    fn holm_multiplies_by_the_tests_that_are_left_and_never_falls() {
        let p_values = [0.04, 0.0, 0.01, 0.6, 0.01, 0.045, 0.9];
        let holm = Holm::new(p_values.into());
        assert_eq!(p_values.map(|p| holm.adjusted(p)), [0.16, 0.0, 0.06, 1.0, 0.06, 0.16, 1.0]);
    }
}
