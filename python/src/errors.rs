//! The library's messages in Python's words, and its errors as exceptions.

use std::fmt::Display;
use std::io;
use std::path::Path;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use zombie_sweep::internal::Flags;
use zombie_sweep::{Engine, Error, ErrorKind, Setting, Spelling};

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
        if !matches!(task, "run" | "merge" | "show" | "report" | "verify" | "threshold" | "heat") {
            // Python's other functions do not take just a folder and keywords.
            return Flags.task(task, folder, options);
        }
        let comma = if options.is_empty() { "" } else { ", " };
        format!("zs.{task}({}{comma}{})", string(&folder.to_string_lossy()), self.options(options))
    }
}

fn literal(key: &str, value: &str) -> String {
    match key {
        "where" => match value.split_once('=') {
            Some((name, values)) => format!("{{{}: {}}}", string(name), literal(name, values)),
            None => string(value),
        },
        // These take names, which stay text even if they look like numbers or lists.
        "output" | "points" | "title" | "label" | "scenario" | "map" => string(value),
        _ if value == "true" => "True".to_owned(),
        _ if value == "false" => "False".to_owned(),
        _ if is_number(value) || is_list_of_numbers(value) => value.to_owned(),
        _ => string(value),
    }
}

fn is_number(text: &str) -> bool {
    text.trim().parse::<f64>().is_ok()
}

fn is_list_of_numbers(text: &str) -> bool {
    let items = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    items.is_some_and(|items| items.is_empty() || items.split(',').all(is_number))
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
        let names: Vec<&str> = choices.map(|(name, _)| name).collect();
        refusal(keyword, name, format!("choose among {}", names.join(", ")))
    })
}

pub fn engine_named(name: &str) -> PyResult<Engine> {
    choose("engine", name, Engine::ALL.iter().map(|&engine| (engine.name(), engine)))
}

pub fn thread_count(text: &str) -> PyResult<usize> {
    let count = text.parse().ok().filter(|&count: &usize| count > 0);
    count.ok_or_else(|| refusal("threads", text, "write one whole number, from 1 up"))
}

pub fn real(keyword: &str, text: &str) -> PyResult<f64> {
    text.parse().map_err(|_| refusal(keyword, text, "write one number"))
}

pub fn whole(keyword: &str, text: &str) -> PyResult<u64> {
    text.parse().map_err(|_| refusal(keyword, text, "write one whole number, from 0 up"))
}
