//! The names of the rule sets.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// A reading of the exercise's rules. Results are sorted in the order of these variants.
// The discriminants are part of every run's random stream: add new rule sets at the end.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Rules {
    /// The exercise as it is worded: a mover steps to any free neighbour.
    #[default]
    Statement = 0,
    /// A mover tries one direction, and stays put if it is blocked.
    OneTry = 1,
    /// Hunters and zombies steer towards their nearest quarry.
    Pursuit = 2,
    /// What the exercise's own program does, quirks included.
    Original = 3,
}

impl Rules {
    /// Every rule set, in order.
    pub const ALL: &[Rules] = &[Self::Statement, Self::OneTry, Self::Pursuit, Self::Original];

    /// The name used in configs, flags and CSV files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Statement => "statement",
            Self::OneTry => "one-try",
            Self::Pursuit => "pursuit",
            Self::Original => "original",
        }
    }

    pub(crate) fn all_names() -> String {
        let names: Vec<_> = Self::ALL.iter().map(|rules| rules.name()).collect();
        names.join(", ")
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A name that is not a rule set's.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a rule set: choose among {names}", names = Rules::all_names())]
pub struct UnknownRules(String);

impl FromStr for Rules {
    type Err = UnknownRules;

    /// Accepts any letter case, and `_` or a space for the hyphen.
    fn from_str(text: &str) -> Result<Self, UnknownRules> {
        let name = text.trim().to_lowercase().replace(['_', ' '], "-");
        let known = Self::ALL.iter().find(|rules| rules.name() == name);
        known.copied().ok_or_else(|| UnknownRules(text.to_owned()))
    }
}
