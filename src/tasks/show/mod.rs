//! Says what a folder is, how far it has come and what it found. It changes nothing.

mod selection;

use std::path::Path;

use self::selection::Selection;
pub use self::selection::ShowOptions;
use super::open::{manifest_of, readable};
use crate::error::Error;
use crate::folder::names::{MANIFEST, SUMMARY};
use crate::folder::shards::Shards;
use crate::folder::{Folder, Kind, Manifest, Results, Search};
use crate::message::{Advice, Message, Severity, Spelling};
use crate::plan::Record;
use crate::report::wording::counted;
use crate::report::{self, Flags, command, remarks};
use crate::sweep::Shard;
use crate::work::{Task, Work};

/// How a folder stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FolderState {
    /// It holds whole results, and no work is under way.
    Complete,
    /// A process is working in it.
    Running,
    /// It holds unfinished work, which nobody is doing.
    Interrupted,
    /// It holds shards that are not merged yet.
    Shards,
}

impl FolderState {
    /// Its name in lower case.
    pub fn name(self) -> &'static str {
        ["complete", "running", "interrupted", "shards"][self as usize]
    }
}

/// What a folder holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FolderKind {
    /// A whole sweep.
    Sweep,
    /// One shard of a sweep.
    Shard(Shard),
    /// The folders of a sweep's shards, of which there are to be this many.
    Shards(u64),
    /// A threshold search.
    Threshold,
}

/// What a folder is, and how far it has come.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FolderStatus {
    /// How it stands.
    pub state: FolderState,
    /// What it holds.
    pub kind: FolderKind,
    /// The plan's title.
    pub title: Option<String>,
    /// A shell command that makes these results in this folder.
    pub command: String,
    /// The points of the plan, or of this shard. For a search, its thresholds.
    pub points: u64,
    /// How many of them are finished.
    pub points_done: u64,
    /// The games that are saved.
    pub games_done: u64,
    /// How to go on, if anything is left to do.
    pub next: Option<Advice>,
    /// What it has found so far, as text, or for shards which of them are lacking.
    pub table: Option<String>,
    /// What limits those results.
    pub warnings: Vec<Message>,
}

/// Describes a sweep, a search or a set of shards: finished, running or interrupted. To be quick
/// it checks the sizes of the large files, and not their checksums as [`verify`](super::verify) does.
pub fn show(folder: &Path, options: &ShowOptions, work: &Work) -> Result<FolderStatus, Error> {
    let (folder, selection) = (&Folder::new(folder), &Selection::new(options)?);
    work.run(|task| {
        task.begin("reading");
        let was_unfinished = folder.has_unfinished_work();
        match status(folder, selection, task) {
            // The sweep has ended in the meantime, and moved the files that were being read.
            Err(_) if was_unfinished && !folder.checkpoint().exists() => {
                status(folder, selection, task)
            }
            status => status,
        }
    })
}

