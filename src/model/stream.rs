//! A run's random stream, as `docs/random-stream.md` specifies it.
//!
//! Stored rows must replay for ever, so nothing here may change what it returns. That is why all
//! is built on the generator's raw words: `rand`'s own shuffles and ranges may change.

use std::array::from_fn;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::Setup;

/// The random words of one run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stream(Xoshiro256PlusPlus);

impl Stream {
    /// The stream of this run. Any change of setup or seed gives an unrelated one.
    #[inline]
    pub fn new(setup: &Setup, seed: u64) -> Self {
        let identity = (setup.rules as u64) << 60
            | u64::from(setup.map_size) << 51
            | u64::from(setup.zombies) << 34
            | u64::from(setup.victims) << 17
            | u64::from(setup.hunters);
        Self(generator(mix(identity), seed))
    }

    /// The next word, as two draws: its low half, then its high half.
    #[inline(always)]
    pub fn next_pair(&mut self) -> [Draw; 2] {
        let word = self.0.next_u64();
        [Draw(word as u32), Draw((word >> 32) as u32)]
    }

    /// Takes `count` of the items in a uniformly random order, at one draw each. Each comes with
    /// what is left of its draw, which is good for one further choice.
    pub fn deal<T>(&mut self, mut items: Vec<T>, count: usize) -> Vec<(T, Draw)> {
        let draws = std::iter::repeat_with(|| self.next_pair()).flatten();
        let take_one = |mut draw: Draw| (items.swap_remove(draw.pick(items.len())), draw);
        draws.take(count).map(take_one).collect()
    }

    /// Deals all the items.
    pub fn shuffle<T>(&mut self, items: Vec<T>) -> Vec<(T, Draw)> {
        let count = items.len();
        self.deal(items, count)
    }
}

/// A generator whose state is another for each pair of numbers, and shows no trace of either.
#[inline]
pub fn generator(key: u64, seed: u64) -> Xoshiro256PlusPlus {
    let mut word = mix(seed);
    let state = [(); 4].map(|()| {
        word = mix(key ^ word);
        word.to_le_bytes()
    });
    Xoshiro256PlusPlus::from_seed(from_fn(|byte| state.as_flattened()[byte]))
}

/// One step of SplitMix64: a bijection that scatters neighbouring numbers.
#[inline]
pub fn mix(value: u64) -> u64 {
    let value = value.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let value = (value ^ (value >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let value = (value ^ (value >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    value ^ (value >> 31)
}

/// A uniform fraction in [0, 1), with 32 bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Draw(pub u32);

impl Draw {
    /// Multiplies the fraction by `choices`, returns the whole part and keeps the rest.
    #[inline(always)]
    pub fn pick(&mut self, choices: usize) -> usize {
        let product = u64::from(self.0) * choices as u64;
        self.0 = product as u32;
        (product >> 32) as usize
    }
}

#[cfg(test)]
mod tests;
