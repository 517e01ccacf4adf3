//! Setups and points: what makes one playable, and how it is shown and stored.

use std::fmt;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::choices::{Edges, Outbreak, Rules};
use super::drawing::{Drawing, Mark};
use super::labels::{Labels, NamedMap, PlanLabels};
use super::map::Kind;
use super::parameter::{Codes, Parameter, Setup};
use super::value::{Coded, MAP_SIZES, Value};

/// The largest seed: a spreadsheet keeps 15 digits exactly.
pub const MAX_SEED: u64 = 999_999_999_999_999;

/// Why a [`Setup`] cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// The map's side is out of range.
    #[error("map_size is {0}, but must be from {min} to {max}", min = MAP_SIZES.start(), max = MAP_SIZES.end())]
    MapSize(u32),
    /// There are more people than cells.
    #[error(
        "{zombies} zombies + {victims} victims + {hunters} hunters = {people} people, \
         but a {map_size}×{map_size} map has only {cells} cells",
        people = u64::from(*zombies) + u64::from(*victims) + u64::from(*hunters),
        cells = map_size * map_size
    )]
    #[allow(missing_docs)]
    Overfull { map_size: u32, zombies: u32, victims: u32, hunters: u32 },
    /// The people fit on the map, but not beside the obstacles.
    #[error(
        "{people} people + {obstacles} obstacles need {needed} cells, \
         but a {map_size}×{map_size} map has only {cells}",
        needed = people + obstacles,
        cells = map_size * map_size
    )]
    #[allow(missing_docs)]
    TooManyObstacles { map_size: u32, people: u32, obstacles: u32 },
    /// On a torus of side 2, a cell's left and right neighbours would be the same cell.
    #[error("a map that wraps needs a side of 3 or more, and this one has 2")]
    NarrowTorus,
    /// A parameter was given a value that it cannot take.
    #[error("{0} must be {domain}", domain = .0.domain())]
    Value(Parameter),
    /// The turn limit belongs to a [`Point`], and was given to a setup.
    #[error("a setup has no turn limit: give it to `play_until`")]
    Turns,
    /// The `original` rules were joined with this reading, off its default.
    #[error("the original rules cannot go with another `{0}`: they have their own answer to that")]
    ReadingOfOriginal(Parameter),
    /// A drawn map was joined with another `map_size`, or with `outbreak = "centre"`.
    #[error("the map `{map}` settles `{parameter}`, so the two cannot be joined")]
    #[allow(missing_docs)]
    SettledByMap { map: &'static str, parameter: Parameter },
    /// A population is smaller than the number of such people that are drawn on the map.
    #[error("`{population}` is {total}, but the map `{map}` has {drawn} drawn on it")]
    #[allow(missing_docs)]
    FewerThanDrawn { map: &'static str, population: Parameter, total: u32, drawn: u32 },
    /// More people or obstacles are to start on a drawn map's cells of one letter than it has.
    #[error("{needed} are to start on the `{letter}` cells of the map `{map}`, which has {cells}")]
    #[allow(missing_docs)]
    MapOverfull { map: &'static str, letter: char, needed: u32, cells: u32 },
}

impl Setup {
    /// Checks that the people fit on a `map_size` × `map_size` map. Every assumption has its
    /// default.
    pub fn new(
        rules: Rules,
        map_size: u32,
        zombies: u32,
        victims: u32,
        hunters: u32,
    ) -> Result<Self, SetupError> {
        let usual = Self::unchecked(&Codes::default());
        Self { rules, map_size, zombies, victims, hunters, ..usual }.checked()
    }

    /// This setup with one parameter changed.
    ///
    /// ```
    /// use zombie_sweep::{Parameter, Rules, Setup, Value};
    ///
    /// let town = Setup::new(Rules::Statement, 20, 20, 300, 20)?;
    /// let torus = town.with(Parameter::Edges, "wrap")?.with(Parameter::BiteChance, 0.25)?;
    /// assert_eq!(torus.value(Parameter::BiteChance), Value::Real(0.25));
    /// assert!(town.with(Parameter::Obstacles, 61).is_err());
    /// # Ok::<(), zombie_sweep::SetupError>(())
    /// ```
    pub fn with(self, parameter: Parameter, value: impl Into<Value>) -> Result<Self, SetupError> {
        if parameter == Parameter::Turns {
            return Err(SetupError::Turns);
        }
        let value = value.into();
        if value == self.value(parameter) {
            return Ok(self);
        }
        let code = parameter.domain().code(value).ok_or(SetupError::Value(parameter))?;
        Self::unchecked(&self.codes().with(parameter, code)).checked()
    }

    /// A parameter's value. The turn limit's is [`Value::Undefined`], and so is that of the map
    /// or the scenario if there is none.
    pub fn value(&self, parameter: Parameter) -> Value {
        match parameter {
            Parameter::Turns => Value::Undefined,
            _ => parameter.value(self.codes()[parameter]),
        }
    }

    /// The rule set.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The side of the map.
    pub fn map_size(&self) -> u32 {
        self.map_size
    }

    /// How many people of a kind the game starts with.
    pub fn population(&self, kind: Kind) -> u32 {
        match kind {
            Kind::Zombie => self.zombies,
            Kind::Victim => self.victims,
            Kind::Hunter => self.hunters,
        }
    }

    /// Its drawn map as lines of text, the top one first. The open square has none.
    pub fn picture(&self) -> Option<String> {
        self.drawing().map(Drawing::to_string)
    }

    /// The picture of its map, unless that is the open square.
    #[inline]
    pub(crate) fn drawing(&self) -> Option<&'static Drawing> {
        self.map.drawing()
    }

    /// The cells that are not walls, of which a density is a share.
    pub(crate) fn open_cells(&self) -> u32 {
        self.map_size.pow(2) - self.drawing().map_or(0, |drawing| drawing.count(Mark::Wall))
    }

    /// This setup with the labels that another plan has for its scenario and its map, if that
    /// plan has both.
    pub(crate) fn adopted_by(self, labels: PlanLabels) -> Option<Self> {
        let scenario = labels.scenarios.adopt(self.scenario)?;
        Some(Self { scenario, map: labels.maps.adopt(self.map)?, ..self })
    }

    #[inline]
    pub(crate) fn checked(self) -> Result<Self, SetupError> {
        let Self { map_size, obstacles, zombies, victims, hunters, .. } = self;
        if !MAP_SIZES.contains(&map_size) {
            Err(SetupError::MapSize(map_size))
        } else if self.edges == Edges::Wrap && map_size < 3 {
            Err(SetupError::NarrowTorus)
        } else if let Some(drawing) = self.drawing() {
            self.check_against(drawing)?;
            self.check_readings().map(|()| self)
        } else if zombies.saturating_add(victims).saturating_add(hunters) > map_size.pow(2) {
            Err(SetupError::Overfull { map_size, zombies, victims, hunters })
        } else if self.spare_cells() < 0 {
            Err(SetupError::TooManyObstacles { map_size, people: self.people(), obstacles })
        } else {
            self.check_readings().map(|()| self)
        }
    }

    #[inline]
    pub(crate) fn check_readings(&self) -> Result<(), SetupError> {
        if self.rules == Rules::Original
            && let Some((reading, _)) = self.departures().find(|(it, _)| it.is_reading())
        {
            return Err(SetupError::ReadingOfOriginal(reading));
        }
        Ok(())
    }

    fn check_against(&self, drawing: &Drawing) -> Result<(), SetupError> {
        let map = self.map.name().unwrap_or_default();
        if self.map_size != drawing.side() {
            return Err(SetupError::SettledByMap { map, parameter: Parameter::MapSize });
        }
        if self.outbreak == Outbreak::Centre {
            return Err(SetupError::SettledByMap { map, parameter: Parameter::Outbreak });
        }
        for (kind, population) in Kind::ALL.into_iter().zip(Parameter::POPULATIONS) {
            let (total, drawn) = (self.population(kind), drawing.count(Mark::Person(kind)));
            if total < drawn {
                return Err(SetupError::FewerThanDrawn { map, population, total, drawn });
            }
        }
        for mark in Kind::ALL.map(Mark::Zone).into_iter().chain([Mark::Open]) {
            let (needed, cells) = (self.placed_on(drawing, mark), drawing.count(mark));
            if needed > cells {
                return Err(SetupError::MapOverfull { map, letter: mark.letter(), needed, cells });
            }
        }
        Ok(())
    }

    /// How many people and obstacles are placed at random on a drawing's cells of one mark.
    fn placed_on(&self, drawing: &Drawing, mark: Mark) -> u32 {
        let kinds = Kind::ALL.into_iter().filter(|&kind| drawing.start_of(kind) == mark);
        let not_drawn =
            |kind| self.population(kind).saturating_sub(drawing.count(Mark::Person(kind)));
        let obstacles = if mark == Mark::Open { self.obstacles } else { 0 };
        kinds.map(not_drawn).fold(obstacles, u32::saturating_add)
    }

    /// The least value that a population or `obstacles` can have: the number that are drawn.
    pub(crate) fn least(&self, parameter: Parameter) -> u32 {
        match (self.drawing(), parameter.kind()) {
            (Some(drawing), Some(kind)) => drawing.count(Mark::Person(kind)),
            _ => *parameter.range().start(),
        }
    }

    /// The greatest value that a population or `obstacles` can have beside the others, unless
    /// they overfill the map by themselves.
    #[inline]
    pub(crate) fn most(&self, parameter: Parameter) -> Option<u32> {
        match self.drawing() {
            Some(drawing) => self.most_on(drawing, parameter),
            None => (self.spare_cells() + self.codes()[parameter] as i32).try_into().ok(),
        }
    }

    fn most_on(&self, drawing: &Drawing, parameter: Parameter) -> Option<u32> {
        let least = self.least(parameter);
        let fewest = Self::unchecked(&self.codes().with(parameter, least));
        let spare = |mark| drawing.count(mark).checked_sub(fewest.placed_on(drawing, mark));
        for mark in Kind::ALL.map(Mark::Zone).into_iter().chain([Mark::Open]) {
            spare(mark)?;
        }
        Some(least + spare(parameter.kind().map_or(Mark::Open, |kind| drawing.start_of(kind)))?)
    }

    pub(crate) fn people(&self) -> u32 {
        self.zombies + self.victims + self.hunters
    }

    /// The cells that start empty. If it is negative, the setup is overfull.
    pub(crate) fn spare_cells(&self) -> i32 {
        self.open_cells() as i32 - (self.people() + self.obstacles) as i32
    }

    /// The assumptions and readings that are off their defaults, with their codes.
    #[inline]
    pub(crate) fn departures(&self) -> impl Iterator<Item = (Parameter, u32)> + use<> {
        let codes = self.codes();
        let assumptions = Parameter::all().filter(|parameter| parameter.is_assumption());
        assumptions.map(move |it| (it, codes[it])).filter(|(it, code)| it.default() != Some(*code))
    }

    /// About how many cells and people a [`Game`](super::Game) looks at in a turn.
    pub(crate) fn plain_turn_cost(&self) -> u32 {
        self.map_size.pow(2) + 10 * self.people()
    }
}

impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { rules, map_size, zombies, victims, hunters, .. } = self;
        if let Some(scenario) = self.scenario.name() {
            write!(f, "scenario {scenario}, ")?;
        }
        write!(f, "zombies {zombies}, victims {victims}, hunters {hunters}, ")?;
        match self.map.name() {
            Some(map) => write!(f, "map {map}, {rules} rules")?,
            None => write!(f, "{map_size}×{map_size} map, {rules} rules")?,
        }
        self.departures().try_for_each(|(it, code)| write!(f, ", {it} {}", it.value(code)))
    }
}

