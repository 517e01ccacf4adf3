//! The text form of a value set, such as `1,5,10-20:2`, `0.5-1:0.1` or `3%-8%:0.5%`.

use super::decimal::Flaw;
use super::names::quoted;
use super::number::{self, BadNumber, Number, WHOLE};
use crate::message::Advice;
use crate::model::Domain;
use crate::plan::{BadSpans, Levels, PlanError, Span, ValueSet, abridged};

pub const RANGE_TABLE: &str = "write a range as { from = 0, to = 52, step = 2 }";

/// What a set's numbers are read as.
#[derive(Clone, Copy)]
pub struct Scale {
    pub domain: Domain,
    /// Whether a fraction moves to the nearest value of the domain, instead of being refused.
    pub round: bool,
}

impl From<Domain> for Scale {
    fn from(domain: Domain) -> Self {
        Self { domain, round: false }
    }
}

/// One number of a set: a value, an end of a range or a step.
#[derive(Clone, Copy)]
pub struct Term<'a> {
    text: &'a str,
    level: u64,
    is_percentage: bool,
}

/// A value or a range.
#[derive(Clone, Copy)]
pub struct Item {
    pub span: Span,
    is_percentage: bool,
}

fn forms(domain: Domain) -> String {
    let examples = match domain {
        Domain::Chance => "0.25 or 25% or 0.5,1 or 0.5-1:0.1",
        Domain::Cells => "5 or 1,5,10 or 0-52:2 or 3%-8%:0.5%",
        _ => "5 or 1,5,10 or 0-52:2",
    };
    format!("write a number, a list or a range, as in {examples}")
}

/// The texts between commas. Brackets around them all and a last comma are let pass.
pub fn split(text: &str) -> impl Iterator<Item = &str> {
    let text = text.trim();
    let inner = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(text);
    inner.trim().split_terminator(',').map(str::trim)
}

pub fn items(text: &str, scale: Scale) -> Result<Vec<Item>, PlanError> {
    // With a decimal comma, `0,5%` would pass for two values. So would a chance of `0,5`, if 5
    // were one.
    let text = text.trim();
    let may_be_one = match (scale.domain, text.as_bytes()) {
        (Domain::Chance | Domain::Cells, [b'0'..=b'9', b',', digits @ .., b'%']) => {
            !digits.is_empty() && digits.iter().all(u8::is_ascii_digit)
        }
        (Domain::Chance, [b'0', b',', digits @ ..]) => {
            digits.iter().all(u8::is_ascii_digit) && !matches!(digits, [] | [b'0' | b'1'])
        }
        _ => false,
    };
    if may_be_one {
        let mut error = PlanError::new(format!("in {}, the comma separates values", quoted(text)))
            .help(format!("for one value, write {}", abridged(&text.replace(',', "."))));
        if text.ends_with('%') {
            error = error.help(format!("for two, write {}", text.replace(',', "%,")));
        }
        return Err(error);
    }
    split(text).map(|text| item(text, scale)).collect()
}

fn item(text: &str, scale: Scale) -> Result<Item, PlanError> {
    let domain = scale.domain;
    let term = |text| listed_term(text, scale);
    let (ends, step) = text.split_once(':').map_or((text, None), |(ends, step)| (ends, Some(step)));
    match (split_ends(ends), step) {
        (Some((from, to)), step) => {
            range(term(from)?, term(to)?, step.map(term).transpose()?, domain)
        }
        (None, None) => term(text).and_then(|only| range(only, only, None, domain)),
        (None, Some(_)) => Err(PlanError::new(format!("{} is not a range", quoted(text)))
            .help("a range is FROM-TO or FROM-TO:STEP, as in 0-52:2")),
    }
}

/// Splits a range at its `..` or its dash, which a minus sign or an exponent's is not.
fn split_ends(range: &str) -> Option<(&str, &str)> {
    range.split_once("..=").or_else(|| range.split_once("..")).or_else(|| {
        let mut dashes = range.match_indices(['-', '–', '—', '−']);
        let (at, dash) = dashes.find(|&(at, _)| at > 0 && !range[..at].ends_with(['e', 'E']))?;
        Some((&range[..at], &range[at + dash.len()..]))
    })
}

