//! Which row names the columns, and which column is which parameter.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::row::{Cell, Row, error_at, some_of};
use super::values;
use crate::input::key::Key;
use crate::input::names::quoted;
use crate::model::Parameter;
use crate::plan::PlanError;

pub struct Header {
    pub row: Row,
    /// Each parameter's column.
    pub columns: BTreeMap<Parameter, usize>,
}

/// The index of the first row to name the most parameters, and how many. A title may name one
/// too, and so may a detail such as `turns,100`, which its number gives away.
pub fn find(rows: &[Row]) -> Option<(usize, usize)> {
    let ranks = rows.iter().enumerate().map(|(index, row)| {
        let assumptions = row.parameters().filter(|it| it.is_assumption()).count();
        (row.parameters().count(), row.is_words(), Reverse(assumptions), Reverse(index))
    });
    let (named, _, _, Reverse(index)) = ranks.max()?;
    (named > 0).then_some((index, named))
}

/// Takes the header out of the first rows, and gives the index that it had.
pub fn take(name: &str, top: &mut Vec<Row>) -> Result<(Header, usize), PlanError> {
    let Some((index, _)) = find(top) else { return Err(missing(name, top)) };
    let columns = columns(&top[index]).map_err(|error| error_at(name, top[index].line, error))?;
    let header = Header { row: top.remove(index), columns };
    if header.is_transposed(top, index) {
        return Err(error_at(name, header.row.line, "the parameters are in rows, not in columns")
            .help("transpose the table, so that each row is a point"));
    }
    header.check_above(name, &top[..index])?;
    Ok((header, index))
}

fn missing(name: &str, top: &[Row]) -> PlanError {
    let Some(first) = top.first() else { return PlanError::new(format!("{name} is empty")) };
    let found = quoted(&first.cells[0].text);
    error_at(name, first.line, format!("found {found}, and no header that names a parameter"))
        .help("start with a row of names, such as `zombies,victims,hunters,turns`")
}

/// Letters are common names for other things, such as R's index `X`, so a full name wins.
fn columns(row: &Row) -> Result<BTreeMap<Parameter, usize>, String> {
    let mut cells: Vec<_> = row.cells.iter().filter_map(|it| Some((it.parameter()?, it))).collect();
    cells.sort_by_key(|&(_, cell)| is_letter(cell));
    let mut chosen: BTreeMap<Parameter, &Cell> = BTreeMap::new();
    for (parameter, cell) in cells {
        let first = *chosen.entry(parameter).or_insert(cell);
        if first.column != cell.column && is_letter(first) == is_letter(cell) {
            let [first, second] = [first, cell].map(|cell| quoted(&cell.text));
            return Err(format!("{parameter} has two columns, {first} and {second}: rename one"));
        }
    }
    Ok(chosen.into_iter().map(|(parameter, cell)| (parameter, cell.column)).collect())
}

fn is_letter(cell: &Cell) -> bool {
    cell.text.chars().filter(|c| c.is_alphabetic()).count() == 1
}

/// Whether a row holds a value in each of these columns. An assumption's may prove to be a stray.
fn is_point(columns: &BTreeMap<Parameter, usize>, row: &Row) -> bool {
    let is_value = |(&parameter, &column): (&Parameter, &usize)| {
        row.get(column).is_some_and(|cell| values::is_value(parameter, cell))
    };
    columns.iter().any(is_value) && columns.iter().all(|it| it.0.is_assumption() || is_value(it))
}

impl Header {
    pub fn is_read(&self, column: usize) -> bool {
        self.columns.values().any(|&own| own == column)
    }

    fn is_transposed(&self, others: &[Row], index: usize) -> bool {
        let [(&own, &column)] = Vec::from_iter(&self.columns)[..] else { return false };
        let mut named = others.iter().filter_map(|row| row.get(column)?.parameter());
        named.any(|other| other != own)
            && !others[index..].iter().any(|row| is_point(&self.columns, row))
    }