/// An optional parameter is written only when it is off its default, so the first release's JSON
/// stands. A map is written with its picture.
impl Serialize for Setup {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut entries = serde_json::Map::new();
        for parameter in Parameter::all().filter(|&parameter| parameter != Parameter::Turns) {
            if parameter.is_optional() && parameter.default() == Some(self.codes()[parameter]) {
                continue;
            }
            let value = match parameter {
                Parameter::Map => serde_json::json!(self.map.named_map()),
                _ => self.value(parameter).to_json(),
            };
            entries.insert(parameter.name().to_owned(), value);
        }
        entries.serialize(serializer)
    }
}

/// A scenario or a map that is read back belongs to no plan. It gives the same games, but the setup
/// equals the plan's only if that plan has no other scenario or map.
impl<'de> Deserialize<'de> for Setup {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let entries = serde_json::Map::deserialize(deserializer)?;
        let mut codes = Codes::default();
        for parameter in Parameter::all().filter(|&parameter| parameter != Parameter::Turns) {
            let code = match entries.get(parameter.name()) {
                None if parameter.is_optional() => continue,
                None => return Err(Error::missing_field(parameter.name())),
                Some(json) => code_from_json(parameter, json),
            };
            codes[parameter] = code.ok_or_else(|| Error::custom(SetupError::Value(parameter)))?;
        }
        Self::unchecked(&codes).checked().map_err(Error::custom)
    }
}

