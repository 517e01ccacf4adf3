//! What follows from a setup, and is too slow to work out for each of its games.

use super::mask::{Neighbour, NeighbourMask};
use crate::model::{Aim, Chance, Generator, Setup, Stream};

pub struct Terms {
    generator: Generator,
    key: u64,
    pub attack: Strike,
    /// For when zombies bite one at a time.
    pub bite: Strike,
    /// For when they bite all at once, unless bites are certain: the chance that a human is turned,
    /// by the number of zombies in reach.
    pub bite_chances: Option<[Odds; 5]>,
}

impl Terms {
    pub fn of(setup: &Setup) -> Self {
        let Setup { generator, kill_limit, kill_chance, bite_limit, bite_chance, .. } = *setup;
        let preferred = match setup.aim {
            Aim::Random => None,
            Aim::Sides => Some(NeighbourMask::FOUR),
            Aim::Corners => Some(NeighbourMask::CORNERS),
        };
        let odds =
            |chance: Chance| if chance == Chance::CERTAIN { CERTAIN } else { chance.of_any(1) };
        Self {
            generator,
            key: Stream::key(setup),
            attack: Strike { limit: kill_limit as usize, chance: odds(kill_chance), preferred },
            bite: Strike { limit: bite_limit as usize, chance: odds(bite_chance), preferred: None },
            bite_chances: (bite_chance != Chance::CERTAIN)
                .then(|| std::array::from_fn(|bites| bite_chance.of_any(bites))),
        }
    }

    #[inline(always)]
    pub fn stream(&self, seed: u64) -> Stream {
        Stream::with_key(self.generator, self.key, seed)
    }
}

/// A chance in units of 2⁻³², which a draw can be compared with.
type Odds = u64;
const CERTAIN: Odds = 1 << 32;

/// How one hunter attacks, or one zombie bites.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Strike {
    pub limit: usize,
    chance: Odds,
    /// The neighbours that are picked before any other, if some are.
    preferred: Option<NeighbourMask>,
}

impl Strike {
    pub const USUAL_ATTACK: Self = Self { limit: 2, chance: CERTAIN, preferred: None };

    /// Whether all these targets are hit, with no draw.
    #[inline(always)]
    pub fn hits_all(self, targets: NeighbourMask) -> bool {
        self.chance == CERTAIN && targets.len() <= self.limit
    }

    /// Those of the targets that are picked and hit.
    #[inline(always)]
    pub fn hits(self, targets: NeighbourMask, stream: &mut Stream) -> NeighbourMask {
        if self.hits_all(targets) {
            return targets;
        }
        let mut hit = NeighbourMask::default();
        self.try_each(
            targets,
            stream,
            #[inline(always)]
            |target, is_hit| hit = hit.with_if(target, is_hit),
        );
        hit
    }

    /// Draws the targets one by one, and tells `strike` whether each is hit.
    #[inline(always)]
    pub fn try_each(
        self,
        mut targets: NeighbourMask,
        stream: &mut Stream,
        mut strike: impl FnMut(Neighbour, bool),
    ) {
        let tries = targets.len().min(self.limit);
        for first in (0..tries).step_by(2) {
            for mut draw in stream.next_pair().into_iter().take(tries - first) {
                let options = self.preferred.map_or(targets, |best| targets.preferring(best));
                let target = options.padded()[draw.pick(options.len()) % 8];
                targets = targets.without(target);
                strike(target, draw.is_below(self.chance));
            }
        }
    }
}
