//! A threshold search in words, and as a page.

pub(super) mod goal;
pub(super) mod page;

mod finding;
mod layout;
mod table;
mod warnings;

pub use self::finding::finding;
pub use self::warnings::warnings;
use super::dimension::Dimension;
use super::wording::{self, grouped, printable, wrapped};
use crate::model::{Parameter, Value};
use crate::sweep::threshold::ThresholdResults;

/// What the terminal shows: the finding, a table of every answer, and what they have in common.
pub fn answers(results: &ThresholdResults) -> String {
    let question = &results.question;
    let mut paragraphs = Vec::new();
    paragraphs.extend(question.keys.title.as_deref().map(printable));
    paragraphs.push(wrapped(&finding(results)));
    paragraphs.push(wording::table(&table::lines(results), results.swept().len()));

    let mut conditions = vec![format!("Varying {}", varied_range(results))];
    conditions.extend(fixed_values(results));
    paragraphs.push(format!(
        "{}.\n{}",
        wrapped(&conditions.join("; ")),
        table::confidence(results)
    ));
    paragraphs.join("\n\n")
}

/// Says so if these are only the finished answers of a search that is running or interrupted.
pub fn partial_notice(results: &ThresholdResults) -> Option<String> {
    let (finished, all) =
        (grouped(results.thresholds.len() as u64), grouped(results.planned_answers?));
    Some(format!("Partial: these are {finished} of the search's {all} answers."))
}

/// "hunters over 0-80". Where scenarios have candidates of their own, no one range is true of all.
fn varied_range(results: &ThresholdResults) -> String {
    let (question, vary) = (&results.question, results.question.aim.vary);
    let mut lists = results.combinations().map(|it| question.candidate_list_in(it.setup.scenario));
    let first = lists.next().unwrap_or_default();
    if lists.all(|list| list == first) {
        format!("{vary} over {first}")
    } else {
        format!("{vary} over each scenario's candidates")
    }
}

/// The parameters that every answer shares, as in "20 zombies".
fn fixed_values(results: &ThresholdResults) -> Vec<String> {
    let point = results.thresholds[0].others;
    let has_value = |&parameter: &Parameter| point.value(parameter) != Value::Undefined;
    let label = |parameter| {
        let dimension = Dimension::new(&results.question.keys, parameter);
        // A density that is the same on several maps may give each a slightly different count.
        let is_played_alike = |other| dimension.played(&other) == dimension.played(&point);
        let level = if results.combinations().all(is_played_alike) {
            dimension.played(&point)
        } else {
            dimension.of(&point)
        };
        dimension.label(level)
    };
    results.fixed().into_iter().filter(has_value).map(label).collect()
}
