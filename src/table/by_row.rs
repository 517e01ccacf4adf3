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
    let mut file = File::open(summary).context("read", summary)?;
    rows_from(&mut file, summary, plan, task, deliver)
}

/// What a summary is read from: a file, or bytes in memory.
pub trait SummaryFile: Read + Seek {}

impl<T: Read + Seek> SummaryFile for T {}

/// As [`rows`], from a summary that is open at its start. Errors call it `name`.
pub fn rows_from(
    summary: &mut dyn SummaryFile,
    name: &Path,
    plan: &Plan,
    task: &Task,
    deliver: &mut dyn FnMut(&[u8]) -> Result<(), Error>,
) -> Result<(), Error> {
    let line_starts = line_starts(summary, name, plan.point_count(), task)?;
    let points: Vec<Point> = plan.points().collect();
    let columns = Columns::of(plan.record());
    let result_columns = columns.of_summaries().len() - columns.of_points().len();

    let mut out = Vec::new();
    for row in task.counting(plan.design_points().count() as u64, plan.design_points().map(Ok)) {
        let (number, codes) = row?;
        encode::cell(&mut out, Value::Whole(number));
        match Point::from_codes(&codes).ok().and_then(|point| points.binary_search(&point).ok()) {
            Some(index) => {
                let (start, end) = (line_starts[index], line_starts[index + 1]);
                summary.seek(SeekFrom::Start(start)).context("read", name)?;
                Read::take(&mut *summary, end - start)
                    .read_to_end(&mut out)
                    .context("read", name)?;
            }
            // The plan has left this point out, and its row keeps its place with no results.
            None => {
                columns.point_cells(&codes, |value| encode::cell(&mut out, value));
                encode::row(&mut out, std::iter::repeat_n(Value::Undefined, result_columns));
            }
        }
        if out.len() >= BATCH_BYTES {
            deliver(&std::mem::take(&mut out))?;
        }
    }
    deliver(&out)
}

/// The byte at which each point's line starts, and then the one at which the last line ends. No
/// cell of a summary holds a line end, not even a quoted name.
fn line_starts(
    summary: &mut dyn SummaryFile,
    name: &Path,
    points: u64,
    task: &Task,
) -> Result<Vec<u64>, Error> {
    let mut reader = BufReader::new(summary);
    let (mut starts, mut position) = (Vec::new(), 0);
    for _ in 0..=points {
        task.check()?;
        position += reader.skip_until(b'\n').context("read", name)? as u64;
        starts.push(position);
    }
    Ok(starts)
}
