//! Sets of the cells around a spot.

use crate::model::{DIAGONAL, DIRECTIONS, Direction, ORTHOGONAL};

/// A set of the 3×3 cells around a spot, as bits in reading order, at four bits a row.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct NeighbourMask(pub u32);

/// The number of a bit in a [`NeighbourMask`].
pub type Neighbour = u8;

/// How many masks there can be.
pub const MASKS: usize = 1 << 11;
pub const MIDDLE: Neighbour = neighbour((0, 0));
/// Comes after every neighbour, and stands for the middle.
const NOBODY: Neighbour = 15;

pub const fn neighbour((dx, dy): Direction) -> Neighbour {
    (4 * (dy + 1) + dx + 1) as Neighbour
}

pub const fn direction(neighbour: Neighbour) -> Direction {
    if neighbour == NOBODY { (0, 0) } else { (neighbour as i32 % 4 - 1, neighbour as i32 / 4 - 1) }
}

/// For each mask, its first eight members, padded with the middle.
static MEMBERS: [[Neighbour; 8]; MASKS] = {
    let mut members = [[MIDDLE; 8]; MASKS];
    let mut mask = 0;
    while mask < MASKS {
        let (mut left, mut count) = (mask, 0);
        while left != 0 && count < 8 {
            members[mask][count] = left.trailing_zeros() as Neighbour;
            (left, count) = (left & (left - 1), count + 1);
        }
        mask += 1;
    }
    members
};

impl NeighbourMask {
    pub const FOUR: Self = Self::of(&ORTHOGONAL);
    pub const CORNERS: Self = Self::of(&DIAGONAL);
    pub const EIGHT: Self = Self::of(&DIRECTIONS);

    const fn of(directions: &[Direction]) -> Self {
        match directions {
            [first, rest @ ..] => Self(1 << neighbour(*first) | Self::of(rest).0),
            [] => Self(0),
        }
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize % MASKS
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline(always)]
    pub fn contains(self, neighbour: Neighbour) -> bool {
        self.0 >> neighbour & 1 == 1
    }

    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// The members that are among the best or, if none is, all of them.
    #[inline(always)]
    pub fn preferring(self, best: Self) -> Self {
        let among_best = self.and(best);
        std::hint::select_unpredictable(among_best.is_empty(), self, among_best)
    }

    #[inline(always)]
    pub fn with_if(self, neighbour: Neighbour, is_wanted: bool) -> Self {
        Self(self.0 | u32::from(is_wanted) << neighbour)
    }

    #[inline(always)]
    pub fn without(self, neighbour: Neighbour) -> Self {
        Self(self.0 & !(1 << neighbour))
    }

    /// Removes and returns the first member, or else returns [`NOBODY`].
    #[inline(always)]
    pub fn take_first(&mut self) -> Neighbour {
        let first = (self.0 | 1 << NOBODY).trailing_zeros();
        self.0 &= self.0.wrapping_sub(1);
        first as Neighbour
    }

    /// The members in reading order, padded with the middle.
    #[inline(always)]
    pub fn padded(self) -> &'static [Neighbour; 8] {
        &MEMBERS[self.index()]
    }

    #[inline(always)]
    pub fn members(self) -> &'static [Neighbour] {
        &self.padded()[..self.len()]
    }
}
