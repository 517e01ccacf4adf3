//! Rows of `summary.csv` as a table for people, in the terminal or in the page.

use std::collections::{BTreeMap, HashMap};

use crate::analysis::axis::thin;
use crate::analysis::finding::Finding;
use crate::analysis::layout::{MOST_COMPARED, Shape};
use crate::analysis::observation::Observation;
use crate::analysis::sweep::Analysis;
use crate::analysis::thinning::sprinkled;
use crate::error::Error;
use crate::folder::Results;
use crate::model::{Counter, Outcome, Parameter, Point};
use crate::plan::{Metric, Plan};
use crate::report::dimension::Dimension;
use crate::report::metric;
use crate::report::scoreboard::{FIGURES, PEAKS, POPULATIONS};
use crate::report::wording::{grouped, table_with_gap};
use crate::sweep::Summary;

/// The width that a table keeps within. Its parameters past the second are not counted.
const WIDTH: usize = 100;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Field<'a> {
    Level(Dimension<'a>),
    Runs,
    Value(Metric),
    Interval(Metric),
}

impl<'a> Field<'a> {
    /// The fields that say which point a row is.
    pub fn keys(plan: &'a Plan) -> Vec<Self> {
        let record = plan.record();
        let mut keys = Vec::new();
        if record.population.as_ref().is_some_and(|totals| totals.len() > 1) {
            keys.push(Self::Level(Dimension::People));
        }
        for parameter in plan.swept() {
            if !follows_from_scenario(plan, parameter) {
                keys.push(Self::Level(Dimension::new(record, parameter)));
            }
        }
        keys
    }

    /// The fields that hold a point's results. The plan's metric comes first, with its interval.
    pub fn results(plan: &Plan) -> Vec<Self> {
        let mut counters = Vec::new();
        if plan.levels(Parameter::Turns).len() > MOST_COMPARED {
            counters.extend(POPULATIONS.map(|(_, counter)| counter));
        }
        counters.extend(FIGURES);
        if plan.record().peak {
            counters.extend(PEAKS);
        }
        counters.push(Counter::TurnsPlayed);

        let leading = plan.record().metric();
        let mut fields = if plan.margin().is_some() { vec![Self::Runs] } else { Vec::new() };
        fields.extend([Self::Value(leading), Self::Interval(leading)]);
        fields.extend(Metric::every(&counters).filter(|&it| it != leading).map(Self::Value));
        fields
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Level(dimension) => dimension.name(),
            Self::Runs => "runs",
            Self::Value(metric) => metric.name(),
            Self::Interval(_) => "95%_interval",
        }
    }

    pub fn cell(self, row: &Summary) -> String {
        let estimate = |metric| Observation::of(row, metric).estimate(metric);
        match self {
            Self::Level(dimension) => dimension.show(dimension.played(&row.point)),
            Self::Runs => grouped(row.runs()),
            Self::Value(metric) => metric::value(metric, estimate(metric).value),
            Self::Interval(metric) => {
                let estimate = estimate(metric);
                let Some((low, high)) = estimate.low.zip(estimate.high) else {
                    return String::new();
                };
                let [low, high] = [low, high].map(|end| metric::value(metric, end));
                // A mean's interval can start below 0, where a hyphen would be hard to read.
                let to = if metric::is_share(metric) { "-" } else { " to " };
                format!("{}{to}{high}", low.trim_end_matches('%'))
            }
        }
    }
}

/// Whether a parameter has one value in each of a config's scenarios, so that the name says it.
fn follows_from_scenario(plan: &Plan, parameter: Parameter) -> bool {
    let scenarios = plan.scenarios();
    parameter != Parameter::Scenario
        && scenarios.len() > 1
        && scenarios.iter().all(|scenario| scenario.levels(parameter).len() == 1)
}

