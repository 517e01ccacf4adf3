//! The moves of many games, played side by side.
//!
//! Games deal their movers onto the lanes of a tape. A round plays one move of every lane, so moves
//! that are close in time never wait for each other:
//!
//! ```text
//! round    1  2  3  4  5  6
//! lane 1   a1 a2 b1 b2 b3 b4
//! lane 2   c1 c2 c3 d1 d2 .
//! ```
//!
//! A game that does not fit in its lane deals the rest of its movers onto the next tape.

use std::hint::{black_box, select_unpredictable};
use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{u32x16, u64x8};

use super::game::Game;
use super::steps::{Ranking, Steps};
use crate::engine::tuned::deck::{Card, Deck};
use crate::engine::tuned::grid::{FREE, Grid, STAY, Step, ZOMBIE};
use crate::engine::tuned::layout::Spot;
use crate::engine::tuned::mask::NeighbourMask;
use crate::engine::tuned::vectors::vectorized;
use crate::model::Panic;

const LANES: usize = 12;
/// Lanes are played in groups of this many.
const GROUP: usize = 4;
/// How many moves are read before any of them is written.
const BURST: usize = 2;
pub const MOST_ROUNDS: usize = 160;
/// A lane, and room for the card that an odd deal overwrites.
const PITCH: usize = MOST_ROUNDS + 2;

/// Games that are cut short leave some of their movers, so it takes more than a tape's worth to
/// fill one.
const LANES_OF_SUPPLY: usize = LANES + 3;
pub const ENOUGH_MOVERS: usize = LANES_OF_SUPPLY * MOST_ROUNDS;

/// With slack for reading eight cards at a time.
type Cards = [Card; LANES * PITCH + 8];

pub struct Tape {
    cards: Box<Cards>,
    rounds: usize,
    /// The lanes that are closed, and the cards in the next.
    lanes: usize,
    len: usize,
}

impl Tape {
    pub fn new() -> Self {
        Self { cards: Box::new([Card::default(); _]), rounds: 0, lanes: 0, len: 0 }
    }

    /// Empties the tape, and sets its length so that these games and movers will fill it.
    #[inline(always)]
    pub fn rewind(&mut self, games: usize, movers: usize) {
        let rounds = movers.div_ceil(games.min(LANES_OF_SUPPLY));
        (self.rounds, self.lanes, self.len) = (rounds.next_multiple_of(2).min(MOST_ROUNDS), 0, 0);
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.lanes >= LANES
    }

    /// Adds to the deck where the movers of a played hand ended up. On a torus that may be a copy.
    #[inline(always)]
    pub fn add_destinations<S: Simd>(&self, simd: S, hand: Range<usize>, deck: &mut Deck) {
        let len = deck.len();
        let (cards, room) = (&self.cards[hand.start..], &mut deck.room()[len..]);
        let mut done = 0;
        while done < hand.end - hand.start {
            let cards: &[Card; 8] = cards[done..].first_chunk().expect("the tape has slack");
            let words = u64x8::from_fn(
                simd,
                #[inline(always)]
                |index| cards[index].word(),
            );
            // The low half of each word becomes the spot plus the step.
            let (first, second) = (words + (words >> 32)).bitcast::<u32x16<S>>().split();
            (first.unzip_low(second) - Spot::from(STAY)).store_slice(&mut room[done..][..8]);
            done += 8;
        }
        deck.set_len(len + hand.end - hand.start);
    }

    /// Deals as many of a game's movers as the lane has room for, and returns where they lie.
    #[inline(always)]
    pub fn deal(&mut self, game: &mut Game) -> Range<usize> {
        let start = self.lanes * PITCH + self.len;
        let count = game.deal(self.rounds - self.len, &mut self.cards[start..]);
        self.len += count;
        if self.rounds - self.len < 2 {
            self.cards[start + count] = Card::default();
            (self.lanes, self.len) = (self.lanes + 1, 0);
        }
        start..start + count
    }

