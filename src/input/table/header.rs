//! Which row names the columns, and what each column holds.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::request::{Field, Request};
use super::row::{Cell, Row, error_at, some_of};
use super::{causes, values};
use crate::input::key::Key;
use crate::input::names::{self, quoted};
use crate::message::{Advice, Message};
use crate::model::Parameter;
use crate::ordering::Orderable;
use crate::plan::PlanError;

/// The column of each field that a header names.
type Columns = BTreeMap<Field, usize>;

pub struct Header {
    pub row: Row,
    pub columns: Columns,
}

/// The row that is most like a header.
pub struct Found {
    pub index: usize,
    /// How many fields it names.
    pub names: usize,
}

/// Finds the first row to name the most fields. A title may name one too, and so may a detail such
/// as `turns,100`, which its number gives away.
pub fn find(request: &Request, rows: &[Row]) -> Option<Found> {
    let rank = |&(index, row): &(usize, &Row)| {
        let names = request.fields_in(row).count();
        let doubtful_names = request.fields_in(row).filter(|it| it.may_be_free_text()).count();
        (names, row.is_words(), Reverse(doubtful_names), Reverse(index))
    };
    let (index, best) = rows.iter().enumerate().max_by_key(rank)?;
    let names = request.fields_in(best).count();
    (names > 0).then_some(Found { index, names })
}

/// Takes the header out of the first rows, and gives the index that it had.
pub fn take(request: &Request, top: &mut Vec<Row>) -> Result<(Header, usize), PlanError> {
    let name = request.name;
    causes::check_is_no_behaviorspace_spreadsheet(name, top)?;
    let Some(Found { index, .. }) = find(request, top) else {
        return Err(causes::no_header(request, top));
    };
    let row = top.remove(index);
    let columns = columns(request, &row).map_err(|error| error_at(name, row.line, error))?;
    let header = Header { row, columns };
    if header.is_transposed(request, top, index) {
        return Err(error_at(name, header.row.line, "the parameters are in rows, not in columns")
            .help("transpose the table, so that each row is a point"));
    }
    if let Some(label) = request.label.filter(|_| !header.columns.contains_key(&Field::SCENARIO)) {
        return Err(causes::no_label(name, label, &header.row));
    }
    header.check_above(request, &top[..index])?;
    Ok((header, index))
}

/// Letters are common names for other things, such as R's index `X`, so a full name wins.
fn columns(request: &Request, row: &Row) -> Result<Columns, String> {
    let mut cells: Vec<&Cell> = row.cells.iter().collect();
    cells.order_by_key(|cell| is_letter(cell));
    let mut chosen: BTreeMap<Field, &Cell> = BTreeMap::new();
    for cell in cells {
        for field in request.fields(cell) {
            let first = *chosen.entry(field).or_insert(cell);
            if first.column != cell.column && is_letter(first) == is_letter(cell) {
                let (first, second) = (quoted(&first.text), quoted(&cell.text));
                return Err(format!("{field} has two columns, {first} and {second}: rename one"));
            }
        }
    }
    Ok(chosen.into_iter().map(|(field, cell)| (field, cell.column)).collect())
}

fn is_letter(cell: &Cell) -> bool {
    cell.text.chars().filter(|c| c.is_alphabetic()).count() == 1
}

/// Whether a row holds a value for each parameter, except those whose columns may be free text.
fn is_point(columns: &Columns, row: &Row) -> bool {
    let mut has_value = false;
    for (&field, &column) in columns {
        let Some(parameter) = field.parameter().filter(|it| !it.is_label()) else { continue };
        if row.get(column).is_some_and(|cell| values::is_value(parameter, cell)) {
            has_value = true;
        } else if !field.may_be_free_text() {
            return false;
        }
    }
    has_value
}

impl Header {
    pub fn is_read(&self, column: usize) -> bool {
        self.columns.values().any(|&own| own == column)
    }

    /// The column that is called `scenario`, whether or not it is read.
    pub fn column_called_scenario(&self) -> Option<&Cell> {
        self.row.cells.iter().find(|cell| cell.is_called(Parameter::Scenario.name()))
    }

    /// Whether this program wrote it. Our results name the first six parameters in full, and have
    /// `map` just before `map_size`.
    pub fn is_of_our_results(&self) -> bool {
        let column_of = |parameter: Parameter| {
            let cell = self.row.cells.iter().find(|cell| cell.text == parameter.name());
            cell.map(|cell| cell.column)
        };
        Parameter::all().all(|it| it.is_optional() || column_of(it).is_some())
            && column_of(Parameter::Map).map(|map| map + 1) == column_of(Parameter::MapSize)
    }

    /// Whether its one name has other names below or above it, and no point. `index` is where the
    /// rows below it start.
    fn is_transposed(&self, request: &Request, others: &[Row], index: usize) -> bool {
        let Some((&own, &column)) = self.columns.first_key_value() else { return false };
        if self.columns.len() > 1 || own == Field::SCENARIO {
            return false;
        }
        let cells = others.iter().filter_map(|row| row.get(column));
        let has_other_name = cells.flat_map(|cell| request.fields(cell)).any(|it| it != own);
        has_other_name && !others[index..].iter().any(|row| is_point(&self.columns, row))
    }

