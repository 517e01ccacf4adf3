//! Plays batches of games, and picks the fastest way to play each.

mod tuned;

use std::sync::atomic::{AtomicBool, Ordering};

use fearless_simd::Level;
use rayon::prelude::*;

use self::tuned::Tuned;
use crate::model::{Game, Point, Run, Score, Setup};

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

/// A game to play, and the turn limits at which to read it.
#[derive(Clone, Copy, Debug)]
pub struct Job<'a> {
    /// What the game starts from.
    pub setup: Setup,
    /// Its seed.
    pub seed: u64,
    /// In ascending order.
    pub limits: &'a [u32],
}

impl Job<'_> {
    /// The job's rows, given its scores.
    pub fn runs(&self, scores: &[Score]) -> impl Iterator<Item = Run> {
        let Self { setup, seed, limits } = *self;
        let run = move |(&turns, &score)| Run { point: Point { setup, turns }, seed, score };
        limits.iter().zip(scores).map(run)
    }
}

/// Work was abandoned because the stop flag was raised.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped;

impl Engine {
    /// Plays the jobs, and returns a score for each limit of each, in order. `stop` is looked at
    /// every turn.
    pub fn play(self, jobs: &[Job], stop: &AtomicBool) -> Result<Vec<Score>, Stopped> {
        let rows = |jobs: &[Job]| jobs.iter().map(|job| job.limits.len()).sum();
        let mut scores = vec![Score::default(); rows(jobs)];
        let mut unfilled = &mut scores[..];
        let same_world = |a: &Job, b: &Job| {
            let world = |setup| Setup { zombies: 0, victims: 0, hunters: 0, ..setup };
            world(a.setup) == world(b.setup)
        };
        for jobs in jobs.chunk_by(same_world) {
            let scores;
            (scores, unfilled) = unfilled.split_at_mut(rows(jobs));
            match self.tuned(&jobs[0].setup) {
                Some(tuned) => tuned.play(jobs, scores, stop)?,
                None => play_plainly(jobs, scores, stop)?,
            }
        }
        Ok(scores)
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

    pub(crate) fn is_tuned(self, setup: &Setup) -> bool {
        self.tuned(setup).is_some()
    }

    /// With fewer games at a time than this, each takes longer.
    pub(crate) fn efficient_batch(self, setup: &Setup) -> u64 {
        if self.is_tuned(setup) { 4 * tuned::SEATS as u64 } else { 1 }
    }

    /// The name of the code that plays this setup on this processor.
    pub(crate) fn path_name(self, setup: &Setup) -> String {
        match self.tuned(setup) {
            Some(tuned) => format!("tuned, {}", tuned.instruction_set()),
            None => "reference".to_owned(),
        }
    }

    fn tuned(self, setup: &Setup) -> Option<Tuned> {
        match self {
            Self::Auto => Tuned::new(setup, Level::new()),
            Self::Portable => Tuned::new(setup, Level::baseline()),
            Self::Reference => None,
        }
    }
}

fn play_plainly(jobs: &[Job], scores: &mut [Score], stop: &AtomicBool) -> Result<(), Stopped> {
    let mut scores = scores.iter_mut();
    for job in jobs {
        check(stop)?;
        let mut game = Game::new(job.setup, job.seed);
        for (&limit, score) in job.limits.iter().zip(&mut scores) {
            while game.score().turns_played < limit && game.step() {
                check(stop)?;
            }
            *score = game.score();
        }
    }
    Ok(())
}

#[inline]
pub fn check(stop: &AtomicBool) -> Result<(), Stopped> {
    if stop.load(Ordering::Relaxed) { Err(Stopped) } else { Ok(()) }
}

#[cfg(test)]
mod tests;
