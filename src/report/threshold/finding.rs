//! A search's finding in three sentences at most. The terminal and the page show the same.

use super::goal::{goal_clause, target_percentage};
use super::table::density_note;
use crate::analysis::crossings::search::{AtTarget, Conclusion, SearchFinding, Verdict};
use crate::model::Domain;
use crate::report::dimension::{Dimension, labels};
use crate::report::wording::{counted, grouped, listed, percent, sentence, words};
use crate::sweep::threshold::{Bracket, Measurement, ThresholdResults};

pub fn finding(results: &ThresholdResults) -> String {
    let wording = Wording { results, varied: Dimension::Of(results.question.aim.vary) };
    let clauses = match SearchFinding::of(results) {
        SearchFinding::OneCase(conclusions) => match &conclusions[..] {
            [only] => [vec![wording.answer(only)], wording.details(only)].concat(),
            several => several.iter().map(|conclusion| wording.answer(conclusion)).collect(),
        },
        SearchFinding::ManyCases { first, last } => {
            let second_target = last.map(|last| wording.range(&last));
            let others = [wording.extremes(&first), second_target, without_threshold(&first)];
            [wording.range(&first)]
                .into_iter()
                .chain(others.into_iter().flatten().take(2))
                .collect()
        }
    };
    let sentences: Vec<String> = clauses.iter().map(|clause| sentence(clause)).collect();
    sentences.join(" ")
}

struct Wording<'a> {
    results: &'a ThresholdResults,
    varied: Dimension<'a>,
}

