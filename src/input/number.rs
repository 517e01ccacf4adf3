//! Numbers as people and spreadsheets spell them, read exactly or not at all.

use super::decimal::{Decimal, Flaw};
use super::names::quoted;
use crate::model::{Domain, MILLION};
use crate::plan::PlanError;

/// Marks that group thousands and never mean anything else.
const GROUP_MARKS: [char; 7] = [' ', '\u{a0}', '\u{2009}', '\u{202f}', '_', '\'', '’'];

/// What the text of a number says by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Number {
    /// A percentage is divided by 100.
    pub value: Decimal,
    pub is_percentage: bool,
    /// The point or comma that `value` takes for the decimal mark, if that matters.
    pub decimal_mark: Option<char>,
    /// Its value if that mark groups thousands instead, as it may in `1,500`.
    pub if_grouped: Option<Decimal>,
}

impl Number {
    pub fn read(text: &str) -> Option<Self> {
        if let Ok(plain) = text.parse::<u64>() {
            let value = Decimal::new(false, plain.into(), 0);
            let is_percentage = false;
            return Some(Self { value, is_percentage, decimal_mark: None, if_grouped: None });
        }
        let text: String = text.trim().chars().map(narrowed).collect();
        let percentage = text.strip_suffix('%').map(str::trim_end);
        let text = percentage.unwrap_or(&text);
        let (value, decimal_mark, if_grouped) =
            match (read_with_mark(text, '.'), read_with_mark(text, ',')) {
                (Some(point), Some(comma)) if point == comma => (point, None, None),
                (Some(point), Some(comma)) if text.contains(',') => (comma, Some(','), Some(point)),
                (Some(point), comma) => (point, Some('.'), comma),
                (None, comma) => (comma?, Some(','), None),
            };
        Some(match percentage {
            None => Self { value, is_percentage: false, decimal_mark, if_grouped },
            Some(_) => Self {
                value: value.shifted(-2),
                is_percentage: true,
                decimal_mark,
                if_grouped: None,
            },
        })
    }

    /// As a flag or a config means it, where `1,500` is a whole number and `1.500` is not.
    pub fn typed(self) -> Result<u64, Flaw> {
        match self.if_grouped {
            _ if self.is_percentage => Err(Flaw::NoNumber),
            Some(grouped) if self.decimal_mark == Some(',') => grouped.to_whole(),
            Some(grouped) => self.value.to_whole().and(Err(Flaw::Ambiguous(grouped.to_real()))),
            None => self.value.without_drift(0).to_whole(),
        }
    }

    /// The nearest number that a domain can hold. Where fractions are expected, `1.500` is one.
    pub fn rounded_for(self, domain: Domain) -> Self {
        if self.is_share_in(domain) {
            Self { value: self.value.without_noise().rounded(MILLION.ilog10().into()), ..self }
        } else if self.decimal_mark == Some('.') {
            Self { value: self.value.rounded(0), if_grouped: None, ..self }
        } else {
            self
        }
    }

    /// Whether this is a chance or a density, and so is counted in millionths.
    pub fn is_share_in(self, domain: Domain) -> bool {
        domain == Domain::Chance || domain == Domain::Cells && self.is_percentage
    }

    /// A share from 0 to 1, in millionths.
    pub fn millionths(self) -> Result<u64, Flaw> {
        let decimals = MILLION.ilog10().into();
        match self.value.without_drift(decimals).without_noise().shifted(decimals).to_whole() {
            Ok(millionths) if millionths <= MILLION.into() => Ok(millionths),
            Ok(_) => Err(Flaw::OutOfRange),
            Err(Flaw::Fraction) => Err(Flaw::TooFine),
            Err(flaw) => Err(flaw),
        }
    }
}

/// How to write a number of this domain, after a text had this flaw.
pub fn advice(flaw: Flaw, domain: Domain) -> &'static str {
    match (flaw, domain) {
        (Flaw::Ambiguous(_), _) => "write the one that you mean",
        (Flaw::TooFine, Domain::Chance) => "round it to six decimals at most, as in 0.666667",
        (_, Domain::Chance) => "write a chance from 0 to 1 with six decimals at most: 0.25, or 25%",
        (Flaw::TooFine | Flaw::OutOfRange, _) => {
            "write a density from 0% to 100%, with four decimals at most"
        }
        (Flaw::Negative, _) => "write 0 or more",
        (Flaw::TooLarge, _) => "write a smaller number",
        (_, Domain::Cells) => "write a whole number such as 20, or a share of the map such as 5%",
        _ => "write a whole number, such as 20 or 1000",
    }
}

/// What `runs`, `seeds` and their like are read as. The plan checks their ranges.
pub const WHOLE: Domain = Domain::Count(0, u32::MAX);

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{} is {flaw}", if text.is_empty() { "an empty value".into() } else { quoted(text) })]
pub struct BadNumber {
    pub(super) text: String,
    pub(super) flaw: Flaw,
}

impl From<BadNumber> for PlanError {
    fn from(bad: BadNumber) -> Self {
        Self::new(&bad).help(advice(bad.flaw, WHOLE))
    }
}

/// A single number typed as a flag, an argument or a config's value.
pub fn whole_number(text: &str) -> Result<u64, BadNumber> {
    let whole = Number::read(text).ok_or(Flaw::NoNumber).and_then(Number::typed);
    whole.map_err(|flaw| BadNumber { text: text.trim().to_owned(), flaw })
}

/// A share such as `0.01`, `0,01` or `1%`.
pub fn share(text: &str) -> Option<f64> {
    Some(Number::read(text)?.value.to_real()).filter(|share| share.is_finite())
}

/// East Asian keyboards type full-width forms of the ASCII characters, which lie in the same order.
fn narrowed(c: char) -> char {
    match c {
        '！'..='～' => char::from(b'!' + (c as u32 - '！' as u32) as u8),
        _ => c,
    }
}

/// The number, if one mark is the decimal one and the other groups thousands.
fn read_with_mark(text: &str, decimal_mark: char) -> Option<Decimal> {
    let size = text.strip_prefix(['-', '−']);
    let text = size.or(text.strip_prefix('+')).unwrap_or(text);
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (integer, fraction) = mantissa.split_once(decimal_mark).unwrap_or((mantissa, ""));
    // Nobody groups the digits before an exponent, so `1.500e3` has one meaning.
    let group_mark = if decimal_mark == '.' { ',' } else { '.' };
    let integer = if mantissa == text { ungrouped(integer, group_mark)? } else { integer.into() };
    let power = i64::from(exponent.parse::<i16>().ok()?) - fraction.len() as i64;
    Decimal::from_digits(size.is_some(), &(integer + fraction), power)
}

/// The text without its group mark, if that stands between threes (or, as in India, twos and a
/// last three).
fn ungrouped(text: &str, group: char) -> Option<String> {
    let Some(mark) = text.chars().find(|&c| c == group || GROUP_MARKS.contains(&c)) else {
        return Some(text.to_owned());
    };
    let groups: Vec<&str> = text.split(mark).collect();
    let [first, middle @ .., last] = &groups[..] else { return None };
    let fits =
        |size| (1..=size).contains(&first.len()) && middle.iter().all(|group| group.len() == size);
    let regular = !first.starts_with('0') && last.len() == 3 && (fits(3) || fits(2));
    regular.then(|| groups.concat())
}
