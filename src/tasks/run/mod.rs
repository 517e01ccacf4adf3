//! Plays a sweep, or one shard of it, into a results folder.

mod finished;

use std::path::PathBuf;
use std::str::FromStr;

pub use self::finished::Finished;
pub(super) use self::finished::write_report_if_due;
use super::config::Config;
use crate::error::{Error, ErrorKind};
use crate::folder::claim::suggest_overwrite;
use crate::folder::fill::Filled;
use crate::folder::guard::{SweepRequest, different_plan};
use crate::folder::slurm::ArrayTask;
use crate::folder::stored::StoredRuns;
use crate::folder::{
    Existing, Folder, Results, check_can_be_folder, check_is_no_dash, derived, foreign,
};
use crate::input::whole_number;
use crate::message::{Advice, Severity};
use crate::plan::{FirstSeed, Plan, Settings};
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
        let shard = text.split_once('/').and_then(|(number, count)| {
            Shard::new(whole_number(number).ok()?, whole_number(count).ok()?)
        });
        shard.map(Self::Shard).ok_or_else(|| {
            let most = Shard::MAX_COUNT;
            Error::input(format!("write K/N, with K from 1 to N and N up to {most}, or `slurm`"))
        })
    }
}

/// What a config and the options ask to be played, and where.
pub(super) struct Target {
    pub plan: Plan,
    /// The shard that was asked for, or else the one whose folder the config was opened from.
    pub shard: Option<Shard>,
    /// The folder that the files go into. A shard has one of its own.
    pub folder: Folder,
    /// The whole sweep's folder, if the user named that and asked for a shard under it.
    parent: Option<Folder>,
    array_task: Option<ArrayTask>,
    is_from_folder: bool,
}

impl Target {
    pub fn new(config: &Config, options: &RunOptions, work: &Work) -> Result<Self, Error> {
        let mut loaded = config.load(work)?;
        let named = options.output.clone().map_or_else(|| config.usual_folder(), Folder::new);
        check_is_no_dash(named.path())?;
        check_can_be_folder(named.path())?;
        if loaded.stored.is_none() {
            foreign::spare_table(&named, loaded.settings.table_name().as_deref())?;
        }

        let stored_shard = loaded.stored.as_ref().and_then(|&(_, shard)| shard);
        let (shard, array_task) = match options.shard {
            None => (stored_shard, None),
            Some(ShardChoice::Shard(shard)) => (Some(shard), None),
            Some(ShardChoice::Slurm) => {
                let array_task = ArrayTask::of_this_job(&named)?;
                (Some(array_task.shard), Some(array_task))
            }
        };
        let overwrite = options.existing == Existing::Overwrite;
        settle_first_seed(&mut loaded.settings, shard, || named.first_seed_begun(overwrite), work)?;
        let is_from_folder = loaded.stored.is_some() && options.output.is_none();
        let is_shards_own_folder = is_from_folder && stored_shard.is_some();
        let (folder, parent) = match shard {
            Some(shard) if !is_shards_own_folder => (named.of_shard(shard), Some(named)),
            _ => (named, None),
        };
        Ok(Self { plan: loaded.plan(work)?, shard, folder, parent, array_task, is_from_folder })
    }
}

/// Keeps a random first seed from being drawn where the games must match those of another start.
pub(super) fn settle_first_seed(
    settings: &mut Settings,
    shard: Option<Shard>,
    begun_with: impl FnOnce() -> Option<u64>,
    work: &Work,
) -> Result<(), Error> {
    let Some(first_seed) = &mut settings.first_seed else { return Ok(()) };
    if first_seed.value != FirstSeed::Random {
        return Ok(());
    }
    if shard.is_some() {
        let text = "a shard cannot draw `first_seed`, since each shard would draw another";
        return Err(Error::input(text).help("give every shard the same number for it"));
    }
    if let Some(seed) = begun_with() {
        first_seed.value = FirstSeed::Seed(seed);
        work.tell(Severity::Note, format!("the folder keeps its own first seed, which is {seed}"));
    }
    Ok(())
}

/// Plays a sweep into a results folder. If it is cancelled, killed or fails, the same call goes on
/// from its last checkpoint, and so does one with `Config::open` of the folder.
pub fn run(config: &Config, options: &RunOptions, work: &Work) -> Result<Finished, Error> {
    play_into_folder(config, options, work).map_err(|error| adapt_advice(error, options.existing))
}

/// Adapts an error's advice to this call, whose options the layers below do not know.
fn adapt_advice(mut error: Error, existing: Existing) -> Error {
    if error.kind() == ErrorKind::Cancelled && error.message().advice.is_empty() {
        return error.help("the same command goes on from whatever was saved");
    }
    for advice in error.advice_mut() {
        if let Advice::Set { purpose, options } = advice
            && existing == Existing::Extend
            && options.iter().any(|(key, _)| *key == "overwrite")
        {
            *advice = format!("to {purpose}, give `overwrite` in place of `extend`").into();
        }
    }
    error
}

fn play_into_folder(config: &Config, options: &RunOptions, work: &Work) -> Result<Finished, Error> {
    let Target { ref plan, shard, ref folder, parent, array_task, is_from_folder } =
        Target::new(config, options, work)?;
    let existing = options.existing;
    if shard.is_some() && existing == Existing::Extend {
        let error = Error::input("a shard cannot be extended");
        return Err(error.help("merge the shards, and extend that"));
    }
    let request = SweepRequest { folder, plan, shard, existing, is_from_folder, is_merge: false };
    work.run(|task| {
        if existing != Existing::Overwrite
            && let Some(parent) = &parent
            && let Some(merged) = merged_already(parent, plan, task)?
        {
            return Ok(Finished::new(parent, Filled::already(merged)));
        }
        let mut filled = request.fill(task, &|writer, state, earlier| {
            // The array is recorded only now, because a task that is refused must write nothing.
            if let Some(array_task) = &array_task {
                array_task.record(parent.as_ref().unwrap_or(folder), task);
            }
            let mut stored = StoredRuns::of(earlier, plan, task)?;
            request.play(writer, state, task, &mut |job, scores| stored.recall(job, scores))
        })?;
        let metric = plan.record().metric();
        let has_new_metric = shard.is_none() && filled.results.plan.record().metric() != metric;
        if has_new_metric {
            filled.lead_with(folder, metric, task)?;
        }
        if !options.no_report {
            write_report_if_due(folder, &filled, existing, task)?;
        }
        // The manifest comes after the report, so that the same command would do both again.
        if has_new_metric {
            filled.save_keys()?;
        }
        Ok(Finished::new(folder, filled))
    })
}

/// The plan's whole results, if the folder above a shard holds them, so that the shard need not be
/// played. Another plan's results there are refused.
fn merged_already(parent: &Folder, plan: &Plan, task: &Task) -> Result<Option<Results>, Error> {
    let read = || {
        let contents = parent.inspect()?;
        let manifest = contents.results()?.cloned();
        manifest.map(|manifest| Results::new(parent, manifest, Some(plan), task)).transpose()
    };
    let Some(merged) = read().map_err(suggest_overwrite)? else { return Ok(None) };
    if !derived::differences(plan, &merged.plan).is_empty() {
        let purpose = "replace them, with each shard and then the merge";
        return Err(different_plan(plan, &merged, "the results")
            .help("choose another folder")
            .help(Advice::set(purpose, "overwrite", true)));
    }
    Ok(merged.missing().is_empty().then_some(merged))
}
