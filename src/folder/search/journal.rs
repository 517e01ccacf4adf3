//! The answers that a search has finished, kept so that an interrupted one can go on.
//!
//! Each is a line of JSON, in the order in which they ended. As for a sweep's files, the checkpoint
//! says how much of the journal is safely on the disk.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::guard::SearchRequest;
use crate::error::{Context, Error};
use crate::folder::checkpoints::Checkpoints;
use crate::folder::layout::Folder;
use crate::folder::lock::Locked;
use crate::folder::manifest::Manifest;
use crate::folder::names::{ANSWERS, POINTS};
use crate::folder::part::Part;
use crate::plan::ThresholdQuestion;
use crate::sweep::threshold::{FinishedSearch, Probe};
use crate::table::columns::Columns;
use crate::table::decode::{self, Reopening};
use crate::table::thresholds;
use crate::work::Task;

/// Earlier releases know no unfinished search, and would take it for a sweep's work.
const FORMAT_OF_A_CHECKPOINT: u64 = 3;
/// How long to wait for an answer or for the disk, before looking whether a checkpoint is due.
const POLL_INTERVAL: Duration = Duration::from_millis(250);

/// A line of the journal. Its two tables are in the form of the final files, so that their rows
/// come out the same when they are written again.
#[derive(Serialize, Deserialize)]
struct Entry {
    /// The answer's row in `thresholds.csv`, counted from 0.
    index: usize,
    threshold: String,
    probes: String,
    /// One for each row of the probes.
    turns_played: Vec<u64>,
}

pub struct Journal<'a> {
    question: &'a ThresholdQuestion,
    file: Part,
    checkpoint: Manifest,
    checkpoints: Checkpoints,
    has_unsaved_answers: bool,
    started: Instant,
    /// The wall time of the earlier starts.
    earlier_seconds: f64,
}

impl<'a> Journal<'a> {
    /// Goes on from an earlier checkpoint of this search, or else drops any unfinished work and
    /// begins. `manifest` is that of the search before any answer.
    pub fn open(
        folder: &Locked,
        request: &SearchRequest<'a>,
        manifest: &Manifest,
        earlier: Option<&Manifest>,
        task: &Task,
    ) -> Result<Self, Error> {
        let question = request.question;
        let mut checkpoint = manifest.clone();
        let file = if let Some(earlier) = earlier {
            checkpoint = earlier.clone();
            checkpoint.timings = manifest.timings.clone();
            checkpoint.timings.seconds = earlier.timings.seconds;
            Part::resume(folder.part(ANSWERS), &earlier.files[ANSWERS], task)?
        } else {
            checkpoint.format_version = checkpoint.format_version.max(FORMAT_OF_A_CHECKPOINT);
            folder.start_work()?;
            if question.keys.is_listed() {
                // With its table, the folder alone is enough to go on from.
                let csv = thresholds::points_csv(question, request.combinations);
                checkpoint.files.insert(POINTS.to_owned(), Part::write(folder, POINTS, &csv)?);
            }
            Part::create(folder, ANSWERS, b"")?
        };
        let mut journal = Self {
            question,
            file,
            earlier_seconds: checkpoint.timings.seconds,
            checkpoint,
            checkpoints: Checkpoints::new(folder.checkpoint(), folder.anchor().clone()),
            has_unsaved_answers: false,
            started: Instant::now(),
        };
        journal.save()?;
        Ok(journal)
    }

