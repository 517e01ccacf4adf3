//! One game that has been played.

use std::path::PathBuf;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use zombie_sweep::{GameChoice, Run, Value, internal};

use crate::columns::{Columns, columns};
use crate::config::Config;
use crate::errors::whole;
use crate::watch::watched;

#[pyclass(frozen, module = "zombie_sweep._native")]
pub struct Game {
    choice: GameChoice,
    run: Run,
}

#[pymethods]
impl Game {
    #[new]
    fn new(config: &Config, seed: Option<&str>, watch: &Bound<PyAny>) -> PyResult<Self> {
        let seed = seed.map(|seed| whole("seed", seed)).transpose()?;
        watched(watch, |work| {
            let choice = GameChoice::new(&config.0, seed, work)?;
            Ok(Self { choice, run: zombie_sweep::play(&choice, work)? })
        })
    }

    fn row(&self, py: Python) -> PyResult<Vec<(String, Py<PyAny>)>> {
        let object = |value| match value {
            Value::Name(name) => name.into_py_any(py),
            Value::Whole(whole) => whole.into_py_any(py),
            Value::Real(real) => real.into_py_any(py),
            Value::Undefined => Ok(py.None()),
        };
        let cells = self.choice.cells(&self.run).into_iter();
        cells.map(|(name, value)| Ok((name, object(value)?))).collect()
    }

    fn verdict(&self) -> String {
        format!("{}: {}, seed {}", internal::verdict(&self.run), self.run.point(), self.run.seed())
    }

    fn history<'py>(&self, watch: &Bound<'py, PyAny>) -> PyResult<Columns<'py>> {
        columns(watch.py(), watched(watch, |work| zombie_sweep::history(&self.choice, work))?)
    }

    fn page(&self, watch: &Bound<PyAny>) -> PyResult<String> {
        watched(watch, |work| zombie_sweep::replay_page(self.run, work))
    }

    fn save(&self, path: PathBuf, watch: &Bound<PyAny>) -> PyResult<()> {
        watched(watch, |work| zombie_sweep::save_replay(&self.choice, &path, work).map(drop))
    }
}
