//! A plan's keys, with the defaults filled in: what a manifest stores.

use std::collections::BTreeMap;
use std::ops::Not;
use std::sync::Arc;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::design::Design;
use super::levels::{Levels, percentage};
use super::limits::enough_for;
use super::settings::{Given, Overfull, Settings};
use super::value_set::ValueSet;
use crate::model::{Counter, Parameter, ParameterSet, PlanLabels, Point};

/// With the points of a table, this is enough to make the plan again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub title: Option<String>,
    /// Each parameter that has a column in the results, with its levels unless a table gives them.
    #[serde(flatten, serialize_with = "write_levels", deserialize_with = "read_levels")]
    pub parameters: Parameters,
    /// With a margin, 1 to the most runs that a point may get.
    pub seeds: ValueSet,
    pub margin: Option<f64>,
    pub overfull: Overfull,
    pub population: Option<ValueSet>,
    pub sample: Option<u64>,
    pub sample_seed: Option<u64>,
    pub from_table: bool,
    pub summary_only: bool,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub peak: bool,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub by_row: bool,
    #[serde(skip)]
    pub labels: PlanLabels,
}

type Parameters = BTreeMap<Parameter, Option<Levels>>;

impl Record {
    /// Whether the points are a table's or a sample's, and not a grid.
    pub fn is_listed(&self) -> bool {
        self.from_table || self.sample.is_some()
    }

    /// The oldest folder format that can hold it. Earlier releases would misread a newer key.
    pub fn format_version(&self) -> u64 {
        let has_density = self.columns().iter().any(|it| self.is_density(it));
        let least = if self.peak || self.by_row || has_density { 2 } else { 1 };
        self.columns().iter().map(|it| it.definition().format).fold(least, u64::max)
    }

    /// The parameters that have a column: the first six, and the assumptions that are named.
    pub fn columns(&self) -> ParameterSet {
        self.parameters.keys().copied().collect()
    }

    pub fn counters(&self) -> &'static [Counter] {
        if self.peak { Counter::WITH_PEAK } else { Counter::ALL }
    }

    pub fn levels(&self, parameter: Parameter) -> Option<&Levels> {
        self.parameters.get(&parameter)?.as_ref()
    }

    /// The parameters that have a column and do not come from a table, with their levels.
    pub fn given(&self) -> impl Iterator<Item = (Parameter, &Levels)> {
        self.parameters
            .iter()
            .filter_map(|(&parameter, levels)| Some((parameter, levels.as_ref()?)))
    }

    /// The parameters that a table gave.
    pub fn table_columns(&self) -> Vec<Parameter> {
        self.columns().iter().filter(|&parameter| self.levels(parameter).is_none()).collect()
    }

    pub fn is_density(&self, parameter: Parameter) -> bool {
        self.levels(parameter).is_some_and(|levels| levels.is_density)
    }

    /// A parameter's level at a point: its code, or the density that gave it.
    pub fn level(&self, parameter: Parameter, point: &Point) -> u32 {
        let code = point.get(parameter);
        self.levels(parameter).map_or(code, |levels| levels.level(code, point.setup.open_cells()))
    }

    /// A level as users write it.
    pub fn show(&self, parameter: Parameter, level: u32) -> String {
        if self.is_density(parameter) { percentage(level.into()) } else { parameter.show(level) }
    }

    /// The `runs` that gives its seeds. There is none if they are chosen, or follow from the margin.
    pub fn runs(&self) -> Option<u64> {
        let follows = self.margin.map(enough_for) == Some(self.seeds.len());
        (self.chosen_seeds().is_none() && !follows).then(|| self.seeds.len())
    }

    /// The seeds, unless they are simply counted from 1.
    pub fn chosen_seeds(&self) -> Option<&ValueSet> {
        Some(&self.seeds).filter(|seeds| seeds.min() != 1 || seeds.max() != seeds.len())
    }

    /// Settings that give these keys again, beside the table if there was one.
    pub fn settings(&self, design: Option<Arc<Design>>) -> Settings {
        Settings {
            title: self.title.clone(),
            levels: self.given().map(|(it, levels)| (it, levels.clone().into())).collect(),
            runs: self.runs().map(Given::from),
            seeds: self.chosen_seeds().cloned().map(Given::from),
            margin: self.margin.map(Given::from),
            overfull: self.overfull,
            population: self.population.clone().map(Given::from),
            sample: self.sample.map(Given::from),
            sample_seed: self.sample_seed.map(Given::from),
            points: design.map(Given::from),
            summary_only: self.summary_only,
            peak: self.peak,
            by_row: self.by_row,
            round: false,
        }
    }
}

fn write_levels<S: Serializer>(parameters: &Parameters, to: S) -> Result<S::Ok, S::Error> {
    to.collect_map(parameters.iter().map(|(&parameter, levels)| {
        (parameter.name(), levels.as_ref().map(|levels| levels.to_json(parameter)))
    }))
}

fn read_levels<'de, D: Deserializer<'de>>(from: D) -> Result<Parameters, D::Error> {
    let keys = serde_json::Map::deserialize(from)?;
    let mut parameters = Parameters::new();
    for parameter in Parameter::all() {
        let wrong = || Error::custom(format!("`{parameter}` has no possible values"));
        let levels = match keys.get(parameter.name()) {
            None if parameter.is_optional() => continue,
            None | Some(serde_json::Value::Null) => None,
            Some(json) => Some(Levels::from_json(parameter, json).ok_or_else(wrong)?),
        };
        parameters.insert(parameter, levels);
    }
    Ok(parameters)
}
