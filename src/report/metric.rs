//! A metric, its values and its differences, in words.

use super::wording::{counted, decimal, heading, percent, signed, words};
use crate::analysis::contrast::{Contrasts, Gap};
use crate::analysis::finding::is_better_high;
use crate::analysis::observation::Estimate;
use crate::model::{Counter, Outcome};
use crate::plan::Metric;

pub fn is_share(metric: Metric) -> bool {
    matches!(metric, Metric::Share(_))
}

/// The title of an axis.
pub fn title(metric: Metric) -> String {
    match metric {
        Metric::Share(Outcome::HumansWin) => "Chance that humans win".to_owned(),
        Metric::Share(Outcome::ZombiesWin) => "Chance that zombies win".to_owned(),
        Metric::Share(Outcome::Undecided) => "Chance that a game is undecided".to_owned(),
        Metric::Mean(counter) => format!("{} (mean of a game)", heading(counter.name())),
    }
}

/// What it is called in a sentence.
pub fn noun(metric: Metric) -> String {
    match metric {
        Metric::Share(Outcome::HumansWin) => "the humans' share of wins".to_owned(),
        Metric::Share(Outcome::ZombiesWin) => "the zombies' share of wins".to_owned(),
        Metric::Share(Outcome::Undecided) => "the share of undecided games".to_owned(),
        Metric::Mean(Counter::PeakZombies) => "the zombies' mean peak".to_owned(),
        Metric::Mean(Counter::PeakTurn) => "the mean turn of the zombies' peak".to_owned(),
        Metric::Mean(counter) => format!("the mean number of {}", words(counter.name())),
    }
}

/// What the best case has: "the most victims left".
pub fn superlative(metric: Metric) -> String {
    let things = match metric {
        Metric::Share(Outcome::HumansWin) => "human wins".to_owned(),
        Metric::Share(Outcome::ZombiesWin) => "zombie wins".to_owned(),
        Metric::Share(Outcome::Undecided) => "undecided games".to_owned(),
        Metric::Mean(Counter::TurnsPlayed) => return "the longest games".to_owned(),
        Metric::Mean(Counter::PeakZombies) => return "the lowest peak of zombies".to_owned(),
        Metric::Mean(Counter::PeakTurn) => return "the latest peak of zombies".to_owned(),
        Metric::Mean(counter) => words(counter.name()),
    };
    format!("the {} {things}", if is_better_high(metric) { "most" } else { "fewest" })
}

pub fn value(metric: Metric, value: f64) -> String {
    if is_share(metric) { percent(value) } else { decimal(value) }
}

/// A clause that gives it an amount: "humans win half of the games".
pub fn clause(metric: Metric, amount: &str) -> String {
    let counter = match metric {
        Metric::Share(Outcome::HumansWin) => return format!("humans win {amount} of the games"),
        Metric::Share(Outcome::ZombiesWin) => return format!("zombies win {amount} of the games"),
        Metric::Share(Outcome::Undecided) => return format!("{amount} of the games are undecided"),
        Metric::Mean(counter) => counter,
    };
    match counter {
        Counter::SingleKills | Counter::DoubleKills => {
            format!("hunters make {amount} {} a game", words(counter.name()))
        }
        Counter::TurnsPlayed => format!("the average game lasts {amount} turns"),
        Counter::PeakZombies => format!("the average game peaks at {amount} zombies"),
        Counter::PeakTurn => format!("the average game peaks at turn {amount}"),
        _ => format!("the average game has {amount} {}", words(counter.name())),
    }
}

/// "humans win 55.0% of the games (95% interval 45.2% to 64.4%)".
pub fn clause_with_interval(metric: Metric, estimate: Estimate) -> String {
    let amount = value(metric, estimate.value);
    clause(metric, &amount) + &interval(estimate, &|end| value(metric, end))
}

/// " (95% interval 1.0 to 2.0)", or nothing if there is none or it has no width.
pub fn interval(estimate: Estimate, write: &dyn Fn(f64) -> String) -> String {
    match estimate.low.zip(estimate.high).filter(|(low, high)| low < high) {
        Some((low, high)) => format!(" (95% interval {} to {})", write(low), write(high)),
        None => String::new(),
    }
}

