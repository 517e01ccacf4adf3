//! Tests every candidate against the table, and then ranks the nearest.
//!
//! A candidate's verdict rests on its own games alone. So it is the same whichever other candidates
//! there are, and the games that are played to rank it cannot change it.

use rayon::prelude::*;

use super::distance::{Gap, largest_gaps, squared_distance};
use super::permutation::{self, Deals};
use super::player::Player;
use super::sample::{Observed, Sample};
use crate::engine::Stopped;
use crate::model::Point;
use crate::ordering::Orderable;

/// The true candidate is rejected with this chance at most.
const LEVEL: f64 = 0.05;
/// An early look rejects only if the real samples are further apart than in every deal.
const EARLY_DEALS: Deals = Deals { most: 999, enough_as_far: 1 };
/// So this is the chance that one early look rejects the true candidate.
const EARLY_LEVEL: f64 = 1.0 / (EARLY_DEALS.most + 1) as f64;
const LAST_DEALS: Deals = Deals { most: 1999, enough_as_far: 100 };
/// The fewest games that a look has at a point.
const FIRST_LOOK: usize = 24;

/// A candidate: the table's points, as they are under its rules.
#[derive(Clone, Debug)]
pub struct Entrant {
    pub points: Vec<Point>,
    /// Whether the table has a game that it could never give.
    pub is_ruled_out: bool,
}

/// What became of a candidate.
#[derive(Clone, Debug)]
pub struct Standing {
    /// Its index among the entrants.
    pub entrant: usize,
    pub p_value: f64,
    pub nearness: Nearness,
}

/// How a candidate's games compare with the table's.
#[derive(Clone, Debug)]
pub struct Nearness {
    /// The games that this rests on, over all points.
    pub runs: usize,
    squared_distance: f64,
    /// There is at least one, and the largest comes first.
    pub gaps: Vec<Gap>,
}

impl Standing {
    pub fn is_consistent(&self) -> bool {
        self.p_value >= LEVEL
    }
}

impl Nearness {
    fn of(table: &[Observed], played: &[Sample]) -> Self {
        Self {
            runs: played.iter().map(|sample| sample.games.len()).sum(),
            squared_distance: squared_distance(table, played),
            gaps: largest_gaps(table, played),
        }
    }

    pub fn distance(&self) -> f64 {
        self.squared_distance.max(0.0).sqrt()
    }
}

pub struct Race<'a> {
    pub table: &'a [Observed],
    pub entrants: &'a [Entrant],
    pub player: Player<'a>,
    /// Is told whenever a candidate has its verdict.
    pub on_verdict: &'a (dyn Fn() + Sync),
}

