//! The keys that a call gives.

use std::path::PathBuf;

use pyo3::prelude::*;

use crate::errors::exception;

/// A config or a folder, with keys and a table laid over it.
#[pyclass(frozen, module = "zombie_sweep._native")]
pub struct Config(pub zombie_sweep::Config);

#[pymethods]
impl Config {
    #[new]
    fn new(
        path: Option<PathBuf>,
        keys: Vec<(String, String)>,
        table: Option<&str>,
    ) -> PyResult<Self> {
        let config = path.map(zombie_sweep::Config::open).unwrap_or_default();
        let config = keys.iter().try_fold(config, |config, (key, value)| config.set(key, value));
        let config = config.map_err(exception)?;
        Ok(Self(match table {
            Some(csv) => config.set_table("the DataFrame as CSV", csv.as_bytes()),
            None => config,
        }))
    }

    fn is_from_folder(&self) -> bool {
        self.0.is_from_folder()
    }
}
