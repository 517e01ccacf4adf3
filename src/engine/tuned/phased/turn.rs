//! All of a turn but its moves: what readies them, and what follows them.

use fearless_simd::Simd;

use super::fights::Fights;
use super::game::Game;
use super::glance::Glance;
use super::lookout::Lookout;
use super::scan::Scan;
use super::steering::Steering;
use crate::engine::tuned::grid::Grid;
use crate::engine::tuned::layout::Layout;
use crate::engine::tuned::referee::Referee;
use crate::engine::tuned::vectors::vectorized;
use crate::model::{Drawing, Mark, MovePolicy};

/// The tables and buffers with which all the seated games begin and finish their turns.
pub struct Turns {
    scan: Box<Scan>,
    /// If the map is small enough for it, this finishes every turn, in place of `scan` and `lookout`.
    glance: Option<Glance>,
    lookout: Lookout,
    pub fights: Fights,
    /// Only `pursuit` steers.
    pub steering: Option<Steering>,
}

impl Turns {
    pub fn new(layout: &Layout, drawing: Option<&Drawing>, policy: MovePolicy) -> Self {
        let span = inhabited_span(layout, drawing);
        Self {
            scan: Scan::new(layout, span),
            glance: Glance::new(layout, span),
            lookout: Lookout::new(layout),
            fights: Fights::new(layout),
            steering: (policy == MovePolicy::TowardsQuarry).then(|| Steering::new(layout)),
        }
    }

    /// Begins the first turn of a game that has just been placed.
    #[inline(always)]
    pub fn begin_first(&mut self, simd: impl Simd, grid: &Grid, game: &mut Game) {
        vectorized!(simd, self.scan.find_first_movers(simd, grid, game));
        self.begin(simd, grid, game);
    }

    /// Readies the game's movers to be dealt.
    #[inline(always)]
    pub fn begin(&mut self, simd: impl Simd, grid: &Grid, game: &mut Game) {
        if let Some(steering) = &mut self.steering {
            steering.rank_neighbours(simd, grid, game);
        }
        game.moved.set_len(0);
        game.is_sparse = self.glance.is_none() && self.lookout.suits(game.movers.len());
        game.line_up(simd, grid);
    }

    /// Whether the game must be told where its movers end up.
    #[inline(always)]
    pub fn need_destinations(&self, game: &Game) -> bool {
        game.is_sparse || self.steering.is_some()
    }

    /// Plays what follows the moves, and finds the next movers.
    #[inline(always)]
    pub fn finish(
        &mut self,
        simd: impl Simd,
        grid: &mut Grid,
        game: &mut Game,
        referee: &mut Referee,
    ) {
        let Self { scan, glance, lookout, fights, .. } = self;
        grid.layout.make_originals(game.moved.spots_mut());
        if game.is_sparse {
            lookout.finish_turn(simd, grid, game, fights, referee);
        } else if let Some(glance) = glance {
            vectorized!(simd, glance.finish_turn(simd, grid, game, fights, referee));
        } else {
            vectorized!(simd, scan.finish_turn(simd, grid, game, fights, referee));
        }
        game.score.count_turn();
    }
}

/// How many of a map's bytes have to be read. A wide picture is made square by rows of walls.
fn inhabited_span(layout: &Layout, drawing: Option<&Drawing>) -> usize {
    let last_open = drawing.and_then(|it| it.marks().iter().rposition(|&mark| mark != Mark::Wall));
    match last_open {
        Some(cell) if !layout.wraps => layout.spots[cell] as usize + 1,
        _ => layout.span,
    }
}
