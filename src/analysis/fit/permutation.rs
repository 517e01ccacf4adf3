//! A permutation test of whether the observed games and a candidate's have the same means.
//!
//! If the candidate made the table, then the games at a point are all alike, and which of them are
//! called observed is arbitrary. So the test deals them out again at random, and counts how often
//! that leaves the two groups as far apart as they really are. This needs no assumption about how
//! the counters are distributed.

use std::array::from_fn;
use std::sync::atomic::AtomicBool;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::matrix::Matrix;
use super::sample::{Figures, METRICS, Sample};
use crate::engine::{Stopped, check};
use crate::model::mix;

/// How many deals a test makes. It stops early once `enough_as_far` of them are as far apart as the
/// real samples, since the p-value is then known to be large (Besag and Clifford's rule).
#[derive(Clone, Copy)]
pub struct Deals {
    pub most: u32,
    pub enough_as_far: u32,
}

/// The p-value of these pairs of samples, one pair for each point.
pub fn p_value(
    pairs: &[(&Sample, &Sample)],
    deals: Deals,
    stop: &AtomicBool,
) -> Result<f64, Stopped> {
    let mut pools: Vec<Pool> = pairs.iter().map(|(one, other)| Pool::new(one, other)).collect();
    let real: f64 = pools.iter().map(|pool| pool.statistic(&pool.smaller.sums)).sum();
    // A tie counts as a deal that is as far apart, and rounding must not hide one.
    let least_as_far = real * (1.0 - 1e-9);

    // The seed follows from the pooled games, so that every table gets deals of its own.
    let seed = pools.iter().flat_map(|pool| pool.sums).fold(0, |seed, sum| mix(seed ^ sum));
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut as_far = 0;
    for dealt in 1..=deals.most {
        check(stop)?;
        let statistic: f64 = pools.iter_mut().map(|pool| pool.deal(&mut random)).sum();
        if statistic >= least_as_far {
            as_far += 1;
            if as_far == deals.enough_as_far {
                return Ok(f64::from(as_far) / f64::from(dealt));
            }
        }
    }
    // The real split of the games is one more deal.
    Ok(f64::from(as_far + 1) / f64::from(deals.most + 1))
}

/// The games of both samples at one point.
struct Pool<'a> {
    smaller: &'a Sample,
    games: Vec<&'a Figures>,
    sums: [u64; METRICS],
    /// The inverse of the covariance of the smaller group's sums, over all deals.
    weights: Matrix,
}

impl<'a> Pool<'a> {
    fn new(one: &'a Sample, other: &'a Sample) -> Self {
        let (smaller, larger) =
            if one.size() <= other.size() { (one, other) } else { (other, one) };
        let size = smaller.size() + larger.size();
        let effective_size = smaller.size() * larger.size() / size;
        let mut scatter = smaller.scatter.plus(&larger.scatter);
        scatter.add_square(&smaller.less(larger), effective_size);
        // With a ridge of 1, a single game in which a rare counter moved cannot outweigh the rest.
        let covariance = scatter.scaled(effective_size / (size - 1.0)).with_ridge(1.0);
        Self {
            smaller,
            games: smaller.games.iter().chain(&larger.games).collect(),
            sums: from_fn(|metric| smaller.sums[metric] + larger.sums[metric]),
            weights: covariance.inverse(),
        }
    }

    /// Hotelling's statistic, with the covariance of the whole pool, if the smaller group has these
    /// sums.
    fn statistic(&self, sums: &[u64; METRICS]) -> f64 {
        let share = self.smaller.size() / self.games.len() as f64;
        let excess = from_fn(|metric| sums[metric] as f64 - share * self.sums[metric] as f64);
        self.weights.quadratic_form(&excess)
    }

    /// Draws a new smaller group, by the first steps of a Fisher-Yates shuffle, and gives its
    /// statistic.
    fn deal(&mut self, random: &mut Xoshiro256PlusPlus) -> f64 {
        let mut sums = [0; METRICS];
        for place in 0..self.smaller.games.len() {
            // `rand`'s own ranges may change between its versions, and these results may not.
            let left = (self.games.len() - place) as u128;
            let chosen = place + ((u128::from(random.next_u64()) * left) >> 64) as usize;
            self.games.swap(place, chosen);
            for (sum, &figure) in sums.iter_mut().zip(self.games[place]) {
                *sum += u64::from(figure);
            }
        }
        self.statistic(&sums)
    }
}
