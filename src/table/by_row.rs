//! `by-row.csv`: the lines of `summary.csv` in the order of the user's table, for tools that match
//! results to a design by position.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use super::columns::{Column, ColumnKind, Columns};
use super::encode;
use crate::error::{Context, Error};
use crate::model::{Point, Value};
use crate::plan::Plan;
use crate::work::Task;

/// Rows are handed on once they make this many bytes.
const BATCH_BYTES: usize = 1 << 20;

pub fn columns(columns: Columns) -> Vec<Column> {
    [vec![Column::new("row", ColumnKind::Whole)], columns.of_summaries()].concat()
}

/// Hands on the rows, given the plan's whole `summary.csv`.
pub fn rows(
    summary: &Path,
    plan: &Plan,
    task: &Task,
    deliver: &mut dyn FnMut(&[u8]) -> Result<(), Error>,
) -> Result<(), Error> {
    rows_from(File::open(summary).context("read", summary)?, summary, plan, task, deliver)
}

/// The same, with `summary` as the name of what is read.
pub fn rows_from(
    file: impl Read + Seek,
    summary: &Path,
    plan: &Plan,
    task: &Task,
    deliver: &mut dyn FnMut(&[u8]) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut file = BufReader::new(file);
    // Where each point's line starts, and where the last one ends.
    let mut starts = Vec::new();
    for _ in 0..=plan.point_count() {
        let length = file.skip_until(b'\n').context("read", summary)?;
        starts.push(starts.last().unwrap_or(&0) + length as u64);
        task.check()?;
    }
    let (mut file, points) = (file.into_inner(), Vec::from_iter(plan.points()));
    let columns = Columns::of(plan.record());
    let results = columns.of_summaries().len() - columns.of_points().len();

    let mut out = Vec::new();
    for row in task.counting(plan.design_points().count() as u64, plan.design_points().map(Ok)) {
        let (number, codes) = row?;
        encode::cell(&mut out, Value::Whole(number));
        match Point::from_codes(&codes).ok().and_then(|point| points.binary_search(&point).ok()) {
            Some(index) => {
                let (start, length) = (starts[index], starts[index + 1] - starts[index]);
                file.seek(SeekFrom::Start(start)).context("read", summary)?;
                (&mut file).take(length).read_to_end(&mut out).context("read", summary)?;
            }
            None => {
                columns.point_cells(&codes, |value| encode::cell(&mut out, value));
                encode::row(&mut out, std::iter::repeat_n(Value::Undefined, results));
            }
        }
        if out.len() >= BATCH_BYTES {
            deliver(&std::mem::take(&mut out))?;
        }
    }
    deliver(&out)
}
