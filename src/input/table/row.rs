//! A table's rows, whatever format they came in.

use std::fmt::Display;

use crate::input::names::quoted;
use crate::input::number::Number;
use crate::plan::{Origin, PlanError};

/// How many rows, empty ones aside, may hold the header.
pub const HEADER_ROWS: usize = 100;

#[derive(Default)]
pub struct Row {
    pub line: u64,
    /// The cells that are not empty, from left to right.
    pub cells: Vec<Cell>,
    /// How many cells were written, empty or not. A sheet has none: its cells cannot slip sideways.
    pub width: Option<usize>,
    /// Whether it starts with a name in quotes, as R's rows do.
    pub has_quoted_name: bool,
    /// What was passed over between the row before and this one.
    pub gap: Option<Gap>,
}

/// A line with no value on it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Gap {
    /// A blank line of text, or a row of a sheet that holds nothing.
    Blank(u64),
    /// A line of separators, which readers of CSV take for a row of empty cells.
    EmptyCells(u64),
}

#[derive(Clone)]
pub struct Cell {
    pub column: usize,
    /// Without any spaces or quotes around it.
    pub text: String,
    /// The text with those spaces or quotes, if the file shows that they are part of it.
    pub exact_text: Option<String>,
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
    /// A sheet's date or time.
    Date,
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
}

impl Cell {
    /// Its text as the name of a scenario or a map, in which every character counts.
    pub fn as_name(&self) -> &str {
        self.exact_text.as_deref().unwrap_or(&self.text)
    }

    /// Refuses a formula that has no result. `what` names the cell in the error.
    pub fn check_is_calculated(&self, what: &str) -> Result<(), PlanError> {
        if self.kind != Kind::Uncalculated {
            return Ok(());
        }
        Err(PlanError::new(format!("{} is a formula that was never calculated", quoted(what)))
            .help("open the workbook in a spreadsheet program, recalculate it, and save it"))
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
