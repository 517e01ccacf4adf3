//! Which files a plan gives, and those that follow from the plan or from its `summary.csv`.

use std::collections::BTreeMap;

use super::checksum::FileRecord;
use super::lock::Locked;
use super::maps;
use super::names::{BY_ROW, EFFECTS, POINTS, RUNS, SHARD_RUNS, SHARD_TALLIES, SUMMARY, TABLE_ROWS};
use super::part::Part;
use crate::analysis::shares;
use crate::error::Error;
use crate::plan::{Design, DesignRow, Plan};
use crate::sweep::Shard;
use crate::table::columns::Columns;
use crate::table::effects::Effect;
use crate::table::{by_row, decode, design, encode};
use crate::work::Task;

/// Every table that a sweep may write. Whether it gets effects can depend on its margin.
pub fn files_of(plan: &Plan, shard: Option<Shard>) -> Vec<&'static str> {
    let (record, is_whole) = (plan.record(), shard.is_none());
    let files = [
        (RUNS, is_whole && !record.summary_only),
        (SUMMARY, is_whole),
        (SHARD_RUNS, !is_whole && !record.summary_only),
        (SHARD_TALLIES, !is_whole && record.summary_only),
        (POINTS, plan.is_listed()),
        (TABLE_ROWS, plan.design().is_some()),
        (EFFECTS, is_whole && shares::may_apply(plan)),
        (BY_ROW, is_whole && record.by_row),
    ];
    files.into_iter().filter_map(|(name, is_written)| is_written.then_some(name)).collect()
}

/// What sets a plan's files apart from a stored plan's, in words. Even plans that have the same
/// runs differ if one has a file that the other lacks, as a table and a grid do.
pub fn differences(plan: &Plan, stored: &Plan) -> Vec<String> {
    let mut differences = plan.differences(stored);
    if !differences.is_empty() {
        return differences;
    }
    let (new_files, old_files) = (files_of(plan, None), files_of(stored, None));
    for name in new_files.iter().filter(|name| !old_files.contains(name)) {
        differences.push(format!("the runs are the same, but only this plan has {name}"));
    }
    for name in old_files.iter().filter(|name| !new_files.contains(name)) {
        differences.push(format!("the runs are the same, but only the stored plan has {name}"));
    }
    if let (Some(new), Some(old)) = (plan.design(), stored.design())
        && !have_same_rows(new, old)
    {
        differences.push(format!("the runs are the same, but {TABLE_ROWS} is not"));
    }
    differences
}

fn have_same_rows(one: &Design, other: &Design) -> bool {
    one.rows.iter().map(DesignRow::content).eq(other.rows.iter().map(DesignRow::content))
}

/// The names and bytes of the files that need no game: `points.csv`, `table-rows.csv` and the
/// copies of the maps, where the plan has them.
pub fn of_plan(plan: &Plan) -> Vec<(String, Vec<u8>)> {
    let mut files = Vec::new();
    if plan.is_listed() {
        let columns = Columns::of(plan.record());
        let mut csv = encode::header(&columns.of_points());
        for point in plan.points() {
            encode::point(&mut csv, columns, &point);
        }
        files.push((POINTS.to_owned(), csv));
    }
    if let Some(rows) = plan.design() {
        files.push((TABLE_ROWS.to_owned(), design::csv(rows)));
    }
    files.extend(maps::copies(plan.record()));
    files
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
    let mut summaries = task.counting(plan.point_count(), decode::summaries(&summary, columns)?);
    if let Some(effects) = shares::compute(plan, runs, &mut summaries)? {
        let mut csv = encode::header(&Effect::columns());
        for effect in &effects {
            encode::row(&mut csv, effect.cells());
        }
        files.insert(EFFECTS.to_owned(), Part::write(folder, EFFECTS, &csv)?);
    }
    if plan.record().by_row {
        let mut part = Part::create(folder, BY_ROW, &encode::header(&by_row::columns(columns)))?;
        by_row::rows(&summary, plan, task, &mut |rows| part.append(rows))?;
        files.insert(BY_ROW.to_owned(), part.finish()?);
    }
    Ok(files)
}
