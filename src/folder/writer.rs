//! Appends a sweep's results to its unfinished files, and keeps the checkpoint up with them.

use std::time::{Duration, Instant};

use super::checkpoints::Checkpoints;
use super::checksum::sha256;
use super::claim::Existing;
use super::guard::SweepRequest;
use super::lock::Locked;
use super::manifest::{Kind, Manifest};
use super::names::{RUNS, SHARD_RUNS, SHARD_TALLIES, SUMMARY};
use super::part::{Part, put_on_disk};
use super::results::Results;
use super::{derived, foreign};
use crate::error::{Error, ErrorKind};
use crate::sweep::{Batch, SweepState};
use crate::table::columns::Columns;
use crate::table::encode::{self, CsvEncoder, SeriesForm};
use crate::work::Task;

/// Handing this much to the disk early leaves little to wait for at a checkpoint or at the end.
const EAGER_SYNC_BYTES: usize = 4 << 20;
/// How long an interrupted sweep waits for its last checkpoint before it settles for the one before.
const PATIENCE: Duration = Duration::from_millis(600);

pub struct Writer<'a> {
    folder: &'a Locked,
    /// The manifest as it was at the start. `snapshot` gives an up-to-date one.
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
        &SweepRequest { plan, shard, .. }: &SweepRequest,
        earlier: Option<Manifest>,
        task: &Task,
    ) -> Result<(Self, SweepState), Error> {
        if earlier.is_none() {
            folder.start_work()?;
        }
        let open = |name: &'static str, header: Vec<u8>| -> Result<_, Error> {
            match earlier.as_ref().map(|earlier| earlier.files.get(name)) {
                None => Ok((name, Part::create(folder, name, &header)?)),
                Some(Some(record)) => Ok((name, Part::resume(folder.part(name), record, task)?)),
                Some(None) => Err(Error::damaged(&folder.checkpoint(), format!("it lacks {name}"))),
            }
        };
        let (columns, keeps_runs) = (Columns::of(plan.record()), !plan.record().summary_only);
        let runs_name = if shard.is_some() { SHARD_RUNS } else { RUNS };
        let runs = keeps_runs.then(|| open(runs_name, encode::header(&columns.of_runs())));
        let (form, series) = match shard {
            None => (
                SeriesForm::SummaryRows,
                Some(open(SUMMARY, encode::header(&columns.of_summaries()))),
            ),
            Some(_) if keeps_runs => (SeriesForm::Nothing, None),
            Some(_) => (SeriesForm::Tallies, Some(open(SHARD_TALLIES, Vec::new()))),
        };

        let mut manifest =
            Manifest { shard, ..Manifest::new(Kind::Sweep, plan.record(), plan, task.engine) };
        for (name, csv) in derived::of_plan(plan) {
            // A file that the checkpoint counts on is never written again, unless it must change.
            let kept = earlier.as_ref().and_then(|earlier| earlier.files.get(name));
            let record = match kept.filter(|kept| kept.sha256 == sha256(&csv)) {
                Some(kept) => Part::resume(folder.part(name), kept, task)?.finish()?,
                None => Part::write(folder, name, &csv)?,
            };
            manifest.files.insert(name.to_owned(), record);
        }
        let mut progress = SweepState::default();
        if let Some(earlier) = &earlier {
            let (position, open) = earlier.resume.clone().unwrap_or_default();
            progress = SweepState { position, open, totals: earlier.totals.clone() };
            manifest.timings.seconds = earlier.timings.seconds;
        }
        let writer = Self {
            folder,
            manifest,
            started: Instant::now(),
            encoder: CsvEncoder { columns, runs: keeps_runs, series: form },
            runs: runs.transpose()?,
            series: series.transpose()?,
            unsynced: 0,
            checkpoints: Checkpoints::new(folder.checkpoint(), folder.anchor().clone()),
        };
        if earlier.is_none() {
            writer.parts().try_for_each(|(_, part)| put_on_disk(&part.file))?;
            folder
                .write(&folder.checkpoint(), writer.checkpoint(&progress).to_json().as_bytes())?;
        }
        Ok((writer, progress))
    }

    /// Appends the results that lead up to `progress`.
    pub fn deliver(
        &mut self,
        batch: &Batch<CsvEncoder>,
        progress: &SweepState,
    ) -> Result<(), Error> {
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
    pub fn suspend(mut self, progress: &SweepState) -> Result<(), Error> {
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
        request: &SweepRequest,
        progress: &SweepState,
        task: &Task,
    ) -> Result<Results, Error> {
        match self.add_last_files(request, progress, task) {
            Err(error) if matches!(error.kind(), ErrorKind::Cancelled | ErrorKind::Refused) => {
                return self.suspend(progress).and(Err(error));
            }
            added => added?,
        }
        task.begin("saving");
        self.checkpoints.settle(Duration::MAX)?;
        self.parts().try_for_each(|(_, part)| put_on_disk(&part.file))?;
        let manifest = Manifest { complete: true, ..self.snapshot(progress) };
        drop((self.runs, self.series));
        self.folder.commit(&manifest)?;
        foreign::warn_of_lookalikes(self.folder, task);
        let (folder, plan) = ((**self.folder).clone(), request.plan.clone());
        Ok(Results { folder, manifest, plan, remade_summary: None })
    }

    fn add_last_files(
        &mut self,
        request: &SweepRequest,
        progress: &SweepState,
        task: &Task,
    ) -> Result<(), Error> {
        self.folder.anchor().check()?;
        // The user may have put a file there since the sweep began.
        if request.existing != Existing::Overwrite {
            foreign::check_in_the_way(
                self.folder,
                &derived::files_of(request.plan, request.shard),
            )?;
        }
        if request.shard.is_none() {
            let runs = progress.totals.runs();
            self.manifest.files.extend(derived::write_from_summary(
                self.folder,
                request.plan,
                runs,
                task,
            )?);
        }
        Ok(())
    }

    fn save(&mut self, progress: Option<&SweepState>) -> Result<(), Error> {
        let parts = self.parts().map(|(_, part)| part.file.clone()).collect();
        let started = Instant::now();
        let checkpoint = progress.map(|progress| self.checkpoint(progress));
        self.unsynced = 0;
        self.checkpoints.start(parts, checkpoint, started)
    }

    fn parts(&self) -> impl Iterator<Item = &(&'static str, Part)> {
        self.runs.iter().chain(&self.series)
    }

    fn checkpoint(&self, progress: &SweepState) -> Manifest {
        Manifest {
            resume: Some((progress.position, progress.open.clone())),
            ..self.snapshot(progress)
        }
    }

    fn snapshot(&self, progress: &SweepState) -> Manifest {
        let mut manifest = Manifest { totals: progress.totals.clone(), ..self.manifest.clone() };
        manifest.files.extend(self.parts().map(|(name, part)| ((*name).to_owned(), part.record())));
        manifest.timings.seconds += self.started.elapsed().as_secs_f64();
        manifest
    }
}
