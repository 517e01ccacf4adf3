//! One seated game, and its fights.

use fearless_simd::Simd;

use crate::engine::job::Job;
use crate::engine::tuned::deck::{Card, Deck, Scratch};
use crate::engine::tuned::grid::{FREE, Grid, HUNTER, ZOMBIE};
use crate::engine::tuned::layout::Spot;
use crate::engine::tuned::mask::NeighbourMask;
use crate::engine::tuned::vectors::vectorized;
use crate::model::{Chance, Score, Setup, Stream};

pub struct Game {
    pub setup: Setup,
    pub stream: Stream,
    pub score: Score,
    /// Where its map starts.
    pub origin: Spot,
    /// Those who move in the next turn, in reading order.
    pub movers: Deck,
    /// Where this turn's movers have ended up, if anything needs to know.
    pub moved: Deck,
    /// Under `pursuit`, some or all of the victims who do not.
    pub calm: Vec<Spot>,
    /// In units of 2⁻³², as are the bite chances.
    kill_chance: u64,
    /// By the number of zombies in reach, unless bites are certain.
    bite_chances: Option<[u64; 5]>,
}

impl Game {
    pub fn new(&Job { setup, seed, .. }: &Job, origin: Spot, [movers, moved]: [Deck; 2]) -> Self {
        let Setup { kill_chance, bite_chance, .. } = setup;
        Self {
            setup,
            stream: Stream::new(&setup, seed),
            score: Score::default(),
            origin,
            movers,
            moved,
            calm: Vec::new(),
            kill_chance: if kill_chance == Chance::CERTAIN {
                1 << 32
            } else {
                kill_chance.of_any(1)
            },
            bite_chances: (bite_chance != Chance::CERTAIN)
                .then(|| std::array::from_fn(|bites| bite_chance.of_any(bites))),
        }
    }

    /// Lets the hunters in the scratch deck attack.
    #[inline(always)]
    pub fn hunt(&mut self, simd: impl Simd, grid: &mut Grid, attackers: &mut Scratch) {
        vectorized!(simd, {
            let attackers = attackers.shuffle(&mut self.stream);
            let limit = self.setup.kill_limit as usize;
            // The usual case is compiled apart, with its values known.
            if !grid.layout.wraps && limit == 2 && self.setup.kill_chance == Chance::CERTAIN {
                self.attack(simd, grid.walled(), attackers, 2, 1 << 32);
            } else {
                self.attack(simd, grid.local(), attackers, limit, self.kill_chance);
            }
        });
    }

    #[inline(always)]
    fn attack(
        &mut self,
        simd: impl Simd,
        mut grid: Grid,
        hunters: &[Card],
        limit: usize,
        chance: u64,
    ) {
        for card in hunters {
            let hunter = card.spot();
            let mut zombies = grid.zombies_around(simd, hunter);
            let mut kills = zombies.len();
            if chance == 1 << 32 && kills <= limit {
                // With nobody left to kill, this frees the hunter's cell: cheaper than a branch.
                for _ in 0..limit {
                    grid.set_after(hunter, grid.step_to(zombies.take_first()), FREE);
                }
                grid.set(hunter, HUNTER);
            } else {
                let shots = kills.min(limit);
                kills = 0;
                for first in (0..shots).step_by(2) {
                    for mut draw in self.stream.next_pair().into_iter().take(shots - first) {
                        let target = zombies.padded()[draw.pick(zombies.len()) % 8];
                        zombies = zombies.without(target);
                        let dies = draw.is_below(chance);
                        grid.set_after(
                            hunter,
                            grid.step_to(target),
                            if dies { FREE } else { ZOMBIE },
                        );
                        kills += usize::from(dies);
                    }
                }
            }
            self.score.count_attack(kills);
        }
    }

    /// Bites the humans in the deck, and leaves in it those who were turned.
    #[inline(always)]
    pub fn bite(&mut self, simd: impl Simd, grid: &mut Grid, humans: &mut Deck) {
        if let Some(chances) = &self.bite_chances {
            vectorized!(
                simd,
                humans.retain(
                    #[inline(always)]
                    |human| {
                        let bites = grid.zombies_around(simd, human).and(NeighbourMask::FOUR).len();
                        self.stream.next_draw().is_below(chances[bites])
                    }
                )
            );
        }
        let (mut grid, mut hunters) = (grid.local(), 0);
        for &human in humans.spots() {
            hunters += u32::from(grid.get(human) == HUNTER);
            grid.set(human, ZOMBIE);
        }
        self.score.hunters_bitten += hunters;
        self.score.victims_bitten += humans.len() as u32 - hunters;
    }
}
