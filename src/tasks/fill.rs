//! Fills a results folder from whatever state it is in: what `run` and `merge` share.

use std::path::PathBuf;
use std::sync::Arc;

use super::report::write_beside;
use crate::error::{Error, ErrorKind};
use crate::folder::claim::{Claim, claim, suggest_overwrite};
use crate::folder::guard::{Start, SweepRequest};
use crate::folder::names::REPORT;
use crate::folder::writer::Writer;
use crate::folder::{Existing, Results};
use crate::message::{Message, Severity};
use crate::plan::Plan;
use crate::report::wording::{counted, listed};
use crate::report::{self, overview, remarks};
use crate::sweep::{Recall, Shard, Sweep, SweepState};
use crate::work::{Progress, Task};

/// What came of a sweep or a merge.
#[derive(Clone)]
#[non_exhaustive]
pub struct Finished {
    /// The folder that holds the results.
    pub folder: PathBuf,
    /// The names of its files.
    pub files: Vec<String>,
    /// Whether it held them already, so that nothing was played.
    pub was_complete: bool,
    /// The games in it.
    pub games: u64,
    /// How many of those were stored before, and so not played again.
    pub reused: u64,
    /// The wall time that they took, over every start.
    pub seconds: f64,
    /// The threads of the last start.
    pub threads: usize,
    /// What limits the results, such as games that were cut short.
    pub warnings: Vec<Message>,
    pub(super) results: Arc<Results>,
}

impl Finished {
    /// The results in a screenful of text. A shard has none.
    pub fn overview(&self) -> Result<Option<String>, Error> {
        self.results.manifest.shard.is_none().then(|| overview::overview(&self.results)).transpose()
    }

    /// Sums up results, with `reused` unless they were complete already.
    pub(super) fn new(results: Results, reused: Option<u64>) -> Self {
        let (manifest, folder) = (&results.manifest, results.path());
        let whole = manifest.shard.is_none().then_some(&manifest.totals);
        let warnings = whole.map(|totals| remarks::on_results(&results.plan, totals, Some(folder)));
        let report = folder.join(REPORT).exists().then(|| REPORT.to_owned());
        Self {
            folder: folder.to_owned(),
            files: manifest.files.keys().cloned().chain(report).collect(),
            was_complete: reused.is_none(),
            games: manifest.totals.games,
            reused: reused.unwrap_or(0),
            seconds: manifest.timings.seconds,
            threads: manifest.timings.threads,
            warnings: warnings.unwrap_or_default(),
            results: results.into(),
        }
    }
}

/// Brings unfinished work to its end, given any results to reuse. Returns the games it reused.
pub type Filler<'a> =
    dyn Fn(&mut Writer, &mut SweepState, Option<&Results>) -> Result<u64, Error> + 'a;

pub fn fill(
    request: &SweepRequest,
    wants_report: bool,
    task: &Task,
    filler: &Filler,
) -> Result<Finished, Error> {
    let SweepRequest { folder, existing, .. } = *request;
    let (locked, start) = match claim(folder, existing, task, |it| request.decide(it, task))? {
        Claim::Complete { results, is_new } => {
            return complete(results, is_new, wants_report, task);
        }
        Claim::ToDo(locked, start) => (locked, start),
    };
    let Start { resume, reuse } = start;
    if let Some(stored) = &reuse {
        stored.manifest.check_files(folder, task).map_err(suggest_overwrite)?;
        if let missing @ [_, ..] = &stored.missing()[..] {
            let names = listed(missing.iter().map(ToString::to_string).collect());
            task.tell(Severity::Note, format!("making {names} again"));
        }
    }
    let open = |earlier| Writer::open(&locked, request, earlier, task);
    let opened = match open(resume.map(|it| it.manifest)) {
        Err(error) if error.kind() == ErrorKind::Damaged && existing == Existing::Overwrite => {
            open(None)
        }
        opened => opened.map_err(suggest_overwrite),
    };
    let played = opened.and_then(|(mut writer, mut state)| {
        if state.games() > 0 {
            task.tell(
                Severity::Routine,
                format!("going on after {}", counted(state.games(), "game")),
            );
        }
        match filler(&mut writer, &mut state, reuse.as_ref()) {
            Ok(reused) => Ok((writer.commit(request, &state, task)?, reused)),
            Err(error) if error.kind() == ErrorKind::Cancelled => {
                writer.suspend(&state).and(Err(error))
            }
            Err(error) => Err(error),
        }
    });
    let (results, reused) = played.map_err(|error| request.say_how_to_go_on(error))?;
    if wants_report && request.shard.is_none() {
        let overwrite = existing == Existing::Overwrite;
        write_beside(folder, Some(&locked), overwrite, task, &|| {
            report::page(&results, task.stop)
        })?;
    }
    Ok(Finished::new(results, Some(reused)))
}

/// Checks results that were there already, and writes their report if a kill left none.
pub fn complete(
    results: Results,
    is_new: bool,
    wants_report: bool,
    task: &Task,
) -> Result<Finished, Error> {
    let Results { folder, manifest, .. } = &results;
    manifest.check_files(folder, task).map_err(suggest_overwrite)?;
    if wants_report && manifest.shard.is_none() && !folder.file(REPORT).exists() {
        write_beside(folder, None, false, task, &|| report::page(&results, task.stop))?;
    }
    Ok(Finished::new(results, is_new.then_some(0)))
}

impl SweepRequest<'_> {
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
        error.help(if self.existing == Existing::Overwrite {
            advice.and("overwrite", true)
        } else {
            advice
        })
    }

    /// Plays on into the writer, and returns how many games were recalled.
    pub(super) fn sweep(
        &self,
        writer: &mut Writer,
        state: &mut SweepState,
        task: &Task,
        recall: &mut Recall<Error>,
    ) -> Result<u64, Error> {
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        let (encoder, mut recalled) = (writer.encoder, 0);
        task.show(progress(self.plan, shard, state));
        Sweep::new(self.plan, task.engine, task.stop).with_shard(shard).run(
            state,
            &encoder,
            &mut |job, scores| recall(job, scores).inspect(|&found| recalled += u64::from(found)),
            |batch, state| {
                task.show(progress(self.plan, shard, state));
                writer.deliver(&batch, state)
            },
        )?;
        Ok(recalled)
    }
}

pub fn progress(plan: &Plan, shard: Shard, state: &SweepState) -> Progress {
    let (games, most) = (shard.games(plan), plan.seeds().len());
    let total = match plan.margin() {
        Some(margin) => {
            (state.games() > 0).then(|| state.games_expected(games / most, margin, most))
        }
        None => Some(games),
    };
    Progress { unit: "games", done: state.games(), total, is_estimate: plan.margin().is_some() }
}
