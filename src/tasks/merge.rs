//! Joins the shards under a folder into its results.

use std::io::BufReader;
use std::path::{Path, PathBuf};

use super::run::{Finished, write_report_if_due};
use crate::error::Error;
use crate::folder::claim::suggest_overwrite;
use crate::folder::fill::{Filled, progress};
use crate::folder::guard::SweepRequest;
use crate::folder::names::{SHARD_RUNS, SHARD_TALLIES};
use crate::folder::shards::Shards;
use crate::folder::stored::{Merged, Sorted, StoredRuns};
use crate::folder::writer::Writer;
use crate::folder::{Contents, Existing, Folder, Results};
use crate::message::Severity;
use crate::message::words::counted;
use crate::model::Setup;
use crate::plan::Plan;
use crate::sweep::{Batch, Encoder, Position, SeriesTally, Shard, SweepState, Totals};
use crate::table::columns::Columns;
use crate::table::decode::{self, Reopening};
use crate::work::{Task, Work};

/// How to [`merge`] shards.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct MergeOptions {
    /// Replace other results that the folder holds.
    pub overwrite: bool,
    /// Write no `report.html`.
    pub no_report: bool,
}

/// Joins the shards under a folder into its results, or names those that are missing, unfinished
/// or of another plan. It leaves the shards' own folders as they are.
pub fn merge(folder: &Path, options: &MergeOptions, work: &Work) -> Result<Finished, Error> {
    let folder = &Folder::new(folder);
    let existing = if options.overwrite { Existing::Overwrite } else { Existing::Keep };
    work.run(|task| {
        let filled = match Shards::gather(folder, task)? {
            Some(shards) => join(&shards, existing, task)?,
            None => Filled::already(merged_before(folder, task)?),
        };
        if !options.no_report {
            write_report_if_due(folder, &filled, existing, task)?;
        }
        Ok(Finished::new(folder, filled))
    })
}

/// The results of a folder whose shards were deleted after they had been merged.
fn merged_before(folder: &Folder, task: &Task) -> Result<Results, Error> {
    if let Contents::NoFolder | Contents::NoResults | Contents::Unfinished(_) = folder.inspect()? {
        let error = Error::refused(format!("there are no shards in {}", folder.path().display()));
        return Err(error.help("a sweep makes one when it is given `shard`"));
    }
    let results = Results::new(folder, folder.manifest(false, task)?, None, task)?;
    if let Some(name) = results.missing().first() {
        return Err(folder.lacks(name));
    }
    results.manifest.check_files(folder, task).map_err(suggest_overwrite)?;
    Ok(results)
}

fn join(shards: &Shards, existing: Existing, task: &Task) -> Result<Filled, Error> {
    let (folder, problems) = (&shards.parent, shards.problems());
    let Some(plan) = shards.plan.as_ref().filter(|_| problems.is_empty()) else {
        let (path, problems) = (folder.path().display(), problems.join("\n  "));
        let text = format!("the shards in {path} cannot be merged yet\n  {problems}");
        return Err(Error::incomplete(text).help(shards.advice()));
    };
    let file_of_each = |name| -> Vec<PathBuf> {
        shards.members.iter().map(|&(shard, _)| folder.of_shard(shard).file(name)).collect()
    };
    let request =
        SweepRequest { folder, plan, shard: None, existing, is_from_folder: false, is_merge: true };
    let filled = request.fill(task, &|writer, state, _| {
        for (shard, manifest) in &shards.members {
            manifest.check_files(&folder.of_shard(*shard), task)?;
        }
        match plan.record().summary_only {
            true => add_tallies(&request, file_of_each(SHARD_TALLIES), writer, state, task),
            false => add_runs(&request, file_of_each(SHARD_RUNS), writer, state, task),
        }
    })?;
    let note = format!("the {} can now be deleted", counted(shards.count, "shard folder"));
    task.tell(Severity::Routine, note);
    Ok(filled)
}

/// Shards that keep their runs are merged by a sweep that recalls every game from them.
fn add_runs(
    request: &SweepRequest,
    files: Vec<PathBuf>,
    writer: &mut Writer,
    state: &mut SweepState,
    task: &Task,
) -> Result<u64, Error> {
    let mut sources: Vec<Sorted<_>> = Vec::new();
    for path in files {
        sources.push(Box::new(decode::runs(&path, Columns::of(request.plan.record()))?));
    }
    let mut stored = StoredRuns::new(sources, task)?;
    request.play(writer, state, task, &mut |job, scores| match stored.recall(job, scores)? {
        true => Ok(true),
        false => Err(lacking(request.folder, format!("seed {} of {}", job.seed, job.setup))),
    })
}

