//! One game that has been played.

use std::path::PathBuf;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use zombie_sweep::{GameChoice, Run, Value, internal};

use crate::columns::{Columns, array, columns};
use crate::config::Config;
use crate::errors::{PlanError, whole};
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

    /// The side of the map, and each cell's letter at each turn as a code point, which is how NumPy
    /// holds text.
    fn frames<'py>(&self, watch: &Bound<'py, PyAny>) -> PyResult<(u32, Bound<'py, PyAny>)> {
        let (frames, free) = watched(watch, |work| {
            let frames = zombie_sweep::frames(&self.choice, work)?;
            Ok((frames, work.monitor.free_memory()))
        })?;
        let bytes = (frames.cells.len() * size_of::<u32>()) as u64;
        if free.is_some_and(|free| bytes > free) {
            return Err(PlanError::new_err(format!(
                "the frames would take {} MB of memory, and there is no room for them\n\
                 help: play fewer turns",
                bytes / 1_000_000
            )));
        }
        let letters: Vec<u32> = frames.cells.iter().map(|&letter| letter.into()).collect();
        Ok((frames.side, array(watch.py(), letters)))
    }

    fn positions<'py>(&self, watch: &Bound<'py, PyAny>) -> PyResult<Columns<'py>> {
        columns(watch.py(), watched(watch, |work| zombie_sweep::positions(&self.choice, work))?)
    }

    fn save_positions(&self, path: PathBuf, overwrite: bool, watch: &Bound<PyAny>) -> PyResult<()> {
        watched(watch, |work| zombie_sweep::save_positions(&self.choice, &path, overwrite, work))
    }

    /// The lines of its drawn map, if it has one.
    fn picture(&self) -> Option<String> {
        self.run.point().setup().picture()
    }

    fn page(&self, watch: &Bound<PyAny>) -> PyResult<String> {
        watched(watch, |work| zombie_sweep::replay_page(self.run, work))
    }

    fn save(&self, path: PathBuf, watch: &Bound<PyAny>) -> PyResult<()> {
        watched(watch, |work| zombie_sweep::save_replay(&self.choice, &path, work).map(drop))
    }
}
