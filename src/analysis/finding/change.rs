//! How each case differs from the baseline, and which does best.

use std::collections::HashMap;

use super::HALF;
use super::answer::{crossing_of, extremes, points_around, position_of};
use crate::analysis::axis::Axis;
use crate::analysis::contrast::{Contrast, Contrasts, Rule};
use crate::analysis::dimension::{Dimension, levels_at};
use crate::analysis::layout::Shape;
use crate::analysis::observation::{Average, Estimate, Observation};
use crate::analysis::sweep::{Analysis, Group};
use crate::model::{Counter, Outcome, Parameter, Point};
use crate::ordering::Orderable;
use crate::plan::Metric;
use crate::stats::{Crossing, CrossingStatus};

/// The index of a slice, and that of a group in it.
pub type GroupIndex = (usize, usize);

/// What one group comes to.
#[derive(Clone, Debug)]
pub struct Case {
    pub group: GroupIndex,
    /// One of its points, for the levels that they share.
    pub point: Point,
    points: u64,
    /// The metric on average over its points or, in a time course, at the last turn.
    pub level: Estimate,
    /// The share of each outcome, over the same points as `level`.
    shares: [f64; 3],
    pub last_turn: u32,
    pub lowest: Observation,
    pub highest: Observation,
    /// Where its share passes a half, if it is a curve.
    pub crossing: Option<Crossing>,
    pub around_crossing: Vec<Point>,
}

impl Analysis<'_> {
    pub fn group(&self, (slice, group): GroupIndex) -> &Group {
        &self.slices[slice].groups[group]
    }

    /// The dimension that the curves run along, if nothing else changes with it.
    fn curve_dimension(&self) -> Option<Dimension<'_>> {
        match (self.layout.shape, &self.layout.axes[..]) {
            (Shape::Curve, [along]) if along.followers.is_empty() => Some(along.dimension),
            _ => None,
        }
    }

    /// The points that two groups have in common. The turns of a time course are read off the
    /// same games, so only the last of them is a pair.
    fn pairs(&self, own: GroupIndex, baseline: GroupIndex) -> Vec<[&Observation; 2]> {
        let dimensions = self.layout.dimensions();
        let place = |observation: &Observation| levels_at(&dimensions, &observation.point);
        let mut baselines = HashMap::new();
        for observation in &self.group(baseline).observations {
            baselines.insert(place(observation), observation);
        }
        let with_baseline = |own| Some([own, baselines.remove(&place(own))?]);
        let mut pairs: Vec<_> =
            self.group(own).observations.iter().filter_map(with_baseline).collect();
        if self.layout.shape == Shape::Course {
            pairs.drain(..pairs.len().saturating_sub(1));
        }
        pairs
    }
}

impl Case {
    pub(super) fn of(analysis: &Analysis, group: GroupIndex) -> Self {
        let observations = &analysis.group(group).observations[..];
        let metric = analysis.metric;
        let last = observations.len() - 1;
        let is_course = analysis.layout.shape == Shape::Course;
        let averaged = if is_course { &observations[last..] } else { observations };
        let level = |metric| {
            let mut average = Average::default();
            for observation in averaged {
                average.add(observation.estimate(metric));
            }
            average.estimate().expect("a group has a point")
        };
        let [&lowest, &highest] = extremes(observations, metric);
        let along = analysis.curve_dimension();
        let crossing = along.and_then(|along| crossing_of(observations, along, metric, HALF));
        let around_crossing = match along.zip(crossing.and_then(|it| it.position)) {
            Some((along, position)) => points_around(observations, along, position),
            None => Vec::new(),
        };
        Self {
            group,
            point: observations[0].point,
            points: observations.len() as u64,
            level: level(metric),
            shares: Outcome::ALL.map(|outcome| level(Metric::Share(outcome)).value),
            last_turn: observations[last].point.turns,
            lowest,
            highest,
            crossing,
            around_crossing,
        }
    }

    /// Its level in any outcome, or in the counter that the analysis is of.
    pub fn level_of(&self, metric: Metric) -> f64 {
        match metric {
            Metric::Share(outcome) => self.shares[outcome as usize],
            Metric::Mean(_) => self.level.value,
        }
    }

    /// Where its curve crosses a half, if the runs bound that on at least one side.
    pub fn tipping_point(&self) -> Option<Estimate> {
        position_of(self.crossing?).filter(|at| at.low.is_some() || at.high.is_some())
    }

    /// Whether its curve stays on one side of a half.
    fn has_no_crossing(&self) -> bool {
        let status = self.crossing.map(|crossing| crossing.status);
        matches!(status, Some(CrossingStatus::Never | CrossingStatus::Always))
    }
}

