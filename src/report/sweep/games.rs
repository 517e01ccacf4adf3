//! Picks a few example games out of the runs as they go by.

use crate::model::{Counter, Outcome, Run};
use crate::ordering::Orderable;
use crate::report::command::Command;
use crate::report::scoreboard::{command, verdict};

/// A typical game is the median of at most this many of its point's first seeds.
const MOST_CANDIDATES: usize = 20_000;

#[derive(Default)]
pub struct ExampleGames {
    longest: Option<Run>,
    /// The games of the setup that is being read, each at its last limit so far.
    current: Vec<Run>,
    /// The games of the setup whose outcome is most in doubt.
    closest: Vec<Run>,
}

fn length(run: &Run) -> u32 {
    run.get(Counter::TurnsPlayed)
}

/// How near the games are to a toss-up, and to break ties, how long they last.
fn interest(games: &[Run]) -> (f64, f64) {
    let mean = |figure: fn(&Run) -> f64| games.iter().map(figure).sum::<f64>() / games.len() as f64;
    let wins = mean(|run| if run.outcome() == Outcome::HumansWin { 1.0 } else { 0.0 });
    (wins.min(1.0 - wins), mean(|run| length(run).into()))
}

impl ExampleGames {
    /// Takes the next row of `runs.csv`.
    pub fn add(&mut self, run: Run) {
        if self.longest.is_none_or(|longest| length(&run) > length(&longest)) {
            self.longest = Some(run);
        }
        if self.current.last().is_some_and(|last| last.point.setup != run.point.setup) {
            self.close_setup();
        }
        // A game has a row for each turn limit, and only its last row is kept.
        self.current.pop_if(|last| last.seed == run.seed);
        if self.current.len() < MOST_CANDIDATES {
            self.current.push(run);
        }
    }

    fn close_setup(&mut self) {
        if self.closest.is_empty() || interest(&self.current) > interest(&self.closest) {
            std::mem::swap(&mut self.current, &mut self.closest);
        }
        self.current.clear();
    }

    /// A game of median length for each outcome, and the longest of all.
    pub fn commands(mut self) -> Vec<Command> {
        self.close_setup();
        self.closest.order_by_key(length);
        let names = ["A typical win", "A typical defeat", "A typical stalemate"];
        let typical = Outcome::ALL.into_iter().zip(names).map(|(outcome, name)| {
            let games: Vec<_> =
                self.closest.iter().filter(|run| run.outcome() == outcome).collect();
            (name, games.get(games.len() / 2).map(|&&run| run))
        });
        let games = typical.chain([("The longest game", self.longest)]);
        let describe = |name, run: Run| Command {
            purpose: format!("{name}: {}", verdict(&run).to_lowercase()),
            line: format!("{} --watch", command(&run.point, run.seed)),
        };
        games.filter_map(|(name, run)| Some(describe(name, run?))).collect()
    }
}
