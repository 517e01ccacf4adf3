//! A plan's keys as JSON, in the form that a manifest has them.
//!
//! What came after the first release is written only where it is used, so that a plan which uses
//! nothing new is stored as it always was.

use std::collections::BTreeMap;
use std::ops::Not;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Map, Value};

use super::levels::Levels;
use super::metric::Metric;
use super::names::choose;
use super::record::{Record, Scenarios, Source};
use super::settings::Overfull;
use super::value_set::ValueSet;
use crate::model::{Label, Labels, NamedMap, Parameter, PlanLabels};

/// What stands in place of a parameter's levels, where a map or the scenarios give them.
const FROM_MAP: &str = "from_map";
const FROM_SCENARIOS: &str = "from_scenarios";

#[derive(Serialize, Deserialize)]
struct Stored {
    title: Option<String>,
    #[serde(flatten)]
    parameters: Map<String, Value>,
    seeds: ValueSet,
    margin: Option<f64>,
    overfull: Overfull,
    population: Option<ValueSet>,
    sample: Option<u64>,
    sample_seed: Option<u64>,
    from_table: bool,
    summary_only: bool,
    #[serde(default, skip_serializing_if = "Not::not")]
    peak: bool,
    #[serde(default, skip_serializing_if = "Not::not")]
    by_row: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    most_runs: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    first_seed: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    metric: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    label: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    scenarios: Vec<StoredScenario>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    selected: Option<Vec<String>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    maps: Vec<NamedMap>,
}

#[derive(Serialize, Deserialize)]
struct StoredScenario {
    name: String,
    /// A table's label has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    parameters: Option<Map<String, Value>>,
}

impl Serialize for Record {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Stored::of(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Record {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Stored::deserialize(deserializer)?.into_record().map_err(Error::custom)
    }
}

impl Stored {
    fn of(record: &Record) -> Self {
        let source_entry = |(&parameter, source): (&Parameter, &Source)| {
            let json = match source {
                Source::Given(levels) => levels.to_json(parameter),
                Source::Table => Value::Null,
                Source::Map => FROM_MAP.into(),
                Source::Scenarios => FROM_SCENARIOS.into(),
            };
            (parameter.name().to_owned(), json)
        };
        let levels_entry = |(&parameter, levels): (&Parameter, &Levels)| {
            (parameter.name().to_owned(), levels.to_json(parameter))
        };
        let scenario = |(index, name): (usize, &str)| StoredScenario {
            name: name.to_owned(),
            parameters: record.scenarios.own(index).map(|it| it.iter().map(levels_entry).collect()),
        };
        Self {
            title: record.title.clone(),
            parameters: record.parameters.iter().map(source_entry).collect(),
            seeds: record.seeds.clone(),
            margin: record.margin,
            overfull: record.overfull,
            population: record.population.clone(),
            sample: record.sample,
            sample_seed: record.sample_seed,
            from_table: record.from_table,
            summary_only: record.summary_only,
            peak: record.peak,
            by_row: record.by_row,
            most_runs: record.most_runs,
            first_seed: Some(record.first_seed).filter(|&seed| seed != 1),
            metric: record.metric.map(|metric| metric.name().to_owned()),
            label: record.label.clone(),
            scenarios: record.labels.scenarios.names().enumerate().map(scenario).collect(),
            selected: record.selected_names(),
            maps: record.labels.maps.iter().filter_map(Label::named_map).collect(),
        }
    }

    fn into_record(self) -> Result<Record, String> {
        let names: Vec<_> = self.scenarios.iter().map(|scenario| scenario.name.clone()).collect();
        let labels = PlanLabels {
            scenarios: Labels::of_scenarios(&names),
            maps: Labels::of_maps(&self.maps),
        };
        let parameters = read_sources(&self.parameters, labels)?;
        let own = self.scenarios.iter().filter_map(|scenario| scenario.parameters.as_ref());
        let own = own.map(|json| read_own(json, labels)).collect::<Result<_, _>>()?;
        let selected = self.selected.map(|it| choose(Parameter::Scenario, labels.scenarios, &it));
        let metric = self.metric.map(|name| Metric::named(&name).ok_or("its metric is unknown"));
        Ok(Record {
            title: self.title,
            scenarios: Scenarios::new(own, &parameters),
            parameters,
            selected: selected.transpose().map_err(|error| error.to_string())?,
            labels,
            seeds: self.seeds,
            first_seed: self.first_seed.unwrap_or(1),
            margin: self.margin,
            most_runs: self.most_runs,
            overfull: self.overfull,
            population: self.population,
            sample: self.sample,
            sample_seed: self.sample_seed,
            from_table: self.from_table,
            label: self.label,
            metric: metric.transpose()?,
            summary_only: self.summary_only,
            peak: self.peak,
            by_row: self.by_row,
        })
    }
}

fn read_sources(
    keys: &Map<String, Value>,
    labels: PlanLabels,
) -> Result<BTreeMap<Parameter, Source>, String> {
    let mut sources = BTreeMap::new();
    for parameter in Parameter::all() {
        let source = match keys.get(parameter.name()) {
            None if parameter.is_optional() => continue,
            None | Some(Value::Null) => Source::Table,
            Some(json) if json == FROM_MAP => Source::Map,
            Some(json) if json == FROM_SCENARIOS => Source::Scenarios,
            Some(json) => Source::Given(read_levels(parameter, json, labels)?),
        };
        sources.insert(parameter, source);
    }
    Ok(sources)
}

fn read_own(
    keys: &Map<String, Value>,
    labels: PlanLabels,
) -> Result<BTreeMap<Parameter, Levels>, String> {
    let mut own = BTreeMap::new();
    for (name, json) in keys {
        let parameter = Parameter::named(name).ok_or(format!("`{name}` is no parameter"))?;
        own.insert(parameter, read_levels(parameter, json, labels)?);
    }
    Ok(own)
}

fn read_levels(parameter: Parameter, json: &Value, labels: PlanLabels) -> Result<Levels, String> {
    let levels = if parameter.is_label() {
        let names = Vec::<String>::deserialize(json).unwrap_or_default();
        choose(parameter, labels.of(parameter), &names).ok().map(Levels::from)
    } else {
        Levels::from_json(parameter, json)
    };
    levels.ok_or_else(|| format!("`{parameter}` has no possible values"))
}
