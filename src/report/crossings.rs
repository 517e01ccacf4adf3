//! The crossings of a sweep's curves in a few sentences and a table.

use super::dimension::{Dimension, labels};
use super::threshold::goal::{goal_clause, target_percentage};
use super::wording::{grouped, paragraph, table, with_interval, words, wrapped};
use crate::analysis::crossings::{CrossingsFinding, CurveCrossing};
use crate::model::{Domain, Parameter};
use crate::plan::Plan;
use crate::stats::{Crossing, CrossingStatus};

pub fn overview(plan: &Plan, finding: &CrossingsFinding) -> String {
    let others = plan.swept().into_iter().filter(|&parameter| parameter != finding.along);
    let others: Vec<Dimension> = others.map(|it| Dimension::new(plan.record(), it)).collect();
    let clauses =
        if finding.curves == 1 { of_one_curve(finding) } else { of_many_curves(finding, &others) };

    let mut paragraphs =
        vec![wrapped(&paragraph(&clauses)), table(&lines(finding, &others), others.len())];
    if finding.row_count > finding.rows.len() as u64 {
        let (shown, all) = (grouped(finding.rows.len() as u64), grouped(finding.row_count));
        let caption = format!("These are the first {shown} of {all} rows. The CSV has them all.");
        paragraphs.push(caption);
    }
    paragraphs.join("\n\n")
}

fn of_one_curve(finding: &CrossingsFinding) -> Vec<String> {
    let of_main_target = finding.rows.iter().find(|row| row.target == finding.main_target);
    let Some(row) = of_main_target.or(finding.rows.first()) else { return Vec::new() };
    let target = target_percentage(row.target);
    let goal = |qualifier: &str| goal_clause(finding.goal, &format!("{qualifier}{target}"));
    let everywhere = format!("at all the {} swept", Dimension::Of(finding.along).plural());
    let Crossing { status, low, high, rises, .. } = row.crossing;

    let mut clauses = vec![match status {
        CrossingStatus::Crosses => {
            format!("{} {} ({})", goal(""), at(finding, row), interval(finding, row))
        }
        CrossingStatus::Never => format!("{} {everywhere}", goal("under ")),
        CrossingStatus::Always => format!("{} {everywhere}", goal("at least ")),
        CrossingStatus::NotMonotone => {
            format!("the curve rises and falls, and passes {target} more than once")
        }
    }];
    // With neither end of an interval, the runs do not even show which way the curve goes.
    if low.is_some() || high.is_some() {
        clauses.push(match status {
            CrossingStatus::Crosses if rises => "above that, the share is higher".to_owned(),
            CrossingStatus::Crosses => "above that, the share is lower".to_owned(),
            _ => format!("the runs cannot rule out a crossing at {}", interval(finding, row)),
        });
    }
    clauses
}

fn of_many_curves(finding: &CrossingsFinding, others: &[Dimension]) -> Vec<String> {
    let goal = goal_clause(finding.goal, &target_percentage(finding.main_target));
    let curves = grouped(finding.curves);
    let Some([least, greatest]) = &finding.extremes else {
        return vec![format!("none of the {curves} curves has a single place at which {goal}")];
    };
    let with_case = |row: &CurveCrossing| {
        let case = labels(others.iter().copied(), &row.others);
        format!("{} ({}) for {case}", at(finding, row), interval(finding, row))
    };
    let mut clauses = Vec::new();
    if finding.crossing_curves == 1 {
        clauses.push(format!("{goal} {}", with_case(least)));
    } else if finding.extremes_differ() {
        clauses.push(format!("{goal} {}, which is the lowest crossing", with_case(least)));
        clauses.push(format!("the highest is {}", with_case(greatest)));
    } else {
        // The extremes are mere noise then, so the first curve that crosses stands for all.
        let crosses = |row: &&CurveCrossing| {
            row.target == finding.main_target && row.crossing.position.is_some()
        };
        let first = finding.rows.iter().find(crosses).unwrap_or(least);
        clauses.push(format!("{goal} {}", with_case(first)));
        clauses.push("the runs cannot tell the lowest crossing from the highest".to_owned());
    }
    if finding.crossing_curves < finding.curves {
        let without = grouped(finding.curves - finding.crossing_curves);
        clauses.push(format!(
            "on {without} of the {curves} curves there is no single crossing in the range swept"
        ));
    }
    clauses
}

/// The crossing and the two ends of its interval, with their unit. What is absent is empty.
fn figures(finding: &CrossingsFinding, row: &CurveCrossing) -> [String; 3] {
    let Crossing { position, low, high, .. } = row.crossing;
    let Some(middle) = position.or(low).or(high) else { return Default::default() };
    let mut figures = with_interval(middle, low, high);
    if position.is_none() {
        figures[0].clear();
    }
    let unit = if finding.is_density { "%" } else { "" };
    figures.map(|figure| if figure.is_empty() { figure } else { figure + unit })
}

/// "at 19.4 hunters", "at a bite chance of 0.31" or "with hunters on 4.9% of cells".
fn at(finding: &CrossingsFinding, row: &CurveCrossing) -> String {
    let [position, ..] = figures(finding, row);
    let along = finding.along;
    if finding.is_density {
        format!("with {along} on {position} of cells")
    } else if along.domain() == Domain::Cells || along == Parameter::Turns {
        format!("at {position} {along}")
    } else {
        format!("at a {} of {position}", words(along.name()))
    }
}

/// "18.9 to 19.9". An end that lies beyond the swept values is left open.
fn interval(finding: &CrossingsFinding, row: &CurveCrossing) -> String {
    let [_, low, high] = figures(finding, row);
    match (low.is_empty(), high.is_empty()) {
        (false, false) => format!("{low} to {high}"),
        (false, true) => format!("{low} or more"),
        (true, false) => format!("{high} or less"),
        (true, true) if row.crossing.position.is_some() => {
            "anywhere, for all these runs show".to_owned()
        }
        (true, true) => String::new(),
    }
}

fn lines(finding: &CrossingsFinding, others: &[Dimension]) -> Vec<Vec<String>> {
    let mut header: Vec<&str> = others.iter().map(|dimension| dimension.name()).collect();
    header.extend([finding.goal.name(), finding.along.name(), "95% interval", "status"]);
    let mut lines = vec![header.into_iter().map(str::to_owned).collect()];
    for row in &finding.rows {
        let mut cells: Vec<String> =
            others.iter().map(|it| it.show(it.played(&row.others))).collect();
        let [position, ..] = figures(finding, row);
        let status = row.crossing.status.name().to_owned();
        cells.extend([target_percentage(row.target), position, interval(finding, row), status]);
        lines.push(cells);
    }
    lines
}
