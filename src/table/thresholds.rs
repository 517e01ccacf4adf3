//! The tables of a threshold search: `thresholds.csv`, `probes.csv` and its own kind of `points.csv`.

use super::columns::{Column, ColumnKind, Columns};
use super::decode::{Cells, Reopening, Rows};
use super::encode;
use crate::error::Error;
use crate::model::{Codes, Parameter, Point, Setup, Value};
use crate::plan::{Goal, ThresholdAim, ThresholdQuestion};
use crate::sweep::Summary;
use crate::sweep::threshold::{Answer, Bracket, Threshold};

pub fn columns(question: &ThresholdQuestion) -> Vec<Column> {
    let statuses = Answer::<u32>::of_each_status(Bracket::default()).map(|answer| answer.status());
    let like_varied = |name| Column::new(name, Column::of(question.aim.vary).kind);
    let mut columns = Columns::of(&question.keys).of_points();
    columns.extend([
        Column::of_names("vary", ThresholdAim::variables().map(Parameter::name)),
        Column::of_names("goal", Goal::ALL.iter().map(|goal| goal.name())),
        Column::new("target", ColumnKind::Real),
        like_varied("threshold"),
        like_varied("low"),
        like_varied("high"),
        Column::of_names("status", statuses),
        Column::new("runs", ColumnKind::Whole),
    ]);
    columns
}

pub fn cells(question: &ThresholdQuestion, row: &Threshold) -> Vec<Value> {
    let ThresholdAim { vary, goal, .. } = question.aim;
    let mut cells = Vec::new();
    for parameter in question.keys.columns().iter() {
        cells.push(if parameter == vary { Value::Undefined } else { row.others.value(parameter) });
    }
    cells.extend([vary.name().into(), goal.name().into(), Value::Real(row.target)]);
    cells.extend(match row.answer.bracket() {
        Some(bracket) => bracket.cells().map(|code| vary.value(code)),
        None => [Value::Undefined; 3],
    });
    cells.extend([Value::Name(row.answer.status()), Value::Whole(row.runs)]);
    cells
}

/// The bytes of `thresholds.csv`.
pub fn csv(question: &ThresholdQuestion, rows: &[Threshold]) -> Vec<u8> {
    let mut out = encode::header(&columns(question));
    rows.iter().for_each(|row| encode::row(&mut out, cells(question, row)));
    out
}

/// The bytes of `probes.csv`.
pub fn probes_csv<'a>(
    question: &ThresholdQuestion,
    probes: impl Iterator<Item = &'a Summary>,
) -> Vec<u8> {
    let columns = Columns::of(&question.keys);
    let mut out = encode::header(&columns.of_summaries());
    probes.for_each(|summary| encode::summary(&mut out, columns, summary));
    out
}

/// The combinations of the other parameters, as a table that the same search can be given.
pub fn points_csv(question: &ThresholdQuestion, combinations: &[Point]) -> Vec<u8> {
    let columns = columns_of_others(question);
    let mut out = encode::header(&columns.of_points());
    combinations.iter().for_each(|others| encode::point(&mut out, columns, others));
    out
}

/// Reads that table back.
pub fn read_points(
    csv: impl Into<Reopening>,
    question: &ThresholdQuestion,
) -> Result<Vec<Point>, Error> {
    let (own, columns) = (question.clone(), columns_of_others(question));
    Rows::open(csv, &columns.of_points(), move |cells| parse_others(cells, columns, &own))?
        .collect()
}

fn columns_of_others(ThresholdQuestion { aim, keys, .. }: &ThresholdQuestion) -> Columns {
    let parameters = keys.columns().iter().filter(|&other| other != aim.vary).collect();
    Columns { parameters, ..Columns::of(keys) }
}

/// Reads rows of `thresholds.csv`, the first of which has the index `first` in the whole search.
pub fn read(
    csv: impl Into<Reopening>,
    question: &ThresholdQuestion,
    first: usize,
) -> Result<Vec<Threshold>, Error> {
    let own = question.clone();
    let rows = Rows::open(csv, &columns(question), move |cells| parse(cells, &own))?;
    // The file has ten digits of each target, and the question has them all.
    let targets = question.aim.targets.iter().cycle().skip(first);
    rows.zip(targets).map(|(row, &target)| Ok(Threshold { target, ..row? })).collect()
}

/// Reads a point's cells. If the varied parameter has one, it is empty.
fn parse_others(
    cells: &mut Cells,
    columns: Columns,
    question: &ThresholdQuestion,
) -> Option<Point> {
    let mut codes = Codes::default();
    for parameter in columns.parameters.iter() {
        if parameter == question.aim.vary {
            cells.text()?;
        } else {
            codes[parameter] = cells.code(parameter, columns)?;
        }
    }
    // The point is not yet playable: a map may have more drawn on it than the varied one's 0.
    let others = Point { setup: Setup::unchecked(&codes), turns: codes[Parameter::Turns] };
    question.at_least_candidate(others)
}

fn parse(cells: &mut Cells, question: &ThresholdQuestion) -> Option<Threshold> {
    let vary = question.aim.vary;
    let others = parse_others(cells, Columns::of(&question.keys), question)?;
    // The cells `vary` and `goal` only repeat the question.
    cells.text()?;
    cells.text()?;
    let target = cells.real()?;
    let mut code = || Some(cells.code_or_empty(vary)?.unwrap_or_default());
    let bracket = Bracket { best: code()?, low: code()?, high: code()? };
    let status = cells.text()?;
    let answer = Answer::of_each_status(bracket).into_iter().find(|it| it.status() == status)?;
    Some(Threshold { others, target, answer, runs: cells.number()? })
}
