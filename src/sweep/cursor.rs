//! A walk through a shard's games, series by series.

use super::progress::Position;
use super::shard::{Shard, Stripe};
use crate::engine::Job;
use crate::plan::{Plan, Series};

/// A shard's games in one series, and how many of them are done.
#[derive(Clone, Copy)]
pub struct SeriesCursor<'p> {
    pub series: Series<'p>,
    pub done: u64,
    index: u64,
    stripe: Stripe,
}

pub type Cursors<'p> = Box<dyn Iterator<Item = SeriesCursor<'p>> + 'p>;

/// The series in which the shard has games, from a position on.
pub fn cursors(plan: &Plan, shard: Shard, from: Position) -> Cursors<'_> {
    let later = (from.series..).zip(plan.series_from(from.series));
    let cursors = later.map(move |(index, series)| {
        let done = if index == from.series { from.games } else { 0 };
        SeriesCursor { series, done, index, stripe: shard.stripe(plan, index) }
    });
    Box::new(cursors.filter(|cursor| cursor.left() > 0))
}

impl<'p> SeriesCursor<'p> {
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
            0 => Position { series: self.index + 1, games: 0 },
            _ => Position { series: self.index, games: self.done },
        }
    }
}
