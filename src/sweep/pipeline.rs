//! Keeps the threads busy with chunks, and delivers the results in the plan's order.

use std::collections::VecDeque;
use std::mem::take;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::{Duration, Instant};

use rayon::{ScopeFifo, Yield};

use super::chunk::{Batch, Chunk, Digest, Encoder, Recall, Source};
use super::context::Sweep;
use super::fixed::Fixed;
use super::margin::Margin;
use super::pace::Pace;
use super::progress::{SweepState, Totals};
use crate::engine::{Job, Stopped, check};
use crate::model::Score;

/// The [`Recall`] of a sweep that starts from nothing.
pub fn no_recall<E>(_: &Job, _: &mut Vec<Score>) -> Result<bool, E> {
    Ok(false)
}

impl<'p> Sweep<'p> {
    /// Plays on from `progress`, which is moved past each batch just before that is delivered.
    pub fn run<En: Encoder, E: From<Stopped> + Send>(
        self,
        progress: &mut SweepState,
        encoder: &En,
        recall: &mut Recall<E>,
        mut deliver: impl FnMut(Batch<En>, &SweepState) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        rayon::scope_fifo(|scope| {
            let mut source: Box<dyn Source<E>> = match self.plan.margin() {
                Some(margin) => Box::new(Margin::new(self, margin, progress)),
                None => Box::new(Fixed::new(self, progress)),
            };
            let result = self.pump(scope, &mut *source, encoder, recall, |digest| {
                let batch = self.advance(progress, digest, encoder);
                deliver(batch, progress)
            });
            if result.is_err() {
                self.stop.store(true, Ordering::Relaxed);
            }
            result
        })
    }

    /// Runs on one of the pool's own threads, which plays chunks too while it waits.
    fn pump<'s, En: Encoder, E: From<Stopped>>(
        self,
        scope: &ScopeFifo<'s>,
        source: &mut dyn Source<'p, E>,
        encoder: &'s En,
        recall: &mut Recall<E>,
        mut deliver: impl FnMut(Digest<'p, En>) -> Result<(), E>,
    ) -> Result<(), E>
    where
        'p: 's,
    {
        // This bounds the memory, however slowly the results are taken.
        let window = 4 * self.threads - 3;
        let mut in_flight: VecDeque<Receiver<_>> = VecDeque::new();
        let mut pace = Pace::new();
        let mut exhausted = false;
        loop {
            check(self.stop)?;
            let arrived = match in_flight.front().map(Receiver::try_recv) {
                Some(Ok(result)) => Some(result),
                Some(Err(TryRecvError::Disconnected)) => None,
                _ if !exhausted && in_flight.len() < window => {
                    match source.next_chunk(&mut pace, recall)? {
                        Some(chunk) => {
                            let (sender, receiver) = mpsc::sync_channel(1);
                            scope
                                .spawn_fifo(move |_| drop(sender.send(self.work(&chunk, encoder))));
                            in_flight.push_back(receiver);
                        }
                        None => exhausted = true,
                    }
                    continue;
                }
                None => return Ok(()),
                Some(_) if rayon::yield_now() == Some(Yield::Executed) => continue,
                Some(_) => in_flight[0].recv().ok(),
            };
            in_flight.pop_front();
            // A worker that sent nothing has panicked, which the scope passes on.
            let (digest, cost, took) = arrived.unwrap_or(Err(Stopped))?;
            pace.learn(cost, took);
            deliver(digest)?;
        }
    }

    fn work<En: Encoder>(
        self,
        chunk: &Chunk<'p>,
        encoder: &En,
    ) -> Result<(Digest<'p, En>, f64, Duration), Stopped> {
        let started = Instant::now();
        let scores = chunk.games.scores(|jobs| self.engine.play(jobs, self.stop))?;
        let digest = chunk.digest(&scores, encoder, self.plan.margin());
        // An encoder that plays games itself may have been cut short.
        check(self.stop)?;
        Ok((digest, chunk.cost, started.elapsed()))
    }

    /// Joins a chunk's results to those before it.
    fn advance<En: Encoder>(
        self,
        progress: &mut SweepState,
        digest: Digest<En>,
        encoder: &En,
    ) -> Batch<En> {
        let mut closed = En::Summaries::default();
        if let Some((series, last_part)) = digest.closed {
            let mut tally = take(&mut progress.open);
            tally.merge(&last_part);
            encoder.series(&mut closed, series, &tally);
            progress.totals.append(&Totals::of(series, &tally, self.plan.margin()));
        }
        progress.totals.append(&digest.totals);
        progress.open.merge(&digest.open);
        progress.position = digest.end;
        Batch { runs: digest.runs, summaries: [closed, digest.summaries] }
    }
}
