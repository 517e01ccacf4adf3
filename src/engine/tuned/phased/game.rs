//! One seated game, and the order in which its people move.

use crate::engine::job::Job;
use crate::engine::tuned::deck::{Card, Deck};
use crate::engine::tuned::grid::{Grid, code_of};
use crate::engine::tuned::layout::Spot;
use crate::engine::tuned::terms::Terms;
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
    /// Under `pursuit`, some or all of the victims who are not movers.
    pub calm: Vec<Spot>,
    /// If kinds move one after another: the movers of the second and the third.
    later_kinds: Option<Box<[Deck; 2]>>,
    /// How many movers those two hold.
    later_movers: usize,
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
            calm: Vec::new(),
            later_kinds: None,
            later_movers: 0,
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
        self.movers.len() + self.later_movers
    }

    /// Readies the movers for [`deal`](Self::deal).
    #[inline(always)]
    pub fn line_up(&mut self, grid: &Grid) {
        if self.setup.move_order != MoveOrder::Random {
            match self.setup.move_order.kinds() {
                Some(kinds) => self.line_up_by_kind(grid, kinds),
                // They are dealt from the end.
                None => self.movers.spots_mut().reverse(),
            }
        }
    }

    #[inline(never)]
    fn line_up_by_kind(&mut self, grid: &Grid, kinds: [Kind; 3]) {
        let new_decks = || Box::new([(); 2].map(|()| Deck::new(2 * grid.layout.spots.len())));
        let [second, third] = &mut **self.later_kinds.get_or_insert_with(new_decks);
        let [first_code, second_code, _] = kinds.map(code_of);
        let count = self.movers.len();
        let first_room = &mut self.movers.room()[..count];
        let (second_room, third_room) = (&mut second.room()[..count], &mut third.room()[..count]);
        // Each mover is written to all three lists and kept by one, which takes no branch.
        let (mut firsts, mut seconds) = (0, 0);
        for index in 0..count {
            let spot = first_room[index];
            let code = grid.get(spot);
            first_room[firsts] = spot;
            second_room[seconds] = spot;
            third_room[index - firsts - seconds] = spot;
            firsts += usize::from(code == first_code);
            seconds += usize::from(code == second_code);
        }
        self.movers.set_len(firsts);
        second.set_len(seconds);
        third.set_len(count - firsts - seconds);
        self.later_movers = count - firsts;
    }

    /// Deals the next movers to the start of `hand`, `room` of them at most, and returns how many.
    /// It may overwrite one more card.
    #[inline(always)]
    pub fn deal(&mut self, room: usize, hand: &mut [Card]) -> usize {
        let mut dealt = 0;
        loop {
            // A word deals two cards, so a deal can pause only at an even count.
            let room = room - dealt;
            let count = if self.movers.len() <= room { self.movers.len() } else { room & !1 };
            if self.setup.move_order == MoveOrder::Scan {
                self.movers.deal_from_end(count, &mut self.stream, &mut hand[dealt..]);
            } else {
                self.movers.deal(count, &mut self.stream, &mut hand[dealt..]);
            }
            dealt += count;
            if self.later_movers == 0 || !self.movers.is_empty() {
                return dealt;
            }
            self.call_next_kind();
        }
    }

    fn call_next_kind(&mut self) {
        if let Some(next) =
            self.later_kinds.iter_mut().flat_map(|decks| &mut **decks).find(|deck| !deck.is_empty())
        {
            self.later_movers -= next.len();
            std::mem::swap(&mut self.movers, next);
        }
    }
}
