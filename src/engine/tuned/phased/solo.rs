//! The moves of one sparse game under `one-try`, played without the tape.

use fearless_simd::Simd;

use super::game::Game;
use super::steps::{Steps, Tries};
use crate::engine::tuned::World;
use crate::engine::tuned::deck::Card;
use crate::engine::tuned::grid::{FREE, Grid, after};
use crate::engine::tuned::vectors::vectorized;
use crate::model::{Edges, Panic};

pub struct Solo(Tries);

impl Solo {
    /// None unless a move looks at one neighbour only, and writes to no copies.
    pub fn new(steps: &Steps, world: World) -> Option<Self> {
        let suits = world.edges == Edges::Walls && world.panic == Panic::TurnStart;
        steps.tries.filter(|_| suits).map(Self)
    }

    /// Plays all the moves of the game's turn, and notes where they end.
    #[inline(always)]
    pub fn play_moves(&self, simd: impl Simd, grid: &mut Grid, game: &mut Game, hand: &mut [Card]) {
        vectorized!(simd, {
            let count = game.deal(game.movers_left(), hand);
            let mut grid = grid.walled();
            game.moved.set_len(count);
            for (&card, destination) in hand.iter().zip(game.moved.spots_mut()) {
                let (from, person) = (card.spot(), grid.get(card.spot()));
                let step = self.0.pick(person, card);
                // Where few move, the cell is nearly always free, so this is easy to predict.
                if grid.get_after(from, step) == FREE {
                    grid.set(from, FREE);
                    grid.set_after(from, step, person);
                    *destination = after(from, step);
                } else {
                    *destination = from;
                }
            }
        });
    }
}
