//! Every case against the baseline, as a table and as charts of intervals.

use std::collections::BTreeSet;

use serde::Serialize;

use super::labels;
use crate::analysis::finding::{Case, Change, Finding};
use crate::analysis::layout::{Layout, Shape};
use crate::analysis::observation::Estimate;
use crate::report::dimension::{self, Dimension};
use crate::report::metric::{self, difference_cells, in_own_unit, noun};
use crate::report::wording::{
    TextTable, grouped, paragraph, signed_with_interval, with_interval, words,
};
use crate::stats::CrossingStatus;

/// The most cases that a table or a chart has, beside the baseline.
const MOST_CHANGES: usize = 39;

/// A dot and a bar for each case, beside a line for the baseline.
#[derive(Clone, Debug, Serialize)]
pub struct IntervalChart {
    /// `crossing` or `difference`.
    pub name: &'static str,
    pub title: String,
    pub note: String,
    pub axis_title: String,
    /// What follows a value on the axis: "%" for a density.
    pub unit: &'static str,
    /// Where the line goes.
    pub reference: f64,
    pub rows: Vec<IntervalRow>,
}

#[derive(Clone, Debug, Serialize)]
pub struct IntervalRow {
    pub label: String,
    pub value: f64,
    /// An end is missing if the runs do not bound it.
    pub low: Option<f64>,
    pub high: Option<f64>,
    /// The value and its interval, as the table words them.
    pub text: String,
}

impl IntervalRow {
    fn new(label: String, Estimate { value, low, high }: Estimate, text: String) -> Self {
        Self { label, value, low, high, text }
    }
}

/// The charts that come before all others: those of scenarios, of maps, or of several assumptions.
pub fn charts(layout: &Layout, finding: &Finding) -> Vec<IntervalChart> {
    if layout.compared.as_ref().is_some_and(|axis| !axis.dimension.is_label()) {
        return Vec::new();
    }
    let changes = finding.main_changes(MOST_CHANGES);
    let charts =
        [crossing_chart(layout, finding, &changes), difference_chart(layout, finding, &changes)];
    charts.into_iter().flatten().collect()
}

fn crossing_chart(
    layout: &Layout,
    finding: &Finding,
    changes: &[&Change],
) -> Option<IntervalChart> {
    let reference = finding.baseline.tipping_point()?;
    let along = layout.axes[0].dimension;
    let row = |label, at| IntervalRow::new(label, at, position_cell(along, at));
    let mut rows = vec![row(labels::of_baseline(layout, finding)?, reference)];
    let mut missing = Vec::new();
    for change in changes {
        match change.case.tipping_point() {
            Some(at) => rows.push(row(labels::of_change(change), at)),
            None => missing.push(labels::of_change(change)),
        }
    }
    let mut note = vec![format!("where {}", metric::clause(finding.metric, "half"))];
    note.push("bars are 95% intervals".to_owned());
    if !missing.is_empty() {
        note.push(format!("the range that was swept holds none for {}", missing.join("; ")));
    }
    (rows.len() > 1).then(|| IntervalChart {
        name: "crossing",
        title: "The tipping point".to_owned(),
        note: paragraph(&note),
        axis_title: along.title(),
        unit: along.unit(),
        reference: reference.value,
        rows,
    })
}

fn difference_chart(
    layout: &Layout,
    finding: &Finding,
    changes: &[&Change],
) -> Option<IntervalChart> {
    let metric = finding.compared_metric();
    let row = |change: &&Change| {
        let difference = change.contrasts.of(metric)?.average.difference;
        let text = match difference_cells(metric, difference) {
            [value, interval] if interval.is_empty() => value,
            [value, interval] => format!("{value} ({interval})"),
        };
        Some(IntervalRow::new(labels::of_change(change), in_own_unit(metric, difference), text))
    };
    let rows: Vec<IntervalRow> = changes.iter().filter_map(row).collect();
    let axis_title = match metric::is_share(metric) {
        true => "Percentage points".to_owned(),
        false => format!("Change in {}", words(metric.name())),
    };
    (!rows.is_empty()).then(|| IntervalChart {
        name: "difference",
        title: format!("The change in {}", noun(metric)),
        note: paragraph(&[
            measured_from(layout, finding) + measured_over(layout),
            "bars are 95% intervals".to_owned(),
        ]),
        axis_title,
        unit: "",
        reference: 0.0,
        rows,
    })
}

