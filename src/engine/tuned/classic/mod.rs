//! The exercise's own game: `statement` and `one-try` on the walled 20×20 map, with every
//! reading and every assumption but the generator at its default.
//!
//! `phased` plays these games too. This kernel is up to a quarter faster, because its map fits in
//! two vectors and its lists have fixed sizes. It seats many games, and takes each round this loop:
//!
//! 1. the game shuffles its movers (`deal`) onto one of several tapes;
//! 2. the tapes are played side by side (`moves`), on maps of one byte a cell (`grid`), with each
//!    step looked up in a table (`steps`);
//! 3. once its moves are over, the game reads its map as sets of cells (`bands`), which show at a
//!    glance who attacks, who is bitten and who moves next (`game`).
//!
//! A game that has ended gives its seat to the next job.

mod bands;
mod deal;
mod game;
mod grid;
mod moves;
mod steps;

use std::array::from_fn;
use std::sync::atomic::AtomicBool;

use fearless_simd::Simd;

use self::bands::set_bits;
use self::game::{Scratch, SeatedGame};
use self::grid::SEATS;
use self::moves::Tapes;
use self::steps::Steps;
use super::vectors::vectorized;
use crate::engine::job::{Job, Scorecard, Stopped, check};
use crate::model::{MovePolicy, Parameter, Score};

pub const MAP_SIZE: u32 = grid::SIDE as u32;
/// The assumptions and readings that this kernel knows.
pub const KNOWN: &[Parameter] = &[Parameter::Generator];
/// With fewer games than this, most of the tapes would play nothing but filler.
pub const FEWEST_GAMES: usize = 8;

pub fn play<'a>(
    simd: impl Simd,
    policy: MovePolicy,
    jobs: impl Iterator<Item = (&'a Job<'a>, Scorecard<'a>)>,
    stop: &AtomicBool,
) -> Result<(), Stopped> {
    vectorized!(simd, {
        let (steps, mut scratch, mut tapes) = (Steps::of(policy), Scratch::new(), Tapes::new());
        let mut waiting = jobs.filter_map(|(job, mut scorecard)| {
            scorecard.record(&job.setup, &Score::default()).then_some((job, scorecard))
        });
        let mut games: [Option<SeatedGame>; SEATS] = from_fn(|_| None);
        // The seats that are between two turns, as bits.
        let mut ready: u64 = (1 << SEATS) - 1;

        while ready != 0 {
            check(stop)?;
            for seat in set_bits(ready) {
                if games[seat].is_none()
                    && let Some((job, scorecard)) = waiting.next()
                {
                    games[seat]
                        .insert(SeatedGame::new(job, seat, scorecard))
                        .place_people(simd, &mut scratch);
                }
                if let Some(game) = &mut games[seat] {
                    game.begin_turn(simd, &mut scratch, &mut tapes);
                }
            }

            ready = tapes.play(simd, &mut scratch.arena, steps);

            // Two loops, so that no game waits for the survey that it has just written.
            for seat in set_bits(ready) {
                if let Some(game) = &mut games[seat] {
                    game.survey(simd, &scratch.arena);
                }
            }
            for seat in set_bits(ready) {
                if let Some(game) = &mut games[seat] {
                    game.finish_turn(simd, &mut scratch);
                    if !game.goes_on() {
                        games[seat] = None;
                    }
                }
            }
        }
        Ok(())
    })
}
