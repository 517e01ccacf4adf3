//! Recalls what was played before, from one file or many, in the order of the plan.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::atomic::AtomicBool;

use super::results::Results;
use crate::engine::{Job, check};
use crate::error::Error;
use crate::model::{Outcome, Run, Score, Setup};
use crate::plan::Plan;
use crate::table::decode::Rows;
use crate::work::Task;

/// Each sorted stretch of a file needs a reader of its own. The games of any further ones are
/// played again.
const MOST_STRETCHES: usize = 4096;

/// Items in the ascending order of their keys.
pub type Sorted<'a, T> = Box<dyn Iterator<Item = Result<T, Error>> + Send + 'a>;

/// Several sorted sources, read as one.
pub struct Merged<'a, K, T> {
    sources: Vec<Source<'a, T>>,
    /// The key of each source's next item, with the source's index. The least comes first.
    queue: BinaryHeap<Reverse<(K, usize)>>,
    key_of: fn(&T) -> K,
    stop: &'a AtomicBool,
}

struct Source<'a, T> {
    next: Option<T>,
    rest: Sorted<'a, T>,
}

impl<'a, K: Ord + Copy, T> Merged<'a, K, T> {
    pub fn new(
        sources: Vec<Sorted<'a, T>>,
        key_of: fn(&T) -> K,
        stop: &'a AtomicBool,
    ) -> Result<Self, Error> {
        let sources = sources.into_iter().map(|rest| Source { next: None, rest }).collect();
        let mut merged = Self { sources, queue: BinaryHeap::new(), key_of, stop };
        for index in 0..merged.sources.len() {
            merged.advance(index)?;
        }
        Ok(merged)
    }

    /// Takes the next item that has this key, if there is one. Items with a smaller key are passed
    /// over: they were used before an interruption.
    pub fn take(&mut self, wanted: K) -> Result<Option<T>, Error> {
        while let Some(&Reverse((key, index))) = self.queue.peek()
            && key <= wanted
        {
            self.queue.pop();
            let item = self.advance(index)?;
            if key == wanted {
                return Ok(item);
            }
            check(self.stop)?;
        }
        Ok(None)
    }

    /// Moves a source on by one item, and returns the item that was its next.
    fn advance(&mut self, index: usize) -> Result<Option<T>, Error> {
        let source = &mut self.sources[index];
        let following = source.rest.next().transpose()?;
        if let Some(item) = &following {
            self.queue.push(Reverse(((self.key_of)(item), index)));
        }
        Ok(std::mem::replace(&mut source.next, following))
    }
}

/// Stored rows of runs, which are looked up game by game.
pub struct StoredRuns<'a> {
    /// A game is a setup and a seed. It has a row for each turn limit.
    rows: Merged<'a, (Setup, u64), Run>,
    /// The rows of the game that was asked for last.
    game: Vec<Run>,
}

impl<'a> StoredRuns<'a> {
    pub fn new(sources: Vec<Sorted<'a, Run>>, task: &Task<'a>) -> Result<Self, Error> {
        let rows = Merged::new(sources, |run| (run.point.setup, run.seed), task.stop)?;
        Ok(Self { rows, game: Vec::new() })
    }

    /// The runs that earlier results have stored, in the order and with the labels of `plan`.
    pub fn of(results: Option<&Results>, plan: &'a Plan, task: &Task<'a>) -> Result<Self, Error> {
        // Rows without their peaks cannot stand in for rows with them.
        let usable = results.filter(|results| results.plan.record().peak == plan.record().peak);
        let sources = match usable {
            Some(results) => sorted_sources(results, plan, task)?,
            None => Vec::new(),
        };
        Self::new(sources, task)
    }

    /// Appends a game's score at each of its turn limits, if the stored rows tell them all.
    pub fn recall(&mut self, job: &Job, scores: &mut Vec<Score>) -> Result<bool, Error> {
        self.game.clear();
        while let Some(run) = self.rows.take((job.setup, job.seed))? {
            self.game.push(run);
        }
        let Some(&last) = self.game.last() else { return Ok(false) };
        let length_before = scores.len();
        let mut stored = self.game.iter().peekable();
        for &turns in job.limits {
            // The rows at earlier limits are skipped.
            while stored.next_if(|run| run.point.turns < turns).is_some() {}
            match stored.peek() {
                Some(run) if run.point.turns == turns => scores.push(run.score),
                // A game that has been decided has the same row at every later limit.
                _ if last.outcome() != Outcome::Undecided && last.score.turns_played <= turns => {
                    scores.push(last.score);
                }
                _ => {
                    scores.truncate(length_before);
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }
}

/// The stored runs with the plan's own labels for their scenarios and maps. If the plan has put
/// those in another order, the file is read as several stretches, each of which is still sorted.
fn sorted_sources<'a>(
    results: &Results,
    plan: &'a Plan,
    task: &Task,
) -> Result<Vec<Sorted<'a, Run>>, Error> {
    let Some(rows) = results.runs()? else { return Ok(Vec::new()) };
    if plan.record().labels == results.plan.record().labels {
        return Ok(vec![Box::new(rows)]);
    }
    if plan.keeps_order_of(&results.plan) {
        return Ok(vec![relabelled(rows, plan)]);
    }
    let mut sources = Vec::new();
    for stretch in sorted_stretches(rows, plan, results.totals().runs(), task)? {
        let Some(mut rows) = results.runs()? else { break };
        rows.seek(stretch.first_byte)?;
        sources.push(relabelled(rows.first(stretch.rows), plan));
    }
    Ok(sources)
}

fn relabelled(rows: Rows<Run>, plan: &Plan) -> Sorted<'_, Run> {
    let relabel = |mut run: Run| {
        run.point.setup = plan.adopt(run.point.setup)?;
        Some(run)
    };
    Box::new(rows.filter_map(move |run| run.map(relabel).transpose()))
}

/// Rows of a file that follow each other.
struct Stretch {
    first_byte: u64,
    rows: u64,
}

/// Cuts a file of `count` rows wherever a row comes earlier in the plan than the one before it.
fn sorted_stretches(
    mut rows: Rows<Run>,
    plan: &Plan,
    count: u64,
    task: &Task,
) -> Result<Vec<Stretch>, Error> {
    let mut stretches: Vec<Stretch> = Vec::new();
    let mut previous = None;
    for done in 0..count {
        task.check()?;
        task.advance("rows", done, count);
        let first_byte = rows.byte();
        let Some(run) = rows.next().transpose()? else { break };
        let setup = plan.adopt(run.point.setup);
        match stretches.last_mut() {
            Some(stretch) if setup >= previous => stretch.rows += 1,
            _ => stretches.push(Stretch { first_byte, rows: 1 }),
        }
        previous = setup;
        if stretches.len() > MOST_STRETCHES {
            stretches.pop();
            break;
        }
    }
    Ok(stretches)
}
