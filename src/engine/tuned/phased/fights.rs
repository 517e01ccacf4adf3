//! The hunt and the bites of one game's turn.

use fearless_simd::Simd;

use super::game::Game;
use super::queue::SpotQueue;
use crate::engine::tuned::deck::{Card, Deck, Scratch};
use crate::engine::tuned::grid::{FREE, Grid, HUNTER, VICTIM, ZOMBIE};
use crate::engine::tuned::layout::Layout;
use crate::engine::tuned::mask::NeighbourMask;
use crate::engine::tuned::referee::Casualties;
use crate::engine::tuned::terms::Strike;
use crate::engine::tuned::vectors::vectorized;
use crate::model::NewZombies;

/// The lists that fights need, which the seated games use in turn.
pub struct Fights {
    /// Its deck says who attacks or who is bitten, in reading order.
    pub people: Scratch,
    /// After the bites, those who were victims until then.
    pub turned_victims: Deck,
    biters: SpotQueue,
}

impl Fights {
    pub fn new(layout: &Layout) -> Self {
        let cells = layout.spots.len();
        Self {
            people: Scratch::new(cells),
            turned_victims: Deck::new(cells),
            biters: SpotQueue::new(layout.span),
        }
    }

    /// Lets the hunters in the deck attack.
    #[inline(always)]
    pub fn hunt(
        &mut self,
        simd: impl Simd,
        grid: &mut Grid,
        game: &mut Game,
        casualties: Option<&mut Casualties>,
    ) {
        vectorized!(simd, {
            let hunters = self.people.shuffle(&mut game.stream);
            let strike = game.terms.attack;
            // The usual case is compiled apart, with its values known.
            if !grid.layout.wraps && strike == Strike::USUAL_ATTACK && casualties.is_none() {
                attack(simd, grid.walled(), game, hunters, Strike::USUAL_ATTACK, None);
            } else {
                attack(simd, grid.local(), game, hunters, strike, casualties);
            }
        });
    }

    /// Plays the bites. The deck holds the humans who have a zombie among their 4 neighbours, and
    /// is left with those who were turned.
    #[inline(always)]
    pub fn bite(
        &mut self,
        simd: impl Simd,
        grid: &mut Grid,
        game: &mut Game,
        casualties: Option<&mut Casualties>,
    ) {
        if game.setup.bites_all_at_once() {
            self.bite_all_at_once(simd, grid, game);
        } else {
            vectorized!(simd, self.bite_one_at_a_time(simd, grid.local(), game));
        }
        let (turned, victims) = (self.people.deck.spots(), self.turned_victims.len());
        game.score.count_bites(victims, turned.len() - victims);
        if let Some(casualties) = casualties {
            casualties.bitten.extend(turned);
        }
    }

    #[inline(always)]
    fn bite_all_at_once(&mut self, simd: impl Simd, grid: &mut Grid, game: &mut Game) {
        let humans = &mut self.people.deck;
        if let Some(chances) = &game.terms.bite_chances {
            vectorized!(
                simd,
                humans.retain(
                    #[inline(always)]
                    |human| {
                        let bites = grid.zombies_around(simd, human).and(NeighbourMask::FOUR).len();
                        game.stream.next_draw().is_below(chances[bites])
                    }
                )
            );
        }
        let mut grid = grid.local();
        let (victims, mut count) = (self.turned_victims.room(), 0);
        for &human in humans.spots() {
            victims[count] = human;
            count += usize::from(grid.get(human) == VICTIM);
            grid.set(human, ZOMBIE);
        }
        self.turned_victims.set_len(count);
    }

    #[inline(always)]
    fn bite_one_at_a_time(&mut self, simd: impl Simd, mut grid: Grid, game: &mut Game) {
        let Self { people, turned_victims, biters } = self;
        let (layout, origin) = (grid.layout, game.origin);
        for &human in people.deck.spots() {
            for &zombie in grid.zombies_around(simd, human).and(NeighbourMask::FOUR).members() {
                biters.insert(layout.original(grid.beside(human, zombie)) - origin);
            }
        }
        let new_zombies_bite = game.setup.new_zombies == NewZombies::Bite;
        let mut shuffled = 0;
        if !new_zombies_bite {
            people.deck.set_len(0);
            while let Some(zombie) = biters.pop_first() {
                people.deck.push_if(origin + zombie, true);
            }
            shuffled = people.shuffle(&mut game.stream).len();
        }

        let Scratch { deck: turned, hand } = people;
        turned.set_len(0);
        turned_victims.set_len(0);
        // The biters are now either all in the hand or all in the queue.
        let mut hand = hand[..shuffled].iter().map(Card::spot);
        while let Some(zombie) = hand.next().or_else(|| Some(origin + biters.pop_first()?)) {
            let humans = grid.humans_around(simd, zombie).and(NeighbourMask::FOUR);
            for &human in game.terms.bite.hits(humans, &mut game.stream).members() {
                let human = layout.original(grid.beside(zombie, human));
                turned.push_if(human, true);
                turned_victims.push_if(human, grid.get(human) == VICTIM);
                grid.set(human, ZOMBIE);
                if new_zombies_bite && human > zombie {
                    biters.insert(human - origin);
                }
            }
        }
    }
}

#[inline(always)]
fn attack(
    simd: impl Simd,
    mut grid: Grid,
    game: &mut Game,
    hunters: &[Card],
    strike: Strike,
    mut casualties: Option<&mut Casualties>,
) {
    for card in hunters {
        let hunter = card.spot();
        let zombies = grid.zombies_around(simd, hunter);
        if strike.hits_all(zombies) {
            // With nobody left to kill, this frees the hunter's cell: cheaper than a branch.
            let mut left = zombies;
            for _ in 0..strike.limit {
                grid.set_after(hunter, grid.step_to(left.take_first()), FREE);
            }
            grid.set(hunter, HUNTER);
            game.score.count_attack(zombies.len());
        } else {
            let mut kills = 0;
            strike.try_each(
                zombies,
                &mut game.stream,
                #[inline(always)]
                |target, dies| {
                    grid.set_after(hunter, grid.step_to(target), if dies { FREE } else { ZOMBIE });
                    kills += usize::from(dies);
                },
            );
            game.score.count_attack(kills);
        }
        if let Some(casualties) = &mut casualties {
            let spots = zombies.members().iter().map(|&it| grid.beside(hunter, it));
            casualties.killed.extend(spots.filter(|&spot| grid.get(spot) == FREE));
        }
    }
}
