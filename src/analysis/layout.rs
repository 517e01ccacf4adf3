//! Which kind of picture fits what was swept, and what part each dimension plays in it.

use std::cmp::Reverse;

use serde::Serialize;

use super::axis::{Axis, Filter, axes_of, combinations, combinations_among, thin};
use super::dimension::Dimension;
use crate::model::Parameter::{Generator, Map, MapSize, Rules, Scenario, Turns};
use crate::model::{Parameter, Point};
use crate::ordering::Orderable;
use crate::plan::Plan;

/// The most choices in the report's selector.
pub const MOST_SLICES: usize = 24;
/// The most panels that are set side by side.
pub const MOST_COMPARED: usize = 4;
/// The most curves in one figure.
pub const MOST_CURVES: usize = 8;
/// The most values along an axis, past which a screen shows no more.
pub const MOST_ALONG: usize = 1001;

/// Assumptions multiply quickly, so their selector may be longer.
const MOST_SLICES_OF_ASSUMPTIONS: usize = 128;
/// The most scenarios or maps that are set against their baseline.
const MOST_CASES: usize = 10_000;
/// With this many levels, a dimension deserves an axis.
const MANY: usize = 10;

/// A kind of picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Shape {
    /// Bars and histograms, with no axis.
    Point,
    /// Curves along one parameter.
    Curve,
    /// The populations over time.
    Course,
    /// Heat maps over two parameters.
    Map,
    /// Scatter plots of a sample or a table.
    Scatter,
}

impl Shape {
    pub fn name(self) -> &'static str {
        match self {
            Self::Point => "point",
            Self::Curve => "curve",
            Self::Course => "course",
            Self::Map => "map",
            Self::Scatter => "scatter",
        }
    }

    /// The most points in a page. A map needs few figures of each, and a scatter draws all at once.
    pub fn most_points(self) -> usize {
        match self {
            Self::Map => 30_000,
            Self::Scatter => 3000,
            Self::Point | Self::Curve | Self::Course => 12_000,
        }
    }

    /// The most curves, bars, maps or clouds of points in one picture.
    pub fn most_groups(self) -> usize {
        match self {
            Self::Map | Self::Scatter => MOST_COMPARED,
            Self::Point | Self::Curve | Self::Course => MOST_CURVES,
        }
    }
}

/// What a user has chosen to look at. Whatever is not set follows from the plan.
#[derive(Clone, Copy, Default)]
pub struct Focus<'a> {
    /// The parameter whose values are compared.
    pub by: Option<Parameter>,
    /// The number that the curves run along.
    pub along: Option<Parameter>,
    /// The filter must keep at least one point.
    pub filter: Option<Filter<'a>>,
}

/// A *group* is the points of one curve, map, bar or cloud. A *slice* is the groups that are shown
/// together, and is one choice of the report's selector.
#[derive(Clone)]
pub struct Layout<'a> {
    pub plan: &'a Plan,
    pub shape: Shape,
    /// What varies within a group: the axes of the pictures.
    pub axes: Vec<Axis<'a>>,
    /// What tells the groups of a slice apart.
    pub compared: Option<Axis<'a>>,
    /// What tells the slices apart.
    pub sliced: Vec<Axis<'a>>,
    /// What all the points share.
    pub fixed: Vec<Axis<'a>>,
    filter: Option<Filter<'a>>,
}

impl<'a> Layout<'a> {
    /// The layout of a plan, with no more slices than a page can hold.
    pub fn of(plan: &'a Plan, focus: Focus<'a>) -> Self {
        let mut varied = axes_of(plan, focus.filter);
        let fixed = varied.extract_if(.., |axis| axis.swept == 1).collect();
        let is_scattered = plan.is_listed() && !is_like_a_grid(plan, &varied);
        let compared = take(&mut varied, focus.by.unwrap_or(Scenario));
        let mut layout = Self {
            plan,
            shape: Shape::Point,
            axes: Vec::new(),
            compared,
            sliced: varied,
            fixed,
            filter: focus.filter,
        };
        if is_scattered {
            layout.choose_scatter_axes();
        } else {
            layout.choose_axes(focus.along);
        }
        if layout.compared.is_none() && !layout.changes_one_at_a_time() {
            layout.choose_compared();
        }
        layout.thin_slices();
        layout
    }

