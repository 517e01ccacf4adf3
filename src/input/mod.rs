//! Configs, flags, tables of points and maps, read as people really save and type them.
//!
//! Flags and a config's lines both become entries, and only `Entry::apply` gives them a meaning.
//! Form is checked here; ranges and combinations are the plan's business.

mod config;
mod decimal;
mod entry;
mod file;
mod key;
mod maps;
mod names;
mod number;
mod overrides;
mod sections;
mod sets;
mod syntax;
pub mod table;
mod value;

use self::entry::Entry;
pub use self::key::Key;
pub use self::names::nearest;
pub use self::number::{share, whole_number};
pub use self::overrides::Overrides;
use crate::model::{Parameter, PlanLabels};
use crate::plan::{Levels, Metric, PlanError, Record, choose};

/// Reads the config, if there is one, with some flags laid over it.
#[cfg(test)]
pub fn settings(
    config: Option<&std::path::Path>,
    flags: &[(Key, &str)],
    notes: &mut Vec<crate::Message>,
) -> Result<crate::plan::Settings, PlanError> {
    let mut overrides = Overrides::default();
    flags.iter().for_each(|&(key, text)| overrides.set(key, text));
    overrides.over_config(config, notes)
}

/// Some of a parameter's values, as its flag would take them. A scenario or a map is looked up by
/// its name among a plan's. Names that hold commas can be given on a line each.
pub fn levels(parameter: Parameter, text: &str, labels: PlanLabels) -> Result<Levels, PlanError> {
    if parameter.is_label() {
        let texts: Vec<_> = text.split('\n').map(String::from).collect();
        return Ok(choose(parameter, labels.of(parameter), &texts)?.into());
    }
    Ok(Entry::flag(Key::Parameter(parameter), text).value.levels(parameter, false)?.value)
}

/// The metric of this name, if a plan counts it.
pub fn metric(text: &str, record: &Record) -> Result<Metric, PlanError> {
    let metric = entry::metric(text)?;
    if Metric::every(record.counters()).any(|counted| counted == metric) {
        return Ok(metric);
    }
    Err(PlanError::new(format!("these results have no `{}`", metric.name()))
        .help("only a sweep with `peak` counts it"))
}

/// A set of whole numbers in the form that flags take, such as `1,2,4-8`.
#[cfg(feature = "cli")]
pub fn value_set(text: &str) -> Result<crate::plan::ValueSet, PlanError> {
    Ok(sets::union(&sets::items(text, number::WHOLE.into())?, number::WHOLE)?.set)
}

#[cfg(test)]
mod tests;
