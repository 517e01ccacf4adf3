//! What the rules act on: the map, and the record of what happens on it.

use super::map::{Cell, Kind, Map};
use super::parameter::Setup;
use super::score::Score;

/// Something that happened during a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A zombie was killed on this cell.
    Kill(Cell),
    /// A victim or a hunter was bitten on this cell.
    Bite(Cell),
}

#[derive(Clone, Debug)]
pub struct Town {
    pub setup: Setup,
    pub map: Map,
    pub score: Score,
    pub events: Vec<Event>,
}

impl Town {
    pub fn new(setup: Setup, map: Map) -> Self {
        Self { setup, map, score: Score::default(), events: Vec::new() }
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
