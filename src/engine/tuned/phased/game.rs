//! One seated game, and the order in which its people move.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use crate::engine::job::Job;
use crate::engine::tuned::deck::{Card, Deck};
use crate::engine::tuned::grid::{Grid, code_of};
use crate::engine::tuned::layout::Spot;
use crate::engine::tuned::terms::Terms;
use crate::engine::tuned::vectors::vectorized;
use crate::model::{Kind, MoveOrder, Score, Setup, Stream};

pub struct Game {
    pub setup: Setup,
    pub stream: Stream,
    pub score: Score,
    /// Where its map starts.
    pub origin: Spot,
    /// Those who move in the next turn, in reading order until they are lined up.
    pub movers: Deck,
    /// Where this turn's movers have ended up, if anything needs to know.
    pub moved: Deck,
    /// Whether this turn has so few movers that looking around is quicker than a scan.
    pub is_sparse: bool,
    /// Under `pursuit`, some or all of the victims who are not movers.
    pub calm: Vec<Spot>,
    /// If kinds move one after another, the movers of each, until it is called.
    waiting: Option<Box<[Deck; 3]>>,
    /// How many movers those decks hold.
    waiting_movers: usize,
    pub terms: Terms,
}

impl Game {
    /// A game at the seat whose map starts at `origin`. It has yet to be placed.
    pub fn new(job: &Job, origin: Spot, cells: usize) -> Self {
        let terms = Terms::of(&job.setup);
        Self {
            setup: job.setup,
            stream: terms.stream(job.seed),
            score: Score::default(),
            origin,
            // Sorting into it takes room for those who are struck out too.
            movers: Deck::new(2 * cells),
            moved: Deck::new(cells),
            is_sparse: false,
            calm: Vec::new(),
            waiting: None,
            waiting_movers: 0,
            terms,
        }
    }

    /// Makes a game that has ended into a new one, which keeps its seat and its memory.
    #[inline(always)]
    pub fn restart(&mut self, job: &Job) {
        if job.setup != self.setup {
            (self.setup, self.terms) = (job.setup, Terms::of(&job.setup));
        }
        self.stream = self.terms.stream(job.seed);
        self.score = Score::default();
        self.moved.set_len(0);
        self.calm.clear();
    }

    /// How many people have yet to move in this turn.
    #[inline(always)]
    pub fn movers_left(&self) -> usize {
        self.movers.len() + self.waiting_movers
    }

    /// Readies the movers for [`deal`](Self::deal).
    #[inline(always)]
    pub fn line_up(&mut self, simd: impl Simd, grid: &Grid) {
        if self.setup.move_order != MoveOrder::Random {
            match self.setup.move_order.kinds() {
                Some(kinds) => vectorized!(simd, self.line_up_by_kind(simd, grid, kinds)),
                // They are dealt from the end.
                None => self.movers.spots_mut().reverse(),
            }
        }
    }

    #[inline(always)]
    fn line_up_by_kind(&mut self, simd: impl Simd, grid: &Grid, kinds: [Kind; 3]) {
        let new_decks = || Box::new([(); 3].map(|()| Deck::new(2 * grid.layout.spots.len())));
        let decks = &mut **self.waiting.get_or_insert_with(new_decks);
        // A deck always has 64 spots of slack, and those past the end are left out below.
        let count = self.movers.len();
        let blocks = self.movers.room().as_chunks::<64>().0;
        for (spots, start) in blocks.iter().zip((0..count).step_by(64)) {
            let (mut codes, len) = ([0; 64], (count - start).min(64));
            let eights = codes.as_chunks_mut::<8>().0.iter_mut().zip(spots.as_chunks::<8>().0);
            for (codes, spots) in eights.take(len.div_ceil(8)) {
                for (code, &spot) in codes.iter_mut().zip(spots) {
                    *code = grid.get(spot);
                }
            }
            let codes = u8x64::load_array_ref(simd, &codes);
            for (deck, kind) in decks.iter_mut().zip(kinds) {
                let of_kind = codes.simd_eq(code_of(kind)).to_bitmask();
                deck.push_chosen(spots, of_kind & u64::MAX >> (64 - len));
            }
        }
        self.movers.set_len(0);
        self.waiting_movers = count;
        self.call_next_kind();
    }

    /// Deals the next movers to the start of `hand`, `room` of them at most, and returns how many.
    /// It may overwrite one more card.
    #[inline(always)]
    pub fn deal(&mut self, room: usize, hand: &mut [Card]) -> usize {
        if self.setup.move_order != MoveOrder::Random {
            return self.deal_in_order(room, hand);
        }
        let count = self.movers_that_fit(room);
        self.movers.deal(count, &mut self.stream, hand);
        count
    }

    #[inline(never)]
    fn deal_in_order(&mut self, room: usize, hand: &mut [Card]) -> usize {
        let mut dealt = 0;
        loop {
            let count = self.movers_that_fit(room - dealt);
            if self.setup.move_order == MoveOrder::Scan {
                self.movers.deal_from_end(count, &mut self.stream, &mut hand[dealt..]);
            } else {
                self.movers.deal(count, &mut self.stream, &mut hand[dealt..]);
            }
            dealt += count;
            if self.waiting_movers == 0 || !self.movers.is_empty() {
                return dealt;
            }
            self.call_next_kind();
        }
    }

    /// A word deals two cards, so a deal can pause only at an even count.
    #[inline(always)]
    fn movers_that_fit(&self, room: usize) -> usize {
        if self.movers.len() <= room { self.movers.len() } else { room & !1 }
    }

    fn call_next_kind(&mut self) {
        let Some(decks) = &mut self.waiting else { return };
        if let Some(next) = decks.iter_mut().find(|deck| !deck.is_empty()) {
            self.waiting_movers -= next.len();
            std::mem::swap(&mut self.movers, next);
        }
    }
}
