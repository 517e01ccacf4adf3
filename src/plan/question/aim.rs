//! What a threshold search looks for, whatever the other parameters are.

use serde::{Deserialize, Serialize};

use crate::model::{Domain, MILLION, Parameter};

/// The figure that is to reach a target: a mean of values from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Goal {
    /// The chance that humans win.
    HumansWin,
    /// The chance that zombies win.
    ZombiesWin,
    /// The share of the victims who are never bitten.
    VictimsSaved,
}

impl Goal {
    /// Every goal.
    pub const ALL: &[Self] = &[Self::HumansWin, Self::ZombiesWin, Self::VictimsSaved];

    /// Its name as an option, and in `thresholds.csv`.
    pub fn name(self) -> &'static str {
        match self {
            Self::HumansWin => "humans_win",
            Self::ZombiesWin => "zombies_win",
            Self::VictimsSaved => "victims_saved",
        }
    }
}

/// What a search has beyond the keys of a sweep.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ThresholdAim {
    /// One of [`ThresholdAim::variables`].
    #[serde(with = "by_name")]
    pub vary: Parameter,
    pub goal: Goal,
    /// In ascending order, each above 0 and below 1.
    pub targets: Vec<f64>,
    /// The most games for one answer.
    pub max_runs: u64,
    /// A bracket that is no wider than this ends the search for an answer.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub within: Option<f64>,
}

impl ThresholdAim {
    /// The parameters that can be varied: all numbers but the size of the map, on which everything
    /// else depends.
    pub fn variables() -> impl Iterator<Item = Parameter> {
        let numbers = Parameter::all().filter(|&it| it.is_number() && it != Parameter::MapSize);
        let (assumptions, others): (Vec<_>, Vec<_>) = numbers.partition(|it| it.is_assumption());
        others.into_iter().chain(assumptions)
    }

    /// The targets as their flag takes them.
    pub fn target_list(&self) -> String {
        self.targets.iter().map(f64::to_string).collect::<Vec<_>>().join(",")
    }

    /// `within`, as a difference between two codes of the varied parameter.
    pub fn widest_bracket(&self) -> Option<u32> {
        let codes_in_one = if self.vary.domain() == Domain::Chance { MILLION } else { 1 };
        // The small term makes up for a product such as 0.29 × 10⁶, which falls just short.
        Some((self.within? * f64::from(codes_in_one) + 1e-6) as u32)
    }

    /// The least value that the search tries where it is given no candidates.
    pub(super) fn lowest_code(&self) -> u64 {
        match (self.vary, self.goal) {
            (Parameter::Victims, Goal::VictimsSaved) => 1,
            _ => u64::from(*self.vary.range().start()),
        }
    }
}

/// Stores the varied parameter by its name.
mod by_name {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    use super::{Parameter, ThresholdAim};

    pub fn serialize<S: Serializer>(vary: &Parameter, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(vary.name())
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<Parameter, D::Error> {
        let name = String::deserialize(from)?;
        let known = ThresholdAim::variables().find(|vary| vary.name() == name);
        known.ok_or_else(|| Error::custom(format!("`{name}` cannot be varied")))
    }
}
