//! What a scenario or a map may be called.

use super::error::{PlanError, abridged};
use crate::model::Parameter;

const MAX_LENGTH: usize = 80;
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
