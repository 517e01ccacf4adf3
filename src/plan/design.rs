//! A user's table of points, as it was read.

use super::levels::cells_at;
use crate::model::{Codes, Parameter, ParameterSet};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Design {
    /// The file's name, for messages.
    pub name: String,
    /// The parameters that it has a column for.
    pub columns: Vec<Parameter>,
    /// Every row, in the file's order, repeats included.
    pub rows: Vec<DesignRow>,
}

/// A row of a table, or a draw of a sample.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct DesignRow {
    pub line: u64,
    /// Each within its parameter's range. Where there is no column, it is the default or 0.
    pub values: Codes,
    /// The parameters whose values are densities, in millionths of the map's cells.
    pub densities: ParameterSet,
}

impl DesignRow {
    pub fn set(&mut self, parameter: Parameter, level: u32, is_density: bool) {
        self.values[parameter] = level;
        if is_density {
            self.densities.insert(parameter);
        }
    }

    /// All but its line.
    pub fn content(&self) -> (Codes, ParameterSet) {
        (self.values, self.densities)
    }

    /// Its values, with each density turned into a count.
    pub fn codes(&self) -> Codes {
        let count = |parameter| cells_at(self.values[parameter], self.values[Parameter::MapSize]);
        self.densities.iter().fold(self.values, |codes, it| codes.with(it, count(it)))
    }
}
