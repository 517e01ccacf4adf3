//! From a cell's neighbourhood to a step, by table.

use std::sync::LazyLock;

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u32x4};

use super::grid::{Arena, FREE, STAY, STRIDE, Spot, Step, code};
use crate::model::{DIRECTIONS, Direction, Kind, Rules};

/// A set of the 3×3 cells around a spot, at four bits a row.
#[derive(Clone, Copy, Default)]
pub struct Hood(u32);

impl Hood {
    #[inline(always)]
    fn index(self) -> usize {
        self.0 as usize % HOODS
    }
}

const HOODS: usize = 1 << 11;
const MIDDLE: Direction = (0, 0);

const fn place((dx, dy): Direction) -> usize {
    (4 * (dy + 1) + dx + 1) as usize
}

/// What to look for in each cell of a hood, laid out as its bits are.
const fn pattern(around: u8, middle: u8) -> [u8; 16] {
    const NOTHING: u8 = u8::MAX;
    let [a, m, x] = [around, middle, NOTHING];
    [a, a, a, x, a, m, a, x, a, a, a, x, x, x, x, x]
}

#[inline(always)]
fn look<S: Simd>(simd: S, arena: &Arena, spot: Spot, pattern: [u8; 16]) -> Hood {
    let [above, level, below] = arena.rows_around(spot);
    let cells: u8x16<S> = u32x4::load_array(simd, [above, level, below, 0]).bitcast();
    Hood(cells.simd_eq(pattern).to_bitmask() as u32)
}

/// The free cells around a spot, and the middle one if a zombie stands there.
#[inline(always)]
pub fn free_around(simd: impl Simd, arena: &Arena, spot: Spot) -> Hood {
    look(simd, arena, spot, const { pattern(FREE, code(Kind::Zombie)) })
}

/// The zombies around a hunter.
#[inline(always)]
pub fn zombies_around(simd: impl Simd, arena: &Arena, hunter: Spot) -> Hood {
    look(simd, arena, hunter, const { pattern(code(Kind::Zombie), FREE) })
}

/// For each hood, the steps that are equally likely.
pub struct Steps {
    /// Eight places for each hood, then slack that lets the compiler drop a bounds check.
    steps: [Step; 8 * HOODS + 256],
    counts: [u8; HOODS],
}

static ANY_FREE_CELL: LazyLock<Steps> = LazyLock::new(|| Steps::tabulate(None));
static ONE_TRY: LazyLock<Steps> = LazyLock::new(|| Steps::tabulate(Some(STAY)));

impl Steps {
    pub fn of(rules: Rules) -> Option<&'static Self> {
        match rules {
            Rules::Statement => Some(&ANY_FREE_CELL),
            Rules::OneTry => Some(&ONE_TRY),
            _ => None,
        }
    }

    /// The table that simply lists a hood's cells in reading order, and then [`STAY`].
    #[inline(always)]
    pub fn listing() -> &'static Self {
        &ANY_FREE_CELL
    }

    /// `blocked` is the step that stands in for a blocked direction, if any does.
    fn tabulate(blocked: Option<Step>) -> Self {
        let mut table = Self { steps: [STAY; _], counts: [0; _] };
        for hood in 0..HOODS {
            let has = |direction| hood >> place(direction) & 1 == 1;
            let directions = if has(MIDDLE) { Kind::Zombie.directions() } else { &DIRECTIONS };
            let steps = directions.iter().filter_map(|&(dx, dy)| {
                let step = i32::from(STAY) + dy * STRIDE as i32 + dx;
                if has((dx, dy)) { Some(step as Step) } else { blocked }
            });
            for (place, step) in table.steps[8 * hood..].iter_mut().zip(steps) {
                *place = step;
                table.counts[hood] += 1;
            }
        }
        table
    }

    #[inline(always)]
    pub fn count(&self, hood: Hood) -> usize {
        self.counts[hood.index()].into()
    }

    #[inline(always)]
    pub fn nth(&self, hood: Hood, index: usize) -> Step {
        self.steps[8 * hood.index() + index]
    }
}
