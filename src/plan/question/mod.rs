//! What a threshold search is asked: which parameter to vary, for what goal, and where.

mod aim;
mod candidates;
mod checks;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use self::aim::{Goal, ThresholdAim};
pub use self::candidates::Candidates;
use self::candidates::default_candidates;
use self::checks::{check_combinations, check_keys, check_size, check_that_candidates_fit};
use super::design::Design;
use super::error::PlanError;
use super::levels::Levels;
use super::record::Record;
use super::settings::{FirstSeed, Given, GivenLevels, Overfull, SearchSettings, Settings};
use super::space::Plan;
use super::value_set::ValueSet;
use crate::model::{Coded, Label, Mark, Parameter, Point};

/// Earlier releases know neither `within` nor the status that it gives.
const FORMAT_OF_WITHIN: u64 = 3;

/// A checked search, as a manifest stores it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ThresholdQuestion {
    #[serde(flatten)]
    pub aim: ThresholdAim,
    #[serde(flatten)]
    pub keys: Record,
    /// The levels of the varied parameter, in every scenario that has none of its own.
    pub candidates: ValueSet,
}

/// The combinations of the parameters that a search does not vary.
pub struct Combinations {
    /// The plan that gave them, which knows what it had to leave out.
    pub plan: Plan,
    /// In order, each with the varied parameter at its least candidate.
    pub points: Vec<Point>,
}

impl ThresholdQuestion {
    /// Checks a search. It chooses its own runs, so the settings' keys about runs are left out.
    pub fn new(aim: ThresholdAim, settings: Settings) -> Result<(Self, Combinations), PlanError> {
        let mut settings = Settings {
            runs: None,
            seeds: None,
            margin: None,
            metric: None,
            summary_only: false,
            by_row: false,
            ..settings
        };
        check_keys(&aim, &settings)?;
        check_that_candidates_fit(aim.vary, &settings)?;
        let plan = Plan::new(&with_stand_ins(&aim, &settings))?;
        check_size(&aim, &plan)?;

        let candidates = match settings.get(aim.vary) {
            Some(given) => given.clone(),
            None => default_candidates(&aim, &plan, &settings)?,
        };
        settings.levels.insert(aim.vary, candidates.clone());
        settings.runs = Some(aim.max_runs.into());
        if let Some(first_seed) = &mut settings.first_seed {
            // The plan may have drawn it at random, which is not to happen twice.
            first_seed.value = FirstSeed::Seed(plan.record().first_seed);
        }
        let question =
            Self { aim, keys: Record::checked(&settings)?, candidates: candidates.value.set };

        let points = plan.points().filter_map(|point| question.at_least_candidate(point)).collect();
        let combinations = Combinations { plan, points };
        check_combinations(&question.aim, &combinations.points, &settings)?;
        Ok((question, combinations))
    }

    /// Settings that ask this question again, beside the table if there was one.
    pub fn settings(&self, table: Option<Arc<Design>>) -> Settings {
        let ThresholdAim { vary, goal, ref targets, max_runs, within } = self.aim;
        let threshold = SearchSettings {
            vary: Some(vary.into()),
            targets: Some(targets.clone().into()),
            goal: Some(goal.into()),
            max_runs: Some(max_runs.into()),
            within: within.map(Given::from),
        };
        let mut settings = self.keys.settings(table);
        if self.candidates.len() == 1 {
            // A single candidate would be refused. It came from searching all that fits on a full map.
            settings.levels.remove(&vary);
        }
        // A search over all that fits has candidates that some combinations have no place for.
        Settings { threshold, runs: None, overfull: Overfull::Skip, ..settings }
    }

    /// The oldest folder format that can hold it.
    pub fn format_version(&self) -> u64 {
        let least = if self.aim.within.is_some() { FORMAT_OF_WITHIN } else { 1 };
        self.keys.format_version().max(least)
    }
}

/// The same levels with only one of their values, which `pick` chooses.
fn with_one_value(given: &Given<Levels>, pick: fn(&ValueSet) -> u64) -> Given<Levels> {
    let value = Levels { set: ValueSet::single(pick(&given.value.set)), ..given.value };
    Given { value, origin: given.origin.clone() }
}

/// Settings whose points are the combinations of the other parameters. In each, the varied one has
/// a single value that is as small as its map allows.
fn with_stand_ins(aim: &ThresholdAim, settings: &Settings) -> Settings {
    let replace = |own: &mut GivenLevels| match stand_in(aim, own, settings) {
        Some(value) => own.insert(aim.vary, value),
        None => own.remove(&aim.vary),
    };
    let mut changed = settings.clone();
    if changed.scenarios.is_empty() {
        replace(&mut changed.levels);
    } else {
        changed.levels.remove(&aim.vary);
        for scenario in &mut changed.scenarios {
            replace(&mut scenario.levels);
        }
    }
    changed
}

/// The single value of the varied parameter beside `own`, the levels of a scenario or of the top
/// level. There is none if the maps give it.
fn stand_in(aim: &ThresholdAim, own: &GivenLevels, settings: &Settings) -> Option<Given<Levels>> {
    let vary = aim.vary;
    let maps: Vec<Label> = match own.get(&Parameter::Map) {
        Some(maps) => maps.value.set.iter().map(|code| Label::from_code(code as u32)).collect(),
        None => settings.labels_of(Parameter::Map).collect(),
    };
    let people_drawn_on = |map: &Label| Some(map.drawing()?.count(Mark::Person(vary.kind()?)));
    let people_drawn: Vec<u32> = maps.iter().filter_map(people_drawn_on).collect();
    let code = match (people_drawn.iter().max(), own.get(&vary).or(settings.get(vary))) {
        // A population that is left out is the number that each map has drawn on it.
        (Some(_), _) if people_drawn.len() == maps.len() => return None,
        (Some(&most), _) => most.into(),
        (None, Some(given)) => return Some(with_one_value(given, ValueSet::min)),
        (None, None) => aim.lowest_code(),
    };
    Some(Levels::from(ValueSet::single(code)).into())
}
