//! Copies of the CSV files that differ only in the delimiter and the decimal mark.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use super::destination::Destination;
use super::request::{Export, Exported};
use super::table::{CsvFile, TABLES};
use crate::error::{Context, Error};
use crate::report::partial_notice;

/// Lies beside the copies of partial results, since a CSV file has no room for a remark.
const PARTIAL: &str = "PARTIAL.txt";

#[derive(Clone, Copy)]
struct Dialect {
    delimiter: u8,
    decimal: u8,
}

impl Export<'_> {
    /// The two characters must differ, and neither may be one that our cells hold.
    pub fn copies(self, delimiter: u8, decimal: u8) -> Result<Exported, Error> {
        let (files, notice) = (self.files()?, self.sweep.and_then(partial_notice));
        let names = files.iter().map(|file| file.name).chain(notice.is_some().then_some(PARTIAL));
        let names: Vec<_> = names.collect();
        let paths: Vec<_> = names.iter().map(|name| self.to.join(name)).collect();
        let destination = Destination::prepare(self.folder, &paths, self.overwrite)?;
        let (after_row, dialect) = (self.pacer(&files), Dialect { delimiter, decimal });
        for (source, (path, file)) in files.iter().zip(destination.drafts()) {
            dialect.copy(source, file, path, &after_row)?;
        }
        if let Some((notice, (path, mut file))) = notice.as_ref().zip(destination.drafts().last()) {
            writeln!(file, "{notice}").context("write", path)?;
        }
        destination.commit(self.task)?;

        let others = TABLES.into_iter().chain([PARTIAL]).filter(|name| !names.contains(name));
        let stale = others.map(|name| self.to.join(name)).filter(|path| path.exists());
        let stale = stale
            .map(|it| format!("{} was there before, and is not of these results", it.display()));
        let parts = names.iter().map(ToString::to_string).collect();
        Ok(Exported { parts, warnings: notice.into_iter().chain(stale).collect() })
    }
}

impl Dialect {
    fn copy(
        self,
        table: &CsvFile,
        file: &File,
        path: &Path,
        after_row: impl Fn() -> Result<(), Error>,
    ) -> Result<(), Error> {
        let written =
            |result: csv::Result<()>| result.map_err(io::Error::from).context("write", path);
        let mut writer = csv::WriterBuilder::new().delimiter(self.delimiter).from_writer(file);
        written(writer.write_record(&table.header()?))?;
        let mut local = Vec::new();
        table.each_row(|row| {
            for cell in row {
                local.clear();
                local.extend(
                    cell.bytes().map(|byte| if byte == b'.' { self.decimal } else { byte }),
                );
                written(writer.write_field(&local))?;
            }
            written(writer.write_record(None::<&[u8]>))?;
            after_row()
        })?;
        writer.flush().context("write", path)
    }
}
