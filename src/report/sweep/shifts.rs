//! How far a result moves when one rule set or assumption is changed, and all else stays.

use std::collections::BTreeMap;

use serde::Serialize;

use super::axis::{Axis, levels_at};
use super::layout::{Layout, Shape};
use super::view::{Group, Slice, View, positions, wins};
use crate::model::{Outcome, Parameter, Point};
use crate::report::wording::{counted, decimal, listed, signed, words};
use crate::stats::Share;
use crate::sweep::Summary;

/// The most cases that a sentence names.
pub const MOST_NAMED: usize = 4;

/// A figure with its 95% interval.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

/// What comes of one change.
#[derive(Serialize)]
pub struct Change {
    pub label: String,
    #[serde(skip)]
    phrase: String,
    /// That of its first row.
    #[serde(skip)]
    pub point: Point,
    /// In the chance that humans win.
    pub difference: Estimate,
    pub tipping_point: Option<Estimate>,
}

#[derive(Serialize)]
pub struct Shifts {
    /// What is changed from.
    pub baseline: String,
    /// Where along a curve the humans' share of wins crosses a half, with nothing changed.
    pub tipping_point: Option<Estimate>,
    /// Never none.
    pub changes: Vec<Change>,
    /// Over what the differences are taken, unless there is one point: "on average over …".
    measure: Option<String>,
}

impl Estimate {
    /// The value, its low end and its high end, as a difference of two shares.
    pub fn in_points(self) -> [String; 3] {
        [self.value, self.low, self.high].map(|share| signed(100.0 * share))
    }

    /// The same, as positions along an axis.
    pub fn along(self, axis: &Axis) -> [String; 3] {
        [self.value, self.low, self.high].map(|at| decimal(at) + axis.dimension.unit())
    }
}

impl Shifts {
    /// From a slice's baseline to each group that differs from it in one assumption. Between
    /// single points any parameter counts but the turn limit, whose games are the same ones.
    pub fn of(view: &View, slice: &Slice) -> Option<Self> {
        let (layout, baseline) = (&view.layout, slice.baseline(&view.layout));
        let is_changed = |axis: &Axis| {
            let is_compared = layout.compared.iter().any(|it| it.dimension == axis.dimension);
            let is_assumption = axis.dimension.is_assumption();
            let is_point = layout.shape == Shape::Point && !axis.dimension.is(Parameter::Turns);
            match layout.has_several_assumptions() {
                true => is_assumption,
                false => is_compared && (is_assumption || is_point),
            }
        };
        let change = |rows: &Group| {
            let [from, to] = [baseline[0].point, rows[0].point];
            let mut differing = layout.settings().filter(|axis| axis.of(&from) != axis.of(&to));
            let axis = differing.next().filter(|it| is_changed(it) && differing.count() == 0)?;
            let change = Change {
                label: axis.dimension.label(axis.of(&to)),
                phrase: axis.dimension.phrase(axis.of(&to)),
                point: to,
                difference: difference(layout, baseline, rows)?,
                tipping_point: tipping_point(layout, rows),
            };
            Some(((axis.dimension.parameter(), axis.of(&to)), change))
        };
        let groups = view.slices.iter().flat_map(|slice| &slice.groups);
        let changes = BTreeMap::from_iter(groups.filter_map(change));
        (!changes.is_empty()).then(|| Self {
            baseline: view.label_at(layout.settings(), &baseline[0].point),
            tipping_point: tipping_point(layout, baseline),
            changes: changes.into_values().collect(),
            measure: match layout.shape {
                Shape::Point => None,
                Shape::Course => Some("by the last turn".to_owned()),
                _ => Some("on average over the points in common".to_owned()),
            },
        })
    }

    /// The changes, the largest first.
    pub fn by_size(&self) -> Vec<&Change> {
        let mut changes = Vec::from_iter(&self.changes);
        changes.sort_by(|a, b| b.difference.value.abs().total_cmp(&a.difference.value.abs()));
        changes
    }

