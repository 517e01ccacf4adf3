//! What a scenario or a map may be called, and which of them a user means.

use super::error::{PlanError, abridged};
use super::maps::set_of;
use super::value_set::ValueSet;
use crate::model::{Label, Labels, Parameter};

const MAX_LENGTH: usize = 80;
/// An error lists this many of the names at most.
const MOST_LISTED: usize = 12;
/// A spreadsheet takes a cell that starts with one of the first four for a formula, and many
/// readers of CSV take a line that starts with the last for a comment.
const FORBIDDEN_STARTS: [char; 5] = ['=', '+', '-', '@', '#'];

/// Passes if a name can stand as text in every file and page. `parameter` is what it names.
pub fn check_name(parameter: Parameter, name: &str) -> Result<(), PlanError> {
    let flaw = if name.trim().is_empty() {
        "it is blank".to_owned()
    } else if name.chars().count() > MAX_LENGTH {
        format!("it is longer than {MAX_LENGTH} characters")
    } else if name.contains(char::is_control) {
        "it holds a control character, such as a tab or a line break".to_owned()
    } else if name.starts_with(FORBIDDEN_STARTS) {
        format!("a spreadsheet or a reader of CSV would act on its `{}`", &name[..1])
    } else {
        return Ok(());
    };
    Err(PlanError::new(format!("`{}` cannot name a {parameter}: {flaw}", abridged(name)))
        .help(format!("use up to {MAX_LENGTH} characters that do not start with =, +, -, @ or #")))
}

/// The scenarios or maps that some texts name. A text is a list with commas unless it is a name
/// as a whole, and an empty one is the open square.
pub fn choose(
    parameter: Parameter,
    labels: Labels,
    texts: &[String],
) -> Result<ValueSet, PlanError> {
    let find = |name: &str| match name {
        "" if parameter == Parameter::Map => Some(Label::NONE),
        _ => labels.named(name).or_else(|| labels.named(name.trim())),
    };
    let mut chosen = Vec::new();
    for text in texts {
        if let Some(label) = find(text) {
            chosen.push(label);
            continue;
        }
        for name in text.split(',') {
            chosen.push(find(name).ok_or_else(|| unknown(parameter, labels, name.trim()))?);
        }
    }
    set_of(chosen)
}

fn unknown(parameter: Parameter, labels: Labels, name: &str) -> PlanError {
    let error = PlanError::new(format!("there is no {parameter} `{}`", abridged(name)));
    let plural = parameter.definition().plural;
    if labels.is_empty() {
        return error.help(format!("this plan has no {plural}"));
    }
    let mut names: Vec<_> = labels.names().take(MOST_LISTED).map(|it| format!("`{it}`")).collect();
    if labels.len() > MOST_LISTED {
        names.push(format!("and {} more", labels.len() - MOST_LISTED));
    }
    error.help(format!("the {plural} are {}", names.join(", ")))
}
