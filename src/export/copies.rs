//! Copies of the CSV files that differ only in the delimiter and the decimal mark.

use std::fs::File;
use std::io;
use std::path::Path;

use super::destination::Destination;
use super::{Export, Exported, TABLES, Table};
use crate::error::Context;
use crate::folder::{Error, Folder, Manifest};

/// The two characters must differ, and neither may be one that our cells hold.
#[derive(Clone, Copy)]
pub struct Dialect {
    pub delimiter: u8,
    pub decimal: u8,
}

impl Export<'_> {
    pub(super) fn copies(
        self,
        folder: &Folder,
        manifest: &Manifest,
        dialect: Dialect,
    ) -> Result<Exported, Error> {
        let tables = Table::all(folder, manifest);
        let paths: Vec<_> = tables.iter().map(|table| self.to.join(table.name)).collect();
        let destination = Destination::prepare(folder, &paths, self.overwrite)?;
        manifest.check_files(folder, self.stop)?;
        let after_row = self.pacer(&tables);
        for (table, (path, file)) in tables.iter().zip(destination.drafts()) {
            dialect.copy(table, file, path, &after_row)?;
        }
        destination.commit()?;

        let others = TABLES.into_iter().filter(|name| !manifest.files.contains_key(*name));
        let stale = others.map(|name| self.to.join(name)).filter(|path| path.exists());
        Ok(Exported {
            parts: tables.iter().map(|table| table.name.to_owned()).collect(),
            warnings: stale
                .map(|path| {
                    format!("{} was there before, and is not of these results", path.display())
                })
                .collect(),
        })
    }
}

impl Dialect {
    fn copy(
        self,
        table: &Table,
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
