//! The columns of `runs.csv` and `summary.csv`: their names, and a row's cells in the same order.

use crate::model::{Counter, Outcome, Parameter, Point, Run};
use crate::sweep::Summary;

/// What a cell holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    Name(&'static str),
    Whole(u64),
    Real(f64),
    Undefined,
}

/// The counters in the order of `runs.csv`, where the turns come first.
pub fn run_counters() -> impl Iterator<Item = Counter> {
    let others = Counter::ALL.iter().copied().filter(|&counter| counter != Counter::TurnsPlayed);
    [Counter::TurnsPlayed].into_iter().chain(others)
}

pub fn point_header() -> Vec<String> {
    Parameter::ALL.map(|parameter| parameter.name().to_owned()).into()
}

#[inline]
pub fn point_cells(point: &Point, mut cell: impl FnMut(Value)) {
    cell(Value::Name(point.setup.rules.name()));
    point.values()[1..].iter().for_each(|&value| cell(Value::Whole(value.into())));
}

pub fn run_header() -> Vec<String> {
    let names = ["seed", "outcome"].into_iter().chain(run_counters().map(Counter::name));
    point_header().into_iter().chain(names.map(str::to_owned)).collect()
}

#[inline]
pub fn run_cells(run: &Run, mut cell: impl FnMut(Value)) {
    point_cells(&run.point, &mut cell);
    cell(Value::Whole(run.seed));
    cell(Value::Name(run.outcome().name()));
    run_counters().for_each(|counter| cell(Value::Whole(run.get(counter).into())));
}

const OUTCOME_STATISTICS: [&str; 4] = ["runs", "share", "ci_low", "ci_high"];
const COUNTER_STATISTICS: [&str; 9] =
    ["mean", "sd", "ci_low", "ci_high", "min", "p05", "median", "p95", "max"];

pub fn summary_header() -> Vec<String> {
    let mut header = point_header();
    header.push("runs".to_owned());
    for outcome in Outcome::ALL {
        header.extend(OUTCOME_STATISTICS.map(|statistic| format!("{outcome}_{statistic}")));
    }
    for counter in Counter::ALL {
        header.extend(COUNTER_STATISTICS.map(|statistic| format!("{counter}_{statistic}")));
    }
    header
}

#[inline]
pub fn summary_cells(summary: &Summary, mut cell: impl FnMut(Value)) {
    use Value::{Real, Undefined, Whole};

    point_cells(&summary.point, &mut cell);
    cell(Whole(summary.runs()));
    for outcome in Outcome::ALL {
        let interval = summary.interval(outcome);
        let cells: [Value; OUTCOME_STATISTICS.len()] = [
            Whole(summary.count(outcome)),
            Real(summary.share(outcome)),
            Real(interval.low),
            Real(interval.high),
        ];
        cells.into_iter().for_each(&mut cell);
    }
    for counter in &summary.counters {
        let cells: [Value; COUNTER_STATISTICS.len()] = [
            Real(counter.mean),
            counter.sd.map_or(Undefined, Real),
            counter.interval.map_or(Undefined, |interval| Real(interval.low)),
            counter.interval.map_or(Undefined, |interval| Real(interval.high)),
            Whole(counter.min.into()),
            Real(counter.p05),
            Real(counter.median),
            Real(counter.p95),
            Whole(counter.max.into()),
        ];
        cells.into_iter().for_each(&mut cell);
    }
}
