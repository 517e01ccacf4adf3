//! The rows of a text file with commas, semicolons or tabs between its cells.

use csv::{ReaderBuilder, StringRecord};

use super::{Cell, HEADER_ROWS, MAX_COLUMNS, Row, error_at, header, points};
use crate::input::file::MIB;
use crate::input::number::{self, Locale};
use crate::plan::{Design, PlanError};

/// Of those that fit equally well, as all do a single column, the last is taken.
const DELIMITERS: [u8; 3] = [b'\t', b';', b','];
const MAX_LINE_BYTES: usize = MIB as usize;

const WHERE_TO_LOOK: &str =
    "start with a line such as `zombies,victims,hunters,turns`; semicolons or tabs will do too";

pub fn parse(name: &str, text: &str, notes: &mut Vec<String>) -> Result<Design, PlanError> {
    if let Some(index) = text.lines().position(|line| line.len() > MAX_LINE_BYTES) {
        return Err(error_at(name, index as u64 + 1, "this line is past the limit of 1 MiB"));
    }
    let declared = declared_delimiter(text);
    let delimiter = declared.unwrap_or_else(|| likeliest_delimiter(text));
    // A table that was copied from Markdown brings its code fences.
    let is_fence = |row: &Row| matches!(&row.cells[..], [only] if only.text.starts_with("```"));
    let is_markup = |row: &Row| is_fence(row) || (declared.is_some() && row.line == 1);
    let rows = rows(name, text, delimiter).filter(|row| !row.as_ref().is_ok_and(is_markup));
    points(name, rows, WHERE_TO_LOOK, notes)
}

/// Excel's first line, `sep=;`.
fn declared_delimiter(text: &str) -> Option<u8> {
    let line = text.lines().next()?.trim_start_matches([' ', '"']);
    let (word, rest) = line.split_once('=')?;
    let delimiter = rest.bytes().next().filter(|&byte| byte.is_ascii() && byte != b'"');
    delimiter.filter(|_| word.eq_ignore_ascii_case("sep"))
}

/// The one that gives the best header. Counting them instead would be misled by decimal commas.
fn likeliest_delimiter(text: &str) -> u8 {
    let parameters_named = |&delimiter: &u8| {
        let top: Vec<_> = rows("", text, delimiter).take(HEADER_ROWS).flatten().collect();
        header::find(&top).map(|(_, named)| named)
    };
    DELIMITERS.into_iter().max_by_key(parameters_named).unwrap_or(b',')
}

fn rows(
    name: &str,
    text: &str,
    delimiter: u8,
) -> impl Iterator<Item = Result<Row<'static>, PlanError>> {
    let mut builder = ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(delimiter);
    let mut reader = builder.from_reader(text.as_bytes());
    let mut record = StringRecord::new();
    let rows = std::iter::from_fn(move || {
        let start = reader.position().clone();
        match reader.read_record(&mut record) {
            Ok(true) => {}
            Ok(false) => return None,
            Err(error) => return Some(Err(error_at(name, start.line(), error))),
        }
        // The reader counts a record from the blank lines before it.
        let consumed = &text[start.byte() as usize..reader.position().byte() as usize];
        let written = consumed.trim_start_matches('\n');
        let line = start.line() + (consumed.len() - written.len()) as u64;
        Some(if record.len() > MAX_COLUMNS {
            Err(error_at(name, line, format!("a table may have {MAX_COLUMNS} columns at most")))
        } else if swallows_rows(&record, written, delimiter.into()) {
            Err(error_at(name, line, "a quote here is not closed, and takes in the lines below")
                .help("close it, or remove it"))
        } else {
            Ok(row(&record, line, delimiter))
        })
    });
    rows.filter(|row| !row.as_ref().is_ok_and(|row| row.cells.is_empty()))
}

fn row(record: &StringRecord, line: u64, delimiter: u8) -> Row<'static> {
    let locale = if delimiter == b',' { Locale::English } else { Locale::Unknown };
    let cells = record.iter().enumerate().filter_map(|(column, text)| {
        // After a space, as in `"a", "b"`, the reader leaves the quotes on.
        let text = text.trim();
        let text = text.strip_prefix('"').and_then(|t| t.strip_suffix('"')).map_or(text, str::trim);
        (!text.is_empty()).then(|| Cell { column, text: text.to_owned().into(), locale })
    });
    Row { line, cells: cells.collect(), width: Some(record.len()) }
}

/// Whether a cell of several lines comes from a stray quote: either it is not properly closed, or
/// a second stray quote closes it after what looks like a row.
fn swallows_rows(record: &StringRecord, written: &str, delimiter: char) -> bool {
    let is_row = |line: &str| {
        let mut cells = line.split(delimiter);
        cells.clone().count() >= record.len()
            && cells.any(|cell| number::whole(cell, Locale::Unknown).is_ok())
    };
    record.iter().filter(|cell| cell.contains('\n')).any(|cell| {
        let closed = format!("\"{}\"", cell.replace('"', "\"\""));
        !written.contains(&closed) || cell.lines().skip(1).any(is_row)
    })
}
