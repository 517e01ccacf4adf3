//! A search's answers as people read them: sentences for one combination, and a table for more.

use crate::message::{Advice, Message};
use crate::model::{MAX_SEED, Outcome, Parameter, Point};
use crate::plan::Goal;
use crate::report::dimension::Dimension;
use crate::report::remarks::{can_end, why_endless};
use crate::report::thinning::spaced_items;
use crate::report::wording::{capitalised, counted, grouped, percent, printable, table};
use crate::sweep::are_many_undecided;
use crate::sweep::threshold::{Answer, Reading, Threshold, ThresholdResults};

pub fn confidence(results: &ThresholdResults) -> String {
    let is_bracketed = |row: &Threshold| matches!(row.answer, Answer::Bracketed { .. });
    let bracket = match results.thresholds.iter().any(is_bracketed) {
        true => ", or its bracket where it has one,",
        false => "",
    };
    format!("Each answer{bracket} holds with 95% confidence, if the curve is monotone.")
}

pub fn answers(results: &ThresholdResults) -> String {
    let (question, rows) = (&results.question, &results.thresholds);
    let first = rows[0].others;
    let fixed = results.fixed();
    let mut facts =
        vec![format!("Varying {} over {}", question.aim.vary, question.candidate_list())];
    facts.extend(fixed.iter().map(|&other| format!("{other} {}", value(results, other, &first))));
    let title = question.keys.title.as_deref().map(|title| printable(title) + "\n");
    let mut paragraphs = vec![title.unwrap_or_default() + &facts.join("; ")];
    if results.swept().is_empty() {
        paragraphs.extend(rows.iter().map(|row| paragraph(results, row)));
    } else {
        paragraphs.push(table(&overview(results), 0));
    }
    paragraphs.push(confidence(results));
    paragraphs.join("\n\n")
}

/// A parameter at a point, as the user gave it.
fn value(results: &ThresholdResults, parameter: Parameter, point: &Point) -> String {
    let keys = &results.question.keys;
    keys.show(parameter, keys.level(parameter, point))
}

/// Where the candidates are densities, the one that a count stands for: " (5% of cells)".
fn density(results: &ThresholdResults, row: &Threshold, code: u32) -> String {
    let varied = Dimension::new(&results.question.keys, results.question.aim.vary);
    let level = varied.level(code, row.others.setup.map_size);
    if varied.is_density() { format!(" ({} of cells)", varied.show(level)) } else { String::new() }
}

/// What it is to reach a target, as a clause.
pub fn goal(goal: Goal, target: f64) -> String {
    let target = level(target);
    match goal {
        Goal::HumansWin => format!("humans win at least {target} of games"),
        Goal::ZombiesWin => format!("zombies win at least {target} of games"),
        Goal::VictimsSaved => format!("on average at least {target} of victims are saved"),
    }
}

/// Where a row's target is reached: "with 20 hunters or more".
pub fn condition(results: &ThresholdResults, row: &Threshold) -> String {
    let varied = Dimension::Of(results.question.aim.vary);
    let onwards = |qualifier, code| {
        let rises = results.rises(row) == Some(true);
        varied.phrase_onwards(qualifier, code, rises) + &density(results, row, code)
    };
    match row.answer {
        Answer::Resolved(threshold) => onwards("", threshold),
        Answer::Bracketed { best, .. } => onwards("about ", best),
        Answer::Never => format!("at none of the {} allowed", varied.plural()),
        Answer::Always => format!("at all the {} allowed", varied.plural()),
        Answer::NotMonotone => "past no one threshold, since the curve rises and falls".to_owned(),
    }
}

fn paragraph(results: &ThresholdResults, row: &Threshold) -> String {
    let aim = &results.question.aim;
    let (target, goal) = (level(row.target), goal(aim.goal, row.target));
    let condition = capitalised(&condition(results, row));
    let sentence = match row.answer {
        Answer::Resolved(_) => format!("{condition}, {goal}."),
        Answer::Bracketed { low, high, .. } => format!(
            "{condition}, {goal}.\nThe threshold{} is from {} to {}: {} could not \
             narrow it further.",
            if is_at_an_end(results, row) { ", if there is one," } else { "" },
            aim.vary.show(low),
            aim.vary.show(high),
            counted(row.runs, "game"),
        ),
        Answer::Never => format!("Never: there is no candidate at which {goal}."),
        Answer::Always => format!("Always: at every candidate, {goal}."),
        Answer::NotMonotone => {
            format!("No threshold for {target}: the curve both rises and falls.")
        }
    };
    let line = |probe: Reading| {
        let games = format!("in {}", counted(probe.runs, "game"));
        vec![
            format!("  {}:", Dimension::Of(aim.vary).label(probe.value)),
            percent(probe.mean),
            games,
        ]
    };
    let evidence: Vec<_> = evidence(results, row).into_iter().map(line).collect();
    format!("{sentence}\n{}", table(&evidence, 0))
}

