//! What people see: the HTML report, the page that replays a game, and the words of both.

pub mod overview;
pub mod remarks;
pub mod replay;
pub mod scoreboard;
pub mod threshold;
pub mod wording;

mod command;
mod dimension;
mod page;
mod sweep;

use std::sync::atomic::AtomicBool;

pub use self::command::Flags;
use crate::folder::thresholds::Search;
use crate::folder::{Error, Results};

/// Writes a sweep's `report.html`.
pub fn write(results: &Results, stop: &AtomicBool) -> Result<(), Error> {
    let folder = results.folder.lock()?;
    sweep::page(results, stop)?.write(&folder)
}

/// Writes a threshold search's.
pub fn write_search(search: &Search) -> Result<(), Error> {
    let folder = search.folder.lock()?;
    threshold::page(search).write(&folder)
}
