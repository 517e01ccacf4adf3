//! Which pictures fit what was swept, and which of the points they have room for.

use crate::model::{Parameter, Point};
use crate::plan::Plan;
use crate::report::dimension::{Dimension, POPULATIONS, spaced};
use crate::report::page::{MOST_ALONG, MOST_COMPARED, MOST_SLICES};
use crate::report::wording::grouped;

const TURNS: Dimension = Dimension::Of(Parameter::Turns);
/// With this many values, a dimension deserves an axis.
const MANY: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Point,
    Curve,
    Course,
    Map,
    Scatter,
}

impl Shape {
    /// The name of the function that draws it.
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

/// A dimension, and those of its values that are shown.
#[derive(Clone, Debug)]
pub struct Axis {
    pub dimension: Dimension,
    pub values: Vec<u32>,
    /// How many values the sweep has.
    swept: usize,
}

#[derive(Debug)]
pub struct Layout {
    pub shape: Shape,
    /// The axes of the pictures.
    pub axes: Vec<Axis>,
    /// What is overlaid, or set side by side.
    pub compared: Option<Axis>,
    /// What is left to the selector.
    pub sliced: Vec<Axis>,
    /// Whether a population that is on no axis moves with those that are.
    is_tied: bool,
}

impl Layout {
    pub fn of(plan: &Plan) -> Self {
        if plan.is_listed() {
            return Self::scattered(plan);
        }
        let mut rest = tied(swept(plan), plan);
        let is_tied = rest.iter().any(|axis| axis.dimension == Dimension::People);
        rest.retain(|axis| axis.swept > 1);
        let (shape, along) = shape(&rest);
        let mut axes: Vec<_> = along.iter().filter_map(|&along| take(&mut rest, along)).collect();
        let few = rest.iter().position(|axis| axis.swept <= MOST_COMPARED);
        let compared = few.map(|place| rest.remove(place));

        thin(&mut rest, MOST_SLICES);
        let pictures = combinations(&rest) * combinations(compared.as_slice());
        axes.iter_mut().for_each(|axis| axis.keep(MOST_ALONG));
        thin(&mut axes, shape.most_points() / pictures);
        let layout = Self { shape, axes, compared, sliced: rest, is_tied };
        // Thinning can miss all of the few points that `population` leaves.
        match plan.points().any(|point| layout.shows(&point)) {
            true => layout,
            false => Self::scattered(plan),
        }
    }

    fn scattered(plan: &Plan) -> Self {
        let mut axes = swept(plan);
        let compared = take(&mut axes, Dimension::Of(Parameter::Rules));
        let shape = if axes.is_empty() { Shape::Point } else { Shape::Scatter };
        Self { shape, axes, compared, sliced: Vec::new(), is_tied: false }
    }

    pub fn shows(&self, point: &Point) -> bool {
        self.all().all(|axis| axis.values.binary_search(&axis.dimension.of(point)).is_ok())
    }

    /// In the map that a point is part of, the most that the two populations may add up to.
    pub fn room(&self, point: &Point) -> Option<u32> {
        (self.shape == Shape::Map && !self.is_tied).then(|| {
            let drawn: u32 = self.axes.iter().map(|axis| axis.dimension.of(point)).sum();
            point.setup.map_size.pow(2) - point.setup.people() + drawn
        })
    }

    /// What was thinned: "21 of the 401 numbers of zombies".
    pub fn omissions(&self) -> Vec<String> {
        let thinned = self.all().filter(|axis| axis.values.len() < axis.swept);
        let words = |axis: &Axis| {
            let [kept, swept] = [axis.values.len(), axis.swept].map(|count| grouped(count as u64));
            format!("{kept} of the {swept} {}", axis.dimension.plural())
        };
        thinned.map(words).collect()
    }

    fn all(&self) -> impl Iterator<Item = &Axis> {
        self.sliced.iter().chain(&self.compared).chain(&self.axes)
    }
}

impl Axis {
    fn new(dimension: Dimension, values: Vec<u32>) -> Self {
        Self { dimension, swept: values.len(), values }
    }

    fn is_population(&self) -> bool {
        POPULATIONS.map(Dimension::Of).contains(&self.dimension)
    }

    fn keep(&mut self, most: usize) {
        self.values = spaced(self.values.len(), most).map(|place| self.values[place]).collect();
    }
}

fn swept(plan: &Plan) -> Vec<Axis> {
    let axis = |parameter| Axis::new(Dimension::Of(parameter), plan.levels(parameter).to_vec());
    plan.swept().into_iter().map(axis).collect()
}

/// Where `population` allows fewer totals than some population has values, that one follows from
/// the others, and the total takes its place.
fn tied(mut axes: Vec<Axis>, plan: &Plan) -> Vec<Axis> {
    if let Some(totals) = &plan.record().population
        && axes.iter().filter(|axis| axis.is_population()).count() > 1
        && let Some(longest) =
            axes.iter_mut().filter(|axis| axis.is_population()).max_by_key(|axis| axis.swept)
        && totals.len() < longest.swept as u64
    {
        let totals = totals.iter().filter_map(|total| total.try_into().ok());
        *longest = Axis::new(Dimension::People, totals.collect());
    }
    axes
}

/// The kind of picture, and the dimensions along its axes.
fn shape(swept: &[Axis]) -> (Shape, Vec<Dimension>) {
    let count = |wanted| swept.iter().find(|axis| axis.dimension == wanted).map_or(1, |a| a.swept);
    let mut populations: Vec<_> = swept.iter().filter(|axis| axis.is_population()).collect();
    populations.sort_by_key(|axis| axis.swept);
    let map_size = Dimension::Of(Parameter::MapSize);
    match populations[..] {
        _ if count(TURNS) >= MANY => (Shape::Course, vec![TURNS]),
        [] if count(TURNS) > MOST_COMPARED => (Shape::Course, vec![TURNS]),
        [] if count(map_size) > MOST_COMPARED => (Shape::Curve, vec![map_size]),
        [] => (Shape::Point, Vec::new()),
        [only] => (Shape::Curve, vec![only.dimension]),
        // Two or three long stripes read better as curves.
        [.., short, long] if short.swept < MOST_COMPARED && long.swept >= MANY => {
            (Shape::Curve, vec![long.dimension])
        }
        [.., short, long] => {
            let is_chosen = |dimension: &_| [short.dimension, long.dimension].contains(dimension);
            (Shape::Map, POPULATIONS.map(Dimension::Of).into_iter().filter(is_chosen).collect())
        }
    }
}

fn take(axes: &mut Vec<Axis>, dimension: Dimension) -> Option<Axis> {
    axes.iter().position(|axis| axis.dimension == dimension).map(|place| axes.remove(place))
}

fn combinations(axes: &[Axis]) -> usize {
    axes.iter().map(|axis| axis.values.len()).product()
}

/// Shares out room for `most` combinations, the shortest axis first so that it can stay whole.
fn thin(axes: &mut [Axis], mut most: usize) {
    let mut axes: Vec<_> = axes.iter_mut().collect();
    axes.sort_by_key(|axis| axis.values.len());
    for (sharers, axis) in (1..=axes.len() as u32).rev().zip(axes) {
        let fair = (1..=most).take_while(|each| each.pow(sharers) <= most).count();
        axis.keep(fair);
        most /= axis.values.len();
    }
}
