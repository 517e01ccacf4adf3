//! The phased rule sets on a walled map with a side of 6 or less, one game at a time.
//!
//! With its border such a map fits in a word, at eight bits a row. So a game is three words, one
//! for each kind, and it stays in registers. That is quicker than seating games that are so short.

use std::sync::atomic::AtomicBool;

use fearless_simd::Simd;

use super::mask::{Neighbour, NeighbourMask};
use super::terms::Terms;
use super::vectors::{set_bit_indices, vectorized};
use crate::engine::census::Census;
use crate::engine::job::{Job, Scorecard, Stopped, check};
use crate::model::{Draw, Kind, MovePolicy, Parameter, Score, Setup, Stream};

pub const LARGEST_SIDE: u32 = 6;

/// The assumptions and readings that this kernel knows.
pub const KNOWN: &[Parameter] = &[
    Parameter::Generator,
    Parameter::KillLimit,
    Parameter::KillChance,
    Parameter::BiteChance,
    Parameter::Aim,
];

/// A set of cells. Rows and columns count from 1, since the border comes first.
type Board = u64;
/// A cell, as the number of its bit.
type Bit = u8;
const ROW: Bit = 8;

pub fn play<'a>(
    simd: impl Simd,
    side: u32,
    policy: MovePolicy,
    jobs: impl Iterator<Item = (&'a Job<'a>, Scorecard<'a>)>,
    mut census: Option<&mut Census>,
    stop: &AtomicBool,
) -> Result<(), Stopped> {
    let first_row: Board = ((1 << side) - 1) << (ROW + 1);
    let map = (0..side).fold(0, |map, row| map | first_row << (row * u32::from(ROW)));
    let mut latest: Option<(Setup, Terms)> = None;
    vectorized!(simd, {
        for (job, mut scorecard) in jobs {
            check(stop)?;
            if latest.as_ref().is_some_and(|(setup, _)| *setup != job.setup) {
                latest = None;
            }
            let (_, terms) = latest.get_or_insert_with(|| (job.setup, Terms::of(&job.setup)));
            let mut game = Game::placed(&job.setup, map, terms.stream(job.seed));
            let (mut killed, mut bitten) = (0, 0);
            loop {
                let limit = scorecard.next_limit();
                let goes_on = scorecard.record(&job.setup, &game.score);
                if let Some(census) = &mut census {
                    let is_seen = !goes_on || scorecard.next_limit() > limit;
                    let people = if is_seen { game.people() } else { [0; 3] };
                    take_census(census, side, limit, [killed, bitten], people, goes_on);
                }
                if !goes_on {
                    break;
                }
                check(stop)?;
                game.move_people(policy);
                killed = game.hunt(terms);
                bitten = game.bite(terms);
                game.score.count_turn();
            }
        }
        Ok(())
    })
}

struct Game {
    /// All the cells, without the border.
    map: Board,
    zombies: Board,
    victims: Board,
    hunters: Board,
    stream: Stream,
    score: Score,
}

impl Game {
    #[inline(always)]
    fn placed(setup: &Setup, map: Board, mut stream: Stream) -> Self {
        // The cells of the first so many people, for each number.
        let (mut taken, mut count) = ([0; 64], 0);
        deal(
            map,
            setup.people() as usize,
            &mut stream,
            #[inline(always)]
            |_, cell, _| {
                taken[count + 1] = taken[count] | 1 << cell;
                count += 1;
            },
        );
        let zombies = taken[setup.zombies as usize];
        let victims = taken[(setup.zombies + setup.victims) as usize] & !zombies;
        let hunters = taken[count] & !(zombies | victims);
        Self { map, zombies, victims, hunters, stream, score: Score::default() }
    }

    #[inline(always)]
    fn people(&self) -> [Board; 3] {
        [self.zombies, self.victims, self.hunters]
    }

    #[inline(always)]
    fn move_people(&mut self, policy: MovePolicy) {
        // Each moves once, so the boards as they were tell a mover's kind, and are the marks too.
        let [zombies, victims, hunters] = self.people();
        let movers = zombies | hunters | victims & near(zombies);
        let mut free = self.map & !(zombies | victims | hunters);
        let (mut zombies_after, mut hunters_after) = (zombies, hunters);
        deal(
            movers,
            movers.count_ones() as usize,
            &mut self.stream,
            #[inline(always)]
            |_, from, mut draw| {
                let (if_zombie, if_hunter) = (all_if(zombies, from), all_if(hunters, from));
                let reach = if if_zombie == 0 { NeighbourMask::EIGHT } else { NeighbourMask::FOUR };
                let open = around(free, from).and(reach);
                let options = match policy {
                    MovePolicy::OneTry => reach,
                    MovePolicy::TowardsQuarry if if_zombie != 0 => {
                        nearest(open, from, victims | hunters, self.map, beside)
                    }
                    MovePolicy::TowardsQuarry if if_hunter != 0 => {
                        nearest(open, from, zombies, self.map, near)
                    }
                    _ => open,
                };
                let to = neighbour_of(from, options.padded()[draw.pick(options.len()) % 8]);
                let step = (1 << from | 1 << to) & all_if(free, to);
                free ^= step;
                zombies_after ^= step & if_zombie;
                hunters_after ^= step & if_hunter;
            },
        );
        (self.zombies, self.hunters) = (zombies_after, hunters_after);
        self.victims = self.map & !(free | zombies_after | hunters_after);
    }

