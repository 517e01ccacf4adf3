//! The sheet that says how the results were made, as names and values for people to read.

use rust_xlsxwriter::{Format, FormatAlign, Worksheet, XlsxError};
use serde::Deserialize;
use serde_json::Value;

use crate::folder::Manifest;
use crate::model::Parameter;
use crate::plan::{Record, ValueSet};

/// A cell holds 32,767 UTF-16 units, and a character may take two.
const LONGEST_TEXT: usize = 16_000;
/// A spreadsheet shows a larger number with an exponent, so that is written as text.
const LARGEST_NUMBER: f64 = 1e11;

/// A name, and its value.
pub type Fact = (String, Value);

/// The plan, then how it was played, then the files' checksums.
pub fn facts(manifest: &Manifest, record: &Record) -> Vec<Fact> {
    let mut facts = plan_facts(&manifest.plan, record);
    let Manifest { program, program_version, totals, timings, .. } = manifest;
    let playing = [
        ("program", format!("{program} {program_version}").into()),
        ("games played", totals.games.into()),
        ("engine", timings.engine.as_str().into()),
        ("threads", timings.threads.into()),
        ("seconds", ((timings.seconds * 1000.0).round() / 1000.0).into()),
    ];
    facts.extend(playing.map(|(name, value)| (name.to_owned(), value)));
    for (name, file) in &manifest.files {
        facts.push((format!("rows of {name}"), file.rows.into()));
        facts.push((format!("SHA-256 of {name}"), file.sha256.as_str().into()));
    }
    facts
}

/// The keys that are set in the stored plan of a sweep or a search, as flags would take them.
fn plan_facts(stored: &Value, record: &Record) -> Vec<Fact> {
    let settings = record.settings(None);
    let levels_of = |name: &str| {
        let parameter = Parameter::named(name)?;
        Some(Value::from(settings.get(parameter)?.value.show(parameter)))
    };
    let mut facts = Vec::new();
    for (key, value) in stored.as_object().into_iter().flatten() {
        let shown = match key.as_str() {
            // Each of these gets a line of its own below.
            "scenarios" | "maps" => None,
            // A search's candidates are stored as codes, and are the varied parameter's levels.
            "candidates" => stored["vary"].as_str().and_then(levels_of),
            name if Parameter::named(name).is_some() => levels_of(name),
            _ => as_flag_value(value),
        };
        if let Some(shown) = shown {
            facts.push((key.clone(), shown));
        }
    }
    for scenario in &settings.scenarios {
        let mut changes = Vec::new();
        for (&parameter, levels) in &scenario.levels {
            changes.push(format!("{parameter} = {}", levels.value.show(parameter)));
        }
        let changes = if changes.is_empty() { "no change".to_owned() } else { changes.join("; ") };
        facts.push((format!("scenario {}", scenario.name.value), changes.into()));
    }
    for (name, drawing) in record.maps() {
        facts.push((format!("map {name}"), drawing.to_string().trim_end().into()));
    }
    facts
}

/// A stored value as a flag would take it, unless it is not set.
fn as_flag_value(value: &Value) -> Option<Value> {
    match value {
        Value::Null | Value::Bool(false) => None,
        Value::Array(items) => Some(match ValueSet::deserialize(value) {
            Ok(set) => set.to_string().into(),
            Err(_) => items.iter().map(text).collect::<Vec<_>>().join(",").into(),
        }),
        plain => Some(plain.clone()),
    }
}

fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

pub fn write(sheet: &mut Worksheet, facts: &[Fact]) -> Result<(), XlsxError> {
    let name_format = Format::new().set_bold().set_align(FormatAlign::Top).set_text_wrap();
    let number_format = Format::new().set_align(FormatAlign::Left);
    // In a cell of this format, text does not become a formula even when it is edited.
    let text_format = number_format.clone().set_num_format("@").set_text_wrap();
    let map_format = text_format.clone().set_font_name("Courier New");
    sheet.set_name("about")?.set_column_width(0, 28)?.set_column_width(1, 72)?;
    for (row, (name, value)) in (0..).zip(facts) {
        sheet.write_string_with_format(row, 0, name, &name_format)?;
        let format = if name.starts_with("map ") { &map_format } else { &text_format };
        match value.as_f64().filter(|&number| number < LARGEST_NUMBER) {
            Some(number) => sheet.write_number_with_format(row, 1, number, &number_format)?,
            None => sheet.write_string_with_format(row, 1, fitted(text(value)), format)?,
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
