//! A sweep's results, which are read in the same way whether they lie in a folder or in memory.

use std::fs::File;
use std::io::Read;
use std::path::{self, PathBuf};
use std::sync::Arc;

use tempfile::TempPath;

use super::layout::Folder;
use super::manifest::{Kind, Manifest};
use super::memory::check_memory;
use super::names::{EFFECTS, RUNS, SUMMARY};
use super::stored_plan::stored_plan;
use crate::analysis::shares;
use crate::error::{Context, Error};
use crate::message::words::grouped;
use crate::model::{Point, Run};
use crate::plan::Plan;
use crate::sweep::{Summary, Totals};
use crate::table::columns::Columns;
use crate::table::decode::{self, Reopening, Rows};
use crate::table::effects::Effect;
use crate::work::{Task, Work};

#[derive(Clone)]
pub struct Results {
    /// The plan that was played. [`Results::open`] cuts an unfinished one to its finished points.
    pub plan: Plan,
    /// The sweep's manifest, or its checkpoint. Without a folder, it lists no file.
    pub manifest: Manifest,
    pub(super) location: Option<Folder>,
    pub(super) summary: SummarySource,
}

/// Where the rows of `summary.csv` are read from. They are CSV even in memory, so that whatever
/// follows from them is the same to the last digit.
#[derive(Clone)]
pub(super) enum SummarySource {
    Folder,
    /// The folder's file was deleted, and this one was worked out from the runs.
    Remade(Arc<TempPath>),
    Memory(Arc<Vec<u8>>),
}

impl Results {
    /// The results that a folder's manifest or checkpoint describes. Only the checksums of the
    /// files that give the plan are checked here.
    ///
    /// If the files that list a table's points were deleted, `likely_plan` is tried in their place.
    pub fn new(
        folder: &Folder,
        mut manifest: Manifest,
        likely_plan: Option<&Plan>,
        task: &Task,
    ) -> Result<Self, Error> {
        if manifest.kind != Kind::Sweep {
            return Err(folder.is_no_sweep());
        }
        let plan = stored_plan(folder, &manifest, likely_plan, task)?;
        manifest.totals = manifest.totals_with_labels_of(&plan);
        Ok(Self::in_folder(folder, plan, manifest))
    }

    pub(super) fn in_folder(folder: &Folder, plan: Plan, manifest: Manifest) -> Self {
        Self { plan, manifest, location: Some(folder.clone()), summary: SummarySource::Folder }
    }

    /// The results of a sweep that was played without a folder, given its `summary.csv`.
    pub fn in_memory(plan: Plan, totals: Totals, summary: Vec<u8>, task: &Task) -> Self {
        let begun = Manifest::new(Kind::Sweep, plan.record(), &plan, task.engine);
        let manifest = Manifest { complete: true, totals, ..begun };
        Self { plan, manifest, location: None, summary: SummarySource::Memory(summary.into()) }
    }

    /// These results with their summary read into memory, where it outlasts the folder.
    pub fn loaded(&self, work: &Work) -> Result<Self, Error> {
        if let SummarySource::Memory(_) = self.summary {
            return Ok(self.clone());
        }
        let Some(folder) = self.folder() else { return Ok(self.clone()) };
        let path = self.file(SUMMARY).ok_or_else(|| folder.lacks(SUMMARY))?;
        let length = self.summary_length();
        check_memory(&path.display().to_string(), length, work)
            .map_err(|error| error.help("read that file in parts, or query it with DuckDB"))?;
        let file = File::open(&path).context("read", &path)?;
        let mut summary = Vec::new();
        file.take(length).read_to_end(&mut summary).context("read", &path)?;

        // The working directory may change before the runs are read.
        let absolute = path::absolute(folder.path()).context("read", folder.path())?;
        let location = Some(Folder::new(absolute));
        Ok(Self { location, summary: SummarySource::Memory(summary.into()), ..self.clone() })
    }

    /// The folder that holds them, unless the sweep was played into memory.
    pub fn folder(&self) -> Option<&Folder> {
        self.location.as_ref()
    }

