//! The heat maps of some points.

use std::path::PathBuf;

use numpy::{IntoPyArray, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use zombie_sweep::{HeatMeasure, HeatOptions};

use crate::columns::{Columns, columns};
use crate::config::Config;
use crate::errors::choose;
use crate::watch::watched;

#[pyclass(frozen, module = "zombie_sweep._native")]
pub struct Heat(zombie_sweep::Heat);

#[pymethods]
impl Heat {
    #[new]
    fn new(
        config: &Config,
        filters: Vec<(String, String)>,
        output: Option<PathBuf>,
        overwrite: bool,
        watch: &Bound<PyAny>,
    ) -> PyResult<Self> {
        let mut options = HeatOptions::default();
        options.filters = filters;
        options.output = output;
        options.overwrite = overwrite;
        watched(watch, |work| zombie_sweep::heat(&config.0, &options, work)).map(Self)
    }

    fn cells<'py>(&self, watch: &Bound<'py, PyAny>) -> PyResult<Columns<'py>> {
        columns(watch.py(), watched(watch, |work| self.0.table(work))?)
    }

    /// What sets each point apart from the others.
    fn labels(&self) -> Vec<&str> {
        self.0.maps().iter().map(|map| map.label()).collect()
    }

    /// Each measure's column, title, unit, colour and largest value.
    fn measures(&self) -> Vec<(&str, &str, &str, &str, f64)> {
        let described = |measure: HeatMeasure| {
            let largest = self.0.largest(measure);
            (measure.name(), measure.title(), measure.unit(), measure.colour(), largest)
        };
        HeatMeasure::ALL.iter().copied().map(described).collect()
    }

    /// One point's values by row and column, with NaN on a drawn wall.
    fn values<'py>(
        &self,
        py: Python<'py>,
        point: usize,
        measure: &str,
    ) -> PyResult<Bound<'py, PyArray2<f64>>> {
        let measures = HeatMeasure::ALL.iter().map(|&measure| (measure.name(), measure));
        let map = &self.0.maps()[point];
        let values = map.values(choose("measure", measure, measures)?);
        let values: Vec<f64> = values.iter().map(|value| value.unwrap_or(f64::NAN)).collect();
        values.into_pyarray(py).reshape([map.side() as usize; 2])
    }

    fn conditions(&self) -> String {
        self.0.conditions()
    }

    fn overview(&self) -> String {
        self.0.overview()
    }

    fn page(&self) -> String {
        self.0.page()
    }

    fn save(&self, path: PathBuf, overwrite: bool, watch: &Bound<PyAny>) -> PyResult<()> {
        watched(watch, |work| self.0.save(&path, overwrite, work))
    }
}
