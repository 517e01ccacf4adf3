//! Rows of `summary.csv`, sorted into the pictures of a layout.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::axis::{Axis, combinations, levels_at, thin};
use super::layout::{Layout, Shape};
use crate::model::{Outcome, Parameter, Point};
use crate::report::dimension::{Dimension, labels};
use crate::report::thinning::sprinkled;
use crate::report::wording::{counted, grouped};
use crate::sweep::Summary;

/// The rows of one curve, map or cloud of points. There is at least one.
pub type Group<'a> = Vec<&'a Summary>;

/// What one choice of the selector shows: a group for each compared level.
pub struct Slice<'a> {
    pub groups: Vec<Group<'a>>,
}

pub struct View<'a> {
    pub layout: Layout<'a>,
    /// Never none.
    pub slices: Vec<Slice<'a>>,
}

pub fn wins(row: &Summary) -> f64 {
    row.share(Outcome::HumansWin)
}

/// Where each row lies along an axis.
pub fn positions(axis: &Axis, rows: &[&Summary]) -> Vec<f64> {
    rows.iter().map(|row| axis.dimension.position(axis.of(&row.point))).collect()
}

/// Each axis by its index, with Pearson's correlation to the share of wins, the strongest first.
pub fn correlations(axes: &[Axis], rows: &Group) -> Vec<(usize, f64)> {
    let deviations = |figure: &dyn Fn(&Summary) -> f64| {
        let shifted = Vec::from_iter(rows.iter().map(|row| figure(row) - figure(rows[0])));
        let mean = shifted.iter().sum::<f64>() / rows.len() as f64;
        Vec::from_iter(shifted.iter().map(|value| value - mean))
    };
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let y = deviations(&wins);
    let correlation = |axis: &Axis| {
        let x = deviations(&|row| axis.of(&row.point).into());
        let spread = (dot(&x, &x) * dot(&y, &y)).sqrt();
        if spread > 0.0 { dot(&x, &y) / spread } else { 0.0 }
    };
    let mut correlations = Vec::from_iter(axes.iter().map(correlation).enumerate());
    correlations.sort_by(|(_, a), (_, b)| b.abs().total_cmp(&a.abs()));
    correlations
}

impl<'a> Slice<'a> {
    /// A point, for the levels that all of them share.
    pub fn point(&self) -> Point {
        self.groups[0][0].point
    }

    pub fn rows(&self) -> impl Iterator<Item = &'a Summary> + Clone {
        self.groups.iter().flatten().copied()
    }

    /// The group that the others are compared with.
    pub fn baseline(&self, layout: &Layout) -> &Group<'a> {
        let is_baseline = |rows: &&Group| {
            layout.compared.iter().all(|axis| axis.of(&rows[0].point) == axis.baseline())
        };
        self.groups.iter().find(is_baseline).unwrap_or(&self.groups[0])
    }
}

impl<'a> View<'a> {
    /// None if there are no rows.
    pub fn new(layout: Layout<'a>, rows: &'a [Summary]) -> Option<Self> {
        let mut slices: BTreeMap<_, BTreeMap<_, Group>> = BTreeMap::new();
        for row in rows {
            let slice = slices.entry(levels_at(&layout.sliced, &row.point)).or_default();
            slice.entry(levels_at(&layout.compared, &row.point)).or_default().push(row);
        }
        if let [along] = &layout.axes[..] {
            // Where `population` ties two populations, the file may have this one falling.
            let groups = slices.values_mut().flat_map(BTreeMap::values_mut);
            groups.for_each(|rows| rows.sort_by_key(|row| along.of(&row.point)));
        }
        let slices = slices.into_values().map(|it| Slice { groups: it.into_values().collect() });
        (!rows.is_empty()).then(|| Self { layout, slices: slices.collect() })
    }

