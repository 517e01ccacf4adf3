//! The `original` rules, one game at a time.
//!
//! The game's list of people is never closed up: whoever leaves it leaves a gap. Each kind also
//! has a list of its own entries, so that a pass visits only those who may act.

use std::sync::atomic::AtomicBool;

use fearless_simd::Simd;

use super::World;
use super::deck::{Deck, Scratch};
use super::grid::{Arena, FREE, Grid, HUMAN, HUNTER, VICTIM, WALL, ZOMBIE};
use super::layout::{Layout, Spot};
use super::mask::{Neighbour, NeighbourMask, neighbour};
use super::placement::Placement;
use super::referee::{Casualties, Referee};
use super::vectors::vectorized;
use crate::engine::job::{Job, Scorecard, Stopped, check};
use crate::model::{Chance, Kind, MILLION, Score, Setup, Stream, WALKS};

/// An index in the game's list.
type Entry = u32;
/// What the list holds for somebody who has left it: a wall.
const GAP: Spot = 0;

pub fn play<'a>(
    simd: impl Simd,
    layout: &Layout,
    world: World,
    jobs: impl Iterator<Item = (&'a Job<'a>, Scorecard<'a>)>,
    mut referee: Referee,
    stop: &AtomicBool,
) -> Result<(), Stopped> {
    let mut arena = Arena::new(layout);
    let cells = layout.spots.len();
    let mut placement = Placement::new(&mut arena.grid(layout), world.map.drawing());
    let mut scratch = Scratch::new(cells);
    let mut roster = Roster {
        spots: Vec::new(),
        entries: vec![0; layout.origin(1) as usize],
        hunters: Deck::new(cells),
        victims: Deck::new(cells),
        zombies: Deck::new(2 * cells),
    };
    vectorized!(simd, {
        let origin = layout.origin(0);
        for (job @ &Job { setup, seed, .. }, scorecard) in jobs {
            check(stop)?;
            let Some(mut record) = referee.open(job, scorecard) else { continue };
            let (mut grid, mut stream) = (arena.grid(layout), Stream::new(&setup, seed));
            placement.place(simd, &mut grid, origin, &setup, &mut stream, &mut scratch);
            roster.enrol(&grid, &mut stream, &mut scratch);
            let mut goes_on = referee.begins(&mut record, &grid, origin, &setup);
            let mut game = Game { grid, setup: &setup, stream, score: Score::default() };
            while goes_on {
                check(stop)?;
                game.pass(
                    simd,
                    #[inline(always)]
                    |game| game.hunters_pass(simd, &mut roster, referee.casualties()),
                );
                vectorized!(simd, game.victims_pass(simd, &mut roster, &mut scratch.deck));
                game.pass(
                    simd,
                    #[inline(always)]
                    |game| game.zombies_pass(simd, &mut roster, referee.casualties()),
                );
                game.score.count_turn();
                goes_on = referee.goes_on(&mut record, &game.grid, origin, &setup, &game.score);
            }
        }
        Ok(())
    })
}

struct Roster {
    /// The game's list: where each entry's person stands.
    spots: Vec<Spot>,
    /// For each occupied spot, its person's entry.
    entries: Vec<Entry>,
    // Each kind's entries, in order. Those who have left stay here until that kind's next pass.
    hunters: Deck,
    victims: Deck,
    zombies: Deck,
}

impl Roster {
    /// Lists everybody on the map, in a random order.
    #[inline(always)]
    fn enrol(&mut self, grid: &Grid, stream: &mut Stream, scratch: &mut Scratch) {
        let origin = grid.layout.origin(0);
        let is_person = |spot| grid.get(origin + spot) & (ZOMBIE | HUMAN) != 0;
        scratch.deck.fill(&grid.layout.spots, is_person);
        self.spots.clear();
        self.spots.extend(scratch.shuffle(stream).iter().map(|card| origin + card.spot()));

        let Self { spots, entries, hunters, victims, zombies } = self;
        let mut lists = [(hunters, HUNTER), (victims, VICTIM), (zombies, ZOMBIE)];
        lists.iter_mut().for_each(|(list, _)| list.set_len(0));
        for (&spot, entry) in spots.iter().zip(0..) {
            entries[spot as usize] = entry;
            let person = grid.get(spot);
            lists.iter_mut().for_each(|(list, code)| list.push_if(entry, person == *code));
        }
    }