/// What the changes are measured from.
fn measured_from(layout: &Layout, finding: &Finding) -> String {
    let point = &finding.baseline.point;
    match &layout.compared {
        Some(_) => {
            let baseline = dimension::phrases(&labels::baseline_dimensions(layout), point);
            format!("each case is set against the games {baseline}")
        }
        None => format!("one thing is changed at a time, from {}", labels::of_slice(layout, point)),
    }
}

/// The end of a sentence on a difference, which says where it was measured.
fn measured_over(layout: &Layout) -> &'static str {
    match layout.shape {
        Shape::Point => "",
        Shape::Course => ", at the last turn in common",
        _ => ", on average over the points in common",
    }
}

/// The table that carries what the finding leaves out. There is none if nothing is compared.
pub fn table(layout: &Layout, finding: &Finding) -> Option<TextTable> {
    if finding.changes.is_empty() {
        return None;
    }
    let baseline_label = labels::of_baseline(layout, finding)?;
    let changes = finding.main_changes(MOST_CHANGES);
    let metric = finding.compared_metric();
    let baseline = &finding.baseline;
    let mut columns: Vec<Vec<String>> = Vec::new();
    let mut add = |heading: &str, of_baseline: String, cell: &dyn Fn(&Change) -> String| {
        let cells = changes.iter().map(|change| cell(change));
        columns.push([heading.to_owned(), of_baseline].into_iter().chain(cells).collect());
    };

    let heading = match labels::baseline_dimensions(layout)[..] {
        [only] => only.name(),
        _ => "case",
    };
    add(heading, baseline_label, &labels::of_change);
    let has_hidden_settings =
        changes.iter().any(|change| change.differing.len() > change.naming.len());
    if has_hidden_settings {
        add("with", String::new(), &|change| {
            let hidden = change.differing.iter().filter(|it| !change.naming.contains(it));
            dimension::labels(hidden.copied(), &change.case.point)
        });
    }
    let has_crossings = baseline.tipping_point().is_some()
        || changes.iter().any(|change| change.case.tipping_point().is_some());
    if has_crossings {
        let along = layout.axes[0].dimension;
        let heading = format!("{} at the tipping point", words(along.name()));
        add(&heading, crossing_cell(along, baseline), &|change| crossing_cell(along, &change.case));
        add("moves by", String::new(), &|change| shift_cell(along, change));
    }
    if layout.shape == Shape::Course {
        add("by turn", grouped(baseline.last_turn.into()), &|change| {
            let turn = change.contrasts.leading().map(|contrast| contrast.widest_at[0].turns);
            turn.map(|turn| grouped(turn.into())).unwrap_or_default()
        });
    }
    if !has_crossings || metric != finding.metric {
        let of_baseline = metric::value(metric, baseline.level_of(metric));
        add(&words(metric.name()), of_baseline, &|change| {
            let shared = change.contrasts.of(metric).map(|contrast| contrast.average.value);
            metric::value(metric, shared.unwrap_or_else(|| change.case.level_of(metric)))
        });
    }
    let has_differences = !are_shifts_enough(finding, &changes);
    let difference = |change: &Change| {
        let Some(contrast) = change.contrasts.of(metric) else {
            return "no point shared".to_owned();
        };
        match difference_cells(metric, contrast.average.difference) {
            [value, interval] if interval.is_empty() || change.is_same_games => value,
            [value, interval] => format!("{value} ({interval})"),
        }
    };
    if has_differences {
        add("difference", String::new(), &difference);
    }
    add("beyond chance", "baseline".to_owned(), &|change| match change.clearest {
        Some(clearest) if clearest.metric != metric => {
            format!("in {}", words(clearest.metric.name()))
        }
        _ if !has_differences && differs_elsewhere(change) => "elsewhere".to_owned(),
        _ => metric::verdict(change.differs, change.is_same_games).to_owned(),
    });

    // Each column holds its heading, the baseline's cell, and then a cell for each change.
    let line = |index: usize| columns.iter().map(|column| column[index].clone()).collect();
    Some(TextTable {
        caption: caption(layout, finding, &changes),
        header: line(0),
        rows: (1..changes.len() + 2).map(line).collect(),
        labels: if has_hidden_settings { 2 } else { 1 },
    })
}

