//! Where a map's cells lie in memory, at one byte each.
//!
//! A border gives every cell eight neighbours to read. With walls, one column of them serves as
//! the right border of a row and the left border of the next. On a torus the border holds copies
//! of the cells at the opposite edges, which every write keeps up to date.
//!
//! ```text
//! walls    a b c #        torus    i g h i g
//!          d e f #                 c a b c a
//!          g h i #                 f d e f d
//!          # # # #                 i g h i g
//!                                  c a b c a
//! ```

use crate::model::{Cell, Edges};

/// A position in memory: of a cell within its map, or among the maps of all the seats.
pub type Spot = u32;

pub struct Layout {
    pub side: usize,
    pub wraps: bool,
    /// The distance from one row to the next.
    pub stride: usize,
    /// The bytes that can hold people, from the first to the last.
    pub span: usize,
    /// The distance from one seat's map to the next. On a torus it is a power of two.
    pub pitch: usize,
    /// Every cell, in reading order.
    pub spots: Vec<Spot>,
    /// On a torus, the way from each spot to the next that shows the same cell, round a cycle.
    pub next_copy: Vec<i32>,
    /// On a torus, the way from each spot to the cell that it shows.
    to_original: Vec<i32>,
}

impl Layout {
    pub fn new(map_size: u32, edges: Edges) -> Self {
        let side = map_size as usize;
        let (wraps, stride, span, first) = match edges {
            Edges::Walls => (false, side + 1, side * (side + 1), 0),
            Edges::Wrap => (true, side + 2, (side + 2).pow(2), side + 3),
        };
        let pitch = match edges {
            Edges::Walls => (span + stride + 1).next_multiple_of(64),
            Edges::Wrap => span.next_power_of_two().max(64),
        };
        let mut spots = Vec::with_capacity(side * side);
        for start in (first..).step_by(stride).take(side) {
            spots.extend(start as Spot..(start + side) as Spot);
        }
        let (next_copy, to_original) = (Vec::new(), Vec::new());
        let mut layout = Self { side, wraps, stride, span, pitch, spots, next_copy, to_original };
        if wraps {
            layout.link_copies();
        }
        layout
    }

    fn link_copies(&mut self) {
        let Self { side, stride, pitch, .. } = *self;
        (self.next_copy, self.to_original) = (vec![0; pitch], vec![0; pitch]);
        let shown_at = |line: usize| (line + side - 1) % side + 1;
        let on_border = |line: usize| shown_at(line) != line;
        for y in 0..stride {
            let step = if on_border(y) { 1 } else { side + 1 };
            for x in (0..stride).step_by(step) {
                let (copy, cell) = (y * stride + x, shown_at(y) * stride + shown_at(x));
                let way = cell as i32 - copy as i32;
                self.to_original[copy] = way;
                self.next_copy[copy] = way + self.next_copy[cell];
                self.next_copy[cell] = -way;
            }
        }
    }

    /// Where a seat's map starts. Before the first comes one that stays all walls.
    #[inline(always)]
    pub fn origin(&self, seat: usize) -> Spot {
        ((seat + 1) * self.pitch) as Spot
    }

    /// The spot itself, or the one that it is a copy of.
    #[inline(always)]
    pub fn original(&self, spot: Spot) -> Spot {
        match self.to_original.len().checked_sub(1) {
            Some(mask) => spot.wrapping_add_signed(self.to_original[spot as usize & mask]),
            None => spot,
        }
    }

    #[inline(always)]
    pub fn make_originals(&self, spots: &mut [Spot]) {
        if self.wraps {
            spots.iter_mut().for_each(|spot| *spot = self.original(*spot));
        }
    }

    /// Each spot of a map that is a copy, with its original. A map with walls has none.
    pub fn copies(&self) -> Vec<(Spot, Spot)> {
        let spots = 0..self.to_original.len() as Spot;
        spots.map(|spot| (spot, self.original(spot))).filter(|(copy, cell)| copy != cell).collect()
    }

    /// Every cell, in reading order, with its spot.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, Spot)> {
        let rows = self.spots.chunks(self.side).zip(0..);
        rows.flat_map(|(row, y)| row.iter().zip(0..).map(move |(&spot, x)| (Cell { x, y }, spot)))
    }
}
