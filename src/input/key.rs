//! The keys of a config, which are also the flags, and the names that they go by.

use std::fmt;

use super::names::{self, folded};
use crate::model::Parameter;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Parameter(Parameter),
    Title,
    Runs,
    Seeds,
    Margin,
    Overfull,
    Population,
    Sample,
    SampleSeed,
    Points,
    SummaryOnly,
    Peak,
    ByRow,
    Round,
}

impl Key {
    pub fn all() -> impl Iterator<Item = Self> {
        Parameter::all().map(Self::Parameter).chain([
            Self::Title,
            Self::Runs,
            Self::Seeds,
            Self::Margin,
            Self::Overfull,
            Self::Population,
            Self::Sample,
            Self::SampleSeed,
            Self::Points,
            Self::SummaryOnly,
            Self::Peak,
            Self::ByRow,
            Self::Round,
        ])
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Parameter(parameter) => parameter.name(),
            Self::Title => "title",
            Self::Runs => "runs",
            Self::Seeds => "seeds",
            Self::Margin => "margin",
            Self::Overfull => "overfull",
            Self::Population => "population",
            Self::Sample => "sample",
            Self::SampleSeed => "sample_seed",
            Self::Points => "points",
            Self::SummaryOnly => "summary_only",
            Self::Peak => "peak",
            Self::ByRow => "by_row",
            Self::Round => "round",
        }
    }

    /// One line that says what it does.
    pub fn help(self) -> &'static str {
        match self {
            Self::Parameter(parameter) => parameter.help(),
            Self::Title => "A title for the results",
            Self::Runs => {
                "Play seeds 1 to N at every point (1000 unless given), or with a margin at most N"
            }
            Self::Seeds => "Play these seeds instead, as in 501-1000; a single seed is 7-7",
            Self::Margin => {
                "Stop a point once every outcome's share is known to within this, as in 0.01"
            }
            Self::Overfull => {
                "Whether a point that does not fit on its map is an `error` (the default), or one to `skip`"
            }
            Self::Population => {
                "Keep only the points whose zombies + victims + hunters is in this set"
            }
            Self::Sample => "Play a Latin hypercube of N combinations instead of them all",
            Self::SampleSeed => "Choose which combinations the sample draws",
            Self::Points => "Take the points from a table, one a row: CSV, TSV or a workbook",
            Self::SummaryOnly => "Write no runs.csv",
            Self::Peak => "Also count each game's peak of zombies, and its turn",
            Self::ByRow => "Also write by-row.csv: the summaries in the table's own order",
            Self::Round => "Round a table's fractions to the nearest values that can be played",
        }
    }

    /// Whether it is true or false.
    #[cfg(feature = "cli")]
    pub fn is_switch(self) -> bool {
        matches!(self, Self::SummaryOnly | Self::Peak | Self::ByRow | Self::Round)
    }

    fn names(self) -> impl Iterator<Item = &'static str> {
        let aliases = if let Self::Parameter(it) = self { it.definition().aliases } else { &[] };
        [self.name()].into_iter().chain(aliases.iter().copied())
    }

    pub fn flag(self) -> String {
        format!("--{}", self.name().replace('_', "-"))
    }

    /// The key of this name, in any letter case and however its words are joined.
    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|key| key.names().any(|own| folded(own).eq(folded(name))))
    }

    /// The key that a mistyped name most likely stands for.
    pub fn nearest(name: &str) -> Option<Self> {
        names::nearest(name, Self::all().flat_map(|key| key.names().map(move |own| (own, key))))
    }

    pub fn parameter(self) -> Option<Parameter> {
        if let Self::Parameter(parameter) = self { Some(parameter) } else { None }
    }

    /// Whether this key, given as a flag, takes the place of a config's.
    pub fn replaces(self, other: Self) -> bool {
        self == other || [self, other].iter().all(|key| matches!(key, Self::Runs | Self::Seeds))
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
