//! A TOML config as entries that remember their place in the file.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use super::entry::Entry;
use super::file::{self, MIB};
use super::key::Key;
use super::names::quoted;
use super::syntax;
use super::value::{Value, Written};
use crate::message::Advice;
use crate::model::Parameter;
use crate::ordering::Orderable;
use crate::plan::{Origin, PlanError, SourceFile};

const MAX_BYTES: u64 = 4 * MIB;
const NO_BREAK_SPACES: [char; 2] = ['\u{a0}', '\u{202f}'];

pub fn read(path: &Path) -> Result<Vec<Entry>, PlanError> {
    let name = path.display().to_string();
    let extension = path.extension().unwrap_or_default();
    if ["csv", "tsv", "xlsx", "xls", "ods"]
        .iter()
        .any(|table| extension.eq_ignore_ascii_case(table))
    {
        return Err(PlanError::new(format!("{name} is a table, not a config")).help(Advice::set(
            "play its rows",
            "points",
            name,
        )));
    }
    parse(&name, &file::read(path, "config", MAX_BYTES)?)
}

/// The entries in the file's order, each key at most once.
pub fn parse(name: &str, bytes: &[u8]) -> Result<Vec<Entry>, PlanError> {
    let mut text = file::decode(name, bytes)?;
    // Text from a web page has no-break spaces, which TOML allows only in strings and comments.
    if text.contains(NO_BREAK_SPACES) && DeTable::parse(&text).is_err() {
        text = text.replace(NO_BREAK_SPACES, " ");
    }
    let file = Arc::new(SourceFile { name: name.to_owned(), text });
    let table = DeTable::parse(&file.text).map_err(|error| syntax::explain(&file, &error))?;
    let lines = in_written_order(table.get_ref());

    let mut entries: Vec<Entry> = Vec::new();
    for (name, toml) in &lines {
        let origin = place(&file, name.span());
        let key = Key::named(name.get_ref())
            .ok_or_else(|| unknown(name.get_ref(), toml.get_ref()).at(&origin))?;
        if let Some(first) = entries.iter().position(|entry| entry.key == key) {
            let [first, second] = [lines[first].0, name].map(|name| quoted(name.get_ref()));
            let message = format!("{key} is given twice, as {first} and as {second}");
            return Err(PlanError::new(message).at(&origin).help("keep one of the two"));
        }
        if key == Key::Parameter(Parameter::Scenario) && toml.get_ref().is_table() {
            return Err(PlanError::new("`scenario` chooses among scenarios, and cannot hold any")
                .at(&origin)
                .help("start each scenario with a line such as [scenarios.today]"));
        }
        entries.push(Entry { key, value: value(&file, toml) });
    }
    Ok(entries)
}

fn in_written_order<'a, 'i>(
    table: &'a DeTable<'i>,
) -> Vec<(&'a Spanned<DeString<'i>>, &'a Spanned<DeValue<'i>>)> {
    let mut lines: Vec<_> = table.iter().collect();
    lines.order_by_key(|(name, _)| name.span().start);
    lines
}

fn place(file: &Arc<SourceFile>, span: Range<usize>) -> Origin {
    Origin::Config(Arc::clone(file), span)
}

fn unknown(name: &str, value: &DeValue) -> PlanError {
    let error = PlanError::new(format!("unknown key {}", quoted(name)));
    let holds_keys = |table: &DeTable| table.keys().any(|key| Key::named(key.get_ref()).is_some());
    match Key::nearest(name) {
        _ if value.as_table().is_some_and(holds_keys) => error.help(
            "a config has no sections but [scenarios.NAME] and [threshold]: put every other \
                 key at the top level",
        ),
        Some(key) => error.help(format!("did you mean `{key}`?")),
        None => {
            let keys: Vec<_> = Key::all().map(Key::name).collect();
            error.help(format!("the keys are {}", keys.join(", ")))
        }
    }
}

/// The parser limits nesting, and so this recursion.
fn value(file: &Arc<SourceFile>, toml: &Spanned<DeValue>) -> Value {
    let written = match toml.get_ref() {
        DeValue::String(text) => Written::Text(text.to_string()),
        DeValue::Integer(integer) => {
            let number = i128::from_str_radix(integer.as_str(), integer.radix());
            Written::Text(number.map_or_else(|_| integer.to_string(), |number| number.to_string()))
        }
        DeValue::Float(float) => Written::Text(float.to_string()),
        DeValue::Boolean(boolean) => Written::Text(boolean.to_string()),
        DeValue::Datetime(date) => Written::Text(date.to_string()),
        DeValue::Array(items) => {
            Written::List(items.iter().map(|item| value(file, item)).collect())
        }
        DeValue::Table(table) => {
            let fields = in_written_order(table).into_iter();
            Written::Fields(fields.map(|(name, it)| (name.to_string(), value(file, it))).collect())
        }
    };
    Value { written, origin: place(file, toml.span()) }
}
