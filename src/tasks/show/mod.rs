//! Says what a folder is, how far it has come and what it found. It changes nothing.

mod filter;
mod selection;

use std::path::Path;

pub(crate) use self::filter::PointFilter;
pub use self::selection::ShowOptions;
use self::selection::SweepSelection;
use crate::error::Error;
use crate::folder::names::SUMMARY;
use crate::folder::shards::Shards;
use crate::folder::{Contents, Folder, Kind, Manifest, Results, Search};
use crate::input;
use crate::message::words::counted;
use crate::message::{Advice, Message, Severity, Spelling};
use crate::plan::{Plan, Record};
use crate::report::{self, Flags, command, notes};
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
        match self {
            Self::Complete => "complete",
            Self::Running => "running",
            Self::Interrupted => "interrupted",
            Self::Shards => "shards",
        }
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

impl FolderKind {
    /// What a folder holds, finished or not. It is quick, since no table is read.
    pub fn of(folder: &Path) -> Result<Self, Error> {
        let folder = Folder::new(folder);
        match folder.inspect()? {
            Contents::NoFolder | Contents::NoResults => Err(folder.has_no_results()),
            Contents::Shards(found) => Ok(Self::Shards(found[0].count())),
            Contents::Replacing { results, .. } => Ok(Self::of_record(&results?)),
            Contents::Unfinished(record)
            | Contents::Moving(record)
            | Contents::Complete(record) => Ok(Self::of_record(&record)),
        }
    }

    fn of_record(manifest: &Manifest) -> Self {
        match (manifest.kind, manifest.shard) {
            (Kind::Threshold, _) => Self::Threshold,
            (Kind::Sweep, Some(shard)) => Self::Shard(shard),
            (Kind::Sweep, None) => Self::Sweep,
        }
    }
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
    let folder = &Folder::new(folder);
    work.run(|task| {
        task.begin("reading");
        let reader = Reader { folder, options, task };
        let had_checkpoint = folder.checkpoint().exists();
        let status = reader.status();
        // Work that has ended in the meantime has moved the files that were being read.
        if had_checkpoint && !folder.checkpoint().exists() { reader.status() } else { status }
    })
}

struct Reader<'a> {
    folder: &'a Folder,
    options: &'a ShowOptions,
    task: &'a Task<'a>,
}