    /// Refuses points among the titles.
    fn check_above(&self, request: &Request, above: &[Row]) -> Result<(), PlanError> {
        for (index, row) in above.iter().enumerate() {
            let heading = above[..index].last();
            let heading = heading.filter(|it| it.is_words() && it.cells.len() == row.cells.len());
            if let Some(heading) = heading
                && let Ok(columns) = columns(request, heading)
                && columns.keys().any(|field| self.columns.contains_key(field))
                && is_point(&columns, row)
            {
                return Err(two_headers(request.name, heading.line, self.row.line));
            }
            // Details may have headings of their own, as the map's size has in BehaviorSpace.
            let is_detail = heading.is_some_and(|heading| heading.cells.len() > 1);
            if !is_detail && is_point(&self.columns, row) {
                let message = "this row looks like a point, but is above the header";
                return Err(error_at(request.name, row.line, message)
                    .help(format!("move the header, line {}, above every point", self.row.line)));
            }
        }
        Ok(())
    }

    /// Files that were joined end to end each bring their header, and these must agree.
    pub fn is_repeated_by(&self, request: &Request, row: &Row) -> Result<bool, PlanError> {
        // A scenario or a map may be called anything, so its cell proves nothing.
        let decisive =
            self.columns.iter().filter(|it| ![Field::SCENARIO, Field::MAP].contains(it.0));
        let cells: Vec<&Cell> = decisive.filter_map(|(_, &column)| row.get(column)).collect();
        let has_number = cells.iter().any(|cell| cell.text.starts_with(char::is_numeric));
        if has_number || !cells.iter().any(|cell| request.fields(cell).next().is_some()) {
            return Ok(false);
        }
        match columns(request, row) {
            Ok(columns) if columns == self.columns => Ok(true),
            _ if row.is_words() => Err(two_headers(request.name, self.row.line, row.line)),
            _ => Ok(false),
        }
    }

    /// A note of the columns that were read by a name that may mean something else. `used` has
    /// every column with anything in it.
    pub fn doubtful_names(&self, used: &BTreeSet<usize>) -> Option<String> {
        let parameters: Vec<(Parameter, &Cell)> = (self.columns.iter())
            .filter_map(|(field, &column)| Some((field.parameter()?, self.row.get(column)?)))
            .collect();
        // A header of nothing but `x,y,z,t` and the like leaves no doubt.
        let is_plain = used.iter().all(|&column| self.is_read(column))
            && parameters.iter().all(|(it, cell)| is_letter(cell) || it.letter().is_none());
        let meaning = |&(parameter, cell): &(Parameter, &Cell)| {
            let meaning = match parameter {
                Parameter::Scenario => return None,
                Parameter::Map => "drawn maps",
                _ if parameter.is_reading() => "that reading",
                _ if parameter.is_assumption() => "that assumption",
                _ if is_letter(cell) && !is_plain => parameter.name(),
                _ => return None,
            };
            Some(format!("{} as {meaning}", quoted(&cell.text)))
        };
        let read: Vec<String> = parameters.iter().filter_map(meaning).collect();
        (!read.is_empty()).then(|| format!("read the column {}", read.join(", ")))
    }

    /// Notes of the columns that are `used` but not read, and of what may have been meant by them.
    pub fn left_out(&self, request: &Request, used: &BTreeSet<usize>) -> Vec<Message> {
        let unread: Vec<usize> = used.iter().copied().filter(|&it| !self.is_read(it)).collect();
        if unread.is_empty() {
            return Vec::new();
        }
        let name_of = |&column: &usize| match self.row.get(column) {
            Some(cell) => quoted(&cell.text),
            None => format!("the unnamed column {}", column + 1),
        };
        let mut note = Message::new(format!("left out {}", some_of(unread.iter().map(name_of))));
        note.advice.extend(self.advice_on_label(request));

        let slips = unread.iter().filter_map(|&column| {
            let text = &self.row.get(column)?.text;
            let meant = self.nearest_unread_field(request, text)?;
            Some(Message::new(format!("if {} means `{meant}`, rename it", quoted(text))))
        });
        [note].into_iter().chain(slips.take(5)).collect()
    }

    /// How to read the column that is called `scenario`, if there is one and it is left out.
    pub fn advice_on_label(&self, request: &Request) -> Option<Advice> {
        let cell = self.column_called_scenario()?;
        let could_be_label = request.label.is_none() && !request.has_results;
        could_be_label.then(|| Advice::set("name the rows' scenarios by it", "label", &cell.text))
    }

    /// The field that a mistyped name most likely stands for, unless a column has its full name.
    fn nearest_unread_field(&self, request: &Request, name: &str) -> Option<Field> {
        let results = Field::results().filter(|_| request.has_results);
        let result = names::nearest(name, results.map(|field| (field.name(), field)));
        let field = result.or_else(|| Key::nearest(name)?.parameter().map(Field::Parameter))?;
        let own_cell = self.columns.get(&field).and_then(|&column| self.row.get(column));
        (field != Field::SCENARIO && own_cell.is_none_or(is_letter)).then_some(field)
    }
}

fn two_headers(name: &str, first: u64, second: u64) -> PlanError {
    error_at(name, second, format!("there are two different headers, here and on line {first}"))
        .help("give all the points the same columns, or split the table")
}
