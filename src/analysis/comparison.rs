//! Sets each value of one parameter against a baseline, point by point and as a whole.

use std::collections::BTreeMap;

use super::contrast::{Contrast, Contrasts, Gap, PairTally, RISK, Rule};
use super::observation::{Estimate, Observation};
use super::pairs::{Level, OpenRows, Pairs};
use crate::error::Error;
use crate::model::{Parameter, Point};
use crate::plan::Metric;
use crate::stats::{Difference, Holm};
use crate::sweep::Summary;
use crate::work::Task;

/// The most pairs that a verdict lists.
const MOST_LISTED: usize = 30;
/// Values past this many are judged together, which bounds the memory.
const MOST_JUDGED_APART: usize = 1000;

/// One metric's tests at all the pairs, which are adjusted together in the comparison's CSV.
pub struct Family {
    pub metric: Metric,
    holm: Holm,
    least_p_value: Option<f64>,
}

impl Family {
    /// The difference at a pair, and its adjusted p-value.
    pub fn test(&self, row: &Summary, baseline: &Summary) -> (Difference, Option<f64>) {
        let difference = difference(self.metric, row, baseline);
        (difference, difference.p_value.map(|p_value| self.holm.adjusted(p_value)))
    }
}

fn difference(metric: Metric, row: &Summary, baseline: &Summary) -> Difference {
    Observation::of(row, metric).less(&Observation::of(baseline, metric), metric)
}

pub struct Comparison {
    pub pairs: Pairs,
    pub pair_count: u64,
    /// One for each outcome and each counter.
    pub families: Vec<Family>,
}

/// What a comparison comes to.
pub struct Verdict {
    /// One for each value that is not the baseline.
    pub cases: Vec<Contrasts>,
    /// The largest change, if any case differs.
    pub largest: Option<Contrast>,
    /// The metric of the largest change, or else the one that was asked for.
    pub metric: Metric,
    /// The pairs at which that metric differs most clearly, in the order of the rows.
    pub listed: Vec<ListedPair>,
    /// At how many pairs it differs, each taken alone.
    pub differing_pairs: u64,
    /// The other counters that differ at some pair.
    pub other_counters: Vec<Metric>,
}

#[derive(Clone, Copy)]
pub struct ListedPair {
    pub point: Point,
    pub gap: Gap,
    pub differs: bool,
    pub is_same_games: bool,
}

/// The pairs of one value, as they are gathered.
struct OpenCase {
    tally: PairTally,
    last_pooled_baseline: Option<Point>,
}

impl Comparison {
    pub fn new(pairs: Pairs, open: OpenRows, task: &Task) -> Result<Self, Error> {
        let metrics = Metric::every(pairs.points.plan.record().counters());
        let mut tests: Vec<(Metric, Vec<f64>)> = metrics.map(|it| (it, Vec::new())).collect();
        let mut pair_count = 0;
        pairs.visit(open, task, &mut |row, baseline| {
            pair_count += 1;
            for (metric, p_values) in &mut tests {
                p_values.extend(difference(*metric, row, baseline).p_value);
            }
            Ok(())
        })?;

        let mut families = Vec::new();
        for (metric, p_values) in tests {
            task.check()?;
            let least_p_value = p_values.iter().copied().reduce(f64::min);
            families.push(Family { metric, holm: Holm::new(p_values), least_p_value });
        }
        Ok(Self { pairs, pair_count, families })
    }