    fn choose_axes(&mut self, along: Option<Parameter>) {
        if let Some(axis) = along.and_then(|along| take(&mut self.sliced, along)) {
            self.shape = if axis.dimension.is(Turns) { Shape::Course } else { Shape::Curve };
            self.axes = vec![axis];
            return;
        }
        let (shape, along) = fitting_shape(&self.sliced);
        self.shape = shape;
        self.axes = self.sliced.extract_if(.., |axis| along.contains(&axis.dimension)).collect();
    }

    /// Results under different rules, maps or turn limits are kept apart, where those are few.
    fn choose_scatter_axes(&mut self) {
        let is_kept_apart = |axis: &Axis| {
            let parameters = [Scenario, Rules, Map, MapSize, Turns];
            parameters.into_iter().any(|it| axis.dimension.is(it)) && is_a_few_cases(axis)
        };
        self.axes = self.sliced.extract_if(.., |axis| !is_kept_apart(axis)).collect();
        self.shape = if self.axes.is_empty() { Shape::Point } else { Shape::Scatter };
    }

    fn choose_compared(&mut self) {
        let has_density = self.axes.iter().any(|axis| axis.dimension.is_density());
        let fits =
            |axis: &Axis| axis.swept <= self.shape.most_groups() || !axis.dimension.is_number();
        // The preferences are in order of weight, and of equal axes the first is chosen.
        let rank = |axis: &Axis| {
            let dimension = axis.dimension;
            // Densities are swept in order to compare the sizes of maps.
            let is_size_beside_density = has_density && dimension.is(MapSize);
            let is_short = !dimension.is_number() || axis.swept <= MOST_COMPARED;
            Reverse((
                is_size_beside_density,
                is_short,
                dimension.is_assumption(),
                !dimension.is(Generator),
            ))
        };
        let candidates = (0..self.sliced.len()).filter(|&index| fits(&self.sliced[index]));
        let best = candidates.min_by_key(|&index| rank(&self.sliced[index]));
        self.compared = best.map(|index| self.sliced.remove(index));
    }

    fn thin_slices(&mut self) {
        let most =
            if self.changes_one_at_a_time() { MOST_SLICES_OF_ASSUMPTIONS } else { MOST_SLICES };
        if self.slice_count() > most {
            thin(&mut self.sliced, most);
        }
        if let Some(compared) = &mut self.compared {
            compared.thin_to(MOST_CASES);
        }
    }

    fn slice_count(&self) -> usize {
        if !self.plan.is_listed() || self.sliced.is_empty() {
            return combinations(&self.sliced);
        }
        let mut shown = self.plan.points().filter(|point| self.shows(point));
        combinations_among(&self.sliced, &mut shown)
    }

    /// Whether several assumptions are swept. Each combination of them is then a slice of one
    /// group, which is compared with those that differ from it in one assumption.
    pub fn changes_one_at_a_time(&self) -> bool {
        let assumptions = self.sliced.iter().filter(|axis| axis.dimension.is_assumption());
        self.compared.is_none() && assumptions.count() > 1
    }

    /// This layout with its axes thinned, until it shows about `most_points` in all, and no more
    /// than `most_along` on any axis. The points of a scatter lie on no grid, so it stays as it is.
    pub fn thinned(&self, most_points: usize, most_along: usize) -> Self {
        let mut layout = self.clone();
        if self.shape == Shape::Scatter {
            return layout;
        }
        for axis in &mut layout.axes {
            axis.thin_to(most_along);
        }
        if self.plan.point_count() > most_points as u64 {
            let groups = self.slice_count().max(1) * combinations(self.compared.as_slice());
            thin(&mut layout.axes, most_points / groups);
        }
        layout
    }