impl Reader<'_> {
    fn status(&self) -> Result<FolderStatus, Error> {
        let Self { folder, task, .. } = *self;
        match folder.inspect()? {
            Contents::NoFolder | Contents::NoResults => Err(folder.has_no_results()),
            Contents::Shards(found) => of_shards(&Shards::read(folder, &found, task)?, task),
            Contents::Moving(manifest) => self.headline(&manifest, self.state_of_work()?),
            Contents::Complete(manifest) => self.in_full(manifest, FolderState::Complete),
            Contents::Unfinished(checkpoint) => self.in_full(checkpoint, self.state_of_work()?),
            Contents::Replacing { checkpoint, .. } => {
                let mut status = self.in_full(checkpoint?, self.state_of_work()?)?;
                let note =
                    "the folder also holds complete results, which stay until this work ends";
                task.tell(Severity::Note, note.to_owned());
                // The work's own flags would be refused beside those results.
                let task = if status.kind == FolderKind::Threshold { "threshold" } else { "run" };
                status.command = Flags.task(task, folder.path(), &[]);
                Ok(status)
            }
        }
    }

    fn state_of_work(&self) -> Result<FolderState, Error> {
        let is_running = self.folder.is_in_use(self.task)?;
        Ok(if is_running { FolderState::Running } else { FolderState::Interrupted })
    }

    /// All that a manifest or a checkpoint tells by itself.
    fn headline(&self, manifest: &Manifest, state: FolderState) -> Result<FolderStatus, Error> {
        let folder = self.folder;
        let record: Record = manifest.plan_as(folder)?;
        let kind = FolderKind::of_record(manifest);
        let command = match kind {
            FolderKind::Threshold => {
                command::search_into(&manifest.plan_as(folder)?, folder.path())
            }
            FolderKind::Sweep => command::run_into(&record, folder.path()),
            FolderKind::Shard(_) | FolderKind::Shards(_) => Flags.task("run", folder.path(), &[]),
        };
        let is_interrupted = state == FolderState::Interrupted;
        Ok(FolderStatus {
            state,
            kind,
            title: record.title,
            command,
            points: manifest.counts.points,
            points_done: manifest.totals.points,
            games_done: manifest.games_done(),
            next: is_interrupted.then(|| folder.advise_again("go on", manifest.kind)),
            table: None,
            warnings: Vec::new(),
        })
    }

    /// The headline, and what the data files add to it.
    fn in_full(&self, manifest: Manifest, state: FolderState) -> Result<FolderStatus, Error> {
        let Self { folder, task, .. } = *self;
        let mut status = self.headline(&manifest, state)?;
        manifest.check_sizes(folder)?;
        if manifest.complete
            && let Some(name) = manifest.missing(folder).first()
        {
            task.tell(Severity::Note, format!("{} is missing", folder.file(name).display()));
            status.next = Some(folder.advise_again("make it again", manifest.kind));
        }
        match status.kind {
            FolderKind::Threshold => self.add_search(manifest, &mut status)?,
            FolderKind::Shard(shard) => {
                let results = Results::new(folder, manifest, None, task)?;
                status.points = points_of(shard, &results.plan, task)?;
            }
            _ => self.add_sweep(Results::new(folder, manifest, None, task)?, &mut status)?,
        }
        Ok(status)
    }

    fn add_sweep(&self, mut results: Results, status: &mut FolderStatus) -> Result<(), Error> {
        let Self { folder, options, task } = *self;
        if let Some(name) = &options.metric {
            let metric = input::metric(name, results.plan.record())?;
            results.plan = results.plan.with_metric(metric);
        }
        if status.points_done == 0 {
            // There is no table yet, but options that can never work are still refused.
            SweepSelection::new(options, &results.plan, task)?;
            return Ok(());
        }
        let results = results.readable(folder, task)?;
        let selection = SweepSelection::new(options, &results.plan, task)?;
        if results.file(SUMMARY).is_some() {
            status.table = Some(selection.text(&results, task)?);
        }
        if !results.is_partial() {
            let path = Some(folder.path());
            status.warnings = notes::on_results(&results.plan, results.totals(), path);
        }
        Ok(())
    }

    fn add_search(&self, manifest: Manifest, status: &mut FolderStatus) -> Result<(), Error> {
        (status.points_done, status.points) = Search::answer_counts(self.folder, &manifest)?;
        if status.points_done == 0 || Search::lacks(self.folder, &manifest).is_some() {
            return Ok(());
        }
        let findings = &Search::read(self.folder, manifest, self.task)?.findings;
        status.games_done = findings.games();
        status.table = Some(selection::of_search(self.options, findings)?);
        status.warnings = report::threshold::warnings(findings, true);
        // The options that these warnings advise are not for `show`.
        for advice in status.warnings.iter_mut().flat_map(|warning| &mut warning.advice) {
            *advice = advice.clone().for_task("threshold", self.folder.path());
        }
        Ok(())
    }
}

/// How many points a shard has games of.
fn points_of(shard: Shard, plan: &Plan, task: &Task) -> Result<u64, Error> {
    let mut points = 0;
    for (index, series) in (0..).zip(plan.series()) {
        task.check()?;
        if shard.stripe(plan, index).len > 0 {
            points += series.limits.len() as u64;
        }
    }
    Ok(points)
}

fn of_shards(shards: &Shards, task: &Task) -> Result<FolderStatus, Error> {
    let Shards { parent, plan, count, members, missing, unfinished, .. } = shards;
    let complete = count - (missing.len() + unfinished.len()) as u64;
    let mut lines = vec![format!("{} complete", counted(complete, "shard"))];
    lines.extend(shards.problems());
    let command = plan.as_ref().map(|plan| {
        format!("{} --shard K/{count}", command::run_into(plan.record(), parent.path()))
    });
    Ok(FolderStatus {
        state: FolderState::Shards,
        kind: FolderKind::Shards(*count),
        title: plan.as_ref().and_then(|plan| plan.record().title.clone()),
        command: command.unwrap_or_default(),
        points: plan.as_ref().map_or(0, Plan::point_count),
        points_done: shards.points_done(task)?,
        games_done: members.iter().map(|(_, manifest)| manifest.games_done()).sum(),
        next: Some(shards.advice()),
        table: Some(lines.join("\n")),
        warnings: Vec::new(),
    })
}
