//! The files that follow from a plan, or from its finished `summary.csv`.

use std::collections::BTreeMap;

use super::checksum::FileRecord;
use super::lock::Locked;
use super::names::{BY_ROW, EFFECTS, POINTS, RUNS, SHARD_RUNS, SHARD_TALLIES, SUMMARY, TABLE_ROWS};
use super::part::Part;
use crate::error::Error;
use crate::plan::Plan;
use crate::sweep::Shard;
use crate::table::columns::Columns;
use crate::table::effects::{self, Effect};
use crate::table::{by_row, decode, design, encode};
use crate::work::Task;

/// Every data file that a sweep may write. Whether it gets effects can depend on its margin.
pub fn files_of(plan: &Plan, shard: Option<Shard>) -> Vec<&'static str> {
    let (record, is_whole) = (plan.record(), shard.is_none());
    let files = [
        (if is_whole { RUNS } else { SHARD_RUNS }, !record.summary_only),
        (if is_whole { SUMMARY } else { SHARD_TALLIES }, is_whole || record.summary_only),
        (POINTS, plan.is_listed()),
        (TABLE_ROWS, plan.design().is_some()),
        (EFFECTS, is_whole && effects::may_apply(plan)),
        (BY_ROW, is_whole && record.by_row),
    ];
    files.into_iter().filter_map(|(name, is_written)| is_written.then_some(name)).collect()
}

/// The bytes of `points.csv` and `table-rows.csv`, where the plan has them.
pub fn of_plan(plan: &Plan) -> impl Iterator<Item = (&'static str, Vec<u8>)> {
    let points = plan.is_listed().then(|| {
        let columns = Columns::of(plan.record());
        let mut csv = encode::header(&columns.of_points());
        plan.points().for_each(|point| encode::point(&mut csv, columns, &point));
        (POINTS, csv)
    });
    points.into_iter().chain(plan.design().map(|rows| (TABLE_ROWS, design::csv(rows))))
}

/// Adds `effects.csv` and `by-row.csv` to a sweep's finished work, where they apply.
pub fn write_from_summary(
    folder: &Locked,
    plan: &Plan,
    runs: u64,
    task: &Task,
) -> Result<BTreeMap<String, FileRecord>, Error> {
    let (summary, columns) = (folder.part(SUMMARY), Columns::of(plan.record()));
    let mut files = BTreeMap::new();
    let summaries = task.counting(plan.point_count(), decode::summaries(&summary, columns)?);
    if let Some(effects) = effects::compute(plan, runs, summaries)? {
        let mut csv = encode::header(&Effect::columns());
        effects.iter().for_each(|effect| encode::row(&mut csv, effect.cells()));
        files.insert(EFFECTS.to_owned(), Part::write(folder, EFFECTS, &csv)?);
    }
    if plan.record().by_row {
        let mut part = Part::create(folder, BY_ROW, &encode::header(&by_row::columns(columns)))?;
        by_row::rows(&summary, plan, task, &mut |rows| part.append(rows))?;
        files.insert(BY_ROW.to_owned(), part.finish()?);
    }
    Ok(files)
}
