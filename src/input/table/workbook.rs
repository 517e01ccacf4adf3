//! The rows of an xlsx workbook's first sheet.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, Cursor, Read};

use calamine::{DataRef, Reader, SheetVisible, Xlsx};
use zip::ZipArchive;

use super::{Cell, Row, points};
use crate::input::file::MIB;
use crate::input::number::Locale;
use crate::input::quoted;
use crate::plan::{Design, PlanError};

const MAX_UNPACKED_BYTES: u64 = 512 * MIB;

pub const SAVE_AGAIN: &str = "save the table as a plain xlsx workbook, or as CSV";

pub fn parse(name: &str, bytes: &[u8], notes: &mut Vec<String>) -> Result<Design, PlanError> {
    let unreadable = |why: &dyn Display| {
        PlanError::new(format!("{name} cannot be read as an xlsx workbook: {why}")).help(SAVE_AGAIN)
    };
    if !unpacks_within_limit(bytes).map_err(|error| unreadable(&error))? {
        let limit = MAX_UNPACKED_BYTES / MIB;
        return Err(PlanError::new(format!(
            "{name} unpacks to more than the limit of {limit} MiB"
        ))
        .help("save its first sheet as CSV"));
    }
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(|error| unreadable(&error))?;
    let first = workbook.sheets_metadata().iter().find(|s| s.visible == SheetVisible::Visible);
    let sheet = first.ok_or_else(|| unreadable(&"it shows no sheet"))?.name.clone();

    // Cell by cell: a whole range would take memory for every cell up to the farthest one.
    let mut reader = workbook.worksheet_cells_reader(&sheet).map_err(|error| unreadable(&error))?;
    let records = std::iter::from_fn(|| reader.next_cell_with_formula_metadata().transpose());
    let mut last = None;
    let cells = records.filter_map(|record| match record {
        Err(error) => Some(Err(unreadable(&error))),
        Ok(record) if last.replace(record.pos) >= Some(record.pos) => {
            Some(Err(unreadable(&"its cells are out of order")))
        }
        Ok(record) => {
            let (row, column) = record.pos;
            let cell = cell(column as usize, record.value, record.formula.is_some())?;
            Some(Ok((u64::from(row) + 1, cell)))
        }
    });
    let where_to_look =
        format!("only the first sheet, {}, is read: put the table there", quoted(&sheet));
    points(name, rows(cells), &where_to_look, notes)
}

/// Counts the bytes, since the sizes that an archive declares may be false.
fn unpacks_within_limit(bytes: &[u8]) -> io::Result<bool> {
    let mut archive = ZipArchive::new(Cursor::new(bytes))?;
    let mut size = 0;
    for index in 0..archive.len() {
        let mut part = archive.by_index(index)?.take(MAX_UNPACKED_BYTES + 1 - size);
        size += io::copy(&mut part, &mut io::sink())?;
        if size > MAX_UNPACKED_BYTES {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Gathers cells, each with its line, into rows.
fn rows<'a>(
    cells: impl Iterator<Item = Result<(u64, Cell<'a>), PlanError>>,
) -> impl Iterator<Item = Result<Row<'a>, PlanError>> {
    let mut cells = cells.fuse().peekable();
    std::iter::from_fn(move || {
        Some(cells.next()?.map(|(line, first)| {
            let mut row = Row { line, cells: vec![first], width: None };
            while let Some(Ok((_, cell))) = cells.next_if(|c| matches!(c, Ok(c) if c.0 == line)) {
                row.cells.push(cell);
            }
            row
        }))
    })
}

fn cell(column: usize, value: DataRef<'_>, is_formula: bool) -> Option<Cell<'_>> {
    // Only text may have been typed with another decimal mark.
    let locale = if matches!(value, DataRef::Float(_)) { Locale::English } else { Locale::Unknown };
    let text: Cow<str> = match value {
        DataRef::Int(number) => number.to_string().into(),
        DataRef::Float(number) => as_shown(number).to_string().into(),
        DataRef::SharedString(text) => text.trim().into(),
        DataRef::String(text) => text.trim().to_owned().into(),
        DataRef::Bool(truth) => truth.to_string().into(),
        DataRef::DateTime(_) | DataRef::DateTimeIso(_) | DataRef::DurationIso(_) => {
            "(a date or a time)".into()
        }
        DataRef::Error(error) => error.to_string().into(),
        // Scripts write formulas without results. A row of them must not pass for an empty one.
        DataRef::Empty if is_formula => "(a formula that was never calculated)".into(),
        DataRef::Empty => return None,
    };
    (!text.is_empty()).then_some(Cell { column, text, locale })
}

/// Rounds to the 15 digits that a spreadsheet shows, so that `=0.07*100` is 7.
fn as_shown(number: f64) -> f64 {
    if number.fract() == 0.0 { number } else { format!("{number:.14e}").parse().unwrap_or(number) }
}
