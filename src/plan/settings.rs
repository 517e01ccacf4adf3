//! What a user asked for, key by key, before it is checked as a whole.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::error::Origin;
pub use super::keys::Settings;
use super::keys::{Key, Slot};
use super::levels::Levels;
use super::question::Goal;
use super::value_set::ValueSet;
use crate::message::Setting;
use crate::model::Parameter;

/// A value, and where it was written.
#[derive(Clone, Debug, PartialEq)]
pub struct Given<T> {
    pub value: T,
    pub origin: Origin,
}

impl<T> From<T> for Given<T> {
    fn from(value: T) -> Self {
        Self { value, origin: Origin::Unknown }
    }
}

/// The parameters that were named, each with its values.
pub type GivenLevels = BTreeMap<Parameter, Given<Levels>>;

/// What to do with a point that cannot be played: one that does not fit on its map, or that joins
/// the original rules with a reading.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Overfull {
    #[default]
    Error,
    Skip,
}

/// Where the seeds start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FirstSeed {
    Seed(u64),
    /// One is drawn when the settings are checked.
    Random,
}

/// A named case, with the parameters that it replaces.
#[derive(Clone, Debug, PartialEq)]
pub struct ScenarioSettings {
    pub name: Given<String>,
    pub levels: GivenLevels,
}

/// A config's `[threshold]` section. The search checks the ranges.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SearchSettings {
    pub vary: Option<Given<Parameter>>,
    pub targets: Option<Given<Vec<f64>>>,
    pub goal: Option<Given<Goal>>,
    pub max_runs: Option<Given<u64>>,
    pub within: Option<Given<f64>>,
}

impl Settings {
    /// A parameter's values, unless only a table or scenarios give them.
    pub fn get(&self, parameter: Parameter) -> Option<&Given<Levels>> {
        self.levels.get(&parameter)
    }

    /// The path of the table, if there is one.
    pub fn table_name(&self) -> Option<String> {
        self.points.as_ref().map(|table| table.value.name.clone())
    }

    /// Whether the first seed is to be drawn at random.
    pub fn has_random_first_seed(&self) -> bool {
        self.first_seed.as_ref().is_some_and(|given| given.value == FirstSeed::Random)
    }

    /// Gives a parameter these codes.
    pub fn set(&mut self, parameter: Parameter, codes: ValueSet) {
        self.levels.insert(parameter, Levels::from(codes).into());
    }

    /// The flags that give these settings. Scenarios, maps and a table are left out, since their
    /// flags name files.
    pub fn options(mut self) -> Vec<Setting> {
        let levels = std::mem::take(&mut self.levels);
        let mut options = Vec::new();
        for key in Key::all() {
            let text = match self.slot(key) {
                Slot::Levels(parameter) if parameter.is_label() => None,
                Slot::Levels(parameter) => {
                    levels.get(&parameter).map(|it| it.value.show(parameter))
                }
                Slot::Switch(is_on) => is_on.then(|| true.to_string()),
                Slot::Text(text) => text.take(),
                Slot::Whole(number) => number.take().map(|it| it.value.to_string()),
                Slot::Share(share) => share.take().map(|it| it.value.to_string()),
                Slot::Set(set) => set.take().map(|it| it.value.to_string()),
                Slot::Seeds(seeds) => seeds.take().map(|it| match it.value.len() {
                    1 => format!("{0}-{0}", it.value.min()),
                    _ => it.value.to_string(),
                }),
                Slot::FirstSeed(first) => first.take().map(|it| match it.value {
                    FirstSeed::Seed(seed) => seed.to_string(),
                    FirstSeed::Random => "random".to_owned(),
                }),
                Slot::Overfull(choice) => (*choice == Overfull::Skip).then(|| "skip".to_owned()),
                Slot::Metric(metric) => metric.take().map(|it| it.value.name().to_owned()),
                Slot::Column(_) | Slot::Table(_) | Slot::Scenarios(_) | Slot::Search(_) => None,
            };
            options.extend(text.map(|text| (key.name(), text)));
        }
        options
    }
}
