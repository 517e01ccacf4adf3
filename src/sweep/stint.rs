//! A walk through a shard's games, series by series.

use super::shard::Stripe;
use super::{Position, Shard};
use crate::engine::Job;
use crate::plan::{Plan, Series};

/// A shard's games in one series, and how many of them are behind it.
#[derive(Clone, Copy)]
pub struct Stint<'p> {
    pub series: Series<'p>,
    pub done: u64,
    place: u64,
    stripe: Stripe,
}

pub type Stints<'p> = Box<dyn Iterator<Item = Stint<'p>> + 'p>;

/// The series in which the shard has games, from a position on.
pub fn stints(plan: &Plan, shard: Shard, from: Position) -> Stints<'_> {
    let later = (from.series..).zip(plan.series().skip(from.series as usize));
    let stints = later.map(move |(place, series)| {
        let done = if place == from.series { from.games } else { 0 };
        Stint { series, done, place, stripe: shard.stripe(plan, place) }
    });
    Box::new(stints.filter(|stint| stint.left() > 0))
}

impl<'p> Stint<'p> {
    pub fn left(&self) -> u64 {
        self.stripe.len.saturating_sub(self.done)
    }

    #[inline]
    pub fn next_job(&mut self, plan: &Plan) -> Job<'p> {
        let seed = plan.seeds().get(self.stripe.get(self.done));
        self.done += 1;
        Job { setup: self.series.setup, seed, limits: self.series.limits }
    }

    /// Makes the series stop after this many games.
    pub fn end_at(&mut self, games: u64) {
        self.stripe.len = games;
    }

    pub fn position(&self) -> Position {
        match self.left() {
            0 => Position { series: self.place + 1, games: 0 },
            _ => Position { series: self.place, games: self.done },
        }
    }
}
