//! Appends a sweep's results to its unfinished files, and keeps the checkpoint up with them.

use std::time::{Duration, Instant};

use super::checkpoints::Checkpoints;
use super::checksum::{FileRecord, sha256};
use super::guard::SweepRequest;
use super::lock::Locked;
use super::manifest::{Kind, Manifest};
use super::names::{RUNS, SHARD_RUNS, SHARD_TALLIES, SUMMARY};
use super::part::{Part, put_on_disk};
use super::results::Results;
use super::{derived, foreign, maps};
use crate::error::{Error, ErrorKind};
use crate::sweep::{Batch, SweepState};
use crate::table::columns::Columns;
use crate::table::encode::{self, CsvEncoder, SeriesForm};
use crate::work::Task;

/// Handing this much to the disk early leaves little to wait for at a checkpoint or at the end.
const EAGER_SYNC_BYTES: usize = 4 << 20;
/// How long an interrupted sweep waits for its last checkpoint before it settles for the one before.
const LAST_CHECKPOINT_WAIT: Duration = Duration::from_millis(600);

pub struct Writer<'a> {
    folder: &'a Locked,
    /// The manifest as it was at the start. `current_manifest` gives an up-to-date one.
    manifest: Manifest,
    started: Instant,
    pub encoder: CsvEncoder,
    /// The file that gets a row for each run, unless the sweep keeps none.
    runs: Option<NamedPart>,
    /// The file that gets each finished series: the summary, or a shard's tallies.
    series: Option<NamedPart>,
    unsynced_bytes: usize,
    checkpoints: Checkpoints,
}

struct NamedPart {
    name: &'static str,
    part: Part,
}

impl<'a> Writer<'a> {
    /// Starts from nothing, or goes on from a checkpoint once its files prove intact.
    pub fn open(
        folder: &'a Locked,
        &SweepRequest { plan, shard, .. }: &SweepRequest,
        checkpoint: Option<Manifest>,
        task: &Task,
    ) -> Result<(Self, SweepState), Error> {
        let checkpoint = checkpoint.as_ref();
        if checkpoint.is_none() {
            folder.start_work()?;
        }
        let columns = Columns::of(plan.record());
        let keeps_runs = !plan.record().summary_only;
        let open = |name, header: &[u8]| open_part(folder, name, header, checkpoint, task);
        let runs = match (keeps_runs, shard) {
            (false, _) => None,
            (true, None) => Some(open(RUNS, &encode::header(&columns.of_runs()))?),
            (true, Some(_)) => Some(open(SHARD_RUNS, &encode::header(&columns.of_runs()))?),
        };
        let (series_form, series) = match (keeps_runs, shard) {
            (_, None) => {
                let header = encode::header(&columns.of_summaries());
                (SeriesForm::SummaryRows, Some(open(SUMMARY, &header)?))
            }
            (true, Some(_)) => (SeriesForm::Nothing, None),
            (false, Some(_)) => (SeriesForm::Tallies, Some(open(SHARD_TALLIES, &[])?)),
        };

        let mut manifest = Manifest::new(Kind::Sweep, plan.record(), plan, task.engine);
        manifest.shard = shard;
        for (name, bytes) in derived::of_plan(plan) {
            let record = write_unless_kept(folder, &name, &bytes, checkpoint, task)?;
            manifest.files.insert(name, record);
        }
        if manifest.files.keys().any(|name| maps::is_copy(name)) {
            folder.sync_copies_of_maps()?;
        }
        let mut state = SweepState::default();
        if let Some(checkpoint) = checkpoint {
            let (position, open) = checkpoint.resume.clone().unwrap_or_default();
            let totals = checkpoint.totals_with_labels_of(plan);
            state = SweepState { position, open, totals };
            manifest.timings.seconds = checkpoint.timings.seconds;
        }
        let writer = Self {
            folder,
            manifest,
            started: Instant::now(),
            encoder: CsvEncoder { columns, runs: keeps_runs, series: series_form },
            runs,
            series,
            unsynced_bytes: 0,
            checkpoints: Checkpoints::new(folder.checkpoint(), folder.anchor().clone()),
        };
        if checkpoint.is_none() {
            writer.put_parts_on_disk()?;
            folder.write(&folder.checkpoint(), writer.checkpoint(&state).to_json().as_bytes())?;
        }
        Ok((writer, state))
    }

    /// Appends the results that lead up to `state`.
    pub fn deliver(&mut self, batch: &Batch<CsvEncoder>, state: &SweepState) -> Result<(), Error> {
        if let Some(runs) = &mut self.runs {
            runs.part.append(&batch.runs)?;
            self.unsynced_bytes += batch.runs.len();
        }
        if let Some(series) = &mut self.series {
            for rows in &batch.summaries {
                series.part.append(rows)?;
                self.unsynced_bytes += rows.len();
            }
        }

        let is_checkpoint_due = self.checkpoints.is_due();
        if (is_checkpoint_due || self.unsynced_bytes >= EAGER_SYNC_BYTES)
            && self.checkpoints.settle(Duration::ZERO)?
        {
            self.start_saving(is_checkpoint_due.then_some(state))?;
        }
        Ok(())
    }

