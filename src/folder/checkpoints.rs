//! Writes checkpoints on a thread of their own, so that play never waits for the disk.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use super::folder::write_atomically;
use super::{Error, Manifest};
use crate::error::Context;

const EVERY: Duration = Duration::from_secs(2);
/// Checkpoints are spaced out so that preparing them takes at most one part in this many.
const COST_RATIO: u32 = 50;

pub struct Checkpoints {
    path: PathBuf,
    last: Instant,
    /// The processor time that the last one took.
    cost: Duration,
    /// Reports the cost of the job that is under way, if that is a checkpoint.
    under_way: Option<Receiver<Result<Option<Duration>, Error>>>,
}

impl Checkpoints {
    pub fn new(path: PathBuf) -> Self {
        Self { path, last: Instant::now(), cost: Duration::ZERO, under_way: None }
    }

    pub fn is_due(&self) -> bool {
        self.last.elapsed() >= EVERY.max(self.cost * COST_RATIO)
    }

    /// Waits this long at most for the job that is under way, and returns whether none is left.
    pub fn settle(&mut self, patience: Duration) -> Result<bool, Error> {
        match self.under_way.as_ref().map(|job| job.recv_timeout(patience)) {
            Some(Err(RecvTimeoutError::Timeout)) => return Ok(false),
            Some(Ok(cost)) => self.cost = cost?.unwrap_or(self.cost),
            _ => {}
        }
        self.under_way = None;
        Ok(true)
    }

    /// Starts putting the parts on the disk, and after them the checkpoint that counts on them,
    /// if there is one, which has been in the making since `started`. The job before must have
    /// settled.
    pub fn start(
        &mut self,
        syncers: Vec<impl FnOnce() -> Result<(), Error> + Send + 'static>,
        checkpoint: Option<Manifest>,
        started: Instant,
    ) -> Result<(), Error> {
        let copying = started.elapsed();
        if checkpoint.is_some() {
            self.last = started;
        }
        let path = self.path.clone();
        let job = move || {
            syncers.into_iter().try_for_each(|sync| sync())?;
            let Some(checkpoint) = checkpoint else { return Ok(None) };
            let started = Instant::now();
            let json = checkpoint.to_json();
            let cost = copying + started.elapsed();
            write_atomically(&path, json.as_bytes()).map(|()| Some(cost))
        };
        let (sender, receiver) = mpsc::channel();
        std::thread::Builder::new()
            .spawn(move || sender.send(job()))
            .context("write", &self.path)?;
        self.under_way = Some(receiver);
        Ok(())
    }
}
