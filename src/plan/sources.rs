//! Decides where each parameter's values come from, and checks those that are given.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::error::PlanError;
use super::keys::Settings;
use super::levels::Levels;
use super::limits::MAX_SCENARIOS;
use super::maps::set_of;
use super::names::{check_name, choose};
use super::record::{Scenarios, Source};
use super::settings::{Given, ScenarioSettings};
use super::value_set::ValueSet;
use crate::message::Advice;
use crate::model::{Label, Labels, MILLION, Parameter, SetupError};

/// The names of the scenarios, whether a config's sections or a table's column gives them.
pub fn scenario_list(settings: &Settings) -> Result<Labels, PlanError> {
    if settings.scenarios.is_empty() {
        let first = settings.labels_of(Parameter::Scenario).next();
        return Ok(first.map(Label::list).unwrap_or_default());
    }
    if let Some(label) = &settings.label {
        return Err(PlanError::new("`label` cannot go with `scenarios`")
            .at(&label.origin)
            .help("name the scenarios in the table or in the config, and not in both"));
    }
    if settings.scenarios.len() > MAX_SCENARIOS {
        return Err(PlanError::new(format!("a plan may have {MAX_SCENARIOS} scenarios at most"))
            .help("sweep ranges, or give the cases as the rows of a table"));
    }
    let mut names = Vec::new();
    let mut seen = HashSet::new();
    for ScenarioSettings { name: Given { value: name, origin }, .. } in &settings.scenarios {
        check_name(Parameter::Scenario, name).map_err(|error| error.at(origin))?;
        if !seen.insert(name) {
            return Err(PlanError::new(format!("two scenarios are called `{name}`")).at(origin));
        }
        names.push(name.clone());
    }
    Ok(Labels::of_scenarios(&names))
}

/// The codes of the scenarios that are to be played, unless all are.
pub fn selected(settings: &Settings, scenarios: Labels) -> Result<Option<ValueSet>, PlanError> {
    let Some(Given { value: names, origin }) = &settings.selected else { return Ok(None) };
    let chosen = choose(Parameter::Scenario, scenarios, names).map_err(|error| error.at(origin))?;
    Ok((chosen.len() < scenarios.len() as u64).then_some(chosen))
}

/// The parameters that have a column. `played` are the codes of a config's scenarios.
pub fn of_top_level(
    settings: &Settings,
    played: Option<ValueSet>,
) -> Result<BTreeMap<Parameter, Source>, PlanError> {
    let maps: BTreeSet<Label> = settings.labels_of(Parameter::Map).collect();
    let has_drawn_map = maps.iter().any(|&map| map != Label::NONE);
    let has_open_square = !has_drawn_map || maps.contains(&Label::NONE);
    if !has_open_square {
        check_map_size(settings, &maps)?;
    }

    let mut sources = BTreeMap::new();
    sources.extend(played.map(|codes| (Parameter::Scenario, Source::Given(codes.into()))));
    for parameter in Parameter::all() {
        let is_in_a_scenario =
            settings.scenarios.iter().any(|it| it.levels.contains_key(&parameter));
        let source = if let Some(given) = settings.get(parameter) {
            check_is_no_column(settings, parameter, given)?;
            Source::Given(in_range(parameter, given)?)
        } else if table_with(settings, parameter).is_some() {
            Source::Table
        } else if parameter.is_optional() && !is_in_a_scenario {
            continue;
        } else if parameter == Parameter::MapSize && has_drawn_map {
            Source::Map
        } else if let Some(default) = parameter.default() {
            Source::Given(ValueSet::single(default.into()).into())
        } else if parameter.kind().is_some() && !has_open_square {
            Source::Map
        } else if !settings.scenarios.is_empty() {
            Source::Scenarios
        } else {
            let example = if parameter == Parameter::Turns { 10_000 } else { 20 };
            let error = PlanError::new(format!("`{parameter}` is missing"));
            return Err(error.help(Advice::set("try one value", parameter.name(), example)));
        };
        sources.insert(parameter, source);
    }
    Ok(sources)
}

