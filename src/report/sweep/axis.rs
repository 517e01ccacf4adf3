//! The dimensions of a plan, each with its levels.

use std::collections::{BTreeMap, BTreeSet};

use crate::model::{Domain, Parameter, Point};
use crate::plan::Plan;
use crate::report::dimension::Dimension;
use crate::report::thinning::spaced_items;

/// A dimension, and those of its levels that are shown.
#[derive(Clone, Debug)]
pub struct Axis<'a> {
    pub dimension: Dimension<'a>,
    pub levels: Vec<u32>,
    /// How many levels the sweep has.
    pub swept: usize,
}

impl<'a> Axis<'a> {
    fn new(dimension: Dimension<'a>, levels: Vec<u32>) -> Self {
        Self { dimension, swept: levels.len(), levels }
    }

    pub fn of(&self, point: &Point) -> u32 {
        self.dimension.of(point)
    }

    /// The level that the others are compared with: the default, or else the first. Among turn
    /// limits it is the last, at which the most is known.
    pub fn baseline(&self) -> u32 {
        let end = if self.dimension.is(Parameter::Turns) { self.levels.len() - 1 } else { 0 };
        let default = self.dimension.default().filter(|level| self.levels.contains(level));
        default.unwrap_or(self.levels[end])
    }

    /// Keeps evenly spaced levels, and among them an assumption's baseline.
    pub fn keep(&mut self, most: usize) {
        let baseline = self.baseline();
        self.levels = spaced_items(&self.levels, most);
        if self.dimension.is_assumption() {
            let nearest = self.levels.partition_point(|&level| level < baseline);
            self.levels[nearest] = baseline;
        }
    }
}

/// An axis for each parameter that has a column and does not follow from the others.
pub fn independent(plan: &Plan) -> Vec<Axis<'_>> {
    let record = plan.record();
    let axis = |it| Axis::new(Dimension::new(record, it), plan.levels(it).to_vec());
    let axes = record.columns().iter().map(axis);
    let sizes = plan.levels(Parameter::MapSize).len() as u64;
    if !record.from_table || sizes == 1 {
        return tied(axes.collect(), plan);
    }
    let is_shared = 2 * sizes <= plan.counts().series;
    let axes = axes.map(|axis| as_density(&axis, plan).unwrap_or(axis));
    axes.filter(|axis| !(is_shared && follows_map_size(axis, plan))).collect()
}

/// A table's counts as densities, if its map sizes have more of those in common.
fn as_density<'a>(axis: &Axis<'a>, plan: &Plan) -> Option<Axis<'a>> {
    let Dimension::Of(parameter) = axis.dimension else { return None };
    let density = (parameter.domain() == Domain::Cells).then_some(parameter)?;
    let density = Dimension::Density(density, None);
    let levels = BTreeSet::from_iter(plan.points().map(|point| density.of(&point)));
    (levels.len() < axis.swept).then(|| Axis::new(density, levels.into_iter().collect()))
}

fn follows_map_size(axis: &Axis, plan: &Plan) -> bool {
    let mut levels = BTreeMap::new();
    let agrees = |point: Point| {
        *levels.entry(point.setup.map_size).or_insert(axis.of(&point)) == axis.of(&point)
    };
    axis.swept > 1 && !axis.dimension.is(Parameter::MapSize) && plan.points().all(agrees)
}

/// Where `population` allows fewer totals than some population has levels, that one follows from
/// the others, and the total takes its place.
fn tied<'a>(mut axes: Vec<Axis<'a>>, plan: &Plan) -> Vec<Axis<'a>> {
    let is_free = |axis: &Axis| axis.dimension.is_population() && axis.swept > 1;
    if let Some(totals) = plan.record().population.as_ref().filter(|_| !plan.is_listed())
        && axes.iter().filter(|axis| is_free(axis)).count() > 1
        && let Some(longest) =
            axes.iter_mut().filter(|axis| is_free(axis)).max_by_key(|axis| axis.swept)
        && totals.len() < longest.swept as u64
    {
        let totals = totals.iter().filter_map(|total| total.try_into().ok());
        *longest = Axis::new(Dimension::People, totals.collect());
    }
    axes
}

/// The levels of some axes at a point.
pub fn levels_at<'a>(axes: impl IntoIterator<Item = &'a Axis<'a>>, point: &Point) -> Vec<u32> {
    axes.into_iter().map(|axis| axis.of(point)).collect()
}

pub fn combinations(axes: &[Axis]) -> usize {
    axes.iter().map(|axis| axis.levels.len()).fold(1, usize::saturating_mul)
}

/// Shares out room for `most` combinations, the shortest axis first so that it can stay whole.
pub fn thin(axes: &mut [Axis], most: usize) {
    let mut most = most.max(1);
    let mut axes: Vec<_> = axes.iter_mut().collect();
    axes.sort_by_key(|axis| axis.levels.len());
    for (sharers, axis) in (1..=axes.len() as u32).rev().zip(axes) {
        axis.keep((1..=most).take_while(|each| each.saturating_pow(sharers) <= most).count());
        most /= axis.levels.len();
    }
}