    /// Whether a point has none of the levels that were thinned out.
    pub fn shows(&self, point: &Point) -> bool {
        self.filter.is_none_or(|keeps| keeps(point))
            && (self.sliced.iter().all(|axis| axis.keeps(point)) || self.is_one_change(point))
            && self.compared.iter().chain(&self.axes).all(|axis| axis.keeps(point))
    }

    /// Whether a point is one change away from the baseline. The finding needs every such slice,
    /// however many others are thinned out.
    fn is_one_change(&self, point: &Point) -> bool {
        let mut changes = 0;
        for axis in &self.sliced {
            if axis.dimension.is_assumption() {
                if axis.of(point) != axis.baseline() {
                    changes += 1;
                }
            } else if !axis.keeps(point) {
                return false;
            }
        }
        changes == 1 && self.changes_one_at_a_time()
    }

    /// The axes whose level is the same all over one group.
    pub fn settings(&self) -> impl Iterator<Item = &Axis<'a>> {
        self.compared.iter().chain(&self.sliced)
    }

    pub fn varied(&self) -> impl Iterator<Item = &Axis<'a>> {
        self.settings().chain(&self.axes)
    }

    /// The dimensions along the axes of the pictures.
    pub fn dimensions(&self) -> Vec<Dimension<'a>> {
        self.axes.iter().map(|axis| axis.dimension).collect()
    }
}

/// Removes a parameter's axis, if there is one.
fn take<'a>(axes: &mut Vec<Axis<'a>>, parameter: Parameter) -> Option<Axis<'a>> {
    let index = axes.iter().position(|axis| axis.dimension.is(parameter))?;
    Some(axes.remove(index))
}

/// Whether its levels are cases to tell apart, more than a scale to plot along.
fn is_a_few_cases(axis: &Axis) -> bool {
    let most = if axis.dimension.is(MapSize) { MOST_CURVES } else { MOST_COMPARED };
    !axis.dimension.is_number() || (!axis.dimension.is_population() && axis.swept <= most)
}

/// Whether a table holds most of a grid, or one curve for each of a few cases.
fn is_like_a_grid(plan: &Plan, axes: &[Axis]) -> bool {
    let is_dense = combinations(axes) as f64 * 0.75 <= plan.point_count() as f64;
    let scales = axes.iter().filter(|axis| !is_a_few_cases(axis)).count();
    plan.record().from_table && (is_dense || scales <= 1)
}

/// The kind of picture, and the dimensions along its axes.
fn fitting_shape<'a>(swept: &[Axis<'a>]) -> (Shape, Vec<Dimension<'a>>) {
    let turn_limits =
        swept.iter().find(|axis| axis.dimension.is(Turns)).map_or(1, |axis| axis.swept);
    let is_long = |axis: &Axis| axis.swept > MOST_COMPARED || axis.dimension.is_density();
    let has_long_population = swept.iter().any(|it| it.dimension.is_population() && is_long(it));
    // If a population has many levels, another parameter gets a curve for each of its own, as long
    // as one figure can hold them.
    let most_cases = if has_long_population { MOST_CURVES } else { MOST_COMPARED };
    let is_scale = |axis: &&Axis| match axis.dimension {
        Dimension::People | Dimension::Of(Turns) => false,
        dimension => {
            dimension.is_population() || (dimension.is_number() && axis.swept > most_cases)
        }
    };
    let mut scales: Vec<_> = swept.iter().filter(is_scale).collect();
    scales.order_by_key(|axis| axis.swept);
    match scales[..] {
        _ if turn_limits >= MANY => (Shape::Course, vec![Dimension::Of(Turns)]),
        [] if turn_limits > MOST_COMPARED => (Shape::Course, vec![Dimension::Of(Turns)]),
        [] => (Shape::Point, Vec::new()),
        [only] => (Shape::Curve, vec![only.dimension]),
        // A map of two or three long stripes reads better as curves.
        [.., short, long]
            if short.swept < MOST_COMPARED
                && (long.swept >= MANY || !long.dimension.is_population()) =>
        {
            (Shape::Curve, vec![long.dimension])
        }
        [.., short, long] => (Shape::Map, vec![short.dimension, long.dimension]),
    }
}