impl Wording<'_> {
    /// The one clause that gives an answer. It is true without its details.
    fn answer(&self, conclusion: &Conclusion) -> String {
        let reached = self.reached(conclusion.row.target);
        match conclusion.verdict {
            Verdict::Found { bracket, rises, may_be_none } => {
                let condition = self.onwards(conclusion, bracket, rises);
                let doubt = if may_be_none { "it is likely but not sure that " } else { "" };
                format!("{condition}, {doubt}{reached}")
            }
            Verdict::NotReached { is_sure: true, .. } => {
                format!("there is no candidate at which {reached}")
            }
            Verdict::NotReached { .. } => format!("no candidate was found at which {reached}"),
            Verdict::ReachedEverywhere { is_sure: true, .. } => {
                format!("at every candidate, {reached}")
            }
            Verdict::ReachedEverywhere { .. } => format!("at every candidate tried, {reached}"),
            Verdict::NotMonotone => {
                let target = target_percentage(conclusion.row.target);
                format!(
                    "there is no one threshold for {target}, since the curve both rises and falls"
                )
            }
        }
    }

    /// What follows a single answer: two clauses at most.
    fn details(&self, conclusion: &Conclusion) -> Vec<String> {
        let games = counted(conclusion.row.runs, "game");
        let too_few_games = format!("that is too near the target for {games} to tell");
        match conclusion.verdict {
            Verdict::Found { may_be_none: true, .. } => {
                vec![format!("{games} could not show that there is a threshold at all")]
            }
            Verdict::NotReached { best, is_sure, is_map_full } => {
                let mut details = vec![self.measured("the most is", conclusion, best)];
                if !is_sure {
                    details.push(too_few_games);
                } else if is_map_full {
                    let vary = self.results.question.aim.vary;
                    details
                        .push(format!("the map is then full, so it has no room for more {vary}"));
                }
                details
            }
            Verdict::ReachedEverywhere { worst, is_sure } => {
                let mut details = vec![self.measured("the least is", conclusion, worst)];
                details.extend((!is_sure).then_some(too_few_games));
                details
            }
            Verdict::Found { .. } | Verdict::NotMonotone => Vec::new(),
        }
    }

    /// The thresholds of all cases at one target.
    fn range(&self, at: &AtTarget) -> String {
        let (reached, cases) = (self.reached(at.target), grouped(at.cases as u64));
        let Some(extremes) = &at.extremes else {
            return if at.reached_everywhere == at.cases {
                format!("in all {cases} cases, {reached} at every candidate tried")
            } else if at.not_reached == at.cases {
                format!("in none of the {cases} cases was a candidate found at which {reached}")
            } else {
                format!("in none of the {cases} cases was a threshold found at which {reached}")
            };
        };
        let qualifier = if at.are_all_resolved { "" } else { "about " };
        let [least, greatest] =
            extremes.each_ref().map(|conclusion| self.threshold(conclusion, qualifier));
        let found = at.cases - at.not_reached - at.reached_everywhere - at.not_monotone;
        let in_cases = match found == at.cases {
            true => format!("in the {cases} cases"),
            false => format!("in {} of the {cases} cases", grouped(found as u64)),
        };
        let span = if least == greatest {
            format!("at {least}")
        } else {
            format!("from {least} to {greatest}")
        };
        format!("the threshold at which {reached} lies {span} {in_cases}")
    }

    /// Which cases have the least and the greatest threshold, if the games tell the two apart.
    fn extremes(&self, at: &AtTarget) -> Option<String> {
        let (keys, swept) = (&self.results.question.keys, self.results.swept());
        let extremes = at.extremes.as_ref().filter(|_| at.extremes_differ)?;
        let [least, greatest] = extremes.each_ref().map(|conclusion| {
            let dimensions = swept.iter().map(|&parameter| Dimension::new(keys, parameter));
            labels(dimensions, &conclusion.row.others)
        });
        let separator = if swept.len() > 1 { ";" } else { "," };
        Some(format!("it is lowest for {least}{separator} and highest for {greatest}"))
    }

    /// "humans win at least 50% of games".
    fn reached(&self, target: f64) -> String {
        goal_clause(
            self.results.question.aim.goal,
            &format!("at least {}", target_percentage(target)),
        )
    }

    /// "with 20 hunters or more", or "with about 20 hunters or more (19 to 21)".
    fn onwards(&self, conclusion: &Conclusion, bracket: Bracket<u32>, rises: bool) -> String {
        let Bracket { best, low, high } = bracket;
        let qualifier = if low < high { "about " } else { "" };
        let mut notes = Vec::new();
        notes.extend(
            (low < high)
                .then(|| format!("{} to {}", self.varied.show(low), self.varied.show(high))),
        );
        notes.extend(density_note(self.results, &conclusion.row, best));
        let notes =
            if notes.is_empty() { String::new() } else { format!(" ({})", notes.join("; ")) };
        self.varied.phrase_onwards(qualifier, best, rises) + &notes
    }

    /// "20 hunters" or "about 20 hunters". Densities are given as such, since maps may differ.
    fn threshold(&self, conclusion: &Conclusion, qualifier: &str) -> String {
        let Some(Bracket { best, .. }) = conclusion.bracket() else { return String::new() };
        let vary = self.results.question.aim.vary;
        match density_note(self.results, &conclusion.row, best) {
            Some(density) => format!("{vary} on {qualifier}{density}"),
            None if vary.is_assumption() && vary.domain() != Domain::Cells => {
                format!("a {} of {qualifier}{}", words(vary.name()), vary.show(best))
            }
            None => format!("{qualifier}{}", self.varied.label(best)),
        }
    }

    /// "the most is 41.0%, with 12 hunters".
    fn measured(&self, lead: &str, conclusion: &Conclusion, measured: Measurement) -> String {
        let density = density_note(self.results, &conclusion.row, measured.code);
        let density = density.map(|density| format!(" ({density})")).unwrap_or_default();
        format!("{lead} {}, {}{density}", percent(measured.mean), self.varied.phrase(measured.code))
    }
}

/// Why some cases have no threshold, unless the first sentence has said it all.
fn without_threshold(at: &AtTarget) -> Option<String> {
    let reasons = [
        (at.not_reached, "no candidate reached"),
        (at.reached_everywhere, "every candidate reached"),
        (at.not_monotone, "a curve that rises and falls has no threshold for"),
    ];
    let reasons = reasons.into_iter().filter(|&(cases, _)| cases > 0);
    let target = target_percentage(at.target);
    let clauses: Vec<String> = reasons
        .map(|(cases, reason)| format!("{reason} {target} in {}", counted(cases as u64, "case")))
        .collect();
    let is_said = [at.not_reached, at.reached_everywhere].contains(&at.cases);
    (!clauses.is_empty() && !is_said).then(|| listed(clauses))
}
