//! Writes checkpoints on a thread of their own, so that play never waits for the disk.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use super::lock::{Anchor, write_if_anchored};
use super::manifest::Manifest;
use super::part::put_on_disk;
use crate::error::{Context, Error};

const EVERY: Duration = Duration::from_secs(2);
/// Checkpoints are spaced out so that preparing them takes at most one part in this many.
const COST_RATIO: u32 = 50;

pub struct Checkpoints {
    path: PathBuf,
    lock: Anchor,
    /// When the last checkpoint was begun.
    last: Instant,
    /// The processor time that the last checkpoint took.
    cost: Duration,
    /// The job that is under way. If it writes a checkpoint, it reports what that cost.
    under_way: Option<Receiver<Result<Option<Duration>, Error>>>,
}

impl Checkpoints {
    pub fn new(path: PathBuf, lock: Anchor) -> Self {
        Self { path, lock, last: Instant::now(), cost: Duration::ZERO, under_way: None }
    }

    pub fn is_due(&self) -> bool {
        self.last.elapsed() >= EVERY.max(self.cost * COST_RATIO)
    }

    /// Waits this long at most for the job that is under way, and returns whether none is left.
    pub fn settle(&mut self, patience: Duration) -> Result<bool, Error> {
        let Some(job) = &self.under_way else { return Ok(true) };
        match job.recv_timeout(patience) {
            Ok(cost) => self.cost = cost?.unwrap_or(self.cost),
            Err(RecvTimeoutError::Timeout) => return Ok(false),
            Err(RecvTimeoutError::Disconnected) => {}
        }
        self.under_way = None;
        Ok(true)
    }

    /// Starts a job that syncs the parts, and then writes the checkpoint if there is one. The job
    /// before must have settled. `started` is when preparing the checkpoint began.
    pub fn start(
        &mut self,
        mut parts: Vec<Anchor>,
        checkpoint: Option<Manifest>,
        started: Instant,
    ) -> Result<(), Error> {
        let copying = started.elapsed();
        if checkpoint.is_some() {
            self.last = started;
        }
        let (path, lock) = (self.path.clone(), self.lock.clone());
        let job = move || {
            parts.iter().try_for_each(put_on_disk)?;
            let Some(checkpoint) = checkpoint else { return Ok(None) };
            let started = Instant::now();
            let json = checkpoint.to_json();
            let cost = copying + started.elapsed();
            // The checkpoint is only true while the parts and the folder are still in place.
            parts.push(lock);
            write_if_anchored(&path, json.as_bytes(), &parts)?;
            Ok(Some(cost))
        };
        let (sender, receiver) = mpsc::channel();
        std::thread::Builder::new()
            .spawn(move || sender.send(job()))
            .context("write", &self.path)?;
        self.under_way = Some(receiver);
        Ok(())
    }
}
