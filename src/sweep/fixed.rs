//! Cuts into chunks a plan whose seeds are all known in advance.

use super::chunk::{Chunk, Recall};
use super::pace::{Pace, Weight};
use super::pipeline::Source;
use super::stint::{Stint, Stints, stints};
use super::{Progress, Sweep};
use crate::engine::Stopped;

pub struct Fixed<'p> {
    sweep: Sweep<'p>,
    stints: Stints<'p>,
    current: Option<Stint<'p>>,
    games_left: u64,
    /// An equal share of all the games for each thread.
    thread_share: u64,
}

impl<'p> Fixed<'p> {
    pub fn new(sweep: Sweep<'p>, progress: &Progress) -> Self {
        let mut stints = stints(sweep.plan, sweep.shard, progress.position);
        let games_left = sweep.shard.games(sweep.plan).saturating_sub(progress.games());
        let thread_share = games_left.div_ceil(sweep.threads as u64);
        Self { sweep, current: stints.next(), stints, games_left, thread_share }
    }
}

impl<'p, E: From<Stopped>> Source<'p, E> for Fixed<'p> {
    fn next_chunk(
        &mut self,
        pace: &mut Pace,
        recall: &mut Recall<E>,
    ) -> Result<Option<Chunk<'p>>, E> {
        let Some(first) = &self.current else { return Ok(None) };
        let Sweep { plan, engine, threads, .. } = self.sweep;
        let mut chunk = Chunk { start: first.position(), ..Chunk::default() };
        let mut budget = pace.budget();
        // Chunks shrink towards the end, so that the threads finish together.
        let most = self.games_left.div_ceil(2 * threads as u64 - 1);
        let least = engine.efficient_batch(&first.series.setup).min(self.thread_share).max(1);

        while let Some(stint) = &mut self.current {
            let game = Weight::of_game(stint.series, engine, !plan.record().summary_only);
            let taken = chunk.games.jobs.len() as u64;
            let (time, memory) = budget.room_for(game);
            let wanted = time.min(most.saturating_sub(taken)).max(least.saturating_sub(taken));
            let count = wanted.min(memory).min(stint.left());
            if count == 0 {
                break;
            }
            for _ in 0..count {
                chunk.games.push(stint.next_job(plan), recall)?;
            }
            budget.spend(game, count);
            chunk.end = stint.position();
            if stint.left() == 0 {
                budget.spend(Weight::of_summaries(stint.series), 1);
                self.current = self.stints.next();
            }
        }
        let games = chunk.games.jobs.len();
        self.games_left = self.games_left.saturating_sub(games as u64);
        // Recalled games say nothing of how long playing takes.
        chunk.cost = if chunk.games.unknown() == games { budget.spent.cost } else { 0.0 };
        Ok(Some(chunk))
    }
}
