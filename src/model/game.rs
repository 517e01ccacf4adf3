//! One game, played a turn at a time: the reference that every faster engine must equal.

use std::iter::repeat_n;

use super::original::Roster;
use super::phased::{self, Gait};
use super::{Cell, Counter, Kind, Map, Outcome, Point, Rules, Run, Score, Setup, Stream};

/// Something that happened during a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A zombie was killed on this cell.
    Kill(Cell),
    /// A victim or a hunter was bitten on this cell.
    Bite(Cell),
}

/// What the rules act on: the map, and the record of what happens on it.
#[derive(Clone, Debug)]
pub(super) struct Town {
    pub map: Map,
    pub score: Score,
    pub events: Vec<Event>,
}

impl Town {
    pub fn new(map: Map) -> Self {
        Self { map, score: Score::default(), events: Vec::new() }
    }

    /// One hunter's attack, which kills the zombies on these cells.
    pub fn attack(&mut self, zombies: &[Cell]) {
        self.score.count_attack(zombies.len());
        for &cell in zombies {
            self.map.set(cell, None);
            self.events.push(Event::Kill(cell));
        }
    }

    pub fn bite(&mut self, cell: Cell, bitten: Kind) {
        self.score.count_bite(bitten);
        self.map.set(cell, Some(Kind::Zombie));
        self.events.push(Event::Bite(cell));
    }
}

/// How a rule set plays a turn, with whatever it remembers from turn to turn.
#[derive(Clone, Debug)]
enum Procedure {
    Phased(Gait),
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
    setup: Setup,
    seed: u64,
    town: Town,
    stream: Stream,
    procedure: Procedure,
}

impl Game {
    /// Places the people at random. The commands take only seeds below 10¹⁵.
    pub fn new(setup: Setup, seed: u64) -> Self {
        let mut stream = Stream::new(&setup, seed);
        let mut map = Map::empty(setup.map_size);
        let cells = stream.deal(map.cells().collect(), setup.people() as usize);
        let kinds = Kind::ALL.map(|kind| repeat_n(kind, setup.population(kind) as usize));
        for ((cell, _), kind) in cells.into_iter().zip(kinds.into_iter().flatten()) {
            map.set(cell, Some(kind));
        }
        let procedure = match setup.rules {
            Rules::Statement => Procedure::Phased(Gait::AnyFreeCell),
            Rules::OneTry => Procedure::Phased(Gait::OneTry),
            Rules::Pursuit => Procedure::Phased(Gait::TowardsQuarry),
            Rules::Original => Procedure::Original(Roster::shuffled(&map, &mut stream)),
        };
        Self { setup, seed, town: Town::new(map), stream, procedure }
    }

    /// Plays one turn. Returns `false`, having done nothing, if the game is already decided.
    pub fn step(&mut self) -> bool {
        if self.outcome() != Outcome::Undecided {
            return false;
        }
        let Self { town, stream, procedure, .. } = self;
        town.events.clear();
        match procedure {
            Procedure::Phased(gait) => phased::play_turn(town, *gait, stream),
            Procedure::Original(roster) => {
                roster.play_turn(town, |sides| stream.next_pair()[0].pick(sides));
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
        Run { point: Point { setup: self.setup, turns }, seed: self.seed, score: self.score() }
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
        self.town.score.outcome(&self.setup)
    }

    /// The value of a counter so far.
    pub fn get(&self, counter: Counter) -> u32 {
        self.town.score.get(&self.setup, counter)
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
