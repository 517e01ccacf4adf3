//! One game, played a turn at a time: the reference that every faster engine must equal.

use super::choices::Rules;
use super::map::Map;
use super::original::Roster;
use super::parameter::Setup;
use super::phased::{self, MovePolicy};
use super::placement::place;
use super::score::{Counter, Outcome, Run, Score};
use super::setup::Point;
use super::stream::Stream;
use super::town::{Event, Town};

/// How a rule set plays a turn, with whatever it remembers from turn to turn.
#[derive(Clone, Debug)]
enum Procedure {
    Phased(MovePolicy),
    Original(Roster),
}

/// A game that can be watched turn by turn. Looking at it changes no draw.
///
/// ```
/// use zombie_sweep::{Counter, Game, Rules, Setup};
///
/// let mut game = Game::new(Setup::new(Rules::Statement, 20, 5, 20, 5)?, 1);
/// while game.get(Counter::TurnsPlayed) < 10 && game.step() {
///     println!("{}{:?}", game.map(), game.events());
/// }
/// assert_eq!(game.get(Counter::TurnsPlayed), 10);
/// # Ok::<(), zombie_sweep::SetupError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    seed: u64,
    town: Town,
    stream: Stream,
    procedure: Procedure,
}

impl Game {
    /// Places the people and the obstacles at random. The commands take only seeds below 10¹⁵.
    pub fn new(setup: Setup, seed: u64) -> Self {
        let mut stream = Stream::new(&setup, seed);
        let map = place(&setup, &mut stream);
        let procedure = match setup.rules {
            Rules::Statement => Procedure::Phased(MovePolicy::AnyFreeCell),
            Rules::OneTry => Procedure::Phased(MovePolicy::OneTry),
            Rules::Pursuit => Procedure::Phased(MovePolicy::TowardsQuarry),
            Rules::Original => Procedure::Original(Roster::shuffled(&map, &mut stream)),
        };
        Self { seed, town: Town::new(setup, map), stream, procedure }
    }

    /// Plays one turn. Returns `false`, having done nothing, if the game is already decided.
    pub fn step(&mut self) -> bool {
        if self.outcome() != Outcome::Undecided {
            return false;
        }
        let Self { town, stream, procedure, .. } = self;
        town.events.clear();
        match procedure {
            Procedure::Phased(policy) => phased::play_turn(town, *policy, stream),
            Procedure::Original(roster) => {
                roster.play_turn(town, |sides| stream.next_draw().pick(sides));
            }
        }
        town.score.count_turn();
        true
    }

    /// Plays on until the game is decided or has had `turns` turns in all, and returns its row.
    /// A game that is already past that limit is returned as it stands.
    pub fn play_until(&mut self, turns: u32) -> Run {
        while self.town.score.turns_played < turns && self.step() {}
        let turns = turns.max(self.town.score.turns_played);
        Run { point: Point { setup: self.town.setup, turns }, seed: self.seed, score: self.score() }
    }

    /// Who stands where.
    pub fn map(&self) -> &Map {
        &self.town.map
    }

    /// The kills and bites of the latest turn, in order.
    pub fn events(&self) -> &[Event] {
        &self.town.events
    }

    /// Who has won so far, if anybody.
    pub fn outcome(&self) -> Outcome {
        self.town.score.outcome(&self.town.setup)
    }

    /// The value of a counter so far.
    pub fn get(&self, counter: Counter) -> u32 {
        self.town.score.get(&self.town.setup, counter)
    }

    pub(crate) fn score(&self) -> Score {
        self.town.score
    }
}

/// How many words a game takes from its stream, which is the least that any engine must draw.
pub fn words_drawn(setup: Setup, seed: u64, turns: u32) -> u64 {
    let (mut game, mut stream, mut words) = (Game::new(setup, seed), Stream::new(&setup, seed), 0);
    game.play_until(turns);
    while stream != game.stream {
        stream.next_pair();
        words += 1;
    }
    words
}
