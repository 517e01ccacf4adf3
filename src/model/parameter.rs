//! The six parameters of a point, as a list.

use std::fmt;
use std::ops::RangeInclusive;

use super::{MAP_SIZES, MAX_TURNS, Point, Rules, Setup, SetupError};

/// One of the six parameters, in the order of the CSV columns and of sorting.
///
/// Code that treats all six alike sees each value as a number; a rule set's is its place in
/// [`Rules::ALL`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Parameter {
    Rules,
    MapSize,
    Zombies,
    Victims,
    Hunters,
    Turns,
}

impl Parameter {
    pub const ALL: [Self; 6] =
        [Self::Rules, Self::MapSize, Self::Zombies, Self::Victims, Self::Hunters, Self::Turns];

    pub fn name(self) -> &'static str {
        match self {
            Self::Rules => "rules",
            Self::MapSize => "map_size",
            Self::Zombies => "zombies",
            Self::Victims => "victims",
            Self::Hunters => "hunters",
            Self::Turns => "turns",
        }
    }

    /// The letter that the exercise gives it.
    pub fn letter(self) -> Option<&'static str> {
        match self {
            Self::Rules | Self::MapSize => None,
            Self::Zombies => Some("x"),
            Self::Victims => Some("y"),
            Self::Hunters => Some("z"),
            Self::Turns => Some("t"),
        }
    }

    /// The values that it may take on some map.
    pub fn range(self) -> RangeInclusive<u32> {
        match self {
            Self::Rules => 0..=Rules::ALL.len() as u32 - 1,
            Self::MapSize => MAP_SIZES,
            Self::Zombies | Self::Victims | Self::Hunters => 0..=MAP_SIZES.end().pow(2),
            Self::Turns => 0..=MAX_TURNS,
        }
    }

    /// A value as users write it.
    pub fn show(self, value: u32) -> String {
        match self {
            Self::Rules => Rules::ALL[value as usize].to_string(),
            _ => value.to_string(),
        }
    }
}

impl fmt::Display for Parameter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Point {
    /// The point with these values, each within its [`Parameter::range`].
    pub(crate) fn from_values(values: [u32; 6]) -> Result<Self, SetupError> {
        let [rules, map_size, zombies, victims, hunters, turns] = values;
        let setup = Setup::new(Rules::ALL[rules as usize], map_size, zombies, victims, hunters)?;
        Ok(Self { setup, turns })
    }

    /// The values in the order of [`Parameter::ALL`].
    pub(crate) fn values(&self) -> [u32; 6] {
        let Setup { rules, map_size, zombies, victims, hunters } = self.setup;
        [rules as u32, map_size, zombies, victims, hunters, self.turns]
    }

    pub(crate) fn get(&self, parameter: Parameter) -> u32 {
        self.values()[parameter as usize]
    }
}
