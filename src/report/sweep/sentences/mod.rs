//! A finding in words: three sentences at most, with one fact in each and the answer first.

mod baseline;
mod changes;
mod ranking;

use super::labels::{baseline_dimensions, slice_dimensions};
use crate::analysis::axis::naming;
use crate::analysis::finding::{Answer, Finding};
use crate::analysis::layout::{Layout, Shape};
use crate::analysis::observation::Estimate;
use crate::model::Point;
use crate::plan::Metric;
use crate::report::dimension::{Dimension, phrases};
use crate::report::metric::clause;
use crate::report::wording::{grouped, paragraph, with_interval};

const MOST_SENTENCES: usize = 3;
/// A first sentence that its conditions would make longer than this leaves them to the last.
const MOST_WORDS: usize = 25;

pub fn finding(layout: &Layout, finding: &Finding) -> String {
    let writer = Writer { layout, finding, metric: finding.metric };
    let mut clauses = writer.clauses();
    clauses.truncate(MOST_SENTENCES);

    let point = &finding.baseline.point;
    let mut conditions = slice_dimensions(layout, point);
    if writer.leads_with_a_change()
        && let Some(change) = finding.largest_change()
    {
        conditions.retain(|dimension| !change.naming.contains(dimension));
    }
    if !conditions.is_empty() {
        let conditions = phrases(&conditions, point);
        let joined = format!("{conditions}, {}", clauses[0]);
        if joined.split(' ').count() <= MOST_WORDS {
            clauses[0] = joined;
        } else {
            clauses.truncate(MOST_SENTENCES - 1);
            clauses.push(format!("this holds {conditions}"));
        }
    }
    paragraph(&clauses)
}

struct Writer<'a> {
    layout: &'a Layout<'a>,
    finding: &'a Finding<'a>,
    metric: Metric,
}

impl Writer<'_> {
    /// The sentences, the most important first. The caller cuts off any that are too many.
    fn clauses(&self) -> Vec<String> {
        let finding = self.finding;
        let mut answer = self.answer();
        let baseline = phrases(&baseline_dimensions(self.layout), &finding.baseline.point);
        if !baseline.is_empty() {
            answer[0] = format!("{baseline}, {}", answer[0]);
        }
        if finding.changes.is_empty() {
            return answer;
        }
        answer.truncate(1);
        let Some(largest) = finding.largest_change() else {
            return [answer, self.no_clear_difference()].concat();
        };
        if !self.leads_with_a_change() {
            return [answer, self.moved_curves(largest)].concat();
        }

        let mut clauses = self.change(largest);
        match finding.leader {
            // Whoever has chosen a metric wants to know which case does best by it.
            Some(leader) if self.metric != Metric::default() => return self.ranking(leader),
            Some(leader) if finding.changes.len() > 1 => clauses.push(self.leader_in_brief(leader)),
            _ => clauses.extend(self.other_changes()),
        }
        clauses
    }

    /// Whether the largest change comes first. Otherwise it is told as a move of the tipping point.
    fn leads_with_a_change(&self) -> bool {
        let Some(largest) = self.finding.largest_change() else { return false };
        let has_tipping_point = matches!(self.finding.answer, Answer::Crossing { .. });
        !(has_tipping_point && largest.moves_the_curve())
    }

    /// Where a point lies on the axes: "with 20 hunters", "by turn 30".
    fn place(&self, point: &Point) -> String {
        match self.layout.shape {
            Shape::Course => format!("by turn {}", grouped(point.turns.into())),
            _ => phrases(&naming(&self.layout.axes), point),
        }
    }

    fn tipping_point(&self, along: Dimension, at: Estimate) -> String {
        let (position, interval) = position_with_interval(along, at);
        format!(
            "{} {} {interval}",
            clause(self.metric, "half"),
            along.phrase_of_position(&position)
        )
    }
}

/// A position along an axis, and its interval in brackets. An open end lies beyond what was swept.
fn position_with_interval(along: Dimension, at: Estimate) -> (String, String) {
    let ([value, low, high], unit) = (with_interval(at.value, at.low, at.high), along.unit());
    let interval = match (at.low, at.high) {
        (Some(_), Some(_)) => format!("(95% interval {low}{unit} to {high}{unit})"),
        (Some(_), None) => format!("(95% interval {low}{unit} or more)"),
        (None, Some(_)) => format!("(95% interval {high}{unit} or less)"),
        (None, None) => "(which the runs cannot bound)".to_owned(),
    };
    (value, interval)
}

fn position(along: Dimension, at: Estimate) -> String {
    let (value, interval) = position_with_interval(along, at);
    format!("{value}{} {interval}", along.unit())
}
