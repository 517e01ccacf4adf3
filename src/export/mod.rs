//! Results in the forms that spreadsheets open: a workbook, or CSV files for another locale.

mod about;
mod charts;
mod copies;
mod destination;
mod workbook;

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use csv::StringRecord;

use crate::engine::check;
use crate::folder::names::{EFFECTS, POINTS, PROBES, RUNS, SUMMARY, THRESHOLDS};
use crate::folder::{Error, Folder, Manifest};
use crate::table::decode::unreadable;

pub use self::copies::Dialect;
pub use self::workbook::write_failure;

/// The tables that a folder may hold, the most wanted first.
const TABLES: [&str; 6] = [THRESHOLDS, SUMMARY, PROBES, EFFECTS, POINTS, RUNS];

#[derive(Clone, Copy)]
pub enum Format {
    Workbook,
    Copies(Dialect),
}

#[derive(Clone, Copy)]
pub struct Export<'a> {
    pub format: Format,
    /// The workbook, or the folder of the copies.
    pub to: &'a Path,
    pub overwrite: bool,
    pub stop: &'a AtomicBool,
    /// Told how many rows are behind, and of how many.
    pub on_progress: &'a dyn Fn(u64, u64),
}

pub struct Exported {
    /// The names of the sheets or files.
    pub parts: Vec<String>,
    /// What a reader of them could not guess.
    pub warnings: Vec<String>,
}

impl Export<'_> {
    /// Writes all of the export or none of it.
    pub fn write(self, folder: &Folder) -> Result<Exported, Error> {
        let manifest = folder.whole_manifest()?;
        match self.format {
            Format::Workbook => self.workbook(folder, &manifest),
            Format::Copies(dialect) => self.copies(folder, &manifest, dialect),
        }
    }

    /// Makes a function to call after each row of these tables.
    fn pacer(&self, tables: &[Table]) -> impl Fn() -> Result<(), Error> + use<'_> {
        let (done, rows) = (Cell::new(0), tables.iter().map(|table| table.rows).sum());
        move || {
            done.set(done.get() + 1);
            if done.get() % 1024 == 0 {
                (self.on_progress)(done.get(), rows);
            }
            Ok(check(self.stop)?)
        }
    }
}

/// One of a folder's CSV files.
struct Table {
    name: &'static str,
    path: PathBuf,
    rows: u64,
}

impl Table {
    fn all(folder: &Folder, manifest: &Manifest) -> Vec<Self> {
        let table = |name| {
            Some(Self { name, path: folder.file(name), rows: manifest.files.get(name)?.rows })
        };
        TABLES.into_iter().filter_map(table).collect()
    }

    fn open(&self) -> Result<csv::Reader<std::fs::File>, Error> {
        csv::Reader::from_path(&self.path).map_err(|error| unreadable(&self.path, error))
    }

    fn header(&self) -> Result<StringRecord, Error> {
        self.open()?.headers().cloned().map_err(|error| unreadable(&self.path, error))
    }

    fn each_row(
        &self,
        mut visit: impl FnMut(&StringRecord) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (mut reader, mut row) = (self.open()?, StringRecord::new());
        while reader.read_record(&mut row).map_err(|error| unreadable(&self.path, error))? {
            visit(&row)?;
        }
        Ok(())
    }
}
