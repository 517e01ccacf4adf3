//! The native half of the Python package: keywords as text in, columns as arrays out.

mod bench;
mod columns;
mod config;
mod dataset;
mod errors;
mod fit;
mod folders;
mod game;
mod heat;
mod searches;
mod sweeps;
mod watch;

#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;
    use std::io::Write;

    use pyo3::prelude::*;
    use zombie_sweep::{Parameter, internal};

    #[pymodule_export]
    use crate::bench::bench;
    #[pymodule_export]
    use crate::config::Config;
    #[pymodule_export]
    use crate::dataset::Dataset;
    #[pymodule_export]
    use crate::errors::PlanError;
    #[pymodule_export]
    use crate::fit::fit;
    #[pymodule_export]
    use crate::folders::{export, is_search, load, merge, report, show, verify};
    #[pymodule_export]
    use crate::game::Game;
    #[pymodule_export]
    use crate::heat::Heat;
    #[pymodule_export]
    use crate::searches::{estimate_search, load_search, threshold};
    #[pymodule_export]
    use crate::sweeps::{collect, estimate, run};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Each key of a config, with a line on what it does.
    #[pyfunction]
    fn keys() -> Vec<(&'static str, &'static str)> {
        zombie_sweep::Config::keys().collect()
    }

    /// The key that a name stands for.
    #[pyfunction]
    fn key_named(name: &str) -> Option<&'static str> {
        zombie_sweep::Config::key_named(name)
    }

    /// Each parameter, with the names that it chooses among.
    #[pyfunction]
    fn parameters() -> Vec<(&'static str, &'static [&'static str])> {
        Parameter::ALL.iter().map(|it| (it.name(), it.choices())).collect()
    }

    /// Runs the `zombie-sweep` command, and returns its exit code.
    #[pyfunction]
    fn command(py: Python, arguments: Vec<OsString>) -> u8 {
        let code = py.detach(|| internal::run_command(arguments));
        // Only a Rust program's own exit does this for it.
        let _ = std::io::stdout().flush();
        code
    }
}
