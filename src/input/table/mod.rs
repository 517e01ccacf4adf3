//! Tables as people save them: of points, of observed games, or of a drawn map's cells.
//!
//! Each format yields rows of text, and all else is shared. A table is never misread in silence:
//! wherever there was a choice, a note says what was read.

mod alignment;
mod causes;
mod delimited;
mod drawing;
mod header;
mod map_column;
mod marks;
mod percentages;
mod points;
mod reader;
mod request;
mod results;
mod row;
mod scenario_column;
mod sheet;
mod totals;
mod values;
mod workbook;

use std::io;
use std::path::Path;

pub use self::drawing::{parse_map, read_map};
pub use self::reader::Contents;
use self::request::Request;
pub use self::results::GameResult;
use super::file::{self, MIB};
use crate::message::{Advice, Message};
use crate::plan::{Design, PlanError, Settings};

const MAX_BYTES: u64 = 256 * MIB;

/// A table that has not been parsed yet.
pub struct TableFile<'a> {
    /// What messages call it.
    pub name: &'a str,
    /// Where the paths in its cells start from.
    pub folder: &'a Path,
    pub bytes: &'a [u8],
}

/// Reads the table of points at a path, which is relative to `folder`, or standard input for `-`.
pub fn read(
    path: &str,
    folder: &Path,
    settings: &Settings,
    notes: &mut Vec<Message>,
) -> Result<Design, PlanError> {
    let path = if path == "-" { path.into() } else { folder.join(path) };
    let (name, bytes) = read_bytes(&path)?;
    let folder = path.parent().unwrap_or(folder);
    parse_points(&TableFile { name: &name, folder, bytes: &bytes }, settings, notes)
}

/// Reads a table of points that is no file. Its maps are looked for from the current folder.
pub fn parse(
    name: &str,
    bytes: &[u8],
    settings: &Settings,
    notes: &mut Vec<Message>,
) -> Result<Design, PlanError> {
    parse_points(&TableFile { name, folder: Path::new(""), bytes }, settings, notes)
}

/// The name and the bytes of the table at a path, or of standard input for `-`.
pub fn read_bytes(path: &Path) -> Result<(String, Vec<u8>), PlanError> {
    if path == Path::new("-") {
        let name = "standard input";
        return Ok((name.to_owned(), file::read_from(Ok(io::stdin()), name, "table", MAX_BYTES)?));
    }
    Ok((path.display().to_string(), file::read(path, "table", MAX_BYTES)?))
}

/// Reads a table with a row for each game: its point, and its outcome or counters.
pub fn parse_games(
    file: &TableFile,
    round: bool,
    notes: &mut Vec<Message>,
) -> Result<Contents, PlanError> {
    let TableFile { name, folder, bytes } = *file;
    let request = Request { name, folder, round, by_row: false, label: None, has_results: true };
    parse_any_format(&request, bytes, notes)
}

/// Of the settings, only `round`, `by_row` and `label` are used.
fn parse_points(
    file: &TableFile,
    settings: &Settings,
    notes: &mut Vec<Message>,
) -> Result<Design, PlanError> {
    let request = Request {
        name: file.name,
        folder: file.folder,
        round: settings.round,
        by_row: settings.by_row,
        label: settings.label.as_ref().map(|label| label.value.as_str()),
        has_results: false,
    };
    let design = parse_any_format(&request, file.bytes, notes)?.design;
    if !settings.by_row {
        notes.extend(note_on_order(&design));
    }
    Ok(design)
}

fn parse_any_format(
    request: &Request,
    bytes: &[u8],
    notes: &mut Vec<Message>,
) -> Result<Contents, PlanError> {
    let mut choices = Vec::new();
    let contents = if workbook::is_workbook(bytes) {
        workbook::parse(request, bytes, &mut choices)
    } else {
        delimited::parse(request, &file::decode(request.name, bytes)?, &mut choices)
    };
    // The notes are passed on even with an error, since they may explain it.
    for mut choice in choices {
        choice.text = format!("{}: {}", request.name, choice.text);
        notes.push(choice);
    }
    contents
}

/// A tool that matches results to its design by position must know that they do not line up.
fn note_on_order(design: &Design) -> Option<Message> {
    let mut rows: Vec<_> = design.rows.iter().map(|row| row.content()).collect();
    let is_sorted = rows.is_sorted();
    rows.sort_unstable();
    rows.dedup();
    let (written, distinct) = (design.rows.len(), rows.len());
    let change = if distinct < written {
        format!(
            "the results are sorted, and repeated rows are merged: {written} rows give {distinct}"
        )
    } else if !is_sorted {
        "the results are sorted, so they are not in the table's order".to_owned()
    } else {
        return None;
    };
    let advice = Advice::set("get a line for each row, in the table's order", "by_row", true);
    Some(Message::new(format!("{}: {change}", design.name)).help(advice))
}

#[cfg(test)]
mod tests;
