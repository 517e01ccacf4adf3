//! The dimensions in which a plan's points differ, each with its levels.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::dimension::{Dimension, levels_at};
use super::thinning::spaced_items;
use crate::model::{Domain, Parameter, Point};
use crate::ordering::Orderable;
use crate::plan::Plan;

/// Says which of a plan's points are to be looked at.
pub type Filter<'a> = &'a (dyn Fn(&Point) -> bool + Sync);

/// A table's parameter with no more levels than this is a handful of cases, and not a scale.
const FEW: usize = 8;

/// A dimension, and those of its levels that are kept.
#[derive(Clone, Debug)]
pub struct Axis<'a> {
    pub dimension: Dimension<'a>,
    /// In ascending order.
    pub levels: Vec<u32>,
    /// How many levels the sweep has.
    pub swept: usize,
    /// What changes together with this dimension, and so has no axis of its own: the size of a
    /// drawn map, the values that a scenario sets, or a table's column that is tied to this one.
    pub followers: Vec<Dimension<'a>>,
    /// What some scenario sweeps and the first does not. It splits that scenario into cases.
    pub subdivisions: Vec<Dimension<'a>>,
}

impl<'a> Axis<'a> {
    fn new(dimension: Dimension<'a>, levels: Vec<u32>) -> Self {
        let swept = levels.len();
        Self { dimension, levels, swept, followers: Vec::new(), subdivisions: Vec::new() }
    }

    /// An axis with the levels that some points have.
    fn of_points(dimension: Dimension<'a>, points: &mut dyn Iterator<Item = Point>) -> Self {
        let mut levels = BTreeSet::new();
        for point in points {
            levels.insert(dimension.of(&point));
        }
        Self::new(dimension, levels.into_iter().collect())
    }

    pub fn of(&self, point: &Point) -> u32 {
        self.dimension.of(point)
    }

    pub fn keeps(&self, point: &Point) -> bool {
        self.levels.binary_search(&self.of(point)).is_ok()
    }

    /// The level that the others are compared with: the default, or else the first. Among turn
    /// limits it is the last, at which the most is known.
    pub fn baseline(&self) -> u32 {
        if self.dimension.is(Parameter::Turns) {
            return self.levels[self.levels.len() - 1];
        }
        let default = self.dimension.default().filter(|_| self.dimension.is_assumption());
        default.filter(|level| self.levels.contains(level)).unwrap_or(self.levels[0])
    }

    /// The dimensions that name one of its cases. The name of a scenario or a map stands for all
    /// that follows from it.
    pub fn naming(&self) -> Vec<Dimension<'a>> {
        let others = if self.dimension.is_label() { &self.subdivisions } else { &self.followers };
        [&[self.dimension], &others[..]].concat()
    }

    /// Keeps evenly spaced levels, and among them an assumption's baseline.
    pub fn thin_to(&mut self, most: usize) {
        let baseline = self.baseline();
        self.levels = spaced_items(&self.levels, most);
        if self.dimension.is_assumption() {
            let nearest = self.levels.partition_point(|&level| level < baseline);
            self.levels[nearest] = baseline;
        }
    }
}

/// An axis for each parameter that has a column and does not follow from another. The filter must
/// keep some point.
pub fn axes_of<'a>(plan: &'a Plan, filter: Option<Filter>) -> Vec<Axis<'a>> {
    let record = plan.record();
    let axis_of =
        |parameter| Axis::new(Dimension::new(record, parameter), plan.levels(parameter).to_vec());
    let mut axes: Vec<Axis> = record.columns().iter().map(axis_of).collect();
    replace_tied_population(&mut axes, plan);

    let has_labels = axes.iter().any(|axis| axis.dimension.is_label());
    let is_plain_grid = !plan.is_listed() && !has_labels && record.population.is_none();
    if is_plain_grid && filter.is_none() {
        return axes;
    }

    let points = || plan.points().filter(|point| filter.is_none_or(|keeps| keeps(point)));
    let has_several_sizes = plan.levels(Parameter::MapSize).len() > 1;
    for axis in axes.iter_mut().filter(|axis| axis.swept > 1 || has_labels) {
        *axis = Axis::of_points(axis.dimension, &mut points());
        // A table's counts are taken as densities if its maps have more of those in common.
        if let Dimension::Of(parameter) = axis.dimension
            && record.from_table
            && has_several_sizes
            && parameter.domain() == Domain::Cells
        {
            let densities = Axis::of_points(Dimension::Density(parameter, None), &mut points());
            if densities.swept < axis.swept {
                *axis = densities;
            }
        }
    }

    let first_scenario = points().next().map(|point| point.setup.scenario);
    let baseline = || points().take_while(|point| Some(point.setup.scenario) == first_scenario);
    attach_to_scenario(&mut axes, &mut baseline(), &mut points());
    for leader in possible_leaders(&axes, plan) {
        attach_followers(&mut axes, leader, &mut baseline());
    }
    axes
}

/// Where `population` allows fewer totals than some population has levels, that one follows from
/// the others, and the total takes its place.
fn replace_tied_population(axes: &mut [Axis], plan: &Plan) {
    let Some(totals) = plan.record().population.as_ref().filter(|_| !plan.is_listed()) else {
        return;
    };
    let is_free = |axis: &&mut Axis| axis.dimension.is_population() && axis.swept > 1;
    let free: Vec<&mut Axis> = axes.iter_mut().filter(is_free).collect();
    if free.len() > 1
        && let Some(longest) = free.into_iter().max_by_key(|axis| axis.swept)
        && totals.len() < longest.swept as u64
    {
        let totals = totals.iter().filter_map(|total| total.try_into().ok());
        *longest = Axis::new(Dimension::People, totals.collect());
    }
}

