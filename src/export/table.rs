//! One of a folder's CSV files, as an export reads it.

use std::path::PathBuf;

use csv::StringRecord;

use crate::error::Error;
use crate::folder::Manifest;
use crate::folder::names::{BY_ROW, EFFECTS, POINTS, PROBES, RUNS, SUMMARY, THRESHOLDS};
use crate::model::Parameter;
use crate::table::decode::unreadable;

/// The tables that a folder may hold, the most wanted first.
pub const TABLES: [&str; 7] = [THRESHOLDS, SUMMARY, PROBES, EFFECTS, BY_ROW, POINTS, RUNS];

/// The columns of names, beside those of parameters.
const NAME_COLUMNS: [&str; 6] = ["outcome", "metric", "source", "vary", "goal", "status"];

/// Whether a column's cells are text, however they look: a scenario may be called `007` or `1.5`.
pub fn holds_names(column: &str) -> bool {
    NAME_COLUMNS.contains(&column) || Parameter::named(column).is_some_and(|it| !it.is_number())
}

pub struct CsvFile {
    pub name: &'static str,
    pub path: PathBuf,
    /// The rows to export. The file of an unfinished sweep may have more.
    pub rows: u64,
}

impl CsvFile {
    /// The tables that a manifest lists, and for which `find` has a path.
    pub fn all(manifest: &Manifest, find: impl Fn(&str) -> Option<PathBuf>) -> Vec<Self> {
        let file =
            |name| Some(Self { name, path: find(name)?, rows: manifest.files.get(name)?.rows });
        TABLES.into_iter().filter_map(file).collect()
    }

    fn open(&self) -> Result<csv::Reader<std::fs::File>, Error> {
        csv::Reader::from_path(&self.path).map_err(|error| unreadable(&self.path, error))
    }

    pub fn header(&self) -> Result<StringRecord, Error> {
        self.open()?.headers().cloned().map_err(|error| unreadable(&self.path, error))
    }

    pub fn each_row(
        &self,
        visit: &mut dyn FnMut(&StringRecord) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (mut reader, mut row) = (self.open()?, StringRecord::new());
        for _ in 0..self.rows {
            reader.read_record(&mut row).map_err(|error| unreadable(&self.path, error))?;
            visit(&row)?;
        }
        Ok(())
    }
}
