//! What every part of a sweep needs to know.

use std::sync::atomic::AtomicBool;

use super::shard::Shard;
use crate::engine::Engine;
use crate::plan::Plan;

/// A plan, and the means of playing it on the current rayon pool.
#[derive(Clone, Copy)]
pub struct Sweep<'p> {
    pub plan: &'p Plan,
    pub shard: Shard,
    pub engine: Engine,
    /// Raised by the caller to stop early, and by the sweep when delivery fails.
    pub stop: &'p AtomicBool,
    pub(super) threads: usize,
}

impl<'p> Sweep<'p> {
    pub fn new(plan: &'p Plan, engine: Engine, stop: &'p AtomicBool) -> Self {
        Self { plan, shard: Shard::WHOLE, engine, stop, threads: rayon::current_num_threads() }
    }

    pub fn with_shard(self, shard: Shard) -> Self {
        Self { shard, ..self }
    }
}