/// Only what the first scenario sweeps stays an axis. The rest tells the scenarios apart.
fn attach_to_scenario(
    axes: &mut Vec<Axis>,
    baseline: &mut dyn Iterator<Item = Point>,
    all: &mut dyn Iterator<Item = Point>,
) {
    let scenario = Dimension::Of(Parameter::Scenario);
    if !axes.iter().any(|axis| axis.dimension == scenario && axis.swept > 1) {
        return;
    }
    let not_swept = settled_by(scenario, &varied_beside(axes, scenario), baseline);
    let followers = settled_by(scenario, &not_swept, all);
    axes.retain(|axis| !not_swept.contains(&axis.dimension));
    if let Some(axis) = axes.iter_mut().find(|axis| axis.dimension == scenario) {
        axis.subdivisions = not_swept.into_iter().filter(|it| !followers.contains(it)).collect();
        axis.followers = followers;
    }
}

/// The dimensions that others may follow from. In a grid that is only the drawn map.
fn possible_leaders<'a>(axes: &[Axis<'a>], plan: &Plan) -> Vec<Dimension<'a>> {
    let may_lead = |axis: &&Axis| match axis.dimension {
        Dimension::Of(Parameter::Map) => true,
        Dimension::Of(Parameter::Scenario | Parameter::Turns) => false,
        _ if !plan.record().from_table || axis.dimension.is_population() => false,
        // A size must be shared by rows: one that each row has to itself would seem to settle all.
        Dimension::Of(Parameter::MapSize) if 2 * axis.swept as u64 <= plan.counts().series => true,
        _ => axis.swept <= FEW,
    };
    let mut leaders: Vec<Dimension> =
        axes.iter().filter(|axis| axis.swept > 1).filter(may_lead).map(|it| it.dimension).collect();
    // The map comes first, and then its size.
    leaders.order_by_key(|leader| (!leader.is(Parameter::Map), !leader.is(Parameter::MapSize)));
    leaders
}

fn attach_followers<'a>(
    axes: &mut Vec<Axis<'a>>,
    leader: Dimension<'a>,
    points: &mut dyn Iterator<Item = Point>,
) {
    if !axes.iter().any(|axis| axis.dimension == leader) {
        return;
    }
    let mut candidates = varied_beside(axes, leader);
    candidates.retain(|candidate| !candidate.is_label());
    let settled = settled_by(leader, &candidates, points);
    let mut followers = Vec::new();
    for follower in axes.extract_if(.., |axis| settled.contains(&axis.dimension)) {
        followers.extend(follower.naming());
    }
    if let Some(axis) = axes.iter_mut().find(|axis| axis.dimension == leader) {
        axis.followers = followers;
    }
}

fn varied_beside<'a>(axes: &[Axis<'a>], leader: Dimension) -> Vec<Dimension<'a>> {
    let varied = axes.iter().filter(|axis| axis.swept > 1).map(|axis| axis.dimension);
    varied.filter(|&dimension| dimension != leader).collect()
}

/// Those of the candidates that have one level for each level of the leader, among some points.
fn settled_by<'a>(
    leader: Dimension,
    candidates: &[Dimension<'a>],
    points: &mut dyn Iterator<Item = Point>,
) -> Vec<Dimension<'a>> {
    let mut settled = candidates.to_vec();
    let mut first_points: BTreeMap<u32, Point> = BTreeMap::new();
    for point in points {
        let first = first_points.entry(leader.of(&point)).or_insert(point);
        settled.retain(|candidate| candidate.of(first) == candidate.of(&point));
        if settled.is_empty() {
            break;
        }
    }
    settled
}

/// The dimensions that name a combination of some axes' levels.
pub fn naming<'a: 'b, 'b>(axes: impl IntoIterator<Item = &'b Axis<'a>>) -> Vec<Dimension<'a>> {
    axes.into_iter().flat_map(Axis::naming).collect()
}

/// How many combinations of their levels some points have.
pub fn combinations_among(axes: &[Axis], points: &mut dyn Iterator<Item = Point>) -> usize {
    let dimensions: Vec<Dimension> = axes.iter().map(|axis| axis.dimension).collect();
    let mut combinations = HashSet::new();
    for point in points {
        combinations.insert(levels_at(&dimensions, &point));
    }
    combinations.len()
}

/// How many combinations the levels that are kept can make.
pub fn combinations(axes: &[Axis]) -> usize {
    axes.iter().map(|axis| axis.levels.len()).fold(1, usize::saturating_mul)
}

/// Thins the axes until they make no more than `most` combinations. Each gets an equal share, and
/// what a short axis does not need goes to the longer ones.
pub fn thin(axes: &mut [Axis], most: usize) {
    let mut combinations_left = most.max(1);
    let mut axes_left = axes.len() as u32;
    let mut shortest_first: Vec<&mut Axis> = axes.iter_mut().collect();
    shortest_first.order_by_key(|axis| axis.levels.len());
    for axis in shortest_first {
        let fits = |levels: &usize| levels.saturating_pow(axes_left) <= combinations_left;
        axis.thin_to((1..=axis.levels.len()).take_while(fits).count());
        combinations_left /= axis.levels.len();
        axes_left -= 1;
    }
}
