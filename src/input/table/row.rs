//! A table's rows, whatever format they came in.

use std::fmt::Display;

use crate::input::key::Key;
use crate::input::number::Number;
use crate::model::Parameter;
use crate::plan::{Origin, PlanError};

/// How many rows, empty ones aside, may hold the header.
pub const HEADER_ROWS: usize = 100;

/// A row that is not empty.
#[derive(Default)]
pub struct Row {
    pub line: u64,
    /// The cells that are not empty, from left to right.
    pub cells: Vec<Cell>,
    /// How many cells were written, empty or not. A sheet has none: its cells cannot slip sideways.
    pub width: Option<usize>,
    /// Whether it starts with a name in quotes, as R's rows do.
    pub has_quoted_name: bool,
}

pub struct Cell {
    pub column: usize,
    pub text: String,
    pub kind: Kind,
}

/// What the format tells of a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// A point or a comma may be its decimal mark.
    Text,
    /// Text from a file whose decimal mark is the point.
    TextWithPoint,
    /// A sheet's own number.
    Number,
    /// A formula that adds up its column.
    Total,
    /// A formula whose result was never worked out.
    Uncalculated,
}

impl Row {
    pub fn get(&self, column: usize) -> Option<&Cell> {
        self.cells.iter().find(|cell| cell.column == column)
    }

    /// Whether no cell is a number.
    pub fn is_words(&self) -> bool {
        self.cells.iter().all(|cell| Number::read(&cell.text).is_none())
    }

    /// The parameters that its cells name.
    pub fn parameters(&self) -> impl Iterator<Item = Parameter> {
        self.cells.iter().filter_map(Cell::parameter)
    }
}

impl Cell {
    /// The parameter that it names.
    pub fn parameter(&self) -> Option<Parameter> {
        Key::named(&self.text)?.parameter().filter(|parameter| !parameter.is_label())
    }
}

pub fn error_at(name: &str, line: u64, message: impl Display) -> PlanError {
    PlanError::new(message).at(&Origin::Line(name.to_owned(), line))
}

/// The first few of some things, and how many more there are.
pub fn some_of(things: impl ExactSizeIterator<Item = String>) -> String {
    const NAMED: usize = 5;
    let more = things.len().saturating_sub(NAMED);
    let named = things.take(NAMED).collect::<Vec<_>>().join(", ");
    if more == 0 { named } else { format!("{named} and {more} more") }
}
