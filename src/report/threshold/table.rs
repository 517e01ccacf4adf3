//! The table of a search's answers, as people read it.

use super::goal::target_percentage;
use crate::analysis::crossings::search::{Conclusion, Verdict};
use crate::report::dimension::Dimension;
use crate::report::wording::{grouped, percent};
use crate::sweep::threshold::{Answer, Measurement, Threshold, ThresholdResults};

/// A header, and a line for each answer. The parameters that are swept come first.
pub fn lines(results: &ThresholdResults) -> Vec<Vec<String>> {
    let (question, swept) = (&results.question, results.swept());
    let mut header: Vec<&str> = swept.iter().map(|parameter| parameter.name()).collect();
    let (goal, vary) = (question.aim.goal.name(), question.aim.vary.name());
    header.extend([goal, vary, "bracket", "status", "games", "evidence"]);

    let mut lines = vec![header.into_iter().map(str::to_owned).collect()];
    for row in &results.thresholds {
        let mut cells = Vec::new();
        for &parameter in &swept {
            let dimension = Dimension::new(&question.keys, parameter);
            cells.push(dimension.show(dimension.played(&row.others)));
        }
        cells.extend(answer_cells(results, &Conclusion::of(results, row)));
        lines.push(cells);
    }
    lines
}

fn answer_cells(results: &ThresholdResults, conclusion: &Conclusion) -> [String; 6] {
    let (row, vary) = (&conclusion.row, results.question.aim.vary);
    let threshold = match conclusion.verdict {
        Verdict::Found { bracket, rises, may_be_none } => {
            let sign = if rises { '≥' } else { '≤' };
            let density = density_note(results, row, bracket.best);
            let density = density.map(|density| format!(" ({density})")).unwrap_or_default();
            let doubt = if may_be_none { ", if any" } else { "" };
            format!("{sign} {}{density}{doubt}", vary.show(bracket.best))
        }
        Verdict::NotReached { is_sure: false, .. } => "none found".to_owned(),
        Verdict::NotReached { is_map_full: true, .. } => "the map is full".to_owned(),
        Verdict::ReachedEverywhere { is_sure: false, .. } => "all tried".to_owned(),
        _ => String::new(),
    };
    let bracket = match row.answer {
        Answer::Within(bracket) | Answer::Bracketed(bracket) => {
            format!("{}-{}", vary.show(bracket.low), vary.show(bracket.high))
        }
        _ => String::new(),
    };
    let measured = |it: &Measurement| format!("{} at {}", percent(it.mean), vary.show(it.code));
    let evidence: Vec<String> = conclusion.evidence.iter().map(measured).collect();
    [
        format!("≥ {}", target_percentage(row.target)),
        threshold,
        bracket,
        row.answer.status().to_owned(),
        grouped(row.runs),
        evidence.join(", "),
    ]
}

/// Where the candidates are densities, the one that a count really is: "5% of cells".
pub fn density_note(results: &ThresholdResults, row: &Threshold, code: u32) -> Option<String> {
    let question = &results.question;
    let varied = Dimension::new(&question.keys, question.aim.vary);
    let point = question.at(row.others, code).filter(|_| varied.is_density())?;
    Some(format!("{} of cells", varied.show(varied.played(&point))))
}

/// What the answers promise.
pub fn confidence(results: &ThresholdResults) -> String {
    let has_bracket =
        |row: &Threshold| matches!(row.answer, Answer::Within(_) | Answer::Bracketed(_));
    let subject = match results.thresholds.iter().any(has_bracket) {
        true => "Each answer, or its bracket where it has one,",
        false => "Each answer",
    };
    format!("{subject} holds with 95% confidence, if the curve is monotone.")
}
