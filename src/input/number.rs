//! Whole numbers as people and spreadsheets spell them, read exactly or not at all.

use super::quoted;
use crate::plan::PlanError;

/// Marks that group thousands and never mean anything else.
const GROUP_MARKS: [char; 7] = [' ', '\u{a0}', '\u{2009}', '\u{202f}', '_', '\'', '’'];

/// What is known of where a number was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Locale {
    /// `1,000` is a thousand and `1.500` is a fraction: a flag, a config, a comma-separated file.
    English,
    /// A comma or a point may each be the decimal mark.
    Unknown,
}

/// Why a text is no whole number. It reads on from "the text is".
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    #[error("not a number")]
    NoNumber,
    #[error("negative")]
    Negative,
    #[error("not a whole number")]
    Fraction,
    #[error("too large")]
    TooLarge,
    #[error("ambiguous: it could be {0} or {1}")]
    Ambiguous(u64, u64),
}

impl Flaw {
    fn advice(self) -> &'static str {
        match self {
            Self::NoNumber | Self::Fraction => "write a whole number, such as 20 or 1000",
            Self::Negative => "write 0 or more",
            Self::TooLarge => "write a smaller number",
            Self::Ambiguous(..) => "write the one that you mean",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} is {flaw}", if text.is_empty() { "an empty value".into() } else { quoted(text) })]
pub struct BadNumber {
    text: String,
    pub(super) flaw: Flaw,
}

impl From<BadNumber> for PlanError {
    fn from(bad: BadNumber) -> Self {
        Self::new(&bad).help(bad.flaw.advice())
    }
}

/// A single number typed as a flag, an argument or a config's value.
pub fn whole_number(text: &str) -> Result<u64, BadNumber> {
    whole(text, Locale::English).map_err(|flaw| BadNumber { text: text.trim().to_owned(), flaw })
}

pub fn whole(text: &str, locale: Locale) -> Result<u64, Flaw> {
    if let Ok(plain) = text.parse() {
        return Ok(plain);
    }
    let text: String = text.trim().chars().map(narrowed).collect();
    if let Some(size) = text.strip_prefix(['-', '−']) {
        return match unsigned(size, locale) {
            zero_or_none @ (Ok(0) | Err(Flaw::NoNumber)) => zero_or_none,
            _ => Err(Flaw::Negative),
        };
    }
    unsigned(text.strip_prefix('+').unwrap_or(&text), locale)
}

/// East Asian keyboards type full-width forms of the ASCII characters, which lie in the same order.
fn narrowed(c: char) -> char {
    match c {
        '！'..='～' => char::from(b'!' + (c as u32 - '！' as u32) as u8),
        _ => c,
    }
}

/// Weighs the reading with a decimal point against the one with a decimal comma.
fn unsigned(text: &str, locale: Locale) -> Result<u64, Flaw> {
    let english = locale == Locale::English;
    match (reading(text, '.', ','), reading(text, ',', '.')) {
        (Ok(point), Ok(comma)) if point == comma || (english && point > comma) => Ok(point),
        (Ok(point), Ok(comma)) => Err(Flaw::Ambiguous(point.min(comma), point.max(comma))),
        (Err(Flaw::Fraction), _) if english => Err(Flaw::Fraction),
        (Ok(only), Err(_)) | (Err(_), Ok(only)) => Ok(only),
        (Err(Flaw::NoNumber), Err(flaw)) | (Err(flaw), Err(_)) => Err(flaw),
    }
}

/// Works on the digits, since a float would round a long seed or hide a small fraction.
fn reading(text: &str, decimal: char, group: char) -> Result<u64, Flaw> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let exponent: i16 = exponent.parse().map_err(|_| Flaw::NoNumber)?;
    let (integer, fraction) = mantissa.split_once(decimal).unwrap_or((mantissa, ""));
    // Nobody groups the digits before an exponent, so `1.500e3` has one meaning.
    let integer = if mantissa == text { ungrouped(integer, group) } else { Some(integer.into()) };
    let digits = integer.ok_or(Flaw::NoNumber)? + fraction;
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(Flaw::NoNumber);
    }
    let significant = digits.trim_end_matches('0');
    if significant.is_empty() {
        return Ok(0);
    }
    let zeros = digits.len() - significant.len();
    let power = i64::from(exponent) + zeros as i64 - fraction.len() as i64;
    let power = u32::try_from(power).map_err(|_| Flaw::Fraction)?;
    let value = || significant.parse::<u64>().ok()?.checked_mul(10u64.checked_pow(power)?);
    value().ok_or(Flaw::TooLarge)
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

/// A share such as `0.01`, `0,01` or `1%`.
pub fn share(text: &str) -> Option<f64> {
    let text = text.trim().replace(',', ".");
    // Shifting the exponent, unlike dividing, gives the very float that the decimal spelling does.
    let text = text.strip_suffix('%').map_or(text.clone(), |n| format!("{}e-2", n.trim_end()));
    text.parse().ok().filter(|share: &f64| share.is_finite())
}
