//! One validated plan, expanded lazily into points and seeds.

mod error;
mod settings;
mod value_set;

pub use error::{Origin, PlanError, SourceFile, abridged};
pub use settings::{Given, Overfull, Settings, Table, TableRow};
pub use value_set::{BadSpans, Span, ValueSet};

/// The most rows in a table, and the most points in a plan that lists them.
pub const MAX_LISTED_POINTS: usize = 2_000_000;
