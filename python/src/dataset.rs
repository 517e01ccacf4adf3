//! A sweep's results, from which Python asks for each table when it is first used.

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::columns::{Columns, columns};
use crate::errors::exception;
use crate::watch::watched;

#[pyclass(frozen, module = "zombie_sweep._native")]
pub struct Dataset(pub zombie_sweep::Dataset);

#[pymethods]
impl Dataset {
    /// For `pickle`, which takes the argument from `__getnewargs__`.
    #[new]
    fn new(packed: [PyBackedBytes; 3]) -> PyResult<Self> {
        zombie_sweep::Dataset::unpack(packed.map(|it| it.to_vec())).map(Self).map_err(exception)
    }

    fn __getnewargs__(&self) -> PyResult<([Vec<u8>; 3],)> {
        Ok((self.0.pack().map_err(exception)?,))
    }

    fn summary<'py>(&self, watch: &Bound<'py, PyAny>) -> PyResult<Columns<'py>> {
        columns(watch.py(), watched(watch, |work| self.0.summary(work))?)
    }

    fn runs<'py>(&self, watch: &Bound<'py, PyAny>) -> PyResult<Columns<'py>> {
        columns(watch.py(), watched(watch, |work| self.0.read_runs(work))?)
    }

    fn effects<'py>(&self, watch: &Bound<'py, PyAny>) -> PyResult<Columns<'py>> {
        columns(watch.py(), watched(watch, |work| self.0.effects(work))?)
    }

    fn by_row<'py>(&self, watch: &Bound<'py, PyAny>) -> PyResult<Columns<'py>> {
        columns(watch.py(), watched(watch, |work| self.0.by_row(work))?)
    }

    fn compare<'py>(
        &self,
        by: &str,
        baseline: Option<String>,
        watch: &Bound<'py, PyAny>,
    ) -> PyResult<Columns<'py>> {
        let mut options = zombie_sweep::CompareOptions::new(by);
        options.baseline = baseline;
        columns(watch.py(), watched(watch, |work| self.0.compare(&options, work)?.table(work))?)
    }

    fn outline(&self, watch: &Bound<PyAny>) -> PyResult<String> {
        watched(watch, |work| self.0.outline(work))
    }
}