    /// Ends early, keeping as much as can be saved at once.
    pub fn suspend(mut self, state: &SweepState) -> Result<(), Error> {
        let asked = Instant::now();
        if self.checkpoints.settle(LAST_CHECKPOINT_WAIT)? {
            self.start_saving(Some(state))?;
            self.checkpoints.settle(LAST_CHECKPOINT_WAIT.saturating_sub(asked.elapsed()))?;
        }
        Ok(())
    }

    /// Makes the finished work the folder's results.
    pub fn commit(
        mut self,
        request: &SweepRequest,
        state: &SweepState,
        task: &Task,
    ) -> Result<Results, Error> {
        if let Err(error) = self.add_last_files(request, state, task) {
            if matches!(error.kind(), ErrorKind::Cancelled | ErrorKind::Refused) {
                self.suspend(state)?;
            }
            return Err(error);
        }
        task.begin("saving");
        self.checkpoints.settle(Duration::MAX)?;
        self.put_parts_on_disk()?;
        let manifest = Manifest { complete: true, ..self.current_manifest(state) };
        // The files are closed before they are moved.
        drop((self.runs, self.series));
        self.folder.commit(&manifest)?;
        foreign::warn_of_lookalikes(self.folder, task);
        Ok(Results::in_folder(self.folder, request.plan.clone(), manifest))
    }

    fn add_last_files(
        &mut self,
        request: &SweepRequest,
        state: &SweepState,
        task: &Task,
    ) -> Result<(), Error> {
        self.folder.anchor().check()?;
        // The user may have put a file there since the sweep began.
        request.check_nothing_in_the_way(request.existing)?;
        if request.shard.is_none() {
            let runs = state.totals.runs();
            let files = derived::write_from_summary(self.folder, request.plan, runs, task)?;
            self.manifest.files.extend(files);
        }
        Ok(())
    }

    /// Has the parts synced in the background, and then a checkpoint written if there is a state.
    fn start_saving(&mut self, state: Option<&SweepState>) -> Result<(), Error> {
        let parts = self.parts().map(|named| named.part.file.clone()).collect();
        let started = Instant::now();
        let checkpoint = state.map(|state| self.checkpoint(state));
        self.unsynced_bytes = 0;
        self.checkpoints.start(parts, checkpoint, started)
    }

    fn parts(&self) -> impl Iterator<Item = &NamedPart> {
        self.runs.iter().chain(&self.series)
    }

    fn put_parts_on_disk(&self) -> Result<(), Error> {
        self.parts().try_for_each(|named| put_on_disk(&named.part.file))
    }

    fn checkpoint(&self, state: &SweepState) -> Manifest {
        let resume = Some((state.position, state.open.clone()));
        Manifest { resume, ..self.current_manifest(state) }
    }

    fn current_manifest(&self, state: &SweepState) -> Manifest {
        let mut manifest = Manifest { totals: state.totals.clone(), ..self.manifest.clone() };
        for NamedPart { name, part } in self.parts() {
            manifest.files.insert((*name).to_owned(), part.record());
        }
        manifest.timings.seconds += self.started.elapsed().as_secs_f64();
        manifest
    }
}

/// Creates a file that grows with the sweep, or opens it where the checkpoint left it.
fn open_part(
    folder: &Locked,
    name: &'static str,
    header: &[u8],
    checkpoint: Option<&Manifest>,
    task: &Task,
) -> Result<NamedPart, Error> {
    let Some(checkpoint) = checkpoint else {
        return Ok(NamedPart { name, part: Part::create(folder, name, header)? });
    };
    let Some(record) = checkpoint.files.get(name) else {
        return Err(Error::damaged(&folder.checkpoint(), format!("it lacks {name}")));
    };
    Ok(NamedPart { name, part: Part::resume(folder.part(name), record, task)? })
}

/// Writes a file that follows from the plan. One that the checkpoint counts on is only checked,
/// so that no kill can leave it half written.
fn write_unless_kept(
    folder: &Locked,
    name: &str,
    bytes: &[u8],
    checkpoint: Option<&Manifest>,
    task: &Task,
) -> Result<FileRecord, Error> {
    let path = folder.part(name);
    match checkpoint.and_then(|checkpoint| checkpoint.files.get(name)) {
        Some(kept) if kept.sha256 == sha256(bytes) && path.exists() => {
            Part::resume(path, kept, task)?.finish()
        }
        _ => Part::write(folder, name, bytes),
    }
}
