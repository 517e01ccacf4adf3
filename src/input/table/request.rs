//! What a table is read for, and so which columns mean something.

use std::fmt;
use std::path::Path;

use super::row::{Cell, Row};
use crate::input::key::Key;
use crate::input::names::folded;
use crate::model::{Counter, Parameter};

pub struct Request<'a> {
    /// What messages call the table.
    pub name: &'a str,
    /// Where the paths in its cells start from.
    pub folder: &'a Path,
    /// Whether a fraction moves to the nearest value that its parameter can take.
    pub round: bool,
    /// Whether results will be matched to the rows by their position.
    pub by_row: bool,
    /// The name of the column that holds each row's scenario.
    pub label: Option<&'a str>,
    /// Whether each row is a game, with columns for its outcome and its counters.
    pub has_results: bool,
}

/// What a column can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Field {
    Parameter(Parameter),
    Outcome,
    Counter(Counter),
}

impl Field {
    pub const SCENARIO: Self = Self::Parameter(Parameter::Scenario);
    pub const MAP: Self = Self::Parameter(Parameter::Map);

    /// The outcome and every counter.
    pub fn results() -> impl Iterator<Item = Self> {
        [Self::Outcome].into_iter().chain(Counter::WITH_PEAK.iter().copied().map(Self::Counter))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Parameter(parameter) => parameter.name(),
            Self::Outcome => "outcome",
            Self::Counter(counter) => counter.name(),
        }
    }

    pub fn parameter(self) -> Option<Parameter> {
        if let Self::Parameter(parameter) = self { Some(parameter) } else { None }
    }

    /// Whether a column may have this name by chance. Tables that were written before a parameter
    /// existed use names such as `aim` and `map` for free text.
    pub fn may_be_free_text(self) -> bool {
        self != Self::SCENARIO && self.parameter().is_some_and(Parameter::is_optional)
    }
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Request<'_> {
    /// What a cell of a header names. The column of a parameter may be the label as well.
    pub fn fields(&self, cell: &Cell) -> impl Iterator<Item = Field> + use<> {
        // A column that is called `scenario` is read only if it is the label.
        let parameter = Key::named(&cell.text).and_then(Key::parameter).map(Field::Parameter);
        let parameter = parameter.filter(|&field| field != Field::SCENARIO);
        let label = self.label.filter(|label| cell.is_called(label)).map(|_| Field::SCENARIO);
        let result = Field::results().find(|it| self.has_results && cell.is_called(it.name()));
        [parameter, label, result].into_iter().flatten()
    }

    /// What the cells of a row name.
    pub fn fields_in(&self, row: &Row) -> impl Iterator<Item = Field> {
        row.cells.iter().flat_map(|cell| self.fields(cell))
    }
}

impl Cell {
    /// Whether it holds this name, in any letter case and however its words are joined.
    pub fn is_called(&self, name: &str) -> bool {
        folded(&self.text).eq(folded(name))
    }
}
