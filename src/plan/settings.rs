//! What a user asked for, key by key, before it is checked as a whole.

use serde::{Deserialize, Serialize};

use super::{Origin, ValueSet};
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

/// A user's table of points.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    /// The file's name, for messages.
    pub name: String,
    /// The parameters that it has a column for.
    pub columns: Vec<Parameter>,
    /// Every row, in the file's order, repeats included.
    pub rows: Vec<TableRow>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TableRow {
    pub line: u64,
    /// Indexed by [`Parameter`], each within its range; 0 where the table has no column.
    pub values: [u32; 6],
}

/// The keys of a config, with flags laid over them. [`Plan::new`](super::Plan::new) checks their
/// ranges and how they go together.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings {
    pub title: Option<String>,
    /// Indexed by [`Parameter`].
    pub values: [Option<Given<ValueSet>>; 6],
    pub runs: Option<Given<u64>>,
    pub seeds: Option<Given<ValueSet>>,
    pub margin: Option<Given<f64>>,
    pub overfull: Overfull,
    pub population: Option<Given<ValueSet>>,
    pub sample: Option<Given<u64>>,
    pub sample_seed: Option<Given<u64>>,
    pub points: Option<Given<Table>>,
    pub summary_only: bool,
}

impl Settings {
    pub fn get(&self, parameter: Parameter) -> Option<&Given<ValueSet>> {
        self.values[parameter as usize].as_ref()
    }

    pub fn set(&mut self, parameter: Parameter, values: impl Into<Given<ValueSet>>) {
        self.values[parameter as usize] = Some(values.into());
    }
}
