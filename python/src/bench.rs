//! Measures the speed of sweeps on this machine.

use std::path::PathBuf;

use pyo3::prelude::*;
use zombie_sweep::Measurement;

use crate::config::Config;
use crate::errors::{engine_named, real, thread_count, whole};
use crate::watch::watched;

/// The keywords that a benchmark has beyond a config's, as `_bench.py` has them.
#[derive(FromPyObject)]
pub struct BenchOptions {
    threads: Vec<String>,
    engines: Vec<String>,
    repeat: Option<String>,
    seconds: Option<String>,
    label: Option<String>,
    baseline: Option<PathBuf>,
    output: Option<PathBuf>,
    is_csv: bool,
    overwrite: bool,
}

/// The measurements as JSON.
#[pyfunction]
pub fn bench(config: &Config, given: BenchOptions, watch: &Bound<PyAny>) -> PyResult<String> {
    let mut options = zombie_sweep::BenchOptions::default();
    options.threads =
        given.threads.iter().map(|text| thread_count(text)).collect::<PyResult<_>>()?;
    options.engines =
        given.engines.iter().map(|name| engine_named(name)).collect::<PyResult<_>>()?;
    if let Some(repeat) = given.repeat {
        options.repeat = whole("repeat", &repeat)?;
    }
    if let Some(seconds) = given.seconds {
        options.seconds = real("seconds", &seconds)?;
    }
    options.label = given.label;
    options.baseline = given.baseline;
    options.output = given.output;
    options.as_csv = given.is_csv;
    options.overwrite = given.overwrite;
    let measured = watched(watch, |work| zombie_sweep::bench(&config.0, &options, work))?;
    Ok(Measurement::to_json(&measured))
}
