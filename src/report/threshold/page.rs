//! The report of a threshold search.

use std::collections::BTreeSet;

use serde::Serialize;

use super::layout::{Group, Layout, levels};
use super::{finding, fixed_values, partial_notice, table, warnings};
use crate::analysis::crossings::search::Conclusion;
use crate::analysis::thinning::sprinkled;
use crate::folder::names::THRESHOLDS;
use crate::model::Point;
use crate::report::command::{self, Command};
use crate::report::dimension::{Dimension, labels};
use crate::report::page::figures::{FigureAxis, FigureGroup, FigureSlice, Figures};
use crate::report::page::{
    MOST_TABLE_ROWS, PageExtras, PageTable, PageText, drawings, extent, rules,
};
use crate::report::wording::{counted, grouped, heading};
use crate::report::{notes, scoreboard};
use crate::sweep::threshold::{Measurement, Threshold, ThresholdResults};

/// What the scripts plot of one compared level in one slice.
#[derive(Serialize)]
struct GroupData {
    rows: Vec<RowData>,
    /// Where the group is one combination: the goal at each candidate that was tried.
    probes: Vec<ProbeData>,
}

/// A row of `thresholds.csv`.
#[derive(Serialize)]
struct RowData {
    /// Its position on each axis.
    at: Vec<f64>,
    target: f64,
    /// The positions of `threshold`, `low` and `high`, if a threshold was found.
    cells: Option<[f64; 3]>,
    status: &'static str,
    /// The least and the greatest that the goal was at any candidate.
    extremes: [f64; 2],
}

#[derive(Serialize)]
struct ProbeData {
    value: f64,
    mean: f64,
    runs: u64,
}

/// `version` is that of the program that made the results.
pub fn html(results: &ThresholdResults, version: &str) -> String {
    let (question, layout) = (&results.question, Layout::of(results));
    let dimension = |parameter| Dimension::new(&question.keys, parameter);
    let probed_levels = |parameter| levels(results.probes.keys().copied(), dimension(parameter));
    let text = PageText {
        scope: scope(results),
        warnings: warnings(results, true).iter().map(notes::in_sentences).collect(),
        omissions: omissions(results, &layout),
        table: page_table(results),
        rules: rules::in_brief(&question.keys, &probed_levels),
        commands: commands(results),
        version: version.to_owned(),
    };

    let mut axes = vec![axis(dimension(question.aim.vary), &mut results.probes.keys().copied())];
    axes.extend(layout.axes.iter().map(|&other| axis(other, &mut results.combinations())));
    let finding = finding(results);
    let slice = |groups: &Vec<Group>| FigureSlice {
        label: labels(layout.sliced.iter().copied(), &groups[0][0].others),
        finding: finding.clone(),
        groups: groups.iter().map(|group| figure_group(results, &layout, group)).collect(),
        data: (),
    };
    let figures = Figures {
        title: question.keys.title.clone(),
        conditions: text.scope.clone(),
        shape: "thresholds",
        axes,
        slices: layout.slices.iter().map(slice).collect(),
        opening: 0,
        goal: Some(question.aim.goal),
        effects: Vec::new(),
    };
    let extras = PageExtras { maps: drawings::of_plan(&question.keys), ..PageExtras::default() };
    text.html(&figures, &extras)
}

/// An axis with the values that were played at some points.
fn axis(dimension: Dimension, points: &mut dyn Iterator<Item = Point>) -> FigureAxis {
    let played: BTreeSet<u32> = points.map(|point| dimension.played(&point)).collect();
    let played: Vec<u32> = played.into_iter().collect();
    FigureAxis::new(dimension, &played)
}

fn figure_group(
    results: &ThresholdResults,
    layout: &Layout,
    group: &Group,
) -> FigureGroup<GroupData> {
    let first = group[0];
    let probe = |measured: &Measurement| ProbeData {
        value: position(results, first, measured.code),
        mean: measured.mean,
        runs: measured.runs,
    };
    let curve = if layout.axes.is_empty() { results.curve(first) } else { Vec::new() };
    let data = GroupData {
        rows: group.iter().map(|row| row_data(results, layout, row)).collect(),
        probes: curve.iter().map(probe).collect(),
    };
    let compared = layout.compared.as_ref().map(|(dimension, levels)| (*dimension, &levels[..]));
    FigureGroup::new(compared, &first.others, data)
}

fn row_data(results: &ThresholdResults, layout: &Layout, row: &Threshold) -> RowData {
    let means: Vec<f64> = results.curve(row).iter().map(|measured| measured.mean).collect();
    let bracket = Conclusion::of(results, row).bracket();
    RowData {
        at: layout.axes.iter().map(|axis| axis.position(axis.played(&row.others))).collect(),
        target: row.target,
        cells: bracket.map(|bracket| bracket.cells().map(|code| position(results, row, code))),
        status: row.answer.status(),
        extremes: [
            means.iter().copied().fold(1.0, f64::min),
            means.iter().copied().fold(0.0, f64::max),
        ],
    }
}

/// Where one of a row's candidates lies on the axis of the varied parameter.
fn position(results: &ThresholdResults, row: &Threshold, code: u32) -> f64 {
    let question = &results.question;
    let varied = Dimension::new(&question.keys, question.aim.vary);
    let point = question.at(row.others, code).unwrap_or(row.others);
    varied.position(varied.played(&point))
}

/// What all the answers share, and the search's size.
fn scope(results: &ThresholdResults) -> String {
    let mut facts = fixed_values(results);
    facts.push(counted(results.thresholds.len() as u64, "threshold"));
    facts.push(counted(results.games(), "game"));
    facts.join(" · ")
}

fn omissions(results: &ThresholdResults, layout: &Layout) -> Vec<String> {
    let mut omissions: Vec<String> = partial_notice(results).into_iter().collect();
    let (shown, all) = (layout.slices.iter().flatten().flatten().count(), results.thresholds.len());
    if shown < all {
        let (shown, all) = (grouped(shown as u64), grouped(all as u64));
        omissions.push(format!("Thinned: the pictures use {shown} of the {all} thresholds."));
    }
    omissions
}

fn page_table(results: &ThresholdResults) -> PageTable {
    let mut lines = table::lines(results);
    let header = lines.remove(0).iter().map(|name| heading(name)).collect();
    let kept = sprinkled(lines.len(), MOST_TABLE_ROWS);
    let rows: Vec<Vec<String>> = kept.into_iter().map(|index| lines[index].clone()).collect();
    let extent = extent(rows.len(), lines.len() as u64, THRESHOLDS);
    let caption = format!("{} {extent}", table::confidence(results));
    // The swept parameters and the target say which row it is.
    PageTable { caption, header, rows, keys: results.swept().len() + 1 }
}

fn commands(results: &ThresholdResults) -> Vec<Command> {
    let question = &results.question;
    let at_threshold =
        |row: &Threshold| question.at(row.others, Conclusion::of(results, row).bracket()?.best);
    let mut commands = vec![command::search(question)];
    if let Some(point) = results.thresholds.iter().find_map(at_threshold) {
        commands.push(Command {
            purpose: "The first game at the first threshold".to_owned(),
            line: format!("{} --watch", scoreboard::command(&point, question.keys.first_seed)),
        });
    }
    commands
}
