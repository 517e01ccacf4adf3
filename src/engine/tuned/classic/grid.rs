//! The maps of all seated games, at one byte a cell.
//!
//! Rows are 21 bytes long: one wall cell serves as the right border of a row and the left border
//! of the next. With more walls above and below, every cell has eight neighbours to read.

use crate::model::Kind;

pub const SIDE: usize = 20;
pub const CELLS: usize = SIDE * SIDE;
pub const STRIDE: usize = SIDE + 1;
/// How many games are played at once: a multiple of eight, which a vector holds.
pub const SEATS: usize = 24;

const GRID_BYTES: usize = 512;
/// Where the top left cell lies in a grid.
const MARGIN: usize = 32;

// What a cell holds. People are told by the two top bits, which vectors collect most cheaply.
const WALL: u8 = 0;
pub const FREE: u8 = 0x01;
/// The bit of those who move every turn: zombies and hunters.
const RESTLESS: u8 = 0x80;
/// The bit of victims and hunters.
const HUMAN: u8 = 0x40;

pub const fn code(kind: Kind) -> u8 {
    match kind {
        Kind::Zombie => RESTLESS,
        Kind::Victim => HUMAN,
        Kind::Hunter => HUMAN | RESTLESS,
    }
}

/// A cell of some game, as an offset in the [`Arena`].
///
/// It needs 16 bits, but is stored in 32, since narrower writes are slower.
pub type Spot = u32;

/// A step from a spot, as the distance from its top left neighbour.
pub type Step = u8;
pub const STAY: Step = STRIDE as Step + 1;

/// A wall that is no cell's neighbour, on which a filler move does no harm.
pub const NOWHERE: Spot = 0;

/// Each cell's distance from the top left one, in reading order.
pub const OFFSETS: [Spot; CELLS] = {
    let mut offsets = [0; CELLS];
    let mut cell = 0;
    while cell < CELLS {
        offsets[cell] = (cell / SIDE * STRIDE + cell % SIDE) as Spot;
        cell += 1;
    }
    offsets
};

const EMPTY_GRID: [u8; GRID_BYTES] = {
    let mut grid = [WALL; GRID_BYTES];
    let mut cell = 0;
    while cell < CELLS {
        grid[MARGIN + OFFSETS[cell] as usize] = FREE;
        cell += 1;
    }
    grid
};

/// The top left cell of a seat's map.
#[inline(always)]
pub fn origin(seat: usize) -> Spot {
    (seat * GRID_BYTES + MARGIN) as Spot
}

/// Spot 0 lies this far in, so that its neighbours have an index too, and no map spans two pages.
const LEAD: usize = GRID_BYTES;
/// Room around every 16-bit spot, so that the compiler can drop all bounds checks.
const ARENA_BYTES: usize = LEAD + (1 << 16) + GRID_BYTES;

#[inline(always)]
fn index(spot: Spot) -> usize {
    LEAD + usize::from(spot as u16)
}

#[repr(align(512))]
pub struct Arena([u8; ARENA_BYTES]);

impl Arena {
    pub fn new() -> Box<Self> {
        Box::new(Self([WALL; ARENA_BYTES]))
    }

    #[inline(always)]
    pub fn clear(&mut self, seat: usize) {
        self.0[LEAD + seat * GRID_BYTES..][..GRID_BYTES].copy_from_slice(&EMPTY_GRID);
    }

    #[inline(always)]
    pub fn get(&self, spot: Spot) -> u8 {
        self.0[index(spot)]
    }

    #[inline(always)]
    pub fn set(&mut self, spot: Spot, code: u8) {
        self.0[index(spot)] = code;
    }

    #[inline(always)]
    pub fn set_beside(&mut self, spot: Spot, step: Step, code: u8) {
        self.0[index(spot) - usize::from(STAY) + usize::from(step)] = code;
    }

    /// A map's cells, from the top left one on.
    #[inline(always)]
    pub fn map(&self, origin: Spot) -> &[u8; GRID_BYTES - MARGIN] {
        self.bytes(index(origin))
    }

    /// The three rows around a spot, each from the left neighbour on.
    #[inline(always)]
    pub fn rows_around(&self, spot: Spot) -> [u32; 3] {
        let left = index(spot) - 1;
        let row = |start| u32::from_le_bytes(*self.bytes(start));
        [row(left - STRIDE), row(left), row(left + STRIDE)]
    }

    #[inline(always)]
    fn bytes<const N: usize>(&self, start: usize) -> &[u8; N] {
        self.0[start..].first_chunk().expect("the arena has room around every spot")
    }
}
