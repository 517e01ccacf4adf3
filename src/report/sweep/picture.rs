//! The finding and the one picture that fit a sweep, for whoever draws it by other means.

use serde::Serialize;

use super::findings::finding;
use super::layout::Layout;
pub use super::layout::Shape;
use super::shifts::Shifts;
use super::view::{Group, View, correlations, positions};
use crate::plan::Plan;
use crate::report::page::figures::MOST_CURVES;
use crate::sweep::Summary;

/// What a report opens on.
#[derive(Clone, Debug, Serialize)]
pub struct Picture {
    /// The answer, in a few sentences of plain text.
    pub finding: String,
    /// What holds all over the picture: the fixed parameters, and the games a point.
    pub conditions: String,
    pub shape: Shape,
    /// None for a point, one for a curve or a course, and across then up for a map. A scatter has
    /// first the one that goes most closely with the humans' share of wins.
    pub axes: Vec<PictureAxis>,
    /// The name of the parameter that sets maps and courses apart.
    pub compared: Option<&'static str>,
    /// The curves, maps or bars. There is at least one.
    pub groups: Vec<PictureGroup>,
}

#[derive(Clone, Debug, Serialize)]
pub struct PictureAxis {
    /// The name of its parameter.
    pub name: &'static str,
    pub title: String,
    /// What follows a position: "%" for a density.
    pub unit: &'static str,
    /// What the positions 0, 1, … stand for, unless the parameter is a number.
    pub names: &'static [&'static str],
}

#[derive(Clone, Debug, Serialize)]
pub struct PictureGroup {
    /// Its entry in a legend, if a parameter is compared.
    pub label: Option<String>,
    /// Indices into the summaries. Those of a curve are in the order of its axis.
    pub rows: Vec<usize>,
    /// For each axis, the position of each row.
    pub positions: Vec<Vec<f64>>,
}

impl Picture {
    /// The summaries are some or all of the plan's, in its order. With none there is no picture.
    pub fn of(plan: &Plan, summaries: &[Summary]) -> Option<Self> {
        let view = View::new(Layout::of(plan), summaries)?;
        let (layout, slice) = (&view.layout, &view.slices[view.opening()]);
        let mut axes = Vec::from_iter(&layout.axes);
        if layout.shape == Shape::Scatter {
            let order = correlations(&layout.axes, slice.baseline(layout));
            axes = order.into_iter().map(|(index, _)| axes[index]).collect();
        }
        let compared = layout.compared.as_ref().map(|axis| axis.dimension);
        let index = |row: &&Summary| summaries.partition_point(|other| other.point < row.point);
        let group = |label: Option<String>, rows: &[&Summary]| PictureGroup {
            label,
            rows: rows.iter().map(index).collect(),
            positions: axes.iter().map(|axis| positions(axis, rows)).collect(),
        };
        // Of several assumptions, any one alone might be the one that matters least.
        let shows_shifts =
            layout.has_several_assumptions() && matches!(layout.shape, Shape::Point | Shape::Curve);
        let (groups, setting) = match Shifts::of(&view, slice).filter(|_| shows_shifts) {
            Some(shifts) => {
                let changes = shifts.by_size().into_iter().take(MOST_CURVES - 1);
                let mut groups = vec![group(Some("no change".into()), slice.baseline(layout))];
                groups.extend(changes.filter_map(|change| {
                    let mut all = view.slices.iter().flat_map(|slice| &slice.groups);
                    let rows = all.find(|rows| rows[0].point == change.point)?;
                    Some(group(Some(change.label.clone()), rows))
                }));
                (groups, format!("one change at a time from {}", shifts.baseline))
            }
            None => {
                let label = |rows: &Group| compared.map(|it| it.label(it.of(&rows[0].point)));
                let groups = slice.groups.iter().map(|rows| group(label(rows), rows));
                (groups.collect(), view.label(slice))
            }
        };
        let mut conditions = view.conditions();
        conditions.splice(..0, Some(setting).filter(|setting| !setting.is_empty()));
        Some(Self {
            finding: finding(&view, slice),
            conditions: conditions.join(" · "),
            shape: layout.shape,
            compared: compared.map(|it| it.name()),
            groups,
            axes: Vec::from_iter(axes.iter().map(|axis| axis.dimension).map(|it| PictureAxis {
                name: it.name(),
                title: it.title(),
                unit: it.unit(),
                names: it.names(),
            })),
        })
    }
}
