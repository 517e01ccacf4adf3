//! Copies of the CSV files that differ only in the delimiter and the decimal mark.
//!
//! The drawn maps go with them, since a `map` column only names those.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::destination::Destination;
use super::request::{Export, Exported};
use super::table::{CsvFile, TABLES, holds_names};
use crate::error::{Context, Error};
use crate::folder::{Results, maps};

/// Lies beside the copies of partial results, since a CSV file cannot hold a comment.
const PARTIAL: &str = "PARTIAL.txt";

#[derive(Clone, Copy)]
struct Dialect {
    delimiter: u8,
    decimal: u8,
}

impl Export<'_> {
    /// The two characters must differ, and neither may be one that a number is written with.
    pub fn copies(self, delimiter: u8, decimal: u8) -> Result<Exported, Error> {
        let tables = self.files()?;
        let notice = self.sweep.and_then(Results::partial_notice);
        // These are written as they are, after the tables.
        let mut texts = maps::copies(&self.record()?);
        if let Some(notice) = &notice {
            texts.push((PARTIAL.to_owned(), format!("{notice}\n").into()));
        }

        let mut names: Vec<String> = tables.iter().map(|table| table.name.to_owned()).collect();
        names.extend(texts.iter().map(|(name, _)| name.clone()));
        let paths: Vec<PathBuf> = names.iter().map(|name| self.to.join(name)).collect();
        let destination = Destination::prepare(Some(self.folder), &paths, self.overwrite)?;

        let dialect = Dialect { delimiter, decimal };
        let after_row = self.row_counter(&tables);
        for (index, table) in tables.iter().enumerate() {
            dialect.copy(table, destination.draft(index), &paths[index], &after_row)?;
        }
        for (index, (_, text)) in (tables.len()..).zip(&texts) {
            destination.draft(index).write_all(text).context("write", &paths[index])?;
        }
        destination.commit(self.task)?;

        let warnings = notice.into_iter().chain(self.warn_of_leftovers(&names)).collect();
        Ok(Exported { parts: names, warnings })
    }

    /// A file of an earlier export that this one did not replace could be taken for part of it.
    fn warn_of_leftovers(&self, written: &[String]) -> Vec<String> {
        let mut warnings = Vec::new();
        for name in TABLES.into_iter().chain([PARTIAL]) {
            let path = self.to.join(name);
            if path.exists() && !written.iter().any(|written| written == name) {
                let path = path.display();
                warnings.push(format!("{path} was there before, and is not of these results"));
            }
        }
        warnings
    }
}

impl Dialect {
    fn copy(
        self,
        table: &CsvFile,
        file: &File,
        path: &Path,
        after_row: &dyn Fn() -> Result<(), Error>,
    ) -> Result<(), Error> {
        let written =
            |result: csv::Result<()>| result.map_err(io::Error::from).context("write", path);
        let header = table.header()?;
        let are_names: Vec<bool> = header.iter().map(holds_names).collect();
        let mut writer = csv::WriterBuilder::new().delimiter(self.delimiter).from_writer(file);
        written(writer.write_record(&header))?;
        let mut number = Vec::new();
        table.each_row(&mut |row| {
            for (cell, &is_name) in row.iter().zip(&are_names) {
                if is_name {
                    written(writer.write_field(cell))?;
                } else {
                    number.clear();
                    number.extend(cell.bytes().map(|byte| self.in_locale(byte)));
                    written(writer.write_field(&number))?;
                }
            }
            // A record with no more fields ends the row.
            written(writer.write_record(None::<&[u8]>))?;
            after_row()
        })?;
        writer.flush().context("write", path)
    }

    fn in_locale(self, byte: u8) -> u8 {
        if byte == b'.' { self.decimal } else { byte }
    }
}