impl Race<'_> {
    /// Every candidate's verdict, in the order of the entrants.
    pub fn test_all(&self) -> Result<Vec<Standing>, Stopped> {
        let entrants = (0..self.entrants.len()).into_par_iter().with_max_len(1);
        let standings: Vec<_> = entrants.map(|entrant| self.test(entrant)).collect();
        standings.into_iter().collect()
    }

    /// Doubles a candidate's games from look to look, until it is rejected or has had them all.
    ///
    /// The p-value of the look at which it stops is raised by the chance that an earlier look would
    /// have rejected the true candidate. That keeps it valid for the procedure as a whole.
    fn test(&self, entrant: usize) -> Result<Standing, Stopped> {
        let Entrant { points, is_ruled_out } = &self.entrants[entrant];
        let most_games = self.table.iter().map(games_of_last_look).max().unwrap_or(FIRST_LOOK);
        let mut looks_left = (most_games / FIRST_LOOK).ilog2();
        let mut level_spent = 0.0;
        let mut played = Vec::new();
        let p_value = loop {
            let games = |it: &Observed| (games_of_last_look(it) >> looks_left).max(FIRST_LOOK);
            played = self.play_on(points, played, &games)?;
            if *is_ruled_out {
                break 0.0;
            }
            let observed = self.table.iter().map(|observed| &observed.sample);
            let pairs: Vec<(&Sample, &Sample)> = observed.zip(&played).collect();
            let deals = if looks_left == 0 { LAST_DEALS } else { EARLY_DEALS };
            let p_value = permutation::p_value(&pairs, deals, self.player.stop)?;
            if looks_left == 0 || p_value <= EARLY_LEVEL {
                break (level_spent + p_value).min(1.0);
            }
            level_spent += EARLY_LEVEL;
            looks_left -= 1;
        };
        (self.on_verdict)();
        // Rounded, so that the verdict agrees with the p-value as it is printed.
        let p_value = (p_value * 1e4).round() / 1e4;
        Ok(Standing { entrant, p_value, nearness: Nearness::of(self.table, &played) })
    }

    /// Sorts the candidates, the nearest first. The nearer one seems, the more games it is given.
    pub fn rank(&self, standings: &mut [Standing]) -> Result<(), Stopped> {
        const MOST_ROUNDS: usize = 8;
        let rough = |observed: &Observed| (games_of_last_look(observed) / 8).max(400);
        let fine = |observed: &Observed| games_of_last_look(observed).max(2000);
        sort(standings);
        self.measure_again(standings, 32, &rough)?;
        // The default rules need close means however far they are, since the answer compares the
        // table with them if nothing is near.
        let is_default = |it: &Standing| self.entrants[it.entrant].has_default_rules();
        if let Some(index) = standings.iter().position(is_default) {
            self.measure_again(&mut standings[index..=index], 1, &fine)?;
            sort(standings);
        }
        self.measure_again(standings, 8, &fine)?;
        // One that had few games may come to the top as the others are measured more closely.
        for _ in 0..MOST_ROUNDS {
            self.measure_again(standings, 3, &fine)?;
        }
        Ok(())
    }

    /// Gives this many games at each point to those of the `nearest` that have had fewer. They start
    /// afresh, since keeping every candidate's games would take memory without bound.
    fn measure_again(
        &self,
        standings: &mut [Standing],
        nearest: usize,
        games: &(dyn Fn(&Observed) -> usize + Sync),
    ) -> Result<(), Stopped> {
        let runs: usize = self.table.iter().map(games).sum();
        let nearest = nearest.min(standings.len());
        standings[..nearest].par_iter_mut().with_max_len(1).try_for_each(|standing| {
            if standing.nearness.runs < runs {
                let points = &self.entrants[standing.entrant].points;
                let played = self.play_on(points, Vec::new(), games)?;
                standing.nearness = Nearness::of(self.table, &played);
            }
            Ok(())
        })?;
        sort(standings);
        Ok(())
    }

    /// Adds to the samples so far, if there are any, until each has this many games.
    fn play_on(
        &self,
        points: &[Point],
        so_far: Vec<Sample>,
        games: &dyn Fn(&Observed) -> usize,
    ) -> Result<Vec<Sample>, Stopped> {
        let mut so_far = so_far.into_iter();
        let mut samples = Vec::new();
        for (index, observed) in self.table.iter().enumerate() {
            let mut played = so_far.next().map(|sample| sample.games).unwrap_or_default();
            let missing = played.len()..games(observed);
            played.extend(self.player.play(points, index, missing, &observed.has_metric)?);
            samples.push(Sample::new(played));
        }
        Ok(samples)
    }
}

/// With four times the table's games, the candidate's own chance adds only a quarter to the
/// variance of a difference.
fn games_of_last_look(observed: &Observed) -> usize {
    (4 * observed.sample.games.len()).clamp(200, 40_000)
}

fn sort(standings: &mut [Standing]) {
    standings.order_by(|one, other| {
        let by_distance = one.nearness.squared_distance.total_cmp(&other.nearness.squared_distance);
        by_distance.then(one.entrant.cmp(&other.entrant))
    });
}
