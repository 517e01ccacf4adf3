//! A config's scenarios, each made into the plain plan that has its values.

use super::error::PlanError;
use super::grid::{check_combinations, combinations};
use super::keys::Settings;
use super::limits::MAX_LISTED_POINTS;
use super::record::Record;
use super::series::PointCounts;
use super::settings::{FirstSeed, ScenarioSettings};
use super::space::Plan;
use super::value_set::ValueSet;
use crate::model::{Coded, Label, Parameter};

/// The plans of the scenarios that are played and have any points, and the counts of them all.
pub fn plans(whole: &Record, settings: &Settings) -> Result<(Vec<Plan>, PointCounts), PlanError> {
    let shared = shared_settings(whole, settings);
    let mut plans = Vec::new();
    let mut counts = PointCounts::default();
    let mut all_combinations = 0;
    for (label, scenario) in whole.labels.scenarios.iter().zip(&settings.scenarios) {
        if whole.selected.as_ref().is_some_and(|it| !it.contains(label.code().into())) {
            continue;
        }
        let in_scenario = |error: PlanError| error.in_scenario(&scenario.name.value);
        let settings = settings_of(label, scenario, &shared);
        let record = Record::checked(&settings).map_err(in_scenario)?;
        if !record.is_listed() {
            all_combinations = combinations(&record).saturating_add(all_combinations);
            check_combinations(all_combinations)?;
        }
        let record = Record { labels: whole.labels, ..record };
        let own = scenario.levels.keys().copied().collect();
        let plan = Plan::plain(record, own, &settings).map_err(in_scenario)?;
        counts.add(plan.counts());
        if whole.is_listed() && counts.points > MAX_LISTED_POINTS as u64 {
            return Err(PlanError::new(format!(
                "the scenarios make over {MAX_LISTED_POINTS} points"
            ))
            .help("each is played at every row of a table or a sample, so use fewer of either"));
        }
        if plan.point_count() > 0 {
            plans.push(plan);
        }
    }
    Ok((plans, counts))
}

/// What every scenario starts from: the top level, with a column for whatever any scenario names.
fn shared_settings(whole: &Record, settings: &Settings) -> Settings {
    let mut shared = Settings { scenarios: Vec::new(), selected: None, ..settings.clone() };
    if let Some(first_seed) = &mut shared.first_seed {
        // It may have been drawn at random, and all scenarios must have the same.
        first_seed.value = FirstSeed::Seed(whole.first_seed);
    }
    for (&parameter, source) in &whole.parameters {
        if let Some(levels) = source.levels().filter(|_| parameter.is_optional()) {
            shared.levels.entry(parameter).or_insert_with(|| levels.clone().into());
        }
    }
    shared.levels.remove(&Parameter::Scenario);
    shared
}

fn settings_of(label: Label, scenario: &ScenarioSettings, shared: &Settings) -> Settings {
    let mut settings = shared.clone();
    // A drawn map brings its own size, which replaces the top level's.
    if scenario.levels.get(&Parameter::Map).is_some_and(|maps| maps.value.set.min() > 0) {
        settings.levels.remove(&Parameter::MapSize);
    }
    settings.levels.extend(scenario.levels.clone());
    settings.set(Parameter::Scenario, ValueSet::single(label.code().into()));
    settings
}
