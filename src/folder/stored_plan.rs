//! Makes a sweep's plan again from its folder.
//!
//! The manifest holds the plan's keys. The points of a table come from whichever file still has
//! them.

use std::path::PathBuf;
use std::sync::Arc;

use super::checksum::{Condition, sha256};
use super::contents::Contents;
use super::layout::Folder;
use super::manifest::Manifest;
use super::names::{POINTS, SUMMARY, TABLE_ROWS};
use super::results::Results;
use super::shards::Shards;
use super::{claim, derived};
use crate::error::Error;
use crate::model::Point;
use crate::plan::{Plan, Record};
use crate::sweep::Shard;
use crate::table::columns::Columns;
use crate::table::{decode, design};
use crate::work::Task;

impl Folder {
    /// The plan that the folder is working on, or else the one that it has finished, and the shard
    /// of it that the folder holds. A move that was cut short is finished first.
    pub fn current_plan(&self, task: &Task) -> Result<(Plan, Option<Shard>), Error> {
        let no_sweep = || {
            let path = self.path().display();
            let text =
                format!("{path} is a folder, not a config, and holds no sweep to go on with");
            Error::input(text)
        };
        let manifest = match self.inspect()? {
            Contents::NoFolder | Contents::NoResults => return Err(no_sweep()),
            Contents::Shards(found) => {
                let plan = Shards::read(self, &found, task)?.plan;
                return Ok((plan.ok_or_else(no_sweep)?, None));
            }
            Contents::Moving(manifest) => {
                claim::tidy(&self.lock(task)?, task)?;
                manifest
            }
            Contents::Replacing { checkpoint, .. } => checkpoint?,
            Contents::Unfinished(manifest) | Contents::Complete(manifest) => manifest,
        };
        let results = Results::new(self, manifest, None, task)?;
        Ok((results.plan, results.manifest.shard))
    }

    /// The first seed of the sweep or search that has begun in the folder, which it keeps when it
    /// is asked for a random one. Complete results that are to be overwritten do not count.
    pub fn first_seed_begun(&self, overwrite: bool) -> Option<u64> {
        // Whatever cannot be read is reported when the folder is claimed.
        let manifest = match self.inspect().ok()? {
            Contents::Unfinished(work) | Contents::Moving(work) => work,
            Contents::Replacing { checkpoint, .. } => checkpoint.ok()?,
            Contents::Complete(results) if !overwrite => results,
            _ => return None,
        };
        Some(manifest.plan_as::<Record>(self).ok()?.first_seed)
    }
}

/// The plan that was run, with its own keys and its own counts of what it left out.
pub fn stored_plan(
    folder: &Folder,
    manifest: &Manifest,
    likely_plan: Option<&Plan>,
    task: &Task,
) -> Result<Plan, Error> {
    let record: Record = manifest.plan_as(folder)?;
    let from_keys = |design| {
        let plan = Plan::new(&record.settings(design));
        plan.map_err(|error| Error::damaged(&manifest.own_path(folder), error))
    };
    if !record.from_table {
        return from_keys(None);
    }
    let checked_file = |name| checked_file(folder, manifest, name, task);
    if let Some(path) = checked_file(TABLE_ROWS)? {
        return from_keys(Some(Arc::new(design::read(&path, &record)?)));
    }

    let points_file = checked_file(POINTS)?;
    let has_lost_table = points_file.is_none() || manifest.files.contains_key(TABLE_ROWS);
    if has_lost_table && let Some(plan) = likely_plan.filter(|plan| has_table_of(plan, manifest)) {
        return Ok(plan.with_keys(record, manifest.counts));
    }

    let columns = Columns::of(&record);
    let points: Box<dyn Iterator<Item = Result<Point, Error>>> = if let Some(path) = points_file {
        Box::new(decode::points(&path, columns)?)
    } else if manifest.complete
        && let Some(path) = checked_file(SUMMARY)?
    {
        Box::new(decode::summaries(&path, columns)?.map(|row| Ok(row?.point)))
    } else {
        let why = "it is missing, and only the table can give it again";
        return Err(Error::damaged(&manifest.path_of(folder, POINTS), why));
    };
    let points = task.counting(manifest.counts.points, points).collect::<Result<_, _>>()?;
    Ok(Plan::from_points(record, points, manifest.counts))
}

/// Where a file is, if the manifest lists it and it is there. A damaged one is an error.
fn checked_file(
    folder: &Folder,
    manifest: &Manifest,
    name: &str,
    task: &Task,
) -> Result<Option<PathBuf>, Error> {
    let Some(record) = manifest.files.get(name) else { return Ok(None) };
    let path = manifest.path_of(folder, name);
    let is_there = record.check(&path, true, task)? != Condition::Missing;
    Ok(is_there.then_some(path))
}

/// Whether a plan would write the very points and table rows whose checksums a manifest has.
fn has_table_of(plan: &Plan, manifest: &Manifest) -> bool {
    let is_as_listed = |(name, bytes): &(String, Vec<u8>)| {
        manifest.files.get(name).is_some_and(|file| file.sha256 == sha256(bytes))
    };
    plan.is_listed() && derived::of_plan(plan).iter().all(is_as_listed)
}
