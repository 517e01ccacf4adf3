//! What an engine is asked to play, and how it is stopped.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::model::{Outcome, Point, Run, Score, Setup};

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

/// The turn limits that a game has yet to reach, and where their scores go.
pub struct Scorecard<'a> {
    limits: &'a [u32],
    scores: &'a mut [Score],
    /// How many limits it has passed.
    passed: usize,
}

impl<'a> Scorecard<'a> {
    /// Gives each job its share of `scores`, which has one for each limit of each job.
    pub fn for_each(
        jobs: &'a [Job],
        mut scores: &'a mut [Score],
    ) -> impl Iterator<Item = (&'a Job<'a>, Self)> {
        jobs.iter().map(move |job| {
            let scores = scores.split_off_mut(..job.limits.len()).expect("a score for each limit");
            (job, Self { limits: job.limits, scores, passed: 0 })
        })
    }

    /// The position among the job's limits of the one that the game is on its way to.
    #[inline(always)]
    pub fn next_limit(&self) -> usize {
        self.passed
    }

    /// Records the score for the limits that it answers. Returns whether the game must go on.
    #[inline(always)]
    pub fn record(&mut self, setup: &Setup, score: &Score) -> bool {
        if score.outcome(setup) != Outcome::Undecided {
            self.scores.fill(*score);
            return false;
        }
        if self.limits.first() == Some(&score.turns_played) {
            self.limits = &self.limits[1..];
            self.passed += 1;
            *self.scores.split_off_first_mut().expect("a score for each limit") = *score;
        }
        !self.limits.is_empty()
    }

    /// Records all the limits that are left, for a game that only its turns will still change.
    pub fn record_frozen(&mut self, score: &Score) {
        for (recorded, &limit) in self.scores.iter_mut().zip(self.limits) {
            *recorded = Score { turns_played: limit, ..*score };
        }
    }
}

/// Work was abandoned because the stop flag was raised.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped;

#[inline]
pub fn check(stop: &AtomicBool) -> Result<(), Stopped> {
    if stop.load(Ordering::Relaxed) { Err(Stopped) } else { Ok(()) }
}
