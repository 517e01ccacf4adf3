//! A plan's keys, with the defaults filled in: what a manifest stores.

use serde::{Deserialize, Serialize};

use super::{Given, Overfull, Plan, PlanError, Settings, Table, ValueSet};
use crate::model::{Parameter, Rules};

/// With the resolved points of a table, this is enough to make the plan again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub title: Option<String>,
    /// The six parameters are absent where a table gives them.
    pub rules: Option<Vec<Rules>>,
    pub map_size: Option<ValueSet>,
    pub zombies: Option<ValueSet>,
    pub victims: Option<ValueSet>,
    pub hunters: Option<ValueSet>,
    pub turns: Option<ValueSet>,
    /// With a margin, 1 to the most runs that a point may get.
    pub seeds: ValueSet,
    pub margin: Option<f64>,
    pub overfull: Overfull,
    pub population: Option<ValueSet>,
    pub sample: Option<u64>,
    pub sample_seed: Option<u64>,
    pub from_table: bool,
    pub summary_only: bool,
}

impl Record {
    /// Whether the points are a table's or a sample's, and not a grid.
    pub fn is_listed(&self) -> bool {
        self.from_table || self.sample.is_some()
    }

    pub fn values(&self, parameter: Parameter) -> Option<ValueSet> {
        match parameter {
            Parameter::Rules => {
                ValueSet::of(self.rules.iter().flatten().map(|&rules| rules as u64)).ok()
            }
            Parameter::MapSize => self.map_size.clone(),
            Parameter::Zombies => self.zombies.clone(),
            Parameter::Victims => self.victims.clone(),
            Parameter::Hunters => self.hunters.clone(),
            Parameter::Turns => self.turns.clone(),
        }
    }

    /// The plan that this was recorded from. One that came from a table needs its resolved
    /// points, with all six columns.
    pub fn plan(&self, points: Option<Table>) -> Result<Plan, PlanError> {
        let with_margin = self.margin.is_some();
        let values = |parameter| self.values(parameter).filter(|_| !self.from_table);
        Plan::new(&Settings {
            title: self.title.clone(),
            values: Parameter::ALL.map(|parameter| values(parameter).map(Given::from)),
            runs: with_margin.then(|| self.seeds.len().into()),
            seeds: (!with_margin).then(|| self.seeds.clone().into()),
            margin: self.margin.map(Given::from),
            overfull: self.overfull,
            population: self.population.clone().map(Given::from),
            sample: self.sample.map(Given::from),
            sample_seed: self.sample_seed.map(Given::from),
            points: points.map(Given::from),
            summary_only: self.summary_only,
        })
    }
}
