//! Lists of cells, and what [`Stream::deal`] does to them, with no allocation.

use rand::Rng;

use super::layout::Spot;
use crate::model::{Draw, Stream};

/// A dealt cell in the low half of a word, and what is left of its draw in the high half. It is
/// kept as bytes so that the word or either half can be read or written in one instruction.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
pub struct Card([u8; 8]);

impl Card {
    #[inline(always)]
    pub fn spot(&self) -> Spot {
        Spot::from_le_bytes(self.0.as_chunks().0[0])
    }

    #[inline(always)]
    pub fn word(self) -> u64 {
        u64::from_le_bytes(self.0)
    }

    /// As [`Draw::pick`](crate::model::Draw::pick). The spot is too small to change the result.
    #[inline(always)]
    pub fn pick(self, choices: usize) -> usize {
        multiply(self.word(), choices).0
    }

    /// Keeps a number in place of the spent draw.
    #[inline(always)]
    pub fn set_note(&mut self, note: u32) {
        self.0[4..].copy_from_slice(&note.to_le_bytes());
    }

    #[inline(always)]
    pub fn note(&self) -> u32 {
        u32::from_le_bytes(self.0.as_chunks().0[1])
    }
}

/// The whole part and the rest of a 64-bit fraction times a number.
#[inline(always)]
fn multiply(fraction: u64, choices: usize) -> (usize, u64) {
    let product = u128::from(fraction) * choices as u128;
    ((product >> 64) as usize, product as u64)
}

/// How far past its end a deck may be written, so that it can be filled a vector at a time.
const SLACK: usize = 64;

/// Every deck has room for twice this, so that a deal from fewer cells needs no bounds check.
const SMALL: usize = 512;

/// A list of cells with a fixed capacity.
pub struct Deck {
    spots: Vec<Spot>,
    len: usize,
}

impl Deck {
    pub fn new(capacity: usize) -> Self {
        Self { spots: vec![0; (capacity + SLACK).next_power_of_two().max(2 * SMALL)], len: 0 }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline(always)]
    pub fn spots(&self) -> &[Spot] {
        &self.spots[..self.len]
    }

    #[inline(always)]
    pub fn spots_mut(&mut self) -> &mut [Spot] {
        &mut self.spots[..self.len]
    }

    /// All the room, to be written directly and followed by [`set_len`](Self::set_len).
    #[inline(always)]
    pub fn room(&mut self) -> &mut [Spot] {
        &mut self.spots
    }

    #[inline(always)]
    pub fn set_len(&mut self, len: usize) {
        self.len = len;
    }

    #[inline(always)]
    pub fn set_spots(&mut self, spots: &[Spot]) {
        self.spots[..spots.len()].copy_from_slice(spots);
        self.len = spots.len();
    }

    /// Makes the deck hold those of the spots that are wanted, with no branch on which are.
    #[inline(always)]
    pub fn fill(&mut self, spots: &[Spot], mut wanted: impl FnMut(Spot) -> bool) {
        let (room, mut len) = (self.room(), 0);
        for spots in spots.chunks(64) {
            let mut verdicts = verdicts(spots, &mut wanted);
            for &spot in spots {
                room[len] = spot;
                len += (verdicts & 1) as usize;
                verdicts >>= 1;
            }
        }
        self.len = len;
    }

    /// As [`fill`](Self::fill), where few are expected to be wanted.
    #[inline(always)]
    pub fn fill_with_few(&mut self, spots: &[Spot], mut wanted: impl FnMut(Spot) -> bool) {
        self.len = 0;
        for spots in spots.chunks(64) {
            let mut verdicts = verdicts(spots, &mut wanted);
            while verdicts != 0 {
                self.push_if(spots[verdicts.trailing_zeros() as usize], true);
                verdicts &= verdicts - 1;
            }
        }
    }

    #[inline(always)]
    pub fn retain(&mut self, mut wanted: impl FnMut(Spot) -> bool) {
        let (spots, mut len) = (&mut self.spots[..self.len], 0);
        for index in 0..spots.len() {
            let spot = spots[index];
            spots[len] = spot;
            len += usize::from(wanted(spot));
        }
        self.len = len;
    }

    #[inline(always)]
    pub fn push_if(&mut self, spot: Spot, is_wanted: bool) {
        self.spots[self.len] = spot;
        self.len += usize::from(is_wanted);
    }

