//! Sorts a table's rows into titles, the header, comments, gaps and points.

use super::alignment::Alignment;
use super::header::{self, Header};
use super::reader::{Contents, Reader};
use super::request::Request;
use super::row::{Gap, HEADER_ROWS, Row, error_at, some_of};
use crate::message::Message;
use crate::plan::{MAX_LISTED_POINTS, PlanError};

/// What is known of a table besides its rows.
pub struct Source<'a> {
    pub request: &'a Request<'a>,
    /// What separates the cells of a text file.
    pub delimiter: Option<u8>,
    /// Whether the cell at a line and column is merged with others.
    pub is_merged: &'a dyn Fn(u64, usize) -> bool,
}

/// Finds the header, and reads every row below it. Each choice that this takes gets a note.
pub fn read(
    source: &Source,
    rows: &mut dyn Iterator<Item = Result<Row, PlanError>>,
    notes: &mut Vec<Message>,
) -> Result<Contents, PlanError> {
    let request = source.request;
    let mut titles: Vec<Row> = rows.take(HEADER_ROWS).collect::<Result<_, _>>()?;
    let (mut header, index) = header::take(request, &mut titles)?;
    let first_rows = titles.split_off(index);
    titles.retain(|row| !row.cells.is_empty());

    let is_plain = |row: &&Row| !row.cells.is_empty() && !is_comment(&header, row);
    let plain_rows: Vec<&Row> = first_rows.iter().filter(is_plain).collect();
    let alignment = Alignment::new(&mut header, &plain_rows, source.delimiter);
    let mut reader = Reader::new(source, header, alignment);

    let mut skipped = Skipped::default();
    // Where every row starts with `#`, those are row numbers and not comments. So such rows are
    // kept until one comes that does not.
    let mut numbered_rows = Vec::new();
    for row in first_rows.into_iter().map(Ok).chain(rows) {
        let row = row?;
        skipped.add_gap(row.gap);
        if row.cells.is_empty() && reader.header().row.width > Some(1) {
            skipped.add_gap(Some(Gap::EmptyCells(row.line)));
        } else if reader.header().is_repeated_by(request, &row)? {
            skipped.add_gap(Some(Gap::Blank(row.line)));
        } else if is_comment(reader.header(), &row) {
            skipped.comments.push(row.line);
            if reader.is_empty() && numbered_rows.len() <= MAX_LISTED_POINTS {
                numbered_rows.push(row);
            }
        } else {
            numbered_rows.clear();
            reader.add(&row)?;
        }
    }
    if reader.is_empty() {
        skipped.comments.clear();
        numbered_rows.iter().try_for_each(|row| reader.add(row))?;
    }
    let header_line = reader.header().row.line;
    let Some(last_line) = reader.last_line() else {
        let what = if request.has_results { "game" } else { "point" };
        return Err(error_at(
            request.name,
            header_line,
            format!("there is no {what} below this header"),
        ));
    };

    notes.extend(note_on_titles(&titles, header_line).map(Message::new));
    notes.extend(skipped.note_on_comments().map(Message::new));
    if request.by_row {
        notes.extend(skipped.check_positions(request.name, last_line)?.map(Message::new));
    }
    reader.finish(notes)
}

/// The lines below the header that are no points.
#[derive(Default)]
struct Skipped {
    comments: Vec<u64>,
    /// The first line of separators alone.
    first_empty_row: Option<u64>,
    /// The first line that is blank or repeats the header.
    first_blank: Option<u64>,
}

impl Skipped {
    fn add_gap(&mut self, gap: Option<Gap>) {
        match gap {
            Some(Gap::EmptyCells(line)) => {
                self.first_empty_row = self.first_empty_row.or(Some(line))
            }
            Some(Gap::Blank(line)) => self.first_blank = self.first_blank.or(Some(line)),
            None => {}
        }
    }

    fn note_on_comments(&self) -> Option<String> {
        let lines = some_of(self.comments.iter().map(u64::to_string));
        (!lines.is_empty())
            .then(|| format!("left out what starts with `#`, as a comment: line {lines}"))
    }

    /// Where results are matched to rows by position, a row that is passed over would hand its
    /// place to the next. Other programs count a row of empty cells, so that is refused. They
    /// differ on blank lines, which get a note.
    fn check_positions(&self, name: &str, last_point: u64) -> Result<Option<String>, PlanError> {
        if let Some(line) = self.first_empty_row.filter(|&line| line < last_point) {
            let cause = "this row is empty, so `by_row` would give it the results of the next";
            return Err(error_at(name, line, cause).help("fill it in, or remove the row"));
        }
        let blank = self.first_blank.filter(|&line| line < last_point);
        Ok(blank.map(|line| format!("line {line} holds no point, so `by_row` does not count it")))
    }
}

fn note_on_titles(titles: &[Row], header_line: u64) -> Option<String> {
    let lines = match titles {
        [] => return None,
        [only] => format!("line {}", only.line),
        [first, .., last] => format!("lines {} to {}", first.line, last.line),
    };
    Some(format!("left out {lines}, above the header on line {header_line}"))
}

fn is_comment(header: &Header, row: &Row) -> bool {
    let Some(first) = row.cells.first() else { return false };
    let Some(rest) = first.text.strip_prefix('#') else { return false };
    // A spreadsheet's errors start alike: `#N/A`, `#REF!`, or `####` for a number that does not fit.
    let is_error = match rest.trim_start_matches('#') {
        "" => row.cells.len() > 1,
        "NV" => true,
        word => {
            let is_upper_case = !word.contains(|c: char| c.is_lowercase() || c.is_whitespace());
            is_upper_case && word.contains(['/', '!', '?'])
        }
    };
    first.column <= header.row.cells[0].column && !is_error
}