pub fn term(text: &str, Scale { domain, round }: Scale) -> Result<Term<'_>, PlanError> {
    let text = text.trim();
    let read = |number: Number| {
        let number = if round { number.rounded_for(domain) } else { number };
        let level = if number.is_share_in(domain) { number.millionths() } else { number.typed() };
        Ok(Term { text, level: level?, is_percentage: number.is_percentage })
    };
    Number::read(text).ok_or(Flaw::NoNumber).and_then(read).map_err(|flaw| {
        let error = PlanError::new(BadNumber { text: text.to_owned(), flaw });
        match flaw {
            Flaw::NoNumber => error.help(forms(domain)),
            Flaw::Fraction | Flaw::TooFine if domain != WHOLE => error
                .help(number::advice(flaw, domain))
                .help(Advice::set("have it rounded", "round", true)),
            _ => error.help(number::advice(flaw, domain)),
        }
    })
}

/// A number between commas, unless it may be part of one, or several.
fn listed_term(text: &str, scale: Scale) -> Result<Term<'_>, PlanError> {
    let text = text.trim();
    if text.is_empty() {
        return Err(PlanError::new("a number is missing").help(forms(scale.domain)));
    }
    if has_leading_zero(text) {
        return Err(PlanError::new(format!("{} has a leading zero", quoted(text)))
            .help("a comma always separates values: write 10000, not 10,000, and 7, not 07"));
    }
    let term = term(text, scale)?;
    if !term.is_percentage && text.contains(' ') && !text.split(' ').any(has_leading_zero) {
        return Err(PlanError::new(format!("{} could be one number or several", quoted(text)))
            .help(format!("write {} or {}", term.level, text.replace(' ', ","))));
    }
    Ok(term)
}

fn has_leading_zero(text: &str) -> bool {
    matches!(text.as_bytes(), [b'0', b'0'..=b'9', ..])
}

pub fn range(from: Term, to: Term, step: Option<Term>, domain: Domain) -> Result<Item, PlanError> {
    let terms = [Some(from), Some(to), step].into_iter().flatten();
    let is_percentage = terms.clone().any(|term| term.is_percentage);
    if let Some(bare) = terms.clone().find(|it| it.is_percentage != is_percentage && it.level > 0) {
        return Err(PlanError::new(format!("{} lacks the % of the rest", quoted(bare.text)))
            .help("put % after both ends and the step, as in 3%-8%:0.5%"));
    }
    let is_share = is_percentage || domain == Domain::Chance;
    let [first, last] = [from, to].map(|end| abridged(end.text));
    if from.level > to.level {
        return Err(PlanError::new(format!("the range from {first} to {last} runs backwards"))
            .help(format!("put the smaller end first: {last}-{first}")));
    }
    let step = match step.map(|step| step.level) {
        Some(0) => {
            let advice = if is_share { "use a step above 0" } else { "use a step of 1 or more" };
            return Err(PlanError::new(BadSpans::ZeroStep).help(advice));
        }
        None if is_share && from.level < to.level => {
            let example = if is_percentage { "1%" } else { "0.05" };
            return Err(PlanError::new(format!("the range from {first} to {last} needs a step"))
                .help(format!("give it one, as in {first}-{last}:{example}")));
        }
        step => step.unwrap_or(1),
    };
    Ok(Item { span: Span { from: from.level, to: to.level, step }, is_percentage })
}

pub fn union(items: &[Item], domain: Domain) -> Result<Levels, PlanError> {
    let is_density = domain == Domain::Cells && items.iter().any(|item| item.is_percentage);
    // No cells are none on any map.
    if is_density && items.iter().any(|item| !item.is_percentage && item.span.to > 0) {
        return Err(PlanError::new("counts and densities cannot be mixed")
            .help("put % after every value, or after none; the decimal mark is a point: 2.5%"));
    }
    let set = ValueSet::new(items.iter().map(|item| item.span).collect()).map_err(|bad| {
        PlanError::new(&bad).help(match bad {
            BadSpans::TooManyInterleaved => {
                "give them the same step, or keep them apart".to_owned()
            }
            _ => forms(domain),
        })
    })?;
    Ok(Levels { set, is_density })
}
