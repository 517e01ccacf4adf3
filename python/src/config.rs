//! The keys that a call gives.

use std::mem;
use std::path::PathBuf;

use pyo3::prelude::*;
use zombie_sweep::Error;

use crate::errors::exception;

/// A config or a folder, with keys and a table laid over it.
#[pyclass(module = "zombie_sweep._native")]
pub struct Config(pub zombie_sweep::Config);

#[pymethods]
impl Config {
    #[new]
    fn new(path: Option<PathBuf>) -> Self {
        Self(path.map(zombie_sweep::Config::open).unwrap_or_default())
    }

    fn set(&mut self, key: &str, value: &str) -> PyResult<()> {
        self.change(|config| config.set(key, value))
    }

    fn set_list(&mut self, key: &str, items: Vec<String>) -> PyResult<()> {
        self.change(|config| config.set_list(key, &items))
    }

    fn set_table(&mut self, csv: &str) -> PyResult<()> {
        self.change(|config| Ok(config.set_table(FRAME_NAME, csv.as_bytes())))
    }

    fn set_map(&mut self, name: &str, picture: &str) -> PyResult<()> {
        self.change(|config| Ok(config.set_map(name, picture)))
    }

    fn set_scenario(&mut self, name: &str, keys: &Self) -> PyResult<()> {
        self.change(|config| Ok(config.set_scenario(name, keys.0.clone())))
    }

    fn is_from_folder(&self) -> bool {
        self.0.is_from_folder()
    }
}

/// What messages call a table that came from a frame, whose first row is line 2.
pub const FRAME_NAME: &str = "the DataFrame as CSV";

impl Config {
    /// The library's setters take a config and give back another.
    fn change(
        &mut self,
        setter: impl FnOnce(zombie_sweep::Config) -> Result<zombie_sweep::Config, Error>,
    ) -> PyResult<()> {
        self.0 = setter(mem::take(&mut self.0)).map_err(exception)?;
        Ok(())
    }
}
