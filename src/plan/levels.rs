//! The values that a plan gives one parameter: its levels.

use serde::Deserialize;
use serde_json::json;

use super::value_set::ValueSet;
use crate::model::{Domain, MILLION, Parameter};

/// The keys under which a manifest stores chances and densities.
const CHANCES: &str = "millionths";
const DENSITIES: &str = "millionths_of_cells";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Levels {
    /// Codes of the parameter, unless they are densities.
    pub set: ValueSet,
    /// Whether they are millionths of the map's cells, which give a count for each map size.
    pub is_density: bool,
}

/// How many of a map's open cells a density takes, with halves rounded up.
pub fn cells_at(density: u32, open_cells: u32) -> u32 {
    let million = u64::from(MILLION);
    ((u64::from(density) * u64::from(open_cells) + million / 2) / million) as u32
}

/// A density as users write it.
pub fn percentage(density: u64) -> String {
    format!("{}%", density as f64 / 10_000.0)
}

impl From<ValueSet> for Levels {
    fn from(set: ValueSet) -> Self {
        Self { set, is_density: false }
    }
}

impl Levels {
    /// The codes that they stand for on a map with so many open cells, in order and each once.
    pub fn on_map(&self, open_cells: u32) -> Vec<u32> {
        let mut codes: Vec<_> =
            self.set.iter().map(|it| self.code(it as u32, open_cells)).collect();
        codes.dedup();
        codes
    }

    pub fn code(&self, level: u32, open_cells: u32) -> u32 {
        if self.is_density { cells_at(level, open_cells) } else { level }
    }

    /// The least level that stands for this code on a map.
    pub fn level(&self, code: u32, open_cells: u32) -> u32 {
        match self.is_density {
            true => self.set.first_where(|level| cells_at(level as u32, open_cells) >= code) as u32,
            false => code,
        }
    }

    /// One level as users write it. It may be out of range.
    pub fn show_one(&self, parameter: Parameter, level: u64) -> String {
        match parameter.domain() {
            _ if self.is_density => percentage(level),
            Domain::Chance => (level as f64 / f64::from(MILLION)).to_string(),
            Domain::Name(_) | Domain::Label => parameter.show(level as u32),
            Domain::Count(..) | Domain::Cells => level.to_string(),
        }
    }

    /// All of them, in the form that flags take.
    pub fn show(&self, parameter: Parameter) -> String {
        let show = |level| self.show_one(parameter, level);
        match parameter.domain() {
            Domain::Name(_) | Domain::Label => {
                self.set.iter().map(show).collect::<Vec<_>>().join(",")
            }
            _ => self.set.show(&show),
        }
    }

    pub fn to_json(&self, parameter: Parameter) -> serde_json::Value {
        match parameter.domain() {
            _ if self.is_density => json!({ DENSITIES: self.set }),
            Domain::Chance => json!({ CHANCES: self.set }),
            Domain::Name(_) | Domain::Label => {
                self.set.iter().map(|code| parameter.show(code as u32)).collect()
            }
            Domain::Count(..) | Domain::Cells => json!(self.set),
        }
    }

    /// A scenario's or a map's cannot be read here, since their codes depend on the plan.
    pub fn from_json(parameter: Parameter, json: &serde_json::Value) -> Option<Self> {
        let (domain, densities) = (parameter.domain(), json.get(DENSITIES));
        let set = match domain {
            Domain::Name(_) | Domain::Label => {
                let code = |name: &serde_json::Value| domain.code_of_name(name.as_str()?);
                let codes: Vec<_> = json.as_array()?.iter().map(code).collect::<Option<_>>()?;
                ValueSet::of(codes.into_iter().map(u64::from)).ok()
            }
            Domain::Chance => ValueSet::deserialize(json.get(CHANCES)?).ok(),
            Domain::Count(..) | Domain::Cells => {
                ValueSet::deserialize(densities.unwrap_or(json)).ok()
            }
        };
        Some(Self { set: set?, is_density: densities.is_some() })
    }
}
