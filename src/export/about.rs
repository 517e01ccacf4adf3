//! How the results were made, as names and values for people to read.

use serde::Deserialize;
use serde_json::Value;

use crate::folder::Manifest;
use crate::plan::ValueSet;

pub fn facts(manifest: &Manifest) -> Vec<(String, Value)> {
    let mut facts = Vec::new();
    add_settings(&mut facts, "plan", &manifest.plan);
    let Manifest { program, program_version, totals, timings, .. } = manifest;
    let making = [
        ("program", format!("{program} {program_version}").into()),
        ("games played", totals.games.into()),
        ("engine", timings.engine.as_str().into()),
        ("threads", timings.threads.into()),
        ("seconds", ((timings.seconds * 1000.0).round() / 1000.0).into()),
    ];
    facts.extend(making.map(|(name, value)| (name.to_owned(), value)));
    for (name, record) in &manifest.files {
        facts.push((format!("rows of {name}"), record.rows.into()));
        facts.push((format!("SHA-256 of {name}"), record.sha256.as_str().into()));
    }
    facts
}

/// Adds the keys of a plan of any kind that are set, with value sets as a flag would take them.
fn add_settings(facts: &mut Vec<(String, Value)>, key: &str, value: &Value) {
    let shown = match value {
        Value::Null | Value::Bool(false) => return,
        Value::Object(keys) => {
            return keys.iter().for_each(|(key, value)| add_settings(facts, key, value));
        }
        Value::Array(items) => match ValueSet::deserialize(value) {
            Ok(set) => set.to_string().into(),
            Err(_) => items.iter().map(text).collect::<Vec<_>>().join(",").into(),
        },
        plain => plain.clone(),
    };
    facts.push((key.to_owned(), shown));
}

pub fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}
