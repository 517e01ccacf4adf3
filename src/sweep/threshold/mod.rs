//! Answers a threshold question: one search for each target and combination of the others.
//!
//! A search starts from nothing and sizes its batches by its own counts, so an answer depends neither
//! on the threads nor on which other answers are asked for.

mod answer;
mod evidence;
mod results;
mod search;

use std::collections::BTreeMap;
use std::slice;
use std::sync::atomic::AtomicBool;

pub use self::answer::{Answer, Bracket};
pub use self::results::{FinishedSearch, Measurement, Probe, Threshold, ThresholdResults};
pub use self::search::MIN_BUDGET;
use self::search::Request;
use super::SeriesTally;
use crate::engine::{Engine, Job, Stopped};
use crate::model::{Counter, Outcome, Point, Score, Setup};
use crate::plan::{Candidates, Goal, Series, ThresholdQuestion};
use crate::stats::Histogram;

/// A question, and how to play its games.
#[derive(Clone, Copy)]
pub struct ThresholdSearch<'a> {
    pub question: &'a ThresholdQuestion,
    pub engine: Engine,
    pub stop: &'a AtomicBool,
    /// Is told after each batch how many more games have been played.
    pub on_games: &'a (dyn Fn(u64) + Sync),
}

impl ThresholdSearch<'_> {
    /// Searches for one answer, on the current rayon pool.
    pub fn answer(self, others: Point, target: f64) -> Result<FinishedSearch, Stopped> {
        let (aim, candidates) = (&self.question.aim, &self.question.candidates_for(others));
        let widest = aim.widest_bracket();
        let is_narrow_enough =
            |low, high| Some(candidates.get(high) - candidates.get(low)) <= widest;
        let request = Request {
            candidates: candidates.len(),
            target,
            budget: aim.max_runs,
            is_narrow_enough: if widest.is_some() { Some(&is_narrow_enough) } else { None },
        };
        let mut games = PlayedGames { search: self, others, candidates, tallies: BTreeMap::new() };
        let answer = search::search(&mut games, request)?.map(|index| candidates.get(index));

        let mut probes = Vec::new();
        for (point, (_, tally)) in &games.tallies {
            let series = Series { setup: point.setup, limits: slice::from_ref(&point.turns) };
            let turns_played = tally.turns_played(1).try_into().unwrap_or(u64::MAX);
            probes.extend(tally.summaries(series).map(|summary| Probe { summary, turns_played }));
        }
        let runs = probes.iter().map(|probe| probe.summary.runs()).sum();
        Ok(FinishedSearch { threshold: Threshold { others, target, answer, runs }, probes })
    }
}

/// The games of one answer. At each point their seeds count up from the first.
struct PlayedGames<'a> {
    search: ThresholdSearch<'a>,
    others: Point,
    candidates: &'a Candidates,
    /// The number of games at each point, and what they came to.
    tallies: BTreeMap<Point, (u64, SeriesTally)>,
}

impl search::Games for PlayedGames<'_> {
    type Error = Stopped;

    fn play(&mut self, index: u64, games: u64, values: &mut Histogram) -> Result<u32, Stopped> {
        let ThresholdSearch { question, engine, stop, on_games } = self.search;
        let point =
            question.at(self.others, self.candidates.get(index)).expect("the candidate fits");
        let (setup, limits, goal) = (point.setup, &[point.turns], question.aim.goal);
        let (played, tally) = self.tallies.entry(point).or_default();
        let next_seed = question.keys.first_seed + *played;
        let jobs: Vec<Job> =
            (next_seed..next_seed + games).map(|seed| Job { setup, seed, limits }).collect();
        for score in engine.play_on_all_threads(&jobs, stop)? {
            tally.add(&setup, &[score], question.keys.counters());
            values.add(value_of(goal, &setup, &score), 1);
        }
        *played += games;
        on_games(games);
        Ok(if goal == Goal::VictimsSaved { setup.victims } else { 1 })
    }
}

/// What a game counts for: a win is 1, and so is each victim who is saved.
fn value_of(goal: Goal, setup: &Setup, score: &Score) -> u32 {
    match goal {
        Goal::HumansWin => (score.outcome(setup) == Outcome::HumansWin).into(),
        Goal::ZombiesWin => (score.outcome(setup) == Outcome::ZombiesWin).into(),
        Goal::VictimsSaved => score.get(setup, Counter::VictimsLeft),
    }
}

#[cfg(test)]
mod tests;
