//! Checks `runs.csv`: each row is the one that the sweep asks for next, and some are played again.

use std::sync::atomic::AtomicBool;

use super::sample::{Cost, Sample};
use super::{Replayed, Verifier};
use crate::engine::{Engine, Job};
use crate::error::Error;
use crate::folder::names::RUNS;
use crate::folder::{Folder, Results};
use crate::model::{Counter, Outcome, Point, Run, Score};
use crate::table::decode::Rows;

/// Chosen games wait until there are this many for each thread, or this many rows in all.
const GAMES_PER_THREAD: usize = 128;
const WAITING_ROWS: usize = 100_000;

impl Verifier<'_> {
    pub(super) fn runs(
        self,
        folder: &Folder,
        results: &Results,
        rows: Rows<Run>,
        cost: Cost,
    ) -> Result<Replayed, Error> {
        // Every game is recalled, so the engine only sets the size of the chunks.
        let (sample, engine) = match self.all {
            true => (Sample::ALL, Engine::Reference),
            false => (Sample::new(cost.games, cost.work), Engine::Auto),
        };
        let mut reader = Reader {
            counters: results.columns().counters,
            rows,
            sample,
            games: 0,
            waiting: Vec::new(),
            replayed: 0,
        };
        self.run_again(folder, results, engine, &mut |job, scores| {
            reader.recall(job, scores, self.task.stop)?;
            Ok(true)
        })?;
        reader.replay(self.task.stop)?;
        if reader.rows.next().transpose()?.is_some() {
            return Err(reader.fault(reader.rows.line(), "is a row too many"));
        }
        Ok(Replayed { file: RUNS, rows: reader.replayed, of: results.manifest.totals.runs() })
    }
}

struct Reader {
    counters: &'static [Counter],
    rows: Rows<Run>,
    sample: Sample,
    /// How many games have been read.
    games: u64,
    /// The chosen games that have yet to be replayed.
    waiting: Vec<Game>,
    replayed: u64,
}

struct Game {
    first_line: u64,
    runs: Vec<Run>,
}

impl Reader {
    /// Appends a game's scores, which must be the very next rows.
    fn recall(
        &mut self,
        job: &Job,
        scores: &mut Vec<Score>,
        stop: &AtomicBool,
    ) -> Result<(), Error> {
        let first_line = self.rows.line() + 1;
        let length_before = scores.len();
        for (line, &turns) in (first_line..).zip(job.limits) {
            scores.push(self.take(line, Point { setup: job.setup, turns }, job.seed)?);
        }
        let own = &scores[length_before..];
        if let Some(index) = own.windows(2).position(|pair| !can_follow(job, pair[0], pair[1])) {
            let line = first_line + index as u64 + 1;
            return Err(self.fault(line, "cannot be the same game as the line before"));
        }
        if self.sample.contains(self.games) {
            self.waiting.push(Game { first_line, runs: job.runs(own).collect() });
            if self.waiting.len() >= GAMES_PER_THREAD * rayon::current_num_threads()
                || self.waiting.len() * own.len() >= WAITING_ROWS
            {
                self.replay(stop)?;
            }
        }
        self.games += 1;
        Ok(())
    }

    /// The score of the next row, which must be this point's and this seed's.
    fn take(&mut self, line: u64, point: Point, seed: u64) -> Result<Score, Error> {
        let found = match self.rows.next().transpose()? {
            Some(run) if (run.point, run.seed) == (point, seed) => return Ok(run.score),
            Some(run) => format!("is seed {} of {}", run.seed, run.point),
            None => "is missing".to_owned(),
        };
        Err(self.fault(line, &format!("{found}\nthe plan has seed {seed} of {point} there")))
    }

    /// Plays the games that are waiting again, and compares their rows.
    fn replay(&mut self, stop: &AtomicBool) -> Result<(), Error> {
        let games = std::mem::take(&mut self.waiting);
        let limits_of = |game: &Game| game.runs.iter().map(|run| run.point.turns).collect();
        let limits: Vec<Vec<u32>> = games.iter().map(limits_of).collect();
        let mut jobs = Vec::new();
        for (game, limits) in games.iter().zip(&limits) {
            let Run { point, seed, .. } = game.runs[0];
            jobs.push(Job { setup: point.setup, seed, limits });
        }
        let scores = Engine::Reference.play_on_all_threads(&jobs, stop)?;
        let stored = games.iter().flat_map(|game| (game.first_line..).zip(&game.runs));
        for ((line, run), score) in stored.zip(scores) {
            let again = Run { score, ..*run };
            if let Some(&counter) = self.counters.iter().find(|&&c| run.get(c) != again.get(c)) {
                let (found, right) = (run.get(counter), again.get(counter));
                let what = format!("has {found} for {counter}, but playing it again gives {right}");
                return Err(self.fault(line, &what));
            }
            self.replayed += 1;
        }
        Ok(())
    }

    fn fault(&self, line: u64, what: &str) -> Error {
        Error::damaged(self.rows.path(), format!("line {line} {what}"))
    }
}

/// Whether `later` can be the same game as `earlier`. A decided game is the same at every later
/// limit, and the tallies rely on that without checking it.
fn can_follow(job: &Job, earlier: Score, later: Score) -> bool {
    earlier == later || earlier.outcome(&job.setup) == Outcome::Undecided
}
