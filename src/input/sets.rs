//! The text form of a value set, such as `1,5,10-20:2`.

use super::number::{Flaw, whole_number};
use super::quoted;
use crate::model::Parameter;
use crate::plan::{BadSpans, PlanError, Span, ValueSet};

pub const RANGE_TABLE: &str = "write a range as { from = 0, to = 52, step = 2 }";
const FORMS: &str = "write a number, a list or a range, as in 5 or 1,5,10 or 0-52:2";

/// The items between commas. Brackets around them all and a last comma are let pass.
pub fn items(text: &str) -> impl Iterator<Item = &str> {
    let text = text.trim();
    let inner = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(text);
    inner.trim().split_terminator(',').map(str::trim)
}

pub fn name(parameter: Parameter, text: &str) -> Result<u32, PlanError> {
    parameter.domain().code_of_name(text).ok_or_else(|| {
        let (plural, names) = (parameter.definition().plural, parameter.choices().join(", "));
        PlanError::new(format!("{} is none of the {plural}: choose among {names}", quoted(text)))
    })
}

pub fn spans(text: &str) -> Result<Vec<Span>, PlanError> {
    items(text).map(span).collect()
}

fn span(item: &str) -> Result<Span, PlanError> {
    let (range, step) = item.split_once(':').map_or((item, None), |(r, step)| (r, Some(step)));
    match (ends(range), step) {
        (Some((from, to)), step) => {
            checked(Span { from: value(from)?, to: value(to)?, step: step.map_or(Ok(1), value)? })
        }
        (None, None) => value(item).map(Span::single),
        (None, Some(_)) => Err(PlanError::new(format!("{} is not a range", quoted(item)))
            .help("a range is FROM-TO or FROM-TO:STEP, as in 0-52:2")),
    }
}

/// Splits a range at its `..` or its dash, which a minus sign or an exponent's is not.
fn ends(range: &str) -> Option<(&str, &str)> {
    range.split_once("..=").or_else(|| range.split_once("..")).or_else(|| {
        let mut dashes = range.match_indices(['-', '–', '—', '−']);
        let (at, dash) = dashes.find(|&(at, _)| at > 0 && !range[..at].ends_with(['e', 'E']))?;
        Some((&range[..at], &range[at + dash.len()..]))
    })
}

/// One number, unless it may be part of one, or several.
fn value(text: &str) -> Result<u64, PlanError> {
    let text = text.trim();
    if text.is_empty() {
        return Err(PlanError::new("a number is missing").help(FORMS));
    }
    if has_leading_zero(text) {
        return Err(PlanError::new(format!("{} has a leading zero", quoted(text)))
            .help("a comma always separates values: write 10000, not 10,000, and 7, not 07"));
    }
    let value = whole_number(text).map_err(|bad| match bad.flaw {
        Flaw::NoNumber => PlanError::new(bad).help(FORMS),
        _ => bad.into(),
    })?;
    if text.contains(' ') && !text.split(' ').any(has_leading_zero) {
        return Err(PlanError::new(format!("{} could be one number or several", quoted(text)))
            .help(format!("write {value} or {}", text.replace(' ', ","))));
    }
    Ok(value)
}

fn has_leading_zero(text: &str) -> bool {
    matches!(text.as_bytes(), [b'0', b'0'..=b'9', ..])
}

/// Checks a span alone, so that the error can point at it.
pub fn checked(span: Span) -> Result<Span, PlanError> {
    union(vec![span]).map(|_| span)
}

pub fn union(spans: Vec<Span>) -> Result<ValueSet, PlanError> {
    ValueSet::new(spans).map_err(|bad| {
        PlanError::new(&bad).help(match bad {
            BadSpans::Empty => FORMS.to_owned(),
            BadSpans::ZeroStep => "use a step of 1 or more".to_owned(),
            BadSpans::Backwards { from, to } => format!("put the smaller end first: {to}-{from}"),
            BadSpans::Tangled => "give them the same step, or keep them apart".to_owned(),
        })
    })
}
