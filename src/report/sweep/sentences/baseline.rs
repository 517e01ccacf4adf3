//! The sentences on what the baseline comes to.

use super::{Writer, position};
use crate::analysis::finding::{Answer, Column, Ties, Trend};
use crate::analysis::observation::Observation;
use crate::model::Outcome;
use crate::plan::Metric;
use crate::report::metric::{self, clause, clause_with_interval, noun};
use crate::report::wording::{counted, decimal, grouped};

impl Writer<'_> {
    pub(super) fn answer(&self) -> Vec<String> {
        let metric = self.metric;
        match &self.finding.answer {
            Answer::Point(only) => {
                let mut first = clause_with_interval(metric, only.estimate(metric));
                if !self.layout.axes.is_empty() {
                    first = format!("{first} {}", self.place(&only.point));
                }
                [first].into_iter().chain(other_outcomes(metric, only)).collect()
            }
            Answer::Course { end, peak, turns_seen } => {
                let fact = clause_with_interval(metric, end.estimate(metric));
                let first = format!("{fact} {}", self.place(&end.point));
                [first].into_iter().chain(zombies_peak(peak, end, *turns_seen)).collect()
            }
            Answer::Crossing { at, first, last } => {
                let [from, to] = [first, last].map(|end| self.value_at(metric, end));
                let course = format!("{} goes from {from} to {to}", noun(metric));
                vec![self.tipping_point(self.layout.axes[0].dimension, *at), course]
            }
            Answer::Boundary { columns, points_over_half, points } => {
                let mut clauses = self.boundary(columns);
                let (some, all) = (grouped(*points_over_half), counted(*points, "point"));
                clauses.push(format!("{} at {some} of the {all}", clause(metric, "at least half")));
                clauses
            }
            Answer::Range { metric, lowest, highest, trend: Some(trend), .. } => {
                let [low, high] =
                    [lowest, highest].map(|it| metric::value(*metric, it.value(*metric)));
                let mut clauses = trend_clauses(trend).to_vec();
                clauses.push(format!("single points range from {low} to {high}"));
                clauses
            }
            Answer::Range { metric, lowest, highest, ties, trend: None } => {
                let mut clauses = self.extremes(*metric, lowest, highest);
                clauses.extend(tie_clause(*ties));
                clauses
            }
            Answer::Flat { average, points } => {
                let over = metric::averaged_over(metric, *points);
                let fact = clause(metric, &metric::value(metric, average.value));
                let interval = metric::interval(*average, &|end| metric::value(metric, end));
                let doubt = "the runs cannot tell those points apart".to_owned();
                vec![format!("{fact} {over}{interval}"), doubt]
            }
        }
    }

    fn value_at(&self, metric: Metric, observation: &Observation) -> String {
        let value = metric::value(metric, observation.value(metric));
        format!("{value} {}", self.place(&observation.point))
    }

    fn boundary(&self, columns: &[Column]) -> Vec<String> {
        let [across, up] = [0, 1].map(|axis| self.layout.axes[axis].dimension);
        let clause_of = |(index, column): (usize, &Column)| {
            let fact = match index {
                0 => self.tipping_point(up, column.crossing),
                _ => format!("that tipping point is {}", position(up, column.crossing)),
            };
            format!("{}, {fact}", across.phrase_at(&column.point))
        };
        columns.iter().enumerate().map(clause_of).collect()
    }

    fn extremes(&self, metric: Metric, lowest: &Observation, highest: &Observation) -> Vec<String> {
        let at = |observation: &Observation| {
            let estimate = observation.estimate(metric);
            let interval = metric::interval(estimate, &|end| metric::value(metric, end));
            let value = metric::value(metric, estimate.value);
            format!("{}, at {value}{interval}", self.place(&observation.point))
        };
        vec![
            format!("{} is highest {}", noun(metric), at(highest)),
            format!("it is lowest {}", at(lowest)),
        ]
    }
}

/// Without this, the first of several equal points would seem to be the best or the worst.
fn tie_clause(ties: Ties) -> Option<String> {
    let others = |count| counted(count, "other point");
    match (ties.with_highest, ties.with_lowest) {
        (0, 0) => None,
        (high, 0) => Some(format!("it is just as high at {}", others(high))),
        (0, low) => Some(format!("it is just as low at {}", others(low))),
        (high, low) => Some(format!(
            "it is just as high at {}, and just as low at {}",
            others(high),
            grouped(low)
        )),
    }
}

/// A clause for each outcome beside the metric that came up at all.
fn other_outcomes(metric: Metric, only: &Observation) -> Vec<String> {
    let others = Outcome::ALL.map(Metric::Share).into_iter().filter(|&other| other != metric);
    let seen = others.filter(|&other| only.value(other) > 0.0);
    seen.map(|other| clause(other, &metric::value(other, only.value(other)))).collect()
}

/// Says when the zombies peak, with a caveat unless every turn up to the last was looked at.
fn zombies_peak(peak: &Observation, end: &Observation, turns_seen: u64) -> Vec<String> {
    let (turn, zombies) = (grouped(peak.point.turns.into()), decimal(peak.zombies_left));
    let name = "the mean number of zombies";
    let highest = format!("{name} is highest at turn {turn}, at {zombies}");
    // The turns count from 0.
    let saw_every_turn = turns_seen > end.point.turns.into();
    match saw_every_turn {
        true => vec![highest],
        false => vec![
            format!("of the {} looked at, {highest}", counted(turns_seen, "turn")),
            "it may be higher at another turn".to_owned(),
        ],
    }
}

fn trend_clauses(trend: &Trend) -> [String; 2] {
    let (metric, gap) = (trend.contrast.metric, trend.contrast.average);
    let [lower, upper] = [gap.baseline, gap.value].map(|value| metric::value(metric, value));
    [
        format!("{} changes most clearly with the {}", noun(metric), trend.dimension.plural()),
        format!(
            "it averages {lower} over the lower half of those, and {upper} over the upper half"
        ),
    ]
}