    pub fn rows(&self) -> impl Iterator<Item = &'a Summary> + Clone {
        self.slices.iter().flat_map(Slice::rows)
    }

    /// The index of the slice to open on: of those at the default assumptions and the last turn
    /// limit, the one that is most evenly split between winning and losing.
    pub fn opening(&self) -> usize {
        let rank = |slice: &Slice| {
            let has_baseline = |axis: &&Axis| {
                axis.dimension.is_assumption() || axis.dimension.is(Parameter::Turns)
            };
            let axes = self.layout.sliced.iter().filter(has_baseline);
            let departures = axes.filter(|axis| axis.of(&slice.point()) != axis.baseline()).count();
            let won = slice.rows().filter(|row| wins(row) >= 0.5).count();
            (departures, Reverse(won.min(slice.rows().count() - won)))
        };
        (0..self.slices.len()).min_by_key(|&index| rank(&self.slices[index])).unwrap_or(0)
    }

    /// What sets a slice apart from the others.
    pub fn label(&self, slice: &Slice) -> String {
        self.label_at(&self.layout.sliced, &slice.point())
    }

    /// The levels of some axes at a point.
    pub fn label_at<'b>(
        &self,
        axes: impl IntoIterator<Item = &'b Axis<'b>>,
        point: &Point,
    ) -> String {
        let (named, usual) = self.unusual(axes, point);
        let assumptions = self.layout.settings().filter(|axis| axis.dimension.is_assumption());
        let rest = match usual {
            0 => "",
            _ if usual == assumptions.count() => "the default assumptions",
            _ => "other assumptions at their defaults",
        };
        let parts = [&labels(named, point), rest].map(str::to_owned);
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
    }

    /// The dimensions that are worth naming at a point, and how many are not. Where several
    /// assumptions are swept, those at their defaults are not.
    pub fn unusual<'b>(
        &self,
        axes: impl IntoIterator<Item = &'b Axis<'b>>,
        point: &Point,
    ) -> (Vec<Dimension<'b>>, usize) {
        let mut named = Vec::from_iter(axes.into_iter().map(|axis| axis.dimension));
        let is_usual = |it: &mut Dimension| {
            self.layout.has_several_assumptions()
                && it.is_assumption()
                && it.default() == Some(it.of(point))
        };
        let usual = named.extract_if(.., is_usual).count();
        (named, usual)
    }

    /// What holds at every point.
    pub fn conditions(&self) -> Vec<String> {
        let Layout { plan, fixed, .. } = &self.layout;
        let mut conditions =
            Vec::from_iter(fixed.iter().map(|it| it.dimension.label(it.levels[0])));
        for parameter in plan.swept() {
            if !self.layout.varied().chain(fixed).any(|axis| axis.dimension.is(parameter)) {
                conditions.push(format!("varying {}", Dimension::Of(parameter).plural()));
            }
        }
        let runs = self.rows().map(Summary::runs);
        let [fewest, most] = [runs.clone().min(), runs.max()].map(Option::unwrap_or_default);
        let from = if fewest < most { format!("{} to ", grouped(fewest)) } else { String::new() };
        conditions.push(format!("{from}{} a point", counted(most, "game")));
        conditions
    }

    /// At most `most` rows of some slices, in the file's order, with a fair share for each group.
    pub fn some_rows(&self, slices: &[Slice<'a>], most: usize) -> Vec<&'a Summary> {
        let mut rows = Vec::from_iter(slices.iter().flat_map(Slice::rows));
        let mut coarse = self.layout.clone();
        if rows.len() > most && coarse.shape != Shape::Scatter {
            thin(
                &mut coarse.axes,
                most / (slices.len() * combinations(coarse.compared.as_slice())),
            );
            let is_in_group = |group: &Group| group.iter().any(|row| coarse.shows(&row.point));
            if slices.iter().flat_map(|slice| &slice.groups).all(is_in_group) {
                rows.retain(|row| coarse.shows(&row.point));
            }
        }
        rows.sort_by_key(|row| row.point);
        sprinkled(rows.len(), most).into_iter().map(|index| rows[index]).collect()
    }
}
