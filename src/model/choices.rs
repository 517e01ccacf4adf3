//! The parameters whose values are names. Codes are part of every run's random stream, so new
//! names go at the end.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::value::{Coded, Domain};

/// Defines an enum, with the name of each variant.
macro_rules! choice {
    ($(#[$about:meta])* $type:ident { $($(#[$doc:meta])* $variant:ident = $name:literal,)* }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $(#[$about])*
        pub enum $type {
            $($(#[$doc])* $variant,)*
        }

        impl $type {
            /// Every value, in order.
            pub const ALL: &[Self] = &[$(Self::$variant),*];
            pub(crate) const NAMES: &[&str] = &[$($name),*];
        }

        impl Coded for $type {
            fn code(self) -> u32 {
                self as u32
            }

            fn from_code(code: u32) -> Self {
                Self::ALL[code as usize]
            }
        }
    };
}

choice! {
    /// A rule set: one way to play the exercise. Results are sorted in the order of these variants.
    #[derive(Default, Serialize, Deserialize)]
    #[serde(rename_all = "kebab-case")]
    #[non_exhaustive]
    Rules {
        /// The exercise as it is worded: a mover steps to any free neighbour.
        #[default]
        Statement = "statement",
        /// A mover tries one direction, and stays put if it is blocked.
        OneTry = "one-try",
        /// Hunters and zombies steer towards their nearest quarry.
        Pursuit = "pursuit",
        /// What the exercise's own program does, quirks included.
        Original = "original",
    }
}

choice! {
    /// Where the random words come from.
    Generator {
        Xoshiro256 = "xoshiro256",
        Pcg64 = "pcg64",
    }
}

choice! {
    /// What lies beyond the edge of the map.
    Edges {
        Walls = "walls",
        /// The opposite edge: the map is a torus.
        Wrap = "wrap",
    }
}

choice! {
    /// Where the zombies start.
    Outbreak {
        Scattered = "scattered",
        /// On the cells nearest to the middle of the map.
        Centre = "centre",
    }
}

choice! {
    /// The order in which the movers go. Three letters name the kinds, which then go one after
    /// another.
    MoveOrder {
        Random = "random",
        /// In the reading order of the cells that they hold as the turn begins.
        Scan = "scan",
        Zvh = "zvh",
        Zhv = "zhv",
        Vzh = "vzh",
        Vhz = "vhz",
        Hzv = "hzv",
        Hvz = "hvz",
    }
}

choice! {
    /// When a victim looks for zombies to flee from.
    Panic {
        TurnStart = "turn-start",
        /// When its own place in the order comes.
        OwnMove = "own-move",
    }
}

choice! {
    /// Whom a hunter aims at first, when more zombies are near than it can kill.
    Aim {
        Random = "random",
        Sides = "sides",
        Corners = "corners",
    }
}

choice! {
    /// Whether somebody who is bitten can bite in the same turn.
    NewZombies {
        Wait = "wait",
        Bite = "bite",
    }
}

impl Rules {
    /// The name used in configs, flags and CSV files.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A name that is not a rule set's.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a rule set: choose among {names}", names = Rules::NAMES.join(", "))]
pub struct UnknownRules(String);

impl FromStr for Rules {
    type Err = UnknownRules;

    /// Accepts any letter case, and `_` or a space for the hyphen.
    fn from_str(text: &str) -> Result<Self, UnknownRules> {
        let code = Domain::Name(Self::NAMES).code_of_name(text);
        code.map(Self::from_code).ok_or_else(|| UnknownRules(text.to_owned()))
    }
}