/// A target as a percentage, with all its digits.
fn level(target: f64) -> String {
    format!("{}%", (target * 1e12).round() / 1e10)
}

/// Whether the bracket takes in the first or the last candidate.
fn is_at_an_end(results: &ThresholdResults, row: &Threshold) -> bool {
    let curve = results.curve(row);
    let ends = [curve.first(), curve.last()].map(|end| end.map(|probe| probe.value));
    row.answer.cells().is_some_and(|[_, low, high]| ends[0] == Some(low) || ends[1] == Some(high))
}

/// The probes that an answer rests on.
fn evidence(results: &ThresholdResults, row: &Threshold) -> Vec<Reading> {
    let mut curve = results.curve(row);
    match (row.answer.cells(), row.answer) {
        (Some([_, low, high]), _) => {
            let rises = results.rises(row) == Some(true);
            let from = curve.partition_point(|probe| probe.value < low + u32::from(!rises));
            let to = curve.partition_point(|probe| probe.value < high + u32::from(!rises));
            curve.truncate(to + 1);
            curve.drain(..from.saturating_sub(1));
        }
        (None, Answer::NotMonotone) => {}
        (None, _) => drop(curve.drain(1..curve.len().max(2) - 1)),
    }
    curve
}

/// A header, and a line for each row.
pub fn overview(results: &ThresholdResults) -> Vec<Vec<String>> {
    let (aim, swept) = (&results.question.aim, results.swept());
    let mut header: Vec<_> = swept.iter().map(|parameter| parameter.name()).collect();
    header.extend([aim.goal.name(), aim.vary.name(), "bracket", "status", "games", "evidence"]);
    let mut lines = vec![header.into_iter().map(str::to_owned).collect()];
    lines.extend(results.thresholds.iter().map(|row| {
        let mut cells: Vec<_> = swept.iter().map(|&it| value(results, it, &row.others)).collect();
        let show = |code| aim.vary.show(code);
        let sign = if results.rises(row) == Some(true) { '≥' } else { '≤' };
        let threshold = |best| format!("{sign} {}{}", show(best), density(results, row, best));
        let shown = spaced_items(&evidence(results, row), 3).into_iter();
        let shown = shown.map(|probe| format!("{} at {}", percent(probe.mean), show(probe.value)));
        cells.extend([
            format!("≥ {}", level(row.target)),
            row.answer.cells().map(|[best, ..]| threshold(best)).unwrap_or_default(),
            match row.answer {
                Answer::Bracketed { low, high, .. } => format!("{}-{}", show(low), show(high)),
                _ => String::new(),
            },
            row.answer.status().to_owned(),
            grouped(row.runs),
            shown.collect::<Vec<_>>().join(", "),
        ]);
        cells
    }));
    lines
}

/// Results that are stored in a folder must be replaced for the advice to be taken.
pub fn warnings(results: &ThresholdResults, are_stored: bool) -> Vec<Message> {
    let (question, rows) = (&results.question, &results.thresholds);
    let vary = question.aim.vary;
    // A setup among those that a row rests on, at which many games were undecided.
    let cut_short = |row: &Threshold| {
        let points = evidence(results, row).into_iter();
        let probes =
            points.filter_map(|at| results.probes.get(&question.at(row.others, at.value)?));
        let probes =
            probes.filter(|it| are_many_undecided(it.count(Outcome::Undecided), it.runs()));
        probes.map(|probe| probe.point.setup).max_by_key(can_end)
    };
    let setups =
        Vec::from_iter(rows.iter().filter(|_| vary != Parameter::Turns).filter_map(cut_short));
    let longer = setups.iter().any(can_end).then_some("to see how those games end, raise `turns`");
    let on_turns = setups.iter().find_map(why_endless).into_iter().chain(longer.map(Advice::from));

    let count =
        |is_so: fn(&Answer<u32>) -> bool| rows.iter().filter(|it| is_so(&it.answer)).count();
    let more_runs = question.aim.max_runs.saturating_mul(10).min(MAX_SEED);
    let more_runs = Advice::set("play more of them", "max_runs", more_runs);
    let one_way =
        format!("keep `{vary}` to a range where it goes one way, or see all of it in a sweep");
    let warnings = [
        (
            count(|answer| matches!(answer, Answer::Bracketed { .. })),
            "the games ran out with the goal too close to the target to tell",
            vec![if are_stored { more_runs.and("overwrite", true) } else { more_runs }],
        ),
        (count(|it| *it == Answer::NotMonotone), "the curve is not monotone", vec![one_way.into()]),
        (
            setups.len(),
            "a tenth or more of the games were still undecided at the turn limit",
            on_turns.collect(),
        ),
    ];
    let warnings = warnings.into_iter().filter(|(rows, ..)| *rows > 0);
    Vec::from_iter(warnings.map(|(rows, text, advice)| {
        let text = format!("for {}, {text}", counted(rows as u64, "answer"));
        Message { advice, ..Message::new(text) }
    }))
}