/// Shards that keep no runs are merged by adding up their tallies.
fn add_tallies(
    &SweepRequest { folder, plan, .. }: &SweepRequest,
    files: Vec<PathBuf>,
    writer: &mut Writer,
    state: &mut SweepState,
    task: &Task,
) -> Result<u64, Error> {
    let sources = files.into_iter().map(|path| read_tallies(path, plan)).collect();
    let mut stored = Merged::new(sources, |&(setup, _)| setup, task.stop)?;
    for series in plan.series_from(state.position.series) {
        task.check()?;
        let mut tally = SeriesTally::default();
        while let Some((_, part)) = stored.take(series.setup)? {
            tally.merge(&part);
        }
        if !is_whole(plan, &tally) {
            return Err(lacking(folder, format!("runs of {}", series.setup)));
        }
        let mut batch = Batch { runs: Vec::new(), summaries: Default::default() };
        writer.encoder.series(&mut batch.summaries[0], series, &tally);
        state.totals.append(&Totals::of(series, &tally, plan.margin()));
        state.position = Position { series: state.position.series + 1, games: 0 };
        // An interrupted `run` of the same plan may have left off in the middle of this series.
        state.open = SeriesTally::default();
        task.show(progress(plan, Shard::WHOLE, state));
        writer.deliver(&batch, state)?;
    }
    Ok(state.totals.games)
}

/// Whether a series has all its games. Under a margin, one shard has played them all.
fn is_whole(plan: &Plan, tally: &SeriesTally) -> bool {
    let games: u64 = tally.outcomes().next().map_or(0, |counts| counts.iter().sum());
    games == plan.seeds().len() || (games > 0 && plan.margin().is_some())
}

fn lacking(folder: &Folder, what: String) -> Error {
    Error::damaged(folder.path(), format!("its shards lack {what}"))
}

fn read_tallies(path: PathBuf, plan: &Plan) -> Sorted<'_, (Setup, SeriesTally)> {
    let file = BufReader::with_capacity(Reopening::BUFFER, Reopening::new(&path));
    let lines = serde_json::Deserializer::from_reader(file).into_iter::<(Setup, SeriesTally)>();
    Box::new(lines.map(move |line| {
        let (setup, tally) = line.map_err(|error| Error::damaged(&path, error))?;
        let not_of_plan = || Error::damaged(&path, format!("its plan has no {setup}"));
        Ok((plan.adopt(setup).ok_or_else(not_of_plan)?, tally))
    }))
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::Ordering;

    use super::*;
    use crate::error::ErrorKind;
    use crate::folder::names::SUMMARY;
    use crate::tasks::{Config, RunOptions, ShardChoice, run};

    type StoppingProducer<'a> =
        dyn Fn(&mut Writer, &mut SweepState, &Task) -> Result<u64, Error> + Sync + 'a;

    #[test]
    fn a_run_and_a_merge_of_tallies_may_take_turns_at_the_same_work() {
        let keys = [("x", "1-3"), ("y", "5"), ("z", "5"), ("t", "0-300"), ("summary_only", "true")];
        let config =
            keys.iter().fold(Config::new(), |it, (key, value)| it.set(key, value).unwrap());
        let (scratch, work) = (tempfile::tempdir().unwrap(), Work::default());
        let [out, expected] =
            ["out", "expected"].map(|name| Folder::new(scratch.path().join(name)));
        let play = |folder: &Folder, shard| {
            let output = Some(folder.path().to_owned());
            run(
                &config,
                &RunOptions { output, shard, existing: Existing::Overwrite, no_report: true },
                &work,
            )
            .unwrap();
        };
        play(&expected, None);
        play(&out, Some(ShardChoice::Shard(Shard::WHOLE)));

        let (folder, plan, existing) = (&out, &config.plan(&work).unwrap(), Existing::Overwrite);
        let request = SweepRequest {
            folder,
            plan,
            shard: None,
            existing,
            is_from_folder: false,
            is_merge: false,
        };
        let stop_early = |produce: &StoppingProducer| {
            let stopped = work
                .run(|task| request.fill(task, &|writer, state, _| produce(writer, state, task)));
            assert_eq!(stopped.err().map(|error| error.kind()), Some(ErrorKind::Cancelled));
            let contents = out.inspect().unwrap();
            contents.checkpoint().unwrap().unwrap().resume.as_ref().unwrap().0
        };
        let inside = stop_early(&|writer, state, task| {
            let (encoder, sweep) =
                (writer.encoder, crate::sweep::Sweep::new(plan, task.engine, task.stop));
            let deliver = |batch, state: &_| {
                task.stop.store(true, Ordering::Relaxed);
                writer.deliver(&batch, state)
            };
            sweep.run(state, &encoder, &mut crate::sweep::no_recall, deliver).map(|()| 0)
        });
        assert!(inside.series == 0 && inside.games > 0, "the run is to stop inside a series");
        let after = stop_early(&|writer, state, task| {
            let (first, tallies) =
                (&plan.start(1, 301), out.of_shard(Shard::WHOLE).file(SHARD_TALLIES));
            add_tallies(
                &SweepRequest { plan: first, ..request },
                vec![tallies],
                writer,
                state,
                task,
            )?;
            Err(crate::engine::Stopped.into())
        });
        assert_eq!(after, Position { series: 1, games: 0 });
        play(&out, None);

        let summary = |folder: &Folder| std::fs::read(folder.file(SUMMARY)).unwrap();
        assert!(summary(&out) == summary(&expected));
    }
}