    /// Refuses points among the titles.
    fn check_above(&self, name: &str, above: &[Row]) -> Result<(), PlanError> {
        for (index, row) in above.iter().enumerate() {
            let heading = index.checked_sub(1).map(|before| &above[before]);
            let heading = heading.filter(|it| it.is_words() && it.cells.len() == row.cells.len());
            if let Some(heading) = heading
                && let Ok(columns) = columns(heading)
                && columns.keys().any(|parameter| self.columns.contains_key(parameter))
                && is_point(&columns, row)
            {
                return Err(two_headers(name, heading.line, self.row.line));
            }
            // Details may have headings of their own, as the map's size has in BehaviorSpace.
            let is_detail = heading.is_some_and(|heading| heading.cells.len() > 1);
            if !is_detail && is_point(&self.columns, row) {
                let message = "this row looks like a point, but is above the header";
                return Err(error_at(name, row.line, message)
                    .help(format!("move the header, line {}, above every point", self.row.line)));
            }
        }
        Ok(())
    }

    /// Files that were joined end to end each bring their header, and these must agree.
    pub fn is_repeated_by(&self, name: &str, row: &Row) -> Result<bool, PlanError> {
        let mut cells = self.columns.values().filter_map(|&column| row.get(column));
        let has_digit = cells.clone().any(|cell| cell.text.starts_with(|c: char| c.is_numeric()));
        if has_digit || !cells.any(|cell| cell.parameter().is_some()) {
            return Ok(false);
        }
        match columns(row) {
            Ok(columns) if columns == self.columns => Ok(true),
            _ if row.is_words() => Err(two_headers(name, self.row.line, row.line)),
            _ => Ok(false),
        }
    }

    /// The columns that were read by a name that may mean something else.
    pub fn doubtful_names(&self, used: &BTreeSet<usize>) -> Option<String> {
        let cells =
            self.columns.iter().filter_map(|(&it, &column)| Some((it, self.row.get(column)?)));
        // A header of nothing but `x,y,z,t` and the like leaves no doubt.
        let is_plain = used.len() == self.columns.len()
            && cells
                .clone()
                .all(|(parameter, cell)| is_letter(cell) || parameter.letter().is_none());
        let doubtful =
            |(it, cell): &(Parameter, &Cell)| it.is_assumption() || is_letter(cell) && !is_plain;
        let said = |(it, cell): (Parameter, &Cell)| match it.is_assumption() {
            true => format!("{} as that assumption", quoted(&cell.text)),
            false => format!("{} as {it}", quoted(&cell.text)),
        };
        let read: Vec<_> = cells.filter(doubtful).map(said).collect();
        (!read.is_empty()).then(|| format!("read the column {}", read.join(", ")))
    }

    /// What was left out of the columns that are `used`, and what may have been meant by them.
    pub fn left_out(&self, used: &BTreeSet<usize>) -> Vec<String> {
        let others: Vec<_> = used.iter().copied().filter(|&column| !self.is_read(column)).collect();
        let label = |&column: &usize| match self.row.get(column) {
            Some(cell) => quoted(&cell.text),
            None => format!("the unnamed column {}", column + 1),
        };
        let has_full_name = |parameter| {
            let cell = self.columns.get(&parameter).and_then(|&column| self.row.get(column));
            cell.is_some_and(|cell| !is_letter(cell))
        };
        let slips = others.iter().filter_map(|&column| {
            let text = &self.row.get(column)?.text;
            let meant = Key::nearest(text)?.parameter().filter(|&it| !has_full_name(it))?;
            Some(format!("if {} means `{meant}`, rename it", quoted(text)))
        });
        let all = format!("left out {}", some_of(others.iter().map(label)));
        (!others.is_empty()).then_some(all).into_iter().chain(slips.take(5)).collect()
    }
}

fn two_headers(name: &str, first: u64, second: u64) -> PlanError {
    error_at(name, second, format!("there are two different headers, here and on line {first}"))
        .help("give all the points the same columns, or split the table")
}
