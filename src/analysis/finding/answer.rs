//! What one group comes to: its value, where it crosses a half, or how it varies.

use std::collections::BTreeMap;

use super::HALF;
use super::change::Case;
use crate::analysis::contrast::{Contrast, Contrasts, Rule};
use crate::analysis::dimension::Dimension;
use crate::analysis::layout::Shape;
use crate::analysis::observation::{Estimate, Observation};
use crate::analysis::sweep::{Analysis, Group};
use crate::model::Point;
use crate::ordering::Orderable;
use crate::plan::Metric;
use crate::stats::{Crossing, CurvePoint, Sampling, crossing};

#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "a finding has one")]
pub enum Answer<'a> {
    /// The group is one point.
    Point(Observation),
    /// One setup over time, with the turn at which the mean number of zombies is highest.
    Course { end: Observation, peak: Observation, turns_seen: u64 },
    /// A curve that crosses a half.
    Crossing { at: Estimate, first: Observation, last: Observation },
    /// A map with a boundary: the first and the last column that clearly cross a half, or the
    /// only one.
    Boundary { columns: Vec<Column>, points_over_half: u64, points: u64 },
    /// The results differ between the points.
    Range {
        metric: Metric,
        lowest: Observation,
        highest: Observation,
        ties: Ties,
        trend: Option<Trend<'a>>,
    },
    /// The runs cannot tell the points apart.
    Flat { average: Estimate, points: u64 },
}

/// How many other points have exactly the value of the lowest point, and of the highest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ties {
    pub with_lowest: u64,
    pub with_highest: u64,
}

/// The dimension along which a map or a scatter changes most. Its contrast is of the upper half of
/// the points, minus the lower half.
#[derive(Clone, Copy, Debug)]
pub struct Trend<'a> {
    pub dimension: Dimension<'a>,
    pub contrast: Contrast,
}

/// A column of a map that crosses a half on its way up.
#[derive(Clone, Debug)]
pub struct Column {
    /// One of its points, for the level that they share.
    pub point: Point,
    pub crossing: Estimate,
    around_crossing: Vec<Point>,
}

impl Answer<'_> {
    pub(super) fn cited_points(&self) -> Vec<Point> {
        match self {
            Self::Point(only) => vec![only.point],
            Self::Course { end, peak, .. } => vec![end.point, peak.point],
            Self::Crossing { first, last, .. } => vec![first.point, last.point],
            Self::Boundary { columns, .. } => {
                columns.iter().flat_map(|column| column.around_crossing.clone()).collect()
            }
            Self::Range { lowest, highest, .. } => vec![lowest.point, highest.point],
            Self::Flat { .. } => Vec::new(),
        }
    }
}

/// The tests of whether a group's points differ among themselves.
#[derive(Default)]
pub struct Variation {
    /// For each axis, the upper half of the points against the lower half.
    halves: Vec<Contrasts>,
    /// The highest point against the lowest, which finds a hump that the halves would miss.
    extremes: Contrasts,
}

impl Variation {
    pub fn of(analysis: &Analysis, group: &Group) -> Self {
        let (metric, layout) = (analysis.metric, &analysis.layout);
        let count = group.observations.len();
        let halves = |dimension: Dimension| {
            if layout.shape == Shape::Course {
                return Contrasts::default();
            }
            let mut sorted: Vec<&Observation> = group.observations.iter().collect();
            sorted.order_by_key(|observation| dimension.played(&observation.point));
            let (lower, upper) = (&sorted[..count / 2], &sorted[count - count / 2..]);
            let pairs: Vec<_> = upper.iter().zip(lower).map(|(&up, &low)| [up, low]).collect();
            Contrasts::of_pairs(metric, &pairs)
        };
        let mut variation = Self {
            halves: layout.dimensions().into_iter().map(halves).collect(),
            ..Self::default()
        };
        if count > 2 && layout.shape != Shape::Course {
            let [lowest, highest] = extremes(&group.observations, metric);
            let pairs_to_pick_from = count as f64 * (count - 1) as f64 / 2.0;
            variation.extremes =
                Contrasts::of_pairs(metric, &[[highest, lowest]]).picked_among(pairs_to_pick_from);
        }
        variation
    }

    pub fn p_values(&self) -> Vec<f64> {
        self.halves.iter().chain([&self.extremes]).flat_map(Contrasts::p_values).collect()
    }

    /// The indices of the axes, starting with the one along which the metric changes most.
    pub fn leading_axes(&self) -> Vec<usize> {
        let change = |axis: usize| {
            self.halves[axis].leading().map_or(0.0, |it| it.average.difference.value.abs())
        };
        let mut axes: Vec<usize> = (0..self.halves.len()).collect();
        axes.order_by(|&a, &b| change(b).total_cmp(&change(a)));
        axes
    }

