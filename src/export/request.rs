//! What every kind of export is given, and gives back.

use std::cell::Cell;
use std::path::Path;

use super::table::CsvFile;
use crate::error::Error;
use crate::folder::{Folder, Manifest, Results};
use crate::work::Task;

#[derive(Clone, Copy)]
pub struct Export<'a> {
    pub folder: &'a Folder,
    pub manifest: &'a Manifest,
    /// Unless the folder holds a threshold search.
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
        let of_search = |name: &str| Some(self.folder.file(name)).filter(|path| path.exists());
        let find = |name: &str| self.sweep.map_or_else(|| of_search(name), |it| it.file(name));
        let files = CsvFile::all(self.manifest, find);
        if files.is_empty() {
            Err(self.folder.lacks(crate::folder::names::SUMMARY))
        } else {
            Ok(files)
        }
    }

    /// Makes a function to call after each row of these tables.
    pub(super) fn pacer(&self, files: &[CsvFile]) -> impl Fn() -> Result<(), Error> + use<'_> {
        let (done, rows) = (Cell::new(0), files.iter().map(|file| file.rows).sum());
        move || {
            done.set(done.get() + 1);
            if done.get() % 1024 == 0 {
                self.task.advance("rows", done.get(), rows);
            }
            self.task.check()
        }
    }
}
