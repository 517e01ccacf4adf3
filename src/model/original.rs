//! A turn of the `original` rules: what the exercise's own program does, quirks included.

use super::map::{Cell, Direction, Kind, Map, ORTHOGONAL};
use super::parameter::Setup;
use super::stream::Stream;
use super::town::Town;
use super::value::{Chance, MILLION};

const RIGHT: Direction = (1, 0);
const LEFT: Direction = (-1, 0);
const DOWN: Direction = (0, 1);
const UP: Direction = (0, -1);

/// The steps that each draw stands for. Only hunters draw past the first four.
pub const WALKS: [&[Direction]; 8] =
    [&[RIGHT], &[LEFT], &[DOWN], &[UP], &[RIGHT, DOWN], &[LEFT, UP], &[RIGHT, UP], &[LEFT, DOWN]];

/// The ordered list of people that lasts from turn to turn.
///
/// A removal leaves a gap until the turn ends, and each cell knows its entry, so that a turn
/// costs no more than the map.
#[derive(Clone, Debug)]
pub struct Roster {
    entries: Vec<Option<Cell>>,
    /// For each occupied cell, in reading order, its index in `entries`.
    indices: Vec<usize>,
}

impl Roster {
    pub fn shuffled(map: &Map, stream: &mut Stream) -> Self {
        let people = stream.shuffle(map.people().collect());
        Self::new(map, people.into_iter().map(|((cell, _), _)| cell))
    }

    fn new(map: &Map, cells: impl Iterator<Item = Cell>) -> Self {
        let mut roster = Self { entries: Vec::new(), indices: vec![0; map.size().pow(2) as usize] };
        cells.for_each(|cell| roster.append(map, cell));
        roster
    }

    /// Plays a turn. `roll(n)` draws a number below n.
    pub fn play_turn(&mut self, town: &mut Town, mut roll: impl FnMut(usize) -> usize) {
        let Setup { kill_limit, kill_chance, bite_chance, .. } = town.setup;
        self.pass(town, Kind::Hunter, |roster, town, hunter| {
            let hunter = roster.walk(&mut town.map, hunter, WALKS[roll(8)]);
            let mut zombies = roster.adjacent(&town.map, hunter, |kind| kind == Kind::Zombie);
            zombies.truncate(kill_limit as usize);
            zombies.retain(|_| succeeds(kill_chance, &mut roll));
            let cells: Vec<Cell> = zombies.iter().map(|&(_, cell, _)| cell).collect();
            town.attack(&cells);
            zombies.into_iter().map(|(index, ..)| index).collect()
        });
        self.pass(town, Kind::Victim, |roster, town, victim| {
            if town.map.touches_zombie(victim, &ORTHOGONAL) {
                roster.walk(&mut town.map, victim, WALKS[roll(4)]);
            }
            Vec::new()
        });
        self.pass(town, Kind::Zombie, |roster, town, zombie| {
            let zombie = roster.walk(&mut town.map, zombie, WALKS[roll(4)]);
            let mut humans = roster.adjacent(&town.map, zombie, |kind| kind != Kind::Zombie);
            humans.retain(|_| succeeds(bite_chance, &mut roll));
            for &(_, cell, kind) in &humans {
                town.bite(cell, kind);
                roster.append(&town.map, cell);
            }
            humans.into_iter().map(|(index, ..)| index).collect()
        });
        *self = Self::new(&town.map, self.cells());
    }

    /// Lets everybody of one kind act, in list order. `act` returns the entries to remove.
    fn pass(
        &mut self,
        town: &mut Town,
        kind: Kind,
        mut act: impl FnMut(&mut Self, &mut Town, Cell) -> Vec<usize>,
    ) {
        // The program closes each gap without adjusting its index, so every removal from before
        // the actor makes the pass skip one of the people after it.
        let mut to_skip = 0;
        let mut index = 0;
        while let Some(&entry) = self.entries.get(index) {
            match entry {
                Some(_) if to_skip > 0 => to_skip -= 1,
                Some(cell) if town.map.get(cell) == Some(kind) => {
                    for removed in act(self, town, cell) {
                        self.entries[removed] = None;
                        to_skip += usize::from(removed < index);
                    }
                }
                _ => {}
            }
            index += 1;
        }
    }

    /// Tries each step in turn, and returns where the person ends up.
    fn walk(&mut self, map: &mut Map, start: Cell, steps: &[Direction]) -> Cell {
        let index = self.indices[map.index(start)];
        let mut cell = start;
        for &(dx, dy) in steps {
            let aim = map.neighbour(cell, (dx, dy)).or_else(|| map.neighbour(cell, (-dx, -dy)));
            if let Some(next) = aim.filter(|&next| map.is_free(next)) {
                map.move_person(cell, next);
                cell = next;
            }
        }
        self.entries[index] = Some(cell);
        self.indices[map.index(cell)] = index;
        cell
    }

    /// The wanted people among a cell's 4 neighbours, with their indices, in list order.
    fn adjacent(
        &self,
        map: &Map,
        cell: Cell,
        wanted: fn(Kind) -> bool,
    ) -> Vec<(usize, Cell, Kind)> {
        let person = |next| Some((self.indices[map.index(next)], next, map.get(next)?));
        let people = map.neighbours(cell, &ORTHOGONAL).filter_map(person);
        let mut people: Vec<_> = people.filter(|&(.., kind)| wanted(kind)).collect();
        people.sort_unstable_by_key(|&(index, ..)| index);
        people
    }

    fn append(&mut self, map: &Map, cell: Cell) {
        self.indices[map.index(cell)] = self.entries.len();
        self.entries.push(Some(cell));
    }

    fn cells(&self) -> impl Iterator<Item = Cell> {
        self.entries.iter().flatten().copied()
    }
}

/// What is certain takes no draw.
fn succeeds(chance: Chance, roll: &mut impl FnMut(usize) -> usize) -> bool {
    chance == Chance::CERTAIN || roll(MILLION as usize) < chance.0 as usize
}

#[cfg(test)]
mod tests;
