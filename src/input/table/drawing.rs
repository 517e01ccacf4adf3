//! A drawn map, from lines of text or from the cells of a CSV file or a sheet.

use std::path::Path;

use super::delimited::{self, DELIMITERS};
use super::row::{Cell, Gap, Row, error_at};
use super::workbook::{self, Likeness, Workbook};
use crate::input::file::{self, MIB};
use crate::input::names::quoted;
use crate::message::Message;
use crate::model::{Drawing, MAP_SIZES, Mark};
use crate::plan::PlanError;

const MAX_BYTES: u64 = 16 * MIB;
const MAX_SIDE: usize = *MAP_SIZES.end() as usize;
const LEGEND: &str = "draw with . for an open cell, # for a wall, Z, V and H for people, and \
                      z, v and h for the zones where they start";

/// Reads the map in a file.
pub fn read_map(path: &Path, notes: &mut Vec<Message>) -> Result<Drawing, PlanError> {
    parse_map(&path.display().to_string(), &file::read(path, "map", MAX_BYTES)?, notes)
}

/// Reads a map, which messages call by this name.
pub fn parse_map(name: &str, bytes: &[u8], notes: &mut Vec<Message>) -> Result<Drawing, PlanError> {
    let mut picture = Picture { name, rows: Vec::new() };
    if workbook::is_workbook(bytes) {
        picture.read_sheet(bytes, notes)?;
    } else {
        let text = file::decode(name, bytes)?;
        match delimited::declared_delimiter(&text).or_else(|| delimiter_of(&text)) {
            Some(delimiter) => picture.read_cells(&text, delimiter, notes)?,
            None => picture.read_lines(&text)?,
        }
    }
    picture.finish()
}

/// The separator, if the map is in cells. A stray separator in text and a stray second letter in a
/// cell are both mistakes, so the form that most of the file has is taken for the one that is meant.
fn delimiter_of(text: &str) -> Option<u8> {
    let is_mark = |byte: &u8| Mark::from_letter(char::from(*byte)).is_some();
    let marks_side_by_side = text.as_bytes().windows(2).filter(|it| it.iter().all(is_mark)).count();
    let count = |delimiter: u8| -> usize {
        // After a line of text, tabs are mere blanks.
        let lines = text.lines().map(|it| if marks_side_by_side > 0 { it.trim_end() } else { it });
        lines.map(|line| line.matches(char::from(delimiter)).count()).sum()
    };
    // Likewise, tabs may follow lines whose cells have another separator.
    let has_other = DELIMITERS.into_iter().any(|it| it != b'\t' && count(it) > marks_side_by_side);
    let candidates = DELIMITERS.into_iter().filter(|&it| it != b'\t' || !has_other);
    let commonest = candidates.max_by_key(|&delimiter| count(delimiter))?;
    let is_quoted = text.trim_start().starts_with('"');
    (count(commonest) > marks_side_by_side || is_quoted).then_some(commonest)
}

/// The rows of a map so far, all of one width.
struct Picture<'a> {
    name: &'a str,
    rows: Vec<Vec<Mark>>,
}

