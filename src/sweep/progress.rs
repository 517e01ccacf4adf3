//! How far a sweep has come: all that is needed to go on with it.

use std::array::from_fn;

use serde::{Deserialize, Serialize};

use super::stopping::is_narrow;
use super::tally::SeriesTally;
use crate::model::{Outcome, Point};
use crate::plan::Series;

/// Whether so many runs are undecided that the turn limit shapes the results: a tenth or more.
pub fn are_many_undecided(undecided: u64, runs: u64) -> bool {
    10 * undecided >= runs
}

#[derive(Clone, Debug, Default)]
pub struct SweepState {
    pub position: Position,
    /// The games so far of the series at `position`.
    pub open: SeriesTally,
    /// The figures of the series before that one.
    pub totals: Totals,
}

impl SweepState {
    /// How many games are done.
    pub fn games(&self) -> u64 {
        self.totals.games + self.position.games
    }

    /// How many games a sweep of this many series will have in all, under a margin, if those to
    /// come go like those so far. A series has `most` games at most.
    pub fn games_expected(&self, series: u64, margin: f64, most: u64) -> u64 {
        let needed = self.open.games_needed(margin, most).max(self.position.games + 1);
        let (games, begun) = match self.position.games {
            0 if self.totals.series > 0 => (self.totals.games, self.totals.series),
            _ => (self.totals.games + needed, self.totals.series + 1),
        };
        (u128::from(games) * u128::from(series) / u128::from(begun)) as u64
    }
}

/// The next game to play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Position {
    /// The index of its series in the plan.
    pub series: u64,
    /// How many games of that series this sweep has done.
    pub games: u64,
}

/// Figures for a whole sweep, kept as it goes so that none needs a second pass.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Totals {
    pub points: u64,
    pub series: u64,
    pub games: u64,
    pub turns_played: u64,
    /// How many runs had each [`Outcome`], over all points.
    pub outcomes: [u64; 3],
    /// Points that ran out of runs before they reached the margin.
    pub capped_points: u64,
    /// Series with many runs undecided at their last limit, and the one with the most.
    pub cut_short: u64,
    pub most_cut_short: Option<CutShort>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct CutShort {
    pub point: Point,
    pub undecided_share: f64,
}

impl Totals {
    /// The figures of one finished series.
    pub fn of(series: Series, tally: &SeriesTally, margin: Option<f64>) -> Self {
        let mut totals = Self { series: 1, points: series.limits.len() as u64, ..Self::default() };
        totals.turns_played =
            tally.turns_played(series.limits.len()).try_into().unwrap_or(u64::MAX);
        for (point, counts) in series.points().zip(tally.outcomes()) {
            let (games, undecided) = (counts.iter().sum(), counts[Outcome::Undecided as usize]);
            totals.games = games;
            totals.outcomes = from_fn(|outcome| totals.outcomes[outcome] + counts[outcome]);
            totals.capped_points +=
                u64::from(margin.is_some_and(|margin| !is_narrow(counts, margin)));
            totals.most_cut_short = are_many_undecided(undecided, games)
                .then(|| CutShort { point, undecided_share: undecided as f64 / games as f64 });
        }
        totals.cut_short = totals.most_cut_short.is_some().into();
        totals
    }

    /// Adds the figures of series that come later in the plan.
    pub fn append(&mut self, later: &Self) {
        self.points += later.points;
        self.series += later.series;
        self.games += later.games;
        self.turns_played = self.turns_played.saturating_add(later.turns_played);
        self.outcomes = from_fn(|outcome| self.outcomes[outcome] + later.outcomes[outcome]);
        self.capped_points += later.capped_points;
        self.cut_short += later.cut_short;
        let share = |totals: &Self| totals.most_cut_short.map(|most| most.undecided_share);
        if share(later) > share(self) {
            self.most_cut_short = later.most_cut_short;
        }
    }

    /// The rows of `runs.csv`.
    pub fn runs(&self) -> u64 {
        self.outcomes.iter().sum()
    }
}