fn status(folder: &Folder, selection: &Selection, task: &Task) -> Result<FolderStatus, Error> {
    let records = [folder.part(MANIFEST), folder.checkpoint(), folder.file(MANIFEST)];
    let read = records.iter().filter(|_| folder.path().is_dir()).map(|path| Manifest::read(path));
    let manifest = match read.filter_map(Result::transpose).next().transpose()? {
        Some(manifest) => manifest,
        None if folder.path().is_dir()
            && let Some(shards) = Shards::gather(folder, task)? =>
        {
            return Ok(of_shards(&shards));
        }
        None => manifest_of(folder, false, task)?,
    };
    let state = match folder.has_unfinished_work() {
        false => FolderState::Complete,
        true if folder.is_in_use() => FolderState::Running,
        true => FolderState::Interrupted,
    };
    let record: Record = manifest.plan_as(folder)?;
    let mut status = FolderStatus {
        state,
        kind: manifest.shard.map_or(FolderKind::Sweep, FolderKind::Shard),
        command: command_for(
            folder,
            &record,
            manifest.shard.is_none()
                && !(state != FolderState::Complete && folder.file(MANIFEST).exists()),
        ),
        title: record.title,
        points: manifest.counts.points,
        points_done: manifest.totals.points,
        games_done: manifest.games_done(),
        next: (state == FolderState::Interrupted)
            .then(|| folder.advise_again("go on", manifest.kind)),
        table: None,
        warnings: Vec::new(),
    };
    if folder.is_moving() {
        return Ok(status);
    }
    manifest.check_sizes(folder)?;
    if let Some(name) = manifest.missing(folder).first().filter(|_| manifest.complete) {
        task.tell(Severity::Note, format!("{} is missing", folder.file(name).display()));
        status.next = Some(folder.advise_again("make it again", manifest.kind));
    }
    if manifest.kind == Kind::Threshold {
        return of_search(folder, manifest, status, selection, task);
    }
    let results = Results::new(folder, manifest, None, task)?;
    if let Some(shard) = results.manifest.shard {
        let owned = (0..)
            .zip(results.plan.series())
            .filter(|(at, _)| shard.stripe(&results.plan, *at).len > 0);
        status.points = owned.map(|(_, series)| series.limits.len() as u64).sum();
        return Ok(status);
    }
    if state != FolderState::Complete && folder.file(MANIFEST).exists() {
        let note = "the folder also holds complete results, which stay until this work ends";
        task.tell(Severity::Note, note.to_owned());
    }
    if status.points_done == 0 {
        return selection.check(&results.plan).map(|()| status);
    }
    let results = readable(results, task)?;
    if results.file(SUMMARY).is_some() {
        status.table = Some(selection.of_sweep(&results, task)?);
    }
    if !results.is_partial() {
        status.warnings =
            remarks::on_results(&results.plan, &results.manifest.totals, Some(folder.path()));
    }
    Ok(status)
}

/// All the flags of a sweep, unless they would need its table, or would not go on with its work.
fn command_for(folder: &Folder, record: &Record, is_plain: bool) -> String {
    match is_plain && !record.from_table {
        true => format!("{} {}", command::run(record).line, output(folder)),
        false => Flags.task("run", folder.path(), &[]),
    }
}

fn output(folder: &Folder) -> String {
    Flags.options(&[("output", folder.path().display().to_string())])
}

fn of_search(
    folder: &Folder,
    manifest: Manifest,
    mut status: FolderStatus,
    selection: &Selection,
    task: &Task,
) -> Result<FolderStatus, Error> {
    let search = command::threshold(&manifest.plan_as(folder)?, Some(folder.path()));
    status.command = format!("{} {}", search.line, output(folder));
    status.kind = FolderKind::Threshold;
    if Search::lacks(folder, &manifest).is_some() {
        return Ok(status);
    }
    let findings = &Search::read(folder, manifest, task)?.findings;
    let rows = findings.thresholds.len() as u64;
    Ok(FolderStatus {
        points: rows,
        points_done: rows,
        games_done: findings.games(),
        table: Some(selection.of_search(findings)?),
        warnings: report::threshold::warnings(findings, true),
        ..status
    })
}

fn of_shards(shards: &Shards) -> FolderStatus {
    let Shards { parent, plan, of, members, .. } = shards;
    let complete = of - (shards.missing.len() + shards.unfinished.len()) as u64;
    let lines =
        [format!("{} complete", counted(complete, "shard"))].into_iter().chain(shards.problems());
    FolderStatus {
        state: FolderState::Shards,
        kind: FolderKind::Shards(*of),
        title: plan.as_ref().and_then(|plan| plan.record().title.clone()),
        command: plan
            .as_ref()
            .map(|plan| format!("{} --shard K/{of}", command_for(parent, plan.record(), true)))
            .unwrap_or_default(),
        points: plan.as_ref().map_or(0, |plan| plan.point_count()),
        points_done: shards.points_done(),
        games_done: members.iter().map(|(_, manifest)| manifest.games_done()).sum(),
        next: Some(shards.advice()),
        table: Some(Vec::from_iter(lines).join("\n")),
        warnings: Vec::new(),
    }
}
