//! Configs, flags and tables of points, read as people really save and type them.
//!
//! Flags and a config's lines both become [`Entry`] values, and only [`settings`] gives them a
//! meaning. Form is checked here; ranges and combinations are the plan's business.

mod config;
mod decimal;
mod entry;
mod file;
mod key;
mod names;
mod number;
mod sets;
mod syntax;
mod table;

use std::path::Path;

use self::entry::Entry;
pub use self::key::Key;
pub use self::names::nearest;
pub use self::number::{share, whole_number};
pub use self::table::parse as parse_table;
use crate::message::Message;
use crate::plan::{PlanError, Settings};

/// Reads the config, if there is one, with the flags laid over it. The notes tell of each choice
/// that was made in reading a table, and may explain an error too.
pub fn settings(
    config: Option<&Path>,
    flags: &[(Key, &str)],
    notes: &mut Vec<Message>,
) -> Result<Settings, PlanError> {
    settings_without(None, config, flags, notes)
}

/// The same, less one key of the config.
pub fn settings_without(
    left_out: Option<Key>,
    config: Option<&Path>,
    flags: &[(Key, &str)],
    notes: &mut Vec<Message>,
) -> Result<Settings, PlanError> {
    let mut entries = config.map(config::read).transpose()?.unwrap_or_default();
    entries.retain(|entry| Some(entry.key) != left_out);
    entries.retain(|entry| !flags.iter().any(|(key, _)| key.replaces(entry.key)));
    let folder = config.and_then(Path::parent).unwrap_or(Path::new(""));
    let entries = entries.into_iter().map(|entry| (entry, folder));
    apply(Settings::default(), flag_entries(flags).chain(entries), notes)
}

/// Lays flags over settings, such as those of a stored plan.
pub fn overlay(
    mut settings: Settings,
    flags: &[(Key, &str)],
    notes: &mut Vec<Message>,
) -> Result<Settings, PlanError> {
    if flags.iter().any(|(key, _)| key.replaces(Key::Runs)) {
        (settings.runs, settings.seeds) = (None, None);
    }
    apply(settings, flag_entries(flags), notes)
}

fn flag_entries<'a>(flags: &[(Key, &str)]) -> impl Iterator<Item = (Entry, &'a Path)> {
    flags.iter().map(|&(key, text)| (Entry::flag(key, text), Path::new("")))
}

/// Each entry comes with the folder that its paths start from.
fn apply<'a>(
    mut settings: Settings,
    entries: impl Iterator<Item = (Entry, &'a Path)>,
    notes: &mut Vec<Message>,
) -> Result<Settings, PlanError> {
    // Other keys say how a table is read, so it comes last.
    let (tables, others): (Vec<_>, _) = entries.partition(|(entry, _)| entry.key == Key::Points);
    for (entry, folder) in others.into_iter().chain(tables) {
        entry.apply(&mut settings, folder, notes)?;
    }
    Ok(settings)
}

/// A set of whole numbers in the form that flags take, such as `1,2,4-8`.
#[cfg(feature = "cli")]
pub fn value_set(text: &str) -> Result<crate::plan::ValueSet, PlanError> {
    Ok(sets::union(&sets::items(text, number::WHOLE)?, number::WHOLE)?.set)
}

#[cfg(test)]
mod tests;
