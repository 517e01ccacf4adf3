//! One validated plan, expanded lazily into points and seeds.

mod builder;
mod check;
mod design;
mod differences;
mod error;
mod filter;
mod grid;
mod levels;
mod limits;
mod listed;
mod names;
mod question;
mod record;
mod sample;
mod series;
mod settings;
mod space;
mod value_set;

pub use builder::PlanBuilder;
pub use design::{Design, DesignRow};
pub use error::{Origin, PlanError, SourceFile, abridged};
pub use levels::{Levels, cells_at, percentage};
pub use limits::{CHECK_EVERY, MAX_LISTED_POINTS, MAX_MAPS, MAX_SCENARIOS};
pub use names::check_name;
pub use question::{Goal, ThresholdAim, ThresholdQuestion};
pub use record::Record;
pub use series::{PointCounts, Series};
pub use settings::{Given, Overfull, Settings};
pub use space::Plan;
pub use value_set::{BadSpans, Span, ValueSet};

#[cfg(test)]
mod tests;
