//! Refuses a search that cannot be answered, or that is too large.

use super::{Goal, ThresholdAim, with_one_value};
use crate::message::Advice;
use crate::model::{Parameter, Point};
use crate::plan::{Given, Levels, Overfull, Plan, PlanError, Settings, ValueSet, check};

/// The most answers of one search. Their probes are held in memory.
const MAX_ANSWERS: u64 = 10_000;

/// Unless `overfull` skips them, candidates that cannot be played are refused as in a sweep.
pub fn check_that_candidates_fit(vary: Parameter, settings: &Settings) -> Result<(), PlanError> {
    if settings.overfull == Overfull::Skip {
        return Ok(());
    }
    for pick in [ValueSet::max, ValueSet::min] {
        let mut at_one_end = settings.clone();
        let in_scenarios = at_one_end.scenarios.iter_mut().map(|scenario| &mut scenario.levels);
        for levels in in_scenarios.chain([&mut at_one_end.levels]) {
            levels.entry(vary).and_modify(|given| *given = with_one_value(given, pick));
        }
        if settings.get(vary).is_none() {
            // What has no candidates searches all that fits, and needs no check.
            at_one_end.scenarios.retain(|scenario| scenario.levels.contains_key(&vary));
            at_one_end.selected = None;
            if at_one_end.scenarios.is_empty() {
                return Ok(());
            }
        }
        Plan::new(&at_one_end)?;
    }
    Ok(())
}

pub fn check_keys(aim: &ThresholdAim, settings: &Settings) -> Result<(), PlanError> {
    let vary = aim.vary;
    if let Some(table) = settings.points.as_ref().filter(|it| it.value.columns.contains(&vary)) {
        let message = format!("`{vary}` is varied, so it cannot be a column of the table");
        return Err(PlanError::new(message).at(&table.origin).help("remove that column"));
    }
    if let Some(population) = settings.population.as_ref().filter(|_| vary.kind().is_some()) {
        let message = format!("`population` would fix the number of {vary}, which is varied");
        return Err(PlanError::new(message).at(&population.origin).help("remove `population`"));
    }
    let each_has_its_own = !settings.scenarios.is_empty()
        && settings.scenarios.iter().all(|scenario| scenario.levels.contains_key(&vary));
    if each_has_its_own { Ok(()) } else { check_candidates(vary, settings.get(vary)) }
}

fn check_candidates(vary: Parameter, given: Option<&Given<Levels>>) -> Result<(), PlanError> {
    let advice = match vary {
        Parameter::Turns => Advice::set("choose among turn limits", "turns", "0-1000"),
        _ => "give it a range, or leave it out to search all that fits".into(),
    };
    match given {
        None if vary == Parameter::Turns => {
            Err(PlanError::new("`turns` is varied, and needs candidates").help(advice))
        }
        Some(given) if given.value.set.len() == 1 => {
            let message = format!("`{vary}` is varied, but has only one candidate");
            Err(PlanError::new(message).at(&given.origin).help(advice))
        }
        _ => Ok(()),
    }
}

pub fn check_size(aim: &ThresholdAim, combinations: &Plan) -> Result<(), PlanError> {
    let answers = combinations.point_count().saturating_mul(aim.targets.len() as u64);
    if answers <= MAX_ANSWERS {
        return Ok(());
    }
    Err(PlanError::new(format!("{answers} thresholds are past the limit of {MAX_ANSWERS}"))
        .help("give the other parameters fewer values, or explore them with `sample`"))
}

pub fn check_combinations(
    aim: &ThresholdAim,
    points: &[Point],
    settings: &Settings,
) -> Result<(), PlanError> {
    let ThresholdAim { vary, goal, .. } = *aim;
    let origin = check::origin(settings.get(vary));
    if points.is_empty() {
        return Err(PlanError::new(format!("no candidate for `{vary}` fits on the map"))
            .at(origin)
            .help("leave it out to search all that fits"));
    }
    if goal == Goal::VictimsSaved && points.iter().any(|point| point.setup.victims == 0) {
        return Err(PlanError::new("the goal victims_saved needs a victim at every point")
            .at(check::origin(settings.get(Parameter::Victims)))
            .help("start `victims` from 1"));
    }
    for scenario in &settings.scenarios {
        let name = &*scenario.name.value;
        if points.iter().any(|point| point.setup.scenario.name() == Some(name)) {
            let given = scenario.levels.get(&vary).or(settings.get(vary));
            check_candidates(vary, given).map_err(|error| error.in_scenario(name))?;
        }
    }
    Ok(())
}
