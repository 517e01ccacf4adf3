//! From a mover's free neighbours and its draw to its step, by table.

use crate::engine::tuned::deck::Card;
use crate::engine::tuned::grid::{Grid, STAY, Step};
use crate::engine::tuned::mask::{MASKS, MIDDLE, NeighbourMask};
use crate::model::MovePolicy;

/// For each set of free neighbours, the steps that are equally likely. A set that includes the
/// middle is a zombie's.
pub struct Steps {
    /// Eight entries for each set, then slack that lets the compiler drop a bounds check.
    steps: [Step; 8 * MASKS + 256],
    counts: [u8; MASKS],
}

impl Steps {
    pub fn new(grid: &Grid, policy: MovePolicy) -> Box<Self> {
        let mut table = Box::new(Self { steps: [STAY; _], counts: [0; _] });
        for free in (0..MASKS as u32).map(NeighbourMask) {
            if free.and(NeighbourMask::EIGHT) != free.without(MIDDLE) {
                continue;
            }
            let reach =
                if free.contains(MIDDLE) { NeighbourMask::FOUR } else { NeighbourMask::EIGHT };
            let options = if policy == MovePolicy::OneTry { reach } else { reach.and(free) };
            table.counts[free.index()] = options.len() as u8;
            for (step, &option) in table.steps[8 * free.index()..].iter_mut().zip(options.members())
            {
                *step = if free.contains(option) { grid.step_to(option) } else { STAY };
            }
        }
        table
    }

    #[inline(always)]
    pub fn pick(&self, free: NeighbourMask, card: Card) -> Step {
        let choice = card.pick(self.counts[free.index()].into());
        self.steps[(8 * free.index() as u32 + choice as u32) as usize]
    }
}

/// How a mover under `pursuit` ranks its neighbours. One step changes the distance to the quarry by
/// one at most, so there are three ranks. A victim leaves all its neighbours in the last.
#[derive(Clone, Copy, Default)]
pub struct Ranking {
    pub closer: u16,
    pub as_close: u16,
}

impl Ranking {
    /// The free neighbours of the best rank that has any.
    #[inline(always)]
    pub fn best(self, free: NeighbourMask) -> NeighbourMask {
        let [closer, as_close] = [self.closer, self.as_close].map(|it| NeighbourMask(it.into()));
        free.preferring(NeighbourMask(closer.0 | as_close.0)).preferring(closer)
    }
}
