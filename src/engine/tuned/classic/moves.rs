//! The move phase of all seated games at once.
//!
//! Each seat belongs to one of several tapes, and appends its turn's moves to it. A round plays
//! one move of every tape, so that moves which are close in time never wait for each other:
//!
//! ```text
//! round     1  2  3  4  5  6
//! tape 1    a1 a2 a3 c1 c2 c3
//! tape 2    b1 b2 b3 b4 d1
//! ```
//!
//! Play pauses when a tape runs out: here after round 5, when `a`, `b` and `d` can go on with
//! their turns while `c` is still moving.

use std::array::from_fn;
use std::hint::black_box;
use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u32x8;

use super::deal::{Card, Deck};
use super::grid::{Arena, CELLS, FREE, SEATS, Step};
use super::steps::{Steps, free_around};
use crate::engine::tuned::mask::NeighbourMask;
use crate::engine::tuned::vectors::vectorized;
use crate::model::Stream;

const TAPES: usize = 12;
/// How many moves are read before any of them is written.
const BURST: usize = 4;
/// Once this many rounds are played, what is left is moved to the front, to stay in the cache.
const REWIND_AT: usize = 256;
const TAPE_LENGTH: usize = REWIND_AT + SEATS.div_ceil(TAPES) * CELLS + 8;

type Tape = [Card; TAPE_LENGTH];

/// Where a seat's next moves go.
pub struct TapeEnd {
    seat: usize,
    round: u32,
}

pub struct Tapes {
    tapes: Box<[Tape; TAPES]>,
    /// The next round to play.
    now: u32,
    tape_ends: [u32; TAPES],
    /// Where each seat's moves end on its tape.
    seat_ends: [u32; SEATS],
    /// The seats that have moves on a tape, as bits.
    moving: u64,
}

impl Tapes {
    pub fn new() -> Self {
        let tapes = Box::new([[Card::FILLER; _]; _]);
        Self { tapes, now: 0, tape_ends: [0; _], seat_ends: [0; _], moving: 0 }
    }

    #[inline(always)]
    pub fn tape_end(&self, seat: usize) -> TapeEnd {
        TapeEnd { seat, round: self.tape_ends[seat % TAPES] }
    }

    /// Writes a seat's movers, of whom there must be one at least, in a random order.
    #[inline(always)]
    pub fn append(
        &mut self,
        TapeEnd { seat, round }: TapeEnd,
        movers: &mut Deck,
        stream: &mut Stream,
    ) {
        let (tape, count) = (seat % TAPES, movers.spots().len());
        let free = &mut self.tapes[tape][round as usize..];
        movers.deal(count, stream, free.first_chunk_mut().expect("room for each seat's turn"));
        self.tape_ends[tape] = round + count as u32;
        self.seat_ends[seat] = self.tape_ends[tape];
        self.moving |= 1 << seat;
    }

    /// Plays until a tape runs out, and returns the seats whose moves are over, as bits.
    #[inline(always)]
    pub fn play(&mut self, simd: impl Simd, arena: &mut Arena, steps: &Steps) -> u64 {
        let now = self.now;
        if self.moving == 0 {
            return 0;
        }
        // A tape that is already at its end wraps round, and so is never the least.
        let ahead = self.tape_ends.map(|end| end.wrapping_sub(now + 1));
        let until = now + 1 + ahead.into_iter().fold(u32::MAX, u32::min);
        for (tape, end) in self.tapes.iter_mut().zip(&mut self.tape_ends) {
            if *end == now {
                tape[now as usize..until as usize].fill(Card::FILLER);
                *end = until;
            }
        }
        let rounds = now as usize..until as usize;
        // A call of its own gives the hottest loop all the registers.
        vectorized!(simd, play_rounds(simd, arena, steps, &self.tapes, rounds));
        self.now = until;

        let mut over = 0;
        for ends in self.seat_ends.as_chunks().0.iter().rev() {
            over = over << 8 | u32x8::load_array_ref(simd, ends).simd_le(until).to_bitmask();
        }
        let moved = self.moving & over;
        self.moving &= !moved;
        if until as usize >= REWIND_AT {
            self.rewind();
        }
        moved
    }

    fn rewind(&mut self) {
        for (tape, end) in self.tapes.iter_mut().zip(&mut self.tape_ends) {
            tape.copy_within(self.now as usize..*end as usize, 0);
            *end -= self.now;
        }
        self.seat_ends = self.seat_ends.map(|end| end.saturating_sub(self.now));
        self.now = 0;
    }
}

/// Each round is three short passes rather than one long one, and writes to the maps only in the
/// last: a write whose address is not yet known holds up every read behind it.
#[inline(always)]
fn play_rounds(
    simd: impl Simd,
    arena: &mut Arena,
    steps: &Steps,
    tapes: &[Tape; TAPES],
    rounds: Range<usize>,
) {
    let mut notes = ([NeighbourMask::default(); TAPES], [0; TAPES]);
    // Hidden from the compiler, which would otherwise merge the passes again.
    let (arena, steps, tapes, (free, chosen)) = black_box((arena, steps, tapes, &mut notes));

    #[expect(clippy::needless_range_loop, reason = "a round is an index on every tape")]
    for round in rounds.start..rounds.end.min(TAPE_LENGTH) {
        let card = |tape: usize| tapes[tape][round];
        for (tape, free) in free.iter_mut().enumerate() {
            *free = free_around(simd, arena, card(tape).spot());
        }
        black_box(());
        for (tape, step) in chosen.iter_mut().enumerate() {
            let (choice, _) = card(tape).pick(steps.count(free[tape]));
            *step = u32::from(steps.nth(free[tape], choice));
        }
        black_box(());
        for first in (0..TAPES).step_by(BURST) {
            let walks: [_; BURST] =
                from_fn(|i| (card(first + i).spot(), chosen[first + i] as Step));
            for (from, step) in walks {
                let person = arena.get(from);
                arena.set(from, FREE);
                arena.set_beside(from, step, person);
            }
        }
    }
}