fn code_from_json(parameter: Parameter, json: &serde_json::Value) -> Option<u32> {
    match (parameter, json.as_str()) {
        (Parameter::Scenario, name) => Some(Labels::of_scenarios(&[name?.into()]).get(0).code()),
        (Parameter::Map, _) => {
            Some(Labels::of_maps(&[NamedMap::deserialize(json).ok()?]).get(0).code())
        }
        (_, Some(name)) => parameter.domain().code_of_name(name),
        (_, None) => parameter.domain().code_of_number(json.as_f64()?),
    }
}

/// A value for each parameter: a setup, and the turn limit at which to look.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Point {
    pub(crate) setup: Setup,
    pub(crate) turns: u32,
}

impl Point {
    /// All its parameters but the turn limit.
    pub fn setup(&self) -> Setup {
        self.setup
    }

    /// The turn limit.
    pub fn turns(&self) -> u32 {
        self.turns
    }

    /// A parameter's value.
    pub fn value(&self, parameter: Parameter) -> Value {
        parameter.value(self.get(parameter))
    }

    /// The point with these codes, each within its [`Parameter::range`].
    #[inline]
    pub(crate) fn from_codes(codes: &Codes) -> Result<Self, SetupError> {
        Ok(Self { setup: Setup::unchecked(codes).checked()?, turns: codes[Parameter::Turns] })
    }

    #[inline]
    pub(crate) fn codes(&self) -> Codes {
        self.setup.codes().with(Parameter::Turns, self.turns)
    }

    /// A parameter's code.
    #[inline]
    pub(crate) fn get(&self, parameter: Parameter) -> u32 {
        self.codes()[parameter]
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, turns {}", self.setup, self.turns)
    }
}