    /// Returns where zombies died.
    #[inline(always)]
    fn hunt(&mut self, terms: &Terms) -> Board {
        let attackers = self.hunters & near(self.zombies);
        if attackers == 0 {
            return 0;
        }
        // All take their places in line before any of them draws for its shots.
        let (mut line, count) = ([0; 64], attackers.count_ones() as usize);
        deal(
            attackers,
            count,
            &mut self.stream,
            #[inline(always)]
            |place, hunter, _| line[place] = hunter,
        );
        let before = self.zombies;
        for &hunter in &line[..count] {
            let dead = terms.attack.hits(around(self.zombies, hunter), &mut self.stream);
            self.zombies &= !board_of(dead, hunter);
            self.score.count_attack(dead.len());
        }
        before ^ self.zombies
    }

    /// Returns where humans were turned.
    #[inline(always)]
    fn bite(&mut self, terms: &Terms) -> Board {
        let mut turned = (self.victims | self.hunters) & beside(self.zombies);
        if let Some(chances) = &terms.bite_chances {
            for human in cells_of(turned) {
                let bites = around(self.zombies, human).and(NeighbourMask::FOUR).len();
                let escapes = !self.stream.next_draw().is_below(chances[bites]);
                turned ^= Board::from(escapes) << human;
            }
        }
        let count = |kind: Board| (kind & turned).count_ones() as usize;
        self.score.count_bites(count(self.victims), count(self.hunters));
        self.zombies |= turned;
        self.victims &= !turned;
        self.hunters &= !turned;
        turned
    }
}

/// As [`Stream::deal`], from a board's cells. `take` gets each place, cell and rest of a draw.
#[inline(always)]
fn deal(board: Board, count: usize, stream: &mut Stream, mut take: impl FnMut(usize, Bit, Draw)) {
    let (mut cells, mut len) = ([0; 64 + 8], 0);
    for row in 1..=LARGEST_SIDE as u8 {
        let columns = (board >> (ROW * row)) as u8;
        let bits =
            u64::from_le_bytes(set_bit_indices(columns)) + u64::from_le_bytes([ROW * row; 8]);
        cells[len % 64..][..8].copy_from_slice(&bits.to_le_bytes());
        len += columns.count_ones() as usize;
    }
    let mut draws = [Draw::default(); 2];
    for place in 0..count {
        draws = if place % 2 == 0 { stream.next_pair() } else { [draws[1]; 2] };
        let index = draws[0].pick(len - place) % 64;
        let cell = cells[index];
        cells[index] = cells[(len - place - 1) % 64];
        take(place, cell % 64, draws[0]);
    }
}

/// The 4 neighbours of a board's cells, some of which may be on the border.
#[inline(always)]
fn beside(board: Board) -> Board {
    board << 1 | board >> 1 | board << ROW | board >> ROW
}

/// A board's cells and their 8 neighbours, some of which may be on the border.
#[inline(always)]
fn near(board: Board) -> Board {
    let level = board | board << 1 | board >> 1;
    level | level << ROW | level >> ROW
}

/// Every cell if the board has this one, and otherwise none.
#[inline(always)]
fn all_if(board: Board, cell: Bit) -> Board {
    (board >> cell & 1).wrapping_neg()
}

/// The board's cells among those around one.
#[inline(always)]
fn around(board: Board, cell: Bit) -> NeighbourMask {
    let rows = (board >> (cell - ROW - 1)) as u32;
    NeighbourMask(rows & 0x7 | rows >> 4 & 0x70 | rows >> 8 & 0x700)
}

/// The reverse of [`around`].
#[inline(always)]
fn board_of(NeighbourMask(rows): NeighbourMask, cell: Bit) -> Board {
    Board::from(rows & 0x7 | (rows & 0x70) << 4 | (rows & 0x700) << 8) << (cell - ROW - 1)
}

#[inline(always)]
fn neighbour_of(cell: Bit, neighbour: Neighbour) -> Bit {
    cell - ROW - 1 + neighbour / 4 * ROW + neighbour % 4
}

/// The options that are the fewest steps from a mark, of which there must be one.
#[inline(always)]
fn nearest(
    options: NeighbourMask,
    from: Bit,
    mut marks: Board,
    map: Board,
    step: impl Fn(Board) -> Board,
) -> NeighbourMask {
    let cells = board_of(options, from);
    while cells != 0 && cells & marks == 0 {
        marks |= step(marks) & map;
    }
    around(cells & marks, from)
}

/// In reading order.
#[inline(always)]
fn cells_of(mut board: Board) -> impl Iterator<Item = Bit> {
    std::iter::from_fn(move || {
        let first = (board != 0).then(|| board.trailing_zeros() as Bit);
        board &= board.wrapping_sub(1);
        first
    })
}

#[inline(never)]
fn take_census(
    census: &mut Census,
    side: u32,
    limit: usize,
    [killed, bitten]: [Board; 2],
    people: [Board; 3],
    goes_on: bool,
) {
    let number =
        |cell: Bit| usize::from(cell / ROW - 1) * side as usize + usize::from(cell % ROW - 1);
    for cell in cells_of(killed) {
        census.count_kill(limit, number(cell));
    }
    for cell in cells_of(bitten) {
        census.count_bite(limit, number(cell));
    }
    for (kind, board) in Kind::ALL.into_iter().zip(people) {
        for cell in cells_of(board) {
            census.count_holder(limit, number(cell), kind, goes_on);
        }
    }
}
