//! The rows of a text file with commas, semicolons, tabs or spaces between its cells.

use csv::{ReaderBuilder, StringRecord};

use super::header;
use super::points::{self, Source};
use super::row::{Cell, HEADER_ROWS, Kind, Row, error_at};
use crate::input::file::MIB;
use crate::input::number::Number;
use crate::plan::{Design, PlanError};

/// Of those that fit equally well, as all do a single column, the last is taken.
const DELIMITERS: [u8; 3] = [b'\t', b';', b','];
const MAX_LINE_BYTES: usize = MIB as usize;
/// As in a spreadsheet.
pub const MAX_COLUMNS: usize = 16_384;

pub fn parse(
    name: &str,
    text: &str,
    round: bool,
    notes: &mut Vec<String>,
) -> Result<Design, PlanError> {
    if let Some(index) = text.lines().position(|line| line.len() > MAX_LINE_BYTES) {
        return Err(error_at(name, index as u64 + 1, "this line is past the limit of 1 MiB"));
    }
    let declared = declared_delimiter(text);
    let delimiter = declared.or_else(|| likeliest_delimiter(text));
    let spaced =
        delimiter.is_none().then(|| single_spaced(text)).filter(|it| has_spaced_header(it));
    let (text, delimiter) = match &spaced {
        Some(spaced) => (spaced.as_str(), b' '),
        None => (text, delimiter.unwrap_or(b',')),
    };
    // A table that was copied from Markdown brings its code fences.
    let is_fence = |row: &Row| matches!(&row.cells[..], [only] if only.text.starts_with("```"));
    let is_markup = |row: &Row| is_fence(row) || (declared.is_some() && row.line == 1);
    let rows = rows(name, text, delimiter).filter(|row| !row.as_ref().is_ok_and(is_markup));
    let source = Source { name, delimiter: Some(delimiter), is_merged: &|_, _| false, round };
    points::read(&source, rows, notes)
}

/// Excel's first line, `sep=;`.
fn declared_delimiter(text: &str) -> Option<u8> {
    let line = text.lines().next()?.trim_start_matches([' ', '"']);
    let (word, rest) = line.split_once('=')?;
    let delimiter = rest.bytes().next().filter(|&byte| byte.is_ascii() && byte != b'"');
    delimiter.filter(|_| word.eq_ignore_ascii_case("sep"))
}

/// The one that gives the best header. Counting them instead would be misled by decimal commas.
fn likeliest_delimiter(text: &str) -> Option<u8> {
    let named = |delimiter| Some((header::find(&top(text, delimiter))?.1, delimiter));
    DELIMITERS.into_iter().filter_map(named).max_by_key(|&(named, _)| named).map(|(_, it)| it)
}

/// Any sentence may hold a parameter's name, so a header must name two, or have just two words.
fn has_spaced_header(text: &str) -> bool {
    let top = top(text, b' ');
    header::find(&top).is_some_and(|(index, named)| named > 1 || top[index].cells.len() == 2)
}

fn top(text: &str, delimiter: u8) -> Vec<Row> {
    rows("", text, delimiter).take(HEADER_ROWS).flatten().collect()
}

/// The text with one space between words, and none after the `#` that starts NumPy's header.
fn single_spaced(text: &str) -> String {
    let line = |line: &str| line.split_ascii_whitespace().collect::<Vec<_>>().join(" ");
    let joined =
        |line: String| line.strip_prefix("# ").map(|rest| format!("#{rest}")).unwrap_or(line);
    text.lines().map(line).map(joined).collect::<Vec<_>>().join("\n")
}

fn rows(name: &str, text: &str, delimiter: u8) -> impl Iterator<Item = Result<Row, PlanError>> {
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
            Ok(row(&record, written, line, delimiter))
        })
    });
    rows.filter(|row| !row.as_ref().is_ok_and(|row| row.cells.is_empty()))
}

fn row(record: &StringRecord, written: &str, line: u64, delimiter: u8) -> Row {
    let kind = if matches!(delimiter, b',' | b' ') { Kind::TextWithPoint } else { Kind::Text };
    let cells = record.iter().enumerate().filter_map(|(column, text)| {
        // After a space, as in `"a", "b"`, the reader leaves the quotes on.
        let text = text.trim();
        let text = text.strip_prefix('"').and_then(|t| t.strip_suffix('"')).map_or(text, str::trim);
        (!text.is_empty()).then(|| Cell { column, text: text.to_owned(), kind })
    });
    // A row that ends in a spare separator has a name only if that is a number in quotes, among
    // numbers without.
    let (written, delimiter) = (written.trim_end_matches('\n'), char::from(delimiter));
    let is_quoted =
        |index| written.split(delimiter).nth(index).is_some_and(|it| it.starts_with('"'));
    let has_quoted_name = is_quoted(0)
        && (!written.ends_with(delimiter) || record[0].parse::<u64>().is_ok() && !is_quoted(1));
    Row { line, cells: cells.collect(), width: Some(record.len()), has_quoted_name }
}

/// Whether a cell of several lines comes from a stray quote: either it is not properly closed, or
/// a second stray quote closes it after what looks like a row.
fn swallows_rows(record: &StringRecord, written: &str, delimiter: char) -> bool {
    let is_row = |line: &str| {
        let mut cells = line.split(delimiter);
        cells.clone().count() >= record.len()
            && cells.any(|cell| Number::read(cell).is_some_and(|number| number.value.is_whole()))
    };
    record.iter().filter(|cell| cell.contains('\n')).any(|cell| {
        let closed = format!("\"{}\"", cell.replace('"', "\"\""));
        !written.contains(&closed) || cell.lines().skip(1).any(is_row)
    })
}
