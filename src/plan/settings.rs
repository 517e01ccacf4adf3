//! What a user asked for, key by key, before it is checked as a whole.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::design::Design;
use super::error::Origin;
use super::levels::Levels;
use super::value_set::ValueSet;
use crate::model::Parameter;

/// A value, and where it was written.
#[derive(Clone, Debug, PartialEq)]
pub struct Given<T> {
    pub value: T,
    pub origin: Origin,
}

impl<T> From<T> for Given<T> {
    fn from(value: T) -> Self {
        Self { value, origin: Origin::Unknown }
    }
}

/// What to do with a point that has more people than cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Overfull {
    #[default]
    Error,
    Skip,
}

/// The keys of a config, with flags laid over them. [`Plan::new`](super::Plan::new) checks their
/// ranges and how they go together.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings {
    pub title: Option<String>,
    pub levels: BTreeMap<Parameter, Given<Levels>>,
    pub runs: Option<Given<u64>>,
    pub seeds: Option<Given<ValueSet>>,
    pub margin: Option<Given<f64>>,
    pub overfull: Overfull,
    pub population: Option<Given<ValueSet>>,
    pub sample: Option<Given<u64>>,
    pub sample_seed: Option<Given<u64>>,
    pub points: Option<Given<Arc<Design>>>,
    pub summary_only: bool,
    pub peak: bool,
    pub by_row: bool,
    /// Whether the fractions of a table are to be rounded as it is read.
    pub round: bool,
}

impl Settings {
    pub fn get(&self, parameter: Parameter) -> Option<&Given<Levels>> {
        self.levels.get(&parameter)
    }

    /// The path of the table, if there is one.
    pub fn table_name(&self) -> Option<String> {
        self.points.as_ref().map(|table| table.value.name.clone())
    }

    /// Gives a parameter these codes.
    pub fn set(&mut self, parameter: Parameter, codes: ValueSet) {
        self.levels.insert(parameter, Levels::from(codes).into());
    }
}
