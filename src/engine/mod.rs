//! Plays batches of games.
//!
//! The engine in `tuned` may decline a setup. The reference engine, which is [`Game`] played a job
//! at a time, plays whatever it declines, and is there to check it.

mod census;
mod frozen;
mod job;
mod tuned;

use std::sync::atomic::AtomicBool;

use rayon::prelude::*;

pub use self::census::{CellCounts, Census};
use self::frozen::FreezeWatch;
use self::job::Scorecard;
pub use self::job::{Job, Stopped, check};
use self::tuned::{Batch, InstructionSet, World};
use crate::model::{Game, Score, Setup};

/// Which code plays the games. All give the same rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// The fastest that this processor supports.
    #[default]
    Auto,
    /// The tuned engine, with no instruction that needs a particular processor.
    Portable,
    /// The plain engine that reads like the rules.
    Reference,
}

impl Engine {
    /// Every engine.
    pub const ALL: &[Self] = &[Self::Auto, Self::Portable, Self::Reference];

    /// Its name in lower case.
    pub fn name(self) -> &'static str {
        ["auto", "portable", "reference"][self as usize]
    }

    /// Plays the jobs, and returns a score for each limit of each, in order. `stop` is looked at
    /// every turn.
    #[doc(hidden)]
    pub fn play(self, jobs: &[Job], stop: &AtomicBool) -> Result<Vec<Score>, Stopped> {
        play_with(self.instruction_set(), jobs, None, stop)
    }

    /// Plays every turn of the jobs, and adds them to a census. They must all have its map size
    /// and the same limits.
    pub(crate) fn take_census(
        self,
        jobs: &[Job],
        census: &mut Census,
        stop: &AtomicBool,
    ) -> Result<(), Stopped> {
        play_with(self.instruction_set(), jobs, Some(census), stop).map(drop)
    }

    /// As [`play`](Self::play), shared out over the current rayon pool.
    pub(crate) fn play_on_all_threads(
        self,
        jobs: &[Job],
        stop: &AtomicBool,
    ) -> Result<Vec<Score>, Stopped> {
        let Some(first) = jobs.first() else { return Ok(Vec::new()) };
        let threads = rayon::current_num_threads();
        let least = (self.efficient_batch(&first.setup) as usize).min(jobs.len().div_ceil(threads));
        let size = jobs.len().div_ceil(4 * threads - 3).max(least);
        let parts = jobs.par_chunks(size).with_max_len(1).map(|jobs| self.play(jobs, stop));
        Ok(parts.collect::<Result<Vec<_>, _>>()?.concat())
    }

    /// About how long a game of this many turns takes, in moves of the tuned engine.
    pub(crate) fn cost(self, setup: &Setup, turns: u32) -> f64 {
        let (start, turn) = match self {
            Self::Auto | Self::Portable => (setup.map_size.pow(2) / 16, 12 + setup.people()),
            Self::Reference => (0, setup.plain_turn_cost()),
        };
        f64::from(start) + f64::from(turns + 1) * f64::from(turn)
    }

    /// With fewer games at a time than this, each takes longer.
    pub(crate) fn efficient_batch(self, setup: &Setup) -> u64 {
        match self {
            Self::Auto | Self::Portable => {
                World::of(setup).map_or(1, |world| world.efficient_batch(setup.people()))
            }
            Self::Reference => 1,
        }
    }

    /// The name of the code that plays the games on this processor.
    pub(crate) fn path_name(self) -> String {
        match self.instruction_set() {
            Some(instructions) => format!("tuned, {}", instructions.name()),
            None => "reference".to_owned(),
        }
    }

    /// That of the tuned engine, unless this is the reference.
    fn instruction_set(self) -> Option<InstructionSet> {
        match self {
            // The tuned engine reads neighbouring bytes as one little-endian word.
            _ if cfg!(target_endian = "big") => None,
            Self::Auto => Some(InstructionSet::best()),
            Self::Portable => Some(InstructionSet::portable()),
            Self::Reference => None,
        }
    }
}

/// With no instruction set, the reference engine plays.
fn play_with(
    instructions: Option<InstructionSet>,
    jobs: &[Job],
    mut census: Option<&mut Census>,
    stop: &AtomicBool,
) -> Result<Vec<Score>, Stopped> {
    let rows = |jobs: &[Job]| jobs.iter().map(|job| job.limits.len()).sum();
    let mut scores = vec![Score::default(); rows(jobs)];
    let mut unfilled = &mut scores[..];
    let are_alike =
        |a: &Job, b: &Job| a.setup == b.setup || World::of(&a.setup) == World::of(&b.setup);
    for jobs in jobs.chunk_by(are_alike) {
        let scores;
        (scores, unfilled) = unfilled.split_at_mut(rows(jobs));
        let census = census.as_deref_mut();
        match (instructions, World::of(&jobs[0].setup)) {
            (Some(instructions), Some(world)) => {
                tuned::play(instructions, Batch { world, jobs, scores, census, stop })?;
            }
            _ => play_plainly(jobs, scores, census, stop)?,
        }
    }
    Ok(scores)
}

fn play_plainly(
    jobs: &[Job],
    scores: &mut [Score],
    mut census: Option<&mut Census>,
    stop: &AtomicBool,
) -> Result<(), Stopped> {
    for (job, mut scorecard) in Scorecard::for_each(jobs, scores) {
        check(stop)?;
        let mut game = Game::new(job.setup, job.seed);
        let mut watch = FreezeWatch::new(&job.setup);
        loop {
            let limit = scorecard.next_limit();
            let goes_on = scorecard.record(&job.setup, &game.score());
            if let Some(census) = &mut census {
                census.count_events(limit, &game);
                if !goes_on || scorecard.next_limit() > limit {
                    census.count_people(limit, &game, goes_on);
                }
            }
            if !goes_on {
                break;
            }
            let map = || game.map().clone();
            if census.is_none() && watch.finds_frozen(&job.setup, &game.score(), &map) {
                scorecard.record_frozen(&game.score());
                break;
            }
            check(stop)?;
            game.step();
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests;
