//! Brings a folder from whatever state it is in to a sweep's complete results. This is what `run`
//! and `merge` share.

use super::claim::{Claim, Existing, claim, suggest_overwrite};
use super::guard::{Reusable, SweepRequest};
use super::layout::Folder;
use super::lock::Locked;
use super::manifest::Manifest;
use super::results::Results;
use super::writer::Writer;
use crate::error::{Error, ErrorKind};
use crate::message::Severity;
use crate::message::words::{counted, listed};
use crate::plan::{Metric, Plan};
use crate::sweep::{Recall, Shard, Sweep, SweepState};
use crate::work::{Progress, Task};

/// A folder that holds its complete results.
pub struct Filled {
    pub results: Results,
    /// Whether it held them already, so that nothing was done.
    pub was_complete: bool,
    /// How many of the games were stored before, and so not played again.
    pub reused: u64,
    /// The lock under which the results were written, if they were written only now.
    pub lock: Option<Locked>,
}

impl Filled {
    pub fn already(results: Results) -> Self {
        Self { results, was_complete: true, reused: 0, lock: None }
    }

    /// Makes results that were complete already lead with another metric, and locks their folder
    /// for what must be written. Where the folder is read-only, only what is printed changes.
    pub fn lead_with(&mut self, folder: &Folder, metric: Metric, task: &Task) -> Result<(), Error> {
        self.results.plan = self.results.plan.clone().with_metric(metric);
        let lock = match folder.lock(task) {
            Ok(lock) => lock,
            Err(error) if matches!(error.kind(), ErrorKind::Io(_)) => {
                let why = &error.message().text;
                task.tell(Severity::Warning, format!("the folder keeps its own metric: {why}"));
                return Ok(());
            }
            Err(error) => return Err(error),
        };
        // Another process may have written to the folder before the lock was taken.
        let contents = folder.inspect()?;
        if contents.results()?.is_none_or(|now| now.files != self.results.manifest.files) {
            let path = folder.path().display();
            return Err(Error::refused(format!("the results in {path} have just been replaced")));
        }
        self.lock = Some(lock);
        Ok(())
    }

    /// Writes the manifest again with the plan's present keys, which must give the same files.
    pub fn save_keys(&mut self) -> Result<(), Error> {
        let Some(lock) = &self.lock else { return Ok(()) };
        let Results { plan, manifest, .. } = &mut self.results;
        manifest.plan = serde_json::to_value(plan.record()).expect("a plan is plain data");
        lock.write(&manifest.own_path(lock), manifest.to_json().as_bytes())
    }
}

/// Delivers the rest of a sweep's games to the writer, given any earlier results that it may
/// reuse. It returns how many games it did not have to play.
pub type Producer<'a> =
    dyn Fn(&mut Writer, &mut SweepState, Option<&Results>) -> Result<u64, Error> + 'a;

impl SweepRequest<'_> {
    pub fn fill(&self, task: &Task, produce: &Producer) -> Result<Filled, Error> {
        let decide = |existing| self.decide(existing, task);
        let (lock, reusable) = match claim(self.folder, self.existing, task, decide)? {
            Claim::Complete { results, is_new } => {
                results.manifest.check_files(self.folder, task).map_err(suggest_overwrite)?;
                return Ok(Filled { was_complete: !is_new, ..Filled::already(results) });
            }
            Claim::ToDo(lock, reusable) => (lock, reusable),
        };
        if let Some(earlier) = &reusable.results {
            earlier.manifest.check_files(self.folder, task).map_err(suggest_overwrite)?;
            let missing: Vec<String> = earlier.missing().into_iter().map(str::to_owned).collect();
            if !missing.is_empty() {
                task.tell(Severity::Note, format!("making {} again", listed(missing)));
            }
        }
        let written = self.write(&lock, reusable, task, produce);
        let (results, reused) = written.map_err(|error| self.say_how_to_go_on(error))?;
        Ok(Filled { results, was_complete: false, reused, lock: Some(lock) })
    }

    /// Returns the results, and how many of their games were reused.
    fn write(
        &self,
        lock: &Locked,
        reusable: Reusable,
        task: &Task,
        produce: &Producer,
    ) -> Result<(Results, u64), Error> {
        let (mut writer, mut state) = self.open_writer(lock, reusable.checkpoint, task)?;
        if state.games() > 0 {
            let note = format!("going on after {}", counted(state.games(), "game"));
            task.tell(Severity::Routine, note);
        }
        match produce(&mut writer, &mut state, reusable.results.as_ref()) {
            Ok(reused) => Ok((writer.commit(self, &state, task)?, reused)),
            Err(error) if error.kind() == ErrorKind::Cancelled => {
                writer.suspend(&state)?;
                Err(error)
            }
            Err(error) => Err(error),
        }
    }

    /// With `overwrite`, unfinished work that proves to be damaged is started again.
    fn open_writer<'a>(
        &self,
        lock: &'a Locked,
        checkpoint: Option<Manifest>,
        task: &Task,
    ) -> Result<(Writer<'a>, SweepState), Error> {
        let may_start_again = self.existing == Existing::Overwrite;
        match Writer::open(lock, self, checkpoint, task) {
            Err(error) if error.kind() == ErrorKind::Damaged && may_start_again => {
                Writer::open(lock, self, None, task)
            }
            opened => opened.map_err(suggest_overwrite),
        }
    }

    fn say_how_to_go_on(&self, error: Error) -> Error {
        let purpose = match error.kind() {
            ErrorKind::Cancelled => "go on from the saved work, as the same command would",
            ErrorKind::Io(_) => "go on once that is mended, as the same command would",
            _ => return error,
        };
        if !self.folder.has_unfinished_work() {
            return error.help("nothing was played yet: the same command starts again");
        }
        let advice = self.folder.advise(purpose, if self.is_merge { "merge" } else { "run" });
        match self.existing {
            Existing::Overwrite => error.help(advice.and("overwrite", true)),
            Existing::Keep | Existing::Extend => error.help(advice),
        }
    }

    /// Plays the rest of the games into the writer, and returns how many of them were recalled.
    pub fn play(
        &self,
        writer: &mut Writer,
        state: &mut SweepState,
        task: &Task,
        recall: &mut Recall<Error>,
    ) -> Result<u64, Error> {
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        let encoder = writer.encoder;
        let mut recalled = 0;
        task.show(progress(self.plan, shard, state));
        Sweep::new(self.plan, task.engine, task.stop).with_shard(shard).run(
            state,
            &encoder,
            &mut |job, scores| {
                let is_stored = recall(job, scores)?;
                if is_stored {
                    recalled += 1;
                }
                Ok(is_stored)
            },
            |batch, state| {
                task.show(progress(self.plan, shard, state));
                writer.deliver(&batch, state)
            },
        )?;
        Ok(recalled)
    }
}

/// How far a shard of a plan has come. Under a margin, the total is estimated from the games so far.
pub fn progress(plan: &Plan, shard: Shard, state: &SweepState) -> Progress {
    let (most_games, most_runs) = (shard.games(plan), plan.seeds().len());
    let total = match plan.margin() {
        None => Some(most_games),
        Some(_) if state.games() == 0 => None,
        Some(margin) => Some(state.games_expected(most_games / most_runs, margin, most_runs)),
    };
    Progress { unit: "games", done: state.games(), total, is_estimate: plan.margin().is_some() }
}
