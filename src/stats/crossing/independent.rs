//! Tests whether a rising curve may pass the target at a given position, where each point has games
//! of its own.
//!
//! The best rising curve is set against the best one that passes the target there. Their misfits
//! are measured as in Pearson's chi-squared test. On a coarse grid only the two points beside the
//! position move, and this is the score test behind Wilson's and Fieller's intervals. On a fine
//! grid the fits pool many points, and it is the test of Banerjee and Wellner.

use super::curve::{WeightedPoint, step_at};
use super::monotone::{MonotoneFit, Pool, fitted_means, pooled};
use crate::stats::interval::Z95;

/// The 95th percentile of the statistic on a coarse grid, where it is chi-squared.
const COARSE_LIMIT: f64 = Z95 * Z95;
/// The same as the grid becomes infinitely fine.
const FINE_LIMIT: f64 = 2.29;
/// With this many points in the interval, the limit is half way between those two. The
/// figure comes from simulation.
const POINTS_HALF_WAY: f64 = 10.0;
const HALVINGS: usize = 44;

pub struct IndependentTest<'a> {
    fit: &'a MonotoneFit,
    target: f64,
    /// A statistic above this rules a position out.
    limit: f64,
}

impl<'a> IndependentTest<'a> {
    /// `likeliest` is the position at which the fit comes nearest to the target.
    pub fn new(fit: &'a MonotoneFit, target: f64, likeliest: f64) -> Self {
        let coarse = Self { fit, target, limit: COARSE_LIMIT };
        let (before, after) =
            fit.points.split_at(fit.points.partition_point(|point| point.position < likeliest));
        let possible_before =
            before.len() - before.partition_point(|it| coarse.rules_out(it.position));
        let possible_after = after.partition_point(|it| !coarse.rules_out(it.position));

        // The more points the interval holds, the finer the grid is.
        let extra_points = (possible_before + possible_after).saturating_sub(1) as f64;
        let coarseness = 1.0 / (1.0 + extra_points / POINTS_HALF_WAY);
        Self { limit: FINE_LIMIT + coarseness * (COARSE_LIMIT - FINE_LIMIT), ..coarse }
    }

    pub fn rules_out(&self, position: f64) -> bool {
        let (points, best_means) = (&self.fit.points, &self.fit.means);
        let mut statistic = 0.0;
        for ((point, best), forced) in points.iter().zip(best_means).zip(self.fit_through(position))
        {
            let variance = forced * (1.0 - forced) / point.weight;
            if variance > 0.0 {
                statistic +=
                    ((point.mean - forced).powi(2) - (point.mean - best).powi(2)) / variance;
            }
        }
        statistic > self.limit
    }

    /// The values of the likeliest rising curve that passes the target at this position.
    fn fit_through(&self, position: f64) -> Vec<f64> {
        let (points, target) = (&self.fit.points, self.target);
        let (start, part) = step_at(points, position);
        let (before, after) = (pooled(&points[..start]), pooled(&points[start + 2..]));
        // The rise over the step fixes the values at both its ends.
        let ends = |rise: f64| (target - part * rise, target + (1.0 - part) * rise);

        // The likelihood has one peak as the rise grows, which the sign of its slope leads to.
        let (mut too_small, mut too_large) =
            (0.0, (target / part).min((1.0 - target) / (1.0 - part)));
        for _ in 0..HALVINGS {
            let rise = f64::midpoint(too_small, too_large);
            let (low, high) = ends(rise);
            let held_down = before.iter().rev().take_while(|pool| pool.mean > low);
            let held_up = after.iter().take_while(|pool| pool.mean < high);
            let slope = (1.0 - part) * pull(high, &points[start + 1], held_up)
                - part * pull(low, &points[start], held_down);
            if slope > 0.0 { too_small = rise } else { too_large = rise }
        }

        let (low, high) = ends(f64::midpoint(too_small, too_large));
        let mut means = Vec::with_capacity(points.len());
        means.extend(fitted_means(&before).map(|mean| mean.min(low)));
        means.extend([low, high]);
        means.extend(fitted_means(&after).map(|mean| mean.max(high)));
        means
    }
}

/// How fast the log-likelihood grows with a value that a point and some pools must share.
fn pull<'a>(value: f64, point: &WeightedPoint, pools: impl Iterator<Item = &'a Pool>) -> f64 {
    let surplus_of_pools: f64 = pools.map(|pool| pool.weight * (pool.mean - value)).sum();
    (point.weight * (point.mean - value) + surplus_of_pools) / (value * (1.0 - value))
}