impl Picture<'_> {
    fn read_lines(&mut self, text: &str) -> Result<(), PlanError> {
        let mut first_blank_line = None;
        for (line, letters) in (1..).zip(text.lines().map(str::trim_end)) {
            if letters.is_empty() {
                first_blank_line = first_blank_line.or(Some(line));
                continue;
            }
            self.check_is_unbroken(first_blank_line.take())?;
            let mut marks = Vec::new();
            for (column, letter) in letters.chars().enumerate() {
                self.check_column(line, column)?;
                marks.push(self.mark_of_letter(letter, line, column)?);
            }
            self.add_row(line, marks)?;
        }
        Ok(())
    }

    fn read_cells(
        &mut self,
        text: &str,
        delimiter: u8,
        notes: &mut Vec<Message>,
    ) -> Result<(), PlanError> {
        let has_declaration = delimited::declared_delimiter(text).is_some();
        let (mut filled_rows, mut filled_columns) = (0, 0);
        for row in delimited::rows(self.name, text, delimiter) {
            let row = row?;
            if has_declaration && row.line == 1 {
                continue;
            }
            if let Some(Gap::Blank(line)) = row.gap {
                self.check_is_unbroken(Some(line))?;
            }
            let marks = self.marks_of_row(&row, row.width.unwrap_or_default())?;
            self.add_row(row.line, marks)?;
            if let Some(last_filled) = row.cells.last() {
                filled_rows = self.rows.len();
                filled_columns = filled_columns.max(last_filled.column + 1);
            }
        }
        // A spreadsheet also writes separators for cells that were only formatted.
        let (rows, columns) = (self.rows.len(), self.rows.first().map_or(0, Vec::len));
        if filled_rows < rows || filled_columns < columns {
            let note = Message::new(format!(
                "{}: read a map of {rows} rows and {columns} columns, whose last row or column is empty",
                self.name
            ));
            let advice = "empty cells are open; if they are not part of the map, remove them";
            notes.push(note.help(advice));
        }
        Ok(())
    }

    /// A sheet runs from A1 to its last filled row and column.
    fn read_sheet(&mut self, bytes: &[u8], notes: &mut Vec<Message>) -> Result<(), PlanError> {
        let mut workbook = Workbook::open(self.name, bytes)?;
        let mut choices = Vec::new();
        let sheet = workbook.choose_sheet(&likeness_to_a_map, &mut choices)?;
        notes.extend(choices.iter().map(|it| Message::new(format!("{}: {}", self.name, it.text))));

        let merged = workbook.merged_cells(&sheet);
        let rows: Vec<Row> = workbook.rows(&sheet)?.take(MAX_SIDE + 1).collect::<Result<_, _>>()?;
        let mut width = 0;
        for row in &rows {
            for cell in &row.cells {
                self.check_column(row.line, cell.column)?;
                width = width.max(cell.column + 1);
                // Only the first cell of a merged block holds the letter that all of it shows.
                let position = (row.line as u32 - 1, cell.column as u32);
                if merged.iter().any(|block| block.start == position) {
                    let error =
                        self.error(row.line, cell.column, "this cell is merged with others");
                    return Err(error.help("unmerge the cells, and fill in each"));
                }
            }
        }
        for row in &rows {
            while self.rows.len() as u64 + 1 < row.line {
                self.add_row(row.line, vec![Mark::Open; width])?;
            }
            let marks = self.marks_of_row(row, width)?;
            self.add_row(row.line, marks)?;
        }
        if !rows.is_empty() {
            notes.push(Message::new(format!(
                "{}: read a map of {} rows and {width} columns, from A1 to the last that are filled",
                self.name,
                self.rows.len()
            )));
        }
        Ok(())
    }

    /// An empty cell is open.
    fn marks_of_row(&self, row: &Row, width: usize) -> Result<Vec<Mark>, PlanError> {
        self.check_column(row.line, width.saturating_sub(1).min(MAX_SIDE))?;
        let mut marks = vec![Mark::Open; width];
        for cell in &row.cells {
            let Some(letter) = only_letter(cell) else {
                let cause = format!("{} is more than one character", quoted(&cell.text));
                return Err(self.error(row.line, cell.column, &cause).help(LEGEND));
            };
            marks[cell.column] = self.mark_of_letter(letter, row.line, cell.column)?;
        }
        Ok(marks)
    }

    fn mark_of_letter(&self, letter: char, line: u64, column: usize) -> Result<Mark, PlanError> {
        Mark::from_letter(letter).ok_or_else(|| {
            let letter = match letter {
                ' ' => "a space".to_owned(),
                '\t' => "a tab".to_owned(),
                _ if letter.is_ascii_graphic() => format!("`{letter}`"),
                _ => format!("{} (U+{:04X})", quoted(&letter.to_string()), u32::from(letter)),
            };
            self.error(line, column, &format!("{letter} is not a character of a map")).help(LEGEND)
        })
    }

    fn add_row(&mut self, line: u64, marks: Vec<Mark>) -> Result<(), PlanError> {
        if self.rows.len() == MAX_SIDE {
            return Err(error_at(
                self.name,
                line,
                format!("a map may have {MAX_SIDE} rows at most"),
            ));
        }
        if let Some(width) = self.rows.first().map(Vec::len).filter(|&width| width != marks.len()) {
            let cause = format!("this line is {} wide, but the first is {width}", marks.len());
            let error = self.error(line, width.min(marks.len()), &cause);
            return Err(error.help("make every line as long as the others, with . for open cells"));
        }
        self.rows.push(marks);
        Ok(())
    }

    /// Blank lines may stand around the picture, but not between its rows.
    fn check_is_unbroken(&self, blank_line: Option<u64>) -> Result<(), PlanError> {
        match blank_line {
            Some(line) if !self.rows.is_empty() => {
                let error = self.error(line, 0, "this line is empty, but the map goes on below it");
                Err(error.help("remove it, or fill it with . for open cells"))
            }
            _ => Ok(()),
        }
    }

    fn check_column(&self, line: u64, column: usize) -> Result<(), PlanError> {
        if column < MAX_SIDE {
            return Ok(());
        }
        Err(self.error(line, column, &format!("a map may have {MAX_SIDE} columns at most")))
    }

    /// `column` counts from 0, and is shown from 1.
    fn error(&self, line: u64, column: usize, cause: &str) -> PlanError {
        error_at(self.name, line, format!("at column {}, {cause}", column + 1))
    }

    fn finish(self) -> Result<Drawing, PlanError> {
        let name = self.name;
        if self.rows.is_empty() {
            return Err(PlanError::new(format!("the map {name} is empty")).help(LEGEND));
        }
        // Each row was checked against the upper limit, so only the lower one is left.
        Drawing::new(&self.rows).map_err(|_| {
            PlanError::new(format!("the map {name} has one cell, and needs a side of 2 or more"))
        })
    }
}

fn only_letter(cell: &Cell) -> Option<char> {
    cell.text.parse().ok()
}

/// A workbook may have a sheet of notes or a legend before its map.
fn likeness_to_a_map(top: &[Row]) -> Likeness {
    let cells: Vec<&Cell> = top.iter().flat_map(|row| &row.cells).collect();
    let marks = cells.iter().filter_map(|cell| only_letter(cell)).filter_map(Mark::from_letter);
    // A map with a few mistakes is still the sheet that the error should be about.
    match marks.count() {
        _ if cells.is_empty() => Likeness::None,
        marks if 2 * marks > cells.len() => Likeness::Full,
        _ => Likeness::Partial,
    }
}
