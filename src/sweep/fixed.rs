//! Cuts into chunks a plan whose seeds are all known in advance.

use super::chunk::{Chunk, Recall, Source};
use super::context::Sweep;
use super::cursor::{Cursors, SeriesCursor, cursors};
use super::pace::{Pace, Weight};
use super::progress::SweepState;
use crate::engine::Stopped;

pub struct Fixed<'p> {
    sweep: Sweep<'p>,
    cursors: Cursors<'p>,
    current: Option<SeriesCursor<'p>>,
    games_left: u64,
    /// An equal share of all the games for each thread.
    thread_share: u64,
}

impl<'p> Fixed<'p> {
    pub fn new(sweep: Sweep<'p>, progress: &SweepState) -> Self {
        let mut cursors = cursors(sweep.plan, sweep.shard, progress.position);
        let games_left = sweep.shard.games(sweep.plan).saturating_sub(progress.games());
        let thread_share = games_left.div_ceil(sweep.threads as u64);
        Self { sweep, current: cursors.next(), cursors, games_left, thread_share }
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

        while let Some(cursor) = &mut self.current {
            let game = Weight::of_game(cursor.series, engine, !plan.record().summary_only);
            let taken = chunk.games.jobs.len() as u64;
            let (time, memory) = budget.room_for(game);
            let wanted = time.min(most.saturating_sub(taken)).max(least.saturating_sub(taken));
            let count = wanted.min(memory).min(cursor.left());
            if count == 0 {
                break;
            }
            for _ in 0..count {
                chunk.games.push(cursor.next_job(plan), recall)?;
            }
            budget.spend(game, count);
            chunk.end = cursor.position();
            if cursor.left() == 0 {
                budget.spend(Weight::of_summaries(cursor.series), 1);
                self.current = self.cursors.next();
            }
        }
        let games = chunk.games.jobs.len();
        self.games_left = self.games_left.saturating_sub(games as u64);
        // Recalled games say nothing of how long playing takes.
        chunk.cost = if chunk.games.unknown() == games { budget.spent.cost } else { 0.0 };
        Ok(Some(chunk))
    }
}
