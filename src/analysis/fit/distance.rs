//! How far apart the means of two samples are, in standard deviations of one game.

use super::matrix::Matrix;
use super::sample::{METRICS, Observed, Sample, metric_at};
use crate::ordering::Orderable;
use crate::plan::Metric;

/// A counter that never varies is taken to have a standard deviation of a tenth.
const LEAST_VARIANCE: f64 = 0.01;
/// A gap of this many standard errors is not put down to chance.
const CLEAR: f64 = 3.0;
/// How many gaps are kept for each candidate.
const KEPT_GAPS: usize = 5;

/// The squared Mahalanobis distance between two samples' means, and how much of it the chance in
/// each sample is expected to add.
pub struct SquaredDistance {
    pub measured: f64,
    pub noise: [f64; 2],
}

impl SquaredDistance {
    pub fn between(one: &Sample, other: &Sample) -> Self {
        let weights = shared_covariance(one, other).inverse();
        let noise =
            |sample: &Sample| weights.trace_of_product(&sample.covariance()) / sample.size();
        Self {
            measured: weights.quadratic_form(&one.less(other)),
            noise: [noise(one), noise(other)],
        }
    }
}

fn shared_covariance(one: &Sample, other: &Sample) -> Matrix {
    one.covariance().plus(&other.covariance()).scaled(0.5).with_ridge(LEAST_VARIANCE)
}

/// The squared distance from the table's means to a candidate's true means, averaged over the
/// table's games. The noise of the candidate's own games is taken off, so that one which played few
/// is not pushed down the list. By chance, the result may be a little below 0.
pub fn squared_distance(table: &[Observed], played: &[Sample]) -> f64 {
    let (mut sum, mut games) = (0.0, 0.0);
    for (observed, played) in table.iter().zip(played) {
        let SquaredDistance { measured, noise: [_, played_noise] } =
            SquaredDistance::between(&observed.sample, played);
        sum += observed.sample.size() * (measured - played_noise);
        games += observed.sample.size();
    }
    sum / games
}

/// How one metric differs between the table and a candidate, at one point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gap {
    /// The point's index among the table's.
    pub point: usize,
    pub metric: Metric,
    pub observed_mean: f64,
    pub candidate_mean: f64,
    /// In standard deviations of one game, without a sign.
    pub size: f64,
    /// Whether it is too large for chance.
    pub is_clear: bool,
}

/// The largest few gaps, the largest first.
pub fn largest_gaps(table: &[Observed], played: &[Sample]) -> Vec<Gap> {
    let mut gaps = Vec::new();
    for (point, (observed, played)) in table.iter().zip(played).enumerate() {
        gaps.extend(gaps_at(point, observed, played));
    }
    gaps.order_by(|one, other| other.size.total_cmp(&one.size));
    gaps[..gaps.len().min(KEPT_GAPS)].to_vec()
}

fn gaps_at(point: usize, observed: &Observed, played: &Sample) -> Vec<Gap> {
    let covariance = shared_covariance(&observed.sample, played);
    let (observed_means, candidate_means) = (observed.sample.means(), played.means());
    let standard_error = (1.0 / observed.sample.size() + 1.0 / played.size()).sqrt();
    let mut gaps: Vec<Gap> = Vec::new();
    for index in (0..METRICS).filter(|&index| observed.has_metric[index]) {
        let (observed_mean, candidate_mean) = (observed_means[index], candidate_means[index]);
        let size = (observed_mean - candidate_mean).abs() / covariance.diagonal(index).sqrt();
        // `victims_left` mirrors `victims_bitten`, and one of the two says it all.
        if !gaps.iter().any(|earlier| (earlier.size - size).abs() < 1e-9) {
            let (metric, is_clear) = (metric_at(index), size > CLEAR * standard_error);
            gaps.push(Gap { point, metric, observed_mean, candidate_mean, size, is_clear });
        }
    }
    gaps
}
