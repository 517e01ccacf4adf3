//! What a threshold search is asked: which parameter to vary, for what goal, and where.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::check;
use super::design::Design;
use super::error::PlanError;
use super::levels::Levels;
use super::record::Record;
use super::settings::{FirstSeed, Given, GivenLevels, Overfull, SearchSettings, Settings};
use super::space::Plan;
use super::value_set::{Span, ValueSet};
use crate::message::Advice;
use crate::model::{Coded, Domain, Label, MILLION, Mark, Parameter, Point, Setup};

/// The most answers of one search. Their probes are held in memory.
const MAX_ANSWERS: u64 = 10_000;
/// A chance with no candidates is tried in steps of 0.01.
const CHANCE_STEP: u64 = MILLION as u64 / 100;
/// Earlier releases know neither `within` nor the status that it gives.
const FORMAT_OF_WITHIN: u64 = 3;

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
    /// The numbers, but for the size of the map, on which everything else depends.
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
    fn lowest_code(&self) -> u64 {
        match (self.vary, self.goal) {
            (Parameter::Victims, Goal::VictimsSaved) => 1,
            _ => u64::from(*self.vary.range().start()),
        }
    }
}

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

/// The candidates that can be played in one combination, in ascending order.
pub struct Candidates {
    /// Their codes, among those that do not fit on the map.
    all: ValueSet,
    too_small: u64,
    fitting: u64,
}

impl Candidates {
    pub fn len(&self) -> u64 {
        self.fitting
    }

    /// The code at an index below [`len`](Self::len).
    pub fn get(&self, index: u64) -> u32 {
        self.all.get(self.too_small + index) as u32
    }

    /// The codes of the least and the greatest, unless none fits.
    pub fn ends(&self) -> Option<(u32, u32)> {
        let last = self.fitting.checked_sub(1)?;
        Some((self.get(0), self.get(last)))
    }

    /// How many more were asked for, and do not fit on the map.
    pub fn skipped(&self) -> u64 {
        self.all.len() - self.fitting
    }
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
        let plan = Plan::new(&with_a_stand_in(&aim, &settings))?;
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
        question.check_combinations(&combinations.points, &settings)?;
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
            // Only a search over all that fits on a full map has one, and it cannot be asked for.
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

    /// The candidates of the top level, as their flag takes them.
    pub fn candidate_list(&self) -> String {
        self.candidate_list_in(Label::NONE)
    }

    /// The candidates of one scenario, in the same form.
    pub fn candidate_list_in(&self, scenario: Label) -> String {
        self.levels_in(scenario).show(self.aim.vary)
    }

    fn levels_in(&self, scenario: Label) -> Levels {
        let (keys, vary) = (&self.keys, self.aim.vary);
        let top_level = keys.parameters.get(&vary).and_then(|source| source.levels());
        let levels = keys.levels_in(scenario, vary).or(top_level);
        levels.cloned().unwrap_or_else(|| self.candidates.clone().into())
    }

    /// The candidates on a combination's map. Its own value of the varied parameter does not count.
    pub fn candidates_for(&self, others: Point) -> Candidates {
        let (vary, levels) = (self.aim.vary, self.levels_in(others.setup.scenario));
        let all = if levels.is_density {
            let counts = levels.on_map(others.setup.open_cells()).into_iter().map(u64::from);
            ValueSet::of(counts).unwrap_or(levels.set)
        } else {
            levels.set
        };
        let count_below = |limit: u64| {
            if all.max() < limit {
                return all.len();
            }
            all.iter().take_while(|&code| code < limit).count() as u64
        };
        let too_small = count_below(others.setup.least(vary).into());
        let not_too_large =
            greatest_code(vary, &others.setup).map_or(0, |most| count_below(most + 1));
        Candidates { too_small, fitting: not_too_large.saturating_sub(too_small), all }
    }

    /// The combination with the varied parameter at a code, if that fits on the map.
    pub fn at(&self, others: Point, code: u32) -> Option<Point> {
        Point::from_codes(&others.codes().with(self.aim.vary, code)).ok()
    }

    /// The point that stands for a combination, unless no candidate fits there.
    pub fn at_least_candidate(&self, others: Point) -> Option<Point> {
        let (least, _) = self.candidates_for(others).ends()?;
        self.at(others, least)
    }

    /// Whether a combination's map has no cell left for one more of what is varied, at this code.
    pub fn fills_the_map(&self, others: Point, code: u32) -> bool {
        self.aim.vary.domain() == Domain::Cells && others.setup.most(self.aim.vary) == Some(code)
    }

