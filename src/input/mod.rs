//! Configs, flags and tables of points, read as people really save and type them.
//!
//! Flags and a config's lines both become [`Entry`] values, and only [`settings`] gives them a
//! meaning. Form is checked here; ranges and combinations are the plan's business.

mod config;
mod entry;
mod file;
mod key;
mod number;
mod sets;
mod syntax;
mod table;

use std::path::Path;

use self::entry::Entry;
pub use self::key::Key;
pub use self::number::{share, whole_number};
use crate::plan::{PlanError, Settings};

/// Reads the config, if there is one, with the flags laid over it.
pub fn settings(
    config: Option<&Path>,
    flags: &[(Key, &str)],
    notes: &mut Vec<String>,
) -> Result<Settings, PlanError> {
    let mut settings = overlay(Settings::default(), flags, notes)?;
    let Some(path) = config else { return Ok(settings) };
    let folder = path.parent().unwrap_or(path);
    for entry in config::read(path)? {
        if !flags.iter().any(|(key, _)| key.replaces(entry.key)) {
            entry.apply(&mut settings, folder, notes)?;
        }
    }
    Ok(settings)
}

/// Lays flags over settings, such as those of a stored plan.
pub fn overlay(
    mut settings: Settings,
    flags: &[(Key, &str)],
    notes: &mut Vec<String>,
) -> Result<Settings, PlanError> {
    if flags.iter().any(|(key, _)| key.replaces(Key::Runs)) {
        (settings.runs, settings.seeds) = (None, None);
    }
    for &(key, text) in flags {
        Entry::flag(key, text).apply(&mut settings, Path::new(""), notes)?;
    }
    Ok(settings)
}

/// A user's text in backticks, cut short and made safe for a terminal.
fn quoted(text: &str) -> String {
    format!("`{}`", crate::plan::abridged(text))
}

#[cfg(test)]
mod tests;
