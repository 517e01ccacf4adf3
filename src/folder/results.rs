//! A sweep as it is stored: its manifest, with the plan made again from it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use tempfile::TempPath;

use super::checksum::{Condition, sha256};
use super::derived;
use super::layout::Folder;
use super::manifest::{Kind, Manifest};
use super::names::{EFFECTS, MANIFEST, POINTS, RUNS, SUMMARY, TABLE_ROWS};
use crate::error::Error;
use crate::message::Advice;
use crate::model::{Point, Run};
use crate::plan::{Plan, Record};
use crate::sweep::Summary;
use crate::table::columns::Columns;
use crate::table::decode::{self, Rows};
use crate::table::design;
use crate::table::effects::Effect;
use crate::work::Task;

pub struct Results {
    pub folder: Folder,
    pub manifest: Manifest,
    pub plan: Plan,
    /// Stands in for a `summary.csv` that was deleted.
    pub remade_summary: Option<TempPath>,
}

impl Results {
    /// The folder's complete sweep or shard, or else its unfinished one as of its checkpoint. If
    /// the files that list its points were deleted, a `likely` plan may prove to be its own.
    pub fn read(
        folder: &Folder,
        is_complete: bool,
        likely: Option<&Plan>,
        task: &Task,
    ) -> Result<Option<Self>, Error> {
        let path = if is_complete { folder.file(MANIFEST) } else { folder.checkpoint() };
        Manifest::read(&path)?.map(|manifest| Self::new(folder, manifest, likely, task)).transpose()
    }

    /// Only the checksums of the files that give the plan are checked here.
    pub fn new(
        folder: &Folder,
        manifest: Manifest,
        likely: Option<&Plan>,
        task: &Task,
    ) -> Result<Self, Error> {
        if manifest.kind != Kind::Sweep {
            return Err(folder.is_no_sweep());
        }
        let plan = stored_plan(folder, &manifest, likely, task)?;
        Ok(Self { folder: folder.clone(), manifest, plan, remade_summary: None })
    }

    /// The files that its manifest lists, and that are gone.
    pub fn missing(&self) -> Vec<&str> {
        self.manifest.missing(&self.folder)
    }

    /// Where one of its files is, if it has it.
    pub fn file(&self, name: &str) -> Option<PathBuf> {
        let remade = self.remade_summary.as_ref().filter(|_| name == SUMMARY);
        let own = self
            .manifest
            .files
            .contains_key(name)
            .then(|| self.manifest.path_of(&self.folder, name));
        remade.map(|path| path.to_path_buf()).or(own.filter(|path| path.exists()))
    }

    /// How much of a file holds whole rows.
    pub fn bytes_of(&self, name: &str) -> u64 {
        match self.is_partial() {
            true => self.manifest.files.get(name).map_or(0, |record| record.bytes),
            false => self.file(name).and_then(|path| path.metadata().ok()).map_or(0, |it| it.len()),
        }
    }

    pub fn summaries(&self) -> Result<Rows<Summary>, Error> {
        let path = self.file(SUMMARY).ok_or_else(|| self.folder.lacks(SUMMARY))?;
        let rows = decode::summaries(&path, self.columns())?;
        Ok(if self.is_partial() { rows.first(self.manifest.totals.points) } else { rows })
    }

    /// The runs, unless the sweep kept none.
    pub fn runs(&self) -> Result<Option<Rows<Run>>, Error> {
        let rows = self.file(RUNS).map(|path| decode::runs(&path, self.columns())).transpose()?;
        let finished = self.manifest.totals.runs();
        Ok(rows.map(|rows| if self.is_partial() { rows.first(finished) } else { rows }))
    }

    /// The rows of `effects.csv`, or none where it does not apply.
    pub fn effects(&self) -> Result<Vec<Effect>, Error> {
        let Some(path) = self.file(EFFECTS) else { return Ok(Vec::new()) };
        Rows::open(&path, &Effect::columns(), Effect::parse)?.collect()
    }

    pub fn columns(&self) -> Columns {
        Columns::of(self.plan.record())
    }

    /// Whether these are only the finished points of a sweep that is running or interrupted.
    pub fn is_partial(&self) -> bool {
        !self.manifest.complete
    }

    /// How many points the whole sweep has.
    pub fn planned_points(&self) -> u64 {
        self.manifest.counts.points
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

impl Folder {
    /// Advice to give the folder to the task that made it, for a purpose that this serves.
    pub fn advise_again(&self, purpose: &str, kind: Kind) -> Advice {
        match kind {
            Kind::Sweep => self.advise(purpose, "run"),
            Kind::Threshold => {
                format!("to {purpose}, make the same search into the same folder").into()
            }
        }
    }

    pub fn is_no_sweep(&self) -> Error {
        Error::refused(format!("{} holds a threshold search, not a sweep", self.path().display()))
            .help(self.advise("see the search and its command", "show"))
    }

    pub fn lacks(&self, name: &str) -> Error {
        let missing = format!("{} is missing", self.file(name).display());
        Error::incomplete(missing).help(self.advise("make it again", "run"))
    }
}

/// The plan that was run, with its own keys and its own counts of what it left out.
fn stored_plan(
    folder: &Folder,
    manifest: &Manifest,
    likely: Option<&Plan>,
    task: &Task,
) -> Result<Plan, Error> {
    let record: Record = manifest.plan_as(folder)?;
    let from_keys = |design| {
        let plan = Plan::new(&record.settings(design));
        plan.map_err(|error| Error::damaged(&manifest.own_path(folder), error))
    };
    if !record.from_table {
        return from_keys(None);
    }
    let usable = |name: &str| -> Result<_, Error> {
        let (path, Some(file)) = (manifest.path_of(folder, name), manifest.files.get(name)) else {
            return Ok(None);
        };
        Ok((file.check(&path, true, task)? != Condition::Missing).then_some(path))
    };
    if let Some(path) = usable(TABLE_ROWS)? {
        return from_keys(Some(Arc::new(design::read(&path, &record)?)));
    }
    let is_as_written = |(name, csv): (&str, Vec<u8>)| {
        manifest.files.get(name).is_some_and(|file| file.sha256 == sha256(&csv))
    };
    let is_own = |plan: &&Plan| plan.is_listed() && derived::of_plan(plan).all(is_as_written);
    let columns = Columns::of(&record);
    let points: Box<dyn Iterator<Item = Result<Point, Error>>> = match usable(POINTS)? {
        Some(path) if !manifest.files.contains_key(TABLE_ROWS) => {
            Box::new(decode::points(&path, columns)?)
        }
        _ if let Some(plan) = likely.filter(is_own) => {
            return Ok(plan.with_keys(record, manifest.counts));
        }
        Some(path) => Box::new(decode::points(&path, columns)?),
        None if manifest.complete
            && let Some(path) = usable(SUMMARY)? =>
        {
            Box::new(decode::summaries(&path, columns)?.map(|row| Ok(row?.point)))
        }
        None => {
            let path = manifest.path_of(folder, POINTS);
            return Err(Error::damaged(
                &path,
                "it is missing, and only the table can give it again",
            ));
        }
    };
    let points = task.counting(manifest.counts.points, points).collect::<Result<_, _>>()?;
    Ok(Plan::from_points(record, points, manifest.counts))
}
