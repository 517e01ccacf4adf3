//! Sizes the chunks: long enough to keep the engine's seats full, short enough to share out
//! evenly, and small enough to hold in memory. No result depends on it.

use std::time::Duration;

use crate::engine::Engine;
use crate::model::{Outcome, Score};
use crate::plan::Series;

const CHUNK_TIME: Duration = Duration::from_millis(60);
const CHUNK_BYTES: usize = 1 << 20;
/// The time of a unit of cost, until it has been measured.
const FIRST_GUESS_NANOS: f64 = 4.0;
/// Cheap games may be followed by dear ones, so no measurement is believed below this.
const LEAST_NANOS: f64 = FIRST_GUESS_NANOS / 40.0;

/// What a game or a summary takes: time in units of about one move, and memory until delivery.
#[derive(Clone, Copy, Debug)]
pub struct Weight {
    pub cost: f64,
    pub bytes: usize,
}

impl Weight {
    pub fn of_game(series: Series, engine: Engine, keeps_runs: bool) -> Self {
        let Series { setup, limits } = series;
        // Most games are decided long before a very large limit.
        let turns = match Score::default().outcome(&setup) {
            Outcome::Undecided => limits[limits.len() - 1].min(2000),
            _ => 0,
        };
        let cost = engine.cost(&setup, turns) + 10.0 * limits.len() as f64;
        Self { cost, bytes: 50 + limits.len() * if keeps_runs { 90 } else { 20 } }
    }

    pub fn of_summaries(series: Series) -> Self {
        Self { cost: 1000.0 * series.limits.len() as f64, bytes: 600 * series.limits.len() }
    }
}

/// What is left of a chunk's allowance.
pub struct Budget {
    allowed_cost: f64,
    pub spent: Weight,
}

impl Budget {
    pub fn spend(&mut self, weight: Weight, times: u64) {
        self.spent.cost += weight.cost * times as f64;
        self.spent.bytes += weight.bytes * times as usize;
    }

    /// How many games the time allows, and how many the memory does.
    pub fn room_for(&self, game: Weight) -> (u64, u64) {
        let time = ((self.allowed_cost - self.spent.cost) / game.cost).ceil() as u64;
        (time, CHUNK_BYTES.saturating_sub(self.spent.bytes).div_ceil(game.bytes) as u64)
    }
}

pub struct Pace {
    nanos_per_unit: f64,
}

impl Pace {
    pub fn new() -> Self {
        Self { nanos_per_unit: FIRST_GUESS_NANOS }
    }

    /// The cost that one thread gets through in the time of a chunk.
    pub fn chunk_cost(&self) -> f64 {
        CHUNK_TIME.as_nanos() as f64 / self.nanos_per_unit
    }

    pub fn budget(&self) -> Budget {
        Budget { allowed_cost: self.chunk_cost(), spent: Weight { cost: 0.0, bytes: 0 } }
    }

    pub fn learn(&mut self, cost: f64, took: Duration) {
        if cost > 0.0 {
            let measured = (took.as_nanos() as f64 / cost).max(LEAST_NANOS);
            self.nanos_per_unit = (self.nanos_per_unit * measured).sqrt();
        }
    }
}