    /// The entries of some of a spot's 4 neighbours, in list order and then padding.
    #[inline(always)]
    fn in_order(&self, grid: &Grid, spot: Spot, neighbours: NeighbourMask) -> [Entry; 4] {
        let mut entries = [Entry::MAX; 4];
        for (index, entry) in entries.iter_mut().enumerate() {
            let spot = grid.original(grid.beside(spot, neighbours.padded()[index]));
            let found = self.entries[spot as usize];
            *entry = std::hint::select_unpredictable(index < neighbours.len(), found, *entry);
        }
        for (a, b) in [(0, 1), (2, 3), (0, 2), (1, 3), (1, 2)] {
            (entries[a], entries[b]) = (entries[a].min(entries[b]), entries[a].max(entries[b]));
        }
        entries
    }

    /// Takes somebody off the list, and returns where they stood.
    #[inline(always)]
    fn remove(&mut self, entry: Entry) -> Spot {
        std::mem::replace(&mut self.spots[entry as usize], GAP)
    }

    /// The first entry that may act after `actor`, when the pass skips that many people.
    #[inline(always)]
    fn after_skipping(&self, actor: Entry, mut to_skip: u32) -> Entry {
        let mut next = actor + 1;
        while let (1.., Some(&spot)) = (to_skip, self.spots.get(next as usize)) {
            to_skip -= u32::from(spot != GAP);
            next += 1;
        }
        next
    }
}

/// For each draw, the neighbours across and down that its steps aim at. Where it has no such step,
/// that is the middle, which is never free.
const AIMS: [[Neighbour; 2]; 8] = {
    let mut aims = [[0; 2]; 8];
    let mut draw = 0;
    while draw < 8 {
        let (first, last) = (WALKS[draw][0], WALKS[draw][WALKS[draw].len() - 1]);
        aims[draw] = [neighbour((first.0, 0)), neighbour((0, last.1))];
        draw += 1;
    }
    aims
};

struct Game<'a> {
    grid: Grid<'a>,
    setup: &'a Setup,
    stream: Stream,
    score: Score,
}

