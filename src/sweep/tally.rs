//! Exact tallies of games, from which every summary follows.

use std::array::from_fn;
use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::stopping::{most_in_doubt, runs_needed};
use super::summary::Summary;
use crate::model::{Counter, Outcome, Point, Score, Setup};
use crate::plan::Series;
use crate::stats::Histogram;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Tally {
    outcomes: [u64; 3],
    /// For the first so many of [`Counter::WITH_PEAK`].
    counters: Vec<Histogram>,
}

impl Tally {
    #[inline]
    fn add(&mut self, setup: &Setup, score: &Score, counters: &[Counter]) {
        self.outcomes[score.outcome(setup) as usize] += 1;
        self.make_room(counters.len());
        // With the list known to the compiler, working out all of them takes no branch.
        let values: [u32; Counter::COUNT] =
            from_fn(|index| score.get(setup, Counter::WITH_PEAK[index]));
        for (histogram, value) in self.counters[..counters.len()].iter_mut().zip(values) {
            histogram.add(value, 1);
        }
    }

    fn merge(&mut self, other: &Self) {
        self.outcomes = from_fn(|outcome| self.outcomes[outcome] + other.outcomes[outcome]);
        self.make_room(other.counters.len());
        for (ours, theirs) in self.counters.iter_mut().zip(&other.counters) {
            ours.merge(theirs);
        }
    }

    #[inline]
    fn make_room(&mut self, counters: usize) {
        if self.counters.len() < counters {
            self.counters.resize_with(counters, Histogram::default);
        }
    }

    fn summary(&self, point: Point) -> Summary {
        let spread = |counter: usize| self.counters.get(counter)?.distribution();
        let counters = from_fn(|counter| spread(counter).unwrap_or_default());
        Summary { point, outcomes: self.outcomes, counters }
    }
}

/// The tallies of all the points of a series.
///
/// A decided game looks the same at every later limit, so it is counted once, at the first. That
/// keeps both the time and the memory of a long series small.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct SeriesTally {
    /// For each limit, the games that are still going on.
    undecided: Vec<Tally>,
    /// By the index of a limit, the games that were decided since the one before.
    decided: BTreeMap<usize, Tally>,
}

impl SeriesTally {
    /// Counts one game, given its score at each limit.
    pub fn add(&mut self, setup: &Setup, scores: &[Score], counters: &[Counter]) {
        let going_on = scores.partition_point(|score| score.outcome(setup) == Outcome::Undecided);
        for (tally, score) in self.undecided_up_to(going_on).zip(scores) {
            tally.add(setup, score, counters);
        }
        if let Some(score) = scores.get(going_on) {
            self.decided.entry(going_on).or_default().add(setup, score, counters);
        }
    }

    /// Adds other games of the same series.
    pub fn merge(&mut self, other: &Self) {
        for (ours, theirs) in self.undecided_up_to(other.undecided.len()).zip(&other.undecided) {
            ours.merge(theirs);
        }
        for (&index, theirs) in &other.decided {
            self.decided.entry(index).or_default().merge(theirs);
        }
    }

    fn undecided_up_to(&mut self, limits: usize) -> impl Iterator<Item = &mut Tally> {
        if self.undecided.len() < limits {
            self.undecided.resize_with(limits, Tally::default);
        }
        self.undecided[..limits].iter_mut()
    }

    /// For each limit in turn, without end, how often each outcome came up.
    pub fn outcomes(&self) -> impl Iterator<Item = [u64; 3]> {
        (0..).scan([0; 3], |counts, index| {
            let newly = self.decided.get(&index).map_or([0; 3], |tally| tally.outcomes);
            *counts = from_fn(|outcome| counts[outcome] + newly[outcome]);
            let undecided = Outcome::Undecided as usize;
            counts[undecided] =
                self.undecided.get(index).map_or(0, |tally| tally.outcomes[undecided]);
            Some(*counts)
        })
    }

    /// The games that the series would need for a margin, up to `most`, if all went like these.
    pub fn games_needed(&self, margin: f64, most: u64) -> u64 {
        let counts = self.outcomes().take(self.undecided.len() + 1);
        let widest = counts.max_by_key(|&counts| most_in_doubt(counts)).unwrap_or_default();
        runs_needed(widest, margin, most)
    }

    /// The turns that all the games took, up to the last of `limits` limits.
    pub fn turns_played(&self, limits: usize) -> u128 {
        let ends = self.decided.values().chain(self.undecided.get(limits - 1));
        ends.filter_map(|tally| tally.counters.get(Counter::TurnsPlayed as usize))
            .map(Histogram::sum)
            .sum()
    }

    /// The summary of each point. At least one game must have been counted.
    pub fn summaries(&self, series: Series) -> impl Iterator<Item = Summary> {
        let mut decided: Option<Cow<Tally>> = None;
        series.points().enumerate().map(move |(index, point)| {
            decided = sum(decided.take(), self.decided.get(&index));
            let all = sum(decided.as_deref().map(Cow::Borrowed), self.undecided.get(index));
            all.unwrap_or_default().summary(point)
        })
    }
}

/// Adds two tallies, copying only if both are there.
fn sum<'a>(first: Option<Cow<'a, Tally>>, second: Option<&'a Tally>) -> Option<Cow<'a, Tally>> {
    match (first, second) {
        (Some(mut first), Some(second)) => {
            first.to_mut().merge(second);
            Some(first)
        }
        (first, second) => first.or(second.map(Cow::Borrowed)),
    }
}
