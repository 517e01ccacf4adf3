//! Writes a table as CSV, row by row, where a user asked for it.

use std::io::{BufWriter, Write};
use std::path::Path;

use super::columns::Column;
use super::encode;
use crate::error::{Context, Error};
use crate::model::Value;

/// What errors call a stream that a caller has given, since it has no path.
pub fn unnamed_output() -> &'static Path {
    Path::new("the output")
}

pub struct CsvWriter<'a, W: Write> {
    to: BufWriter<W>,
    path: &'a Path,
    line: Vec<u8>,
}

impl<'a, W: Write> CsvWriter<'a, W> {
    /// Writes the header. `path` only names the destination in errors.
    pub fn begin(to: W, path: &'a Path, columns: &[Column]) -> Result<Self, Error> {
        let mut writer = Self { to: BufWriter::new(to), path, line: Vec::new() };
        writer.write_line(&encode::header(columns))?;
        Ok(writer)
    }

    pub fn write_row(&mut self, cells: &[Value]) -> Result<(), Error> {
        self.line.clear();
        encode::row(&mut self.line, cells.iter().copied());
        self.to.write_all(&self.line).context("write", self.path)
    }

    /// Writes a row that is already encoded, with its line end.
    pub fn write_line(&mut self, line: &[u8]) -> Result<(), Error> {
        self.to.write_all(line).context("write", self.path)
    }

    pub fn finish(mut self) -> Result<(), Error> {
        self.to.flush().context("write", self.path)
    }
}
