//! The rest of a turn where movers are few: each zombie looks around, and the map is not scanned.

use fearless_simd::Simd;

use super::game::Game;
use super::sorting::Sorter;
use crate::engine::tuned::deck::{Deck, Scratch};
use crate::engine::tuned::grid::{FREE, Grid, HUNTER, VICTIM, ZOMBIE};
use crate::engine::tuned::layout::{Layout, Spot};
use crate::engine::tuned::mask::NeighbourMask;
use crate::engine::tuned::vectors::vectorized;
use crate::model::Counter;

pub struct Lookout {
    most_movers: usize,
    /// The zombies that may have a human among their 8 neighbours.
    alert: Deck,
    /// The humans who have a zombie among theirs, in reading order.
    threatened: Vec<Spot>,
    /// The next movers, in no order.
    next: Deck,
    sorter: Sorter,
}

impl Lookout {
    pub fn new(layout: &Layout) -> Self {
        let cells = layout.spots.len();
        Self {
            most_movers: 6 + cells / 50,
            alert: Deck::new(cells),
            threatened: Vec::new(),
            next: Deck::new(cells),
            sorter: Sorter::new(layout),
        }
    }

    /// Whether looking around is quicker than a scan, after this many moves.
    #[inline(always)]
    pub fn suits(&self, movers: usize) -> bool {
        movers <= self.most_movers
    }

    /// Plays what follows the moves, and finds the next movers.
    #[inline(always)]
    pub fn finish_turn(
        &mut self,
        simd: impl Simd,
        grid: &mut Grid,
        game: &mut Game,
        scratch: &mut Scratch,
    ) {
        // In most turns nobody meets, and the same people move again.
        self.sorter.sort(simd, game.origin, &mut game.moved, &mut game.movers);
        // The spots past the end of the deck can only raise a false alarm.
        let (fours, mut anybody_meets) = (game.movers.len().div_ceil(4), false);
        for four in &game.movers.room().as_chunks::<4>().0[..fours] {
            anybody_meets |= grid.any_zombie_near_human(four);
        }
        let left = |counter| game.score.get(&game.setup, counter) as usize;
        if anybody_meets {
            vectorized!(simd, self.fight(simd, grid, game, scratch));
        } else if game.movers.len() > left(Counter::ZombiesLeft) + left(Counter::HuntersLeft) {
            // The victims who fled are calm again.
            game.movers.retain(|spot| grid.get(spot) != VICTIM);
        }
    }

    /// Settles the attacks and bites, and lists the next movers anew.
    #[inline(always)]
    fn fight(&mut self, simd: impl Simd, grid: &mut Grid, game: &mut Game, scratch: &mut Scratch) {
        self.alert.fill_with_few(
            game.movers.spots(),
            #[inline(always)]
            |spot| grid.any_zombie_near_human(&[spot]),
        );
        self.find_threatened(simd, grid);
        scratch.deck.fill_with_few(&self.threatened, |human| grid.get(human) == HUNTER);
        let mut has_changed = !scratch.deck.is_empty();
        if has_changed {
            game.hunt(simd, grid, scratch);
        }
        self.next.fill(game.movers.spots(), |spot| !matches!(grid.get(spot), FREE | VICTIM));

        let bitten = &mut scratch.deck;
        bitten.fill_with_few(
            &self.threatened,
            #[inline(always)]
            |human| !grid.zombies_around(simd, human).and(NeighbourMask::FOUR).is_empty(),
        );
        if !bitten.is_empty() {
            has_changed = true;
            self.threatened.retain(|&human| grid.get(human) == VICTIM);
            game.bite(simd, grid, bitten);
            for &victim in &self.threatened {
                self.next.push_if(victim, grid.get(victim) == ZOMBIE);
            }
        }

        if has_changed {
            self.alert.retain(|spot| grid.get(spot) == ZOMBIE);
            bitten.spots().iter().for_each(|&zombie| self.alert.push_if(zombie, true));
            self.find_threatened(simd, grid);
        }
        for &human in &self.threatened {
            self.next.push_if(human, grid.get(human) == VICTIM);
        }
        self.sorter.sort(simd, game.origin, &mut self.next, &mut game.movers);
    }

    #[inline(always)]
    fn find_threatened(&mut self, simd: impl Simd, grid: &Grid) {
        self.threatened.clear();
        for &zombie in self.alert.spots() {
            for &human in grid.humans_around(simd, zombie).and(NeighbourMask::EIGHT).members() {
                self.threatened.push(grid.layout.original(grid.beside(zombie, human)));
            }
        }
        if self.threatened.len() > 1 {
            self.threatened.sort_unstable();
            self.threatened.dedup();
        }
    }
}
