//! Opens a folder for the tasks that only read it. They use whatever is left of it.

use std::io::Write;
use std::path::Path;

use tempfile::{NamedTempFile, TempPath};

use super::contents::Contents;
use super::layout::Folder;
use super::manifest::{Kind, Manifest};
use super::names::{MANIFEST, RUNS, SUMMARY};
use super::results::{Results, SummarySource};
use super::shards::Shards;
use super::stored::StoredRuns;
use crate::error::{Context, Error, ErrorKind};
use crate::message::{Advice, Message, Severity};
use crate::sweep::{Sweep, SweepState};
use crate::table::encode::{self, CsvEncoder, SeriesForm};
use crate::work::Task;

#[expect(clippy::large_enum_variant, reason = "a task holds one at a time")]
pub enum Opened {
    Sweep(Results),
    /// A search is left unread, since only its report needs all of its files.
    Search(Manifest),
}

impl Folder {
    /// Opens a sweep or a search, and checks its files. With `partial`, unfinished work is opened
    /// if there is any.
    pub fn open(&self, partial: bool, task: &Task) -> Result<Opened, Error> {
        let manifest = self.manifest(partial, task)?;
        let changed = manifest.check_files(self, task)?;
        if !changed.is_empty() {
            task.tell(Severity::Warning, self.changed_line_ends(&manifest, &changed));
        }
        for name in manifest.missing(self) {
            let note = Message::new(format!("{} is missing", self.file(name).display()));
            task.tell(Severity::Note, note.help(self.advise_again("make it again", manifest.kind)));
        }
        if manifest.complete && self.has_unfinished_work() {
            let warning = "these are the folder's complete results, not its unfinished work";
            task.tell(Severity::Warning, warning.to_owned());
        }
        Ok(match manifest.kind {
            Kind::Threshold => Opened::Search(manifest),
            Kind::Sweep => {
                Opened::Sweep(Results::new(self, manifest, None, task)?.readable(self, task)?)
            }
        })
    }

    /// The manifest of the folder's whole results or, with `partial`, its checkpoint if it has one.
    /// If there is neither, the error says what is there instead.
    pub fn manifest(&self, partial: bool, task: &Task) -> Result<Manifest, Error> {
        let path = self.path().display();
        let manifest = match self.inspect()? {
            Contents::Complete(manifest) => manifest,
            Contents::Replacing { checkpoint, .. } if partial => checkpoint?,
            Contents::Replacing { results, .. } => results?,
            Contents::Unfinished(checkpoint) if partial => checkpoint,
            Contents::Unfinished(work) | Contents::Moving(work) => {
                return Err(self.is_unfinished(work.kind, self.is_in_use(task)?));
            }
            Contents::Shards(found) => {
                let error =
                    Error::incomplete(format!("{path} holds shards that are not merged yet"));
                return Err(error.help(Shards::read(self, &found, task)?.advice()));
            }
            Contents::NoFolder | Contents::NoResults => return Err(self.has_no_results()),
        };
        match manifest.shard {
            Some(shard) => Err(Error::refused(format!("{path} is only shard {shard} of a sweep"))
                .help(self.parent().advise("see what the whole sweep still needs", "show"))),
            None => Ok(manifest),
        }
    }

    /// Adds the advice to set `partial` to an error about an unfinished sweep, if that would help.
    pub fn offer_partial(&self, partial: bool, error: Error) -> Error {
        if partial || error.kind() != ErrorKind::Incomplete {
            return error;
        }
        match self.inspect() {
            Ok(Contents::Unfinished(checkpoint))
                if checkpoint.kind == Kind::Sweep
                    && checkpoint.shard.is_none()
                    && checkpoint.totals.points > 0 =>
            {
                error.help(Advice::set("use its finished points", "partial", true))
            }
            _ => error,
        }
    }

    /// Advice to give the folder again to the task that made it: `run` or `threshold`.
    pub fn advise_again(&self, purpose: &str, kind: Kind) -> Advice {
        match kind {
            Kind::Sweep => self.advise(purpose, "run"),
            Kind::Threshold => self.advise(purpose, "threshold"),
        }
    }