    pub fn verdict(&self, metric: Metric, open: OpenRows, task: &Task) -> Result<Verdict, Error> {
        let cases = self.cases(metric, open, task)?;
        let p_values: Vec<f64> = cases.values().flat_map(Contrasts::p_values).collect();
        let had_no_test = p_values.is_empty();
        let rule = Rule::new(p_values);
        // Of equal changes the first is wanted, and `max_by` gives the last.
        let differing = cases.values().rev().filter_map(|case| case.largest(&rule));
        let largest = differing.max_by(|a, b| a.size.total_cmp(&b.size));
        let metric = largest.map_or(metric, |contrast| contrast.metric);

        let mut listed = Vec::new();
        let mut differing_pairs = 0;
        let family = self.families.iter().find(|family| family.metric == metric);
        self.pairs.visit(open, task, &mut |row, baseline_row| {
            let [own, baseline] = [row, baseline_row].map(|row| Observation::of(row, metric));
            let difference = own.less(&baseline, metric);
            let p_adjusted = family.and_then(|family| family.test(row, baseline_row).1);
            let case = cases.get(&Some(self.case_of(&row.point))).or(cases.get(&None));
            // A counter that differs and never varies has no test of its own.
            let differs_alone = p_adjusted.map_or(difference.estimate != 0.0, |p| p < RISK);
            let differs = differs_alone && case.is_some_and(|it| it.largest(&rule).is_some());
            if differs {
                differing_pairs += 1;
            }
            let gap = Gap {
                value: own.value(metric),
                baseline: baseline.value(metric),
                difference: Estimate::new(difference.estimate, difference.interval),
            };
            let is_same_games = own.has_games_of(&baseline);
            listed.push(ListedPair { point: row.point, gap, differs, is_same_games });
            if listed.len() > MOST_LISTED {
                drop_least_clear(&mut listed);
            }
            Ok(())
        })?;

        // Testing the other counters adds no risk of a false claim once the metric has shown a
        // difference, or if it had no test.
        let may_go_on = largest.is_some() || had_no_test;
        Ok(Verdict {
            cases: cases.into_values().collect(),
            other_counters: if may_go_on { self.differing_counters(metric) } else { Vec::new() },
            largest,
            metric,
            listed,
            differing_pairs,
        })
    }

    /// The value that a point is compared by, and its values of what only its scenario sweeps.
    fn case_of(&self, point: &Point) -> Vec<Level> {
        let parameters =
            [&self.pairs.baseline.parameter].into_iter().chain(&self.pairs.subdivisions);
        parameters.map(|&parameter| self.pairs.points.level(parameter, point)).collect()
    }

    /// The contrasts of each value. Those that are judged together have no level.
    fn cases(
        &self,
        metric: Metric,
        open: OpenRows,
        task: &Task,
    ) -> Result<BTreeMap<Option<Vec<Level>>, Contrasts>, Error> {
        let last_limit = self.pairs.points.plan.levels(Parameter::Turns).last().copied();
        let has_several_limits = self.pairs.others.contains(&Parameter::Turns);
        let mut cases: BTreeMap<Option<Vec<Level>>, OpenCase> = BTreeMap::new();
        self.pairs.visit(open, task, &mut |row, baseline| {
            let level = Some(self.case_of(&row.point));
            let is_judged_apart = cases.len() < MOST_JUDGED_APART || cases.contains_key(&level);
            let key = if is_judged_apart { level } else { None };
            let case = cases.entry(key).or_insert_with(|| OpenCase {
                tally: PairTally::new(metric),
                last_pooled_baseline: None,
            });
            // No game may be pooled twice, whether at two turn limits or with two partners.
            let is_pooled = is_judged_apart
                && (!has_several_limits || Some(baseline.point.turns) == last_limit)
                && case.last_pooled_baseline.is_none_or(|last| last < baseline.point);
            if is_pooled {
                case.last_pooled_baseline = Some(baseline.point);
            }
            let [own, baseline] = [row, baseline].map(|row| Observation::of(row, metric));
            case.tally.add(&own, &baseline, is_pooled);
            Ok(())
        })?;
        Ok(cases.into_iter().map(|(level, case)| (level, case.tally.contrasts())).collect())
    }

    fn differing_counters(&self, beside: Metric) -> Vec<Metric> {
        let is_other_counter =
            |it: &&Family| matches!(it.metric, Metric::Mean(_)) && it.metric != beside;
        let counters = || self.families.iter().filter(is_other_counter);
        let p_value = |family: &Family| family.least_p_value.map(|p| family.holm.adjusted(p));
        let rule = Rule::new(counters().filter_map(p_value).collect());
        counters().filter(|family| rule.differs(p_value(family))).map(|it| it.metric).collect()
    }
}

/// Removes the last of the pairs that show least: those that differ rank highest, and then the
/// widest gaps.
fn drop_least_clear(listed: &mut Vec<ListedPair>) {
    let size = |pair: &ListedPair| pair.gap.difference.value.abs();
    let least = listed
        .iter()
        .enumerate()
        .rev()
        .min_by(|(_, a), (_, b)| a.differs.cmp(&b.differs).then(size(a).total_cmp(&size(b))));
    if let Some((index, _)) = least {
        listed.remove(index);
    }
}
