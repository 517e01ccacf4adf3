//! Setups and points: what makes one playable, and how it is shown and stored.

use std::fmt;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::choices::{Edges, Rules};
use super::map::Kind;
use super::parameter::{Codes, Parameter, Setup};
use super::value::{MAP_SIZES, Value};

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
        let code = parameter.domain().code(value.into()).ok_or(SetupError::Value(parameter))?;
        Self::unchecked(&self.codes().with(parameter, code)).checked()
    }

    /// A parameter's value. The turn limit's is [`Value::Undefined`].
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

    #[inline]
    pub(crate) fn checked(self) -> Result<Self, SetupError> {
        let Self { map_size, obstacles, zombies, victims, hunters, .. } = self;
        if !MAP_SIZES.contains(&map_size) {
            Err(SetupError::MapSize(map_size))
        } else if self.edges == Edges::Wrap && map_size < 3 {
            Err(SetupError::NarrowTorus)
        } else if zombies.saturating_add(victims).saturating_add(hunters) > map_size.pow(2) {
            Err(SetupError::Overfull { map_size, zombies, victims, hunters })
        } else if self.spare_cells() < 0 {
            Err(SetupError::TooManyObstacles { map_size, people: self.people(), obstacles })
        } else {
            Ok(self)
        }
    }

    pub(crate) fn people(&self) -> u32 {
        self.zombies + self.victims + self.hunters
    }

    /// The cells that start empty. It is negative for a setup that is overfull.
    pub(crate) fn spare_cells(&self) -> i32 {
        self.map_size.pow(2) as i32 - (self.people() + self.obstacles) as i32
    }

    /// The assumptions that are off their defaults, with their codes.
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
        write!(f, "zombies {zombies}, victims {victims}, hunters {hunters}, ")?;
        write!(f, "{map_size}×{map_size} map, {rules} rules")?;
        self.departures().try_for_each(|(it, code)| write!(f, ", {it} {}", it.value(code)))
    }
}

/// An assumption is written only when it is off its default, so the first release's JSON stands.
impl Serialize for Setup {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let is_written = |&parameter: &Parameter| match parameter.is_assumption() {
            true => self.departures().any(|(other, _)| other == parameter),
            false => parameter != Parameter::Turns,
        };
        let entry = |it: Parameter| (it.name(), self.value(it).to_json());
        serializer.collect_map(Vec::from_iter(Parameter::all().filter(is_written).map(entry)))
    }
}

impl<'de> Deserialize<'de> for Setup {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let entries = serde_json::Map::deserialize(deserializer)?;
        let mut codes = Codes::default();
        for parameter in Parameter::all().filter(|&parameter| parameter != Parameter::Turns) {
            let domain = parameter.domain();
            let code = match entries.get(parameter.name()) {
                None if parameter.is_assumption() => continue,
                None => return Err(Error::missing_field(parameter.name())),
                Some(serde_json::Value::String(name)) => domain.code_of_name(name),
                Some(number) => number.as_f64().and_then(|number| domain.code_of_number(number)),
            };
            codes[parameter] = code.ok_or_else(|| Error::custom(SetupError::Value(parameter)))?;
        }
        Self::unchecked(&codes).checked().map_err(Error::custom)
    }
}

/// A value for each parameter: a setup, and the turn limit at which to look.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Point {
    pub(crate) setup: Setup,
    pub(crate) turns: u32,
}

impl Point {
    /// The rules, map, assumptions and populations.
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
