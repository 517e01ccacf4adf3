//! Compares a stored CSV file, line by line, with rows that were worked out again.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use csv::StringRecord;

use crate::engine::check;
use crate::error::{Context, Error};
use crate::table::columns::{Column, ColumnKind, Columns};
use crate::table::encode;

/// How far a stored real may be from its recomputed value: this share of it, or this much below 1.
/// It allows for a tenth digit that was rounded the other way.
pub const TOLERANCE: f64 = 2e-9;
/// No row of ours comes near this length.
const LONGEST_LINE: u64 = 1 << 16;

/// A stored file that is being read from top to bottom.
pub struct StoredCsv {
    path: PathBuf,
    reader: BufReader<File>,
    header: Vec<Column>,
    /// The line that was read last, and its number.
    line: Vec<u8>,
    number: u64,
}

impl StoredCsv {
    pub fn open(path: &Path, header: Vec<Column>) -> Result<Self, Error> {
        let reader = BufReader::new(File::open(path).context("read", path)?);
        let mut text = Self { path: path.to_owned(), reader, header, line: Vec::new(), number: 0 };
        text.advance()?;
        match text.line == encode::header(&text.header) {
            true => Ok(text),
            false => Err(text.fault("is not the expected header")),
        }
    }

    pub fn summaries(path: &Path, columns: Columns) -> Result<Self, Error> {
        Self::open(path, columns.of_summaries())
    }

    /// Checks that the next rows are these. `source` leads up to a value, as in "the plan gives".
    pub fn expect(&mut self, rows: &[u8], source: &str) -> Result<(), Error> {
        for row in rows.split_inclusive(|&byte| byte == b'\n') {
            if !self.advance()? {
                return Err(self.fault("is missing"));
            }
            if self.line != row {
                self.compare_cells(row, source)?;
            }
        }
        Ok(())
    }

    pub fn skip(&mut self, rows: usize) -> Result<(), Error> {
        for _ in 0..rows {
            self.advance()?;
        }
        Ok(())
    }

    pub fn expect_end(mut self) -> Result<(), Error> {
        if self.advance()? { Err(self.fault("is a row too many")) } else { Ok(()) }
    }

    /// Damage in the line that was read last.
    pub fn fault(&self, what: impl std::fmt::Display) -> Error {
        Error::damaged(&self.path, format!("line {} {what}", self.number))
    }

    /// Reads the next line, and returns whether there was one.
    fn advance(&mut self) -> Result<bool, Error> {
        self.line.clear();
        self.number += 1;
        let read = self.reader.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut self.line);
        Ok(read.context("read", &self.path)? > 0)
    }

    /// Finds the cell in which the line differs from the row that is due, if any matters.
    fn compare_cells(&self, due_row: &[u8], source: &str) -> Result<(), Error> {
        let found_cells = cells_of(&self.line).filter(|cells| cells.len() == self.header.len());
        let (Some(found_cells), Some(due_cells)) = (found_cells, cells_of(due_row)) else {
            return Err(self.fault("is not a possible row"));
        };
        for (column, (found, due)) in self.header.iter().zip(found_cells.iter().zip(&due_cells)) {
            // A scenario may be named like a number, and is still text.
            let is_close = column.kind == ColumnKind::Real && are_close(found, due);
            if found != due && !is_close {
                let name = &column.name;
                return Err(self.fault(format!("has {found:?} for {name}, but {source} {due:?}")));
            }
        }
        Ok(())
    }
}

/// The cells of one whole line of CSV, in which a name may be quoted.
fn cells_of(line: &[u8]) -> Option<StringRecord> {
    let line = line.strip_suffix(b"\n").filter(|line| !line.ends_with(b"\r"))?;
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).from_reader(line).into_records().next()?.ok()
}

/// Whether two reals are within the tolerance. Ours always have a decimal point.
fn are_close(found: &str, due: &str) -> bool {
    let real = |cell: &str| cell.parse::<f64>().ok().filter(|_| cell.contains('.'));
    let both = real(found).zip(real(due));
    both.is_some_and(|(found, due)| (found - due).abs() <= TOLERANCE * due.abs().max(1.0))
}

pub fn check_row_count(path: &Path, recorded: u64, stop: &AtomicBool) -> Result<(), Error> {
    let mut file = File::open(path).context("read", path)?;
    let (mut buffer, mut lines) = (vec![0; 1 << 16], 0);
    while let count @ 1.. = file.read(&mut buffer).context("read", path)? {
        lines += memchr::memchr_iter(b'\n', &buffer[..count]).count() as u64;
        check(stop)?;
    }
    match lines.saturating_sub(1) {
        rows if rows == recorded => Ok(()),
        rows => Err(Error::damaged(
            path,
            format!("it has {rows} rows, but the manifest says {recorded}"),
        )),
    }
}
