//! A run's random stream, as `docs/random-stream.md` specifies it.
//!
//! Stored rows must replay for ever, so nothing here may change what it returns. That is why all
//! is built on the generator's raw words: `rand`'s own shuffles and ranges may change.

use std::array::from_fn;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use super::choices::Generator;
use super::parameter::{Codes, Setup};

/// The random words of one run.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Stream {
    Xoshiro256(Xoshiro256PlusPlus),
    Pcg64(Pcg64),
}

impl Stream {
    /// The stream of this run. Any change of setup or seed gives an unrelated one, except that
    /// the names of the scenario and of the map count for nothing.
    #[inline]
    pub fn new(setup: &Setup, seed: u64) -> Self {
        Self::with_key(setup.generator, Self::key(setup), seed)
    }

    /// The number that stands for a setup in the streams of all its runs.
    #[inline]
    pub(crate) fn key(setup: &Setup) -> u64 {
        let mut identity = (setup.rules as u64) << 60
            | u64::from(setup.map_size) << 51
            | u64::from(setup.zombies) << 34
            | u64::from(setup.victims) << 17
            | u64::from(setup.hunters);
        if !setup.has_only_defaults() {
            for (parameter, code) in setup.departures() {
                identity ^= mix(parameter.definition().number << 32 | u64::from(code));
            }
        }
        if let Some(drawing) = setup.drawing() {
            identity ^= drawing.fingerprint();
        }
        mix(identity)
    }

    #[inline]
    pub(crate) fn with_key(kind: Generator, key: u64, seed: u64) -> Self {
        match kind {
            Generator::Xoshiro256 => Self::Xoshiro256(generator(key, seed)),
            Generator::Pcg64 => Self::Pcg64(Pcg64::from_seed(state(key, seed))),
        }
    }

    /// The next word, as two draws.
    #[inline(always)]
    pub fn next_pair(&mut self) -> [Draw; 2] {
        Draw::pair(match self {
            Self::Xoshiro256(words) => words.next_u64(),
            Self::Pcg64(words) => words.next_u64(),
        })
    }

    /// The first draw of the next word. The second is thrown away.
    #[inline(always)]
    pub fn next_draw(&mut self) -> Draw {
        self.next_pair()[0]
    }

    /// The next `count` draws, at two a word. If `count` is odd, one more is thrown away.
    #[inline(always)]
    pub fn draws(&mut self, count: usize) -> impl Iterator<Item = Draw> {
        std::iter::repeat_with(|| self.next_pair()).flatten().take(count)
    }

    /// Takes `count` of the items in a uniformly random order, at one draw each. Each comes with
    /// what is left of its draw, which is good for one further choice.
    pub fn deal<T>(&mut self, mut items: Vec<T>, count: usize) -> Vec<(T, Draw)> {
        let take_one = |mut draw: Draw| (items.swap_remove(draw.pick(items.len())), draw);
        self.draws(count).map(take_one).collect()
    }

    /// Deals all the items.
    pub fn shuffle<T>(&mut self, items: Vec<T>) -> Vec<(T, Draw)> {
        let count = items.len();
        self.deal(items, count)
    }
}

impl Setup {
    /// Whether every optional parameter has its default. It is far quicker than looking for
    /// departures, which matters where each point has one short game.
    #[inline]
    pub(crate) fn has_only_defaults(&self) -> bool {
        let Self { rules, map_size, zombies, victims, hunters, .. } = *self;
        let defaults = Self::unchecked(&Codes::default());
        *self == Self { rules, map_size, zombies, victims, hunters, ..defaults }
    }
}

/// The default generator, in the [`state`] of these two numbers.
#[inline]
pub fn generator(key: u64, seed: u64) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::from_seed(state(key, seed))
}

/// A generator's first state, which differs for each pair of numbers and resembles neither.
#[inline]
fn state(key: u64, seed: u64) -> [u8; 32] {
    let mut word = mix(seed);
    let words = [(); 4].map(|()| {
        word = mix(key ^ word);
        word.to_le_bytes()
    });
    from_fn(|byte| words.as_flattened()[byte])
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
    /// A word's low half, then its high half.
    #[inline(always)]
    pub fn pair(word: u64) -> [Self; 2] {
        [Self(word as u32), Self((word >> 32) as u32)]
    }

    /// Whether the fraction is less than a chance that is given in units of 2⁻³².
    #[inline(always)]
    pub fn is_below(self, chance: u64) -> bool {
        u64::from(self.0) < chance
    }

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
