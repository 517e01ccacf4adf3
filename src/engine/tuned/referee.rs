//! What a kernel does between two turns: it records the score, and takes any census.

use super::grid::{FREE, Grid, HUMAN, ZOMBIE, kind_of};
use super::layout::{Layout, Spot};
use crate::engine::census::Census;
use crate::engine::frozen::FreezeWatch;
use crate::engine::job::{Job, Scorecard};
use crate::model::{Edges, Map, Score, Setup, Tile};

/// Where people have fallen during a turn. It is kept only for a census.
#[derive(Default)]
pub struct Casualties {
    pub killed: Vec<Spot>,
    pub bitten: Vec<Spot>,
}

/// What the referee keeps for one game.
pub struct Record<'a> {
    scorecard: Scorecard<'a>,
    watch: FreezeWatch,
}

pub struct Referee<'a> {
    census: Option<&'a mut Census>,
    /// For a census, the number in reading order of the cell that each spot of a map shows.
    cell_numbers: Vec<u32>,
    casualties: Casualties,
}

impl<'a> Referee<'a> {
    pub fn new(layout: &Layout, census: Option<&'a mut Census>) -> Self {
        let mut cell_numbers = Vec::new();
        if census.is_some() {
            cell_numbers = vec![0; layout.span];
            for (&spot, number) in layout.spots.iter().zip(0..) {
                cell_numbers[spot as usize] = number;
            }
        }
        Self { census, cell_numbers, casualties: Casualties::default() }
    }

    /// Where to note this turn's kills and bites, if they are wanted.
    #[inline(always)]
    pub fn casualties(&mut self) -> Option<&mut Casualties> {
        self.census.is_some().then_some(&mut self.casualties)
    }

    /// The record of a job, unless its scores are known without placing anybody.
    #[inline(always)]
    pub fn open<'j>(&self, job: &Job, mut scorecard: Scorecard<'j>) -> Option<Record<'j>> {
        let is_needed = self.census.is_some() || scorecard.record(&job.setup, &Score::default());
        is_needed.then(|| Record { scorecard, watch: FreezeWatch::new(&job.setup) })
    }

    /// Whether a game that has just been placed has a turn to play.
    #[inline(always)]
    pub fn begins(
        &mut self,
        record: &mut Record,
        grid: &Grid,
        origin: Spot,
        setup: &Setup,
    ) -> bool {
        self.census.is_none() || self.take_census(record, grid, origin, setup, &Score::default())
    }

    /// Records a turn, and returns whether the game has another to play.
    #[inline(always)]
    pub fn goes_on(
        &mut self,
        record: &mut Record,
        grid: &Grid,
        origin: Spot,
        setup: &Setup,
        score: &Score,
    ) -> bool {
        if self.census.is_some() {
            return self.take_census(record, grid, origin, setup, score);
        }
        if !record.scorecard.record(setup, score) {
            return false;
        }
        let is_frozen = record.watch.finds_frozen(setup, score, &|| map_at(grid, origin));
        if is_frozen {
            record.scorecard.record_frozen(score);
        }
        !is_frozen
    }

    #[inline(never)]
    fn take_census(
        &mut self,
        Record { scorecard, .. }: &mut Record,
        grid: &Grid,
        origin: Spot,
        setup: &Setup,
        score: &Score,
    ) -> bool {
        let limit = scorecard.next_limit();
        let goes_on = scorecard.record(setup, score);
        let Self { census: Some(census), cell_numbers, casualties } = self else { return goes_on };
        let layout = grid.layout;
        let number = |spot| cell_numbers[(layout.original(spot) - origin) as usize] as usize;
        for spot in casualties.killed.drain(..) {
            census.count_kill(limit, number(spot));
        }
        for spot in casualties.bitten.drain(..) {
            census.count_bite(limit, number(spot));
        }
        if !goes_on || scorecard.next_limit() > limit {
            for row in 0..layout.side {
                let first = row * layout.side;
                let codes = grid.from(origin + layout.spots[first]);
                for_each_person(codes, layout.side, |column| {
                    census.count_holder(limit, first + column, kind_of(codes[column]), goes_on);
                });
            }
        }
        goes_on
    }
}

/// Visits the positions of the people among the first `len` codes. It reads eight at a time, since
/// most cells of a large map may be free.
#[inline(always)]
fn for_each_person(codes: &[u8], len: usize, mut visit: impl FnMut(usize)) {
    for start in (0..len).step_by(64) {
        let mut people = 0;
        let width = (len - start).min(64);
        for (index, &eight) in codes[start..].as_chunks().0[..width.div_ceil(8)].iter().enumerate()
        {
            let marked = u64::from_le_bytes(eight) & u64::from_le_bytes([ZOMBIE | HUMAN; 8]);
            let top_bits = (marked | marked << 1) & u64::from_le_bytes([0x80; 8]);
            // The multiplication gathers the eight top bits into the top byte.
            people |= top_bits.wrapping_mul(0x0002_0408_1020_4081) >> 56 << (8 * index);
        }
        people &= u64::MAX >> (64 - width);
        while people != 0 {
            visit(start + people.trailing_zeros() as usize);
            people &= people - 1;
        }
    }
}

/// The map that starts at `origin`, as the model has it.
fn map_at(grid: &Grid, origin: Spot) -> Map {
    let edges = if grid.layout.wraps { Edges::Wrap } else { Edges::Walls };
    let mut map = Map::empty(grid.layout.side as u32, edges);
    for (cell, spot) in grid.layout.cells() {
        match grid.get(origin + spot) {
            FREE => {}
            code if code & (ZOMBIE | HUMAN) != 0 => map.set(cell, Some(kind_of(code))),
            _ => map.set_tile(cell, Tile::Obstacle),
        }
    }
    map
}
