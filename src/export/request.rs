//! What every kind of export is given, and gives back.

use std::cell::Cell;
use std::path::Path;

use super::table::CsvFile;
use crate::error::Error;
use crate::folder::names::SUMMARY;
use crate::folder::{Folder, Manifest, Results};
use crate::plan::Record;
use crate::work::Task;

#[derive(Clone, Copy)]
pub struct Export<'a> {
    pub folder: &'a Folder,
    pub manifest: &'a Manifest,
    /// The results, if they are those of a sweep and not of a threshold search.
    pub sweep: Option<&'a Results>,
    /// The workbook, or the folder of the copies.
    pub to: &'a Path,
    pub overwrite: bool,
    pub task: &'a Task<'a>,
}

pub struct Exported {
    /// The names of the sheets or files.
    pub parts: Vec<String>,
    /// What a reader of them could not guess.
    pub warnings: Vec<String>,
}

impl Export<'_> {
    /// The tables that the folder still has.
    pub(super) fn files(&self) -> Result<Vec<CsvFile>, Error> {
        let find = |name: &str| match self.sweep {
            Some(results) => results.file(name),
            None => Some(self.folder.file(name)).filter(|path| path.exists()),
        };
        let files = CsvFile::all(self.manifest, find);
        if files.is_empty() { Err(self.folder.lacks(SUMMARY)) } else { Ok(files) }
    }

    /// The plan's keys, which a search stores in the same way as a sweep.
    pub(super) fn record(&self) -> Result<Record, Error> {
        self.manifest.plan_as(self.folder)
    }

    /// Makes a function to call after each row of these tables. It shows the progress, and fails
    /// once the task is cancelled.
    pub(super) fn row_counter(
        &self,
        files: &[CsvFile],
    ) -> impl Fn() -> Result<(), Error> + use<'_> {
        let rows = files.iter().map(|file| file.rows).sum();
        let done = Cell::new(0u64);
        move || {
            done.set(done.get() + 1);
            if done.get().is_multiple_of(1024) {
                self.task.advance("rows", done.get(), rows);
            }
            self.task.check()
        }
    }
}
