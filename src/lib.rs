//! Monte-Carlo parameter sweeps of the zombie-hunt game.

// Each module imports only from those above it.
mod model;

mod engine;

mod stats;

mod plan;

mod input;

mod sweep;

mod store;

mod report;

mod cli;

#[cfg(test)]
mod testing;

pub use model::{
    Cell, Counter, Event, Game, Kind, Map, Outcome, Point, Rules, Run, Setup, SetupError,
    UnknownRules,
};
pub use plan::{Plan, PlanBuilder, PlanError};
pub use stats::{Distribution, Interval};
pub use sweep::{Row, Summary};

/// For this package's own binary and benchmarks. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::cli::main;
}