    /// Adds the spots whose bits are set in `chosen`.
    #[inline(always)]
    pub fn push_chosen(&mut self, spots: &[Spot; 64], mut chosen: u64) {
        let count = chosen.count_ones() as usize;
        // Four at a time, so that the end of the loop is easier to predict.
        for four in &mut self.spots[self.len..][..64].as_chunks_mut::<4>().0[..count.div_ceil(4)] {
            for spot in four {
                *spot = spots[chosen.trailing_zeros() as usize % 64];
                chosen &= chosen.wrapping_sub(1);
            }
        }
        self.len += count;
    }

    /// Deals `count` cards to the start of `hand`. An odd count overwrites one more card, and
    /// spoils what is left of the deck, which spares the loop a special case.
    #[inline(always)]
    pub fn deal(&mut self, count: usize, stream: &mut Stream, hand: &mut [Card]) {
        let (len, hand) = (self.len, &mut hand.as_chunks_mut().0[..count.div_ceil(2)]);
        self.len -= count;
        match (stream, len < SMALL) {
            (Stream::Xoshiro256(words), true) => {
                deal(&mut self.spots[..2 * SMALL], SMALL - 1, len, words, hand)
            }
            (Stream::Pcg64(words), true) => {
                deal(&mut self.spots[..2 * SMALL], SMALL - 1, len, words, hand)
            }
            (Stream::Xoshiro256(words), false) => deal_many(&mut self.spots, len, words, hand),
            (Stream::Pcg64(words), false) => deal_many(&mut self.spots, len, words, hand),
        }
    }

    /// Deals the last `count` spots, the very last first, each with a whole draw.
    #[inline(never)]
    pub fn deal_from_end(&mut self, count: usize, stream: &mut Stream, hand: &mut [Card]) {
        self.len -= count;
        let (odd_one, pairs) = self.spots[self.len..][..count].as_rchunks::<2>();
        let card = |spot: Spot, draw: Draw| {
            Card((u64::from(draw.0) << 32 | u64::from(spot)).to_le_bytes())
        };
        // A local copy of the stream stays in registers.
        let mut words = stream.clone();
        for (cards, &[second, first]) in hand.as_chunks_mut().0.iter_mut().zip(pairs.iter().rev()) {
            let [low, high] = words.next_pair();
            *cards = [card(first, low), card(second, high)];
        }
        if let [last] = *odd_one {
            hand[count - 1] = card(last, words.next_draw());
        }
        *stream = words;
    }
}

/// Which of up to 64 spots are wanted, as bits. Nothing is written meanwhile, since a write whose
/// address depends on one verdict would hold up the reads for the next.
#[inline(always)]
fn verdicts(spots: &[Spot], wanted: &mut impl FnMut(Spot) -> bool) -> u64 {
    let mut bits = 0;
    for &spot in spots.iter().rev() {
        bits = 2 * bits + u64::from(wanted(spot));
    }
    bits
}

#[inline(never)]
fn deal_many(
    spots: &mut [Spot],
    len: usize,
    words: &mut (impl Rng + Clone),
    hand: &mut [[Card; 2]],
) {
    deal(spots, spots.len() - 1, len, words, hand);
}

/// Deals from the first `len` spots. The mask changes no index in use, but keeps the others within
/// the spots.
#[inline(always)]
fn deal(
    spots: &mut [Spot],
    mask: usize,
    len: usize,
    generator: &mut (impl Rng + Clone),
    hand: &mut [[Card; 2]],
) {
    // A local copy of the generator stays in registers.
    let (mut words, mut last) = (generator.clone(), len.wrapping_sub(1));
    let mut take = |fraction: u64, choices: usize, last: usize| {
        let (index, rest) = multiply(fraction, choices);
        let card = Card((rest | u64::from(spots[index])).to_le_bytes());
        spots[index] = spots[last & mask];
        card
    };
    for [first, second] in hand {
        let word = words.next_u64();
        *first = take(word << 32, (last & mask) + 1, last);
        *second = take(word >> 32 << 32, last & mask, last.wrapping_sub(1));
        last = last.wrapping_sub(2);
    }
    *generator = words;
}

/// A deck and a hand that are large enough for any deal on a map, for whoever needs them next.
pub struct Scratch {
    pub deck: Deck,
    pub hand: Vec<Card>,
}

impl Scratch {
    pub fn new(cells: usize) -> Self {
        Self { deck: Deck::new(cells), hand: vec![Card::default(); cells + 1] }
    }

    #[inline(always)]
    pub fn deal(&mut self, count: usize, stream: &mut Stream) -> &[Card] {
        self.deck.deal(count, stream, &mut self.hand);
        &self.hand[..count]
    }

    #[inline(always)]
    pub fn shuffle(&mut self, stream: &mut Stream) -> &[Card] {
        self.deal(self.deck.len(), stream)
    }
}
