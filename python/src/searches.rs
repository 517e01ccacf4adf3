//! The tasks that carry out, estimate or read a threshold search.

use std::path::PathBuf;

use pyo3::prelude::*;
use zombie_sweep::{
    Error, Goal, LoadOptions, Parameter, SearchOptions, Table, Thresholds, Work, internal,
};

use crate::columns::{Answer, answer};
use crate::config::Config;
use crate::errors::{choose, real, refusal, whole};
use crate::sweeps::Destination;
use crate::watch::{warn_of, watched};

/// The keywords that a search has beyond those of a sweep.
#[derive(FromPyObject)]
pub struct Question {
    vary: Option<String>,
    targets: Vec<String>,
    goal: Option<String>,
    max_runs: Option<String>,
    within: Option<String>,
}

impl Question {
    fn options(self, to: Destination) -> PyResult<SearchOptions> {
        let mut options = SearchOptions::default();
        options.vary = self.vary.as_deref().map(varied_named).transpose()?;
        options.targets = shares(&self.targets)?;
        options.goal = self.goal.as_deref().map(goal_named).transpose()?;
        options.max_runs = self.max_runs.map(|text| whole("max_runs", &text)).transpose()?;
        options.within = self.within.map(|text| real("within", &text)).transpose()?;
        options.output = to.output;
        options.overwrite = to.overwrite;
        options.no_report = to.no_report;
        Ok(options)
    }
}

fn varied_named(name: &str) -> PyResult<Parameter> {
    let name = zombie_sweep::Config::key_named(name).unwrap_or(name);
    choose("vary", name, Parameter::ALL.iter().map(|&parameter| (parameter.name(), parameter)))
}

pub fn goal_named(name: &str) -> PyResult<Goal> {
    choose("goal", name, Goal::ALL.iter().map(|&goal| (goal.name(), goal)))
}

/// The targets, unless none is given.
pub fn shares(targets: &[String]) -> PyResult<Option<Vec<f64>>> {
    let share = |text: &String| {
        internal::share(text)
            .ok_or_else(|| refusal("target", text, "write 0.95, or a list of such"))
    };
    let shares: Vec<f64> = targets.iter().map(share).collect::<PyResult<_>>()?;
    Ok((!shares.is_empty()).then_some(shares))
}

/// Also passes on the search's warnings.
fn table_and_finding(found: &Thresholds, work: &Work) -> Result<(Table, String), Error> {
    warn_of(&found.warnings, work);
    Ok((found.table(work)?, found.finding()))
}

#[pyfunction]
pub fn threshold<'py>(
    config: &Config,
    question: Question,
    to: Destination,
    watch: &Bound<'py, PyAny>,
) -> PyResult<Answer<'py>> {
    let options = question.options(to)?;
    let found = watched(watch, |work| {
        table_and_finding(&zombie_sweep::search(&config.0, &options, work)?, work)
    });
    answer(watch.py(), found?)
}

/// The answers, the most games, and the likely games and seconds if they are known.
#[pyfunction]
pub fn estimate_search(
    config: &Config,
    question: Question,
    to: Destination,
    watch: &Bound<PyAny>,
) -> PyResult<(u64, u64, Option<u64>, Option<f64>)> {
    let options = question.options(to)?;
    let estimate = watched(watch, |work| zombie_sweep::estimate_search(&config.0, &options, work))?;
    Ok((estimate.answers, estimate.most_games, estimate.games, estimate.seconds))
}

#[pyfunction]
pub fn load_search<'py>(
    folder: PathBuf,
    partial: bool,
    watch: &Bound<'py, PyAny>,
) -> PyResult<Answer<'py>> {
    let mut options = LoadOptions::default();
    options.partial = partial;
    let found = watched(watch, |work| {
        table_and_finding(&zombie_sweep::load_search(&folder, &options, work)?, work)
    });
    answer(watch.py(), found?)
}
