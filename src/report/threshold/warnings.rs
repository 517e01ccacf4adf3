//! What limits a search's answers, and what can be done about it.

use crate::analysis::crossings::search::Conclusion;
use crate::message::{Advice, Message};
use crate::model::{MAX_SEED, Outcome, Parameter, Setup};
use crate::report::notes::{can_end, why_endless};
use crate::report::wording::counted;
use crate::sweep::are_many_undecided;
use crate::sweep::threshold::{Answer, Threshold, ThresholdResults};

/// Results that are stored in a folder must be replaced for the advice to be taken.
pub fn warnings(results: &ThresholdResults, are_stored: bool) -> Vec<Message> {
    let warnings = [out_of_games(results, are_stored), not_monotone(results), undecided(results)];
    warnings.into_iter().flatten().collect()
}

/// A warning about some answers, unless there are none.
fn about(answers: usize, text: &str) -> Option<Message> {
    (answers > 0)
        .then(|| Message::new(format!("for {}, {text}", counted(answers as u64, "answer"))))
}

fn out_of_games(results: &ThresholdResults, are_stored: bool) -> Option<Message> {
    let rows = results.thresholds.iter().filter(|row| matches!(row.answer, Answer::Bracketed(_)));
    let warning =
        about(rows.count(), "the games ran out with the goal too close to the target to tell")?;

    let seeds_left = MAX_SEED + 1 - results.question.keys.first_seed.max(1);
    let more_runs = results.question.aim.max_runs.saturating_mul(10).min(seeds_left);
    let advice = Advice::set("play more of them", "max_runs", more_runs);
    Some(warning.help(if are_stored { advice.and("overwrite", true) } else { advice }))
}

fn not_monotone(results: &ThresholdResults) -> Option<Message> {
    let rows = results.thresholds.iter().filter(|row| row.answer == Answer::NotMonotone);
    let vary = results.question.aim.vary;
    let advice =
        format!("keep `{vary}` to a range where it goes one way, or see all of it in a sweep");
    Some(about(rows.count(), "the curve is not monotone")?.help(advice))
}

fn undecided(results: &ThresholdResults) -> Option<Message> {
    if results.question.aim.vary == Parameter::Turns {
        return None;
    }
    let setups: Vec<Setup> =
        results.thresholds.iter().filter_map(|row| setup_cut_short(results, row)).collect();
    let text = "a tenth or more of the games were still undecided at the turn limit";
    let mut warning = about(setups.len(), text)?;
    warning.advice.extend(setups.iter().find_map(why_endless));
    if setups.iter().any(can_end) {
        warning = warning.help("to see how those games end, raise `turns`");
    }
    Some(warning)
}

/// A setup among those that an answer rests on, at which many games were undecided. One whose games
/// more turns could end is preferred.
fn setup_cut_short(results: &ThresholdResults, row: &Threshold) -> Option<Setup> {
    let evidence = Conclusion::of(results, row).evidence;
    let points =
        evidence.iter().filter_map(|measured| results.question.at(row.others, measured.code));
    let summaries = points.filter_map(|point| results.probes.get(&point));
    let cut_short =
        summaries.filter(|it| are_many_undecided(it.count(Outcome::Undecided), it.runs()));
    cut_short.map(|summary| summary.point.setup).max_by_key(can_end)
}