    pub fn changed_line_ends(&self, manifest: &Manifest, files: &[&str]) -> Message {
        let (path, files) = (self.path().display(), files.join(", "));
        let text = format!("in {path}, the line ends of {files} were changed to those of Windows");
        Manifest::on_line_ends(text).help(self.advise_again("restore them", manifest.kind))
    }

    /// The error for a path at which there is nothing to read.
    pub fn has_no_results(&self) -> Error {
        let path = self.path().display();
        Error::refused(if self.path().is_dir() {
            format!("{path} is not a results folder: it has no {MANIFEST}")
        } else if self.path().exists() {
            format!("{path} is not a folder")
        } else {
            format!("{path} does not exist")
        })
    }

    /// The error for a task that needs a sweep, and was given a search.
    pub fn is_no_sweep(&self) -> Error {
        Error::refused(format!("{} holds a threshold search, not a sweep", self.path().display()))
            .help(self.advise("see the search and its command", "show"))
    }

    /// The error for a task that needs a file of a sweep which was deleted.
    pub fn lacks(&self, name: &str) -> Error {
        let missing = format!("{} is missing", self.file(name).display());
        Error::incomplete(missing).help(self.advise("make it again", "run"))
    }

    fn is_unfinished(&self, kind: Kind, is_running: bool) -> Error {
        let advice = match is_running {
            true => self.advise("see how far it has come, since it is running", "show"),
            false => self.advise_again("finish it", kind),
        };
        let work = if kind == Kind::Sweep { "sweep" } else { "search" };
        let text = format!("the {work} in {} is unfinished", self.path().display());
        Error::incomplete(text).help(advice)
    }
}

impl Results {
    /// Opens a sweep as [`Folder::open`] does, and refuses a search.
    pub fn open(path: &Path, partial: bool, task: &Task) -> Result<Self, Error> {
        let folder = Folder::new(path);
        match folder.open(partial, task)? {
            Opened::Sweep(results) => Ok(results),
            Opened::Search(_) => Err(folder.is_no_sweep()),
        }
    }

    /// Cuts an unfinished sweep down to its finished points, and stands in for a deleted summary.
    pub fn readable(mut self, folder: &Folder, task: &Task) -> Result<Self, Error> {
        if self.is_partial() {
            let totals = self.totals().clone();
            if totals.points == 0 {
                let text = format!("no point of {} is finished yet", folder.path().display());
                let advice = folder.advise("see how far it has come", "show");
                return Err(Error::incomplete(text).help(advice));
            }
            self.plan = self.plan.start(totals.series, totals.points);
            // The runs of the series that is under way are left out, like its summaries.
            if let Some(runs) = self.manifest.files.get_mut(RUNS) {
                runs.rows = totals.runs();
            }
        } else if self.file(SUMMARY).is_none() && self.has_runs() {
            self.summary = SummarySource::Remade(self.summary_from_runs(task)?.into());
        }
        Ok(self)
    }

    /// Works `summary.csv` out again, into a temporary file.
    fn summary_from_runs(&self, task: &Task) -> Result<TempPath, Error> {
        let (columns, scratch) = (self.columns(), std::env::temp_dir());
        let mut file = NamedTempFile::new().context("write in", &scratch)?;
        let mut write = |bytes: &[u8]| file.write_all(bytes).context("write in", &scratch);
        write(&encode::header(&columns.of_summaries()))?;
        let mut stored = StoredRuns::of(Some(self), &self.plan, task)?;
        Sweep::new(&self.plan, task.engine, task.stop).run(
            &mut SweepState::default(),
            &CsvEncoder { columns, runs: false, series: SeriesForm::SummaryRows },
            &mut |job, scores| stored.recall(job, scores),
            |batch, state| {
                task.advance("games", state.games(), self.totals().games);
                batch.summaries.iter().try_for_each(|rows| write(rows))
            },
        )?;
        Ok(file.into_temp_path())
    }
}
