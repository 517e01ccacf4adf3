//! A plan's keys, checked and with the defaults filled in.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::design::Design;
use super::keys::Settings;
use super::levels::Levels;
use super::limits::enough_for;
use super::maps::labels_in;
use super::metric::Metric;
use super::settings::{FirstSeed, Given, GivenLevels, Overfull, ScenarioSettings, SearchSettings};
use super::value_set::ValueSet;
use crate::message::Setting;
use crate::model::{Counter, Drawing, Label, Parameter, ParameterSet, PlanLabels, Point};

/// What a manifest stores of a plan. With the rows of a table, it is enough to make the plan again.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub title: Option<String>,
    /// Each parameter that has a column in the results.
    pub parameters: BTreeMap<Parameter, Source>,
    pub scenarios: Scenarios,
    /// The codes of the scenarios that are played, unless all are.
    pub selected: Option<ValueSet>,
    pub labels: PlanLabels,
    /// The seeds of each point. With a margin, a point may stop before the last.
    pub seeds: ValueSet,
    /// Where `runs` or a margin starts to count the seeds.
    pub first_seed: u64,
    pub margin: Option<f64>,
    /// A cap on the runs that this margin does not reach. A narrower one may, in an extension.
    pub most_runs: Option<u64>,
    pub overfull: Overfull,
    pub population: Option<ValueSet>,
    pub sample: Option<u64>,
    pub sample_seed: Option<u64>,
    pub from_table: bool,
    /// The table's column that gave the scenarios.
    pub label: Option<String>,
    pub metric: Option<Metric>,
    pub summary_only: bool,
    pub peak: bool,
    pub by_row: bool,
}

/// Where a parameter's values come from, in the scenarios that have none of their own.
#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    Given(Levels),
    Table,
    /// A drawn map gives its own size, and the people that are drawn on it.
    Map,
    /// Only the scenarios give it values.
    Scenarios,
}

/// The scenarios of a config. A table's labels are not among them, since they replace nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scenarios {
    /// The levels that each gives, in the order of their labels.
    own: Vec<BTreeMap<Parameter, Levels>>,
    /// The parameters whose values depend on the scenario.
    varied: ParameterSet,
    /// The varied parameters that are a density in some scenario, and a density or 0 in all.
    densities: ParameterSet,
}

impl Scenarios {
    pub(super) fn new(
        own: Vec<BTreeMap<Parameter, Levels>>,
        top_level: &BTreeMap<Parameter, Source>,
    ) -> Self {
        let mut varied: ParameterSet = own.iter().flat_map(BTreeMap::keys).copied().collect();
        if varied.contains(Parameter::Map) {
            varied.insert(Parameter::MapSize);
        }
        let is_density = |parameter: &Parameter| {
            let inherited = top_level.get(parameter).and_then(Source::levels);
            let mut all = own.iter().map(|levels| levels.get(parameter).or(inherited));
            all.clone().any(|levels| levels.is_some_and(|it| it.is_density))
                && all.all(|levels| levels.is_some_and(|it| it.is_density || it.set.max() == 0))
        };
        let densities = varied.iter().filter(is_density).collect();
        Self { own, varied, densities }
    }

    pub fn is_empty(&self) -> bool {
        self.own.is_empty()
    }

    /// The levels that the scenario at this index gives.
    pub fn own(&self, index: usize) -> Option<&BTreeMap<Parameter, Levels>> {
        self.own.get(index)
    }
}

impl Source {
    pub fn levels(&self) -> Option<&Levels> {
        if let Self::Given(levels) = self { Some(levels) } else { None }
    }
}

impl Record {
    /// Whether the points are a table's or a sample's, and not a grid.
    pub fn is_listed(&self) -> bool {
        self.from_table || self.sample.is_some()
    }

    /// The oldest folder format that can hold it. Earlier releases would misread a newer key.
    pub fn format_version(&self) -> u64 {
        let has_density = self.columns().iter().any(|it| self.is_density(it));
        let for_keys = if self.first_seed != 1 {
            3
        } else if self.peak || self.by_row || has_density {
            2
        } else {
            1
        };
        self.columns().iter().map(|it| it.definition().format).fold(for_keys, u64::max)
    }

    /// The parameters that have a column: the first six, and the others that are named.
    pub fn columns(&self) -> ParameterSet {
        self.parameters.keys().copied().collect()
    }

