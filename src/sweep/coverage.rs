//! How often Wilson's interval holds the true chance after a point has stopped by its margin,
//! simulated and computed exactly. `--nocapture` shows the figures.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::is_narrow;
use crate::plan::CHECK_EVERY;
use crate::stats::wilson;

const CHANCES: [f64; 12] = [0.001, 0.002, 0.005, 0.01, 0.02, 0.03, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5];
const MARGINS: [f64; 3] = [0.01, 0.02, 0.05];
const POINTS: u32 = 20_000;
/// The exact computation drops states that are less likely than this.
const NEGLIGIBLE: f64 = 1e-14;

/// If a point stops here, whether its interval holds the chance.
fn verdict(hits: u64, runs: u64, chance: f64, margin: f64) -> Option<bool> {
    is_narrow([hits, runs - hits, 0], margin).then(|| {
        let interval = wilson(hits, runs);
        (interval.low..=interval.high).contains(&chance)
    })
}

/// The chance of each number of hits between two checks.
fn binomial(chance: f64) -> Vec<f64> {
    let mut next = (1.0 - chance).powi(CHECK_EVERY as i32);
    let step = |hits: u64| {
        let ratio = (CHECK_EVERY - hits) as f64 / (hits + 1) as f64 * chance / (1.0 - chance);
        (next, next *= ratio).0
    };
    (0..=CHECK_EVERY).map(step).collect()
}

fn simulated(chance: f64, margin: f64, random: &mut Pcg64Mcg) -> f64 {
    let mut sum = 0.0;
    let cumulative: Vec<f64> = binomial(chance).iter().map(|one| (sum += one, sum).1).collect();
    let mut is_covered = || {
        let mut hits = 0;
        (1..).find_map(|check| {
            let draw = sum * random.random::<f64>();
            hits += cumulative.partition_point(|&below| below < draw) as u64;
            verdict(hits, check * CHECK_EVERY, chance, margin)
        })
    };
    (0..POINTS).filter(|_| is_covered() == Some(true)).count() as f64 / f64::from(POINTS)
}

/// Follows the chance of every number of hits, from check to check, among points still going.
fn exact(chance: f64, margin: f64) -> f64 {
    let (batch, mut going, mut runs, mut covered) = (binomial(chance), vec![1.0], 0, 0.0);
    while going.iter().any(|&weight| weight > NEGLIGIBLE) {
        runs += CHECK_EVERY;
        let mut next = vec![0.0; runs as usize + 1];
        for (hits, weight) in going.iter().enumerate().filter(|state| *state.1 > NEGLIGIBLE) {
            next[hits..].iter_mut().zip(&batch).for_each(|(sum, step)| *sum += weight * step);
        }
        for (hits, weight) in (0..).zip(&mut next).filter(|state| *state.1 > 0.0) {
            if let Some(is_covered) = verdict(hits, runs, chance, margin) {
                covered += f64::from(is_covered) * std::mem::take(weight);
            }
        }
        going = next;
    }
    covered
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

#[test]
fn coverage_after_stopping_averages_94_percent_or_more() {
    let mut random = Pcg64Mcg::seed_from_u64(6);
    for margin in MARGINS {
        let simulated = CHANCES.map(|chance| simulated(chance, margin, &mut random));
        let exact = CHANCES.map(|chance| exact(chance, margin));
        println!("margin {margin}\n  simulated {simulated:.4?}, mean {:.4}", mean(&simulated));
        println!("  exact     {exact:.4?}, mean {:.4}", mean(&exact));
        for (simulated, exact) in simulated.into_iter().zip(exact) {
            let standard_error = (exact * (1.0 - exact) / f64::from(POINTS)).sqrt();
            assert!((simulated - exact).abs() < 4.0 * standard_error, "{simulated} and {exact}");
        }
        assert!(mean(&simulated) >= 0.94 && mean(&exact) >= 0.94, "at margin {margin}");
    }
}

/// Coverage is jagged in the chance, so a few round values could flatter it.
#[test]
fn coverage_holds_between_the_round_chances_too() {
    let chances: Vec<f64> = (0..200).map(|step| 0.001 * 500f64.powf(step as f64 / 199.0)).collect();
    for margin in MARGINS {
        let coverage: Vec<f64> = chances.iter().map(|&chance| exact(chance, margin)).collect();
        let (worst, at) = coverage.iter().zip(&chances).min_by(|a, b| a.0.total_cmp(b.0)).unwrap();
        println!("margin {margin}: mean {:.4}, least {worst:.4} at {at:.4}", mean(&coverage));
        assert!(mean(&coverage) >= 0.94, "at margin {margin}");
    }
}
