//! The figures by which points can be compared.

use crate::model::{Counter, Outcome};

/// How often games end in one way, or what they count on average.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Metric {
    Share(Outcome),
    Mean(Counter),
}

impl Default for Metric {
    fn default() -> Self {
        Self::Share(Outcome::HumansWin)
    }
}

impl Metric {
    /// The three outcomes, and then these counters.
    pub fn every(counters: &[Counter]) -> impl Iterator<Item = Self> + Clone {
        Outcome::ALL.into_iter().map(Self::Share).chain(counters.iter().copied().map(Self::Mean))
    }

    /// The metric of exactly this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::every(Counter::WITH_PEAK).find(|metric| metric.name() == name)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Share(outcome) => outcome.name(),
            Self::Mean(counter) => counter.name(),
        }
    }
}
