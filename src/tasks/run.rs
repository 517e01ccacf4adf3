//! Plays a sweep, or one shard of it, into a results folder.

use std::path::PathBuf;
use std::str::FromStr;

use super::config::Config;
use super::fill::{Finished, fill};
use super::slurm::ArrayTask;
use crate::error::Error;
use crate::folder::claim::suggest_overwrite;
use crate::folder::guard::{SweepRequest, different};
use crate::folder::stored::Stored;
use crate::folder::{Existing, Folder, Results, check_can_be_folder, check_is_no_dash, foreign};
use crate::input::whole_number;
use crate::message::Advice;
use crate::sweep::Shard;
use crate::work::{Task, Work};

/// How to [`run`] a sweep.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct RunOptions {
    /// The results folder. Unless set, it is the one that the config came from, or else
    /// `results/<the config's name>`.
    pub output: Option<PathBuf>,
    /// What to do about other results in it.
    pub existing: Existing,
    /// Play only this part, into a folder of its own under that one.
    pub shard: Option<ShardChoice>,
    /// Write no `report.html`.
    pub no_report: bool,
}

/// Which shard to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ShardChoice {
    /// This one.
    Shard(Shard),
    /// That of this task of a Slurm job array.
    Slurm,
}

/// Reads `3/16` or `slurm`.
impl FromStr for ShardChoice {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if text.eq_ignore_ascii_case("slurm") {
            return Ok(Self::Slurm);
        }
        let shard = text
            .split_once('/')
            .and_then(|(k, n)| Shard::new(whole_number(k).ok()?, whole_number(n).ok()?));
        shard.map(Self::Shard).ok_or_else(|| {
            let most = Shard::MAX_COUNT;
            Error::input(format!("write K/N, with K from 1 to N and N up to {most}, or `slurm`"))
        })
    }
}

impl RunOptions {
    pub(super) fn folder(&self, config: &Config) -> Result<Folder, Error> {
        let folder = self.output.clone().map_or_else(|| config.usual_folder(), Folder::new);
        check_is_no_dash(folder.path()).and(check_can_be_folder(folder.path())).map(|()| folder)
    }

    /// The shard that is asked for, and its task if it comes from Slurm.
    pub(super) fn shard(
        &self,
        folder: &Folder,
    ) -> Result<(Option<Shard>, Option<ArrayTask>), Error> {
        Ok(match self.shard {
            None => (None, None),
            Some(ShardChoice::Shard(shard)) => (Some(shard), None),
            Some(ShardChoice::Slurm) => {
                ArrayTask::of_this_job(folder).map(|it| (Some(it.shard), Some(it)))?
            }
        })
    }
}

/// Plays a sweep into a results folder. If it is cancelled, killed or fails, the same call goes on
/// from its last checkpoint, and so does one with `Config::open` of the folder.
pub fn run(config: &Config, options: &RunOptions, work: &Work) -> Result<Finished, Error> {
    let (loaded, folder) = (config.load(work)?, options.folder(config)?);
    let plan = loaded.plan(work)?;
    let (asked, array_task) = options.shard(&folder)?;
    let held = loaded.stored.as_ref().and_then(|&(_, shard)| shard);
    let is_from_folder = loaded.stored.is_some() && options.output.is_none();
    if loaded.stored.is_none() {
        foreign::spare_table(&folder, loaded.settings.table_name().as_deref())?;
    }
    drop(loaded);

    let (shard, existing) = (asked.or(held), options.existing);
    if shard.is_some() && existing == Existing::Extend {
        return Err(
            Error::input("a shard cannot be extended").help("merge the shards, and extend that")
        );
    }
    let is_under_parent = shard.is_some() && !(is_from_folder && held.is_some());
    let own = shard.filter(|_| is_under_parent).map_or(folder.clone(), |it| folder.of_shard(it));
    let request = SweepRequest {
        folder: &own,
        plan: &plan,
        shard,
        existing,
        is_from_folder,
        is_merge: false,
    };
    work.run(|task| {
        if is_under_parent && let Some(merged) = merged_already(&folder, &request, task)? {
            return Ok(Finished::new(merged, None));
        }
        fill(&request, !options.no_report, task, &|writer, state, reuse| {
            // No sooner, because a task that is refused must write nothing.
            array_task.iter().for_each(|it| it.record(&folder, task));
            // Rows without their peaks cannot stand in for rows with them.
            let reuse = reuse.filter(|stored| stored.plan.record().peak == plan.record().peak);
            let runs = reuse.map(Results::runs).transpose()?.flatten();
            let mut stored = Stored::new(Vec::from_iter(runs), task.stop)?;
            request.sweep(writer, state, task, &mut |job, scores| stored.recall(job, scores))
        })
    })
}

/// A shard is not played beside complete results, unless it is to replace them.
fn merged_already(
    parent: &Folder,
    request: &SweepRequest,
    task: &Task,
) -> Result<Option<Results>, Error> {
    if request.existing == Existing::Overwrite {
        return Ok(None);
    }
    match Results::read(parent, true, Some(request.plan), task).map_err(suggest_overwrite)? {
        Some(merged) if !request.plan.differences(&merged.plan).is_empty() => {
            Err(different(request.plan, &merged, "the results").help("choose another folder").help(
                Advice::set("replace them, with each shard and then the merge", "overwrite", true),
            ))
        }
        merged => Ok(merged.filter(|merged| merged.missing().is_empty())),
    }
}
