//! The tuned engine: `statement` and `one-try` on the 20×20 map.
//!
//! Within a game each move must wait for the one before it, which leaves a processor mostly idle.
//! So this engine seats many games at once, and takes each round this loop:
//!
//! 1. the game shuffles its movers (`deal`) onto one of several tapes;
//! 2. the tapes are played side by side (`moves`), on maps of one byte a cell (`grid`), with each
//!    step looked up in a table (`steps`);
//! 3. once its moves are over, the game reads its map as sets of cells (`plane`), which show at a
//!    glance who attacks, who is bitten and who moves next (`game`).
//!
//! A game that has ended gives its seat to the next job. Whatever leads to a vector instruction is
//! `#[inline(always)]`, so that it is compiled anew for each instruction set.

mod deal;
mod game;
mod grid;
mod moves;
mod plane;
mod steps;

use std::array::from_fn;
use std::sync::atomic::AtomicBool;

use fearless_simd::{Level, Simd, dispatch};

use self::game::{SeatedGame, Workbench};
pub use self::grid::SEATS;
use self::moves::Tapes;
use self::plane::set_bits;
use self::steps::Steps;
use super::{Job, Stopped, check};
use crate::model::{Score, Setup};

/// The tuned engine for one rule set and one instruction set.
#[derive(Clone, Copy)]
pub struct Tuned {
    level: Level,
    steps: &'static Steps,
}

impl Tuned {
    /// The engine for this setup's rules and map, if there is one.
    pub fn new(setup: &Setup, level: Level) -> Option<Self> {
        if setup.departures().next().is_some() {
            return None;
        }
        let steps = Steps::of(setup.rules).filter(|_| setup.map_size as usize == grid::SIDE)?;
        Some(Self { level, steps })
    }

    /// The instruction set's name, such as `avx2`.
    pub fn instruction_set(self) -> String {
        let level = format!("{:?}", self.level);
        level.split('(').next().unwrap_or_default().to_lowercase()
    }

    /// Fills in a score for each limit of each job.
    pub fn play(
        self,
        jobs: &[Job],
        scores: &mut [Score],
        stop: &AtomicBool,
    ) -> Result<(), Stopped> {
        let waiting = Waiting { jobs: jobs.iter(), scores };
        dispatch!(self.level, simd => play(simd, self.steps, waiting, stop))
    }
}

/// The jobs that have no seat yet, and the scores that they will fill in.
struct Waiting<'a> {
    jobs: std::slice::Iter<'a, Job<'a>>,
    scores: &'a mut [Score],
}

impl<'a> Waiting<'a> {
    /// Starts the next game that has a turn to play.
    #[inline(always)]
    fn seat(
        &mut self,
        simd: impl Simd,
        seat: usize,
        bench: &mut Workbench,
    ) -> Option<SeatedGame<'a>> {
        loop {
            let job = self.jobs.next()?;
            let mut game =
                SeatedGame::new(job, seat, self.scores.split_off_mut(..job.limits.len())?);
            if game.report_and_go_on() {
                game.place_people(simd, bench);
                return Some(game);
            }
        }
    }
}

#[inline(always)]
fn play(
    simd: impl Simd,
    steps: &Steps,
    mut waiting: Waiting,
    stop: &AtomicBool,
) -> Result<(), Stopped> {
    let mut bench = Workbench::new();
    let mut tapes = Tapes::new();
    let mut games: [Option<SeatedGame>; SEATS] = from_fn(|_| None);
    // The seats that are between two turns, as bits.
    let mut ready: u64 = (1 << SEATS) - 1;

    while ready != 0 {
        check(stop)?;
        for seat in set_bits(ready) {
            if games[seat].is_none() {
                games[seat] = waiting.seat(simd, seat, &mut bench);
            }
            if let Some(game) = &mut games[seat] {
                game.begin_turn(simd, &mut bench, &mut tapes);
            }
        }

        ready = tapes.play(simd, &mut bench.arena, steps);

        // Two loops, so that no game waits for the survey that it has just written.
        for seat in set_bits(ready) {
            if let Some(game) = &mut games[seat] {
                game.survey(simd, &bench.arena);
            }
        }
        for seat in set_bits(ready) {
            if let Some(game) = &mut games[seat] {
                game.finish_turn(simd, &mut bench);
                if !game.report_and_go_on() {
                    games[seat] = None;
                }
            }
        }
    }
    Ok(())
}
