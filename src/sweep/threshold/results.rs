//! The answers of a search, and the probes that they rest on.

use std::cmp::Ordering;
use std::collections::{BTreeMap, HashMap};

use super::answer::Answer;
use crate::model::{Counter, Outcome, Parameter, Point};
use crate::plan::{Goal, ThresholdQuestion};
use crate::sweep::progress::{CutShort, Totals, are_many_undecided};
use crate::sweep::summary::Summary;

/// A row of `thresholds.csv`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Threshold {
    /// The other parameters, with the varied one at its least candidate.
    pub others: Point,
    pub target: f64,
    pub answer: Answer<u32>,
    pub runs: u64,
}

/// The games that one answer played at one candidate.
#[derive(Clone, Debug)]
pub struct Probe {
    pub summary: Summary,
    /// Their turns in all, which the summary's mean does not give exactly.
    pub turns_played: u64,
}

/// One answer, with all that was played for it.
#[derive(Clone, Debug)]
pub struct FinishedSearch {
    pub threshold: Threshold,
    pub probes: Vec<Probe>,
}

/// All that a search found. It has one answer or more.
#[derive(Clone, Debug)]
pub struct ThresholdResults {
    pub question: ThresholdQuestion,
    pub thresholds: Vec<Threshold>,
    /// Each point that was tried, with the most runs that any answer gave it.
    pub probes: BTreeMap<Point, Summary>,
    /// How many answers an unfinished search will have in all.
    pub planned_answers: Option<u64>,
}

/// The goal as it was measured at one candidate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Measurement {
    pub code: u32,
    pub mean: f64,
    pub runs: u64,
}

impl Probe {
    fn totals(&self) -> Totals {
        let Self { ref summary, turns_played } = *self;
        let (games, undecided_share) = (summary.runs(), summary.share(Outcome::Undecided));
        let is_cut_short = are_many_undecided(summary.count(Outcome::Undecided), games);
        Totals {
            points: 1,
            series: 1,
            games,
            turns_played,
            outcomes: summary.outcomes,
            cut_short: is_cut_short.into(),
            most_cut_short: is_cut_short
                .then_some(CutShort { point: summary.point, undecided_share }),
            ..Totals::default()
        }
    }
}

impl ThresholdResults {
    /// Puts answers together, which must be in order. The totals are those of the probes it keeps.
    pub fn gather(
        question: &ThresholdQuestion,
        searches: impl IntoIterator<Item = FinishedSearch>,
    ) -> (Self, Totals) {
        let mut thresholds = Vec::new();
        let mut most_played: BTreeMap<Point, Probe> = BTreeMap::new();
        for search in searches {
            thresholds.push(search.threshold);
            for probe in search.probes {
                let kept = most_played.get(&probe.summary.point);
                if kept.is_none_or(|kept| kept.summary.runs() < probe.summary.runs()) {
                    most_played.insert(probe.summary.point, probe);
                }
            }
        }
        let mut totals = Totals::default();
        most_played.values().for_each(|probe| totals.append(&probe.totals()));
        let probes = most_played.into_iter().map(|(point, probe)| (point, probe.summary)).collect();
        (Self { question: question.clone(), thresholds, probes, planned_answers: None }, totals)
    }

    /// The combinations of the other parameters, in order.
    pub fn combinations(&self) -> impl Iterator<Item = Point> {
        self.thresholds.chunk_by(|a, b| a.others == b.others).map(|rows| rows[0].others)
    }

    /// The other parameters that tell the combinations apart. One whose value only follows from the
    /// scenario or the map is left out.
    pub fn swept(&self) -> Vec<Parameter> {
        let tells_apart = |&parameter: &Parameter| {
            self.is_swept(parameter)
                && (parameter.is_label() || !self.follows_from_names(parameter))
        };
        self.other_parameters().filter(tells_apart).collect()
    }

    /// The other parameters that have the same value in every combination.
    pub fn fixed(&self) -> Vec<Parameter> {
        self.other_parameters().filter(|&parameter| !self.is_swept(parameter)).collect()
    }

    fn other_parameters(&self) -> impl Iterator<Item = Parameter> {
        self.question.keys.columns().iter().filter(|&parameter| parameter != self.question.aim.vary)
    }

    fn is_swept(&self, parameter: Parameter) -> bool {
        let level = |point: Point| self.question.keys.level(parameter, &point);
        let first = level(self.thresholds[0].others);
        self.combinations().any(|others| level(others) != first)
    }

    fn follows_from_names(&self, parameter: Parameter) -> bool {
        let mut level_by_names = HashMap::new();
        self.combinations().all(|others| {
            let level = self.question.keys.level(parameter, &others);
            *level_by_names.entry((others.setup.scenario, others.setup.map)).or_insert(level)
                == level
        })
    }

    pub fn games(&self) -> u64 {
        self.thresholds.iter().map(|row| row.runs).sum()
    }

    /// The goal at each candidate that was tried in a row's combination, in ascending order.
    pub fn curve(&self, row: &Threshold) -> Vec<Measurement> {
        let (question, aim) = (&self.question, &self.question.aim);
        let ends = question.candidates_for(row.others).ends();
        let last = ends.and_then(|(_, greatest)| question.at(row.others, greatest));
        let mut curve = Vec::new();
        // The probes of other combinations may sort between those of this one.
        for (point, summary) in self.probes.range(row.others..=last.unwrap_or(row.others)) {
            let code = point.get(aim.vary);
            if point.codes() == row.others.codes().with(aim.vary, code) {
                curve.push(Measurement {
                    code,
                    mean: mean_of(aim.goal, summary),
                    runs: summary.runs(),
                });
            }
        }
        curve
    }
}

impl Threshold {
    /// Whether the goal reaches the target above this code, and not below it. Each game of the
    /// row's curve has a vote.
    pub fn rises_at(&self, code: u32, curve: &[Measurement]) -> bool {
        let vote = |measured: &Measurement| {
            let surplus = measured.runs as f64 * (measured.mean - self.target);
            match measured.code.cmp(&code) {
                Ordering::Less => -surplus,
                Ordering::Equal => 0.0,
                Ordering::Greater => surplus,
            }
        };
        curve.iter().map(vote).sum::<f64>() >= 0.0
    }
}

fn mean_of(goal: Goal, summary: &Summary) -> f64 {
    match goal {
        Goal::HumansWin => summary.share(Outcome::HumansWin),
        Goal::ZombiesWin => summary.share(Outcome::ZombiesWin),
        Goal::VictimsSaved => {
            summary.get(Counter::VictimsLeft).mean / f64::from(summary.point.setup.victims)
        }
    }
}
