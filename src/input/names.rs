//! Names as people type them.

use crate::model::Parameter;
use crate::plan::{PlanError, abridged};

/// The least likeness, from 0 to 1, at which a name is taken for a slip of the hand.
const CLOSE: f64 = 0.6;
/// Far longer than any name: the rest of a text is not worth comparing.
const LONGEST: usize = 40;

/// A user's text in backticks, cut short and made safe for a terminal.
pub fn quoted(text: &str) -> String {
    format!("`{}`", abridged(text))
}

/// The letters of a name, in lower case and without whatever joins its words.
pub fn folded(name: &str) -> impl Iterator<Item = char> + Clone {
    // NumPy starts a header with `#`; the last two are invisible, and come with pasted text.
    let is_filler = |c: char| c.is_whitespace() || "_-.#\u{200b}\u{feff}".contains(c);
    name.chars().filter(move |&c| !is_filler(c)).take(LONGEST).flat_map(char::to_lowercase)
}

/// Of some things with their names, the one that a mistyped name most likely stands for.
pub fn nearest<'a, T>(name: &str, known: impl Iterator<Item = (&'a str, T)>) -> Option<T> {
    let name = String::from_iter(folded(name));
    let likeness =
        |own| strsim::normalized_damerau_levenshtein(&String::from_iter(folded(own)), &name);
    let close = known.map(|(own, it)| (likeness(own), it)).filter(|close| close.0 >= CLOSE);
    close.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, it)| it)
}

/// The code of one of a parameter's choices.
pub fn code(parameter: Parameter, name: &str) -> Result<u32, PlanError> {
    parameter.domain().code_of_name(name).ok_or_else(|| {
        PlanError::new(format!("`{parameter}` cannot be {}", quoted(name))).help(choose(parameter))
    })
}

pub fn choose(parameter: Parameter) -> String {
    format!("choose among {}", parameter.choices().join(", "))
}
