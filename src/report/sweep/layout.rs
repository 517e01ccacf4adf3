//! Which pictures fit what was swept, and which of the points they have room for.

use std::collections::BTreeSet;

use serde::Serialize;

use super::axis::{self, Axis, combinations, levels_at, thin};
use crate::model::Parameter::{Generator, MapSize, Rules, Turns};
use crate::model::Point;
use crate::plan::Plan;
use crate::report::dimension::Dimension;
use crate::report::page::figures::{MOST_ALONG, MOST_COMPARED, MOST_CURVES, MOST_SLICES};
use crate::report::wording::grouped;

/// With this many levels, a dimension deserves an axis.
const MANY: usize = 10;
/// Assumptions multiply quickly, and each needs all its levels to show how far it moves a result.
const MOST_SLICES_OF_ASSUMPTIONS: usize = 128;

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
}

#[derive(Clone, Debug)]
pub struct Layout<'a> {
    pub plan: &'a Plan,
    pub shape: Shape,
    /// The axes of the pictures.
    pub axes: Vec<Axis<'a>>,
    /// What is overlaid, or set side by side.
    pub compared: Option<Axis<'a>>,
    /// What is left to the selector.
    pub sliced: Vec<Axis<'a>>,
    /// What all the points share.
    pub fixed: Vec<Axis<'a>>,
}

impl<'a> Layout<'a> {
    /// With room for every point.
    pub fn of(plan: &'a Plan) -> Self {
        let mut rest = axis::independent(plan);
        let fixed = rest.extract_if(.., |axis| axis.swept == 1).collect();
        if plan.is_listed() && !is_like_a_grid(plan, &rest) {
            return Self::scattered(plan, rest, fixed);
        }
        let (shape, along) = shape(&rest);
        let axes: Vec<_> = rest.extract_if(.., |axis| along.contains(&axis.dimension)).collect();
        let is_curves = matches!(shape, Shape::Curve | Shape::Course);
        let most = if is_curves { MOST_CURVES } else { MOST_COMPARED };
        let has_density = axes.iter().any(|axis| axis.dimension.is_density());
        let rank = |&index: &usize| {
            let Axis { dimension, swept, .. } = rest[index];
            let is_scale = has_density && dimension.is(MapSize);
            (!is_scale, swept > MOST_COMPARED, !dimension.is_assumption(), dimension.is(Generator))
        };
        let best = (0..rest.len()).filter(|&index| rest[index].swept <= most).min_by_key(rank);
        let compared = best.map(|index| rest.remove(index));
        Self { plan, shape, axes, compared, sliced: rest, fixed }
    }

    /// Results under different rules, sizes or limits are kept apart, where those are few.
    fn scattered(plan: &'a Plan, mut axes: Vec<Axis<'a>>, fixed: Vec<Axis<'a>>) -> Self {
        let sets_apart = |axis: &mut Axis| {
            [Rules, MapSize, Turns].iter().any(|&it| axis.dimension.is(it)) && is_setting(axis)
        };
        let mut sliced: Vec<_> = axes.extract_if(.., sets_apart).collect();
        let few = sliced.iter().position(|axis| axis.swept <= MOST_COMPARED);
        let compared = few.map(|index| sliced.remove(index));
        let shape = if axes.is_empty() { Shape::Point } else { Shape::Scatter };
        Self { plan, shape, axes, compared, sliced, fixed }
    }

    /// With no more slices and levels than a page has room for.
    pub fn thinned(&self) -> Self {
        let mut layout = self.clone();
        let has_shifts = self.has_several_assumptions();
        let most = if has_shifts { MOST_SLICES_OF_ASSUMPTIONS } else { MOST_SLICES };
        if layout.slice_count() > most {
            thin(&mut layout.sliced, most);
        }
        if self.shape != Shape::Scatter {
            let pictures = layout.slice_count().max(1) * combinations(self.compared.as_slice());
            layout.axes.iter_mut().for_each(|axis| axis.keep(MOST_ALONG));
            thin(&mut layout.axes, self.shape.most_points() / pictures);
        }
        // Thinning can miss all of the few points that `population` or a table leaves.
        if self.plan.points().any(|point| layout.shows(&point)) {
            return layout;
        }
        let axes = self.varied().cloned().collect();
        Self { shape: Shape::Scatter, axes, compared: None, sliced: Vec::new(), ..layout }
    }