/// About `most` rows of the cases that a finding compares, and those that it cites, in the order
/// of the file.
pub(super) fn rows_to_list(
    results: &Results,
    analysis: &Analysis,
    finding: &Finding,
    most: usize,
) -> Result<Vec<Summary>, Error> {
    let changes = finding.main_changes(most - 1);
    let cases = changes.iter().map(|change| &change.case).chain([&finding.baseline]);
    let rows_of_each = most / (changes.len() + 1);
    let mut coarse = analysis.layout.axes.clone();
    thin(&mut coarse, rows_of_each);

    let mut listed: BTreeMap<Point, Summary> = BTreeMap::new();
    let mut pictured: HashMap<Point, &Summary> = HashMap::new();
    for case in cases {
        let indices = analysis.group(case.group).pictured.iter();
        let mut rows: Vec<&Summary> = indices.map(|&index| &analysis.pictured[index]).collect();
        pictured.extend(rows.iter().map(|&row| (row.point, row)));
        let is_on_coarse_grid = |row: &&Summary| coarse.iter().all(|axis| axis.keeps(&row.point));
        let is_a_grid =
            analysis.layout.shape != Shape::Scatter && rows.iter().any(is_on_coarse_grid);
        if rows.len() > rows_of_each && is_a_grid {
            rows.retain(is_on_coarse_grid);
        }
        for index in sprinkled(rows.len(), rows_of_each) {
            listed.insert(rows[index].point, rows[index].clone());
        }
    }
    for point in finding.cited_points() {
        let row = match pictured.get(&point) {
            Some(&row) => row.clone(),
            None => results.summary_of(&point)?,
        };
        listed.insert(point, row);
    }
    Ok(listed.into_values().collect())
}

/// A field with its cells, under a heading of two lines.
struct Column<'a> {
    field: Field<'a>,
    cells: Vec<String>,
}

impl<'a> Column<'a> {
    fn new(field: Field<'a>, rows: &[&Summary]) -> Self {
        let (top, bottom) = field.name().split_once('_').unwrap_or(("", field.name()));
        let mut cells = vec![top.to_owned(), bottom.to_owned()];
        cells.extend(rows.iter().map(|row| field.cell(row)));
        Self { field, cells }
    }

    fn width(&self) -> usize {
        self.cells.iter().map(|cell| cell.chars().count()).max().unwrap_or(0)
    }
}

/// Some rows of a plan, in the order given, as the terminal shows them.
///
/// The plan's metric, the humans' chance and the exercise's five figures are always there. Other
/// columns give way where the table would be too wide.
pub fn table<'a>(plan: &Plan, rows: impl IntoIterator<Item = &'a Summary>) -> String {
    laid_out(plan, &rows.into_iter().collect::<Vec<_>>())
}

fn laid_out(plan: &Plan, rows: &[&Summary]) -> String {
    let column = |field| Column::new(field, rows);
    let keys: Vec<Column> = Field::keys(plan).into_iter().map(column).collect();
    let mut results: Vec<Column> = Field::results(plan).into_iter().map(column).collect();
    let is_people = |column: &Column| column.field == Field::Level(Dimension::People);
    let counted_keys = if keys.iter().any(is_people) { 3 } else { 2 };
    let width = |results: &[Column], gap: usize| {
        let columns = keys.iter().take(counted_keys).chain(results);
        columns.map(|column| column.width() + gap).sum::<usize>() - gap
    };

    // The minor columns go before the gaps are narrowed, and the major ones after.
    let (minor, major) = spare_fields(rows);
    for (spare_fields, gap) in [(minor, 2), (major, 1)] {
        for spare in spare_fields {
            if width(&results, gap) > WIDTH && spare != Field::Value(plan.record().metric()) {
                results.retain(|column| column.field != spare);
            }
        }
    }

    let gap = if width(&results, 2) > WIDTH { 1 } else { 2 };
    let line =
        |index: usize| keys.iter().chain(&results).map(|it| it.cells[index].clone()).collect();
    let lines: Vec<Vec<String>> = (0..rows.len() + 2).map(line).collect();
    let holds_names = |key: &&Column| matches!(key.field, Field::Level(it) if it.is_label());
    let flush_left = keys.iter().take_while(holds_names).count();
    format!("{}\n(Counters are means.)", table_with_gap(&lines, flush_left, gap))
}

/// The minor and the major fields that a wide table can do without, the first to go first.
fn spare_fields(rows: &[&Summary]) -> (Vec<Field<'static>>, Vec<Field<'static>>) {
    let share = |outcome| Field::Value(Metric::Share(outcome));
    let mean = |counter| Field::Value(Metric::Mean(counter));
    let mut minor = vec![mean(Counter::TurnsPlayed), share(Outcome::ZombiesWin)];
    if rows.iter().all(|row| row.count(Outcome::Undecided) == 0) {
        minor.insert(0, share(Outcome::Undecided));
    }
    let mut major = vec![
        mean(Counter::PeakTurn),
        share(Outcome::Undecided),
        mean(Counter::PeakZombies),
        Field::Runs,
    ];
    major.extend(POPULATIONS.into_iter().rev().map(|(_, counter)| mean(counter)));
    (minor, major)
}
