//! The one picture of a sweep, which the page, the workbook and Python all render.

use serde::Serialize;

pub use super::changes::IntervalChart;
use super::{changes, labels, sentences};
use crate::analysis::dimension::density;
use crate::analysis::finding::{Case, Finding, boundary};
pub use crate::analysis::layout::Shape;
use crate::analysis::layout::{Focus, Layout, MOST_ALONG};
use crate::analysis::observation::{Estimate, Observation};
use crate::analysis::sweep::Analysis;
use crate::analysis::thinning::spaced_items;
use crate::error::Error;
use crate::model::{Point, Setup};
use crate::plan::{Metric, Plan, cells_at};
use crate::report::dimension::Dimension;
use crate::report::metric;
use crate::report::wording::{TextTable, grouped};
use crate::sweep::Summary;
use crate::table::decode::Rows;
use crate::work::Task;

/// What a report opens on, or shows for another choice of its selector.
#[derive(Clone, Debug, Serialize)]
pub struct Picture {
    /// The answer, in three sentences of plain text at most.
    pub finding: String,
    /// Each case against the baseline, if anything is compared.
    pub table: Option<TextTable>,
    /// What holds all over the picture: its slice, the fixed parameters, and the games a point.
    pub conditions: String,
    pub metric: PictureMetric,
    /// The charts that come before the groups, if there are any.
    pub comparisons: Vec<IntervalChart>,
    pub shape: Shape,
    /// None for a point, one for a curve or a course, and across then up for a map. A scatter has
    /// first the one along which the metric changes most.
    pub axes: Vec<PictureAxis>,
    /// The name of the parameter that tells the groups apart, if there is one.
    pub compared: Option<&'static str>,
    /// The curves, maps or bars. The first is the baseline.
    pub groups: Vec<PictureGroup>,
    /// The rows that the groups refer to.
    #[serde(skip)]
    pub summaries: Vec<Summary>,
    /// The index that each of those has among all the rows.
    #[serde(skip)]
    pub row_numbers: Vec<usize>,
}

#[derive(Clone, Debug, Serialize)]
pub struct PictureMetric {
    pub name: &'static str,
    pub title: String,
    pub is_share: bool,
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
    /// Its entry in a legend, if anything is compared. It may be the user's own text.
    pub label: Option<String>,
    /// Indices into the summaries. Those of a curve are in the order of its axis.
    pub rows: Vec<usize>,
    /// For each axis, the position of each row.
    pub positions: Vec<Vec<f64>>,
    /// The metric at each row.
    pub values: Vec<Estimate>,
    /// Where a curve crosses a half.
    pub crossing: Option<Estimate>,
    /// Where each column of a map crosses a half, on its way up.
    pub boundary: Vec<BoundaryPoint>,
    /// The positions across and up of a map's cells that have no room for their people.
    pub skipped: [Vec<f64>; 2],
    /// The index of its slice, and its own index in that.
    #[serde(skip)]
    pub index: (usize, usize),
}

#[derive(Clone, Debug, Serialize)]
pub struct BoundaryPoint {
    /// The column's position across.
    pub at: f64,
    #[serde(flatten)]
    pub crossing: Estimate,
}

impl PictureMetric {
    pub fn of(metric: Metric) -> Self {
        Self {
            name: metric.name(),
            title: metric::title(metric),
            is_share: metric::is_share(metric),
        }
    }
}

impl Picture {
    /// The picture of all of a plan's rows. If there are none, there is no picture.
    pub fn read(
        plan: &Plan,
        metric: Metric,
        rows: Rows<Summary>,
        task: &Task,
    ) -> Result<Option<Self>, Error> {
        Self::focused(plan, metric, Focus::default(), &mut task.counting(plan.point_count(), rows))
    }

    /// The same, of what a user has chosen to look at.
    pub fn focused(
        plan: &Plan,
        metric: Metric,
        focus: Focus,
        rows: &mut dyn Iterator<Item = Result<Summary, Error>>,
    ) -> Result<Option<Self>, Error> {
        let Some(analysis) = Analysis::read(plan, metric, focus, rows)? else { return Ok(None) };
        let finding = analysis.finding(analysis.opening());
        let mut picture = Self::of_finding(&analysis, &finding, &labels::conditions(&analysis));
        let observed = |group: &PictureGroup| analysis.group(group.index).observations.len();
        let shown: usize = picture.groups.iter().map(|group| group.rows.len()).sum();
        if analysis.is_thinned || shown < picture.groups.iter().map(observed).sum() {
            picture.conditions += &format!(" · thinned to {} points", grouped(shown as u64));
        }
        Ok(Some(Self {
            summaries: analysis.pictured,
            row_numbers: analysis.row_numbers,
            ..picture
        }))
    }

