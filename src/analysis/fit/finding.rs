//! What a fit found, as values.

use std::collections::BTreeSet;

use super::conservation::Flaw;
use super::player::Player;
use super::race::{Entrant, Standing};
use super::separation::{Separation, Trials};
use crate::engine::Stopped;
use crate::model::{Counter, Parameter, Point, Rules, Setup};

/// Up to this distance, a rejected candidate is still a likely reading of the rules. It lies
/// between the distances of public programs that follow a candidate closely, and of those that do
/// not: docs/methods.md has the figures.
const NEAR: f64 = 0.4;

#[derive(Clone, Debug)]
pub struct FitFinding {
    /// The table's name, and how many games it has.
    pub table: String,
    pub observed_games: usize,
    /// The usual counters that the table lacks at every point.
    pub missing_counters: Vec<Counter>,
    pub entrants: Vec<Entrant>,
    /// The parameters that the entrants differ in.
    pub varied: Vec<Parameter>,
    /// One for each entrant, the nearest first.
    pub standings: Vec<Standing>,
    /// A line that the nearest could never give, with the reason.
    pub contradiction: Option<(u64, Flaw)>,
    /// One for each varied parameter that a consistent candidate has.
    pub remaining: Vec<Remaining>,
}

/// What the consistent candidates leave of one parameter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remaining {
    pub parameter: Parameter,
    /// The codes that some consistent candidate has, in order.
    pub codes: Vec<u32>,
    /// Whether they follow each other among the candidates' values, with none rejected between.
    pub is_unbroken: bool,
    /// If there are several: the nearest candidate's code and its closest rival's.
    pub rivals: Option<[u32; 2]>,
    /// What would tell those two apart, if anything that was tried would.
    pub separation: Option<Separation>,
}

impl Entrant {
    /// A parameter's code at the table's first point.
    pub fn code(&self, parameter: Parameter) -> u32 {
        self.points[0].get(parameter)
    }

    /// The original rules have their own answers, so their readings mean nothing.
    pub fn has(&self, parameter: Parameter) -> bool {
        !parameter.is_reading()
            || self.points.iter().any(|it| it.setup().rules() != Rules::Original)
    }

    /// Whether it is the default game, in whatever town the table has.
    pub fn has_default_rules(&self) -> bool {
        let is_default =
            |setup: Setup| setup.rules() == Rules::Statement && setup.departures().next().is_none();
        self.points.iter().map(Point::setup).all(is_default)
    }

    pub fn differs_from(&self, other: &Self, parameter: Parameter) -> bool {
        let mut pairs = self.points.iter().zip(&other.points);
        pairs.any(|(own, other)| own.get(parameter) != other.get(parameter))
    }
}

impl FitFinding {
    pub fn entrant(&self, standing: &Standing) -> &Entrant {
        &self.entrants[standing.entrant]
    }

    pub fn consistent(&self) -> impl Iterator<Item = &Standing> {
        self.standings.iter().filter(|standing| standing.is_consistent())
    }

    /// Of the candidates that have the default rules, a consistent one, or else the nearest.
    pub fn default_rules(&self) -> Option<&Standing> {
        let mut standings = self.consistent().chain(&self.standings);
        standings.find(|standing| self.entrant(standing).has_default_rules())
    }

    /// Whether the nearest candidate is near enough to say something about the table's rules.
    pub fn is_near(&self) -> bool {
        self.consistent().next().is_some() || self.standings[0].nearness.distance() <= NEAR
    }

    /// Works out which values remain, and plays the trials that say what would narrow them.
    pub fn find_remaining(&self, player: Player) -> Result<Vec<Remaining>, Stopped> {
        let mut trials = Trials::new(&self.entrants, player);
        let mut remaining = Vec::new();
        for &parameter in &self.varied {
            let consistent = self.consistent().map(|standing| standing.entrant);
            let holders: Vec<usize> =
                consistent.filter(|&entrant| self.entrants[entrant].has(parameter)).collect();
            let code_of = |entrant: usize| self.entrants[entrant].code(parameter);
            let codes: BTreeSet<u32> = holders.iter().copied().map(code_of).collect();
            let (Some(&least), Some(&most)) = (codes.first(), codes.last()) else { continue };
            let mut all_codes = (0..self.entrants.len()).map(code_of);
            let is_unbroken = all_codes.all(|it| codes.contains(&it) || it < least || it > most);

            let pair = self.closest_rival(parameter, &holders).map(|rival| [holders[0], rival]);
            let separation = match pair {
                Some(pair) => trials.separate(parameter, pair)?,
                None => None,
            };
            let (codes, rivals) = (codes.into_iter().collect(), pair.map(|it| it.map(code_of)));
            remaining.push(Remaining { parameter, codes, is_unbroken, rivals, separation });
        }
        Ok(remaining)
    }

    /// Of the entrants that differ from the first in a parameter, the one that otherwise differs
    /// from it least, and then the earliest.
    fn closest_rival(&self, parameter: Parameter, entrants: &[usize]) -> Option<usize> {
        let first = &self.entrants[*entrants.first()?];
        let differences = |&entrant: &usize| {
            self.varied.iter().filter(|&&it| self.entrants[entrant].differs_from(first, it)).count()
        };
        let is_rival =
            |&entrant: &usize| self.entrants[entrant].code(parameter) != first.code(parameter);
        entrants.iter().copied().filter(is_rival).min_by_key(differences)
    }
}
