//! Every cell's distance to the nearest mark, for when seekers and marks are too many to pair up.
//!
//! Distances start as 0 on the marks and [`FAR`] elsewhere. A pass lowers each to that of the cell
//! a leap away along some line, plus the leap. A shortest way runs along two such lines at most, so
//! after leaps of 1, 2, 4, … n along every line, all distances below 2n are exact.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32};

use crate::engine::tuned::grid::{Grid, HUMAN, ZOMBIE, three_rows};
use crate::engine::tuned::layout::{Layout, Spot};
use crate::model::{Cell, Kind};

/// This far or further.
pub const FAR: u8 = u8::MAX;

pub struct Distances {
    side: usize,
    /// On a torus, how much of the map is repeated beyond each edge.
    margin: usize,
    /// Twice the side or more, so that no way off one row's end and onto the next is a short cut.
    stride: usize,
    /// The bytes in use, and the padding before and after them that the longest leap reaches.
    len: usize,
    padding: usize,
    /// The distances, and room for the next pass.
    now: Vec<u8>,
    next: Vec<u8>,
}

impl Distances {
    pub fn new(layout: &Layout) -> Self {
        let side = layout.side;
        let margin = if layout.wraps { side / 2 + 1 } else { 0 };
        let stride = 2 * side + 3 * usize::from(layout.wraps);
        let len = ((side + 2 * margin) * stride).next_multiple_of(64);
        let padding = side * (stride + 1) + 32;
        Self { side, margin, stride, len, padding, now: Vec::new(), next: Vec::new() }
    }

    /// About what a search costs, in units of one seeker's look at one mark.
    pub fn cost(&self, seeker: Kind) -> usize {
        100 + self.len * seeker.directions().len() / 24
    }

    /// Finds the distances to the seekers' quarry, exactly at least around their cells.
    #[inline(always)]
    pub fn search(
        &mut self,
        simd: impl Simd,
        grid: &Grid,
        origin: Spot,
        seeker: Kind,
        cells: &[Cell],
    ) {
        self.mark(simd, grid, origin, seeker);
        let lines = [1, self.stride, self.stride - 1, self.stride + 1];
        let longest_way = if self.margin > 0 { self.side / 2 } else { self.side - 1 };
        let (mut leap, mut pending) = (1, cells);
        while leap <= longest_way && !pending.is_empty() {
            for line in &lines[..seeker.directions().len() / 2] {
                self.pass(simd, leap * line, leap as u8);
            }
            leap *= 2;
            let is_exact = |cell: &&Cell| usize::from(self.now[self.index(**cell)]) < leap;
            pending = &pending[pending.iter().take_while(is_exact).count()..];
        }
    }

    /// The distances around a cell, laid out as the bits of a neighbour mask.
    #[inline(always)]
    pub fn around<S: Simd>(&self, simd: S, cell: Cell) -> u8x16<S> {
        let left = self.index(cell) - 1;
        three_rows(simd, &self.now, [left - self.stride, left, left + self.stride])
    }

    #[inline(always)]
    fn index(&self, Cell { x, y }: Cell) -> usize {
        self.padding + (usize::from(y) + self.margin) * self.stride + usize::from(x) + self.margin
    }

    #[inline(always)]
    fn mark(&mut self, simd: impl Simd, grid: &Grid, origin: Spot, seeker: Kind) {
        let Self { side, margin, stride, len, padding, .. } = *self;
        self.now.resize(len + 2 * padding, FAR);
        self.next.resize(len + 2 * padding, FAR);
        let field = &mut self.now[padding..];
        field[..len].fill(FAR);
        let quarry = if seeker == Kind::Hunter { ZOMBIE } else { HUMAN };
        let (here, far) = (u8x32::splat(simd, 0), u8x32::splat(simd, FAR));
        for y in 0..side {
            let cells = grid.from(origin + grid.layout.spots[y * side]);
            let row = &mut field[(y + margin) * stride..];
            for x in (0..side).step_by(32) {
                let is_mark = (u8x32::from_slice(simd, &cells[x..x + 32]) & quarry).simd_eq(quarry);
                is_mark.select(here, far).store_slice(&mut row[margin + x..][..32]);
            }
            // The last vector ran on into the map's next row.
            row[margin + side..][..32].fill(FAR);
            if margin > 0 {
                row.copy_within(side..side + margin, 0);
                row.copy_within(margin..2 * margin, margin + side);
            }
        }
        field.copy_within(side * stride..(side + margin) * stride, 0);
        field.copy_within(margin * stride..2 * margin * stride, (margin + side) * stride);
    }

    #[inline(always)]
    fn pass(&mut self, simd: impl Simd, offset: usize, leap: u8) {
        let Self { len, padding, .. } = *self;
        let from = |start: usize| self.now[start..][..len].as_chunks::<64>().0;
        let sources = from(padding).iter().zip(from(padding - offset)).zip(from(padding + offset));
        for (next, ((own, behind), ahead)) in
            self.next[padding..].as_chunks_mut().0.iter_mut().zip(sources)
        {
            let behind = fearless_simd::u8x64::load_array_ref(simd, behind);
            behind.min(*ahead).saturating_add(leap).min(*own).store_array(next);
        }
        std::mem::swap(&mut self.now, &mut self.next);
    }
}