    pub fn answer<'a>(
        &self,
        analysis: &Analysis<'a>,
        group: &Group,
        case: &Case,
        rule: &Rule,
    ) -> Answer<'a> {
        let observations = &group.observations[..];
        let points = observations.len() as u64;
        let (first, last) = (observations[0], observations[observations.len() - 1]);
        if analysis.layout.shape == Shape::Course {
            let mut peak = first;
            for observation in observations {
                if observation.zombies_left > peak.zombies_left {
                    peak = *observation;
                }
            }
            return Answer::Course { end: last, peak, turns_seen: points };
        }
        if points == 1 {
            return Answer::Point(first);
        }

        let differing =
            self.halves.iter().chain([&self.extremes]).filter_map(|it| it.largest(rule));
        let Some(largest) = differing.max_by(|a, b| a.size.total_cmp(&b.size)) else {
            return Answer::Flat { average: case.level, points };
        };
        if let Some(at) = case.tipping_point() {
            return Answer::Crossing { at, first, last };
        }
        let mut columns = boundary(analysis, group);
        columns.retain(|column| column.crossing.low.is_some() && column.crossing.high.is_some());
        if !columns.is_empty() {
            if columns.len() > 2 {
                columns.drain(1..columns.len() - 1);
            }
            let over_half = observations.iter().filter(|it| it.value(analysis.metric) >= HALF);
            return Answer::Boundary {
                columns,
                points_over_half: over_half.count() as u64,
                points,
            };
        }
        let metric = largest.metric;
        let [&lowest, &highest] = extremes(observations, metric);
        let ties_with = |extreme: Observation| {
            let equal = observations.iter().filter(|it| it.value(metric) == extreme.value(metric));
            equal.count() as u64 - 1
        };
        let ties = Ties { with_lowest: ties_with(lowest), with_highest: ties_with(highest) };
        Answer::Range { metric, lowest, highest, ties, trend: self.trend(analysis, metric, rule) }
    }

    fn trend<'a>(&self, analysis: &Analysis<'a>, metric: Metric, rule: &Rule) -> Option<Trend<'a>> {
        if analysis.layout.shape == Shape::Curve {
            return None;
        }
        let dimensions = analysis.layout.dimensions().into_iter().zip(&self.halves);
        let trends = dimensions.filter_map(|(dimension, halves)| {
            let contrast = *halves.of(metric)?;
            let is_clear = rule.differs(contrast.p_value) && contrast.is_one_way();
            (is_clear && dimension.is_number()).then_some(Trend { dimension, contrast })
        });
        let change = |trend: &Trend| trend.contrast.average.difference.value.abs();
        trends.max_by(|a, b| change(a).total_cmp(&change(b)))
    }
}

/// The first point with the least value, and the first with the greatest.
pub fn extremes(observations: &[Observation], metric: Metric) -> [&Observation; 2] {
    let (mut lowest, mut highest) = (&observations[0], &observations[0]);
    for observation in observations {
        if observation.value(metric) < lowest.value(metric) {
            lowest = observation;
        }
        if observation.value(metric) > highest.value(metric) {
            highest = observation;
        }
    }
    [lowest, highest]
}

/// Where a curve's share passes a target. The observations are in the order of the dimension. A
/// counter has no crossing.
pub fn crossing_of(
    curve: &[Observation],
    along: Dimension,
    metric: Metric,
    target: f64,
) -> Option<Crossing> {
    let Metric::Share(outcome) = metric else { return None };
    let curve_point = |observation: &Observation| {
        let share = observation.share(outcome);
        CurvePoint::of_chance(along.position_of(&observation.point), share.hits, share.trials)
    };
    let mut points: Vec<CurvePoint> = curve.iter().map(curve_point).collect();
    // A scenario that changes what follows from a map can put two points in one place.
    points.dedup_by(|a, b| a.position == b.position);
    (points.len() > 1).then(|| crossing(&points, target, Sampling::Independent))
}

/// A crossing's position with its interval, if the curve does cross.
pub fn position_of(crossing: Crossing) -> Option<Estimate> {
    Some(Estimate { value: crossing.position?, low: crossing.low, high: crossing.high })
}

/// The two points of a curve between which a position lies.
pub fn points_around(curve: &[Observation], along: Dimension, position: f64) -> Vec<Point> {
    let after = curve.partition_point(|it| along.position_of(&it.point) < position);
    curve.iter().skip(after.saturating_sub(1)).take(2).map(|it| it.point).collect()
}

/// The columns of a map that cross a half, from left to right. Any other shape has none.
pub fn boundary(analysis: &Analysis, group: &Group) -> Vec<Column> {
    let (Shape::Map, [across, up]) = (analysis.layout.shape, &analysis.layout.axes[..]) else {
        return Vec::new();
    };
    let mut columns: BTreeMap<u32, Vec<Observation>> = BTreeMap::new();
    for observation in &group.observations {
        columns.entry(across.of(&observation.point)).or_default().push(*observation);
    }
    let crossing_column = |mut curve: Vec<Observation>| {
        curve.order_by_key(|observation| up.dimension.played(&observation.point));
        let crossing = position_of(crossing_of(&curve, up.dimension, analysis.metric, HALF)?)?;
        let around_crossing = points_around(&curve, up.dimension, crossing.value);
        Some(Column { point: curve[0].point, crossing, around_crossing })
    };
    columns.into_values().filter_map(crossing_column).collect()
}