impl Game<'_> {
    /// Plays a long pass on a local copy of the game, which can stay in registers.
    #[inline(always)]
    fn pass(&mut self, simd: impl Simd, pass: impl FnOnce(&mut Game)) {
        let Self { grid, setup, stream, score } = self;
        vectorized!(
            simd,
            grid.for_these_edges(
                #[inline(always)]
                |grid| {
                    let mut copy =
                        Game { grid: grid.local(), setup, stream: stream.clone(), score: *score };
                    pass(&mut copy);
                    (*stream, *score) = (copy.stream, copy.score);
                }
            )
        );
    }

    #[inline(always)]
    fn hunters_pass(
        &mut self,
        simd: impl Simd,
        roster: &mut Roster,
        mut casualties: Option<&mut Casualties>,
    ) {
        roster.hunters.retain(|entry| roster.spots[entry as usize] != GAP);
        let mut next = 0;
        for index in 0..roster.hunters.len() {
            let hunter = roster.hunters.spots()[index];
            if hunter < next {
                continue;
            }
            let from = roster.spots[hunter as usize];
            let [across, down] = AIMS[self.stream.next_draw().pick(8)];
            let [across, down] = [self.bounce(from, across), self.bounce(from, down)];
            let to = self.step(self.step(from, across), down);
            let zombies = self.grid.zombies_around(simd, to).and(NeighbourMask::FOUR);
            self.walk(roster, hunter, [from, to], HUNTER);
            if zombies.is_empty() {
                continue;
            }
            let (mut kills, mut to_skip) = (0, 0);
            let aimed_at = zombies.len().min(self.setup.kill_limit as usize);
            for &zombie in &roster.in_order(&self.grid, to, zombies)[..aimed_at] {
                if self.succeeds(self.setup.kill_chance) {
                    let spot = roster.remove(zombie);
                    self.grid.set(spot, FREE);
                    if let Some(casualties) = &mut casualties {
                        casualties.killed.push(spot);
                    }
                    kills += 1;
                    to_skip += u32::from(zombie < hunter);
                }
            }
            self.score.count_attack(kills);
            next = roster.after_skipping(hunter, to_skip);
        }
    }

    #[inline(always)]
    fn victims_pass(&mut self, simd: impl Simd, roster: &mut Roster, afraid: &mut Deck) {
        // No zombie moves in this pass, so who will flee is known from its start.
        roster.victims.retain(|entry| roster.spots[entry as usize] != GAP);
        afraid.fill_with_few(
            roster.victims.spots(),
            #[inline(always)]
            |entry| {
                let zombies = self.grid.zombies_around(simd, roster.spots[entry as usize]);
                !zombies.and(NeighbourMask::FOUR).is_empty()
            },
        );
        for &victim in afraid.spots() {
            let from = roster.spots[victim as usize];
            let to = self.random_step(from);
            self.walk(roster, victim, [from, to], VICTIM);
        }
    }

    #[inline(always)]
    fn zombies_pass(
        &mut self,
        simd: impl Simd,
        roster: &mut Roster,
        mut casualties: Option<&mut Casualties>,
    ) {
        roster.zombies.retain(|entry| roster.spots[entry as usize] != GAP);
        let (mut index, mut next) = (0, 0);
        while let Some(&zombie) = roster.zombies.spots().get(index) {
            index += 1;
            if zombie < next {
                continue;
            }
            let from = roster.spots[zombie as usize];
            let to = self.random_step(from);
            let humans = self.grid.humans_around(simd, to).and(NeighbourMask::FOUR);
            self.walk(roster, zombie, [from, to], ZOMBIE);
            if humans.is_empty() {
                continue;
            }
            let mut to_skip = 0;
            for &human in &roster.in_order(&self.grid, to, humans)[..humans.len()] {
                if self.succeeds(self.setup.bite_chance) {
                    let (spot, entry) = (roster.remove(human), roster.spots.len() as Entry);
                    let is_victim = self.grid.get(spot) == VICTIM;
                    self.score.count_bite(if is_victim { Kind::Victim } else { Kind::Hunter });
                    if let Some(casualties) = &mut casualties {
                        casualties.bitten.push(spot);
                    }
                    self.grid.set(spot, ZOMBIE);
                    roster.spots.push(spot);
                    roster.entries[spot as usize] = entry;
                    roster.zombies.push_if(entry, true);
                    to_skip += u32::from(human < zombie);
                }
            }
            next = roster.after_skipping(zombie, to_skip);
        }
    }

    /// The way to a neighbour or, if that is a wall, to the one opposite.
    #[inline(always)]
    fn bounce(&self, from: Spot, aim: Neighbour) -> Spot {
        let ahead = self.grid.beside(from, aim);
        let (forwards, backwards) = (ahead.wrapping_sub(from), from.wrapping_sub(ahead));
        std::hint::select_unpredictable(self.grid.get(ahead) == WALL, backwards, forwards)
    }

    /// Where a step ends: at its aim if that is free.
    #[inline(always)]
    fn step(&self, from: Spot, way: Spot) -> Spot {
        let aim = self.grid.original(from.wrapping_add(way));
        std::hint::select_unpredictable(self.grid.get(aim) == FREE, aim, from)
    }

    #[inline(always)]
    fn random_step(&mut self, from: Spot) -> Spot {
        let aim = STEPS[self.stream.next_draw().pick(4)];
        self.step(from, self.bounce(from, aim))
    }

    #[inline(always)]
    fn walk(&mut self, roster: &mut Roster, entry: Entry, [from, to]: [Spot; 2], person: u8) {
        self.grid.set(from, FREE);
        self.grid.set(to, person);
        roster.spots[entry as usize] = to;
        roster.entries[to as usize] = entry;
    }

    #[inline(always)]
    fn succeeds(&mut self, chance: Chance) -> bool {
        chance == Chance::CERTAIN
            || self.stream.next_draw().pick(MILLION as usize) < chance.0 as usize
    }
}

/// The neighbour that each of the first four draws aims at.
const STEPS: [Neighbour; 4] = [AIMS[0][0], AIMS[1][0], AIMS[2][1], AIMS[3][1]];