    /// The picture of one slice. It has no summaries of its own, and refers to the analysis's.
    pub(super) fn of_finding(
        analysis: &Analysis,
        finding: &Finding,
        conditions: &[String],
    ) -> Self {
        let layout = &analysis.layout;
        let mut dimensions = layout.dimensions();
        if layout.shape == Shape::Scatter {
            dimensions = finding.leading_axes.iter().map(|&index| dimensions[index]).collect();
        }
        let group = |label, case| PictureGroup::new(analysis, &dimensions, label, case);
        let mut groups = vec![group(labels::of_baseline(layout, finding), &finding.baseline)];
        for change in finding.main_changes(layout.shape.most_groups() - 1) {
            groups.push(group(Some(labels::of_change(change)), &change.case));
        }

        let slice = labels::of_slice(layout, &finding.baseline.point);
        let mut conditions = conditions.to_vec();
        if groups.len() <= finding.changes.len() {
            let all = grouped(finding.changes.len() as u64);
            conditions.push(format!("the {} largest of {all} changes", groups.len() - 1));
        }
        if layout.changes_one_at_a_time() {
            conditions.insert(0, format!("one change at a time from {slice}"));
        } else if !slice.is_empty() {
            conditions.insert(0, slice);
        }
        let axis = |dimension: &Dimension| PictureAxis {
            name: dimension.name(),
            title: dimension.title(),
            unit: dimension.unit(),
            names: dimension.names(),
        };
        Self {
            finding: sentences::finding(layout, finding),
            table: changes::table(layout, finding),
            conditions: conditions.join(" · "),
            metric: PictureMetric::of(finding.metric),
            comparisons: changes::charts(layout, finding),
            shape: layout.shape,
            axes: dimensions.iter().map(axis).collect(),
            compared: layout.compared.as_ref().map(|axis| axis.dimension.name()),
            groups,
            summaries: Vec::new(),
            row_numbers: Vec::new(),
        }
    }
}

impl PictureGroup {
    fn new(analysis: &Analysis, axes: &[Dimension], label: Option<String>, case: &Case) -> Self {
        let (group, metric) = (analysis.group(case.group), analysis.metric);
        let rows = || group.pictured.iter().map(|&index| &analysis.pictured[index]);
        let positions = |axis: &Dimension| rows().map(|row| axis.position_of(&row.point)).collect();
        let columns = spaced_items(&boundary(analysis, group), MOST_ALONG).into_iter();
        Self {
            label,
            rows: group.pictured.clone(),
            positions: axes.iter().map(positions).collect(),
            values: rows().map(|row| Observation::of(row, metric).estimate(metric)).collect(),
            crossing: case.tipping_point(),
            boundary: columns
                .map(|it| BoundaryPoint {
                    at: axes[0].position_of(&it.point),
                    crossing: it.crossing,
                })
                .collect(),
            skipped: overfull_cells(&analysis.layout, &case.point),
            index: case.group,
        }
    }
}

/// The positions of the overfull cells of the map that a point is part of.
fn overfull_cells(layout: &Layout, point: &Point) -> [Vec<f64>; 2] {
    let mut positions = [Vec::new(), Vec::new()];
    let (Shape::Map, [across, up]) = (layout.shape, &layout.axes[..]) else { return positions };
    if layout.plan.counts().overfull == 0 {
        return positions;
    }
    let others = layout.settings().chain(&layout.fixed);
    let mut levels: Vec<_> = others.map(|axis| (axis.dimension, axis.of(point))).collect();
    for &x in &across.levels {
        for &y in &up.levels {
            let cell = [(across.dimension, x), (up.dimension, y)];
            levels.extend(cell);
            let setup = setup_with(point, &levels);
            levels.truncate(levels.len() - 2);
            if setup.checked().is_err() {
                for (positions, (dimension, level)) in positions.iter_mut().zip(cell) {
                    positions.push(dimension.position(as_played(dimension, level, &setup)));
                }
            }
        }
    }
    positions
}

/// A point's setup with some levels in place of its own. It may not be playable.
fn setup_with(point: &Point, levels: &[(Dimension, u32)]) -> Setup {
    let mut codes = point.codes();
    for &(dimension, level) in levels {
        if let Dimension::Of(parameter) = dimension {
            codes[parameter] = level;
        }
    }
    // The densities come last, since they depend on the size of the map.
    let cells = Setup::unchecked(&codes).open_cells();
    for &(dimension, level) in levels {
        if let Dimension::Density(parameter, _) = dimension {
            codes[parameter] = cells_at(level, cells);
        }
    }
    Setup::unchecked(&codes)
}

fn as_played(dimension: Dimension, level: u32, setup: &Setup) -> u32 {
    let cells = setup.open_cells();
    if dimension.is_density() { density(cells_at(level, cells), cells) } else { level }
}
