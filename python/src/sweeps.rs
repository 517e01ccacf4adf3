//! The tasks that play a sweep.

use std::collections::BTreeMap;
use std::path::PathBuf;

use pyo3::prelude::*;
use zombie_sweep::{Existing, RunOptions};

use crate::columns::{Columns, columns};
use crate::config::Config;
use crate::dataset::Dataset;
use crate::errors::{PlanError, refusal};
use crate::watch::watched;

/// The keywords that are about a results folder.
#[derive(FromPyObject)]
pub struct Destination {
    pub output: Option<PathBuf>,
    pub overwrite: bool,
    extend: bool,
    shard: Option<String>,
    pub no_report: bool,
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
        options.output = self.output;
        options.no_report = self.no_report;
        Ok(options)
    }
}

#[pyfunction]
pub fn collect<'py>(
    config: &Config,
    watch: &Bound<'py, PyAny>,
) -> PyResult<(Dataset, Option<Columns<'py>>)> {
    let collected = watched(watch, |work| zombie_sweep::collect(&config.0, work))?;
    let runs = collected.runs.map(|runs| columns(watch.py(), runs)).transpose()?;
    Ok((Dataset::in_memory(collected.dataset), runs))
}

#[pyfunction]
pub fn run(config: &Config, to: Destination, watch: &Bound<PyAny>) -> PyResult<Option<Dataset>> {
    let options = to.options()?;
    watched(watch, |work| Dataset::of_finished(zombie_sweep::run(&config.0, &options, work)?, work))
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
    let estimate = watched(watch, |work| zombie_sweep::estimate(&config.0, &options, work))?;
    let counts = [
        ("points", Some(estimate.points)),
        ("runs", Some(estimate.points * estimate.runs_a_point)),
        ("games", Some(estimate.shard.map_or(estimate.games, |(_, games)| games))),
        ("csv_bytes", estimate.cost.map(|cost| cost.bytes)),
    ];
    Ok((counts.into(), estimate.cost.map(|cost| cost.seconds)))
}
