//! The rest of a turn where movers are few: each zombie looks around, and the map is not scanned.

use fearless_simd::prelude::*;
use fearless_simd::u32x8;

use super::fights::Fights;
use super::game::Game;
use super::sorting::{FEW_SPOTS, PADDING, sort};
use crate::engine::tuned::deck::Deck;
use crate::engine::tuned::grid::{FREE, Grid, HUNTER, VICTIM, WALL, ZOMBIE};
use crate::engine::tuned::layout::{Layout, Spot};
use crate::engine::tuned::mask::NeighbourMask;
use crate::engine::tuned::referee::Referee;
use crate::engine::tuned::vectors::vectorized;
use crate::model::{Counter, Panic};

pub struct Lookout {
    most_movers: usize,
    /// The humans who have had a zombie among their 8 neighbours since the moves.
    threatened: Humans,
    /// Those who are picked for the task in hand, in no order.
    picked: Deck,
    /// The next movers, in no order, with [`PADDING`] in the place of those who are struck out.
    next: Deck,
}

impl Lookout {
    pub fn new(layout: &Layout) -> Self {
        let cells = layout.spots.len();
        Self {
            most_movers: 6 + cells / 50,
            threatened: Humans { list: Deck::new(cells), is_listed: vec![false; layout.span] },
            picked: Deck::new(cells),
            // A victim that is struck out may be listed again.
            next: Deck::new(2 * cells),
        }
    }

    /// Whether looking around is quicker than a scan, after this many moves.
    #[inline(always)]
    pub fn suits(&self, movers: usize) -> bool {
        movers <= self.most_movers
    }

    /// Plays what follows the moves, and finds the next movers.
    #[inline(always)]
    pub fn finish_turn(
        &mut self,
        simd: impl Simd,
        grid: &mut Grid,
        game: &mut Game,
        fights: &mut Fights,
        referee: &mut Referee,
    ) {
        // With more movers, somebody meets a foe in so many turns that it is not worth asking.
        let is_quiet = game.moved.len() <= FEW_SPOTS
            && game.setup.panic == Panic::TurnStart
            && !anybody_meets(grid, &mut game.moved);
        if !is_quiet {
            return vectorized!(simd, self.fight(simd, grid, game, fights, referee));
        }
        // The same people move again, except for the victims who fled and are now calm.
        sort(simd, &mut game.moved, &mut game.movers);
        let left = |counter| game.score.get(&game.setup, counter) as usize;
        if game.movers.len() > left(Counter::ZombiesLeft) + left(Counter::HuntersLeft) {
            game.movers.retain(|spot| grid.get(spot) != VICTIM);
        }
    }

    /// Settles the attacks and bites, and lists the next movers anew.
    #[inline(always)]
    fn fight(
        &mut self,
        simd: impl Simd,
        grid: &mut Grid,
        game: &mut Game,
        fights: &mut Fights,
        referee: &mut Referee,
    ) {
        let Self { threatened, picked, next, .. } = self;
        let origin = game.origin;
        let mut struck_out = look_around(simd, grid, &mut game.moved, picked, next);
        threatened.add_around(simd, grid, origin, picked.spots());

        picked.fill(threatened.list.spots(), |human| grid.get(human) == HUNTER);
        let has_attackers = !picked.is_empty();
        if has_attackers {
            sort(simd, picked, &mut fights.people.deck);
            fights.hunt(simd, grid, game, referee.casualties());
        }
        if has_attackers || game.setup.panic == Panic::OwnMove {
            next.retain(|spot| (spot != PADDING) & (grid.get(spot) != FREE));
            struck_out = 0;
        }

        picked.fill(
            threatened.list.spots(),
            #[inline(always)]
            |human| !grid.zombies_around(simd, human).and(NeighbourMask::FOUR).is_empty(),
        );
        if !picked.is_empty() {
            sort(simd, picked, &mut fights.people.deck);
            fights.bite(simd, grid, game, referee.casualties());
            for &zombie in fights.turned_victims.spots() {
                next.push_if(zombie, true);
            }
            threatened.add_around(simd, grid, origin, fights.people.deck.spots());
        }

        if game.setup.panic == Panic::OwnMove {
            threatened.clear(origin);
            picked.fill(next.spots(), |spot| grid.get(spot) == ZOMBIE);
            threatened.add_within_a_step(simd, grid, origin, picked.spots());
        }
        for &human in threatened.list.spots() {
            let may_panic =
                game.setup.panic == Panic::OwnMove || !grid.zombies_around(simd, human).is_empty();
            next.push_if(human, may_panic & (grid.get(human) == VICTIM));
        }
        threatened.clear(origin);
        sort(simd, next, &mut game.movers);
        game.movers.set_len(next.len() - struck_out);
    }
}

