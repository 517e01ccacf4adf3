//! Reads and writes the maps of all the seats.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32, u32x4, u32x8};

use super::layout::{Layout, Spot};
use super::mask::{MIDDLE, Neighbour, NeighbourMask, direction};
use super::vectors::top_bits;
use crate::model::Kind;

// What a cell holds. People are told by the top bits, which vectors collect most cheaply.
pub const WALL: u8 = 0;
pub const FREE: u8 = 1;
pub const OBSTACLE: u8 = 2;
pub const ZOMBIE: u8 = 0x80;
/// The bit that victims and hunters share.
pub const HUMAN: u8 = 0x40;
pub const VICTIM: u8 = HUMAN;
pub const HUNTER: u8 = HUMAN | 0x20;

#[inline(always)]
pub fn code_of(kind: Kind) -> u8 {
    [ZOMBIE, VICTIM, HUNTER][kind as usize]
}

/// The kind of a cell that holds a person.
#[inline(always)]
pub fn kind_of(code: u8) -> Kind {
    match code {
        ZOMBIE => Kind::Zombie,
        VICTIM => Kind::Victim,
        _ => Kind::Hunter,
    }
}

/// Which of 32 cells hold a zombie, which a human and which a hunter, with a bit for each cell.
#[inline(always)]
pub fn people_in(simd: impl Simd, cells: &[u8; 32]) -> [u32; 3] {
    // Those are a cell's top three bits, and each doubling brings the next of them to the top.
    let cells = u8x32::load_array_ref(simd, cells);
    let doubled = cells + cells;
    [top_bits(cells), top_bits(doubled), top_bits(doubled + doubled)]
}

/// How many spots there are. Reducing one by this lets the compiler drop its bounds checks.
pub const SPOTS: usize = 1 << 20;

/// The way from a spot to a neighbour, plus [`STAY`] so that it is never negative.
pub type Step = u16;
pub const STAY: Step = 512;

/// Room for any step from any spot.
const BYTES: usize = SPOTS + (1 << Step::BITS) + 4;

/// The memory behind a [`Grid`], which starts as walls.
pub struct Arena {
    bytes: Vec<u8>,
    steps: [Step; 16],
}

impl Arena {
    pub fn new(layout: &Layout) -> Self {
        let step = |(dx, dy)| (i32::from(STAY) + dy * layout.stride as i32 + dx) as Step;
        let steps = std::array::from_fn(|neighbour| step(direction(neighbour as Neighbour)));
        Self { bytes: vec![WALL; BYTES], steps }
    }

    #[inline(always)]
    pub fn grid<'a>(&'a mut self, layout: &'a Layout) -> Grid<'a> {
        let Self { bytes, steps } = self;
        let bytes = bytes.first_chunk_mut().expect("the arena's size");
        Grid { layout, bytes, steps, rows: [steps[0], steps[8]], next_copy: &layout.next_copy }
    }
}

pub struct Grid<'a> {
    pub layout: &'a Layout,
    bytes: &'a mut [u8; BYTES],
    /// The step to each [`Neighbour`].
    steps: &'a [Step; 16],
    /// The steps to the top left and bottom left neighbours.
    rows: [Step; 2],
    next_copy: &'a [i32],
}

#[inline(always)]
fn index(spot: Spot, step: Step) -> usize {
    spot as usize % SPOTS + usize::from(step)
}

#[inline(always)]
pub fn after(spot: Spot, step: Step) -> Spot {
    (spot + Spot::from(step)).wrapping_sub(STAY.into())
}

