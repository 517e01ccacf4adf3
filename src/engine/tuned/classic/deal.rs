//! What [`Stream::deal`] does, with no allocation and no bounds check in the loop.

use rand::Rng;

use super::grid::{CELLS, NOWHERE, OFFSETS, Spot};
use crate::model::{Draw, Stream};

/// A power of two above [`CELLS`]: an index reduced by it needs no bounds check.
const CAPACITY: usize = CELLS.next_power_of_two();

/// A dealt cell in the low half of a word, and what is left of its draw in the high half.
#[derive(Clone, Copy)]
pub struct Card(u64);

impl Card {
    pub const FILLER: Self = Self(NOWHERE as u64);

    #[inline(always)]
    pub fn spot(self) -> Spot {
        self.0 as Spot
    }

    /// As [`Draw::pick`], in one multiplication: the spot is too small to change the result.
    #[inline(always)]
    pub fn pick(self, choices: usize) -> (usize, Self) {
        let product = u128::from(self.0) * choices as u128;
        ((product >> 64) as usize, Self(product as u64))
    }
}

/// Room for any deal.
pub type Hand = [Card; CELLS];

/// A list of cells to deal from. It has a page of memory to itself, because a vector that is
/// written across two pages takes as long as ten moves.
#[repr(align(4096))]
pub struct Deck {
    /// Counted from 1, so that `spots[len]` is the last, with slack for writing eight at a time.
    spots: [Spot; 1 + CAPACITY + 8],
    len: usize,
}

impl Deck {
    pub fn new() -> Self {
        Self { spots: [NOWHERE; _], len: 0 }
    }

    /// Fills the deck with every cell of the map that starts at `origin`.
    #[inline(always)]
    pub fn fill(&mut self, origin: Spot) {
        for (spot, offset) in self.spots[1..].iter_mut().zip(&OFFSETS) {
            *spot = origin + offset;
        }
        self.len = CELLS;
    }

    #[inline(always)]
    pub fn eight_from(&mut self, index: usize) -> &mut [Spot; 8] {
        self.spots[1 + index % CAPACITY..].first_chunk_mut().expect("the deck has slack")
    }

    #[inline(always)]
    pub fn set_len(&mut self, len: usize) {
        self.len = len;
    }

    #[inline(always)]
    pub fn spots(&self) -> &[Spot] {
        &self.spots[1..][..self.len]
    }

    /// Deals `count` cards into the hand, and leaves the deck spoiled. An odd count spoils one
    /// more card of the hand, which spares the loop a special case.
    #[inline(always)]
    pub fn deal(&mut self, count: usize, stream: &mut Stream, hand: &mut Hand) {
        match stream {
            Stream::Xoshiro256(words) => self.deal_with(count, words, hand),
            Stream::Pcg64(words) => self.deal_with(count, words, hand),
        }
    }

    #[inline(always)]
    fn deal_with(&mut self, count: usize, generator: &mut (impl Rng + Clone), hand: &mut Hand) {
        let (mut left, mut words) = (self.len, generator.clone());
        for pair in &mut hand.as_chunks_mut::<2>().0[..count.div_ceil(2)] {
            for (card, Draw(draw)) in pair.iter_mut().zip(Draw::pair(words.next_u64())) {
                let last = left % CAPACITY;
                let (taken, rest) = Card(u64::from(draw) << 32).pick(last);
                *card = Card(rest.0 | u64::from(self.spots[1 + taken]));
                self.spots[1 + taken] = self.spots[last];
                left = left.wrapping_sub(1);
            }
        }
        *generator = words;
    }
}