/// Lists in `alert` the zombies among these people who have a human among their 8 neighbours.
/// Copies the people to `next` with the victims struck out, and returns how many those are.
#[inline(always)]
fn look_around<S: Simd>(
    simd: S,
    grid: &Grid,
    people: &mut Deck,
    alert: &mut Deck,
    next: &mut Deck,
) -> usize {
    let count = people.len();
    // The last eight are filled up with spot 0, which is a wall.
    people.room()[count..][..8].fill(0);
    let eights = &people.room().as_chunks::<8>().0[..count.div_ceil(8)];
    let mut victims = 0;
    alert.set_len(0);
    next.set_len(count);
    for (eights, copies) in eights.chunks(8).zip(next.room().as_chunks_mut().0.chunks_mut(8)) {
        let mut alerts = 0;
        for (index, (eight, copy)) in eights.iter().zip(copies).enumerate() {
            let (own, is_near_human) = grid.look_at_eight(simd, eight);
            let is_victim = own.simd_eq(u32::from(VICTIM));
            let spots = u32x8::load_array_ref(simd, eight);
            is_victim.select(u32x8::splat(simd, PADDING), spots).store_array(copy);
            victims += is_victim.to_bitmask().count_ones() as usize;
            alerts |= (own.simd_eq(u32::from(ZOMBIE)).to_bitmask() & is_near_human) << (8 * index);
        }
        while alerts != 0 {
            alert.push_if(eights.as_flattened()[alerts.trailing_zeros() as usize], true);
            alerts &= alerts - 1;
        }
    }
    victims
}

/// Whether any zombie among these people has a human among its 8 neighbours.
#[inline(always)]
fn anybody_meets(grid: &Grid, people: &mut Deck) -> bool {
    // They are taken in fours, so that the end of the loop is easier to predict. Spot 0 is a wall.
    let count = people.len();
    people.room()[count..][..4].fill(0);
    let mut meets = false;
    for four in &people.room().as_chunks::<4>().0[..count.div_ceil(4)] {
        meets |= grid.any_zombie_near_human(four);
    }
    meets
}

/// Some of one game's humans, each listed once.
struct Humans {
    list: Deck,
    /// For each spot of a map.
    is_listed: Vec<bool>,
}

impl Humans {
    /// Adds the humans among the 8 neighbours of these spots.
    #[inline(always)]
    fn add_around(&mut self, simd: impl Simd, grid: &Grid, origin: Spot, spots: &[Spot]) {
        for &spot in spots {
            for &human in grid.humans_around(simd, spot).and(NeighbourMask::EIGHT).members() {
                let human = grid.layout.original(grid.beside(spot, human));
                let is_listed = &mut self.is_listed[(human - origin) as usize];
                self.list.push_if(human, !*is_listed);
                *is_listed = true;
            }
        }
    }

    /// Adds the humans that one of these zombies could have among its 8 neighbours after a step.
    #[inline(always)]
    fn add_within_a_step(&mut self, simd: impl Simd, grid: &Grid, origin: Spot, zombies: &[Spot]) {
        for &zombie in zombies {
            for &side in NeighbourMask::FOUR.members() {
                let step = grid.layout.original(grid.beside(zombie, side));
                if grid.get(step) != WALL {
                    self.add_around(simd, grid, origin, &[step]);
                }
            }
        }
    }

    #[inline(always)]
    fn clear(&mut self, origin: Spot) {
        for &human in self.list.spots() {
            self.is_listed[(human - origin) as usize] = false;
        }
        self.list.set_len(0);
    }
}
