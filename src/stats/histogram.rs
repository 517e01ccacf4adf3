//! Exact counts of whole numbers, and their mean, spread and quantiles.

use std::collections::BTreeMap;
use std::iter::repeat_n;

use serde::{Deserialize, Serialize};

use super::interval::{Interval, student_t95};

/// Values from here on are rare and far apart, so they are kept in a map.
const SPARSE_FROM: u32 = 1 << 16;

/// How often each value has been seen. The order of adding and merging never matters.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(into = "Vec<(u32, u64)>", from = "Vec<(u32, u64)>")]
pub struct Histogram {
    /// The value that `dense[0]` counts.
    first: u32,
    dense: Vec<u64>,
    sparse: BTreeMap<u32, u64>,
}

/// How a counter is spread over the runs of a point.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Distribution {
    /// The mean.
    pub mean: f64,
    /// The standard deviation, dividing by n − 1. A single run has none.
    pub sd: Option<f64>,
    /// Student's 95% interval of the mean. A single run has none.
    pub interval: Option<Interval>,
    /// The least value.
    pub min: u32,
    /// The 5th percentile. Quantiles are exact, and interpolated linearly.
    pub p05: f64,
    /// The median.
    pub median: f64,
    /// The 95th percentile.
    pub p95: f64,
    /// The greatest value.
    pub max: u32,
}

impl Histogram {
    #[inline]
    pub fn add(&mut self, value: u32, count: u64) {
        match self.dense.get_mut(value.wrapping_sub(self.first) as usize) {
            Some(seen) => *seen += count,
            None => self.add_outside(value, count),
        }
    }

    #[cold]
    fn add_outside(&mut self, value: u32, count: u64) {
        if value >= SPARSE_FROM {
            *self.sparse.entry(value).or_default() += count;
            return;
        }
        if self.dense.is_empty() {
            self.first = value;
        } else if value < self.first {
            self.dense.splice(..0, repeat_n(0, (self.first - value) as usize));
            self.first = value;
        }
        let index = (value - self.first) as usize;
        self.dense.resize(self.dense.len().max(index + 1), 0);
        self.dense[index] += count;
    }

    pub fn merge(&mut self, other: &Self) {
        other.counts().for_each(|(value, count)| self.add(value, count));
    }

    /// The values that have been seen, in ascending order, with their counts.
    pub fn counts(&self) -> impl Iterator<Item = (u32, u64)> + Clone {
        let dense = (self.first..).zip(self.dense.iter().copied()).filter(|&(_, count)| count > 0);
        dense.chain(self.sparse.iter().map(|(&value, &count)| (value, count)))
    }

    pub fn sum(&self) -> u128 {
        self.counts().map(|(value, count)| u128::from(value) * u128::from(count)).sum()
    }

    /// The statistics of the values, if there are any.
    pub fn distribution(&self) -> Option<Distribution> {
        let (min, _) = self.counts().next()?;
        let (max, n) = self.counts().fold((min, 0), |(_, n), (value, count)| (value, n + count));
        let mean = self.sum() as f64 / n as f64;
        let sd = (n > 1).then(|| (self.squares_about(mean, n) / (n - 1) as f64).sqrt());
        let half_width = sd.map(|sd| student_t95(n - 1) * sd / (n as f64).sqrt());
        let interval = half_width.map(|half| Interval { low: mean - half, high: mean + half });
        let [p05, median, p95] = [5, 50, 95].map(|percent| self.quantile(percent, n));
        Some(Distribution { mean, sd, interval, min, p05, median, p95, max })
    }

    /// The sum of squared distances to the mean. It is taken exactly about the nearest whole
    /// number, so the correction is at most half of it and no digits cancel.
    fn squares_about(&self, mean: f64, n: u64) -> f64 {
        let centre = mean.round() as i128;
        let (mut sum, mut squares) = (0, 0);
        for (value, count) in self.counts() {
            let distance = i128::from(value) - centre;
            sum += distance * i128::from(count);
            squares += distance * distance * i128::from(count);
        }
        squares as f64 - (sum * sum) as f64 / n as f64
    }

    fn quantile(&self, percent: u64, n: u64) -> f64 {
        let place = (n - 1) * percent;
        let (rank, hundredths) = (place / 100, place % 100);
        let (below, above) = (self.nth(rank), self.nth((rank + 1).min(n - 1)));
        (100 * below + hundredths * (above - below)) as f64 / 100.0
    }

    /// The value at this rank, counted from 0.
    fn nth(&self, rank: u64) -> u64 {
        let mut seen = 0;
        let found = self.counts().find(|&(_, count)| {
            seen += count;
            seen > rank
        });
        found.map_or(0, |(value, _)| value.into())
    }
}

impl From<Histogram> for Vec<(u32, u64)> {
    fn from(histogram: Histogram) -> Self {
        histogram.counts().collect()
    }
}

impl From<Vec<(u32, u64)>> for Histogram {
    fn from(counts: Vec<(u32, u64)>) -> Self {
        let mut histogram = Self::default();
        counts.into_iter().for_each(|(value, count)| histogram.add(value, count));
        histogram
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    fn of(values: &[u32]) -> Histogram {
        values.iter().map(|&value| (value, 1)).collect::<Vec<_>>().into()
    }

    #[test]
    fn a_small_sample_has_the_statistics_worked_out_by_hand() {
        let found = of(&[9, 2, 4, 4, 5, 7]).distribution().unwrap();
        assert_eq!(
            (found.min, found.p05, found.median, found.p95, found.max),
            (2, 2.5, 4.5, 8.5, 9)
        );
        assert_eq!(found.mean, 31.0 / 6.0);
        assert!((found.sd.unwrap() - (37.0f64 / 6.0).sqrt()).abs() < 1e-14);
        let half_width = found.interval.unwrap().high - found.mean;
        assert!((half_width - 2.570_581_835_636 * 37f64.sqrt() / 6.0).abs() < 1e-11);
    }

    #[test]
    fn one_value_has_no_spread_and_none_has_no_statistics() {
        let found = of(&[7]).distribution().unwrap();
        assert_eq!((found.mean, found.p05, found.sd, found.interval), (7.0, 7.0, None, None));
        assert_eq!(of(&[]).distribution(), None);
    }

    #[test]
    fn the_largest_tallies_keep_their_digits() {
        let n = 10u64.pow(15);
        let found = Histogram::from(vec![(1_000_000_000, n - 1), (999_999_999, 1)]).distribution();
        assert!((found.unwrap().sd.unwrap() * (n as f64).sqrt() - 1.0).abs() < 1e-12);
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn merged_parts_count_what_the_whole_does(
            values in prop::collection::vec(prop_oneof![0..9u32, 65_530..65_540u32], 1..40),
            cut: prop::sample::Index,
        ) {
            let (left, right) = values.split_at(cut.index(values.len()));
            let mut merged = of(right);
            merged.merge(&of(left));
            let listed = merged.counts().flat_map(|(value, count)| repeat_n(value, count as usize));
            let mut sorted = values.clone();
            sorted.sort_unstable();
            prop_assert!(listed.eq(sorted));
        }
    }
}
