//! A table of points, one a row. Each format yields [`Row`]s, and all else is shared.

mod delimited;
mod header;
mod workbook;

use std::borrow::Cow;
use std::fmt::Display;
use std::path::Path;

use self::header::Header;
use super::file::{self, MIB};
use super::number::{self, Locale};
use super::quoted;
use crate::model::{Codes, Parameter};
use crate::plan::{Design, DesignRow, MAX_LISTED_POINTS, Origin, PlanError};

const MAX_BYTES: u64 = 256 * MIB;
/// As in a spreadsheet.
const MAX_COLUMNS: usize = 16_384;
/// How many rows, empty ones aside, may hold the header.
const HEADER_ROWS: usize = 100;

/// Labels of a row that adds up the others, and would pass for a point.
const TOTALS: [&str; 7] = ["total", "totals", "subtotal", "grand total", "sum", "somme", "totaux"];

/// A row that is not empty.
struct Row<'a> {
    line: u64,
    /// The cells that are not empty, from left to right.
    cells: Vec<Cell<'a>>,
    /// How many cells were written, empty or not. A sheet has none: its cells cannot slip sideways.
    width: Option<usize>,
}

struct Cell<'a> {
    column: usize,
    text: Cow<'a, str>,
    locale: Locale,
}

impl Row<'_> {
    fn get(&self, column: usize) -> Option<&Cell<'_>> {
        self.cells.iter().find(|cell| cell.column == column)
    }
}

pub fn read(path: &Path, notes: &mut Vec<String>) -> Result<Design, PlanError> {
    parse(&path.display().to_string(), &file::read(path, "table", MAX_BYTES)?, notes)
}

/// Goes by the bytes, since a file's extension is often wrong.
pub fn parse(name: &str, bytes: &[u8], notes: &mut Vec<String>) -> Result<Design, PlanError> {
    match bytes {
        [b'P', b'K', 3, 4, ..] => workbook::parse(name, bytes, notes),
        [0xd0, 0xcf, 0x11, 0xe0, ..] => {
            Err(PlanError::new(format!("{name} is an old xls workbook, or has a password"))
                .help(workbook::SAVE_AGAIN))
        }
        _ => delimited::parse(name, &file::decode(name, bytes)?, notes),
    }
}

fn error_at(name: &str, line: u64, message: impl Display) -> PlanError {
    PlanError::new(message).at(&Origin::Line(name.to_owned(), line))
}

/// Finds the header, and reads every row below it. `where_to_look` is advice on a missing header.
fn points<'a>(
    name: &str,
    mut rows: impl Iterator<Item = Result<Row<'a>, PlanError>>,
    where_to_look: &str,
    notes: &mut Vec<String>,
) -> Result<Design, PlanError> {
    let mut top: Vec<Row> = rows.by_ref().take(HEADER_ROWS).collect::<Result<_, _>>()?;
    let Some((place, _)) = header::find(&top) else {
        return Err(header::missing(name, &top).help(where_to_look));
    };
    let below = top.split_off(place + 1);
    let mut header = Header::new(name, top.remove(place))?;
    if let Some(row) = top.iter().find(|row| point(&header, row).is_ok()) {
        return Err(error_at(
            name,
            row.line,
            "this row looks like a point, but is above the header",
        )
        .help(format!("move the header, line {}, above every point", header.line())));
    }

    let mut points = Vec::new();
    for row in below.into_iter().map(Ok).chain(rows) {
        let row = row?;
        if header.is_repeated_by(&row) {
            continue;
        }
        let here = |error: PlanError| error.at(&Origin::Line(name.to_owned(), row.line));
        if points.len() == MAX_LISTED_POINTS {
            let limit = format!("a table may have {MAX_LISTED_POINTS} points at most");
            return Err(here(PlanError::new(limit).help("split it, or sweep ranges instead")));
        }
        header.line_up(&row).map_err(here)?;
        points.push(point(&header, &row).map_err(here)?);
    }
    if points.is_empty() {
        return Err(error_at(name, header.line(), "there is no point below this header"));
    }

    let remarks = titles(&top).into_iter().chain(header.remarks());
    notes.extend(remarks.map(|remark| format!("{name}: {remark}")));
    Ok(Design { name: name.to_owned(), columns: header.parameters(), rows: points })
}

fn titles(above: &[Row]) -> Option<String> {
    let lines = match above {
        [] => return None,
        [only] => format!("line {}", only.line),
        [first, .., last] => format!("lines {} to {}", first.line, last.line),
    };
    Some(format!("left out {lines}, above the header"))
}

fn point(header: &Header, row: &Row) -> Result<DesignRow, PlanError> {
    let is_total = |cell: &&Cell| {
        TOTALS.iter().any(|word| word.eq_ignore_ascii_case(cell.text.trim_end_matches([':', ' '])))
    };
    if let Some(label) = row.cells.iter().find(is_total) {
        return Err(PlanError::new(format!("{} marks a row of totals", quoted(&label.text)))
            .help("remove the row or, if it is a point, that word"));
    }
    let mut values = Codes::default();
    for &(parameter, column) in header.columns() {
        let cell = row.get(column).ok_or_else(|| {
            PlanError::new(format!("`{parameter}` is empty")).help("fill it in, or remove the row")
        })?;
        values[parameter] = value(parameter, cell)?;
    }
    Ok(DesignRow { line: row.line, values, ..DesignRow::default() })
}

fn value(parameter: Parameter, cell: &Cell) -> Result<u32, PlanError> {
    if !parameter.choices().is_empty() {
        return super::sets::name(parameter, &cell.text);
    }
    let range = parameter.range();
    let refuse = |why: &dyn Display| {
        PlanError::new(format!("`{parameter}` is {}, which is {why}", quoted(&cell.text))).help(
            format!(
                "write a plain whole number from {} to {}, or remove the row",
                range.start(),
                range.end()
            ),
        )
    };
    let number = number::whole(&cell.text, cell.locale).map_err(|flaw| refuse(&flaw))?;
    u32::try_from(number).ok().filter(|n| range.contains(n)).ok_or_else(|| refuse(&"out of range"))
}

#[cfg(test)]
mod tests;
