//! From a cell's neighbourhood to a step, by table.

use std::sync::LazyLock;

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u32x4};

use super::grid::{Arena, FREE, STAY, STRIDE, Spot, Step, code};
use crate::engine::tuned::mask::{MASKS, NeighbourMask, neighbour};
use crate::model::{DIRECTIONS, Kind, MovePolicy};

/// What to look for in each cell of a mask, laid out as its bits are.
const fn pattern(around: u8, middle: u8) -> [u8; 16] {
    const NOTHING: u8 = u8::MAX;
    let [a, m, x] = [around, middle, NOTHING];
    [a, a, a, x, a, m, a, x, a, a, a, x, x, x, x, x]
}

#[inline(always)]
fn look<S: Simd>(simd: S, arena: &Arena, spot: Spot, pattern: [u8; 16]) -> NeighbourMask {
    let [above, level, below] = arena.rows_around(spot);
    let cells: u8x16<S> = u32x4::load_array(simd, [above, level, below, 0]).bitcast();
    NeighbourMask(cells.simd_eq(pattern).to_bitmask() as u32)
}

/// The free cells around a spot, and the middle one if a zombie stands there.
#[inline(always)]
pub fn free_around(simd: impl Simd, arena: &Arena, spot: Spot) -> NeighbourMask {
    look(simd, arena, spot, const { pattern(FREE, code(Kind::Zombie)) })
}

/// The zombies around a hunter.
#[inline(always)]
pub fn zombies_around(simd: impl Simd, arena: &Arena, hunter: Spot) -> NeighbourMask {
    look(simd, arena, hunter, const { pattern(code(Kind::Zombie), FREE) })
}

/// For each mask, the steps that are equally likely.
pub struct Steps {
    /// Eight entries for each mask, then slack that lets the compiler drop a bounds check.
    steps: [Step; 8 * MASKS + 256],
    counts: [u8; MASKS],
}

static ANY_FREE_CELL: LazyLock<Steps> = LazyLock::new(|| Steps::tabulate(None));
static ONE_TRY: LazyLock<Steps> = LazyLock::new(|| Steps::tabulate(Some(STAY)));

impl Steps {
    pub fn of(policy: MovePolicy) -> &'static Self {
        if policy == MovePolicy::OneTry { &ONE_TRY } else { &ANY_FREE_CELL }
    }

    /// The table that simply lists a mask's cells in reading order, and then [`STAY`].
    #[inline(always)]
    pub fn listing() -> &'static Self {
        &ANY_FREE_CELL
    }

    /// `blocked` is the step that stands in for a blocked direction, if any does.
    fn tabulate(blocked: Option<Step>) -> Self {
        let mut table = Self { steps: [STAY; _], counts: [0; _] };
        for mask in 0..MASKS {
            let has = |direction| mask >> neighbour(direction) & 1 == 1;
            let directions = if has((0, 0)) { Kind::Zombie.directions() } else { &DIRECTIONS };
            let steps = directions.iter().filter_map(|&(dx, dy)| {
                let step = i32::from(STAY) + dy * STRIDE as i32 + dx;
                if has((dx, dy)) { Some(step as Step) } else { blocked }
            });
            for (entry, step) in table.steps[8 * mask..].iter_mut().zip(steps) {
                *entry = step;
                table.counts[mask] += 1;
            }
        }
        table
    }

    #[inline(always)]
    pub fn count(&self, mask: NeighbourMask) -> usize {
        self.counts[mask.index()].into()
    }

    #[inline(always)]
    pub fn nth(&self, mask: NeighbourMask, index: usize) -> Step {
        self.steps[8 * mask.index() + index]
    }
}
