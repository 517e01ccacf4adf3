//! Plays a candidate's games.

use std::array::from_fn;
use std::ops::Range;
use std::sync::atomic::AtomicBool;

use rayon::prelude::*;

use super::sample::{Figures, METRICS, metric_at};
use crate::engine::{Engine, Job, Stopped};
use crate::model::{Point, Score, Setup};
use crate::plan::Metric;

/// How many games a thread takes on at a time.
const BATCH: usize = 256;

#[derive(Clone, Copy)]
pub struct Player<'a> {
    pub engine: Engine,
    pub first_seed: u64,
    pub stop: &'a AtomicBool,
    /// Is told of each batch of games that has been played.
    pub on_games: &'a (dyn Fn(u64) + Sync),
}

impl Player<'_> {
    /// Plays some of the games, counted from 0, of the point at `index`.
    ///
    /// The points take the seeds in turn. Two that differ only in their turn limit would otherwise
    /// have the same games, and the test needs them to be independent.
    pub fn play(
        &self,
        points: &[Point],
        index: usize,
        games: Range<usize>,
        has_metric: &[bool; METRICS],
    ) -> Result<Vec<Figures>, Stopped> {
        let (setup, limits) = (points[index].setup(), &[points[index].turns()]);
        let seed_of = |game| self.first_seed + (game * points.len() + index) as u64;
        let seeds: Vec<u64> = games.map(seed_of).collect();
        let play_batch = |seeds: &[u64]| {
            let jobs: Vec<Job> = seeds.iter().map(|&seed| Job { setup, seed, limits }).collect();
            let scores = self.engine.play(&jobs, self.stop)?;
            (self.on_games)(jobs.len() as u64);
            Ok(scores.iter().map(|score| figures(&setup, score, has_metric)).collect())
        };
        let batches: Vec<Result<Vec<Figures>, Stopped>> =
            seeds.par_chunks(BATCH).map(play_batch).collect();
        Ok(batches.into_iter().collect::<Result<Vec<_>, _>>()?.concat())
    }
}

fn figures(setup: &Setup, score: &Score, has_metric: &[bool; METRICS]) -> Figures {
    from_fn(|index| match metric_at(index) {
        _ if !has_metric[index] => 0,
        Metric::Mean(counter) => score.get(setup, counter),
        Metric::Share(outcome) => u32::from(score.outcome(setup) == outcome),
    })
}
