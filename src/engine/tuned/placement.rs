//! Puts a game's people and obstacles on its map.

use fearless_simd::Simd;

use super::deck::{Card, Scratch};
use super::grid::{FREE, Grid, HUNTER, OBSTACLE, VICTIM, ZOMBIE};
use super::layout::Spot;
use super::vectors::vectorized;
use crate::model::{Outbreak, Setup, Stream, distance_from_middle};

#[derive(Default)]
pub struct Placement {
    /// Once an outbreak has needed them: the cells' distances from the middle and their spots,
    /// nearest first and then in reading order.
    from_middle: Vec<(u32, Spot)>,
}

impl Placement {
    /// Fills the map that starts at `origin`. The setup must have a zombie.
    #[inline(always)]
    pub fn place(
        &mut self,
        simd: impl Simd,
        grid: &mut Grid,
        origin: Spot,
        setup: &Setup,
        stream: &mut Stream,
        scratch: &mut Scratch,
    ) {
        vectorized!(simd, {
            let grid = &mut grid.local();
            let cells = &grid.layout.spots;
            grid.clear(origin);
            let scattered = match setup.outbreak {
                Outbreak::Scattered => {
                    scratch.deck.room()[..cells.len()].copy_from_slice(cells);
                    scratch.deck.set_len(cells.len());
                    setup.zombies
                }
                Outbreak::Centre => {
                    self.gather_zombies(grid, origin, setup, stream, scratch);
                    scratch.deck.fill(cells, |spot| grid.get(origin + spot) == FREE);
                    0
                }
            };
            let counts = [scattered, setup.victims, setup.hunters, setup.obstacles];
            let mut cards = scratch.deal(counts.iter().sum::<u32>() as usize, stream);
            for (count, code) in counts.into_iter().zip([ZOMBIE, VICTIM, HUNTER, OBSTACLE]) {
                put(grid, origin, cards.split_off(..count as usize).expect("a card each"), code);
            }
        });
    }

    fn gather_zombies(
        &mut self,
        grid: &mut Grid,
        origin: Spot,
        setup: &Setup,
        stream: &mut Stream,
        scratch: &mut Scratch,
    ) {
        let cells = &mut self.from_middle;
        if cells.is_empty() {
            let measure = |(cell, spot)| (distance_from_middle(setup.map_size, cell), spot);
            cells.extend(grid.layout.cells().map(measure));
            cells.sort_unstable();
        }
        let (radius, _) = cells[setup.zombies as usize - 1];
        let (inside, outside) = cells.split_at(cells.partition_point(|cell| cell.0 < radius));
        inside.iter().for_each(|&(_, spot)| grid.set(origin + spot, ZOMBIE));

        scratch.deck.set_len(0);
        let ring = outside.iter().take_while(|cell| cell.0 == radius);
        ring.for_each(|&(_, spot)| scratch.deck.push_if(spot, true));
        put(grid, origin, scratch.deal(setup.zombies as usize - inside.len(), stream), ZOMBIE);
    }
}

#[inline(always)]
fn put(grid: &mut Grid, origin: Spot, cards: &[Card], code: u8) {
    grid.for_these_edges(
        #[inline(always)]
        |grid| {
            // Four cards are read before each burst of writes: a read waits for earlier writes.
            let (fours, rest) = cards.as_chunks::<4>();
            for &four in fours {
                four.iter().for_each(|card| grid.set(origin + card.spot(), code));
            }
            rest.iter().for_each(|card| grid.set(origin + card.spot(), code));
        },
    );
}
