//! Ranks each mover's neighbours by their distance to its quarry, for `pursuit`.
//!
//! The marks lie still during a turn, so this is done before anybody moves. Few seekers and marks
//! are compared pair by pair, and many are served by one search of the map.

use fearless_simd::i16x16;
use fearless_simd::prelude::*;

use super::distances::{Distances, FAR};
use super::game::Game;
use super::steps::Ranking;
use crate::engine::tuned::deck::Deck;
use crate::engine::tuned::grid::{Grid, HUNTER, VICTIM, ZOMBIE};
use crate::engine::tuned::layout::{Layout, Spot};
use crate::engine::tuned::mask::{MIDDLE, NeighbourMask, direction};
use crate::engine::tuned::vectors::vectorized;
use crate::model::{Cell, Counter, Kind};

pub struct Steering {
    /// For each mover's spot.
    rankings: Vec<Ranking>,
    /// For each spot of a map.
    cells: Vec<Cell>,
    /// For each spot of a map. It is false everywhere between uses.
    is_mover: Vec<bool>,
    distances: Distances,
    chosen: Deck,
    seekers: Vec<Cell>,
    marks: Vec<Cell>,
}

impl Steering {
    pub fn new(layout: &Layout) -> Self {
        let mut cells = vec![Cell { x: 0, y: 0 }; layout.span];
        layout.cells().for_each(|(cell, spot)| cells[spot as usize] = cell);
        Self {
            rankings: Vec::new(),
            cells,
            is_mover: vec![false; layout.span],
            distances: Distances::new(layout),
            chosen: Deck::new(layout.spots.len()),
            seekers: Vec::new(),
            marks: Vec::new(),
        }
    }

    pub fn rankings(&self) -> &[Ranking] {
        &self.rankings
    }

    /// Ranks the neighbours of a game's movers.
    #[inline(always)]
    pub fn rank_neighbours(&mut self, simd: impl Simd, grid: &Grid, game: &mut Game) {
        vectorized!(simd, {
            let end = game.origin as usize + grid.layout.span;
            self.rankings.resize(self.rankings.len().max(end), Ranking::default());
            for &mover in game.movers.spots() {
                self.rankings[mover as usize] = Ranking::default();
            }
            for seeker in [Kind::Zombie, Kind::Hunter] {
                self.rank_for(simd, grid, game, seeker);
            }
        });
    }

    #[inline(always)]
    fn rank_for(&mut self, simd: impl Simd, grid: &Grid, game: &mut Game, seeker: Kind) {
        let Self { rankings, cells, is_mover, distances, chosen, seekers, marks } = self;
        let (layout, origin) = (grid.layout, game.origin);
        let left = |counter| game.score.get(&game.setup, counter) as usize;
        let (code, reach, quarry) = match seeker {
            Kind::Hunter => (HUNTER, NeighbourMask::EIGHT, left(Counter::ZombiesLeft)),
            _ => (
                ZOMBIE,
                NeighbourMask::FOUR,
                left(Counter::VictimsLeft) + left(Counter::HuntersLeft),
            ),
        };
        let cell_of = |spot: &Spot| cells[(spot - origin) as usize];
        let mut rank = |Cell { x, y }, [closer, as_close]: [u64; 2]| {
            let spot =
                origin + layout.spots[0] + Spot::from(x) + Spot::from(y) * layout.stride as Spot;
            let within_reach = |bits| (bits as u32 & reach.0) as u16;
            rankings[spot as usize] =
                Ranking { closer: within_reach(closer), as_close: within_reach(as_close) };
        };
        chosen.fill(game.movers.spots(), |spot| grid.get(spot) == code);
        seekers.clear();
        seekers.extend(chosen.spots().iter().map(cell_of));

        if seekers.len() * quarry > distances.cost(seeker) {
            distances.search(simd, grid, origin, seeker, seekers);
            // Those who are too far for the search to tell are left to be paired up.
            let mut too_far = 0;
            for index in 0..seekers.len() {
                let around = distances.around(simd, seekers[index]);
                let own = around[usize::from(MIDDLE)];
                rank(
                    seekers[index],
                    [around.simd_lt(own).to_bitmask(), around.simd_eq(own).to_bitmask()],
                );
                if own == FAR {
                    seekers[too_far] = seekers[index];
                    too_far += 1;
                }
            }
            seekers.truncate(too_far);
        }
        if seekers.is_empty() {
            if seeker == Kind::Zombie {
                game.calm.clear();
            }
            return;
        }

        marks.clear();
        chosen.fill(game.movers.spots(), |spot| (grid.get(spot) == ZOMBIE) != (code == ZOMBIE));
        marks.extend(chosen.spots().iter().map(cell_of));
        if seeker == Kind::Zombie {
            find_calm_victims(grid, game, is_mover, quarry - marks.len());
            marks.extend(game.calm.iter().map(cell_of));
        }
        for &cell in seekers.iter() {
            let around = distances_around(simd, layout, seeker, cell, marks);
            let own = around[usize::from(MIDDLE)];
            rank(cell, [around.simd_lt(own).to_bitmask(), around.simd_eq(own).to_bitmask()]);
        }
    }
}

/// Brings the game's list of victims who stand still up to date. There are `count` of them. If the
/// list was complete a turn ago, they are on it or have just fled, and the map need not be read.
#[inline(always)]
fn find_calm_victims(grid: &Grid, game: &mut Game, is_mover: &mut [bool], count: usize) {
    let origin = game.origin;
    for &mover in game.movers.spots() {
        is_mover[(mover - origin) as usize] = true;
    }
    game.calm.extend(game.moved.spots());
    for is_from_map in [false, true] {
        if is_from_map {
            let spots = grid.layout.spots.iter().map(|spot| origin + spot);
            game.calm.clear();
            game.calm.extend(spots.filter(|&spot| grid.get(spot) == VICTIM));
        }
        let mut kept = 0;
        for index in 0..game.calm.len() {
            let spot = game.calm[index];
            game.calm[kept] = spot;
            kept += usize::from((grid.get(spot) == VICTIM) & !is_mover[(spot - origin) as usize]);
        }
        game.calm.truncate(kept);
        if kept == count {
            break;
        }
    }
    for &mover in game.movers.spots() {
        is_mover[(mover - origin) as usize] = false;
    }
}

/// The distances to the nearest mark from the cells around one, laid out as a neighbour mask.
#[inline(always)]
fn distances_around<S: Simd>(
    simd: S,
    layout: &Layout,
    seeker: Kind,
    cell: Cell,
    marks: &[Cell],
) -> i16x16<S> {
    let xs = i16x16::from_fn(simd, |lane| direction(lane as u8).0 as i16) + cell.x as i16;
    let ys = i16x16::from_fn(simd, |lane| direction(lane as u8).1 as i16) + cell.y as i16;
    // With walls, the other way round is never the shorter.
    let round = i16x16::splat(simd, if layout.wraps { layout.side as i16 } else { i16::MAX });
    let mut least = i16x16::splat(simd, i16::MAX);
    for mark in marks {
        let (dx, dy) = ((xs - mark.x as i16).abs(), (ys - mark.y as i16).abs());
        let (dx, dy) = (dx.min(round - dx), dy.min(round - dy));
        least = least.min(if seeker == Kind::Hunter { dx.max(dy) } else { dx + dy });
    }
    least
}
