//! The columns of `runs.csv` and `summary.csv`: their names, and a row's cells in the same order.

use crate::model::{Counter, Parameter, Point, Run};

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
