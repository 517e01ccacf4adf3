//! Appends a sweep's results to its unfinished files, and keeps the checkpoint up with them.

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use super::checkpoints::Checkpoints;
use super::checksum::Part;
use super::folder::{Locked, write_atomically};
use super::manifest::Kind;
use super::names::{EFFECTS, POINTS, RUNS, SHARD_RUNS, SHARD_TALLIES, SUMMARY};
use super::{Error, Manifest, Results};
use crate::plan::Plan;
use crate::sweep::{Batch, Progress, Shard};
use crate::table::columns::Columns;
use crate::table::effects;
use crate::table::encode::{self, CsvEncoder, SeriesForm};

/// Handing this much to the disk early leaves little to wait for at a checkpoint or at the end.
const EAGER_SYNC_BYTES: usize = 4 << 20;
/// How long an interrupted sweep waits for its last checkpoint before it settles for the one before.
const PATIENCE: Duration = Duration::from_millis(600);

pub struct Writer<'a> {
    folder: &'a Locked,
    /// As at the start. `snapshot` brings it up to date.
    manifest: Manifest,
    started: Instant,
    pub encoder: CsvEncoder,
    runs: Option<(&'static str, Part)>,
    series: Option<(&'static str, Part)>,
    unsynced: usize,
    checkpoints: Checkpoints,
}

impl<'a> Writer<'a> {
    /// Starts from nothing, or goes on from unfinished work once its files prove intact.
    pub fn open(
        folder: &'a Locked,
        plan: &Plan,
        shard: Option<Shard>,
        unfinished: Option<Results>,
        stop: &AtomicBool,
    ) -> Result<(Self, Progress), Error> {
        let earlier = unfinished.map(|unfinished| unfinished.manifest);
        if earlier.is_none() {
            folder.start_work()?;
        }
        let open = |name: &'static str, header: Vec<u8>| -> Result<_, Error> {
            match earlier.as_ref().map(|earlier| earlier.files.get(name)) {
                None => Ok((name, Part::create(folder.part(name), &header)?)),
                Some(Some(record)) => Ok((name, Part::resume(folder.part(name), record, stop)?)),
                Some(None) => Err(Error::damaged(&folder.checkpoint(), format!("it lacks {name}"))),
            }
        };
        let columns = Columns::of(plan.record());
        let keeps_runs = !plan.record().summary_only;
        let runs_name = if shard.is_some() { SHARD_RUNS } else { RUNS };
        let runs =
            keeps_runs.then(|| open(runs_name, encode::header(&columns.of_runs()))).transpose()?;
        let (form, series) = match shard {
            None => (
                SeriesForm::SummaryRows,
                Some(open(SUMMARY, encode::header(&columns.of_summaries()))?),
            ),
            Some(_) if keeps_runs => (SeriesForm::Nothing, None),
            Some(_) => (SeriesForm::Tallies, Some(open(SHARD_TALLIES, Vec::new())?)),
        };

        let mut manifest = Manifest {
            shard,
            counts: *plan.counts(),
            ..Manifest::new(Kind::Sweep, plan.record(), plan.record().needs_format_2())
        };
        if plan.is_listed() {
            let kept = earlier.as_ref().and_then(|earlier| earlier.files.get(POINTS));
            let points = match kept {
                Some(record) => Part::resume(folder.part(POINTS), record, stop)?,
                None => write_points(folder, plan)?,
            };
            manifest.files.insert(POINTS.to_owned(), points.finish()?);
        }
        let is_new = earlier.is_none();
        let mut progress = Progress::default();
        if let Some(Manifest { resume, totals, timings, .. }) = earlier {
            let (position, open) = resume.unwrap_or_default();
            progress = Progress { position, open, totals };
            manifest.timings.seconds = timings.seconds;
        }
        let writer = Self {
            folder,
            manifest,
            started: Instant::now(),
            encoder: CsvEncoder { columns, runs: keeps_runs, series: form },
            runs,
            series,
            unsynced: 0,
            checkpoints: Checkpoints::new(folder.checkpoint()),
        };
        if is_new {
            writer.parts().try_for_each(|(_, part)| part.syncer()?())?;
            write_atomically(
                &folder.checkpoint(),
                writer.checkpoint(&progress).to_json().as_bytes(),
            )?;
        }
        Ok((writer, progress))
    }

    /// Notes in the manifest what plays the games.
    pub fn set_engine(&mut self, engine: String, threads: usize) {
        (self.manifest.timings.engine, self.manifest.timings.threads) = (engine, threads);
    }

    /// Appends the results that lead up to `progress`.
    pub fn deliver(&mut self, batch: &Batch<CsvEncoder>, progress: &Progress) -> Result<(), Error> {
        if let Some((_, part)) = &mut self.runs {
            part.append(&batch.runs)?;
        }
        if let Some((_, part)) = &mut self.series {
            batch.summaries.iter().try_for_each(|rows| part.append(rows))?;
        }
        self.unsynced += batch.runs.len() + batch.summaries.iter().map(Vec::len).sum::<usize>();

        let is_due = self.checkpoints.is_due();
        if (is_due || self.unsynced >= EAGER_SYNC_BYTES)
            && self.checkpoints.settle(Duration::ZERO)?
        {
            self.save(is_due.then_some(progress))?;
        }
        Ok(())
    }

    /// Ends early, keeping as much as can be saved at once.
    pub fn suspend(mut self, progress: &Progress) -> Result<(), Error> {
        let asked = Instant::now();
        if self.checkpoints.settle(PATIENCE)? {
            self.save(Some(progress))?;
            self.checkpoints.settle(PATIENCE.saturating_sub(asked.elapsed()))?;
        }
        Ok(())
    }

    /// Makes the finished work the folder's results.
    pub fn commit(
        mut self,
        plan: &Plan,
        progress: &Progress,
        stop: &AtomicBool,
    ) -> Result<Results, Error> {
        let effects = match self.manifest.shard {
            None => write_effects(self.folder, plan, &progress.totals, stop),
            Some(_) => Ok(None),
        };
        if let Err(Error::Stopped) = effects {
            return self.suspend(progress).and(Err(Error::Stopped));
        }
        self.manifest.files.extend(effects?.map(|record| (EFFECTS.to_owned(), record)));
        self.checkpoints.settle(Duration::MAX)?;
        self.parts().try_for_each(|(_, part)| part.syncer()?())?;
        let manifest = Manifest { complete: true, ..self.snapshot(progress) };
        drop((self.runs, self.series));
        self.folder.commit(&manifest)?;
        Ok(Results { folder: (**self.folder).clone(), manifest, plan: plan.clone() })
    }

    fn save(&mut self, progress: Option<&Progress>) -> Result<(), Error> {
        let syncers = self.parts().map(|(_, part)| part.syncer()).collect::<Result<_, _>>()?;
        let started = Instant::now();
        let checkpoint = progress.map(|progress| self.checkpoint(progress));
        self.unsynced = 0;
        self.checkpoints.start(syncers, checkpoint, started)
    }

    fn parts(&self) -> impl Iterator<Item = &(&'static str, Part)> {
        self.runs.iter().chain(&self.series)
    }

    fn checkpoint(&self, progress: &Progress) -> Manifest {
        Manifest {
            resume: Some((progress.position, progress.open.clone())),
            ..self.snapshot(progress)
        }
    }

    fn snapshot(&self, progress: &Progress) -> Manifest {
        let mut manifest = Manifest { totals: progress.totals.clone(), ..self.manifest.clone() };
        manifest.files.extend(self.parts().map(|(name, part)| ((*name).to_owned(), part.record())));
        manifest.timings.seconds += self.started.elapsed().as_secs_f64();
        manifest
    }
}

fn write_points(folder: &Locked, plan: &Plan) -> Result<Part, Error> {
    let mut rows = Vec::new();
    plan.points().for_each(|point| encode::point(&mut rows, Columns::of(plan.record()), &point));
    let mut part = Part::create(
        folder.part(POINTS),
        &encode::header(&Columns::of(plan.record()).of_points()),
    )?;
    part.append(&rows).map(|()| part)
}

fn write_effects(
    folder: &Locked,
    plan: &Plan,
    totals: &crate::sweep::Totals,
    stop: &AtomicBool,
) -> Result<Option<super::checksum::FileRecord>, Error> {
    let rows = crate::table::decode::summaries(&folder.part(SUMMARY), Columns::of(plan.record()))?;
    let rows = rows.map(|row| crate::engine::check(stop).map_err(Error::from).and(row));
    let Some(effects) = effects::compute(plan, totals.runs(), rows)? else { return Ok(None) };
    let mut rows = Vec::new();
    effects.iter().for_each(|effect| encode::row(&mut rows, effect.cells()));
    let mut part =
        Part::create(folder.part(EFFECTS), &encode::header(&effects::Effect::columns()))?;
    part.append(&rows)?;
    part.finish().map(Some)
}
