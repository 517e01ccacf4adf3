//! The rows of a text file with a separator, such as a comma or a tab, between its cells.

use csv::{ReaderBuilder, StringRecord};

use super::header;
use super::points::{self, Source};
use super::reader::Contents;
use super::request::Request;
use super::row::{Cell, Gap, HEADER_ROWS, Kind, Row, error_at};
use crate::input::file::MIB;
use crate::input::number::Number;
use crate::message::Message;
use crate::plan::PlanError;

/// Every separator that `export` can write, the commonest last. Of those that fit equally well, as
/// all do a single column, the last is taken.
pub const DELIMITERS: [u8; 5] = [b':', b'|', b'\t', b';', b','];
const MAX_LINE_BYTES: usize = MIB as usize;
/// A spreadsheet has no more columns than this.
pub const MAX_COLUMNS: usize = 16_384;

pub fn parse(
    request: &Request,
    text: &str,
    notes: &mut Vec<Message>,
) -> Result<Contents, PlanError> {
    let name = request.name;
    if let Some(index) = text.lines().position(|line| line.len() > MAX_LINE_BYTES) {
        return Err(error_at(name, index as u64 + 1, "this line is past the limit of 1 MiB"));
    }
    let declared = declared_delimiter(text);
    let delimiter = declared.unwrap_or_else(|| likeliest_delimiter(request, text));
    let spaced = (delimiter == b' ' && declared.is_none()).then(|| single_spaced(text));
    let text = spaced.as_deref().unwrap_or(text);

    let is_markup = |row: &Row| is_markdown(row, delimiter) || declared.is_some() && row.line == 1;
    let rows = rows(name, text, delimiter).filter(|row| !row.as_ref().is_ok_and(is_markup));
    let source = Source { request, delimiter: Some(delimiter), is_merged: &|_, _| false };
    points::read(&source, &mut without_gaps(rows), notes)
}

/// The separator that Excel's first line names, as in `sep=;`.
pub fn declared_delimiter(text: &str) -> Option<u8> {
    let line = text.lines().next()?.trim_start_matches([' ', '"']);
    let (word, rest) = line.split_once('=')?;
    let delimiter = rest.bytes().next().filter(|&byte| byte.is_ascii() && byte != b'"');
    delimiter.filter(|_| word.eq_ignore_ascii_case("sep"))
}

/// The separator that gives the best header. Counting them instead would be misled by decimal
/// commas.
fn likeliest_delimiter(request: &Request, text: &str) -> u8 {
    let names_found =
        |delimiter| header::find(request, &top(text, delimiter)).map_or(0, |found| found.names);
    let counts = DELIMITERS.map(|delimiter| (names_found(delimiter), delimiter));
    let (names, best) = counts.into_iter().max_by_key(|&(names, _)| names).unwrap_or((0, b','));
    // A title such as `turns: 100` may stand above a table that has spaces between its cells.
    let may_be_spaced = names == 0 || matches!(best, b':' | b'|');
    if may_be_spaced && names_between_spaces(request, text) > names { b' ' } else { best }
}

/// How many names the header has if spaces separate the cells. Any sentence may hold a parameter's
/// name, so such a header must name two, or have just two words.
fn names_between_spaces(request: &Request, text: &str) -> usize {
    let start = &text[..text.floor_char_boundary(2 * MAX_LINE_BYTES)];
    let top = top(&single_spaced(start), b' ');
    match header::find(request, &top) {
        Some(found) if found.names > 1 || top[found.index].cells.len() == 2 => found.names,
        _ => 0,
    }
}

/// The rows that may hold the header.
fn top(text: &str, delimiter: u8) -> Vec<Row> {
    without_gaps(rows("", text, delimiter)).take(HEADER_ROWS).flatten().collect()
}

/// The text with one space between words, and none after the `#` that starts NumPy's header.
fn single_spaced(text: &str) -> String {
    let mut spaced = String::with_capacity(text.len());
    for line in text.lines() {
        let line = line.split_ascii_whitespace().collect::<Vec<_>>().join(" ");
        match line.strip_prefix("# ") {
            Some(rest) => spaced.extend(["#", rest, "\n"]),
            None => spaced.extend([&line, "\n"]),
        }
    }
    spaced
}

/// A table that was copied from Markdown brings code fences, or a rule below its header.
fn is_markdown(row: &Row, delimiter: u8) -> bool {
    let is_rule = |cell: &Cell| {
        cell.text.contains("--") && cell.text.chars().all(|letter| matches!(letter, '-' | ':'))
    };
    match &row.cells[..] {
        [] => false,
        [only] if only.text.starts_with("```") => true,
        cells => delimiter == b'|' && cells.iter().all(is_rule),
    }
}

