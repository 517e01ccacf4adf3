//! `statement`, `one-try` and `pursuit`, for many games at once.
//!
//! Within a game each move must wait for the one before it, which leaves a processor mostly idle.
//! So several games have a seat each, and their moves are played together. In a game's turn:
//!
//! 1. under `pursuit`, each mover's neighbours are ranked (`steering`);
//! 2. it shuffles its movers onto a tape, which plays many games' moves side by side (`tape`);
//! 3. it finds who attacks, who is bitten and who moves next, and settles the fights
//!    (`game`). Where people are many it scans the whole map (`scan`), and where they are few each
//!    looks around (`lookout`). A game chooses anew every turn.
//!
//! A game that has ended gives its seat to the next job.

mod bitboard;
mod distances;
mod game;
mod lookout;
mod scan;
mod sorting;
mod steering;
mod steps;
mod tape;

use std::ops::Range;
use std::sync::atomic::AtomicBool;

use fearless_simd::Simd;

use self::game::Game;
use self::lookout::Lookout;
use self::scan::Scan;
use self::steering::Steering;
use self::steps::Steps;
use self::tape::{ENOUGH_MOVERS, MOST_ROUNDS, Tape};
use super::deck::{Deck, Scratch};
use super::grid::{Arena, SPOTS};
use super::layout::{Layout, Spot};
use super::placement::Placement;
use super::vectors::vectorized;
use crate::engine::job::{Job, Scorecard, Stopped, check};
use crate::model::MovePolicy;

/// As many as the grid has room for, up to enough for small games to fill the tape.
pub fn seats(map_size: u32) -> usize {
    let largest_pitch = (map_size as usize + 2).pow(2).next_power_of_two();
    (SPOTS / largest_pitch - 1).min(48)
}

struct Seat<'a> {
    game: Game,
    scorecard: Scorecard<'a>,
    /// Where its latest moves lie on the tape.
    hand: Range<usize>,
    /// Whether this turn is finished by looking around, rather than by a scan.
    looks_out: bool,
}

pub fn play<'a>(
    simd: impl Simd,
    layout: &Layout,
    policy: MovePolicy,
    jobs: impl Iterator<Item = (&'a Job<'a>, Scorecard<'a>)>,
    stop: &AtomicBool,
) -> Result<(), Stopped> {
    let (cells, seats) = (layout.spots.len(), seats(layout.side as u32));
    let mut arena = Arena::new(layout);
    let grid = &mut arena.grid(layout);
    let (steps, mut tape) = (Steps::new(grid, policy), Tape::new());
    let (mut placement, mut scratch) = (Placement::default(), Scratch::new(cells));
    let (mut scan, mut lookout) = (Scan::new(layout), Lookout::new(layout));
    let mut steering = (policy == MovePolicy::TowardsQuarry).then(|| Steering::new(layout));

    let mut waiting = jobs.filter_map(|(job, mut scorecard)| {
        scorecard.record(&job.setup, &Default::default()).then_some((job, scorecard))
    });
    let mut seated: Vec<Seat> = Vec::new();
    let mut vacant: Vec<(Spot, Option<[Deck; 2]>)> =
        (0..seats).rev().map(|seat| (layout.origin(seat), None)).collect();

    vectorized!(simd, {
        loop {
            check(stop)?;

            // Seat new games until there are enough movers to fill the tape.
            let supply = |seat: &Seat| seat.game.movers.len().min(MOST_ROUNDS);
            let mut movers: usize = seated.iter().map(supply).sum();
            while movers < ENOUGH_MOVERS
                && !vacant.is_empty()
                && let Some((job, scorecard)) = waiting.next()
                && let Some((origin, decks)) = vacant.pop()
            {
                let mut game = Game::new(
                    job,
                    origin,
                    decks.unwrap_or_else(|| [(); 2].map(|()| Deck::new(cells))),
                );
                placement.place(simd, grid, origin, &job.setup, &mut game.stream, &mut scratch);
                vectorized!(simd, scan.find_first_movers(simd, grid, &mut game));
                if let Some(steering) = &mut steering {
                    steering.rank_neighbours(simd, grid, &mut game);
                }
                let seat = Seat {
                    looks_out: lookout.suits(game.movers.len()),
                    game,
                    scorecard,
                    hand: 0..0,
                };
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
                    *hand = tape.deal(&mut game.movers, &mut game.stream);
                }
                let undealt = seats.len();
                seated.len() - undealt
            });
            tape.play(simd, grid, &steps, steering.as_ref().map(Steering::rankings));

            // Finish the turn of each game that has no mover left. Going backwards, a game that
            // ends can be replaced by the last.
            vectorized!(
                simd,
                for index in (0..dealt).rev() {
                    let Seat { game, scorecard, hand, looks_out } = &mut seated[index];
                    if *looks_out || steering.is_some() {
                        tape.add_destinations(simd, hand.clone(), &mut game.moved);
                    }
                    if !game.movers.is_empty() {
                        continue;
                    }
                    layout.make_originals(game.moved.spots_mut());
                    if *looks_out {
                        lookout.finish_turn(simd, grid, game, &mut scratch);
                    } else {
                        vectorized!(simd, scan.finish_turn(simd, grid, game, &mut scratch));
                    }
                    game.score.count_turn();
                    if scorecard.record(&game.setup, &game.score) {
                        if let Some(steering) = &mut steering {
                            steering.rank_neighbours(simd, grid, game);
                        }
                        game.moved.set_len(0);
                        *looks_out = lookout.suits(game.movers.len());
                    } else {
                        game.moved.set_len(0);
                        let Game { origin, movers, moved, .. } = seated.swap_remove(index).game;
                        vacant.push((origin, Some([movers, moved])));
                    }
                }
            );
        }
    })
}
