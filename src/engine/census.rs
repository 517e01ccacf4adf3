//! Where things happen, added up over many games.

use crate::model::{Event, Game, Kind};

/// What happened on one cell by one turn limit, summed over the games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CellCounts {
    pub zombies_killed: u64,
    pub humans_bitten: u64,
    /// For each [`Kind`], the games in which it holds the cell at that limit, or held it when the
    /// game ended.
    pub holders: [u64; 3],
}

impl CellCounts {
    /// The sum wraps, since a [`Census`] keeps differences, which may be below zero.
    fn add(&mut self, other: &Self) {
        self.zombies_killed = self.zombies_killed.wrapping_add(other.zombies_killed);
        self.humans_bitten = self.humans_bitten.wrapping_add(other.humans_bitten);
        for (ours, theirs) in self.holders.iter_mut().zip(other.holders) {
            *ours = ours.wrapping_add(theirs);
        }
    }
}

/// The [`CellCounts`] of games that share a map size and their turn limits.
///
/// Cells are numbered in reading order, and limits by their position.
#[derive(Clone, Debug)]
pub struct Census {
    cells: usize,
    /// For each limit and cell, how the counts differ from those of the limit before. So a game
    /// that has ended costs nothing at its later limits.
    changes: Vec<CellCounts>,
}

impl Census {
    pub fn new(map_size: u32, limits: usize) -> Self {
        let cells = map_size.pow(2) as usize;
        Self { cells, changes: vec![CellCounts::default(); cells * limits] }
    }

    /// Adds other games.
    pub fn add(&mut self, other: &Self) {
        for (ours, theirs) in self.changes.iter_mut().zip(&other.changes) {
            ours.add(theirs);
        }
    }

    /// For each limit, the counts of each cell.
    pub fn into_counts(self) -> Vec<Vec<CellCounts>> {
        let mut counts = vec![CellCounts::default(); self.cells];
        let mut at_each_limit = Vec::new();
        for changes in self.changes.chunks(self.cells) {
            for (count, change) in counts.iter_mut().zip(changes) {
                count.add(change);
            }
            at_each_limit.push(counts.clone());
        }
        at_each_limit
    }

    /// Counts a kill on the way to a limit.
    #[inline]
    pub(super) fn count_kill(&mut self, limit: usize, cell: usize) {
        self.changes[limit * self.cells + cell].zombies_killed += 1;
    }

    #[inline]
    pub(super) fn count_bite(&mut self, limit: usize, cell: usize) {
        self.changes[limit * self.cells + cell].humans_bitten += 1;
    }

    /// Counts who holds a cell at a limit and, unless the game goes on, at all the later ones.
    #[inline]
    pub(super) fn count_holder(&mut self, limit: usize, cell: usize, kind: Kind, goes_on: bool) {
        let index = limit * self.cells + cell;
        let now = &mut self.changes[index].holders[kind as usize];
        *now = now.wrapping_add(1);
        if goes_on {
            let next = &mut self.changes[index + self.cells].holders[kind as usize];
            *next = next.wrapping_sub(1);
        }
    }

    /// Counts the kills and bites of a reference game's latest turn.
    pub(super) fn count_events(&mut self, limit: usize, game: &Game) {
        for event in game.events() {
            match *event {
                Event::Kill(cell) => self.count_kill(limit, game.map().index(cell)),
                Event::Bite(cell) => self.count_bite(limit, game.map().index(cell)),
            }
        }
    }

    /// Counts everybody in a reference game.
    pub(super) fn count_people(&mut self, limit: usize, game: &Game, goes_on: bool) {
        for (cell, kind) in game.map().people() {
            self.count_holder(limit, game.map().index(cell), kind, goes_on);
        }
    }
}
