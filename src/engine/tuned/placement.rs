//! Puts a game's people and obstacles on its map.

use fearless_simd::Simd;

use super::deck::{Card, Scratch};
use super::grid::{FREE, Grid, HUNTER, OBSTACLE, VICTIM, ZOMBIE, code_of};
use super::layout::{Layout, Spot};
use super::vectors::vectorized;
use crate::model::{Drawing, Kind, Mark, Outbreak, Setup, Stream, ZONES, distance_from_middle};

/// What is dealt a cell, in the order of the deal.
const CODES: [u8; 4] = [ZOMBIE, VICTIM, HUNTER, OBSTACLE];

pub struct Placement {
    /// Once an outbreak has needed them: the cells' distances from the middle and their spots,
    /// nearest first and then in reading order.
    from_middle: Vec<(u32, Spot)>,
    drawn: Option<DrawnMap>,
}

/// A drawing, as the engine lays it out.
struct DrawnMap {
    drawing: &'static Drawing,
    /// A map with only the walls and the drawn people on it.
    bytes: Vec<u8>,
    /// The spots of each of the [`ZONES`], in reading order.
    zones: [Vec<Spot>; 4],
}

impl Placement {
    /// Uses the first seat's map to lay a drawing out.
    pub fn new(grid: &mut Grid, drawing: Option<&'static Drawing>) -> Self {
        Self { from_middle: Vec::new(), drawn: drawing.map(|it| DrawnMap::new(grid, it)) }
    }

    /// Fills the map that starts at `origin`.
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
        let mut counts = [setup.zombies, setup.victims, setup.hunters, setup.obstacles];
        if let Some(DrawnMap { drawing, bytes, zones }) = &self.drawn {
            grid.overwrite(origin, bytes);
            for (zone, spots) in ZONES.into_iter().zip(zones) {
                let counts = counts_in(zone, drawing, setup);
                if counts != [0; 4] {
                    scratch.deck.set_spots(spots);
                    scatter(simd, grid, origin, counts, stream, scratch);
                }
            }
            return;
        }
        let cells = &grid.layout.spots;
        grid.clear(origin);
        if setup.outbreak == Outbreak::Centre && setup.zombies > 0 {
            self.gather_zombies(grid, origin, setup, stream, scratch);
            scratch.deck.fill(cells, |spot| grid.get(origin + spot) == FREE);
            counts[Kind::Zombie as usize] = 0;
        } else {
            scratch.deck.set_spots(cells);
        }
        scatter(simd, grid, origin, counts, stream, scratch);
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

impl DrawnMap {
    fn new(grid: &mut Grid, drawing: &'static Drawing) -> Self {
        let layout: &Layout = grid.layout;
        let origin = layout.origin(0);
        let marked_spots = || drawing.marks().iter().zip(&layout.spots);
        grid.clear(origin);
        for (mark, spot) in marked_spots() {
            match *mark {
                Mark::Wall => grid.set(origin + spot, OBSTACLE),
                Mark::Person(kind) => grid.set(origin + spot, code_of(kind)),
                Mark::Open | Mark::Zone(_) => {}
            }
        }
        let spots_of = |zone| {
            marked_spots().filter(|&(&mark, _)| mark == zone).map(|(_, &spot)| spot).collect()
        };
        Self {
            drawing,
            bytes: grid.from(origin)[..layout.span].to_vec(),
            zones: ZONES.map(spots_of),
        }
    }
}

/// How many of each of the [`CODES`] start at random in a zone of a drawing.
#[inline]
fn counts_in(zone: Mark, drawing: &Drawing, setup: &Setup) -> [u32; 4] {
    let not_drawn = |kind| setup.population(kind) - drawing.count(Mark::Person(kind));
    let [zombies, victims, hunters] =
        Kind::ALL.map(|kind| if drawing.start_of(kind) == zone { not_drawn(kind) } else { 0 });
    [zombies, victims, hunters, if zone == Mark::Open { setup.obstacles } else { 0 }]
}

/// Deals the cells of the scratch deck to so many of each of the [`CODES`].
#[inline(always)]
fn scatter(
    simd: impl Simd,
    grid: &mut Grid,
    origin: Spot,
    counts: [u32; 4],
    stream: &mut Stream,
    scratch: &mut Scratch,
) {
    vectorized!(simd, {
        let grid = &mut grid.local();
        let mut cards = scratch.deal(counts.iter().sum::<u32>() as usize, stream);
        for (count, code) in counts.into_iter().zip(CODES) {
            put(grid, origin, cards.split_off(..count as usize).expect("a card each"), code);
        }
    });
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
