//! A picture as the page's scripts read it, with the columns that its other figures need.

use std::collections::{BTreeMap, HashMap};

use serde::Serialize;

use super::changes::IntervalChart;
use super::histograms::Histograms;
use super::picture::{BoundaryPoint, Picture, PictureGroup, PictureMetric};
use crate::analysis::layout::{MOST_ALONG, Shape};
use crate::analysis::sweep::Analysis;
use crate::analysis::thinning::spaced_items;
use crate::model::{Counter, Parameter, Point, Value};
use crate::ordering::Orderable;
use crate::plan::Metric;
use crate::report::dimension::Dimension;
use crate::report::page::PageTable;
use crate::report::page::figures::{FigureAxis, FigureGroup, position_column};
use crate::report::scoreboard::{FIGURES, PEAKS};
use crate::report::wording::TextTable;
use crate::sweep::Summary;
use crate::table::columns::Columns;

/// What the page shows of a slice as a whole.
#[derive(Serialize)]
pub struct SliceData {
    pub metric: PictureMetric,
    pub comparisons: Vec<IntervalChart>,
    /// The finding's table.
    pub changes: Option<TextTable>,
    /// The indices of the axes, the one along which the metric changes most first.
    pub leading: Vec<usize>,
    pub table: PageTable,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum GroupData {
    Own {
        /// Columns of `summary.csv`, under its names and with its 10 digits, and one for each axis.
        columns: BTreeMap<String, Vec<f64>>,
        /// In a map, the positions across and up of the cells that have no room for their people.
        overfull: [Vec<f64>; 2],
        boundary: Vec<BoundaryPoint>,
        histograms: Option<Histograms>,
    },
    /// Where assumptions are changed one at a time, each group is in many pictures. It is stored
    /// once, as the first of the slice with this index.
    Shared { first_of_slice: usize },
}

pub fn groups(
    analysis: &Analysis,
    picture: &Picture,
    histograms: &mut HashMap<Point, Histograms>,
) -> Vec<FigureGroup<GroupData>> {
    let (own_slice, _) = picture.groups[0].index;
    let figure_group = |(place, group): (usize, &PictureGroup)| {
        let data = match group.index {
            (slice, _) if slice != own_slice => GroupData::Shared { first_of_slice: slice },
            _ => {
                let rows: Vec<_> = group.rows.iter().map(|&row| &analysis.pictured[row]).collect();
                GroupData::Own {
                    columns: columns(analysis, &rows),
                    overfull: group.skipped.clone(),
                    boundary: group.boundary.clone(),
                    histograms: histograms.remove(&rows[0].point),
                }
            }
        };
        FigureGroup::labelled(group.label.clone(), place, data)
    };
    picture.groups.iter().enumerate().map(figure_group).collect()
}

/// The axes, with every position that some picture has on them.
pub fn axes(analysis: &Analysis, pictures: &[Picture]) -> Vec<FigureAxis> {
    let is_map = analysis.layout.shape == Shape::Map;
    let axis = |(index, dimension): (usize, Dimension)| {
        let played = analysis.pictured.iter().map(|row| dimension.position_of(&row.point));
        let mut positions: Vec<f64> = played.collect();
        for group in pictures.iter().flat_map(|picture| &picture.groups).filter(|_| is_map) {
            positions.extend(&group.skipped[index]);
        }
        positions.order_by(f64::total_cmp);
        positions.dedup();
        // A map needs the place of every cell. Other figures only fit their ticks to these.
        let positions = if is_map { positions } else { spaced_items(&positions, MOST_ALONG) };
        FigureAxis::at(dimension, positions)
    };
    analysis.layout.dimensions().into_iter().enumerate().map(axis).collect()
}

fn columns(analysis: &Analysis, rows: &[&Summary]) -> BTreeMap<String, Vec<f64>> {
    let of_plan = Columns::of(analysis.layout.plan.record());
    let names: Vec<String> = of_plan.of_summaries().into_iter().map(|column| column.name).collect();
    let is_needed = |name: &String| is_needed(analysis.layout.shape, analysis.metric, name);
    let mut needed: Vec<Option<Vec<f64>>> =
        names.iter().map(|name| is_needed(name).then(Vec::new)).collect();
    for row in rows {
        let mut index = 0;
        of_plan.summary_cells(row, |cell| {
            if let Some(column) = &mut needed[index] {
                column.push(number(cell));
            }
            index += 1;
        });
    }

    let named = names.into_iter().zip(needed);
    let mut columns: BTreeMap<_, _> = named.filter_map(|(name, it)| Some((name, it?))).collect();
    for dimension in analysis.layout.dimensions() {
        let positions = rows.iter().map(|row| dimension.position_of(&row.point));
        columns.insert(position_column(dimension), positions.collect());
    }
    columns
}

/// Whether some figure of this shape uses a column of `summary.csv`.
fn is_needed(shape: Shape, metric: Metric, column: &str) -> bool {
    let statistic_of = |name: &str| column.strip_prefix(name)?.strip_prefix('_');
    let leads = |metric: Metric| {
        statistic_of(metric.name()).is_some_and(|it| ["mean", "ci_low", "ci_high"].contains(&it))
    };
    if ["runs", Parameter::Victims.name()].contains(&column)
        || column.ends_with("_share")
        || leads(metric)
        || leads(Metric::default())
    {
        return true;
    }
    match shape {
        Shape::Point => Parameter::named(column).is_none(),
        Shape::Curve | Shape::Course => {
            ["_mean", "_p05", "_p95"].iter().any(|ending| column.ends_with(ending))
        }
        Shape::Map | Shape::Scatter => {
            let mut counters = FIGURES.iter().chain(&PEAKS).chain(&[Counter::VictimsLeft]);
            counters.any(|counter| statistic_of(counter.name()) == Some("mean"))
        }
    }
}

/// What is no number becomes `null` in JSON.
fn number(cell: Value) -> f64 {
    match cell {
        Value::Whole(whole) => whole as f64,
        Value::Real(real) => format!("{real:.9e}").parse().unwrap_or(real),
        Value::Name(_) | Value::Undefined => f64::NAN,
    }
}