    /// Plays every move, and notes its step on its card. Under `pursuit`, `rankings` has one for
    /// each mover's spot.
    #[inline(always)]
    pub fn play(
        &mut self,
        simd: impl Simd,
        grid: &mut Grid,
        steps: &Steps,
        rankings: Option<&[Ranking]>,
        panic: Panic,
    ) {
        // A default card is a move on spot 0, which lies among walls and does nothing.
        while self.len > 0 || !self.lanes.is_multiple_of(GROUP) {
            self.cards[self.lanes * PITCH..][self.len..self.rounds].fill(Card::default());
            (self.lanes, self.len) = (self.lanes + 1, 0);
        }
        let (cards, size) = (&mut *self.cards, [self.lanes, self.rounds]);
        // The common cases are compiled apart, without the tests that the others need.
        macro_rules! play_with {
            ($grid:expr, $rankings:expr, $panic:expr) => {
                vectorized!(
                    simd,
                    play_rounds(
                        $grid,
                        cards,
                        size,
                        #[inline(always)]
                        |grid, card| { choose_step(simd, grid, steps, $rankings, $panic, card) }
                    )
                )
            };
        }
        match (grid.layout.wraps, rankings, panic) {
            (false, None, Panic::TurnStart) => match steps.one_try() {
                Some(try_once) => {
                    vectorized!(simd, play_rounds(grid.walled(), cards, size, try_once))
                }
                None => play_with!(grid.walled(), None, Panic::TurnStart),
            },
            (false, None, Panic::OwnMove) => play_with!(grid.walled(), None, Panic::OwnMove),
            (false, Some(ranks), Panic::TurnStart) => {
                play_with!(grid.walled(), Some(ranks), Panic::TurnStart)
            }
            (true, _, Panic::TurnStart) => play_with!(grid.local(), rankings, Panic::TurnStart),
            (_, _, Panic::OwnMove) => play_with!(grid.local(), rankings, Panic::OwnMove),
        }
    }
}

#[inline(always)]
fn choose_step(
    simd: impl Simd,
    grid: &Grid,
    steps: &Steps,
    rankings: Option<&[Ranking]>,
    panic: Panic,
    card: Card,
) -> Step {
    let mut free = grid.look(simd, card.spot(), FREE, ZOMBIE);
    if panic == Panic::OwnMove {
        let stays = grid.is_calm_victim(simd, card.spot());
        free = select_unpredictable(stays, NeighbourMask::default(), free);
    }
    if let Some(rankings) = rankings {
        free = rankings[card.spot() as usize].best(free);
    }
    steps.pick(free, card)
}

/// A round chooses every lane's step before it writes to any map, because a write whose address is
/// not yet known holds up every read behind it.
#[inline(always)]
fn play_rounds(
    mut grid: Grid,
    cards: &mut Cards,
    [lanes, rounds]: [usize; 2],
    choose_step: impl Fn(&Grid, Card) -> Step,
) {
    let groups = || (0..LANES).step_by(GROUP).take_while(|&first| first < lanes);
    for round in 0..rounds {
        let cards: &mut [Card; (LANES - 1) * PITCH + 1] =
            cards[round..].first_chunk_mut().expect("a round");
        for first in groups() {
            for lane in first..first + GROUP {
                let card = &mut cards[lane * PITCH];
                card.set_note(choose_step(&grid, *card).into());
            }
        }
        // Hidden from the compiler, which would otherwise merge the passes.
        let cards = black_box(cards);
        for first in groups() {
            for pair in (first..first + GROUP).step_by(BURST) {
                let moves: [_; BURST] = std::array::from_fn(|lane| {
                    let card = &cards[(pair + lane) * PITCH];
                    (card.spot(), card.note() as Step)
                });
                for (spot, step) in moves {
                    let person = grid.get(spot);
                    grid.set(spot, FREE);
                    grid.set_after(spot, step, person);
                }
            }
        }
    }
}
