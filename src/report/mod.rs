//! What people see: the HTML report, the page that replays a game, and the words of both.

pub mod command;
pub mod comparison;
pub mod crossings;
pub mod dimension;
pub mod fit;
pub mod heat;
pub mod notes;
pub mod replay;
pub mod scoreboard;
pub mod threshold;
pub mod wording;

mod html;
mod metric;
mod page;
mod sweep;

use std::sync::atomic::AtomicBool;

pub use self::command::Flags;
pub use self::sweep::{overview, picture, table};
use crate::error::Error;
use crate::folder::{Results, Search};

/// A sweep's `report.html`, which leads with the plan's metric.
pub fn page(results: &Results, stop: &AtomicBool) -> Result<String, Error> {
    sweep::page::html(results, stop)
}

/// A threshold search's `report.html`.
pub fn search_page(search: &Search) -> Result<String, Error> {
    Ok(threshold::page::html(&search.findings, &search.manifest.program_version))
}
