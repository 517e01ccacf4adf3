//! How large a plan may be.

use crate::stats::Z95;

/// The most rows in a table, and the most points in a plan that lists them.
pub const MAX_LISTED_POINTS: usize = 2_000_000;
/// The most combinations of all parameters but the turn limit in a grid, kept or not.
pub const MAX_COMBINATIONS: u64 = 1_000_000_000;
/// The most scenarios in a config, or labels in a table.
pub const MAX_SCENARIOS: usize = 10_000;
/// The most drawn maps in a plan.
pub const MAX_MAPS: usize = 1000;
/// The most turn limits that are read off one game.
pub const MAX_TURN_LIMITS: u64 = 20_001;
/// The most runs in a sweep, counting each turn limit.
pub const MAX_RUNS: u64 = 1_000_000_000_000_000;
/// The narrowest `margin`. It takes about 10^12 runs a point.
pub const MIN_MARGIN: f64 = 0.000_001;
pub const DEFAULT_RUNS: u64 = 1000;
/// With a `margin`, a point may stop after each this many runs.
pub const CHECK_EVERY: u64 = 100;

/// Runs that narrow even the widest interval, that of a chance of one half, to this margin.
pub fn enough_for(margin: f64) -> u64 {
    let root = Z95 / (2.0 * margin);
    ((root * root).ceil() as u64).next_multiple_of(CHECK_EVERY)
}