/// A case, set against the baseline.
#[derive(Clone, Debug)]
pub struct Change<'a> {
    pub case: Case,
    /// The dimensions that name it.
    pub naming: Vec<Dimension<'a>>,
    /// Every setting in which it differs from the baseline, those that a name stands for included.
    pub differing: Vec<Dimension<'a>>,
    /// These are empty if it has no point in common with the baseline.
    pub contrasts: Contrasts,
    /// Whether the two are the very same games under other names.
    pub is_same_games: bool,
    /// Its crossing minus the baseline's.
    pub shift: Option<Estimate>,
    /// The shift is tested only if the curves do not have all their points in common.
    shift_p_value: Option<f64>,
    /// Whether it differs beyond chance.
    pub differs: bool,
    /// The contrast that changes most, of those that differ.
    pub clearest: Option<Contrast>,
}

impl<'a> Change<'a> {
    fn new(analysis: &Analysis<'a>, axis: &Axis<'a>, group: GroupIndex, baseline: &Case) -> Self {
        let case = Case::of(analysis, group);
        let pairs = analysis.pairs(group, baseline.group);
        let is_identical = |[own, other]: &[&Observation; 2]| {
            own.has_games_of(other) && own.point.turns == other.point.turns
        };
        let shift = case.crossing.zip(baseline.crossing).and_then(|(own, other)| own.less(other));
        let is_same_games = !pairs.is_empty() && pairs.iter().all(is_identical);
        let is_partly_paired = (pairs.len() as u64) < baseline.points && !is_same_games;

        let differs = |it: &Dimension| it.of(&case.point) != it.of(&baseline.point);
        let settings = [&[axis.dimension], &axis.followers[..], &axis.subdivisions[..]].concat();
        Self {
            naming: axis.naming().into_iter().filter(differs).collect(),
            differing: settings.into_iter().filter(differs).collect(),
            contrasts: Contrasts::of_pairs(analysis.metric, &pairs),
            is_same_games,
            shift: shift.filter(|_| !is_same_games).map(|it| Estimate {
                value: it.estimate,
                low: it.low,
                high: it.high,
            }),
            shift_p_value: shift.and_then(|it| it.p_value).filter(|_| is_partly_paired),
            differs: false,
            clearest: None,
            case,
        }
    }

    pub(super) fn p_values(&self) -> impl Iterator<Item = f64> {
        self.contrasts.p_values().chain(self.shift_p_value)
    }

    pub(super) fn judge(&mut self, rule: &Rule) {
        self.clearest = self.contrasts.largest(rule);
        self.differs = self.clearest.is_some() || rule.differs(self.shift_p_value);
    }

    /// How far its crossing lies from the baseline's, if the runs can tell that it has moved.
    pub fn moved_crossing(&self) -> Option<Estimate> {
        self.shift.filter(|shift| self.differs && shift.excludes_zero())
    }

    /// Whether its crossing has clearly moved, or its curve differs and crosses nowhere.
    pub fn moves_the_curve(&self) -> bool {
        let leading = self.contrasts.leading().map(|contrast| contrast.metric);
        let differs_in_the_metric = self.clearest.is_some_and(|it| Some(it.metric) == leading);
        self.moved_crossing().is_some() || (differs_in_the_metric && self.case.has_no_crossing())
    }

    /// The mean size of its differences, in the outcome that changes most.
    pub(super) fn size(&self) -> f64 {
        self.clearest.as_ref().or(self.contrasts.leading()).map_or(0.0, |contrast| contrast.size)
    }

    /// Positive if it raises the metric, negative if it lowers it, and 0 if nothing is known.
    pub(super) fn direction(&self) -> f64 {
        match (self.moved_crossing(), self.case.crossing) {
            (Some(shift), Some(crossing)) if crossing.rises => -shift.value,
            (Some(shift), _) => shift.value,
            _ => self.contrasts.leading().map_or(0.0, |it| it.average.difference.value),
        }
    }
}

/// Every case that a slice's baseline is compared with, not yet judged.
pub fn changes<'a>(analysis: &Analysis<'a>, slice: usize, baseline: &Case) -> Vec<Change<'a>> {
    let layout = &analysis.layout;
    if let Some(compared) = &layout.compared {
        let groups = 1..analysis.slices[slice].groups.len();
        return groups
            .map(|group| Change::new(analysis, compared, (slice, group), baseline))
            .collect();
    }
    let mut changes = Vec::new();
    if !layout.changes_one_at_a_time() {
        return changes;
    }
    for axis in layout.sliced.iter().filter(|axis| axis.dimension.is_assumption()) {
        for (index, other) in analysis.slices.iter().enumerate() {
            let point = other.baseline().point();
            let differs = |it: &Axis| it.of(&point) != it.of(&baseline.point);
            if differs(axis) && layout.sliced.iter().filter(|it| differs(it)).count() == 1 {
                changes.push(Change::new(analysis, axis, (index, 0), baseline));
            }
        }
    }
    changes
}