/// Follows a [`clause`]. That of a counter speaks of the average game already.
pub fn averaged_over(metric: Metric, points: u64) -> String {
    let on_average = if is_share(metric) { "on average " } else { "" };
    format!("{on_average}over {}", counted(points, "point"))
}

/// A difference in the unit that it is told in, which for a share is percentage points.
pub fn in_own_unit(metric: Metric, difference: Estimate) -> Estimate {
    difference.times(if is_share(metric) { 100.0 } else { 1.0 })
}

/// What follows the number of a difference.
pub fn unit(metric: Metric) -> &'static str {
    if is_share(metric) { " percentage points" } else { "" }
}

/// "12.0 percentage points less than with 5 hunters (95% interval 8.0 to 16.0)".
pub fn more_or_less(metric: Metric, difference: Estimate, than: &str) -> String {
    let direction = match (difference.value > 0.0, is_share(metric)) {
        (true, _) => "more",
        (false, true) => "less",
        (false, false) => "fewer",
    };
    let size = in_own_unit(metric, difference).times(difference.value.signum());
    let (amount, interval) = (decimal(size.value), interval(size, &decimal));
    format!("{amount}{} {direction} than {than}{interval}", unit(metric))
}

/// The cells of a table for a difference and for its interval.
pub fn difference_cells(metric: Metric, difference: Estimate) -> [String; 2] {
    let Estimate { value, low, high } = in_own_unit(metric, difference);
    let span = low.zip(high).map(|(low, high)| format!("{} to {}", signed(low), signed(high)));
    [signed(value), span.unwrap_or_default()]
}

/// Two clauses: what a case comes to, and how far that is from its baseline.
///
/// `case` and `baseline` are phrases, such as "with 5 hunters". `place` says where the gap was
/// measured, and may be empty.
pub fn gap_clauses(
    metric: Metric,
    gap: Gap,
    [case, baseline]: [&str; 2],
    place: &str,
) -> [String; 2] {
    let fact = clause(metric, &value(metric, gap.value));
    let space = if place.is_empty() { "" } else { " " };
    [
        format!("{case}, {fact}{space}{place}"),
        format!("that is {}", more_or_less(metric, gap.difference, baseline)),
    ]
}

/// Says that no case can be told from its baseline, and how large a change the runs leave room
/// for. `subject` is what was tried: "kill chances".
pub fn doubt_clauses(metric: Metric, subject: &str, cases: &[&Contrasts]) -> Vec<String> {
    let what = if metric == Metric::default() { "their outcomes".to_owned() } else { noun(metric) };
    let mut clauses =
        vec![format!("the runs cannot tell whether these {subject} differ in {what}")];
    let contrasts = || cases.iter().filter_map(|case| case.leading());
    let differences = || contrasts().map(|it| in_own_unit(metric, it.average.difference));
    let low = differences().filter_map(|it| it.low).reduce(f64::min);
    let high = differences().filter_map(|it| it.high).reduce(f64::max);
    if let Some((low, high)) = low.zip(high).filter(|(low, high)| low < high) {
        let is_average = contrasts().any(|contrast| contrast.pairs > 1);
        let change = if is_average { "an average change" } else { "a change" };
        let span = format!("{} to {}{}", signed(low), signed(high), unit(metric));
        clauses.push(format!("they leave room for {change} of {span} in {}", noun(metric)));
    }
    clauses
}

/// Why a table may have an interval that leaves out 0 beside "cannot tell".
pub const ALLOWANCE: &str =
    "an interval is for its own row, but \"beyond chance\" allows for all that was tested";

/// The cell of a table that says whether a difference is beyond chance.
pub fn verdict(differs: bool, is_same_games: bool) -> &'static str {
    match (differs, is_same_games) {
        (_, true) => "same games",
        (true, false) => "yes",
        (false, false) => "cannot tell",
    }
}
