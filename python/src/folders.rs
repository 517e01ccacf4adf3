//! The tasks that read, check or finish a results folder.

use std::path::PathBuf;

use pyo3::prelude::*;
use zombie_sweep::{
    ExportFormat, FolderKind, LoadOptions, MergeOptions, ReportOptions, ShowOptions, VerifyOptions,
};

use crate::dataset::Dataset;
use crate::errors::{Keywords, PlanError};
use crate::watch::watched;

#[pyfunction]
pub fn is_search(folder: PathBuf, watch: &Bound<PyAny>) -> PyResult<bool> {
    watched(watch, |_| Ok(FolderKind::of(&folder).ok() == Some(FolderKind::Threshold)))
}

#[pyfunction]
pub fn load(folder: PathBuf, partial: bool, watch: &Bound<PyAny>) -> PyResult<Dataset> {
    let mut options = LoadOptions::default();
    options.partial = partial;
    let results = watched(watch, |work| zombie_sweep::load(&folder, &options, work))?;
    Ok(Dataset::in_folder(results, &folder))
}

#[pyfunction]
pub fn merge(
    folder: PathBuf,
    overwrite: bool,
    no_report: bool,
    watch: &Bound<PyAny>,
) -> PyResult<Dataset> {
    let mut options = MergeOptions::default();
    options.overwrite = overwrite;
    options.no_report = no_report;
    let merged = watched(watch, |work| {
        Dataset::of_finished(zombie_sweep::merge(&folder, &options, work)?, work)
    });
    merged?.ok_or_else(|| PlanError::new_err("this folder is one shard: merge the one above it"))
}

/// The fields of `Status` in `_folders.py`.
#[derive(IntoPyObject)]
pub struct Status {
    state: &'static str,
    kind: &'static str,
    shard: Option<u64>,
    shards: Option<u64>,
    title: Option<String>,
    command: String,
    next: Option<String>,
    points: u64,
    points_done: u64,
    games_done: u64,
}

#[pyfunction]
pub fn show(folder: PathBuf, watch: &Bound<PyAny>) -> PyResult<Status> {
    let status = watched(watch, |work| zombie_sweep::show(&folder, &ShowOptions::default(), work))?;
    let (shard, shards) = match status.kind {
        FolderKind::Shard(shard) => (Some(shard.number()), Some(shard.count())),
        FolderKind::Shards(count) => (None, Some(count)),
        _ => (None, None),
    };
    Ok(Status {
        state: status.state.name(),
        kind: if status.kind == FolderKind::Threshold { "threshold" } else { "sweep" },
        shard,
        shards,
        title: status.title,
        command: status.command,
        next: status.next.map(|advice| advice.spelled(&Keywords)),
        points: status.points,
        points_done: status.points_done,
        games_done: status.games_done,
    })
}

/// The files that were checked, and of one of them the name, the rows replayed and all its rows.
#[pyfunction]
pub fn verify(
    folder: PathBuf,
    all: bool,
    watch: &Bound<PyAny>,
) -> PyResult<(Vec<String>, String, u64, u64)> {
    let mut options = VerifyOptions::default();
    options.all = all;
    let verified = watched(watch, |work| zombie_sweep::verify(&folder, &options, work))?;
    Ok((verified.files, verified.replayed_file.to_owned(), verified.replayed, verified.rows))
}

#[pyfunction]
pub fn report(
    folder: PathBuf,
    partial: bool,
    metric: Option<String>,
    watch: &Bound<PyAny>,
) -> PyResult<PathBuf> {
    let mut options = ReportOptions::default();
    options.partial = partial;
    options.metric = metric;
    watched(watch, |work| zombie_sweep::report(&folder, &options, work))
}

#[derive(FromPyObject)]
pub struct ExportOptions {
    output: PathBuf,
    /// The delimiter and the decimal mark of CSV files. A workbook has neither.
    marks: Option<(char, char)>,
    overwrite: bool,
}

#[pyfunction]
pub fn export(
    folder: PathBuf,
    options: ExportOptions,
    partial: bool,
    watch: &Bound<PyAny>,
) -> PyResult<()> {
    let format = match options.marks {
        Some((delimiter, decimal)) => ExportFormat::Csv { delimiter, decimal },
        None => ExportFormat::Workbook,
    };
    let mut asked = zombie_sweep::ExportOptions::new(format, options.output);
    asked.overwrite = options.overwrite;
    asked.partial = partial;
    watched(watch, |work| zombie_sweep::export(&folder, &asked, work).map(drop))
}
