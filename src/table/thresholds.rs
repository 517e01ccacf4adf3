//! The tables of a threshold search: `thresholds.csv`, and its own kind of `points.csv`.

use std::path::Path;

use super::columns::{Column, ColumnKind, Columns};
use super::decode::{Cells, Rows};
use super::encode;
use crate::error::Error;
use crate::model::{Codes, Parameter, Value};
use crate::plan::{Goal, ThresholdAim, ThresholdQuestion};
use crate::sweep::threshold::{Answer, Threshold, ThresholdResults};

pub fn columns(ThresholdQuestion { aim, keys, .. }: &ThresholdQuestion) -> Vec<Column> {
    let mut columns = Columns::of(keys).of_points();
    columns.push(Column::of_names("vary", ThresholdAim::variables().map(Parameter::name)));
    columns.push(Column::of_names("goal", Goal::ALL.iter().map(|goal| goal.name())));
    columns.push(Column::new("target", ColumnKind::Real));
    columns
        .extend(["threshold", "low", "high"].map(|it| Column::new(it, Column::of(aim.vary).kind)));
    columns.push(Column::of_names("status", answers([0; 3]).map(|answer| answer.status())));
    columns.push(Column::new("runs", ColumnKind::Whole));
    columns
}

pub fn cells(
    ThresholdQuestion { aim, keys, .. }: &ThresholdQuestion,
    row: &Threshold,
) -> Vec<Value> {
    let other = |it| if it == aim.vary { Value::Undefined } else { row.others.value(it) };
    let mut cells: Vec<Value> = keys.columns().iter().map(other).collect();
    cells.extend([aim.vary.name().into(), aim.goal.name().into(), Value::Real(row.target)]);
    let values = |codes: [u32; 3]| codes.map(|code| aim.vary.value(code));
    cells.extend(row.answer.cells().map_or([Value::Undefined; 3], values));
    cells.extend([Value::Name(row.answer.status()), Value::Whole(row.runs)]);
    cells
}

/// The bytes of `thresholds.csv`.
pub fn csv(results: &ThresholdResults) -> Vec<u8> {
    let mut out = encode::header(&columns(&results.question));
    results.thresholds.iter().for_each(|row| encode::row(&mut out, cells(&results.question, row)));
    out
}

/// The combinations of the other parameters, as a table that the same search can be given.
pub fn points_csv(results: &ThresholdResults) -> Vec<u8> {
    let ThresholdQuestion { aim, keys, .. } = &results.question;
    let parameters = keys.columns().iter().filter(|&other| other != aim.vary).collect();
    let columns = Columns { parameters, ..Columns::of(keys) };
    let mut out = encode::header(&columns.of_points());
    results.combinations().for_each(|others| encode::point(&mut out, columns, &others));
    out
}

pub fn read(path: &Path, question: &ThresholdQuestion) -> Result<Vec<Threshold>, Error> {
    let own = question.clone();
    let rows = Rows::open(path, &columns(question), move |cells| parse(cells, &own))?;
    // The file has ten digits of each target, and the question has them all.
    let targets = question.aim.targets.iter().cycle();
    rows.zip(targets).map(|(row, &target)| Ok(Threshold { target, ..row? })).collect()
}

fn answers([best, low, high]: [u32; 3]) -> [Answer<u32>; 5] {
    use Answer::{Always, Bracketed, Never, NotMonotone, Resolved};
    [Resolved(best), Bracketed { best, low, high }, Never, Always, NotMonotone]
}

fn parse(cells: &mut Cells, question: &ThresholdQuestion) -> Option<Threshold> {
    let (vary, mut codes) = (question.aim.vary, Codes::default());
    for parameter in question.keys.columns().iter() {
        codes[parameter] = cells.code_or_empty(parameter)?.unwrap_or(codes[parameter]);
    }
    // The question has `vary` and `goal`.
    cells.text()?;
    cells.text()?;
    let target = cells.real()?;
    let found =
        [cells.code_or_empty(vary)?, cells.code_or_empty(vary)?, cells.code_or_empty(vary)?];
    let status = cells.text()?;
    let mut possible = answers(found.map(Option::unwrap_or_default)).into_iter();
    let answer = possible.find(|answer| answer.status() == status)?;
    let point = crate::model::Point::from_codes(&codes).ok()?;
    let others = question.at(point, question.candidates_for(point).0.min() as u32)?;
    Some(Threshold { others, target, answer, runs: cells.number()? })
}
