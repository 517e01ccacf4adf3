//! Cuts into chunks a plan whose points stop once their intervals are narrow enough.
//!
//! How many games a series needs is known only as they are played. So this source plays them
//! itself, in waves over the next few series, and the chunks that it hands on only need encoding.
//! A wave never takes a series past the first check that it could pass, so no game is wasted.

use std::collections::VecDeque;
use std::time::Instant;

use super::chunk::{Chunk, Games, Recall, Source};
use super::context::Sweep;
use super::cursor::{Cursors, SeriesCursor, cursors};
use super::pace::{Pace, Weight};
use super::progress::SweepState;
use super::stopping::{is_narrow, most_in_doubt};
use crate::engine::Stopped;
use crate::model::Score;
use crate::plan::CHECK_EVERY;
use crate::stats::wilson_half_width;

/// The most scores held for series that wait for an earlier one, and the most in one wave.
const HELD_SCORES: usize = 200_000;
/// The most series that are under way at once, for each thread.
const SERIES_PER_THREAD: usize = 8;
/// A wave takes about as long as this many chunks.
const CHUNKS_PER_WAVE: f64 = 6.0;

/// A series that is under way.
struct Active<'p> {
    /// The next game to play.
    played: SeriesCursor<'p>,
    /// The next game to put into a chunk.
    handed_on: SeriesCursor<'p>,
    /// The scores of the games that are played, but not in a chunk yet.
    scores: VecDeque<Score>,
    /// For each limit, how often each outcome came up.
    outcomes: Vec<[u64; 3]>,
}

impl Active<'_> {
    /// The games up to the first check that could pass, were they all to go the likelier way.
    fn games_needed(&self, margin: f64, at_most: u64) -> u64 {
        let doubt = self.outcomes.iter().map(|&counts| most_in_doubt(counts)).max().unwrap_or(0);
        let (done, at_most) = (self.played.done, at_most.min(self.played.left()));
        let mut checks = (done / CHECK_EVERY + 1..).map(|check| check * CHECK_EVERY);
        let first =
            checks.find(|&runs| runs >= done + at_most || wilson_half_width(doubt, runs) <= margin);
        first.map_or(at_most, |runs| (runs - done).min(at_most))
    }

    fn count(&mut self, scores: &[Score], margin: f64) {
        let series = self.played.series;
        for (index, score) in (0..series.limits.len()).cycle().zip(scores) {
            self.outcomes[index][score.outcome(&series.setup) as usize] += 1;
        }
        self.scores.extend(scores);
        let runs = self.played.done;
        if runs.is_multiple_of(CHECK_EVERY)
            && self.outcomes.iter().all(|&counts| is_narrow(counts, margin))
        {
            self.played.end_at(runs);
            self.handed_on.end_at(runs);
        }
    }
}

pub struct Margin<'p> {
    sweep: Sweep<'p>,
    margin: f64,
    cursors: Cursors<'p>,
    active: VecDeque<Active<'p>>,
}

impl<'p> Margin<'p> {
    pub fn new(sweep: Sweep<'p>, margin: f64, progress: &SweepState) -> Self {
        let cursors = cursors(sweep.plan, sweep.shard, progress.position);
        let mut source = Self { sweep, margin, cursors, active: VecDeque::new() };
        source.admit();
        if let Some(first) = source.active.front_mut() {
            first.outcomes = progress.open.outcomes().take(first.outcomes.len()).collect();
        }
        source
    }

    fn admit(&mut self) {
        let room = SERIES_PER_THREAD * self.sweep.threads - self.active.len();
        self.active.extend(self.cursors.by_ref().take(room).map(|cursor| Active {
            played: cursor,
            handed_on: cursor,
            scores: VecDeque::new(),
            outcomes: vec![[0; 3]; cursor.series.limits.len()],
        }));
    }

    fn play_wave<E: From<Stopped>>(
        &mut self,
        pace: &mut Pace,
        recall: &mut Recall<E>,
    ) -> Result<(), E> {
        let Sweep { plan, engine, threads, stop, .. } = self.sweep;
        let held: usize = self.active.iter().map(|active| active.scores.len()).sum();
        let allowed_cost = pace.chunk_cost() * CHUNKS_PER_WAVE * threads as f64;
        let (mut games, mut taken) = (Games::default(), Vec::new());
        let (mut cost, mut rows) = (0.0, 0);

        for (index, active) in self.active.iter_mut().enumerate() {
            let series = active.played.series;
            let game = Weight::of_game(series, engine, false);
            // The first series is handed on as it goes, so what the others hold cannot stall it.
            let room = HELD_SCORES.saturating_sub(rows + if index == 0 { 0 } else { held });
            let time = ((allowed_cost - cost) / game.cost).ceil() as u64;
            let time = if index == 0 { time.max(threads as u64) } else { time };
            let count =
                active.games_needed(self.margin, time.min((room / series.limits.len()) as u64));
            let mut recalled = false;
            for _ in 0..count {
                recalled = games.push(active.played.next_job(plan), recall)?;
            }
            cost += game.cost * count as f64;
            rows += series.limits.len() * count as usize;
            taken.push(series.limits.len() * count as usize);
            // Stored games are read in order, so later series wait until this one's are used up.
            if recalled || count == 0 && active.played.left() > 0 {
                break;
            }
        }

        let started = Instant::now();
        let scores = games.scores(|jobs| engine.play_on_all_threads(jobs, stop))?;
        if games.unknown() == games.jobs.len() {
            pace.learn(cost, started.elapsed() * threads as u32);
        }
        let mut scores = &scores[..];
        for (active, rows) in self.active.iter_mut().zip(taken).filter(|(_, rows)| *rows > 0) {
            let own;
            (own, scores) = scores.split_at(rows);
            active.count(own, self.margin);
        }
        Ok(())
    }
}

impl<'p, E: From<Stopped>> Source<'p, E> for Margin<'p> {
    fn next_chunk(
        &mut self,
        pace: &mut Pace,
        recall: &mut Recall<E>,
    ) -> Result<Option<Chunk<'p>>, E> {
        self.admit();
        let Some(first) = self.active.front() else { return Ok(None) };
        let mut chunk = Chunk { start: first.handed_on.position(), ..Chunk::default() };
        if first.scores.is_empty() {
            self.play_wave(pace, recall)?;
        }
        let mut budget = pace.budget();
        while let Some(Active { handed_on, scores, .. }) = self.active.front_mut() {
            let game = Weight::of_game(handed_on.series, self.sweep.engine, true);
            let (_, room) = budget.room_for(game);
            if scores.is_empty() || room == 0 {
                break;
            }
            let job = handed_on.next_job(self.sweep.plan);
            chunk.games.push_played(job, scores.drain(..job.limits.len()));
            budget.spend(game, 1);
            chunk.end = handed_on.position();
            if handed_on.left() == 0 {
                self.active.pop_front();
            }
        }
        Ok(Some(chunk))
    }
}