/// The same for a terminal. If it is too wide, the cases go by their names alone, without the column
/// that says what each name stands for.
pub fn terminal_table(layout: &Layout, finding: &Finding) -> Option<String> {
    let mut table = table(layout, finding)?;
    if table.labels > 1 && !table.fits_a_terminal() {
        table.remove_last_label();
    }
    Some(table.text())
}

/// Whether each case is measured by how far its crossing moves, so that it needs no difference.
fn are_shifts_enough(finding: &Finding, changes: &[&Change]) -> bool {
    finding.compared_metric() == finding.metric
        && changes.iter().all(|change| change.shift.is_some() || change.is_same_games)
        && finding.baseline.tipping_point().is_some()
}

/// Whether a case's curve differs, though its crossing has not clearly moved. A plain "yes" beside an
/// interval that holds 0 would look like a mistake.
fn differs_elsewhere(change: &Change) -> bool {
    change.differs && change.moved_crossing().is_none()
}

fn caption(layout: &Layout, finding: &Finding, shown: &[&Change]) -> String {
    let metric = finding.compared_metric();
    let unit = if metric::is_share(metric) { ", in percentage points" } else { "" };
    let has_differences = !are_shifts_enough(finding, shown);
    let mut clauses = vec!["brackets hold 95% intervals".to_owned()];
    if has_differences {
        let over = measured_over(layout);
        clauses.push(format!("differences are in {}{unit}{over}", noun(metric)));
    }
    if shown.len() < finding.changes.len() {
        let all = grouped(finding.changes.len() as u64);
        clauses.push(format!("these are the {} largest of {all} changes", shown.len()));
    }
    if let Some(axis) = layout.compared.as_ref().filter(|axis| axis.dimension.is_label()) {
        let cases = finding.changes.iter().map(|change| &change.case).chain([&finding.baseline]);
        let present: BTreeSet<u32> = cases.map(|case| axis.of(&case.point)).collect();
        if present.len() < axis.swept {
            let [present, all] = [present.len(), axis.swept].map(|count| grouped(count as u64));
            let plural = axis.dimension.plural();
            clauses.push(format!(
                "only {present} of the {all} {plural} have points with these settings"
            ));
        }
    }
    let seems_clear = |change: &&Change| {
        let difference = change.contrasts.of(metric).map(|contrast| contrast.average.difference);
        let by_difference = has_differences && difference.is_some_and(Estimate::excludes_zero);
        let by_shift = change.shift.is_some_and(Estimate::excludes_zero);
        !change.differs && (by_difference || by_shift)
    };
    if shown.iter().any(seems_clear) {
        clauses.push(metric::ALLOWANCE.to_owned());
    }
    if !has_differences && shown.iter().any(|change| differs_elsewhere(change)) {
        let clause = "a curve marked \"elsewhere\" differs, but its tipping point may not";
        clauses.push(clause.to_owned());
    }
    paragraph(&clauses)
}

fn crossing_cell(along: Dimension, case: &Case) -> String {
    match (case.tipping_point(), case.crossing.map(|crossing| crossing.status)) {
        (Some(at), _) => position_cell(along, at),
        (None, Some(CrossingStatus::Never)) => "never half".to_owned(),
        (None, Some(CrossingStatus::Always)) => "always over half".to_owned(),
        (None, Some(CrossingStatus::NotMonotone)) => "more than one".to_owned(),
        (None, _) => "cannot tell".to_owned(),
    }
}

pub fn position_cell(along: Dimension, at: Estimate) -> String {
    bracketed(with_interval(at.value, at.low, at.high), along.unit())
}

fn shift_cell(along: Dimension, change: &Change) -> String {
    let cell =
        |it: Estimate| bracketed(signed_with_interval(it.value, it.low, it.high), along.unit());
    change.shift.map(cell).unwrap_or_default()
}

fn bracketed([value, low, high]: [String; 3], unit: &str) -> String {
    match (low.is_empty(), high.is_empty()) {
        (false, false) => format!("{value}{unit} ({low} to {high})"),
        (false, true) => format!("{value}{unit} ({low} or more)"),
        (true, false) => format!("{value}{unit} ({high} or less)"),
        (true, true) => format!("{value}{unit}"),
    }
}
