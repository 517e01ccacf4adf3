//! One validated plan, expanded lazily into points and seeds.

mod builder;
mod check;
mod design;
mod differences;
mod error;
mod filter;
mod grid;
mod ground;
mod keys;
mod levels;
mod limits;
mod listed;
mod maps;
mod metric;
mod names;
mod question;
mod record;
mod sample;
mod scenarios;
mod series;
mod settings;
mod sources;
mod space;
mod stored;
mod value_set;

pub use builder::PlanBuilder;
pub use design::{Design, DesignRow};
pub use error::{Origin, PlanError, SourceFile, abridged};
#[cfg(feature = "cli")]
pub use keys::Topic;
pub use keys::{Form, Key, Settings, Slot};
pub use levels::{Levels, cells_at, percentage};
pub use limits::{CHECK_EVERY, MAX_LISTED_POINTS, MAX_SCENARIOS};
pub use maps::{MapList, set_of};
pub use metric::Metric;
pub use names::{check_name, choose};
pub use question::*;
pub use record::{Record, Source};
pub use series::{PointCounts, Series};
pub use settings::{FirstSeed, Given, GivenLevels, Overfull, ScenarioSettings, SearchSettings};
pub use space::Plan;
pub use value_set::{BadSpans, Span, ValueSet};

#[cfg(test)]
mod tests;
