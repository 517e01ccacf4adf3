//! Answers a threshold question: one search for each target and combination of the others.
//!
//! A search starts from nothing and sizes its batches by its own counts, so a row depends neither
//! on the threads nor on which other rows are asked for.

mod search;

use std::collections::BTreeMap;
use std::slice;
use std::sync::atomic::AtomicBool;

use rayon::prelude::*;
use serde::Serialize;

pub use self::search::{Answer, MIN_BUDGET};
use super::{SeriesTally, Summary, Totals};
use crate::engine::{Engine, Job, Stopped};
use crate::model::{Counter, Outcome, Parameter, Point, Score, Setup};
use crate::plan::{Goal, Plan, Series, ThresholdQuestion, ValueSet};
use crate::stats::Histogram;

/// A row of `thresholds.csv`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Threshold {
    /// The other parameters, with the varied one at its least candidate.
    pub others: Point,
    pub target: f64,
    pub answer: Answer<u32>,
    pub runs: u64,
}

/// All that a search found.
#[derive(Clone, Debug)]
pub struct ThresholdResults {
    pub question: ThresholdQuestion,
    pub thresholds: Vec<Threshold>,
    /// Each point that was tried, with the most runs that any row gave it.
    pub probes: BTreeMap<Point, Summary>,
}

/// The goal at one candidate, as measured.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Reading {
    pub value: u32,
    pub mean: f64,
    pub runs: u64,
}

impl ThresholdResults {
    /// The combinations of the other parameters, in order.
    pub fn combinations(&self) -> impl Iterator<Item = Point> {
        self.thresholds.chunk_by(|a, b| a.others == b.others).map(|rows| rows[0].others)
    }

    /// The other parameters that take more than one value.
    pub fn swept(&self) -> Vec<Parameter> {
        let (first, keys) = (self.thresholds[0].others, &self.question.keys);
        let differs = |&other: &Parameter| {
            let level = |point| keys.level(other, &point);
            other != self.question.aim.vary
                && self.combinations().any(|at| level(at) != level(first))
        };
        self.question.keys.columns().iter().filter(differs).collect()
    }

    /// Those that take one.
    pub fn fixed(&self) -> Vec<Parameter> {
        let (vary, swept) = (self.question.aim.vary, self.swept());
        let columns = self.question.keys.columns().iter();
        columns.filter(|other| *other != vary && !swept.contains(other)).collect()
    }

    pub fn games(&self) -> u64 {
        self.thresholds.iter().map(|row| row.runs).sum()
    }

    /// The probes of a row's combination, in ascending order.
    pub fn curve(&self, row: &Threshold) -> Vec<Reading> {
        let (question, vary) = (&self.question, self.question.aim.vary);
        let reading = |(point, summary): (&Point, &Summary)| {
            let value = point.get(vary);
            (question.at(row.others, value) == Some(*point)).then(|| Reading {
                value,
                mean: question.aim.goal.mean(summary),
                runs: summary.runs(),
            })
        };
        let (candidates, fitting) = question.candidates_for(row.others);
        let last =
            question.at(row.others, candidates.get(fitting - 1) as u32).unwrap_or(row.others);
        self.probes.range(row.others..=last).filter_map(reading).collect()
    }

    /// Whether the goal reaches the target above a row's threshold rather than below it, if the
    /// row has a threshold.
    pub fn rises(&self, row: &Threshold) -> Option<bool> {
        let [threshold, ..] = row.answer.cells()?;
        let vote = |probe: &Reading| {
            let side = f64::from(probe.value.cmp(&threshold) as i8);
            side * probe.runs as f64 * (probe.mean - row.target)
        };
        Some(self.curve(row).iter().map(vote).sum::<f64>() >= 0.0)
    }
}

impl<T: Copy> Answer<T> {
    /// Its `status` in `thresholds.csv`.
    pub fn status(&self) -> &'static str {
        match self {
            Self::Resolved(_) => "resolved",
            Self::Bracketed { .. } => "bracketed",
            Self::Never => "never",
            Self::Always => "always",
            Self::NotMonotone => "not_monotone",
        }
    }

    /// Its `threshold`, `low` and `high`.
    pub fn cells(&self) -> Option<[T; 3]> {
        match *self {
            Self::Resolved(threshold) => Some([threshold; 3]),
            Self::Bracketed { best, low, high } => Some([best, low, high]),
            Self::Never | Self::Always | Self::NotMonotone => None,
        }
    }

    fn map<U>(self, convert: impl Fn(T) -> U) -> Answer<U> {
        match self {
            Self::Resolved(threshold) => Answer::Resolved(convert(threshold)),
            Self::Bracketed { best, low, high } => {
                Answer::Bracketed { best: convert(best), low: convert(low), high: convert(high) }
            }
            Self::Never => Answer::Never,
            Self::Always => Answer::Always,
            Self::NotMonotone => Answer::NotMonotone,
        }
    }
}