impl Grid<'_> {
    /// The same grid as a local value, whose fields a loop can keep in registers.
    #[inline(always)]
    pub fn local(&mut self) -> Grid<'_> {
        Grid { bytes: self.bytes, ..*self }
    }

    /// As [`local`](Self::local), for a map that is known to have walls.
    #[inline(always)]
    pub fn walled(&mut self) -> Grid<'_> {
        Grid { next_copy: &[], ..self.local() }
    }

    /// Compiles the work twice, so that with walls it never asks whether the map wraps.
    #[inline(always)]
    pub fn for_these_edges<T>(&mut self, work: impl FnOnce(&mut Grid) -> T) -> T {
        if self.layout.wraps { work(&mut self.local()) } else { work(&mut self.walled()) }
    }

    #[inline(always)]
    pub fn step_to(&self, neighbour: Neighbour) -> Step {
        self.steps[usize::from(neighbour) % 16]
    }

    /// A neighbour's spot, which on a torus may be a copy.
    #[inline(always)]
    pub fn beside(&self, spot: Spot, neighbour: Neighbour) -> Spot {
        after(spot, self.step_to(neighbour))
    }

    /// As [`Layout::original`], at no cost on a [`walled`](Self::walled) grid.
    #[inline(always)]
    pub fn original(&self, spot: Spot) -> Spot {
        if self.next_copy.is_empty() { spot } else { self.layout.original(spot) }
    }

    #[inline(always)]
    pub fn get(&self, spot: Spot) -> u8 {
        self.bytes[index(spot, STAY)]
    }

    #[inline(always)]
    pub fn get_after(&self, spot: Spot, step: Step) -> u8 {
        self.bytes[index(spot, step)]
    }

    /// Writes a cell, and its copies on a torus.
    #[inline(always)]
    pub fn set(&mut self, spot: Spot, code: u8) {
        self.set_after(spot, STAY, code);
    }

    #[inline(always)]
    pub fn set_after(&mut self, spot: Spot, step: Step, code: u8) {
        let Some(mask) = self.next_copy.len().checked_sub(1) else {
            self.bytes[index(spot, step)] = code;
            return;
        };
        let spot = after(spot, step);
        // Two at a time, so that only a corner makes the loop go round again.
        let mut copy = spot;
        loop {
            for _ in 0..2 {
                self.bytes[index(copy, STAY)] = code;
                copy = copy.wrapping_add_signed(self.next_copy[copy as usize & mask]);
            }
            if copy == spot {
                return;
            }
        }
    }

    /// The bytes from a spot on.
    #[inline(always)]
    pub fn from(&self, spot: Spot) -> &[u8] {
        &self.bytes[index(spot, STAY)..]
    }

    /// Frees every cell of the map that starts at `origin`.
    pub fn clear(&mut self, origin: Spot) {
        let Layout { side, stride, span, wraps, .. } = *self.layout;
        let map = &mut self.bytes[index(origin, STAY)..][..span];
        map.fill(FREE);
        if !wraps {
            map.chunks_exact_mut(stride).for_each(|row| row[side] = WALL);
        }
    }

    /// Replaces the bytes from `origin` on.
    pub fn overwrite(&mut self, origin: Spot, bytes: &[u8]) {
        self.bytes[index(origin, STAY)..][..bytes.len()].copy_from_slice(bytes);
    }

    /// The cells around a spot, laid out as the bits of a [`NeighbourMask`].
    #[inline(always)]
    fn around<S: Simd>(&self, simd: S, spot: Spot) -> u8x16<S> {
        let [above, below] = self.rows;
        three_rows(simd, self.bytes, [above, STAY - 1, below].map(|step| index(spot, step)))
    }

    /// The neighbours that hold `code`, and the middle if it holds `middle`.
    #[inline(always)]
    pub fn look(&self, simd: impl Simd, spot: Spot, code: u8, middle: u8) -> NeighbourMask {
        let [c, m, x] = [code, middle, NOTHING];
        let pattern = [c, c, c, x, c, m, c, x, c, c, c, x, x, x, x, x];
        NeighbourMask(self.around(simd, spot).simd_eq(pattern).to_bitmask() as u32)
    }

    #[inline(always)]
    pub fn zombies_around(&self, simd: impl Simd, spot: Spot) -> NeighbourMask {
        self.look(simd, spot, ZOMBIE, NOTHING)
    }

    /// Whether a spot holds a victim that has no zombie among its 8 neighbours.
    #[inline(always)]
    pub fn is_calm_victim(&self, simd: impl Simd, spot: Spot) -> bool {
        self.look(simd, spot, ZOMBIE, VICTIM) == NeighbourMask(1 << MIDDLE)
    }

    /// The humans around a spot, and stray bits: keep only the neighbours that are wanted.
    #[inline(always)]
    pub fn humans_around(&self, simd: impl Simd, spot: Spot) -> NeighbourMask {
        let humans = self.around(simd, spot);
        let humans = (humans + humans).bitcast::<fearless_simd::i8x16<_>>().simd_lt(0);
        NeighbourMask(humans.to_bitmask() as u32)
    }

    /// What eight spots hold and, as bits, which have a human on them or among their 8 neighbours.
    #[inline(always)]
    pub fn look_at_eight<S: Simd>(&self, simd: S, spots: &[Spot; 8]) -> (u32x8<S>, u64) {
        let level = u32x8::from_fn(
            simd,
            #[inline(always)]
            |lane| self.row(spots[lane], STAY - 1),
        );
        let others = u32x8::from_fn(
            simd,
            #[inline(always)]
            |lane| self.row(spots[lane], self.rows[0]) | self.row(spots[lane], self.rows[1]),
        );
        let sees_nobody = ((level | others) & HUMANS_IN_ROW).simd_eq(0).to_bitmask();
        (level >> 8 & 0xFF, !sees_nobody & 0xFF)
    }

    /// The four bytes from a step on.
    #[inline(always)]
    fn row(&self, spot: Spot, step: Step) -> u32 {
        u32::from_le_bytes(*self.bytes[index(spot, step)..].first_chunk().expect("four bytes"))
    }

    /// Whether any of these spots holds a zombie that has a human among its 8 neighbours.
    #[inline(always)]
    pub fn any_zombie_near_human(&self, spots: &[Spot]) -> bool {
        let mut seen = 0;
        for &spot in spots {
            let row = |step| self.row(spot, step);
            let level = row(STAY - 1);
            // The zombie's bit is the top one of the level row's second byte.
            let if_zombie = (level as i16 >> 15) as u32;
            seen |= (row(self.rows[0]) | level | row(self.rows[1])) & if_zombie;
        }
        seen & HUMANS_IN_ROW != 0
    }
}

/// The bits that show a human in the first three of four bytes.
const HUMANS_IN_ROW: u32 = u32::from_le_bytes([HUMAN, HUMAN, HUMAN, 0]);

/// What no cell holds.
const NOTHING: u8 = u8::MAX;

/// Four bytes from each of three starts, in one vector.
#[inline(always)]
pub fn three_rows<S: Simd>(simd: S, bytes: &[u8], [top, middle, bottom]: [usize; 3]) -> u8x16<S> {
    let row = |start: usize| u32::from_le_bytes(*bytes[start..].first_chunk().expect("four bytes"));
    u32x4::load_array(simd, [row(top), row(middle), row(bottom), 0]).bitcast()
}