    /// What messages call them.
    pub fn name(&self) -> String {
        match (&self.summary, self.folder()) {
            (SummarySource::Memory(_), _) | (_, None) => "the sweep".to_owned(),
            (_, Some(folder)) => folder.path().display().to_string(),
        }
    }

    pub fn columns(&self) -> Columns {
        Columns::of(self.plan.record())
    }

    /// The figures of all the finished points together.
    pub fn totals(&self) -> &Totals {
        &self.manifest.totals
    }

    /// The release that played them.
    pub fn program_version(&self) -> &str {
        &self.manifest.program_version
    }

    /// Whether these are only the finished points of a sweep that is running or interrupted.
    pub fn is_partial(&self) -> bool {
        !self.manifest.complete
    }

    /// How many points the whole sweep has.
    pub fn planned_points(&self) -> u64 {
        self.manifest.counts.points
    }

    /// Says how many of the points are finished, unless all are.
    pub fn partial_notice(&self) -> Option<String> {
        let (done, planned) = (grouped(self.totals().points), grouped(self.planned_points()));
        self.is_partial().then(|| format!("partial results: {done} of the {planned} points"))
    }

    /// The rows of `summary.csv`, in the plan's order.
    pub fn summaries(&self) -> Result<Rows<Summary>, Error> {
        let rows = decode::summaries(self.summary_csv()?, self.columns())?;
        Ok(if self.is_partial() { rows.first(self.totals().points) } else { rows })
    }

    /// One point's row, which is found without reading the others.
    pub fn summary_of(&self, point: &Point) -> Result<Summary, Error> {
        self.summaries()?.of_point(point, self.summary_length())
    }

    pub fn has_runs(&self) -> bool {
        self.file(RUNS).is_some()
    }

    /// The rows of `runs.csv`, if a folder holds them.
    pub fn runs(&self) -> Result<Option<Rows<Run>>, Error> {
        let Some(path) = self.file(RUNS) else { return Ok(None) };
        let rows = decode::runs(&path, self.columns())?;
        Ok(Some(if self.is_partial() { rows.first(self.totals().runs()) } else { rows }))
    }

    /// The rows of `effects.csv`. There are none where it does not apply.
    pub fn effects(&self) -> Result<Vec<Effect>, Error> {
        if let SummarySource::Memory(_) = self.summary {
            let effects =
                shares::compute(&self.plan, self.totals().runs(), &mut self.summaries()?)?;
            return Ok(effects.unwrap_or_default());
        }
        let Some(path) = self.file(EFFECTS) else { return Ok(Vec::new()) };
        Rows::open(&path, &Effect::columns(), Effect::parse)?.collect()
    }

    /// Where one of the folder's files is, if it is there.
    pub fn file(&self, name: &str) -> Option<PathBuf> {
        if let (SUMMARY, SummarySource::Remade(path)) = (name, &self.summary) {
            return Some(path.to_path_buf());
        }
        let path = self.manifest.path_of(self.folder()?, name);
        (self.manifest.files.contains_key(name) && path.exists()).then_some(path)
    }

    /// The files that the manifest lists, and that are gone.
    pub fn missing(&self) -> Vec<&str> {
        self.folder().map_or(Vec::new(), |folder| self.manifest.missing(folder))
    }

    pub(super) fn summary_csv(&self) -> Result<Reopening, Error> {
        match (&self.summary, self.file(SUMMARY), self.folder()) {
            (SummarySource::Memory(bytes), ..) => Ok(Reopening::in_memory(SUMMARY, bytes.clone())),
            (_, Some(path), _) => Ok(Reopening::new(&path)),
            (_, None, Some(folder)) => Err(folder.lacks(SUMMARY)),
            (_, None, None) => unreachable!("results without a folder hold their summary"),
        }
    }

    /// How many bytes of the summary hold whole rows. An unfinished file may go on past them.
    fn summary_length(&self) -> u64 {
        match &self.summary {
            SummarySource::Memory(bytes) => bytes.len() as u64,
            _ if self.is_partial() => self.manifest.files.get(SUMMARY).map_or(0, |file| file.bytes),
            _ => self.file(SUMMARY).and_then(|it| it.metadata().ok()).map_or(0, |it| it.len()),
        }
    }
}
