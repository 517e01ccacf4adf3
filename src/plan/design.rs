//! A user's table of points, as it was read.

use super::levels::cells_at;
use crate::model::{Coded, Codes, Label, Parameter, ParameterSet, Point, Setup};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Design {
    /// The file's name, for messages.
    pub name: String,
    /// The parameters that it has a column for.
    pub columns: Vec<Parameter>,
    /// Every row, in the file's order, repeats included.
    pub rows: Vec<DesignRow>,
}

impl Design {
    /// The rows of a table with these columns that gave some points, sorted and each once.
    pub fn of_points(columns: Vec<Parameter>, points: &mut dyn Iterator<Item = Point>) -> Self {
        let mut rows = Vec::new();
        for (line, point) in (2..).zip(points) {
            let mut row = DesignRow { line, ..DesignRow::default() };
            columns.iter().for_each(|&parameter| row.values[parameter] = point.get(parameter));
            rows.push(row);
        }
        keep_distinct(&mut rows);
        Self { name: "points.csv".to_owned(), columns, rows }
    }
}

/// Sorts rows, and keeps only the first of those that say the same.
pub fn keep_distinct(rows: &mut Vec<DesignRow>) {
    rows.sort_unstable_by_key(|row| (row.content(), row.line));
    rows.dedup_by_key(|row| row.content());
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
        let mut codes = self.values;
        if let Some(drawing) = Label::from_code(codes[Parameter::Map]).drawing() {
            codes[Parameter::MapSize] = drawing.side();
        }
        let open_cells = Setup::unchecked(&codes).open_cells();
        for parameter in self.densities.iter() {
            codes[parameter] = cells_at(codes[parameter], open_cells);
        }
        codes
    }
}