    /// Takes in answers with their indices until the channel closes, and returns them. Each is saved
    /// within a few seconds, however long the next one takes, and all are saved at the end.
    pub fn keep(
        &mut self,
        answers: Receiver<(usize, FinishedSearch)>,
    ) -> Result<Vec<(usize, FinishedSearch)>, Error> {
        let mut kept = Vec::new();
        loop {
            match answers.recv_timeout(POLL_INTERVAL) {
                Ok((index, finished)) => {
                    self.add(index, &finished)?;
                    kept.push((index, finished));
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return self.save().map(|()| kept),
            }
            let is_idle = self.checkpoints.settle(Duration::ZERO)?;
            if is_idle && self.has_unsaved_answers && self.checkpoints.is_due() {
                self.start_checkpoint()?;
            }
        }
    }

    fn add(&mut self, index: usize, finished: &FinishedSearch) -> Result<(), Error> {
        let text = |csv: Vec<u8>| String::from_utf8_lossy(&csv).into_owned();
        let summaries = finished.probes.iter().map(|probe| &probe.summary);
        let entry = Entry {
            index,
            threshold: text(thresholds::csv(self.question, &[finished.threshold])),
            probes: text(thresholds::probes_csv(self.question, summaries)),
            turns_played: finished.probes.iter().map(|probe| probe.turns_played).collect(),
        };
        let line = serde_json::to_string(&entry).expect("an entry is plain data") + "\n";
        self.file.append(line.as_bytes())?;
        self.checkpoint.totals.points += 1;
        self.checkpoint.totals.games += finished.threshold.runs;
        self.has_unsaved_answers = true;
        Ok(())
    }

    /// Writes a checkpoint, and waits until it is on the disk.
    fn save(&mut self) -> Result<(), Error> {
        while !self.checkpoints.settle(POLL_INTERVAL)? {}
        self.start_checkpoint()?;
        while !self.checkpoints.settle(POLL_INTERVAL)? {}
        Ok(())
    }

    /// Puts in a manifest what the search's final one takes over: the question as it was first put, its
    /// table and its time.
    pub fn hand_over(self, manifest: &mut Manifest) {
        manifest.timings.seconds = self.seconds();
        manifest.plan = self.checkpoint.plan;
        manifest.counts = self.checkpoint.counts;
        manifest.files = self.checkpoint.files;
        manifest.files.remove(ANSWERS);
    }

    /// The wall time of the search so far, over every start.
    fn seconds(&self) -> f64 {
        self.earlier_seconds + self.started.elapsed().as_secs_f64()
    }

    fn start_checkpoint(&mut self) -> Result<(), Error> {
        self.checkpoint.files.insert(ANSWERS.to_owned(), self.file.record());
        self.checkpoint.timings.seconds = self.seconds();
        self.has_unsaved_answers = false;
        self.checkpoints.start(
            vec![self.file.file.clone()],
            Some(self.checkpoint.clone()),
            Instant::now(),
        )
    }
}

/// How many answers a checkpoint vouches for.
pub fn answers_in(checkpoint: &Manifest) -> u64 {
    checkpoint.files.get(ANSWERS).map_or(0, |record| record.rows)
}

/// The answers that a checkpoint vouches for, by their rows in `thresholds.csv`. The journal's
/// checksum must have been checked.
pub fn read(
    folder: &Folder,
    checkpoint: &Manifest,
    question: &ThresholdQuestion,
) -> Result<BTreeMap<usize, FinishedSearch>, Error> {
    let path = &folder.part(ANSWERS);
    let saved_bytes = checkpoint.files.get(ANSWERS).map_or(0, |record| record.bytes);
    let table = |csv: String| Reopening::in_memory(&path.display().to_string(), csv.into_bytes());
    let mut finished = BTreeMap::new();
    let saved = File::open(path).context("read", path)?.take(saved_bytes);
    for line in BufReader::new(saved).lines() {
        let entry: Entry = serde_json::from_str(&line.context("read", path)?)
            .map_err(|error| Error::damaged(path, error))?;
        let rows = thresholds::read(table(entry.threshold), question, entry.index)?;
        let [threshold] = rows[..] else {
            return Err(Error::damaged(path, "one of its lines has no answer"));
        };
        let summaries = decode::summaries(table(entry.probes), Columns::of(&question.keys))?;
        let mut probes = Vec::new();
        for (summary, turns_played) in summaries.zip(entry.turns_played) {
            probes.push(Probe { summary: summary?, turns_played });
        }
        finished.insert(entry.index, FinishedSearch { threshold, probes });
    }
    Ok(finished)
}
