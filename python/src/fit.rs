//! Tests candidate rules against a table of games.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use zombie_sweep::FitOptions;

use crate::columns::{Answer, answer};
use crate::config::{Config, FRAME_NAME};
use crate::watch::watched;

#[derive(FromPyObject)]
pub enum Observed {
    /// A frame's rows as CSV.
    Frame(PyBackedBytes),
    File(PathBuf),
}

#[pyfunction]
pub fn fit<'py>(
    config: &Config,
    observed: Observed,
    output: Option<PathBuf>,
    overwrite: bool,
    watch: &Bound<'py, PyAny>,
) -> PyResult<Answer<'py>> {
    let mut options = match observed {
        Observed::Frame(csv) => FitOptions::from_bytes(FRAME_NAME, &csv),
        Observed::File(path) => FitOptions::new(path),
    };
    options.output = output;
    options.overwrite = overwrite;
    let fitted = watched(watch, |work| {
        let fit = zombie_sweep::fit(&config.0, &options, work)?;
        Ok((fit.table(work)?, fit.overview()))
    });
    answer(watch.py(), fitted?)
}
