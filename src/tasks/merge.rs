//! Joins the shards under a folder into its results.

use std::io::BufReader;
use std::path::{Path, PathBuf};

use super::fill::{Finished, complete, fill, progress};
use super::open::manifest_of;
use crate::error::Error;
use crate::folder::guard::SweepRequest;
use crate::folder::names::{MANIFEST, SHARD_RUNS, SHARD_TALLIES};
use crate::folder::shards::Shards;
use crate::folder::stored::{Sorted, Stored};
use crate::folder::writer::Writer;
use crate::folder::{Existing, Folder, Results};
use crate::message::Severity;
use crate::model::Setup;
use crate::plan::Plan;
use crate::report::wording::counted;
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
    let (folder, path) = (&Folder::new(folder), folder.display());
    work.run(|task| {
        let Some(shards) = Shards::gather(folder, task)? else {
            if !folder.file(MANIFEST).exists() {
                let error = Error::refused(format!("there are no shards in {path}"));
                return Err(error.help("a sweep makes one when it is given `shard`"));
            }
            let results = Results::new(folder, manifest_of(folder, false, task)?, None, task)?;
            results.missing().first().map_or(Ok(()), |name| Err(folder.lacks(name)))?;
            return complete(results, false, !options.no_report, task);
        };
        let problems = shards.problems().join("\n  ");
        let Some(plan) = shards.plan.as_ref().filter(|_| problems.is_empty()) else {
            let text = format!("the shards in {path} cannot be merged yet\n  {problems}");
            return Err(Error::incomplete(text).help(shards.advice()));
        };
        let existing = if options.overwrite { Existing::Overwrite } else { Existing::Keep };
        let request = SweepRequest {
            folder,
            plan,
            shard: None,
            existing,
            is_from_folder: false,
            is_merge: true,
        };
        let finished = fill(&request, !options.no_report, task, &|writer, state, _| {
            for (shard, manifest) in &shards.members {
                manifest.check_files(&folder.of_shard(*shard), task)?;
            }
            let files =
                |name| shards.members.iter().map(move |(it, _)| folder.of_shard(*it).file(name));
            if plan.record().summary_only {
                return add_tallies(&request, files(SHARD_TALLIES), writer, state, task);
            }
            let files =
                files(SHARD_RUNS).map(|path| decode::runs(&path, Columns::of(plan.record())));
            let mut stored = Stored::new(files.collect::<Result<_, _>>()?, task.stop)?;
            request.sweep(writer, state, task, &mut |job, scores| match stored
                .recall(job, scores)?
            {
                true => Ok(true),
                false => Err(lacking(folder, format!("seed {} of {}", job.seed, job.setup))),
            })
        })?;
        task.tell(
            Severity::Routine,
            format!("the {} can now be deleted", counted(shards.of, "shard folder")),
        );
        Ok(finished)
    })
}

/// Shards that keep no runs are merged by adding up their tallies.
fn add_tallies(
    &SweepRequest { folder, plan, .. }: &SweepRequest,
    files: impl Iterator<Item = PathBuf>,
    writer: &mut Writer,
    state: &mut SweepState,
    task: &Task,
) -> Result<u64, Error> {
    let mut stored = Stored::new(files.map(read_tallies).collect(), task.stop)?;
    for series in plan.series().skip(state.position.series as usize) {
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

fn is_whole(plan: &Plan, tally: &SeriesTally) -> bool {
    let games: u64 = tally.outcomes().take(1).flatten().sum();
    games == plan.seeds().len() || games > 0 && plan.margin().is_some()
}

fn lacking(folder: &Folder, what: String) -> Error {
    Error::damaged(folder.path(), format!("its shards lack {what}"))
}

impl Sorted for (Setup, SeriesTally) {
    type Key = Setup;

    fn key(&self) -> Setup {
        self.0
    }
}

fn read_tallies(path: PathBuf) -> impl Iterator<Item = Result<(Setup, SeriesTally), Error>> {
    let file = BufReader::with_capacity(Reopening::BUFFER, Reopening::new(&path));
    let lines = serde_json::Deserializer::from_reader(file).into_iter();
    lines.map(move |line| line.map_err(|error| Error::damaged(&path, error)))
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::Ordering;

    use super::*;
    use crate::error::ErrorKind;
    use crate::folder::names::SUMMARY;
    use crate::tasks::{Config, RunOptions, ShardChoice, run};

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
        let stop_early = |filler: &(
                               dyn Fn(&mut Writer, &mut SweepState, &Task) -> Result<u64, Error>
                                   + Sync
                           )| {
            let stopped = work.run(|task| {
                fill(&request, false, task, &|writer, state, _| filler(writer, state, task))
            });
            assert_eq!(stopped.err().map(|error| error.kind()), Some(ErrorKind::Cancelled));
            let checkpoint = work.run(|task| Results::read(&out, false, None, task));
            checkpoint.unwrap().unwrap().manifest.resume.unwrap().0
        };
        let inside = stop_early(&|writer, state, task| {
            let (encoder, sweep) =
                (writer.encoder, crate::sweep::Sweep::new(plan, task.engine, task.stop));
            let deliver = |batch, state: &_| {
                writer.deliver(&batch, state).map(|()| task.stop.store(true, Ordering::Relaxed))
            };
            sweep.run(state, &encoder, &mut crate::sweep::no_recall, deliver).map(|()| 0)
        });
        assert!(inside.series == 0 && inside.games > 0, "the run is to stop inside a series");
        let after = stop_early(&|writer, state, task| {
            let (first, tallies) =
                (&plan.start(1, 301), out.of_shard(Shard::WHOLE).file(SHARD_TALLIES));
            add_tallies(
                &SweepRequest { plan: first, ..request },
                [tallies].into_iter(),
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