/// Every line that is not blank. Each knows whether a blank line came before it.
pub fn rows(name: &str, text: &str, delimiter: u8) -> impl Iterator<Item = Result<Row, PlanError>> {
    let mut builder = ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(delimiter);
    let mut reader = builder.from_reader(text.as_bytes());
    let mut record = StringRecord::new();
    let mut gap = None;
    std::iter::from_fn(move || {
        loop {
            let start = reader.position().clone();
            match reader.read_record(&mut record) {
                Ok(true) => {}
                Ok(false) => return None,
                Err(error) => return Some(Err(error_at(name, start.line(), error))),
            }
            // The reader counts a record from the empty lines before it.
            let consumed = &text[start.byte() as usize..reader.position().byte() as usize];
            let written = consumed.trim_start_matches('\n');
            let line = start.line() + (consumed.len() - written.len()) as u64;
            let is_blank = written.trim().is_empty() && (record.len() == 1 || delimiter == b' ');
            if is_blank || line > start.line() {
                gap.get_or_insert(Gap::Blank(start.line()));
            }
            if !is_blank {
                let checked = check(&record, written, delimiter, name, line);
                let gap = gap.take();
                return Some(
                    checked.map(|()| Row { gap, ..row(&record, written, line, delimiter) }),
                );
            }
        }
    })
}

/// Passes over the lines of separators alone, and leaves word of them with the next row. A line
/// that holds only `""` stays, since that is how a table of one column writes an empty cell.
fn without_gaps(
    rows: impl Iterator<Item = Result<Row, PlanError>>,
) -> impl Iterator<Item = Result<Row, PlanError>> {
    let mut first_empty_line = None;
    rows.filter_map(move |row| match row {
        Ok(row) if row.cells.is_empty() && row.width > Some(1) => {
            first_empty_line.get_or_insert(row.line);
            None
        }
        Ok(row) => {
            let gap = first_empty_line.take().map(Gap::EmptyCells).or(row.gap);
            Some(Ok(Row { gap, ..row }))
        }
        Err(error) => Some(Err(error)),
    })
}

fn check(
    record: &StringRecord,
    written: &str,
    delimiter: u8,
    name: &str,
    line: u64,
) -> Result<(), PlanError> {
    if record.len() > MAX_COLUMNS {
        Err(error_at(name, line, format!("a table may have {MAX_COLUMNS} columns at most")))
    } else if swallows_rows(record, written, delimiter.into()) {
        Err(error_at(name, line, "a quote here is not closed, and takes in the lines below")
            .help("close it, or remove it"))
    } else {
        Ok(())
    }
}

fn row(record: &StringRecord, written: &str, line: u64, delimiter: u8) -> Row {
    let kind = if matches!(delimiter, b',' | b' ') { Kind::TextWithPoint } else { Kind::Text };
    let mut cells = Vec::new();
    for (column, exact) in record.iter().enumerate() {
        // After a space, as in `"a", "b"`, the reader leaves the quotes on.
        let text = exact.trim();
        let unquoted = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        let text = unquoted.map_or(text, str::trim);
        if !text.is_empty() {
            let is_deliberate = text != exact && is_in_quotes(exact, written);
            let exact_text = is_deliberate.then(|| exact.to_owned());
            cells.push(Cell { column, text: text.to_owned(), exact_text, kind });
        }
    }
    let has_quoted_name = has_quoted_name(record, written, delimiter.into());
    Row { line, cells, width: Some(record.len()), has_quoted_name, gap: None }
}

/// A row that ends in a spare separator has a name only if that is a number in quotes, among
/// numbers without.
fn has_quoted_name(record: &StringRecord, written: &str, delimiter: char) -> bool {
    let written = written.trim_end_matches('\n');
    let is_quoted =
        |index| written.split(delimiter).nth(index).is_some_and(|cell| cell.starts_with('"'));
    let is_lone_quoted_number = || record[0].parse::<u64>().is_ok() && !is_quoted(1);
    is_quoted(0) && (!written.ends_with(delimiter) || is_lone_quoted_number())
}

/// Whether a cell was written between a proper pair of quotes.
fn is_in_quotes(cell: &str, written: &str) -> bool {
    written.contains(&format!("\"{}\"", cell.replace('"', "\"\"")))
}

/// Whether a cell of several lines comes from a stray quote: either it is not properly closed, or
/// a second stray quote closes it after what looks like a row.
fn swallows_rows(record: &StringRecord, written: &str, delimiter: char) -> bool {
    let is_whole = |cell| Number::read(cell).is_some_and(|number| number.value.is_whole());
    let is_row = |line| {
        let cells: Vec<&str> = str::split(line, delimiter).collect();
        cells.len() >= record.len() && cells.into_iter().any(is_whole)
    };
    let mut long_cells = record.iter().filter(|cell| cell.contains('\n'));
    long_cells.any(|cell| !is_in_quotes(cell, written) || cell.lines().skip(1).any(is_row))
}
