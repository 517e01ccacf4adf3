//! From a mover's free neighbours and its draw to its step, by table.

use std::hint::select_unpredictable;

use crate::engine::tuned::deck::Card;
use crate::engine::tuned::grid::{FREE, Grid, STAY, Step, ZOMBIE};
use crate::engine::tuned::mask::{MASKS, MIDDLE, NeighbourMask};
use crate::model::MovePolicy;

/// For each set of free neighbours, the steps that are equally likely. A set that includes the
/// middle is a zombie's.
pub struct Steps {
    /// Eight entries for each set, then slack that lets the compiler drop a bounds check.
    steps: [Step; 8 * MASKS + 256],
    counts: [u8; MASKS],
    pub tries: Option<Tries>,
}

/// Under `one-try`, the direction that each eighth of the draws gives a human, then a zombie.
#[derive(Clone, Copy)]
pub struct Tries([Step; 16]);

impl Tries {
    /// The step that this person tries.
    #[inline(always)]
    pub fn pick(&self, person: u8, card: Card) -> Step {
        let first = if person & ZOMBIE == 0 { 0 } else { 8 };
        self.0[first + card.pick(8)]
    }
}

impl Steps {
    pub fn new(grid: &Grid, policy: MovePolicy) -> Box<Self> {
        let (eight, four) = (NeighbourMask::EIGHT.members(), NeighbourMask::FOUR.members());
        let direction = |index: usize| if index < 8 { eight[index] } else { four[(index - 8) / 2] };
        let tries = (policy == MovePolicy::OneTry)
            .then(|| Tries(std::array::from_fn(|index| grid.step_to(direction(index)))));
        let mut table = Box::new(Self { steps: [STAY; _], counts: [0; _], tries });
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

    /// Under `one-try`, a quicker way to the same steps, which looks at one neighbour only.
    #[inline(always)]
    pub fn one_try(&self) -> Option<impl Fn(&Grid, Card) -> Step> {
        let tries = self.tries.as_ref()?;
        Some(
            #[inline(always)]
            |grid: &Grid, card: Card| {
                let step = tries.pick(grid.get(card.spot()), card);
                select_unpredictable(grid.get_after(card.spot(), step) == FREE, step, STAY)
            },
        )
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
