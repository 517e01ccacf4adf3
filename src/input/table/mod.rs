//! A table of points, one a row. Each format yields rows of text, and all else is shared.
//!
//! A table is never misread in silence: wherever there was a choice, a note says what was read.

mod alignment;
mod delimited;
mod header;
mod marks;
mod points;
mod row;
mod sheet;
mod values;
mod workbook;

use std::io;
use std::path::Path;

use super::file::{self, MIB};
use crate::message::{Advice, Message};
use crate::plan::{Design, PlanError, Settings};

const MAX_BYTES: u64 = 256 * MIB;

/// Reads the table at a path, which is relative to `folder`, or standard input for `-`.
pub fn read(
    path: &str,
    folder: &Path,
    settings: &Settings,
    notes: &mut Vec<Message>,
) -> Result<Design, PlanError> {
    if path == "-" {
        let name = "standard input";
        return parse(
            name,
            &file::read_from(Ok(io::stdin()), name, "table", MAX_BYTES)?,
            settings,
            notes,
        );
    }
    let path = folder.join(path);
    parse(&path.display().to_string(), &file::read(&path, "table", MAX_BYTES)?, settings, notes)
}

/// Of the settings, `round` and `by_row` count.
pub fn parse(
    name: &str,
    bytes: &[u8],
    settings: &Settings,
    notes: &mut Vec<Message>,
) -> Result<Design, PlanError> {
    let mut choices = Vec::new();
    // The extension is often wrong. A workbook is a zip archive or, from before 2007, an OLE file.
    let design = match bytes {
        [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] => {
            workbook::parse(name, bytes, settings.round, &mut choices)
        }
        _ => delimited::parse(name, &file::decode(name, bytes)?, settings.round, &mut choices),
    };
    notes.extend(choices.iter().map(|choice| Message::new(format!("{name}: {choice}"))));
    let design = design?;
    notes.extend(reordering(&design).filter(|_| !settings.by_row));
    Ok(design)
}

/// A tool that matches results to its design by position must know that they do not line up.
fn reordering(design: &Design) -> Option<Message> {
    let mut rows: Vec<_> = design.rows.iter().map(|row| row.content()).collect();
    let is_sorted = rows.is_sorted();
    rows.sort_unstable();
    rows.dedup();
    let change = match (is_sorted, design.rows.len() - rows.len()) {
        (true, 0) => return None,
        (false, 0) => "the results are sorted, so they are not in the table's order".to_owned(),
        (_, repeats) => format!(
            "the results are sorted, and repeated rows are merged: {} rows give {}",
            rows.len() + repeats,
            rows.len()
        ),
    };
    let advice = Advice::set("get a line for each row, in the table's order", "by_row", true);
    Some(Message::new(format!("{}: {change}", design.name)).help(advice))
}

#[cfg(test)]
mod tests;
