//! A slice as the page's scripts take it.

use std::collections::BTreeMap;

use serde::Serialize;

use super::findings::finding;
use super::histograms::Histograms;
use super::layout::{Layout, Shape};
use super::shifts::Shifts;
use super::view::{Group, Slice, View, correlations, positions};
use crate::model::{Parameter, Point, Setup, Value};
use crate::report::page::figures::{FigureGroup, FigureSlice, position_column};
use crate::report::scoreboard::{FIGURES, PEAKS};
use crate::table::columns::Columns;

#[derive(Serialize)]
pub struct DrawnSlice {
    /// Where several assumptions are swept.
    shifts: Option<Shifts>,
    /// The indices of the axes, the one that goes most closely with the humans' wins first.
    leading: Vec<usize>,
}

#[derive(Serialize)]
pub struct DrawnGroup {
    /// Columns of `summary.csv`, under its names and with its 10 digits, and one for each axis.
    columns: BTreeMap<String, Vec<f64>>,
    /// In a map, the positions across and up of the cells that have no room for their people.
    overfull: [Vec<f64>; 2],
    histograms: Option<Histograms>,
}

pub fn drawn(
    view: &View,
    slice: &Slice,
    histograms: &mut BTreeMap<Point, Histograms>,
) -> FigureSlice<DrawnGroup, DrawnSlice> {
    let layout = &view.layout;
    let group = |rows: &Group| {
        let point = rows[0].point;
        let group = DrawnGroup {
            columns: columns(layout, rows),
            overfull: overfull(layout, &point),
            histograms: histograms.remove(&point),
        };
        let compared = layout.compared.as_ref().map(|axis| (axis.dimension, &axis.levels[..]));
        FigureGroup::new(compared, &point, group)
    };
    let leading = correlations(&layout.axes, slice.baseline(layout)).into_iter();
    FigureSlice {
        label: view.label(slice),
        finding: finding(view, slice),
        groups: slice.groups.iter().map(group).collect(),
        drawn: DrawnSlice {
            shifts: Shifts::of(view, slice).filter(|_| layout.has_several_assumptions()),
            leading: leading.map(|(index, _)| index).collect(),
        },
    }
}

fn columns(layout: &Layout, rows: &Group) -> BTreeMap<String, Vec<f64>> {
    let of_plan = Columns::of(layout.plan.record());
    let names = of_plan.of_summaries().into_iter().map(|column| column.name);
    let mut columns: Vec<_> =
        names.map(|name| is_drawn(layout.shape, &name).then(|| (name, Vec::new()))).collect();
    for row in rows {
        let mut columns = columns.iter_mut();
        of_plan.summary_cells(row, |cell| {
            if let Some(Some((_, column))) = columns.next() {
                column.push(number(cell));
            }
        });
    }
    let positions =
        layout.axes.iter().map(|it| (position_column(it.dimension), positions(it, rows)));
    columns.into_iter().flatten().chain(positions).collect()
}

fn is_drawn(shape: Shape, column: &str) -> bool {
    let ends = |endings: &[&str]| endings.iter().any(|ending| column.ends_with(ending));
    let is_mean_of = |name| column.strip_suffix("_mean") == Some(name);
    ["runs", Parameter::Victims.name()].contains(&column)
        || ends(&["_share", "humans_win_ci_low", "humans_win_ci_high"])
        || match shape {
            Shape::Point => Parameter::named(column).is_none(),
            Shape::Curve | Shape::Course => ends(&["_mean", "_p05", "_p95"]),
            Shape::Map | Shape::Scatter => {
                is_mean_of("victims_left")
                    || FIGURES.iter().chain(&PEAKS).any(|counter| is_mean_of(counter.name()))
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

/// The overfull cells of the map that a point is part of.
fn overfull(layout: &Layout, point: &Point) -> [Vec<f64>; 2] {
    let (Shape::Map, [across, up]) = (layout.shape, &layout.axes[..]) else {
        return Default::default();
    };
    let spare_cells = |x, y| {
        let others = layout.settings().chain(&layout.fixed).map(|axis| (axis, axis.of(point)));
        let levels = others.chain([(across, x), (up, y)]);
        let mut codes = point.codes();
        // The map's size comes first, since it turns the densities into counts.
        for (parameter, (dimension, level)) in BTreeMap::from_iter(
            levels.map(|(axis, level)| (axis.dimension.parameter(), (axis.dimension, level))),
        ) {
            codes[parameter?] = dimension.code(level, codes[Parameter::MapSize]);
        }
        Some(Setup::unchecked(&codes).spare_cells())
    };
    let cells = across.levels.iter().flat_map(|&x| up.levels.iter().map(move |&y| (x, y)));
    let overfull = cells.filter(|&(x, y)| spare_cells(x, y).is_some_and(|spare| spare < 0));
    let positions = overfull.map(|(x, y)| (across.dimension.position(x), up.dimension.position(y)));
    positions.unzip::<_, _, Vec<_>, Vec<_>>().into()
}
