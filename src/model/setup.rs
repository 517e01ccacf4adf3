//! The parameters of a game, and their limits.

use std::fmt;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{Kind, Rules};

/// The side of the exercise's map.
pub const DEFAULT_MAP_SIZE: u32 = 20;
/// The sides that a map may have.
pub const MAP_SIZES: RangeInclusive<u32> = 2..=256;
/// The largest turn limit.
pub const MAX_TURNS: u32 = 1_000_000_000;
/// The largest seed: a spreadsheet keeps 15 digits exactly.
pub const MAX_SEED: u64 = 999_999_999_999_999;

/// The rules, map and populations that a game starts from. With a seed, they fix the whole game.
///
/// A setup is always playable: its people fit on its map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "UncheckedSetup")]
pub struct Setup {
    pub(crate) rules: Rules,
    pub(crate) map_size: u32,
    pub(crate) zombies: u32,
    pub(crate) victims: u32,
    pub(crate) hunters: u32,
}

#[derive(Deserialize)]
struct UncheckedSetup {
    rules: Rules,
    map_size: u32,
    zombies: u32,
    victims: u32,
    hunters: u32,
}

impl TryFrom<UncheckedSetup> for Setup {
    type Error = SetupError;

    fn try_from(setup: UncheckedSetup) -> Result<Self, SetupError> {
        Self::new(setup.rules, setup.map_size, setup.zombies, setup.victims, setup.hunters)
    }
}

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
}

impl Setup {
    /// Checks that the people fit on a `map_size` × `map_size` map.
    pub fn new(
        rules: Rules,
        map_size: u32,
        zombies: u32,
        victims: u32,
        hunters: u32,
    ) -> Result<Self, SetupError> {
        if !MAP_SIZES.contains(&map_size) {
            return Err(SetupError::MapSize(map_size));
        }
        let people = u64::from(zombies) + u64::from(victims) + u64::from(hunters);
        if people > u64::from(map_size * map_size) {
            return Err(SetupError::Overfull { map_size, zombies, victims, hunters });
        }
        Ok(Self { rules, map_size, zombies, victims, hunters })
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

    pub(crate) fn people(&self) -> u32 {
        self.zombies + self.victims + self.hunters
    }

    /// About how many cells and people a [`Game`](super::Game) looks at in a turn.
    pub(crate) fn plain_turn_cost(&self) -> u32 {
        self.map_size.pow(2) + 10 * self.people()
    }
}

impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { rules, map_size, zombies, victims, hunters } = self;
        write!(f, "zombies {zombies}, victims {victims}, hunters {hunters}, ")?;
        write!(f, "{map_size}×{map_size} map, {rules} rules")
    }
}

/// One combination of the six parameters: a setup, and the turn limit at which to look.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Point {
    pub(crate) setup: Setup,
    pub(crate) turns: u32,
}

impl Point {
    /// The rules, map and populations.
    pub fn setup(&self) -> Setup {
        self.setup
    }

    /// The turn limit.
    pub fn turns(&self) -> u32 {
        self.turns
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, turns {}", self.setup, self.turns)
    }
}
