//! The library's messages in Python's words, and its errors as exceptions.

use std::fmt::Display;
use std::io;
use std::path::Path;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use zombie_sweep::internal::Flags;
use zombie_sweep::{Error, ErrorKind, Setting, Spelling};

pyo3::create_exception!(
    zombie_sweep,
    PlanError,
    PyValueError,
    "The keywords, the table or the folder cannot be used. The message says why."
);

/// Options as keywords, and tasks as calls.
pub struct Keywords;

impl Spelling for Keywords {
    fn options(&self, options: &[Setting]) -> String {
        let keyword = |(key, value): &Setting| format!("{key}={}", literal(key, value));
        options.iter().map(keyword).collect::<Vec<_>>().join(", ")
    }

    fn task(&self, task: &str, folder: &Path, options: &[Setting]) -> String {
        if !matches!(task, "run" | "merge") {
            // Only the command has the other tasks.
            return Flags.task(task, folder, options);
        }
        let comma = if options.is_empty() { "" } else { ", " };
        format!("zs.{task}({}{comma}{})", string(&folder.to_string_lossy()), self.options(options))
    }
}

fn literal(key: &str, value: &str) -> String {
    match value {
        _ if matches!(key, "output" | "points" | "title") => string(value),
        "true" => "True".to_owned(),
        "false" => "False".to_owned(),
        _ if value.starts_with('[') || value.parse::<f64>().is_ok() => value.to_owned(),
        _ => string(value),
    }
}

fn string(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', r"\\").replace('"', "\\\"").replace('\n', r"\n"))
}

pub fn exception(error: Error) -> PyErr {
    let text = error.message().spelled(&Keywords);
    match error.kind() {
        ErrorKind::Io(kind) => io::Error::new(kind, text).into(),
        _ => PlanError::new_err(text),
    }
}

/// Refuses the value of a keyword that is no key of a config.
pub fn refusal(keyword: &str, value: &str, why: impl Display) -> PyErr {
    PlanError::new_err(format!("{keyword}={}: {why}", literal(keyword, value)))
}

/// The choice that has this name.
pub fn choose<T: Copy>(
    keyword: &str,
    name: &str,
    choices: impl Iterator<Item = (&'static str, T)> + Clone,
) -> PyResult<T> {
    let chosen = choices.clone().find(|&(own, _)| own == name);
    chosen.map(|(_, choice)| choice).ok_or_else(|| {
        let names = Vec::from_iter(choices.map(|(name, _)| name)).join(", ");
        refusal(keyword, name, format!("choose among {names}"))
    })
}

pub fn whole(keyword: &str, text: &str) -> PyResult<u64> {
    text.parse().map_err(|_| refusal(keyword, text, "write one whole number, from 0 up"))
}
