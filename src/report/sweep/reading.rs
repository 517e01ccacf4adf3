//! Reads those rows of `summary.csv` that a page or a chart has room for.

use std::sync::atomic::AtomicBool;

use super::layout::{Layout, Shape};
use crate::engine::check;
use crate::error::Error;
use crate::folder::Results;
use crate::model::Point;
use crate::plan::Plan;
use crate::report::thinning::sprinkled;
use crate::report::wording::grouped;
use crate::sweep::Summary;
use crate::table::decode::Rows;

/// How many rows are passed over between two looks at the stop flag.
const SKIP: usize = 4096;

/// The rows that the pictures show.
pub fn pictured_rows(results: &Results, stop: &AtomicBool) -> Result<Vec<Summary>, Error> {
    pictured_among(results.summaries()?, &results.plan, stop)
}

/// The same, of a plan's summaries from anywhere.
pub fn pictured_among(
    rows: Rows<Summary>,
    plan: &Plan,
    stop: &AtomicBool,
) -> Result<Vec<Summary>, Error> {
    shown_among(rows, &Layout::of(plan).thinned(), stop)
}

pub(super) fn rows_of(
    layout: &Layout,
    results: &Results,
    stop: &AtomicBool,
) -> Result<Vec<Summary>, Error> {
    shown_among(results.summaries()?, layout, stop)
}

fn shown_among(
    mut rows: Rows<Summary>,
    layout: &Layout,
    stop: &AtomicBool,
) -> Result<Vec<Summary>, Error> {
    let (mut next, mut kept) = (0, Vec::new());
    for (index, point) in shown(layout) {
        while index - next > SKIP {
            check(stop)?;
            rows.nth(SKIP - 1).transpose()?;
            next += SKIP;
        }
        check(stop)?;
        let row = rows.nth(index - next).transpose()?.filter(|row| row.point == point);
        kept.push(row.ok_or_else(|| Error::damaged(rows.path(), "its rows are not the plan's"))?);
        next = index + 1;
    }
    Ok(kept)
}

/// The points to show, each with the index of its row.
fn shown(layout: &Layout) -> Vec<(usize, Point)> {
    let points = || layout.plan.points().enumerate().filter(|(_, point)| layout.shows(point));
    if layout.shape != Shape::Scatter {
        return points().collect();
    }
    let mut kept = sprinkled(points().count(), layout.shape.most_points()).into_iter().peekable();
    let points = points().enumerate().filter(|(index, _)| kept.next_if_eq(index).is_some());
    points.map(|(_, shown)| shown).collect()
}

/// Says so if the results are only those of the points that are finished.
pub fn partial_notice(results: &Results) -> Option<String> {
    let [done, planned] = [results.plan.point_count(), results.planned_points()].map(grouped);
    results.is_partial().then(|| format!("partial results: {done} of the {planned} points"))
}