    pub fn counters(&self) -> &'static [Counter] {
        if self.peak { Counter::WITH_PEAK } else { Counter::ALL }
    }

    /// What the results lead with.
    pub fn metric(&self) -> Metric {
        self.metric.unwrap_or_default()
    }

    /// Each drawn map's name and picture, in order.
    pub fn maps(&self) -> impl Iterator<Item = (&'static str, &'static Drawing)> + use<> {
        self.labels.maps.iter().filter_map(|map| map.name().zip(map.drawing()))
    }

    /// A parameter's levels, if they are given once for the whole plan: not by a table, by a map or
    /// by some scenario.
    pub fn levels(&self, parameter: Parameter) -> Option<&Levels> {
        if self.scenarios.varied.contains(parameter) {
            return None;
        }
        self.parameters.get(&parameter)?.levels()
    }

    /// A parameter's levels in one scenario, unless a table or a map gives them.
    pub fn levels_in(&self, scenario: Label, parameter: Parameter) -> Option<&Levels> {
        if !self.scenarios.varied.contains(parameter) {
            return self.levels(parameter);
        }
        let own = self.scenarios.own(self.labels.scenarios.index_of(scenario.name()?)?)?;
        if parameter == Parameter::MapSize && own.contains_key(&Parameter::Map) {
            return own.get(&parameter);
        }
        own.get(&parameter).or_else(|| self.parameters.get(&parameter)?.levels())
    }

    /// The parameters that have [`levels`](Self::levels), with them.
    pub fn given(&self) -> impl Iterator<Item = (Parameter, &Levels)> {
        self.parameters.keys().filter_map(|&parameter| Some((parameter, self.levels(parameter)?)))
    }

    /// The parameters that a table gave.
    pub fn table_columns(&self) -> Vec<Parameter> {
        self.columns().iter().filter(|it| self.parameters[it] == Source::Table).collect()
    }

    /// Whether a parameter was not named, and takes its value from each drawn map.
    pub fn follows_map(&self, parameter: Parameter) -> bool {
        let is_named = |own: &BTreeMap<_, _>| own.contains_key(&parameter);
        self.parameters.get(&parameter) == Some(&Source::Map)
            && !self.scenarios.own.iter().any(is_named)
    }

    /// Whether its levels are densities. Where scenarios mix densities and counts, they are counts.
    pub fn is_density(&self, parameter: Parameter) -> bool {
        self.scenarios.densities.contains(parameter)
            || self.levels(parameter).is_some_and(|levels| levels.is_density)
    }

    /// A parameter's level at a point: its code, or the density that gave it.
    pub fn level(&self, parameter: Parameter, point: &Point) -> u32 {
        let code = point.get(parameter);
        if !self.is_density(parameter) {
            return code;
        }
        let levels = self.levels_in(point.setup.scenario, parameter);
        levels.map_or(code, |levels| levels.level(code, point.setup.open_cells()))
    }

    /// The `runs` that gives its seeds. There is none if they are chosen, or follow from the margin.
    pub fn runs(&self) -> Option<u64> {
        if self.margin.map(enough_for) == Some(self.seeds.len()) {
            return self.most_runs;
        }
        self.chosen_seeds().is_none().then(|| self.seeds.len())
    }

    /// The seeds, unless they are simply counted from the first.
    pub fn chosen_seeds(&self) -> Option<&ValueSet> {
        let seeds = &self.seeds;
        let are_counted =
            seeds.min() == self.first_seed && seeds.max() - seeds.min() == seeds.len() - 1;
        (!are_counted).then_some(seeds)
    }

    /// The flags that give these keys again, but for the scenarios, the maps and the table.
    pub fn options(&self) -> Vec<Setting> {
        self.settings(None).options()
    }

    /// Settings that give these keys again, beside the table if there was one.
    pub fn settings(&self, design: Option<Arc<Design>>) -> Settings {
        let mut levels = GivenLevels::new();
        for (&parameter, source) in &self.parameters {
            levels.extend(source.levels().map(|given| (parameter, given.clone().into())));
        }
        if !self.scenarios.is_empty() {
            levels.remove(&Parameter::Scenario);
        }
        let scenario = |(name, own): (&str, &BTreeMap<Parameter, Levels>)| ScenarioSettings {
            name: name.to_owned().into(),
            levels: own.iter().map(|(&it, levels)| (it, levels.clone().into())).collect(),
        };
        let named_scenarios = self.labels.scenarios.names().zip(&self.scenarios.own);
        let first_seed = (self.first_seed != 1).then_some(FirstSeed::Seed(self.first_seed));
        Settings {
            title: self.title.clone(),
            levels,
            scenarios: named_scenarios.map(scenario).collect(),
            selected: self.selected_names().map(Given::from),
            runs: self.runs().map(Given::from),
            seeds: self.chosen_seeds().cloned().map(Given::from),
            first_seed: first_seed.map(Given::from),
            margin: self.margin.map(Given::from),
            overfull: self.overfull,
            population: self.population.clone().map(Given::from),
            sample: self.sample.map(Given::from),
            sample_seed: self.sample_seed.map(Given::from),
            points: design.map(Given::from),
            label: self.label.clone().map(Given::from),
            metric: self.metric.map(Given::from),
            summary_only: self.summary_only,
            peak: self.peak,
            by_row: self.by_row,
            // These only say how to read the other keys, or what to search for. They are listed so
            // that the compiler asks about a new key.
            round: false,
            threshold: SearchSettings::default(),
        }
    }

    /// The names of the scenarios that are played, unless all are.
    pub fn selected_names(&self) -> Option<Vec<String>> {
        let selected = labels_in(self.selected.as_ref()?);
        Some(selected.filter_map(Label::name).map(String::from).collect())
    }
}
