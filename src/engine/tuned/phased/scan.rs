//! The rest of a turn where people are many: the whole map is read as bitboards.

use fearless_simd::prelude::*;

use super::bitboard::{Bitboard, Block, RowShifts, list};
use super::fights::Fights;
use super::game::Game;
use crate::engine::tuned::deck::Deck;
use crate::engine::tuned::grid::{Grid, people_in};
use crate::engine::tuned::layout::{Layout, Spot};
use crate::engine::tuned::referee::Referee;
use crate::engine::tuned::vectors::vectorized;
use crate::model::Panic;

pub struct Scan {
    /// How many blocks the map takes, and how many words of 64 cells.
    blocks: u8,
    words: usize,
    shifts: RowShifts,
    /// The map without its border.
    cells: Bitboard,
    /// On a torus, each spot of the border and the cell that it shows.
    copies: Vec<(Spot, Spot)>,

    zombies: Bitboard,
    // These two are read once a turn, so they may include people who have since been bitten.
    humans: Bitboard,
    hunters: Bitboard,

    // What follows from those three.
    attackers: Bitboard,
    bitten: Bitboard,
    movers: Bitboard,
    /// The cells that a zombie might step to.
    steps: Bitboard,
}

/// Whether a survey found any.
struct Found {
    attackers: bool,
    bitten: bool,
}

impl Scan {
    /// It reads the first `span` bytes of a map.
    pub fn new(layout: &Layout, span: usize) -> Box<Self> {
        let mut scan = Box::new(Self {
            blocks: Bitboard::blocks(span),
            words: span.div_ceil(64),
            shifts: RowShifts::new(layout.stride),
            cells: Bitboard::EMPTY,
            copies: layout.copies(),
            zombies: Bitboard::EMPTY,
            humans: Bitboard::EMPTY,
            hunters: Bitboard::EMPTY,
            attackers: Bitboard::EMPTY,
            bitten: Bitboard::EMPTY,
            movers: Bitboard::EMPTY,
            steps: Bitboard::EMPTY,
        });
        layout.spots.iter().for_each(|&spot| scan.cells.insert(spot));
        scan
    }

    #[inline(always)]
    pub fn find_first_movers(&mut self, simd: impl Simd, grid: &Grid, game: &mut Game) {
        self.read(simd, grid, game.origin, true);
        self.survey(simd);
        self.list_movers(simd, game);
    }

    /// Plays what follows the moves, and finds the next movers.
    #[inline(always)]
    pub fn finish_turn(
        &mut self,
        simd: impl Simd,
        grid: &mut Grid,
        game: &mut Game,
        fights: &mut Fights,
        referee: &mut Referee,
    ) {
        let origin = game.origin;
        self.read(simd, grid, origin, true);
        let mut found = self.survey(simd);
        if found.attackers {
            self.list(simd, &self.attackers, origin, &mut fights.people.deck);
            fights.hunt(simd, grid, game, referee.casualties());
            self.read(simd, grid, origin, false);
            found = self.survey(simd);
        }
        if found.bitten {
            self.list(simd, &self.bitten, origin, &mut fights.people.deck);
            fights.bite(simd, grid, game, referee.casualties());
            self.read(simd, grid, origin, false);
            self.survey(simd);
        }
        self.list_movers(simd, game);
    }

    #[inline(always)]
    fn list_movers(&mut self, simd: impl Simd, game: &mut Game) {
        if game.setup.panic == Panic::OwnMove {
            vectorized!(simd, self.add_victims_within_a_step(simd));
        }
        self.list(simd, &self.movers, game.origin, &mut game.movers);
    }

    /// Adds to the movers the victims who may have a zombie near once that has taken its step.
    #[inline(always)]
    fn add_victims_within_a_step(&mut self, simd: impl Simd) {
        for block in 0..self.blocks {
            let [beside_zombie, _] = self.zombies.neighbours(simd, block, &self.shifts);
            self.steps.set_block(block, beside_zombie & self.cells.block(simd, block));
        }
        for &(copy, cell) in &self.copies {
            self.steps.insert_if(copy, self.steps.contains(cell));
        }
        for block in 0..self.blocks {
            let [_, near_step] = self.steps.neighbours(simd, block, &self.shifts);
            let humans = self.humans.block(simd, block) & self.cells.block(simd, block);
            self.movers.set_block(block, self.movers.block(simd, block) | humans & near_step);
        }
    }

    /// Reads the zombies from the map, and the humans if asked.
    #[inline(always)]
    fn read(&mut self, simd: impl Simd, grid: &Grid, origin: Spot, with_humans: bool) {
        let map = grid.from(origin).as_chunks::<32>().0.as_chunks::<2>().0;
        for (word, halves) in map[..self.words.min(Bitboard::WORDS)].iter().enumerate() {
            for (half, cells) in halves.iter().enumerate() {
                let [zombies, humans, hunters] = people_in(simd, cells);
                self.zombies.set_half_word(word, half, zombies);
                if with_humans {
                    self.humans.set_half_word(word, half, humans);
                    self.hunters.set_half_word(word, half, hunters);
                }
            }
        }
    }

    #[inline(always)]
    fn survey<S: Simd>(&mut self, simd: S) -> Found {
        let [mut any_attackers, mut any_bitten] = [Block::splat(simd, 0); 2];
        for block in 0..self.blocks {
            let [beside_zombie, near_zombie] = self.zombies.neighbours(simd, block, &self.shifts);
            let cells = self.cells.block(simd, block);
            let zombies = self.zombies.block(simd, block) & cells;
            let humans = self.humans.block(simd, block) & cells;
            let hunters = self.hunters.block(simd, block) & cells;

            let (attackers, bitten) = (hunters & near_zombie, humans & beside_zombie);
            self.attackers.set_block(block, attackers);
            self.bitten.set_block(block, bitten);
            self.movers.set_block(block, zombies | hunters | humans & near_zombie);
            (any_attackers, any_bitten) = (any_attackers | attackers, any_bitten | bitten);
        }
        Found {
            attackers: any_attackers.simd_eq(0).any_false(),
            bitten: any_bitten.simd_eq(0).any_false(),
        }
    }

    #[inline(always)]
    fn list(&self, simd: impl Simd, board: &Bitboard, origin: Spot, deck: &mut Deck) {
        list(simd, board, self.blocks, origin, deck);
    }
}