    /// Tells of the changes, the largest first: by their tipping points along an axis if one is
    /// given, and else by their differences. `from` leads into the first clause.
    pub fn clauses(&self, from: &str, along: Option<&Axis>) -> Vec<String> {
        let mut sure = self.by_size();
        let is_unsure = |it: &mut &Change| (it.difference.low..=it.difference.high).contains(&0.0);
        let unsure = Vec::from_iter(sure.extract_if(.., is_unsure));
        let mut clauses = Vec::new();
        if let Some((along, baseline)) = along.zip(self.tipping_point) {
            let crossing = sure.extract_if(.., |change| change.tipping_point.is_some());
            let moved = crossing.filter_map(|it| Some((it.tipping_point?.along(along), it)));
            let moved = cases(moved.collect(), "");
            let ([value, low, high], name) = (baseline.along(along), along.dimension.name());
            clauses.extend((!moved.is_empty()).then(|| {
                format!(
                    "the tipping point in {} moves from {value} ({low} to {high}) to {moved}",
                    words(name)
                )
            }));
        }
        let in_points = |changes: &[&Change]| {
            let estimates = changes.iter().map(|&change| (change.difference.in_points(), change));
            cases(estimates.collect(), " percentage points")
        };
        let measure = self.measure.as_ref().map_or(String::new(), |it| format!(", {it},"));
        clauses.extend(
            (!sure.is_empty())
                .then(|| format!("the humans' chance{measure} moves by {}", in_points(&sure))),
        );
        clauses.extend((!unsure.is_empty()).then(|| {
            let rest = if unsure.len() < self.changes.len() { "for the rest, " } else { "" };
            format!(
                "{rest}the runs cannot tell whether the humans' chance moves: the \
                 difference{measure} is {}",
                in_points(&unsure)
            )
        }));
        clauses[0] = format!("{from}, {}", clauses[0]);
        clauses
    }
}

/// Lists figures with their intervals and their changes. Only the first has the unit.
fn cases(cases: Vec<([String; 3], &Change)>, unit: &str) -> String {
    let named = cases.iter().take(MOST_NAMED).enumerate();
    let named = named.map(|(index, ([value, low, high], Change { phrase, .. }))| match index {
        0 => format!("{value}{unit} (95% interval {low} to {high}) {phrase}"),
        _ => format!("{value} ({low} to {high}) {phrase}"),
    });
    let others = cases.len().saturating_sub(MOST_NAMED) as u64;
    let others = (others > 0).then(|| format!("likewise in {}", counted(others, "smaller case")));
    listed(named.chain(others).collect())
}

/// The mean of Newcombe's differences at the points that two groups have in common. The points are
/// independent, so the distances to the ends of their intervals add as squares.
fn difference(layout: &Layout, baseline: &Group, other: &Group) -> Option<Estimate> {
    let position = |row: &Summary| levels_at(&layout.axes, &row.point);
    let others = BTreeMap::from_iter(other.iter().map(|&row| (position(row), row)));
    let share = |row: &Summary| Share { hits: row.count(Outcome::HumansWin), trials: row.runs() };
    // A setup's turn limits are read off the same games, so only its last one is kept.
    let by_setup = BTreeMap::from_iter(baseline.iter().filter_map(|row| {
        Some((row.point.setup, share(others.get(&position(row))?).less(share(row))))
    }));
    let (mut sum, mut below, mut above) = (0.0, 0.0, 0.0);
    for difference in by_setup.values() {
        let (estimate, interval) = (difference.estimate, difference.interval?);
        sum += estimate;
        below += (estimate - interval.low) * (estimate - interval.low);
        above += (interval.high - estimate) * (interval.high - estimate);
    }
    // Rounded, so that differences that cancel come to 0 exactly.
    let mean = |sum: f64| (1e12 * sum / by_setup.len() as f64).round() / 1e12 + 0.0;
    let [value, low, high] = [sum, sum - below.sqrt(), sum + above.sqrt()].map(mean);
    (!by_setup.is_empty()).then_some(Estimate { value, low, high })
}

/// Where a curve crosses a half, if its two ends lie clearly on either side of that. Nothing is
/// known between two points, so the interval runs out to those that are clearly on each side.
fn tipping_point(layout: &Layout, rows: &Group) -> Option<Estimate> {
    let (Shape::Curve, [along]) = (layout.shape, &layout.axes[..]) else { return None };
    let crossings = |share: fn(&Summary) -> f64| {
        rows.windows(2).filter_map(move |pair| {
            let [low, high] = [0, 1].map(|end| positions(along, pair)[end]);
            let [before, after] = [0, 1].map(|end| share(pair[end]) - 0.5);
            let value = low + (high - low) * before / (before - after);
            ((before >= 0.0) != (after >= 0.0)).then_some(Estimate { value, low, high })
        })
    };
    let [first, last] = [rows[0], rows[rows.len() - 1]].map(|it| it.interval(Outcome::HumansWin));
    let crossing = match (first.high < 0.5 && last.low > 0.5, first.low > 0.5 && last.high < 0.5) {
        (true, _) => crossings(wins).next_back()?,
        (_, true) => crossings(wins).next()?,
        _ => return None,
    };
    let of_band = crossings(|row| row.interval(Outcome::HumansWin).low)
        .chain(crossings(|row| row.interval(Outcome::HumansWin).high));
    Some(of_band.fold(crossing, |all, it| Estimate {
        low: all.low.min(it.low),
        high: all.high.max(it.high),
        ..all
    }))
}
