//! One game's own part of a turn: placing people, hunting, biting, and reporting scores.

use fearless_simd::prelude::*;

use super::bands::{self, StoredBitboard, Survey, is_empty, neighbours};
use super::deal::{Card, Deck, Hand};
use super::grid::{self, Arena, FREE, Spot};
use super::moves::Tapes;
use super::steps::{Steps, zombies_around};
use crate::engine::job::{Job, Scorecard};
use crate::model::{Kind, Score, Setup, Stream};

const KILL_LIMIT: usize = 2;

/// The memory that the seated games share.
pub struct Scratch {
    pub arena: Box<Arena>,
    deck: Deck,
    hand: Hand,
}

impl Scratch {
    pub fn new() -> Self {
        Self { arena: Arena::new(), deck: Deck::new(), hand: [Card::FILLER; _] }
    }
}

pub struct SeatedGame<'a> {
    seat: usize,
    setup: Setup,
    stream: Stream,
    score: Score,
    survey: Survey,
    /// Those who move in the next turn.
    movers: StoredBitboard,
    scorecard: Scorecard<'a>,
}

impl<'a> SeatedGame<'a> {
    #[inline(always)]
    pub fn new(job: &Job<'a>, seat: usize, scorecard: Scorecard<'a>) -> Self {
        Self {
            seat,
            setup: job.setup,
            stream: Stream::new(&job.setup, job.seed),
            score: Score::default(),
            survey: Survey::default(),
            movers: StoredBitboard::EMPTY,
            scorecard,
        }
    }

    /// Records the score, and returns whether there is another turn to play.
    #[inline(always)]
    pub fn goes_on(&mut self) -> bool {
        self.scorecard.record(&self.setup, &self.score)
    }

    #[inline(always)]
    pub fn place_people(&mut self, simd: impl Simd, scratch: &mut Scratch) {
        let Scratch { arena, deck, hand } = scratch;
        arena.clear(self.seat);
        deck.fill(self.origin());
        deck.deal(self.setup.people() as usize, &mut self.stream, hand);
        let mut cards = &hand[..];
        for kind in Kind::ALL {
            let taken;
            (taken, cards) = cards.split_at(self.setup.population(kind) as usize);
            put(arena, taken, grid::code(kind));
        }
        self.survey(simd, arena);
        let (restless, humans) = self.survey.bitboards(simd);
        let (_, near_zombie) = neighbours(restless & !humans);
        self.movers = StoredBitboard::of(restless | humans & near_zombie);
    }

    #[inline(always)]
    pub fn begin_turn(&mut self, simd: impl Simd, scratch: &mut Scratch, tapes: &mut Tapes) {
        // Read before the listing, whose writes would hold these reads up.
        let (mut stream, free) = (self.stream.clone(), tapes.tape_end(self.seat));
        bands::list(simd, &self.movers, self.origin(), &mut scratch.deck);
        tapes.append(free, &mut scratch.deck, &mut stream);
        self.stream = stream;
    }

    #[inline(always)]
    pub fn survey(&mut self, simd: impl Simd, arena: &Arena) {
        self.survey.read(simd, arena, self.origin());
    }

    /// Plays what follows the moves, on a fresh survey.
    #[inline(always)]
    pub fn finish_turn(&mut self, simd: impl Simd, scratch: &mut Scratch) {
        let (mut restless, mut humans) = self.survey.bitboards(simd);
        let (mut beside_zombie, mut near_zombie) = neighbours(restless & !humans);

        let attackers = restless & humans & near_zombie;
        if !is_empty(attackers) {
            bands::list(simd, &StoredBitboard::of(attackers), self.origin(), &mut scratch.deck);
            self.hunt(simd, scratch);
            self.survey(simd, &scratch.arena);
            (restless, humans) = self.survey.bitboards(simd);
            (beside_zombie, near_zombie) = neighbours(restless & !humans);
        }

        let bitten = humans & beside_zombie;
        if !is_empty(bitten) {
            bands::list(simd, &StoredBitboard::of(bitten), self.origin(), &mut scratch.deck);
            self.bite(scratch);
            (restless, humans) = (restless | bitten, humans & !bitten);
            (_, near_zombie) = neighbours(restless & !humans);
        }

        self.movers = StoredBitboard::of(restless | humans & near_zombie);
        self.score.count_turn();
    }

    /// Lets the hunters in the deck attack.
    #[inline(always)]
    fn hunt(&mut self, simd: impl Simd, Scratch { arena, deck, hand }: &mut Scratch) {
        let count = deck.spots().len();
        deck.deal(count, &mut self.stream, hand);
        let cells = Steps::listing();
        for card in &hand[..count] {
            let hunter = card.spot();
            let zombies = zombies_around(simd, arena, hunter);
            let in_reach = cells.count(zombies);
            let (mut first, mut second) = (0, 1);
            if in_reach > KILL_LIMIT {
                let [mut one, mut other] = self.stream.next_pair();
                (first, second) = (one.pick(in_reach), other.pick(in_reach - 1));
                second += usize::from(second >= first);
            }
            arena.set_beside(hunter, cells.nth(zombies, first), FREE);
            arena.set_beside(hunter, cells.nth(zombies, second), FREE);
            // With fewer than two zombies, that was the hunter's own cell: cheaper than a branch.
            arena.set(hunter, grid::code(Kind::Hunter));
            self.score.count_attack(in_reach.min(KILL_LIMIT));
        }
    }

    /// Turns the humans in the deck into zombies.
    #[inline(always)]
    fn bite(&mut self, Scratch { arena, deck, .. }: &mut Scratch) {
        for &spot in deck.spots() {
            let is_victim = arena.get(spot) == grid::code(Kind::Victim);
            self.score.count_bite(if is_victim { Kind::Victim } else { Kind::Hunter });
            arena.set(spot, grid::code(Kind::Zombie));
        }
    }

    #[inline(always)]
    fn origin(&self) -> Spot {
        grid::origin(self.seat)
    }
}

/// Puts one kind of person on the cards' cells, reading four cards before each burst of writes.
#[inline(always)]
fn put(arena: &mut Arena, cards: &[Card], person: u8) {
    let (fours, rest) = cards.as_chunks::<4>();
    for four in fours {
        for card in *four {
            arena.set(card.spot(), person);
        }
    }
    for card in rest {
        arena.set(card.spot(), person);
    }
}
