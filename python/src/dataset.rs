//! A sweep's results, from which Python asks for each table when it is first used.

use std::ffi::OsStr;
use std::path::{self, Path, PathBuf};

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use zombie_sweep::{
    CompareOptions, CrossingsOptions, Error, Finished, OutlineOptions, Parameter, RunOptions,
    Value, Work,
};

use crate::columns::{Answer, Columns, answer, columns};
use crate::config::Config;
use crate::errors::exception;
use crate::searches::{goal_named, shares};
use crate::watch::{warn_of, watched};

#[pyclass(frozen, module = "zombie_sweep._native")]
pub struct Dataset {
    results: zombie_sweep::Dataset,
    folder: Option<PathBuf>,
}

/// What a picture is to show, as `View` of `_results.py` has it.
#[derive(FromPyObject)]
struct View {
    metric: Option<String>,
    by: Option<String>,
    along: Option<String>,
    filters: Vec<(String, String)>,
}

impl Dataset {
    pub fn in_memory(results: zombie_sweep::Dataset) -> Self {
        Self { results, folder: None }
    }

    pub fn in_folder(results: zombie_sweep::Dataset, folder: &Path) -> Self {
        // The working directory may change before the folder is used again.
        Self { results, folder: path::absolute(folder).ok() }
    }

    /// Also passes on the sweep's warnings. A shard has no results.
    pub fn of_finished(finished: Finished, work: &Work) -> Result<Option<Self>, Error> {
        warn_of(&finished.warnings, work);
        Ok(finished.dataset(work)?.map(|results| Self::in_folder(results, &finished.folder)))
    }
}

#[pymethods]
impl Dataset {
    /// For `pickle`, which takes the arguments from `__getnewargs__`.
    #[new]
    fn new(packed: [PyBackedBytes; 3], folder: Option<PathBuf>) -> PyResult<Self> {
        let results = zombie_sweep::Dataset::unpack(packed.map(|bytes| bytes.to_vec()));
        Ok(Self { results: results.map_err(exception)?, folder })
    }

    fn __getnewargs__(&self) -> PyResult<([Vec<u8>; 3], Option<&OsStr>)> {
        Ok((self.results.pack().map_err(exception)?, self.folder()))
    }

    fn folder(&self) -> Option<&OsStr> {
        self.folder.as_deref().map(Path::as_os_str)
    }

    /// A config that plays the same games.
    fn config(&self) -> Config {
        Config(self.results.plan().clone().into())
    }

    fn play_into(&self, folder: PathBuf, watch: &Bound<PyAny>) -> PyResult<()> {
        let mut options = RunOptions::default();
        options.output = Some(folder);
        options.no_report = true;
        watched(watch, |work| zombie_sweep::run(&self.config().0, &options, work).map(drop))
    }

    /// The lines of the plan's map of this name.
    fn picture(&self, name: &str) -> Option<String> {
        let mut points = self.results.plan().points();
        let on_map = points
            .find(|point| matches!(point.value(Parameter::Map), Value::Name(own) if own == name))?;
        on_map.setup().picture()
    }

    fn summary<'py>(&self, watch: &Bound<'py, PyAny>) -> PyResult<Columns<'py>> {
        columns(watch.py(), watched(watch, |work| self.results.summary(work))?)
    }

    fn runs<'py>(&self, watch: &Bound<'py, PyAny>) -> PyResult<Columns<'py>> {
        columns(watch.py(), watched(watch, |work| self.results.read_runs(work))?)
    }

    fn effects<'py>(&self, watch: &Bound<'py, PyAny>) -> PyResult<Columns<'py>> {
        columns(watch.py(), watched(watch, |work| self.results.effects(work))?)
    }

    fn by_row<'py>(&self, watch: &Bound<'py, PyAny>) -> PyResult<Columns<'py>> {
        columns(watch.py(), watched(watch, |work| self.results.by_row(work))?)
    }

    fn compare<'py>(
        &self,
        by: &str,
        baseline: Option<String>,
        metric: Option<String>,
        watch: &Bound<'py, PyAny>,
    ) -> PyResult<Answer<'py>> {
        let mut options = CompareOptions::new(by);
        options.baseline = baseline;
        options.metric = metric;
        let compared = watched(watch, |work| {
            let comparison = self.results.compare(&options, work)?;
            Ok((comparison.table(work)?, comparison.findings(work)?.paragraphs.join("\n")))
        });
        answer(watch.py(), compared?)
    }

    fn crossings<'py>(
        &self,
        along: &str,
        targets: Vec<String>,
        goal: Option<&str>,
        watch: &Bound<'py, PyAny>,
    ) -> PyResult<Answer<'py>> {
        let mut options = CrossingsOptions::new(along);
        if let Some(targets) = shares(&targets)? {
            options.targets = targets;
        }
        if let Some(goal) = goal {
            options.goal = goal_named(goal)?;
        }
        let crossed = watched(watch, |work| {
            let crossings = self.results.crossings(&options, work)?;
            Ok((crossings.table(work)?, crossings.overview(work)?))
        });
        answer(watch.py(), crossed?)
    }

    fn outline(&self, view: View, watch: &Bound<PyAny>) -> PyResult<String> {
        let View { metric, by, along, filters } = view;
        let options = OutlineOptions { metric, by, along, filters };
        watched(watch, |work| self.results.outline_of(&options, work))
    }
}
