//! One validated plan, expanded lazily into points and seeds.

mod builder;
mod check;
mod compare;
mod error;
mod grid;
mod listed;
mod question;
mod record;
mod sample;
mod settings;
mod space;
mod value_set;

pub use builder::PlanBuilder;
pub use error::{Origin, PlanError, SourceFile, abridged};
pub use question::{Aim, Goal, Question};
pub use record::Record;
pub use settings::{Given, Overfull, Settings, Table, TableRow};
pub use space::{Census, Series};
pub use value_set::{BadSpans, Span, ValueSet};

use self::space::Space;
use crate::model::{Parameter, Point};

/// The most rows in a table, and the most points in a plan that lists them.
pub const MAX_LISTED_POINTS: usize = 2_000_000;
/// The most combinations of rules, map sizes and populations in a grid, kept or not.
pub const MAX_COMBINATIONS: u64 = 1_000_000_000;
/// The most turn limits that are read off one game.
pub const MAX_TURN_LIMITS: u64 = 20_001;
/// The most runs in a sweep, counting each turn limit.
pub const MAX_RUNS: u64 = 1_000_000_000_000_000;
/// The narrowest `margin`. It takes about 10^12 runs a point.
pub const MIN_MARGIN: f64 = 0.000_001;
pub const DEFAULT_RUNS: u64 = 1000;
/// With a `margin`, a point may stop after each this many runs.
pub const CHECK_EVERY: u64 = 100;

/// The points of a sweep and the seeds to play at each. A grid is never held in memory.
#[derive(Clone, Debug)]
pub struct Plan {
    record: Record,
    space: Space,
    census: Census,
}

impl Plan {
    /// Starts a plan in code.
    pub fn builder() -> PlanBuilder {
        PlanBuilder::default()
    }

    pub(crate) fn new(settings: &Settings) -> Result<Self, PlanError> {
        let record = check::record(settings)?;
        let (space, census) = Space::new(&record, settings)?;
        check::size(&record, &census, settings)?;
        Ok(Self { record, space, census })
    }

    /// How many points there are.
    pub fn point_count(&self) -> u64 {
        self.census.points
    }

    /// The points, in the order of the results.
    pub fn points(&self) -> impl Iterator<Item = Point> {
        self.series().flat_map(Series::points)
    }

    /// The points, with those that differ only in their turn limit taken together.
    pub(crate) fn series(&self) -> Box<dyn Iterator<Item = Series<'_>> + Send + '_> {
        self.space.series()
    }

    pub(crate) fn record(&self) -> &Record {
        &self.record
    }

    pub(crate) fn census(&self) -> &Census {
        &self.census
    }

    /// The seeds of each point. With a margin, a point may stop before the last.
    pub(crate) fn seeds(&self) -> &ValueSet {
        &self.record.seeds
    }

    pub(crate) fn margin(&self) -> Option<f64> {
        self.record.margin
    }

    /// The values of a parameter, in ascending order. In a grid, some may be in no point.
    pub(crate) fn values(&self, parameter: Parameter) -> Vec<u32> {
        self.space.values(parameter)
    }

    /// The parameters that have more than one value.
    pub(crate) fn swept(&self) -> Vec<Parameter> {
        Parameter::ALL.into_iter().filter(|&parameter| self.values(parameter).len() > 1).collect()
    }

    /// Whether the points come from a table or a sample.
    pub(crate) fn is_listed(&self) -> bool {
        self.record().is_listed()
    }
}

#[cfg(test)]
mod tests;
