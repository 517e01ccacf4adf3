//! The keys of a config, which are also the flags, and the names that they go by.

use std::fmt;

use crate::model::Parameter;

/// The least likeness, from 0 to 1, at which a name is taken for a slip of the hand.
const CLOSE: f64 = 0.6;
/// Far longer than any name: the rest of a text is not worth comparing.
const LONGEST: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Parameter(Parameter),
    Title,
    Runs,
    Seeds,
    Margin,
    Overfull,
    Population,
    Sample,
    SampleSeed,
    Points,
    SummaryOnly,
}

impl Key {
    pub fn all() -> impl Iterator<Item = Self> {
        Parameter::ALL.map(Self::Parameter).into_iter().chain([
            Self::Title,
            Self::Runs,
            Self::Seeds,
            Self::Margin,
            Self::Overfull,
            Self::Population,
            Self::Sample,
            Self::SampleSeed,
            Self::Points,
            Self::SummaryOnly,
        ])
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Parameter(parameter) => parameter.name(),
            Self::Title => "title",
            Self::Runs => "runs",
            Self::Seeds => "seeds",
            Self::Margin => "margin",
            Self::Overfull => "overfull",
            Self::Population => "population",
            Self::Sample => "sample",
            Self::SampleSeed => "sample_seed",
            Self::Points => "points",
            Self::SummaryOnly => "summary_only",
        }
    }

    /// Its name, and for the exercise's four parameters their letter and French word.
    fn names(self) -> impl Iterator<Item = &'static str> {
        let (letter, french) = match self {
            Self::Parameter(parameter) => (parameter.letter(), french(parameter)),
            _ => (None, None),
        };
        [Some(self.name()), letter, french].into_iter().flatten()
    }

    pub fn flag(self) -> String {
        format!("--{}", self.name().replace('_', "-"))
    }

    /// The key of this name, in any letter case and however its words are joined.
    pub fn named(name: &str) -> Option<Self> {
        let name = folded(name);
        Self::all().find(|key| key.names().any(|own| folded(own) == name))
    }

    /// The key that a mistyped name most likely stands for.
    pub fn nearest(name: &str) -> Option<Self> {
        let name = folded(name);
        let likeness = |own: &str| strsim::normalized_damerau_levenshtein(&folded(own), &name);
        let scores = Self::all().flat_map(|key| key.names().map(move |own| (key, own)));
        let close = scores.map(|(key, own)| (key, likeness(own))).filter(|&(_, l)| l >= CLOSE);
        close.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(key, _)| key)
    }

    /// Whether this key, given as a flag, takes the place of a config's.
    pub fn replaces(self, other: Self) -> bool {
        self == other || [self, other].iter().all(|key| matches!(key, Self::Runs | Self::Seeds))
    }
}

fn french(parameter: Parameter) -> Option<&'static str> {
    match parameter {
        Parameter::Victims => Some("victimes"),
        Parameter::Hunters => Some("chasseurs"),
        Parameter::Turns => Some("tours"),
        Parameter::Rules | Parameter::MapSize | Parameter::Zombies => None,
    }
}

fn folded(name: &str) -> String {
    // NumPy starts a header with `#`; the last two are invisible, and come with pasted text.
    let is_filler = |c: char| c.is_whitespace() || "_-.#\u{200b}\u{feff}".contains(c);
    name.chars().filter(|&c| !is_filler(c)).take(LONGEST).flat_map(char::to_lowercase).collect()
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