/// The levels that each of a config's scenarios gives.
pub fn of_scenarios(
    settings: &Settings,
    top_level: &BTreeMap<Parameter, Source>,
) -> Result<Scenarios, PlanError> {
    let mut all = Vec::new();
    for scenario in &settings.scenarios {
        let mut own = BTreeMap::new();
        for (&parameter, given) in &scenario.levels {
            let levels = check_is_no_column(settings, parameter, given)
                .and_then(|()| check_is_not_sampled(settings, parameter, given))
                .and_then(|()| in_range(parameter, given));
            own.insert(parameter, levels.map_err(|it| it.in_scenario(&scenario.name.value))?);
        }
        all.push(own);
    }
    Ok(Scenarios::new(all, top_level))
}

/// The codes of a config's scenarios that are played, if it has any.
pub fn played(
    settings: &Settings,
    scenarios: Labels,
    selected: Option<&ValueSet>,
) -> Result<Option<ValueSet>, PlanError> {
    match selected {
        _ if settings.scenarios.is_empty() => Ok(None),
        Some(selected) => Ok(Some(selected.clone())),
        None => set_of(scenarios.iter()).map(Some),
    }
}

/// The name of the table, if it has a column for this parameter.
fn table_with(settings: &Settings, parameter: Parameter) -> Option<&str> {
    let table = &settings.points.as_ref()?.value;
    table.columns.contains(&parameter).then_some(&table.name)
}

fn check_is_no_column(
    settings: &Settings,
    parameter: Parameter,
    given: &Given<Levels>,
) -> Result<(), PlanError> {
    let Some(table) = table_with(settings, parameter) else { return Ok(()) };
    Err(PlanError::new(format!("`{parameter}` is also a column of {table}"))
        .at(&given.origin)
        .help("give it in one place only"))
}

fn check_is_not_sampled(
    settings: &Settings,
    parameter: Parameter,
    given: &Given<Levels>,
) -> Result<(), PlanError> {
    let has_several = settings.get(parameter).is_some_and(|top| top.value.set.len() > 1);
    if settings.sample.is_none() || !has_several {
        return Ok(());
    }
    Err(PlanError::new(format!("`{parameter}` cannot be set, since the sample draws it"))
        .at(&given.origin)
        .help("every scenario is played at the same draws, so give it in one place only"))
}

/// Beside drawn maps alone, `map_size` can only repeat what they say.
fn check_map_size(settings: &Settings, maps: &BTreeSet<Label>) -> Result<(), PlanError> {
    let Some(sizes) = settings.get(Parameter::MapSize) else { return Ok(()) };
    for (map, drawing) in maps.iter().filter_map(|map| map.name().zip(map.drawing())) {
        let side = drawing.side();
        if sizes.value.set != ValueSet::single(side.into()) {
            let flaw = SetupError::SettledByMap { map, parameter: Parameter::MapSize };
            return Err(PlanError::new(flaw)
                .at(&sizes.origin)
                .help(format!("leave `map_size` out: the side of this map is {side}")));
        }
    }
    Ok(())
}

fn in_range(parameter: Parameter, given: &Given<Levels>) -> Result<Levels, PlanError> {
    let levels = &given.value;
    let range = if levels.is_density { 0..=MILLION } else { parameter.range() };
    let [least, most] = [*range.start(), *range.end()].map(u64::from);
    let show = |level| levels.show_one(parameter, level);
    let ends = [levels.set.min(), levels.set.max()];
    match ends.into_iter().find(|end| !(least..=most).contains(end)) {
        Some(end) => Err(PlanError::new(format!("`{parameter}` cannot be {}", show(end)))
            .at(&given.origin)
            .help(format!("use {} to {}", show(least), show(most)))),
        None => Ok(levels.clone()),
    }
}
