//! Stored rows from one file or many, as one stream in the plan's order.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::atomic::AtomicBool;

use crate::engine::{Job, check};
use crate::error::Error;
use crate::model::{Run, Score, Setup};

/// Something that is stored in the order of its key.
pub trait Sorted {
    type Key: Ord + Copy;

    fn key(&self) -> Self::Key;
}

impl Sorted for Run {
    type Key = (Setup, u64, u32);

    fn key(&self) -> Self::Key {
        (self.point.setup, self.seed, self.point.turns)
    }
}

/// An ordered merge of sorted files.
pub struct Stored<'a, T: Sorted, F> {
    /// Each file, with its next item.
    files: Vec<(F, Option<T>)>,
    next: BinaryHeap<Reverse<(T::Key, usize)>>,
    stop: &'a AtomicBool,
}

impl<'a, T: Sorted, F: Iterator<Item = Result<T, Error>>> Stored<'a, T, F> {
    pub fn new(files: Vec<F>, stop: &'a AtomicBool) -> Result<Self, Error> {
        let files = files.into_iter().map(|file| (file, None)).collect();
        let mut stored = Self { files, next: BinaryHeap::new(), stop };
        (0..stored.files.len()).try_for_each(|index| stored.advance(index).map(drop))?;
        Ok(stored)
    }

    /// Takes the next item if it has this key. Earlier ones are passed over: they were merged
    /// before an interruption.
    pub fn take(&mut self, wanted: T::Key) -> Result<Option<T>, Error> {
        while let Some(&Reverse((key, index))) = self.next.peek().filter(|next| next.0.0 <= wanted)
        {
            self.next.pop();
            let item = self.advance(index)?;
            if key == wanted {
                return Ok(item);
            }
            check(self.stop)?;
        }
        Ok(None)
    }

    /// Reads a file's next item, and returns the one before.
    fn advance(&mut self, index: usize) -> Result<Option<T>, Error> {
        let (file, head) = &mut self.files[index];
        let next = file.next().transpose()?;
        self.next.extend(next.as_ref().map(|item| Reverse((item.key(), index))));
        Ok(std::mem::replace(head, next))
    }
}

impl<F: Iterator<Item = Result<Run, Error>>> Stored<'_, Run, F> {
    /// Appends a game's scores, if all are stored.
    pub fn recall(&mut self, job: &Job, scores: &mut Vec<Score>) -> Result<bool, Error> {
        let before = scores.len();
        for &turns in job.limits {
            let Some(run) = self.take((job.setup, job.seed, turns))? else {
                scores.truncate(before);
                return Ok(false);
            };
            scores.push(run.score);
        }
        Ok(true)
    }
}
