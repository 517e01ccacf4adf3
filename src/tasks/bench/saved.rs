//! The file that keeps a benchmark: JSON, or a table with the same keys as its columns.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use serde_json::{Map, Value, json};

use super::measurement::Measurement;
use crate::error::{Context, Error};
use crate::model::Parameter;

const MAX_MEGABYTES: u64 = 64;

/// The column that holds a map's picture, with a slash between its rows.
const MAP_ROWS: &str = "map_rows";
/// The columns whose cells are text, even where they look like numbers.
const TEXT_COLUMNS: [&str; 9] =
    ["scenario", "map", MAP_ROWS, "path", "engine", "label", "version", "processor", "date"];

impl Measurement {
    /// The JSON array that a saved result holds.
    pub fn to_json(measured: &[Self]) -> String {
        format!("{:#}", json!(measured))
    }

    /// The same as a CSV table, with a row for each measurement.
    pub fn to_csv(measured: &[Self]) -> String {
        let parameters = Self::parameters_of(measured);
        let mut table = csv::Writer::from_writer(Vec::new());
        for (index, measurement) in measured.iter().enumerate() {
            let (names, cells): (Vec<_>, Vec<_>) =
                measurement.cells(&parameters).into_iter().unzip();
            if index == 0 {
                table.write_record(names).expect("writing to memory succeeds");
            }
            table.write_record(cells).expect("every row has the same columns");
        }
        let bytes = table.into_inner().expect("writing to memory succeeds");
        String::from_utf8(bytes).expect("every cell is text")
    }

    /// Its row of a table, as the name and the cell of each column.
    fn cells(&self, parameters: &[Parameter]) -> Vec<(String, String)> {
        let point = self.point();
        let mut cells: Vec<_> = parameters
            .iter()
            .map(|&it| (it.name().to_owned(), point.value(it).to_string()))
            .collect();
        let Value::Object(entries) = json!(self) else { unreachable!("it has named fields") };
        for (key, value) in entries {
            if Parameter::named(&key).is_none() {
                cells.push((key, cell_of(&value)));
            }
        }
        if parameters.contains(&Parameter::Map) {
            let rows: Vec<String> = self.setup.drawing().iter().flat_map(|it| it.rows()).collect();
            cells.push((MAP_ROWS.to_owned(), rows.join("/")));
        }
        cells
    }
}

fn cell_of(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(cell_of).collect::<Vec<_>>().join(" "),
        other => other.to_string(),
    }
}

/// Reads either form, whatever the file is called.
pub fn read_saved(path: &Path) -> Result<Vec<Measurement>, Error> {
    let wrong = |why: &dyn std::fmt::Display| {
        Error::input(format!("{} is not a saved benchmark: {why}", path.display()))
    };
    let (mut bytes, most) = (Vec::new(), MAX_MEGABYTES << 20);
    let read = File::open(path).and_then(|file| file.take(most + 1).read_to_end(&mut bytes));
    if read.context("read", path).map_err(Error::input)? as u64 > most {
        return Err(wrong(&format!("it is larger than {MAX_MEGABYTES} MB")));
    }
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
    let saved: Vec<Measurement> = match bytes.trim_ascii_start().first() {
        Some(b'[' | b'{') => serde_json::from_slice(bytes).map_err(|error| wrong(&error))?,
        _ => from_csv(bytes).map_err(|error| wrong(&error))?,
    };
    if saved.is_empty() || !saved.iter().all(|it| it.threads > 0 && it.runs_per_second > 0.0) {
        return Err(wrong(&"it holds no speed"));
    }
    Ok(saved)
}

fn from_csv(bytes: &[u8]) -> Result<Vec<Measurement>, String> {
    let mut table = csv::Reader::from_reader(bytes);
    let names = table.headers().map_err(|error| error.to_string())?.clone();
    let mut saved = Vec::new();
    for (row, number) in table.records().zip(1..) {
        let row = row.map_err(|error| error.to_string())?;
        let filled = names.iter().zip(&row).filter(|(_, cell)| !cell.is_empty());
        let mut entries: Map<String, Value> =
            filled.map(|(name, cell)| (name.to_owned(), value_of(name, cell))).collect();
        if let Some(Value::String(picture)) = entries.remove(MAP_ROWS) {
            let rows: Vec<&str> = picture.split('/').collect();
            let map = json!({ "name": entries.get("map"), "rows": rows });
            entries.insert("map".to_owned(), map);
        }
        let measurement = serde_json::from_value(entries.into());
        saved.push(measurement.map_err(|error| format!("row {number}: {error}"))?);
    }
    Ok(saved)
}

fn value_of(column: &str, cell: &str) -> Value {
    let number_or_name = |text: &str| text.parse().map_or_else(|_| text.into(), Value::Number);
    match column {
        "times" => cell.split(' ').map(number_or_name).collect(),
        _ if TEXT_COLUMNS.contains(&column) => cell.into(),
        _ => number_or_name(cell),
    }
}