    fn slice_count(&self) -> usize {
        if !self.plan.is_listed() {
            return combinations(&self.sliced);
        }
        let shown = self.plan.points().filter(|point| self.shows(point));
        BTreeSet::from_iter(shown.map(|point| levels_at(&self.sliced, &point))).len()
    }

    pub fn shows(&self, point: &Point) -> bool {
        self.varied().all(|axis| axis.levels.binary_search(&axis.of(point)).is_ok())
    }

    /// The dimensions that are the same all over one curve or map.
    pub fn settings(&self) -> impl Iterator<Item = &Axis<'a>> + Clone {
        self.compared.iter().chain(&self.sliced)
    }

    pub fn varied(&self) -> impl Iterator<Item = &Axis<'a>> {
        self.settings().chain(&self.axes)
    }

    pub fn has_several_assumptions(&self) -> bool {
        self.settings().filter(|axis| axis.dimension.is_assumption()).count() > 1
    }

    /// What was thinned: "21 of the 401 numbers of zombies".
    pub fn omissions(&self) -> Vec<String> {
        let thinned = self.varied().filter(|axis| axis.levels.len() < axis.swept);
        let words = |axis: &Axis| {
            let [kept, swept] = [axis.levels.len(), axis.swept].map(|count| grouped(count as u64));
            format!("{kept} of the {swept} {}", axis.dimension.plural())
        };
        thinned.map(words).collect()
    }
}

/// Whether its levels are a few cases to tell apart, more than a scale to plot along.
fn is_setting(axis: &Axis) -> bool {
    let most = if axis.dimension.is(MapSize) { MOST_CURVES } else { MOST_COMPARED };
    !axis.dimension.is_population() && axis.swept <= most
}

/// Whether a table holds most of a grid, or one curve for each of a few settings.
fn is_like_a_grid(plan: &Plan, axes: &[Axis]) -> bool {
    let is_dense = combinations(axes) as f64 * 0.75 <= plan.point_count() as f64;
    let scales = axes.iter().filter(|axis| !is_setting(axis)).count();
    plan.record().from_table && (is_dense || scales <= 1)
}

/// The kind of picture, and the dimensions along its axes.
fn shape<'a>(swept: &[Axis<'a>]) -> (Shape, Vec<Dimension<'a>>) {
    let limits = swept.iter().find(|axis| axis.dimension.is(Turns)).map_or(1, |axis| axis.swept);
    let is_long = |axis: &Axis| axis.swept > MOST_COMPARED || axis.dimension.is_density();
    let has_long_population = swept.iter().any(|it| it.dimension.is_population() && is_long(it));
    // Beside a long population, the levels of another parameter are its curves while they fit.
    let most_apart = if has_long_population { MOST_CURVES } else { MOST_COMPARED };
    let is_scale = |axis: &&Axis| match axis.dimension {
        Dimension::People | Dimension::Of(Turns) => false,
        dimension => dimension.is_population() || axis.swept > most_apart,
    };
    let mut scales: Vec<_> = swept.iter().filter(is_scale).collect();
    scales.sort_by_key(|axis| axis.swept);
    match scales[..] {
        _ if limits >= MANY => (Shape::Course, vec![Dimension::Of(Turns)]),
        [] if limits > MOST_COMPARED => (Shape::Course, vec![Dimension::Of(Turns)]),
        [] => (Shape::Point, Vec::new()),
        [only] => (Shape::Curve, vec![only.dimension]),
        // Two or three long stripes read better as curves.
        [.., short, long]
            if short.swept < MOST_COMPARED
                && (long.swept >= MANY || !long.dimension.is_population()) =>
        {
            (Shape::Curve, vec![long.dimension])
        }
        [.., short, long] => (Shape::Map, vec![short.dimension, long.dimension]),
    }
}
