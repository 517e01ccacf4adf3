//! How the results were made, as names and values for people to read.

use rust_xlsxwriter::{Format, FormatAlign, Worksheet, XlsxError};
use serde::Deserialize;
use serde_json::Value;

use crate::folder::Manifest;
use crate::model::Parameter;
use crate::plan::{Levels, ValueSet};

/// A cell holds 32,767 UTF-16 units, and a character may take two.
const LONGEST_TEXT: usize = 16_000;

pub fn facts(manifest: &Manifest) -> Vec<(String, Value)> {
    let mut facts: Vec<(String, Value)> = Vec::new();
    add_settings(&mut facts, "plan", &manifest.plan);
    // A search's candidates are stored as codes, and are the levels of the varied parameter.
    let fact = |name: &str| facts.iter().position(|(key, _)| key == name);
    if let Some(vary) = manifest.plan["vary"].as_str()
        && let Some((candidates, levels)) = fact("candidates").zip(fact(vary))
    {
        facts[candidates].1 = facts[levels].1.clone();
    }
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
    let levels = Parameter::named(key).and_then(|it| Some(Levels::from_json(it, value)?.show(it)));
    let shown = match value {
        _ if levels.is_some() => levels.into(),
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

fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

pub fn write(sheet: &mut Worksheet, facts: &[(String, Value)]) -> Result<(), XlsxError> {
    let (bold, left) = (Format::new().set_bold(), Format::new().set_align(FormatAlign::Left));
    // In a cell of this format, text does not become a formula even when it is edited.
    let text_format = left.clone().set_num_format("@").set_text_wrap();
    sheet.set_name("about")?.set_column_width(0, 28)?.set_column_width(1, 72)?;
    for (row, (name, value)) in (0..).zip(facts) {
        sheet.write_string_with_format(row, 0, name, &bold)?;
        match value.as_f64().filter(|number| *number < 1e11) {
            Some(number) => sheet.write_number_with_format(row, 1, number, &left)?,
            None => sheet.write_string_with_format(row, 1, fitted(text(value)), &text_format)?,
        };
    }
    Ok(())
}

/// A text, cut if a cell cannot hold it.
pub fn fitted(text: String) -> String {
    match text.char_indices().nth(LONGEST_TEXT) {
        Some((end, _)) => format!("{}… (the rest is in manifest.json)", &text[..end]),
        None => text,
    }
}
