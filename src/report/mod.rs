//! What people see: the HTML report, the page that replays a game, and the words of both.

pub mod command;
pub mod crossings;
pub mod fit;
pub mod heat;
pub mod remarks;
pub mod replay;
pub mod scoreboard;
pub mod thinning;
pub mod threshold;
pub mod wording;

mod dimension;
mod html;
mod page;
mod sweep;

use std::sync::atomic::AtomicBool;

pub use self::command::Flags;
pub use self::sweep::reading::{partial_notice, pictured_among, pictured_rows};
pub use self::sweep::{overview, picture, table};
use crate::error::Error;
use crate::folder::{Results, Search};

/// A sweep's `report.html`.
pub fn page(results: &Results, stop: &AtomicBool) -> Result<String, Error> {
    sweep::page::html(results, stop)
}

/// A threshold search's.
pub fn search_page(search: &Search) -> Result<String, Error> {
    Ok(threshold::page::html(&search.findings, &search.manifest.program_version))
}
