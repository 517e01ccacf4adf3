//! Which row names the columns, and whether the rows below keep to them.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::{Cell, Row, error_at};
use crate::input::{Key, number, quoted};
use crate::model::Parameter;
use crate::plan::PlanError;

/// How many of the columns that are left out a note names.
const NAMED_IN_NOTE: usize = 5;

pub(super) struct Header<'a> {
    row: Row<'a>,
    /// Each parameter's column, in the order of [`Parameter::ALL`].
    columns: Vec<(Parameter, usize)>,
    /// The columns with anything in them, named or not.
    used: BTreeSet<usize>,
    /// The width and line of the first of the narrowest rows below, and of the widest.
    narrowest: Option<(usize, u64)>,
    widest: Option<(usize, Reverse<u64>)>,
}

fn parameter(key: Option<Key>) -> Option<Parameter> {
    let Key::Parameter(parameter) = key? else { return None };
    Some(parameter)
}

/// The place of the first row to name the most parameters, and how many. A title may name one
/// too, and so may a detail such as `turns,100`, which its number gives away.
pub(super) fn find(rows: &[Row]) -> Option<(usize, usize)> {
    let ranks = rows.iter().enumerate().map(|(place, row)| {
        let named = row.cells.iter().filter_map(|cell| parameter(Key::named(&cell.text)));
        let is_words = row.cells.iter().all(|cell| number::whole(&cell.text, cell.locale).is_err());
        (named.count(), is_words, Reverse(place))
    });
    let (named, _, Reverse(place)) = ranks.max()?;
    (named > 0).then_some((place, named))
}

pub(super) fn missing(name: &str, top: &[Row]) -> PlanError {
    let Some(first) = top.first() else { return PlanError::new(format!("{name} is empty")) };
    let names = Vec::from_iter(Parameter::all().map(Parameter::name)).join(", ");
    let found = quoted(&first.cells[0].text);
    let message = format!("found {found}, and no header with a column named one of {names}");
    error_at(name, first.line, message)
}

impl<'a> Header<'a> {
    pub fn new(name: &str, row: Row<'a>) -> Result<Self, PlanError> {
        let mut named: Vec<(Parameter, &Cell)> = Vec::new();
        for cell in &row.cells {
            let Some(parameter) = parameter(Key::named(&cell.text)) else { continue };
            if let Some((_, first)) = named.iter().find(|(other, _)| *other == parameter) {
                let [first, second] = [first, cell].map(|cell| quoted(&cell.text));
                let message = format!("{parameter} has two columns, {first} and {second}");
                return Err(error_at(name, row.line, message).help("rename or remove one"));
            }
            named.push((parameter, cell));
        }
        let mut columns: Vec<_> = named.iter().map(|(key, cell)| (*key, cell.column)).collect();
        columns.sort_unstable();
        let used = row.cells.iter().map(|cell| cell.column).collect();
        Ok(Self { row, columns, used, narrowest: None, widest: None })
    }

    pub fn line(&self) -> u64 {
        self.row.line
    }

    pub fn columns(&self) -> &[(Parameter, usize)] {
        &self.columns
    }

    pub fn parameters(&self) -> Vec<Parameter> {
        self.columns.iter().map(|&(parameter, _)| parameter).collect()
    }

    fn is_read(&self, column: usize) -> bool {
        self.columns.iter().any(|&(_, own)| own == column)
    }

    /// Files that were joined end to end each bring their header.
    pub fn is_repeated_by(&self, row: &Row) -> bool {
        // The last parameter is the likeliest to be a number, which is quick to rule out.
        self.columns.iter().rev().all(|&(own, column)| {
            let word = row.get(column).filter(|cell| cell.text.parse::<u64>().is_err());
            word.is_some_and(|cell| Key::named(&cell.text) == Some(Key::Parameter(own)))
        })
    }

    /// Refuses a row whose cells may have slipped to the right, as after an unquoted `1,000`.
    pub fn line_up(&mut self, row: &Row) -> Result<(), PlanError> {
        self.used.extend(row.cells.iter().map(|cell| cell.column));
        let (Some(expected), Some(width)) = (self.row.width, row.width) else { return Ok(()) };
        let narrowest = self.narrowest.unwrap_or((width, row.line)).min((width, row.line));
        self.narrowest = Some(narrowest);
        self.widest = self.widest.max(Some((width, Reverse(row.line))));

        let refuse = |message: String| {
            Err(PlanError::new(message)
                .help("give every column a name, and write 1000, not 1,000, or put it in quotes"))
        };
        if row.cells.last().is_some_and(|cell| cell.column >= expected) {
            return refuse(format!("this row has {width} cells, but the header has {expected}"));
        }
        // Spare separators are harmless if every row has them, or if a slip would have pushed a
        // parameter past the header.
        match self.widest {
            Some((widest, Reverse(line)))
                if widest > expected.max(narrowest.0) && !self.is_read(expected - 1) =>
            {
                let (fewest, other) = narrowest;
                refuse(format!("line {line} has {widest} cells, but line {other} has {fewest}"))
            }
            _ => Ok(()),
        }
    }

    /// What the user should know, once every row has been lined up.
    pub fn remarks(&self) -> impl Iterator<Item = String> {
        self.left_out().into_iter().chain(self.slips_of_the_hand()).chain(self.short_row())
    }

    fn left_out(&self) -> Option<String> {
        let others: Vec<_> = self.used.iter().filter(|&&column| !self.is_read(column)).collect();
        let label = |&&column: &&usize| match self.row.get(column) {
            Some(cell) => quoted(&cell.text),
            None => format!("the unnamed column {}", column + 1),
        };
        let names = others.iter().take(NAMED_IN_NOTE).map(label).collect::<Vec<_>>().join(", ");
        Some(match others.len() {
            0 => return None,
            1 => format!("left out {names}, which is no parameter"),
            2..=NAMED_IN_NOTE => format!("left out {names}, which are no parameters"),
            all => format!("left out {names} and {} more columns", all - NAMED_IN_NOTE),
        })
    }

    fn slips_of_the_hand(&self) -> impl Iterator<Item = String> {
        let others = self.row.cells.iter().filter(|cell| !self.is_read(cell.column));
        let slips = others.filter_map(|cell| {
            let meant = parameter(Key::nearest(&cell.text))?;
            let advice = format!("if {} means `{meant}`, rename it", quoted(&cell.text));
            (!self.parameters().contains(&meant)).then_some(advice)
        });
        slips.take(NAMED_IN_NOTE)
    }

    fn short_row(&self) -> Option<String> {
        let (width, line) = self.narrowest?;
        let short = self.row.cells.last()?.column >= width;
        short.then(|| {
            format!("line {line} has fewer cells than the header; the last count as empty")
        })
    }
}
