//! The rows of `summary.csv` that a page shows, sorted into its pictures.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::atomic::AtomicBool;

use super::layout::{Layout, Shape};
use crate::engine::check;
use crate::folder::{Error, Results};
use crate::model::{Outcome, Parameter, Point};
use crate::report::dimension::{Dimension, spaced};
use crate::sweep::Summary;

/// How many rows are passed over between two looks at the stop flag.
const SKIP: usize = 4096;

/// What one choice of the selector shows: a group of rows for each compared value, none empty.
pub struct Slice {
    pub groups: Vec<Vec<Summary>>,
}

impl Slice {
    /// A point, for the values that all of them share.
    pub fn point(&self) -> Point {
        self.groups[0][0].point
    }

    pub fn rows(&self) -> impl Iterator<Item = &Summary> {
        self.groups.iter().flatten()
    }
}

pub fn read(results: &Results, layout: &Layout, stop: &AtomicBool) -> Result<Vec<Slice>, Error> {
    let mut slices: BTreeMap<Vec<u32>, BTreeMap<Option<u32>, Vec<Summary>>> = BTreeMap::new();
    let (mut rows, mut next) = (results.summaries()?, 0);
    for (place, point) in shown(results, layout) {
        while place - next > SKIP {
            check(stop)?;
            rows.nth(SKIP - 1).transpose()?;
            next += SKIP;
        }
        check(stop)?;
        let row = rows.nth(place - next).transpose()?.filter(|row| row.point == point);
        let row = row.ok_or_else(|| Error::damaged(rows.path(), "its rows are not the plan's"))?;
        next = place + 1;

        let slice = layout.sliced.iter().map(|axis| axis.dimension.of(&point)).collect();
        let group = layout.compared.as_ref().map(|axis| axis.dimension.of(&point));
        slices.entry(slice).or_default().entry(group).or_default().push(row);
    }
    let slices =
        slices.into_values().map(|groups| Slice { groups: groups.into_values().collect() });
    let mut slices: Vec<_> = slices.collect();
    if let (Shape::Curve, [along]) = (layout.shape, &layout.axes[..]) {
        // Where `population` ties two populations, the file may have this one falling.
        let groups = slices.iter_mut().flat_map(|slice| &mut slice.groups);
        groups.for_each(|rows| rows.sort_by_key(|row| along.dimension.of(&row.point)));
    }
    Ok(slices)
}

/// The points to show, each with its place among the rows.
fn shown(results: &Results, layout: &Layout) -> Vec<(usize, Point)> {
    let points = results.plan.points().enumerate();
    if layout.shape != Shape::Scatter {
        return points.filter(|(_, point)| layout.shows(point)).collect();
    }
    let count = results.plan.point_count() as usize;
    let mut places = spaced(count, layout.shape.most_points()).peekable();
    points.filter(|(place, _)| places.next_if_eq(place).is_some()).collect()
}

/// The slice to open on: of the first rules at the last limit, the one with most points in doubt.
pub fn opening(slices: &[Slice], layout: &Layout) -> usize {
    let rank = |slice: &Slice| {
        let sliced = |parameter| {
            let is_sliced =
                layout.sliced.iter().any(|axis| axis.dimension == Dimension::Of(parameter));
            is_sliced.then(|| slice.point().get(parameter))
        };
        let won = slice.rows().filter(|row| row.share(Outcome::HumansWin) >= 0.5).count();
        let balance = won.min(slice.rows().count() - won);
        (sliced(Parameter::Rules), Reverse(sliced(Parameter::Turns)), Reverse(balance))
    };
    (0..slices.len()).min_by_key(|&place| rank(&slices[place])).unwrap_or(0)
}
