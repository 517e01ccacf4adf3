//! Which games belong to which shard.
//!
//! Stored shards must merge with ones played later, so nothing here may change what it returns.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::model::mix;
use crate::plan::Plan;

/// With this many series a shard, whole series are dealt out; with fewer, single games.
const SERIES_FOR_BALANCE: u64 = 64;

/// One of the parts that a sweep is cut into, to be played apart and merged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Shard {
    pub(crate) number: u64,
    pub(crate) of: u64,
}

#[derive(Deserialize)]
struct Unchecked {
    number: u64,
    of: u64,
}

impl TryFrom<Unchecked> for Shard {
    type Error = &'static str;

    fn try_from(Unchecked { number, of }: Unchecked) -> Result<Self, Self::Error> {
        Self::new(number, of).ok_or("there can be no such shard")
    }
}

/// A shard's games in one series, as indices among the plan's seeds.
#[derive(Clone, Copy, Debug)]
pub struct Stripe {
    first: u64,
    stride: u64,
    pub len: u64,
}

impl Stripe {
    pub fn get(self, game: u64) -> u64 {
        self.first + game * self.stride
    }
}

impl Shard {
    pub(crate) const WHOLE: Self = Self { number: 1, of: 1 };
    pub(crate) const MAX_COUNT: u64 = 100_000;

    /// Part `number` of `of`, counted from 1. There can be 100,000.
    pub fn new(number: u64, of: u64) -> Option<Self> {
        ((1..=of).contains(&number) && of <= Self::MAX_COUNT).then_some(Self { number, of })
    }

    /// Which part it is, counted from 1.
    pub fn number(self) -> u64 {
        self.number
    }

    /// How many parts there are.
    pub fn count(self) -> u64 {
        self.of
    }

    /// Neighbouring games cost about the same, so they go to different shards.
    pub(crate) fn stripe(self, plan: &Plan, series: u64) -> Stripe {
        let (seeds, own) = (plan.seeds().len(), self.number - 1);
        if self.deals_whole_series(plan) {
            let is_owner = Self::owners(plan, series, self.of).eq([own]);
            Stripe { first: 0, stride: 1, len: if is_owner { seeds } else { 0 } }
        } else {
            let first = (own + self.of - series * seeds % self.of) % self.of;
            Stripe { first, stride: self.of, len: seeds.saturating_sub(first).div_ceil(self.of) }
        }
    }

    /// The shards, counted from 0, that have games in a series.
    pub(crate) fn owners(plan: &Plan, series: u64, of: u64) -> impl Iterator<Item = u64> {
        let seeds = plan.seeds().len();
        let (first, count) = match (Self { number: 1, of }).deals_whole_series(plan) {
            // Each round of the deal starts somewhere else, so that no shard is tied to one value
            // of a parameter that has as many values as there are shards.
            true => (series + mix(series / of) % of, 1),
            false => (series * seeds, seeds.min(of)),
        };
        (first..first + count).map(move |owner| owner % of)
    }

    /// How many games this shard has; with a margin, at most.
    pub(crate) fn games(self, plan: &Plan) -> u64 {
        let (series, seeds) = (plan.counts().series, plan.seeds().len());
        if !self.deals_whole_series(plan) {
            return (series * seeds + self.of - self.number) / self.of;
        }
        let last_round = series - series % self.of..series;
        series / self.of * seeds + last_round.map(|index| self.stripe(plan, index).len).sum::<u64>()
    }

    fn deals_whole_series(self, plan: &Plan) -> bool {
        plan.margin().is_some() || plan.counts().series >= SERIES_FOR_BALANCE * self.of
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.of)
    }
}