/// The index of the largest of some changes. A curve that is pushed out of the swept range has no
/// crossing to measure by, so the changes are ranked by their differences at the same points.
pub fn largest(changes: &[Change], is_eligible: &dyn Fn(&Change) -> bool) -> Option<usize> {
    let greatest_by = |size: &dyn Fn(&Change) -> Option<f64>| {
        let eligible = changes.iter().enumerate().filter(|(_, change)| is_eligible(change));
        let sizes = eligible.filter_map(|(index, change)| Some((index, size(change)?)));
        // Of equal ones, the first is wanted, and `max_by` gives the last.
        sizes.rev().max_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
    };
    let by_difference = greatest_by(&|change| Some(change.size()))?;
    match changes[by_difference].moved_crossing() {
        Some(_) => greatest_by(&|change| change.moved_crossing().map(|shift| shift.value.abs())),
        None => Some(by_difference),
    }
}

/// The scenario or the map that does best, and the one that comes next. Each is an index of the
/// changes, or none for the baseline.
#[derive(Clone, Copy, Debug)]
pub struct Leader {
    pub best: Option<usize>,
    pub next: Option<usize>,
    /// The best minus the next.
    pub lead: Contrast,
    /// Whether the lead is beyond chance. The best is then ahead of all the others too, so this one
    /// test needs no allowance for their number.
    pub is_clear: bool,
}

impl Leader {
    pub(super) fn of(analysis: &Analysis, baseline: &Case, changes: &[Change]) -> Option<Self> {
        let metric = analysis.metric;
        let is_named = analysis.layout.compared.as_ref().is_some_and(|it| it.dimension.is_label());
        if !is_named || !changes.iter().any(|change| change.differs) {
            return None;
        }
        // Averages can be ranked only if all are of the same points.
        let pairs = if analysis.layout.shape == Shape::Course { 1 } else { baseline.points };
        let sign = if is_better_high(metric) { 1.0 } else { -1.0 };
        // Each case is ranked by its gain over the baseline, whose own gain is 0.
        let mut ranked = vec![(None, 0.0)];
        let mut turns = Vec::new();
        for (index, change) in changes.iter().enumerate() {
            let contrast = change.contrasts.leading().filter(|it| it.pairs == pairs)?;
            turns.push(contrast.widest_at[1].turns);
            if !change.is_same_games {
                ranked.push((Some(index), sign * contrast.average.difference.value));
            }
        }
        if analysis.layout.shape == Shape::Course && turns.iter().any(|&turn| turn != turns[0]) {
            return None;
        }
        ranked.order_by(|(_, one), (_, other)| other.total_cmp(one));
        let [(best, greatest_gain), (next, _), ..] = ranked[..] else { return None };
        let (_, least_gain) = ranked[ranked.len() - 1];
        if greatest_gain == least_gain {
            return None;
        }
        let group =
            |index: Option<usize>| index.map_or(baseline.group, |it| changes[it].case.group);
        let contrasts = Contrasts::of_pairs(metric, &analysis.pairs(group(best), group(next)));
        let lead = *contrasts.leading()?;
        let differs = Rule::new(lead.p_value.into_iter().collect()).differs(lead.p_value);
        Some(Self { best, next, lead, is_clear: differs && lead.is_one_way() })
    }
}

/// Whether the best case is the one with the most of this metric, as the humans see it.
pub fn is_better_high(metric: Metric) -> bool {
    use Counter::{HuntersBitten, PeakZombies, VictimsBitten, ZombiesLeft};
    !matches!(
        metric,
        Metric::Share(Outcome::ZombiesWin | Outcome::Undecided)
            | Metric::Mean(VictimsBitten | HuntersBitten | ZombiesLeft | PeakZombies)
    )
}

/// How far along its axis a curve takes to go from a quarter of the games to three quarters, on
/// two sizes of map. A tipping point that sharpens with the size is a phase transition's mark.
#[derive(Clone, Copy, Debug)]
pub struct Steepening {
    pub width: f64,
    pub baseline_width: f64,
}

impl Steepening {
    /// There is none unless the widest that one curve could be is less than the other's narrowest.
    pub(super) fn of(analysis: &Analysis, baseline: &Case, case: &Case) -> Option<Self> {
        let compared = analysis.layout.compared.as_ref()?;
        if !compared.dimension.is(Parameter::MapSize) {
            return None;
        }
        let along = analysis.curve_dimension()?;
        let width_and_range = |case: &Case| {
            let curve = &analysis.group(case.group).observations;
            let at = |target| position_of(crossing_of(curve, along, analysis.metric, target)?);
            let (quarter, three_quarters) = (at(0.25)?, at(0.75)?);
            let [left, right] = match quarter.value < three_quarters.value {
                true => [quarter, three_quarters],
                false => [three_quarters, quarter],
            };
            let narrowest = right.low? - left.high?;
            let widest = right.high? - left.low?;
            Some((right.value - left.value, narrowest..=widest))
        };
        let (width, range) = width_and_range(case)?;
        let (baseline_width, baseline_range) = width_and_range(baseline)?;
        let is_clear = range.end() < baseline_range.start() || baseline_range.end() < range.start();
        is_clear.then_some(Self { width, baseline_width })
    }
}
