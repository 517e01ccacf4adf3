//! What a threshold search is asked: which parameter to vary, for what goal, and where.

use serde::{Deserialize, Serialize};

use super::check;
use super::error::PlanError;
use super::levels::Levels;
use super::record::Record;
use super::settings::{Given, Overfull, Settings};
use super::space::Plan;
use super::value_set::{Span, ValueSet};
use crate::message::Advice;
use crate::model::{Domain, MILLION, Parameter, Point};

/// The most rows in one search. Their probes are held in memory.
const MAX_ROWS: u64 = 10_000;
/// A chance with no candidates is tried in steps of 0.01.
const CHANCE_STEP: u64 = MILLION as u64 / 100;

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

/// What a search has beyond the keys of a config.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ThresholdAim {
    /// One of [`ThresholdAim::variables`].
    #[serde(with = "by_name")]
    pub vary: Parameter,
    pub goal: Goal,
    /// In ascending order, each above 0 and below 1.
    pub targets: Vec<f64>,
    /// The most games for one row.
    pub max_runs: u64,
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
}

/// A checked search, as a manifest stores it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ThresholdQuestion {
    #[serde(flatten)]
    pub aim: ThresholdAim,
    #[serde(flatten)]
    pub keys: Record,
    /// The levels of the varied parameter.
    pub candidates: ValueSet,
}

impl ThresholdQuestion {
    /// Also gives the combinations of the other parameters, as a plan in which the varied one is
    /// at its least candidate. The settings' keys about runs are left out.
    pub fn new(aim: ThresholdAim, settings: Settings) -> Result<(Self, Plan), PlanError> {
        let (runs, seeds, margin) = Default::default();
        let settings =
            Settings { runs, seeds, margin, summary_only: false, by_row: false, ..settings };
        check_keys(&aim, &settings)?;
        let given = settings.get(aim.vary).map(|given| &given.value);
        let with = |set: ValueSet| {
            let mut settings = settings.clone();
            let value = Levels { set, is_density: given.is_some_and(|given| given.is_density) };
            let origin = check::origin(settings.get(aim.vary)).clone();
            settings.levels.insert(aim.vary, Given { value, origin });
            settings
        };
        let needs_a_victim = (aim.vary, aim.goal) == (Parameter::Victims, Goal::VictimsSaved);
        let lowest = u64::from(*aim.vary.range().start()).max(needs_a_victim.into());
        let from = given.map_or(lowest, |given| given.set.min());
        if let Some(given) = given.filter(|_| settings.overfull == Overfull::Error) {
            Plan::new(&with(ValueSet::single(given.set.max())))?;
        }
        let others = Plan::new(&with(ValueSet::single(from)))?;
        check_rows(&aim, &others, &settings)?;

        let candidates = match given {
            Some(given) => given.set.clone(),
            None => {
                let to = others.points().map(|point| room(aim.vary, point)).max().unwrap_or(from);
                let step = if aim.vary.domain() == Domain::Chance { CHANCE_STEP } else { 1 };
                ValueSet::new(vec![Span { from, to, step }]).map_err(PlanError::new)?
            }
        };
        let runs = Some(aim.max_runs.into());
        let keys = Record::checked(&Settings { runs, ..with(candidates.clone()) })?;
        Ok((Self { aim, keys, candidates }, others))
    }

    /// The candidates as their flag takes them.
    pub fn candidate_list(&self) -> String {
        self.levels().show(self.aim.vary)
    }

    fn levels(&self) -> Levels {
        Levels { set: self.candidates.clone(), is_density: self.keys.is_density(self.aim.vary) }
    }

    /// The codes of the candidates on a combination's map, and how many of them fit there.
    pub fn candidates_for(&self, others: Point) -> (ValueSet, u64) {
        let codes = match self.levels() {
            Levels { set, is_density: false } => set,
            densities => {
                let counts = densities.on_map(others.setup.open_cells()).into_iter().map(u64::from);
                ValueSet::of(counts).unwrap_or(densities.set)
            }
        };
        let room = room(self.aim.vary, others);
        let fitting = match codes.max() <= room {
            true => codes.len(),
            false => codes.iter().take_while(|&code| code <= room).count() as u64,
        };
        (codes, fitting)
    }

    /// The combination with the varied parameter at a code, if that fits on the map.
    pub fn at(&self, others: Point, code: u32) -> Option<Point> {
        Point::from_codes(&others.codes().with(self.aim.vary, code)).ok()
    }
}

/// The greatest code that the varied parameter can have beside the others.
fn room(vary: Parameter, point: Point) -> u64 {
    match vary.domain() {
        Domain::Cells => (point.setup.spare_cells() as u32 + point.get(vary)).into(),
        domain => (*domain.range().end()).into(),
    }
}

fn check_keys(
    &ThresholdAim { vary, .. }: &ThresholdAim,
    settings: &Settings,
) -> Result<(), PlanError> {
    if let Some(table) = settings.points.as_ref().filter(|t| t.value.columns.contains(&vary)) {
        let message = format!("`{vary}` is varied, so it cannot be a column of the table");
        return Err(PlanError::new(message).at(&table.origin).help("remove that column"));
    }
    let is_population = Parameter::POPULATIONS.contains(&vary);
    if let Some(population) = settings.population.as_ref().filter(|_| is_population) {
        let message = format!("`population` would fix the number of {vary}, which is varied");
        return Err(PlanError::new(message).at(&population.origin).help("remove `population`"));
    }
    let choose = Advice::set("choose among turn limits", "turns", "0-1000");
    match settings.get(vary) {
        None if vary == Parameter::Turns => {
            Err(PlanError::new("`turns` is varied, and needs candidates").help(choose))
        }
        Some(given) if given.value.set.len() == 1 => {
            Err(PlanError::new(format!("`{vary}` is varied, but has only one candidate"))
                .at(&given.origin)
                .help(match vary {
                    Parameter::Turns => choose,
                    _ => "give it a range, or leave it out to search all that fits".into(),
                }))
        }
        _ => Ok(()),
    }
}

fn check_rows(aim: &ThresholdAim, others: &Plan, settings: &Settings) -> Result<(), PlanError> {
    let rows = others.point_count().saturating_mul(aim.targets.len() as u64);
    if rows > MAX_ROWS {
        return Err(PlanError::new(format!("{rows} thresholds are past the limit of {MAX_ROWS}"))
            .help("give the other parameters fewer values, or explore them with `sample`"));
    }
    if aim.goal == Goal::VictimsSaved && others.points().any(|point| point.setup.victims == 0) {
        return Err(PlanError::new("the goal victims_saved needs a victim at every point")
            .at(check::origin(settings.get(Parameter::Victims)))
            .help("start `victims` from 1"));
    }
    Ok(())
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
