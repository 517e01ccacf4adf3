//! A seeded Latin hypercube over the value sets.
//!
//! A stored plan names its sample by size and seed, so nothing here may change what it returns.

use rand::Rng;

use super::design::DesignRow;
use super::levels::Levels;
use crate::model::{Parameter, generator};

/// Cuts each parameter's values into `size` equal strata, takes one value at random from each,
/// and pairs the parameters at random.
pub fn latin_hypercube(sampled: &[(Parameter, &Levels)], size: usize, seed: u64) -> Vec<DesignRow> {
    let mut points = vec![DesignRow::default(); size];
    for &(parameter, levels) in sampled {
        let values = &levels.set;
        let mut words = generator(parameter.definition().number, seed);
        let mut below =
            |bound: u64| ((u128::from(words.next_u64()) * u128::from(bound)) >> 64) as u64;

        let mut strata: Vec<u64> = (0..size as u64).collect();
        for point in &mut points {
            let stratum = strata.swap_remove(below(strata.len() as u64) as usize);
            let index = (stratum * values.len() + below(values.len())) / size as u64;
            point.set(parameter, values.get(index) as u32, levels.is_density);
        }
    }
    points
}
