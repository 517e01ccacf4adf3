//! The tasks that play or read a whole sweep or search.

use std::collections::BTreeMap;
use std::path::PathBuf;

use pyo3::prelude::*;
use zombie_sweep::{
    Error, Existing, Finished, Goal, LoadOptions, MergeOptions, Message, Parameter, RunOptions,
    Severity, ThresholdOptions, Work, internal,
};

use crate::columns::{Columns, columns};
use crate::config::Config;
use crate::dataset::Dataset;
use crate::errors::{PlanError, choose, refusal, whole};
use crate::watch::watched;

/// The keywords that are about a results folder.
#[derive(FromPyObject)]
pub struct Destination {
    output: Option<PathBuf>,
    overwrite: bool,
    extend: bool,
    shard: Option<String>,
    no_report: bool,
}

impl Destination {
    fn options(self) -> PyResult<RunOptions> {
        let mut options = RunOptions::default();
        options.existing = match (self.overwrite, self.extend) {
            (true, true) => return Err(PlanError::new_err("`overwrite` cannot go with `extend`")),
            (true, false) => Existing::Overwrite,
            (false, true) => Existing::Extend,
            (false, false) => Existing::Keep,
        };
        let part = |text: String| text.parse().map_err(|why| refusal("shard", &text, why));
        options.shard = self.shard.map(part).transpose()?;
        (options.output, options.no_report) = (self.output, self.no_report);
        Ok(options)
    }
}

/// The keywords that a search has beyond those of a sweep.
#[derive(FromPyObject)]
pub struct Search {
    vary: String,
    targets: Vec<String>,
    goal: String,
    max_runs: Option<String>,
}

impl Search {
    fn options(self) -> PyResult<ThresholdOptions> {
        let name = zombie_sweep::Config::key_named(&self.vary).unwrap_or(&self.vary);
        let vary = choose("vary", name, Parameter::ALL.iter().map(|&it| (it.name(), it)))?;
        let target = |text: &String| {
            internal::share(text)
                .ok_or_else(|| refusal("target", text, "write 0.95, or a list of such"))
        };
        let targets = self.targets.iter().map(target).collect::<PyResult<Vec<f64>>>()?;
        let mut options = ThresholdOptions::new(vary, targets);
        options.goal = choose("goal", &self.goal, Goal::ALL.iter().map(|&it| (it.name(), it)))?;
        if let Some(most) = self.max_runs {
            options.max_runs = whole("max_runs", &most)?;
        }
        Ok(options)
    }
}

fn warn(warnings: &[Message], work: &Work) {
    warnings.iter().for_each(|warning| work.monitor.message(Severity::Warning, warning));
}

fn results(finished: Finished, work: &Work) -> Result<Option<Dataset>, Error> {
    warn(&finished.warnings, work);
    Ok(finished.dataset(work)?.map(Dataset))
}

#[pyfunction]
pub fn collect<'py>(
    config: &Config,
    watch: &Bound<'py, PyAny>,
) -> PyResult<(Dataset, Option<Columns<'py>>)> {
    let collected = watched(watch, |work| zombie_sweep::collect(&config.0, work))?;
    let runs = collected.runs.map(|runs| columns(watch.py(), runs)).transpose()?;
    Ok((Dataset(collected.dataset), runs))
}

#[pyfunction]
pub fn run(config: &Config, to: Destination, watch: &Bound<PyAny>) -> PyResult<Option<Dataset>> {
    let options = to.options()?;
    watched(watch, |work| results(zombie_sweep::run(&config.0, &options, work)?, work))
}

#[pyfunction]
pub fn merge(
    folder: PathBuf,
    overwrite: bool,
    no_report: bool,
    watch: &Bound<PyAny>,
) -> PyResult<Dataset> {
    let mut options = MergeOptions::default();
    (options.overwrite, options.no_report) = (overwrite, no_report);
    let merged =
        watched(watch, |work| results(zombie_sweep::merge(&folder, &options, work)?, work));
    merged?.ok_or_else(|| PlanError::new_err("this folder is one shard: merge the one above it"))
}

#[pyfunction]
pub fn load(folder: PathBuf, partial: bool, watch: &Bound<PyAny>) -> PyResult<Dataset> {
    let mut options = LoadOptions::default();
    options.partial = partial;
    watched(watch, |work| zombie_sweep::load(&folder, &options, work)).map(Dataset)
}

type Counts = BTreeMap<&'static str, Option<u64>>;

/// The counts, and the seconds if they are known.
#[pyfunction]
pub fn estimate(
    config: &Config,
    to: Destination,
    watch: &Bound<PyAny>,
) -> PyResult<(Counts, Option<f64>)> {
    let options = to.options()?;
    let it = watched(watch, |work| zombie_sweep::estimate(&config.0, &options, work))?;
    let counts = [
        ("points", Some(it.points)),
        ("runs", Some(it.points * it.runs_a_point)),
        ("games", Some(it.shard.map_or(it.games, |(_, games)| games))),
        ("csv_bytes", it.cost.map(|cost| cost.bytes)),
    ];
    Ok((counts.into(), it.cost.map(|cost| cost.seconds)))
}

#[pyfunction]
pub fn threshold<'py>(
    config: &Config,
    search: Search,
    to: Destination,
    watch: &Bound<'py, PyAny>,
) -> PyResult<Columns<'py>> {
    let mut options = search.options()?;
    (options.output, options.overwrite, options.no_report) =
        (to.output, to.overwrite, to.no_report);
    let table = watched(watch, |work| {
        let found = zombie_sweep::threshold(&config.0, &options, work)?;
        warn(&found.warnings, work);
        found.table(work)
    });
    columns(watch.py(), table?)
}
