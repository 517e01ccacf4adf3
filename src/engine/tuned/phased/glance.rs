//! The rest of a turn on a map of at most 128 spots: a scan whose bitboards are single numbers.
//!
//! They stay in registers, where those of `scan` must wait for memory between one step and the
//! next. On so small a map that wait would be much of a turn.

use fearless_simd::prelude::*;
use fearless_simd::u32x8;

use super::bitboard::list_byte;
use super::fights::Fights;
use super::game::Game;
use crate::engine::tuned::deck::Deck;
use crate::engine::tuned::grid::{Grid, people_in};
use crate::engine::tuned::layout::{Layout, Spot};
use crate::engine::tuned::referee::Referee;
use crate::model::Panic;

/// Bit n stands for spot n of a map.
type Board = u128;

pub struct Glance {
    /// The map without its border.
    cells: Board,
    stride: u8,
    /// How many of a board's bytes can hold anybody.
    bytes: usize,
}

struct People {
    zombies: Board,
    humans: Board,
    hunters: Board,
}

impl Glance {
    /// None unless the map has walls, and nobody can stand past the first 128 spots.
    pub fn new(layout: &Layout, span: usize) -> Option<Self> {
        let spots = layout.spots.iter().take_while(|&&spot| (spot as usize) < span);
        (!layout.wraps && span <= Board::BITS as usize && layout.stride < 64).then(|| Self {
            cells: spots.fold(0, |cells, spot| cells | 1 << spot),
            stride: layout.stride as u8,
            bytes: span.div_ceil(8),
        })
    }

    /// Plays what follows the moves, and finds the next movers.
    #[inline(always)]
    pub fn finish_turn(
        &self,
        simd: impl Simd,
        grid: &mut Grid,
        game: &mut Game,
        fights: &mut Fights,
        referee: &mut Referee,
    ) {
        let origin = game.origin;
        let mut people = self.read(simd, grid, origin);
        let attackers = people.hunters & self.near(people.zombies);
        if attackers != 0 {
            list_few(attackers, origin, &mut fights.people.deck);
            fights.hunt(simd, grid, game, referee.casualties());
            people.zombies = self.read(simd, grid, origin).zombies;
        }
        let bitten = people.humans & self.beside(people.zombies);
        if bitten != 0 {
            list_few(bitten, origin, &mut fights.people.deck);
            fights.bite(simd, grid, game, referee.casualties());
            people.zombies = self.read(simd, grid, origin).zombies;
        }
        let mut feared = people.zombies;
        if game.setup.panic == Panic::OwnMove {
            feared |= self.beside(feared) & self.cells;
        }
        let movers = people.zombies | people.hunters | people.humans & self.near(feared);
        self.list(simd, movers, origin, &mut game.movers);
    }

    #[inline(always)]
    fn read(&self, simd: impl Simd, grid: &Grid, origin: Spot) -> People {
        let mut people = People { zombies: 0, humans: 0, hunters: 0 };
        for (index, cells) in grid.from(origin).as_chunks::<32>().0[..4].iter().enumerate() {
            let [zombies, humans, hunters] = people_in(simd, cells);
            people.zombies |= Board::from(zombies) << (32 * index);
            people.humans |= Board::from(humans) << (32 * index);
            people.hunters |= Board::from(hunters) << (32 * index);
        }
        // The next seat's map may begin within these 128 bytes.
        People {
            zombies: people.zombies & self.cells,
            humans: people.humans & self.cells,
            hunters: people.hunters & self.cells,
        }
    }

    /// The spots above and below those of a board.
    #[inline(always)]
    fn vertical(&self, board: Board) -> Board {
        // The remainder changes nothing, but tells the compiler that the shift is a short one.
        let stride = self.stride % 64;
        board << stride | board >> stride
    }

    /// The 4 neighbours of a board's spots.
    #[inline(always)]
    fn beside(&self, board: Board) -> Board {
        board << 1 | board >> 1 | self.vertical(board)
    }

    /// A board's spots and their 8 neighbours.
    #[inline(always)]
    fn near(&self, board: Board) -> Board {
        let column = board | self.vertical(board);
        column | column << 1 | column >> 1
    }

    /// Makes the deck hold a board's spots in reading order, with no branch on how many they are.
    #[inline(always)]
    fn list(&self, simd: impl Simd, board: Board, origin: Spot, deck: &mut Deck) {
        // Counting in a byte spares the loop its bounds checks.
        let (room, mut len) = (&mut deck.room()[..256 + 8], 0_u8);
        let mut start = u32x8::splat(simd, origin);
        for &byte in &board.to_le_bytes()[..self.bytes] {
            len += list_byte(byte, start, &mut room[len.into()..]) as u8;
            start += 8;
        }
        deck.set_len(len.into());
    }
}

/// As [`Glance::list`], for a board that has few spots.
#[inline(always)]
fn list_few(mut board: Board, origin: Spot, deck: &mut Deck) {
    deck.set_len(0);
    while board != 0 {
        deck.push_if(origin + board.trailing_zeros(), true);
        board &= board - 1;
    }
}