impl Goal {
    /// What a game counts for, out of [`scale`](Self::scale).
    fn value(self, setup: &Setup, score: &Score) -> u32 {
        match self {
            Self::HumansWin => (score.outcome(setup) == Outcome::HumansWin).into(),
            Self::ZombiesWin => (score.outcome(setup) == Outcome::ZombiesWin).into(),
            Self::VictimsSaved => score.get(setup, Counter::VictimsLeft),
        }
    }

    fn scale(self, setup: &Setup) -> u32 {
        if self == Self::VictimsSaved { setup.victims } else { 1 }
    }

    fn mean(self, summary: &Summary) -> f64 {
        match self {
            Self::HumansWin => summary.share(Outcome::HumansWin),
            Self::ZombiesWin => summary.share(Outcome::ZombiesWin),
            Self::VictimsSaved => {
                summary.get(Counter::VictimsLeft).mean / f64::from(summary.point.setup.victims)
            }
        }
    }
}

/// A question, and how to play its games.
#[derive(Clone, Copy)]
pub struct ThresholdSearch<'a> {
    pub question: &'a ThresholdQuestion,
    /// The combinations of the other parameters.
    pub others: &'a Plan,
    pub engine: Engine,
    pub stop: &'a AtomicBool,
    /// Is told how many more games have been played, and how many more rows are done.
    pub on_progress: &'a (dyn Fn(u64, u64) + Sync),
}

impl ThresholdSearch<'_> {
    /// Each row's combination and target, in order.
    pub fn rows(&self) -> impl Iterator<Item = (Point, f64)> {
        let targets = &self.question.aim.targets;
        self.others.points().flat_map(move |others| targets.iter().map(move |&to| (others, to)))
    }

    /// Searches on the current rayon pool. The totals are those of the probes.
    pub fn answer(self) -> Result<(ThresholdResults, Totals), Stopped> {
        let rows: Vec<_> = self.rows().collect();
        let searches = rows.into_par_iter().map(|(others, target)| self.search(others, target));
        let (thresholds, probes): (Vec<_>, Vec<_>) = searches.collect::<Result<_, _>>()?;

        let mut probes: Vec<(Summary, Totals)> = probes.into_iter().flatten().collect();
        probes.sort_by_key(|(summary, _)| (summary.point, std::cmp::Reverse(summary.runs())));
        probes.dedup_by_key(|(summary, _)| summary.point);
        let mut totals = Totals::default();
        probes.iter().for_each(|(_, own)| totals.append(own));
        let probes = probes.into_iter().map(|(summary, _)| (summary.point, summary)).collect();
        Ok((ThresholdResults { question: self.question.clone(), thresholds, probes }, totals))
    }

    fn search(
        self,
        others: Point,
        target: f64,
    ) -> Result<(Threshold, Vec<(Summary, Totals)>), Stopped> {
        let question = self.question;
        let (candidates, fitting) = &question.candidates_for(others);
        let mut games = Played { search: self, others, candidates, tallies: BTreeMap::new() };
        let answer = search::search(&mut games, *fitting, target, question.aim.max_runs)?
            .map(|index| candidates.get(index) as u32);
        (self.on_progress)(0, 1);

        let runs = games.tallies.values().map(|(runs, _)| runs).sum();
        let probes = games.tallies.iter().flat_map(|(point, (_, tally))| {
            let series = Series { setup: point.setup, limits: slice::from_ref(&point.turns) };
            tally.summaries(series).map(move |summary| (summary, Totals::of(series, tally, None)))
        });
        Ok((Threshold { others, target, answer, runs }, probes.collect()))
    }
}

/// The games of one row. At each point they are seeds 1 to n.
struct Played<'a> {
    search: ThresholdSearch<'a>,
    others: Point,
    candidates: &'a ValueSet,
    tallies: BTreeMap<Point, (u64, SeriesTally)>,
}

impl search::Games for Played<'_> {
    type Error = Stopped;

    fn play(&mut self, index: u64, games: u64, values: &mut Histogram) -> Result<u32, Stopped> {
        let ThresholdSearch { question, engine, stop, on_progress, .. } = self.search;
        let point = question
            .at(self.others, self.candidates.get(index) as u32)
            .expect("the candidate fits");
        let (setup, limits, goal) = (point.setup, &[point.turns], question.aim.goal);
        let (runs, tally) = self.tallies.entry(point).or_default();
        let jobs: Vec<_> = (1..=games).map(|n| Job { setup, seed: *runs + n, limits }).collect();
        for score in engine.play_on_all_threads(&jobs, stop)? {
            tally.add(&setup, &[score], question.keys.counters());
            values.add(goal.value(&setup, &score), 1);
        }
        *runs += games;
        on_progress(games, 0);
        Ok(goal.scale(&setup))
    }
}

#[cfg(test)]
mod tests;
