//! What a threshold search is asked: which parameter to vary, for what goal, and where.

use serde::{Deserialize, Serialize};

use super::{Overfull, Plan, PlanError, Record, Settings, ValueSet, check};
use crate::model::{Parameter, Point};

/// The most rows in one search. Their probes are held in memory.
const MAX_ROWS: u64 = 10_000;

/// The figure that is to reach a target: a mean of values from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Goal {
    HumansWin,
    ZombiesWin,
    /// The share of the victims who are never bitten.
    VictimsSaved,
}

impl Goal {
    pub const ALL: [Self; 3] = [Self::HumansWin, Self::ZombiesWin, Self::VictimsSaved];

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
pub struct Aim {
    /// One of [`Aim::VARIABLE`].
    #[serde(with = "by_name")]
    pub vary: Parameter,
    pub goal: Goal,
    /// In ascending order, each above 0 and below 1.
    pub targets: Vec<f64>,
    /// The most games for one row.
    pub max_runs: u64,
}

impl Aim {
    pub const VARIABLE: [Parameter; 4] =
        [Parameter::Zombies, Parameter::Victims, Parameter::Hunters, Parameter::Turns];

    /// The targets as their flag takes them.
    pub fn target_list(&self) -> String {
        self.targets.iter().map(f64::to_string).collect::<Vec<_>>().join(",")
    }
}

/// A checked search, as a manifest stores it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Question {
    #[serde(flatten)]
    pub aim: Aim,
    #[serde(flatten)]
    pub keys: Record,
    pub candidates: ValueSet,
}

impl Question {
    /// Also gives the combinations of the other parameters, as a plan in which the varied one is
    /// at its least candidate. The settings' keys about runs are left out.
    pub fn new(aim: Aim, settings: Settings) -> Result<(Self, Plan), PlanError> {
        let settings =
            Settings { runs: None, seeds: None, margin: None, summary_only: false, ..settings };
        check_keys(&aim, &settings)?;
        let with = |values: ValueSet| {
            let mut settings = settings.clone();
            let origin = check::origin(settings.get(aim.vary)).clone();
            settings.set(aim.vary, super::Given { value: values, origin });
            settings
        };
        let given = settings.get(aim.vary).map(|given| &given.value);
        let least = given.map_or(u64::from(needs_a_victim(&aim)), ValueSet::min);
        if let Some(given) = given.filter(|_| settings.overfull == Overfull::Error) {
            Plan::new(&with(ValueSet::single(given.max())))?;
        }
        let others = Plan::new(&with(ValueSet::single(least)))?;
        check_rows(&aim, &others, &settings)?;

        let most = || others.points().map(|point| room(aim.vary, point)).max().unwrap_or(least);
        let candidates = match given {
            Some(given) => given.clone(),
            None => ValueSet::range(least, most()).map_err(PlanError::new)?,
        };
        let runs = Some(aim.max_runs.into());
        let keys = check::record(&Settings { runs, ..with(candidates.clone()) })?;
        Ok((Self { aim, keys, candidates }, others))
    }

    /// How many of the candidates fit on the map beside a combination's other people.
    pub fn fitting(&self, others: Point) -> u64 {
        let room = room(self.aim.vary, others);
        match self.candidates.max() <= room {
            true => self.candidates.len(),
            false => self.candidates.iter().take_while(|&value| value <= room).count() as u64,
        }
    }

    /// The combination with the candidate at a place below [`fitting`](Self::fitting).
    pub fn candidate(&self, others: Point, place: u64) -> Point {
        self.at(others, self.candidates.get(place) as u32).expect("the candidate fits")
    }

    /// The combination with the varied parameter at a value, if that fits on the map.
    pub fn at(&self, others: Point, value: u32) -> Option<Point> {
        let mut values = others.values();
        values[self.aim.vary as usize] = value;
        Point::from_values(values).ok()
    }
}

fn needs_a_victim(aim: &Aim) -> bool {
    (aim.vary, aim.goal) == (Parameter::Victims, Goal::VictimsSaved)
}

/// The greatest value that the varied parameter can have beside the others.
fn room(vary: Parameter, point: Point) -> u64 {
    match vary {
        Parameter::Turns => u64::MAX,
        _ => (point.setup.map_size.pow(2) - point.setup.people() + point.get(vary)).into(),
    }
}

fn check_keys(&Aim { vary, .. }: &Aim, settings: &Settings) -> Result<(), PlanError> {
    if let Some(table) = settings.points.as_ref().filter(|t| t.value.columns.contains(&vary)) {
        let message = format!("`{vary}` is varied, so it cannot be a column of the table");
        return Err(PlanError::new(message).at(&table.origin).help("remove that column"));
    }
    if let Some(population) = settings.population.as_ref().filter(|_| vary != Parameter::Turns) {
        let message = format!("`population` would fix the number of {vary}, which is varied");
        return Err(PlanError::new(message).at(&population.origin).help("remove `population`"));
    }
    let example = "as in `-t 0-1000`";
    match settings.get(vary) {
        None if vary == Parameter::Turns => Err(PlanError::new("--vary turns needs candidates")
            .help(format!("list the turn limits to choose among, {example}"))),
        Some(given) if given.value.len() == 1 => {
            Err(PlanError::new(format!("`{vary}` is varied, but has only one candidate"))
                .at(&given.origin)
                .help(match vary {
                    Parameter::Turns => format!("give it a range, {example}"),
                    _ => "give it a range, or leave it out to search all that fits".to_owned(),
                }))
        }
        _ => Ok(()),
    }
}

fn check_rows(aim: &Aim, others: &Plan, settings: &Settings) -> Result<(), PlanError> {
    let rows = others.point_count().saturating_mul(aim.targets.len() as u64);
    if rows > MAX_ROWS {
        return Err(PlanError::new(format!("{rows} thresholds are past the limit of {MAX_ROWS}"))
            .help("give the other parameters fewer values, or explore them with `sample`"));
    }
    if aim.goal == Goal::VictimsSaved && others.points().any(|point| point.setup.victims == 0) {
        return Err(PlanError::new("--goal victims_saved needs a victim at every point")
            .at(check::origin(settings.get(Parameter::Victims)))
            .help("start `victims` from 1"));
    }
    Ok(())
}

mod by_name {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    use super::{Aim, Parameter};

    pub fn serialize<S: Serializer>(vary: &Parameter, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(vary.name())
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<Parameter, D::Error> {
        let name = String::deserialize(from)?;
        let known = Aim::VARIABLE.into_iter().find(|vary| vary.name() == name);
        known.ok_or_else(|| Error::custom(format!("`{name}` cannot be varied")))
    }
}
