//! Sets of cells as bits, on which "who stands next to a zombie?" is a few vector shifts.
//!
//! Bit n stands for spot n of a map, so the border has its bits too.

use fearless_simd::prelude::*;
use fearless_simd::{u8x64, u32x8, u64x8};

use crate::engine::tuned::deck::Deck;
use crate::engine::tuned::layout::Spot;
use crate::engine::tuned::vectors::set_bits_of;

/// The bits of 512 consecutive spots.
pub type Block<S> = u64x8<S>;
const BLOCK_BYTES: usize = 64;

/// A board starts with an empty block, which reaches further than any row is long. It has room for
/// every block that a byte can number and for any [`Shift`], so that reading it needs no checks.
const BLOCKS: usize = 256 + 6;

#[repr(align(64))]
pub struct Bitboard([[u8; BLOCK_BYTES]; BLOCKS]);

impl Bitboard {
    pub const EMPTY: Self = Self([[0; _]; _]);
    pub const WORDS: usize = 256 * BLOCK_BYTES / 8;

    /// How many blocks this many spots take.
    pub fn blocks(span: usize) -> u8 {
        span.div_ceil(8 * BLOCK_BYTES) as u8
    }

    #[inline(always)]
    fn bytes_mut(&mut self) -> &mut [u8] {
        self.0[1..].as_flattened_mut()
    }

    #[inline(always)]
    pub fn insert(&mut self, spot: Spot) {
        self.insert_if(spot, true);
    }

    #[inline(always)]
    pub fn insert_if(&mut self, spot: Spot, is_wanted: bool) {
        self.bytes_mut()[spot as usize / 8] |= u8::from(is_wanted) << (spot % 8);
    }

    #[inline(always)]
    pub fn contains(&self, spot: Spot) -> bool {
        self.0[1..].as_flattened()[spot as usize / 8] >> (spot % 8) & 1 == 1
    }

    #[inline(always)]
    pub fn set_half_word(&mut self, word: usize, half: usize, bits: u32) {
        self.bytes_mut().as_chunks_mut().0[2 * word + half] = bits.to_le_bytes();
    }

    #[inline(always)]
    pub fn block<S: Simd>(&self, simd: S, block: u8) -> Block<S> {
        u8x64::load_array_ref(simd, &self.0[1 + usize::from(block)]).bitcast()
    }

    #[inline(always)]
    pub fn set_block<S: Simd>(&mut self, block: u8, bits: Block<S>) {
        bits.bitcast::<u8x64<S>>().store_array(&mut self.0[1 + usize::from(block)]);
    }

    /// The spots of a block that have a member among their 4 neighbours, and those that have one
    /// among their 8 or are one themselves.
    #[inline(always)]
    pub fn neighbours<S: Simd>(&self, simd: S, block: u8, shifts: &RowShifts) -> [Block<S>; 2] {
        let bytes = self.0[block.into()..][..6].as_flattened();
        let level = Row::at(simd, bytes, &const { Shift::by(0) });
        let vertical = Row::at(simd, bytes, &shifts.up).or(Row::at(simd, bytes, &shifts.down));
        let all = vertical.or(level);
        [vertical.middle() | level.sides(), all.middle() | all.sides()]
    }
}

/// How to read the rows above and below a block.
pub struct RowShifts {
    up: Shift,
    down: Shift,
}

impl RowShifts {
    pub fn new(stride: usize) -> Self {
        Self { up: Shift::by(-(stride as isize)), down: Shift::by(stride as isize) }
    }
}

/// Where a [`Row`]'s left neighbours start, counted from the block before.
struct Shift {
    byte: u8,
    bits: [u32; 2],
}

impl Shift {
    const fn by(spots: isize) -> Self {
        let position = 8 * BLOCK_BYTES as isize + spots - 1;
        let bit = position as u32 % 8;
        Self { byte: (position / 8) as u8, bits: [bit, 14 - bit] }
    }
}

/// A block's worth of bits from any position, with one more on either side of each 64. That is too
/// many for a lane, so they are read twice, and the two readings overlap.
#[derive(Clone, Copy)]
struct Row<S: Simd> {
    /// The low bits of each spot's left neighbour.
    left: Block<S>,
    /// The high bits of each spot's right neighbour.
    right: Block<S>,
}

impl<S: Simd> Row<S> {
    #[inline(always)]
    fn at(simd: S, bytes: &[u8], shift: &Shift) -> Self {
        let byte = usize::from(shift.byte);
        let low: Block<S> = u8x64::from_slice(simd, &bytes[byte..][..64]).bitcast();
        let high: Block<S> = u8x64::from_slice(simd, &bytes[byte + 2..][..64]).bitcast();
        Self { left: low >> shift.bits[0], right: high << shift.bits[1] }
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self { left: self.left | other.left, right: self.right | other.right }
    }

    #[inline(always)]
    fn middle(self) -> Block<S> {
        self.left >> 1 | self.right << 1
    }

    #[inline(always)]
    fn sides(self) -> Block<S> {
        self.left | self.right << 2 | self.left >> 2 | self.right
    }
}

/// For each byte of a block, and one more, the spot of its first bit.
static STARTS: [Spot; BLOCK_BYTES + 1] = {
    let mut starts = [0; _];
    let mut byte = 0;
    while byte < BLOCK_BYTES {
        starts[byte] = 8 * byte as Spot;
        byte += 1;
    }
    starts
};

/// Makes the deck hold a board's spots in reading order, for the map that starts at `origin`.
#[inline(always)]
pub fn list<S: Simd>(simd: S, board: &Bitboard, blocks: u8, origin: Spot, deck: &mut Deck) {
    let (room, mut len) = (deck.room(), 0);
    for (block, bytes) in board.0[1..][..blocks.into()].iter().enumerate() {
        let first = u32x8::splat(simd, origin + (8 * BLOCK_BYTES * block) as Spot);
        let mut pending = !u8x64::load_array_ref(simd, bytes).simd_eq(0).to_bitmask();
        if pending.count_ones() > 28 {
            let mut start = first;
            let used = BLOCK_BYTES - pending.leading_zeros() as usize;
            for &word in &bytes.as_chunks::<8>().0[..used.div_ceil(8)] {
                let (room, mut added) = (&mut room[len..][..64], 0);
                for byte in word {
                    added += list_byte(byte, start, &mut room[added..]);
                    start += 8;
                }
                len += added;
            }
            continue;
        }
        // Four bytes at a time, so that the end of the loop is easier to predict. Past the last one
        // comes an extra byte, which is empty.
        let mut padded = [0; BLOCK_BYTES + 1];
        padded[..BLOCK_BYTES].copy_from_slice(bytes);
        while pending != 0 {
            let mut four = [(0, 0); 4];
            for (byte, start) in &mut four {
                let index = pending.trailing_zeros() as usize;
                (*byte, *start) = (padded[index], STARTS[index]);
                pending &= pending.wrapping_sub(1);
            }
            let (room, mut added) = (&mut room[len..][..32], 0);
            for (byte, start) in four {
                added += list_byte(byte, first + start, &mut room[added..]);
            }
            len += added;
        }
    }
    deck.set_len(len);
}

/// Writes the spots of a byte's bits, and then anything, eight in all. Returns how many there are.
#[inline(always)]
pub fn list_byte<S: Simd>(byte: u8, start: u32x8<S>, room: &mut [Spot]) -> usize {
    (set_bits_of(start.simd, byte) + start).store_slice(&mut room[..8]);
    usize::from(byte).count_ones() as usize
}