    fn check_combinations(&self, points: &[Point], settings: &Settings) -> Result<(), PlanError> {
        let ThresholdAim { vary, goal, .. } = self.aim;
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
}

/// The greatest code that the varied parameter can have beside the others, if any fits.
fn greatest_code(vary: Parameter, setup: &Setup) -> Option<u64> {
    match vary.domain() {
        Domain::Cells => setup.most(vary).map(u64::from),
        domain => Some(u64::from(*domain.range().end())),
    }
}

/// A count runs over all that fits on some map, and a chance from 0 to 1.
fn default_candidates(
    aim: &ThresholdAim,
    plan: &Plan,
    settings: &Settings,
) -> Result<Given<Levels>, PlanError> {
    let mut in_scenarios = settings.scenarios.iter().filter_map(|it| it.levels.get(&aim.vary));
    if aim.vary == Parameter::Turns
        && let Some(limits) = in_scenarios.next()
    {
        // Every scenario has turn limits of its own, so these are never played.
        return Ok(limits.clone());
    }
    let from = aim.lowest_code();
    let greatest = plan.points().filter_map(|point| greatest_code(aim.vary, &point.setup)).max();
    let to = greatest.unwrap_or(from).max(from);
    let step = if aim.vary.domain() == Domain::Chance { CHANCE_STEP } else { 1 };
    let codes = ValueSet::new(vec![Span { from, to, step }]).map_err(PlanError::new)?;
    Ok(Levels::from(codes).into())
}

/// The same levels with only one of their values, which `pick` chooses.
fn only(given: &Given<Levels>, pick: fn(&ValueSet) -> u64) -> Given<Levels> {
    let value = Levels { set: ValueSet::single(pick(&given.value.set)), ..given.value };
    Given { value, origin: given.origin.clone() }
}

/// Settings whose points are the combinations of the other parameters. In each, the varied one has
/// a single value that is as small as its map allows.
fn with_a_stand_in(aim: &ThresholdAim, settings: &Settings) -> Settings {
    let vary = aim.vary;
    let stand_in = |own: &GivenLevels| -> Option<Given<Levels>> {
        let maps: Vec<Label> = match own.get(&Parameter::Map) {
            Some(maps) => maps.value.set.iter().map(|code| Label::from_code(code as u32)).collect(),
            None => settings.labels_of(Parameter::Map).collect(),
        };
        let drawn_on = |map: &Label| Some(map.drawing()?.count(Mark::Person(vary.kind()?)));
        let drawn: Vec<u32> = maps.iter().filter_map(drawn_on).collect();
        let code = match (drawn.iter().max(), own.get(&vary).or(settings.get(vary))) {
            // A population that is left out is the number that each map has drawn on it.
            (Some(_), _) if drawn.len() == maps.len() => return None,
            (Some(&most_drawn), _) => most_drawn.into(),
            (None, Some(given)) => return Some(only(given, ValueSet::min)),
            (None, None) => aim.lowest_code(),
        };
        Some(Levels::from(ValueSet::single(code)).into())
    };
    let replace = |levels: &mut GivenLevels| {
        let value = stand_in(levels);
        levels.remove(&vary);
        levels.extend(value.map(|value| (vary, value)));
    };

    let mut changed = settings.clone();
    if changed.scenarios.is_empty() {
        replace(&mut changed.levels);
    } else {
        changed.levels.remove(&vary);
        changed.scenarios.iter_mut().for_each(|scenario| replace(&mut scenario.levels));
    }
    changed
}

/// Unless `overfull` skips them, candidates that cannot be played are refused as in a sweep.
fn check_that_candidates_fit(vary: Parameter, settings: &Settings) -> Result<(), PlanError> {
    if settings.overfull == Overfull::Skip {
        return Ok(());
    }
    for pick in [ValueSet::max, ValueSet::min] {
        let mut at_one_end = settings.clone();
        let in_scenarios = at_one_end.scenarios.iter_mut().map(|scenario| &mut scenario.levels);
        for levels in in_scenarios.chain([&mut at_one_end.levels]) {
            levels.entry(vary).and_modify(|given| *given = only(given, pick));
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

fn check_keys(aim: &ThresholdAim, settings: &Settings) -> Result<(), PlanError> {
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

fn check_size(aim: &ThresholdAim, combinations: &Plan) -> Result<(), PlanError> {
    let answers = combinations.point_count().saturating_mul(aim.targets.len() as u64);
    if answers <= MAX_ANSWERS {
        return Ok(());
    }
    Err(PlanError::new(format!("{answers} thresholds are past the limit of {MAX_ANSWERS}"))
        .help("give the other parameters fewer values, or explore them with `sample`"))
}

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
