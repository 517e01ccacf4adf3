//! What parameters hold. Code that treats all parameters alike sees each value as a `u32`, its
//! code: a count is itself, a chance is its millionths, a name is its index in a list, and a user's
//! own name is its [`Label`].

use std::fmt;
use std::ops::RangeInclusive;

use super::labels::Label;

/// The code of a chance of 1, and of a density of 100%.
pub const MILLION: u32 = 1_000_000;

/// A parameter's value, or any other cell of a table of results.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    /// A name, such as a rule set's or an outcome's.
    Name(&'static str),
    /// A count.
    Whole(u64),
    /// A chance or a statistic.
    Real(f64),
    /// An empty cell, such as the standard deviation of one run.
    Undefined,
}

impl From<&'static str> for Value {
    fn from(name: &'static str) -> Self {
        Self::Name(name)
    }
}

impl From<u32> for Value {
    fn from(count: u32) -> Self {
        Self::Whole(count.into())
    }
}

impl From<f64> for Value {
    fn from(real: f64) -> Self {
        Self::Real(real)
    }
}

impl Value {
    pub(crate) fn to_json(self) -> serde_json::Value {
        match self {
            Self::Name(name) => name.into(),
            Self::Whole(whole) => whole.into(),
            Self::Real(real) => real.into(),
            Self::Undefined => serde_json::Value::Null,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => name.fmt(f),
            Self::Whole(whole) => whole.fmt(f),
            Self::Real(real) => real.fmt(f),
            Self::Undefined => "".fmt(f),
        }
    }
}

/// The values that a parameter can take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Domain {
    /// A whole number from the first to the second.
    Count(u32, u32),
    /// A number of cells, which may also be given as a density: a percentage of the map.
    Cells,
    /// From 0 to 1, exact to six decimals.
    Chance,
    /// One of these, which also sort in this order.
    Name(&'static [&'static str]),
    /// One of the names that a plan gives, or none.
    Label,
}

/// The sides that a map may have.
pub const MAP_SIZES: RangeInclusive<u32> = 2..=256;

/// Other words for some names.
const SYNONYMS: [(&str, &str); 2] = [("center", "centre"), ("torus", "wrap")];

impl Domain {
    /// The codes of the values, on the largest map.
    pub fn range(self) -> RangeInclusive<u32> {
        match self {
            Self::Count(least, most) => least..=most,
            Self::Cells => 0..=MAP_SIZES.end().pow(2),
            Self::Chance => 0..=MILLION,
            Self::Name(names) => 0..=names.len() as u32 - 1,
            Self::Label => 0..=u32::MAX,
        }
    }

    #[inline]
    pub fn value(self, code: u32) -> Value {
        match self {
            Self::Count(..) | Self::Cells => code.into(),
            Self::Chance => Value::Real(f64::from(code) / f64::from(MILLION)),
            Self::Name(names) => Value::Name(names[code as usize]),
            Self::Label => Label::from_code(code).name().map_or(Value::Undefined, Value::Name),
        }
    }

    /// The code of a value, if it is one of this domain's.
    pub fn code(self, value: Value) -> Option<u32> {
        match value {
            Value::Name(name) => self.code_of_name(name),
            Value::Whole(whole) => self.code_of_number(whole as f64),
            Value::Real(real) => self.code_of_number(real),
            Value::Undefined => None,
        }
    }

    /// Accepts any letter case, and `_` or a space for a hyphen.
    pub fn code_of_name(self, text: &str) -> Option<u32> {
        let Self::Name(names) = self else { return None };
        let text = text.trim().to_lowercase().replace(['_', ' '], "-");
        let text = SYNONYMS.iter().find(|(other, _)| *other == text).map_or(&*text, |pair| pair.1);
        names.iter().position(|&name| name == text).map(|index| index as u32)
    }

    /// Accepts the rounding error of a computed number, such as 0.1 + 0.2.
    pub fn code_of_number(self, number: f64) -> Option<u32> {
        let (scale, drift) = match self {
            Self::Name(_) | Self::Label => return None,
            Self::Chance => (f64::from(MILLION), 1e-9),
            Self::Count(..) | Self::Cells => (1.0, 1e-7),
        };
        let code = (number * scale).round() as u32;
        let is_near = (number - f64::from(code) / scale).abs() < drift;
        (is_near && self.range().contains(&code)).then_some(code)
    }
}

/// Completes "must be".
impl fmt::Display for Domain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(names) => write!(f, "one of {}", names.join(", ")),
            Self::Label => write!(f, "one of the names that a config gives"),
            Self::Chance => write!(f, "a chance from 0 to 1, with six decimals at most"),
            Self::Count(..) | Self::Cells => {
                write!(f, "a whole number from {} to {}", self.range().start(), self.range().end())
            }
        }
    }
}

/// The type in which the rules read a parameter.
pub trait Coded: Copy {
    fn code(self) -> u32;

    /// The code must be in the parameter's range.
    fn from_code(code: u32) -> Self;
}

impl Coded for u32 {
    fn code(self) -> u32 {
        self
    }

    fn from_code(code: u32) -> Self {
        code
    }
}

/// A probability, in millionths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Chance(pub u32);

impl Chance {
    pub const CERTAIN: Self = Self(MILLION);

    /// The chance that any of up to four tries succeeds, in units of 2⁻³², rounded up.
    #[inline]
    pub fn of_any(self, tries: usize) -> u64 {
        let power = |base: u32| u128::from(base).pow(tries as u32);
        (1 << 32) - ((power(MILLION - self.0) << 32) / power(MILLION)) as u64
    }
}

impl Coded for Chance {
    fn code(self) -> u32 {
        self.0
    }

    fn from_code(code: u32) -> Self {
        Self(code)
    }
}
