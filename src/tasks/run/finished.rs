//! What a sweep or a merge leaves: its report, and an account of it for the caller.

use std::path::PathBuf;
use std::sync::Arc;

use crate::error::Error;
use crate::folder::fill::Filled;
use crate::folder::names::REPORT;
use crate::folder::{Dataset, Existing, Folder, Results};
use crate::message::Message;
use crate::report::{self, notes, overview};
use crate::tasks::report::write_beside;
use crate::work::{Task, Work};

/// What came of a sweep or a merge.
#[derive(Clone)]
#[non_exhaustive]
pub struct Finished {
    /// The folder that holds the results.
    pub folder: PathBuf,
    /// The names of its files.
    pub files: Vec<String>,
    /// Whether it held them already, so that nothing was played.
    pub was_complete: bool,
    /// The games in it.
    pub games: u64,
    /// How many of those were stored before, and so not played again.
    pub reused: u64,
    /// The wall time that they took, over every start.
    pub seconds: f64,
    /// The threads of the last start.
    pub threads: usize,
    /// What limits the results, such as games that were cut short.
    pub warnings: Vec<Message>,
    results: Arc<Results>,
}

impl Finished {
    /// The results in a screenful of text. A shard has none.
    pub fn overview(&self) -> Result<Option<String>, Error> {
        self.results().map(overview::overview).transpose()
    }

    /// The same as [`load`](crate::load), without checking the files again. A shard has no results.
    pub fn dataset(&self, work: &Work) -> Result<Option<Dataset>, Error> {
        self.results().map(|results| Dataset::new(results, work)).transpose()
    }

    /// The results, unless they are only a shard's.
    pub(crate) fn results(&self) -> Option<&Results> {
        self.results.manifest.shard.is_none().then_some(&self.results)
    }

    pub(crate) fn new(folder: &Folder, filled: Filled) -> Self {
        let Filled { results, was_complete, reused, .. } = filled;
        let manifest = &results.manifest;
        let mut files: Vec<String> = manifest.files.keys().cloned().collect();
        if folder.file(REPORT).exists() {
            files.push(REPORT.to_owned());
        }
        let warnings = match manifest.shard {
            None => notes::on_results(&results.plan, results.totals(), Some(folder.path())),
            Some(_) => Vec::new(),
        };
        Self {
            folder: folder.path().to_owned(),
            files,
            was_complete,
            games: manifest.totals.games,
            reused,
            seconds: manifest.timings.seconds,
            threads: manifest.timings.threads,
            warnings,
            results: results.into(),
        }
    }
}

/// Writes the report of results that have just been written, or that a kill left without one.
pub fn write_report_if_due(
    folder: &Folder,
    filled: &Filled,
    existing: Existing,
    task: &Task,
) -> Result<(), Error> {
    let is_due = filled.lock.is_some() || !folder.file(REPORT).exists();
    if !is_due || filled.results.manifest.shard.is_some() {
        return Ok(());
    }
    let page = || report::page(&filled.results, task.stop);
    write_beside(folder, filled.lock.as_ref(), existing == Existing::Overwrite, task, &page)
}
