//! The answer to a sweep, as values. `report` puts it in words.
//!
//! A finding is about one slice. It says what the baseline comes to, and how each other case
//! differs from it. All its tests go through one [`Rule`].

mod answer;
mod change;

use self::answer::Variation;
pub use self::answer::{Answer, Column, Ties, Trend, boundary};
pub use self::change::{Case, Change, Leader, Steepening, is_better_high};
use super::contrast::{Contrast, Rule};
use super::sweep::Analysis;
use crate::model::Point;
use crate::ordering::Orderable;
use crate::plan::Metric;

/// The share of the games at which a curve is said to tip.
pub const HALF: f64 = 0.5;

pub struct Finding<'a> {
    pub metric: Metric,
    pub baseline: Case,
    pub answer: Answer<'a>,
    /// The indices of the layout's axes, the one along which the baseline changes most first.
    pub leading_axes: Vec<usize>,
    /// Each other case, in the user's order.
    pub changes: Vec<Change<'a>>,
    /// The index of the largest change, if any differs.
    largest: Option<usize>,
    /// The scenario or the map that does best, if any differs.
    pub leader: Option<Leader>,
    /// How much steeper the curve of the largest change is, if it is steeper or flatter.
    pub steepening: Option<Steepening>,
}

impl<'a> Analysis<'a> {
    /// The finding of the slice at an index.
    pub fn finding(&self, slice: usize) -> Finding<'a> {
        let group = self.slices[slice].baseline();
        let baseline = Case::of(self, (slice, 0));
        let variation = Variation::of(self, group);
        let mut changes = change::changes(self, slice, &baseline);

        let mut p_values = variation.p_values();
        p_values.extend(changes.iter().flat_map(Change::p_values));
        let rule = Rule::new(p_values);
        for change in &mut changes {
            change.judge(&rule);
        }

        let largest = change::largest(&changes, &|change| change.differs);
        let steepening = match largest.map(|index| &changes[index]) {
            Some(change) if change.moved_crossing().is_some() => {
                Steepening::of(self, &baseline, &change.case)
            }
            _ => None,
        };
        Finding {
            metric: self.metric,
            answer: variation.answer(self, group, &baseline, &rule),
            leading_axes: variation.leading_axes(),
            leader: Leader::of(self, &baseline, &changes),
            baseline,
            changes,
            largest,
            steepening,
        }
    }
}

impl<'a> Finding<'a> {
    pub fn largest_change(&self) -> Option<&Change<'a>> {
        self.largest.map(|index| &self.changes[index])
    }

    /// The largest of the changes that move the curve the other way than the largest of all does.
    pub fn opposite_change(&self) -> Option<&Change<'a>> {
        let direction = self.largest_change()?.direction();
        let is_opposite =
            |change: &Change| change.moves_the_curve() && change.direction() * direction < 0.0;
        change::largest(&self.changes, &is_opposite).map(|index| &self.changes[index])
    }

    /// The metric in which the cases are set side by side: the one that changes most.
    pub fn compared_metric(&self) -> Metric {
        let contrast = self.largest_change().and_then(|change| change.clearest);
        contrast.map_or(self.metric, |contrast| contrast.metric)
    }

    /// Up to `most` of the changes, in the user's order. The largest are kept, and the leader.
    pub fn main_changes(&self, most: usize) -> Vec<&Change<'a>> {
        let is_named = |index: usize| {
            let is_leader = |leader: Leader| leader.best == Some(index);
            self.largest == Some(index) || self.leader.is_some_and(is_leader)
        };
        let rank = |index: usize| (is_named(index), self.changes[index].differs);
        let mut indices: Vec<usize> = (0..self.changes.len()).collect();
        indices.order_by(|&a, &b| {
            let by_size = self.changes[b].size().total_cmp(&self.changes[a].size());
            rank(b).cmp(&rank(a)).then(by_size)
        });
        indices.truncate(most);
        indices.order();
        indices.into_iter().map(|index| &self.changes[index]).collect()
    }

    /// The points whose rows a reader needs in order to check the finding.
    pub fn cited_points(&self) -> Vec<Point> {
        let mut points = self.answer.cited_points();
        for change in self.largest_change().into_iter().chain(self.opposite_change()) {
            points.extend(&change.case.around_crossing);
            points.extend([change.case.lowest.point, change.case.highest.point]);
            points.extend(change.clearest.iter().flat_map(|it: &Contrast| it.widest_at));
        }
        points.extend(&self.baseline.around_crossing);
        points.order();
        points.dedup();
        points
    }
}

#[cfg(test)]
mod tests;
