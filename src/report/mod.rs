//! What people see: the HTML report, the page that replays a game, and the words of both.

pub mod remarks;
pub mod replay;
pub mod scoreboard;
pub mod thinning;
pub mod threshold;
pub mod wording;

mod command;
mod dimension;
mod html;
mod page;
mod sweep;

use std::sync::atomic::AtomicBool;

pub use self::command::Flags;
pub use self::sweep::reading::{partial_notice, pictured_rows};
pub use self::sweep::{overview, picture, table};
use crate::error::Error;
use crate::folder::names::REPORT;
use crate::folder::thresholds::Search;
use crate::folder::{Results, write_atomically};

/// Writes a sweep's `report.html`.
pub fn write(results: &Results, stop: &AtomicBool) -> Result<(), Error> {
    let folder = results.folder.lock()?;
    write_atomically(&folder.file(REPORT), sweep::page::html(results, stop)?.as_bytes())
}

/// Writes a threshold search's.
pub fn write_search(search: &Search) -> Result<(), Error> {
    let folder = search.folder.lock()?;
    let html = threshold::page::html(&search.findings, &search.manifest.program_version);
    write_atomically(&folder.file(REPORT), html.as_bytes())
}
