//! Sets of cells as bits, on which "who stands next to a zombie?" is a few vector shifts.
//!
//! A bitboard is seven words that each hold a band of three rows, and an eighth that rounds it up to
//! whole vectors. Bits follow the grid's bytes, so walls have theirs too.

use fearless_simd::prelude::*;
use fearless_simd::{i8x64, u8x64, u32x8, u64x8};

use super::deal::Deck;
use super::grid::{Arena, STRIDE, Spot};
use crate::engine::tuned::vectors::set_bits_of;

const BANDS: usize = 7;
const BAND_CELLS: usize = 3 * STRIDE;
const BAND_MASK: u64 = (1 << BAND_CELLS) - 1;
const ROW: u32 = STRIDE as u32;

pub type Bitboard<S> = u64x8<S>;

/// Who stands where on one map, kept in memory between the steps of a turn.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Survey {
    restless: [u64; 8],
    humans: [u64; 8],
}

impl Survey {
    #[inline(always)]
    pub fn read(&mut self, simd: impl Simd, arena: &Arena, origin: Spot) {
        let map = arena.map(origin);
        for band in 0..BANDS {
            let cells =
                u8x64::from_slice(simd, &map[band * BAND_CELLS..][..64]).bitcast::<i8x64<_>>();
            // `RESTLESS` is a byte's top bit, and `HUMAN` the next.
            self.restless[band] = cells.simd_lt(0).to_bitmask();
            self.humans[band] = (cells + cells).simd_lt(0).to_bitmask();
        }
    }

    /// The restless and the humans.
    #[inline(always)]
    pub fn bitboards<S: Simd>(&self, simd: S) -> (Bitboard<S>, Bitboard<S>) {
        let restless = Bitboard::load_array_ref(simd, &self.restless);
        let humans = Bitboard::load_array_ref(simd, &self.humans);
        (restless & BAND_MASK, humans & BAND_MASK)
    }
}

#[inline(always)]
pub fn is_empty<S: Simd>(bitboard: Bitboard<S>) -> bool {
    bitboard.simd_eq(0).all_true()
}

/// The 4 neighbours and the 8 neighbours of a bitboard's cells. Both may include walls.
#[inline(always)]
pub fn neighbours<S: Simd>(bitboard: Bitboard<S>) -> (Bitboard<S>, Bitboard<S>) {
    let below = bitboard << ROW | bitboard.rotate_elements_right::<1>() >> (2 * ROW);
    let above = bitboard >> ROW | bitboard.rotate_elements_left::<1>() << (2 * ROW);
    let vertical = (above | below) & BAND_MASK;
    let four = vertical | bitboard << 1 | bitboard >> 1;
    (four, four | vertical << 1 | vertical >> 1)
}

/// For each byte of a bitboard, how far its first cell is from the top left one.
static STARTS: [Spot; 64] = {
    let mut starts = [0; 64];
    let mut byte = 0;
    while byte < 64 {
        starts[byte] = (8 * byte - byte / 8) as Spot;
        byte += 1;
    }
    starts
};

/// A bitboard in memory, ready to be listed.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct StoredBitboard {
    bytes: [u8; 64],
    /// The bytes that are not empty, as bits.
    filled: u64,
}

impl StoredBitboard {
    pub const EMPTY: Self = Self { bytes: [0; 64], filled: 0 };

    #[inline(always)]
    pub fn of<S: Simd>(bitboard: Bitboard<S>) -> Self {
        let bytes: u8x64<S> = bitboard.bitcast();
        Self { bytes: bytes.to_array(), filled: !bytes.simd_eq(0).to_bitmask() }
    }
}

/// Lists a bitboard's cells in reading order, for the map that starts at `origin`.
#[inline(always)]
pub fn list<S: Simd>(
    simd: S,
    StoredBitboard { bytes, filled }: &StoredBitboard,
    origin: Spot,
    deck: &mut Deck,
) {
    let origin = u32x8::splat(simd, origin);
    let mut len = 0;
    let mut pending = *filled;
    // Four bytes at a time, so that the end of the loop is easier to predict. Past the last one
    // comes the top byte, which is always empty.
    while pending != 0 {
        let mut four = [(0, 0); 4];
        for (byte, start) in &mut four {
            let index = (pending | 1 << 63).trailing_zeros() as usize;
            pending &= pending.wrapping_sub(1);
            (*byte, *start) = (bytes[index], STARTS[index]);
        }
        for (byte, start) in four {
            (set_bits_of(simd, byte) + origin + start).store_array(deck.eight_from(len));
            len += byte.count_ones() as usize;
        }
    }
    deck.set_len(len);
}

/// The indices of a word's set bits, from the lowest.
#[inline(always)]
pub fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        index
    })
}
