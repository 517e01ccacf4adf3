//! `statement`, `one-try` and `pursuit`, for many games at once.
//!
//! Within a game each move must wait for the one before it, which leaves a processor mostly idle.
//! So several games have a seat each, and their moves are played together. In a game's turn:
//!
//! 1. under `pursuit`, each mover's neighbours are ranked (`steering`);
//! 2. it deals its movers in their order (`game`) onto a tape, which plays many games' moves side
//!    by side (`tape`);
//! 3. it finds who attacks, who is bitten and who moves next, and settles the fights
//!    (`fights`). Where people are many it scans the whole map (`scan`), and where they are few
//!    each looks around (`lookout`). A game chooses anew every turn. A small map is always
//!    scanned, in registers (`glance`).
//!
//! `turn` carries out steps 1 and 3. Under `one-try` a sparse game plays its moves without the
//! tape, since they are short and seldom wait for each other (`solo`). A game that has ended gives
//! its seat to the next job.

mod bitboard;
mod distances;
mod fights;
mod game;
mod glance;
mod lookout;
mod queue;
mod scan;
mod solo;
mod sorting;
mod steering;
mod steps;
mod tape;
mod turn;

use std::ops::Range;
use std::sync::atomic::AtomicBool;

use fearless_simd::Simd;

use self::game::Game;
use self::solo::Solo;
use self::steering::Steering;
use self::steps::Steps;
use self::tape::{ENOUGH_MOVERS, MOST_ROUNDS, Tape};
use self::turn::Turns;
use super::World;
use super::grid::{Arena, SPOTS};
use super::layout::Layout;
use super::placement::Placement;
use super::referee::{Record, Referee};
use super::vectors::vectorized;
use crate::engine::job::{Job, Scorecard, Stopped, check};
use crate::model::MovePolicy;

/// As many as the grid has room for, up to enough for small games to fill the tape.
pub fn seats(map_size: u32) -> usize {
    let largest_pitch = (map_size as usize + 2).pow(2).next_power_of_two();
    (SPOTS / largest_pitch - 1).min(48)
}

struct Seat<'a> {
    game: Box<Game>,
    record: Record<'a>,
    /// Where its latest moves lie on the tape.
    hand: Range<usize>,
}

pub fn play<'a>(
    simd: impl Simd,
    layout: &Layout,
    world: World,
    policy: MovePolicy,
    mut jobs: impl Iterator<Item = (&'a Job<'a>, Scorecard<'a>)>,
    mut referee: Referee,
    stop: &AtomicBool,
) -> Result<(), Stopped> {
    let (cells, seats) = (layout.spots.len(), seats(layout.side as u32));
    let mut arena = Arena::new(layout);
    let grid = &mut arena.grid(layout);
    let (steps, mut tape) = (Steps::new(grid, policy), Tape::new());
    let mut placement = Placement::new(grid, world.map.drawing());
    let mut turns = Turns::new(layout, world.map.drawing(), policy);
    let solo = Solo::new(&steps, world);

    let mut seated: Vec<Seat> = Vec::new();
    // The games that have ended, whose seats and memory the next ones take over.
    let mut ended: Vec<Box<Game>> = Vec::new();

    vectorized!(simd, {
        loop {
            check(stop)?;

            // Seat new games until there are enough movers to fill the tape.
            let supply = |seat: &Seat| seat.game.movers_left().min(MOST_ROUNDS);
            let mut movers: usize = seated.iter().map(supply).sum();
            while movers < ENOUGH_MOVERS
                && seated.len() < seats
                && let Some((job, scorecard)) = jobs.next()
            {
                check(stop)?;
                let Some(mut record) = referee.open(job, scorecard) else { continue };
                let mut game = match ended.pop() {
                    Some(mut game) => {
                        game.restart(job);
                        game
                    }
                    None => Box::new(Game::new(job, layout.origin(seated.len()), cells)),
                };
                let (origin, scratch) = (game.origin, &mut turns.fights.people);
                placement.place(simd, grid, origin, &job.setup, &mut game.stream, scratch);
                if !referee.begins(&mut record, grid, origin, &job.setup) {
                    ended.push(game);
                    continue;
                }
                turns.begin_first(simd, grid, &mut game);
                let seat = Seat { game, record, hand: 0..0 };
                movers += supply(&seat);
                seated.push(seat);
            }
            if seated.is_empty() {
                return Ok(());
            }

            // Move. Games that do not fit on this tape wait for the next.
            tape.rewind(seated.len(), movers);
            let dealt = vectorized!(simd, {
                let mut seats = seated.iter_mut();
                while !tape.is_full()
                    && let Some(Seat { game, hand, .. }) = seats.next()
                {
                    *hand = tape.deal(game);
                }
                let undealt = seats.len();
                seated.len() - undealt
            });
            let rankings = turns.steering.as_ref().map(Steering::rankings);
            tape.play(simd, grid, &steps, rankings, world.panic);

            // Finish the turn of each game that has no mover left. Going backwards, a game that
            // ends can be replaced by the last.
            vectorized!(simd, {
                for index in (0..dealt).rev() {
                    let Seat { game, record, hand } = &mut seated[index];
                    if turns.need_destinations(game) {
                        tape.add_destinations(simd, hand.clone(), &mut game.moved);
                    }
                    while game.movers_left() == 0 {
                        turns.finish(simd, grid, game, &mut referee);
                        if !referee.goes_on(record, grid, game.origin, &game.setup, &game.score) {
                            ended.push(seated.swap_remove(index).game);
                            break;
                        }
                        turns.begin(simd, grid, game);
                        match &solo {
                            Some(solo) if game.is_sparse && check(stop).is_ok() => {
                                solo.play_moves(simd, grid, game, &mut turns.fights.people.hand);
                            }
                            _ => break,
                        }
                    }
                }
            });
        }
    })
}
