//! When a point has reached its margin.

use crate::plan::CHECK_EVERY;
use crate::stats::wilson_half_width;

/// The stopping rule: whether each outcome's interval has at most this half-width.
pub fn is_narrow(counts: [u64; 3], margin: f64) -> bool {
    wilson_half_width(most_in_doubt(counts), counts.iter().sum()) <= margin
}

/// The widest interval is that of the count nearest to half of the runs, or of its complement.
pub fn most_in_doubt(counts: [u64; 3]) -> u64 {
    let runs: u64 = counts.iter().sum();
    counts.into_iter().map(|count| count.min(runs - count)).max().unwrap_or(0)
}

/// The runs after which a point would stop, up to `most`, if its shares stayed as they are.
pub fn runs_needed(counts: [u64; 3], margin: f64, most: u64) -> u64 {
    let share = most_in_doubt(counts) as f64 / counts.iter().sum::<u64>().max(1) as f64;
    let (mut low, mut high) = (1, most.div_ceil(CHECK_EVERY));
    while low < high {
        let checks = low.midpoint(high);
        let runs = checks * CHECK_EVERY;
        let is_enough = wilson_half_width((share * runs as f64) as u64, runs) <= margin;
        if is_enough { high = checks } else { low = checks + 1 }
    }
    most.min(low * CHECK_EVERY)
}
