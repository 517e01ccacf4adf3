//! The search on curves whose thresholds are known. `--nocapture` shows the rates.

use std::collections::BTreeMap;
use std::convert::Infallible;

use proptest::prelude::*;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use rayon::prelude::*;

use super::search::{Answer, Games, MIN_BUDGET, search};
use crate::model::mix;
use crate::stats::Histogram;
use crate::testing::seeded;

const SEARCHES: u64 = 200;
const BUDGET: u64 = 50_000;

/// Games whose value is the share of heads among `coins` coins, with a chance for each place.
struct Simulated<'a> {
    curve: &'a [f64],
    coins: u32,
    random: Pcg64Mcg,
    played: u64,
}

impl Games for Simulated<'_> {
    type Error = Infallible;

    fn play(&mut self, place: u64, games: u64, values: &mut Histogram) -> Result<u32, Infallible> {
        let chance = self.curve[place as usize];
        for _ in 0..games {
            let heads = (0..self.coins).filter(|_| self.random.random::<f64>() < chance).count();
            values.add(heads as u32, 1);
        }
        self.played += games;
        Ok(self.coins)
    }
}

/// The answer, and the games that it took.
fn simulate(curve: &[f64], coins: u32, target: f64, budget: u64, seed: u64) -> (Answer<u64>, u64) {
    let random = Pcg64Mcg::seed_from_u64(mix(seed));
    let mut games = Simulated { curve, coins, random, played: 0 };
    let Ok(answer) = search(&mut games, curve.len() as u64, target, budget);
    (answer, games.played)
}

fn truth(curve: &[f64], target: f64) -> Answer<u64> {
    let reaching: Vec<u64> = (0..).zip(curve).filter(|at| *at.1 >= target).map(|at| at.0).collect();
    match (&reaching[..], curve.is_sorted()) {
        (_, false) if !curve.iter().rev().is_sorted() => Answer::NotMonotone,
        ([], _) => Answer::Never,
        (all, _) if all.len() == curve.len() => Answer::Always,
        ([first, ..], true) => Answer::Resolved(*first),
        ([.., last], false) => Answer::Resolved(*last),
    }
}

fn is_right(answer: Answer<u64>, curve: &[f64], target: f64) -> bool {
    match (answer, truth(curve, target)) {
        (Answer::Bracketed { low, high, .. }, Answer::Resolved(at)) => (low..=high).contains(&at),
        // A bracket that takes in an end leaves open whether there is a threshold at all.
        (Answer::Bracketed { low, high, .. }, Answer::Never | Answer::Always) => {
            low == 0 || high == curve.len() as u64 - 1
        }
        (answer, truth) => answer == truth,
    }
}

/// Checks that at most 5% of many searches are wrong, and that 90% or more have this status.
#[track_caller]
fn check(
    name: &str,
    curve: &[f64],
    coins: u32,
    target: f64,
    status: &str,
) -> Vec<(Answer<u64>, u64)> {
    let searches = (0..SEARCHES).into_par_iter();
    let results: Vec<_> =
        searches.map(|seed| simulate(curve, coins, target, BUDGET, seed)).collect();
    let wrong = results.iter().filter(|(answer, _)| !is_right(*answer, curve, target)).count();
    let mut statuses = BTreeMap::from([(status, 0)]);
    results.iter().for_each(|(answer, _)| *statuses.entry(answer.status()).or_default() += 1);
    println!("{name}: {wrong} wrong, {statuses:?}, {} games on average", mean_games(&results));
    assert!(20 * wrong as u64 <= SEARCHES, "{name}: {wrong} wrong");
    assert!(10 * statuses[status] >= 9 * SEARCHES, "{name}: {statuses:?}");
    results
}

fn mean_games(results: &[(Answer<u64>, u64)]) -> u64 {
    results.iter().map(|(_, games)| games).sum::<u64>() / results.len() as u64
}

/// A logistic curve over 81 candidates that passes one half at `middle`.
fn logistic(middle: f64, slope: f64) -> Vec<f64> {
    (0..=80).map(|place| 1.0 / (1.0 + (slope * (middle - f64::from(place))).exp())).collect()
}

#[test]
fn rising_and_falling_curves_are_resolved() {
    check("rising", &logistic(19.4, 0.45), 1, 0.5, "resolved");
    check("rising to 0.95", &logistic(19.0, 0.45), 1, 0.95, "resolved");
    check("falling", &logistic(61.0, -0.4), 1, 0.2, "resolved");
}

#[test]
fn a_mean_of_little_variance_takes_fewer_games_than_a_chance() {
    let curve = logistic(40.5, 0.2);
    let chance = mean_games(&check("one coin", &curve, 1, 0.5, "resolved"));
    let mean = mean_games(&check("ten coins", &curve, 10, 0.5, "resolved"));
    assert!(3 * mean < chance, "{mean} and {chance}");
}

#[test]
fn a_value_on_the_target_is_bracketed_with_its_neighbour() {
    let results = check("on the target", &logistic(20.0, 0.45), 1, 0.5, "bracketed");
    let is_tight = |answer| matches!(answer, Answer::Bracketed { low: 20, high: 21, .. });
    let tight = results.iter().filter(|&&(answer, games)| is_tight(answer) && games == BUDGET);
    assert!(tight.count() as u64 >= SEARCHES * 95 / 100);
}

#[test]
fn a_shallow_curve_gets_a_narrow_bracket() {
    let line: Vec<f64> = (0..=1000).map(|place| f64::from(place) / 1000.0).collect();
    for (answer, _) in check("shallow", &line, 1, 0.3005, "bracketed") {
        let [best, low, high] = answer.cells().unwrap();
        assert!(high - low < 100 && best.abs_diff(301) < 15, "{answer:?}");
    }
}

#[test]
fn flat_curves_never_or_always_reach_the_target() {
    check("flat below", &[0.45; 81], 1, 0.5, "never");
    check("flat above", &[0.55; 81], 1, 0.5, "always");
}

/// Here nearly any verdict on a probe is as likely to be wrong as right.
#[test]
fn the_risk_holds_where_every_candidate_is_on_the_edge() {
    check("flat on the target", &[0.5; 81], 1, 0.5, "bracketed");
    check("two on the edge", &[0.4999, 0.5], 1, 0.5, "bracketed");
}

#[test]
fn a_hump_or_a_dip_is_reported_instead_of_an_answer() {
    let hump: Vec<f64> = (0..=80).map(|at| 0.8 - f64::from(at - 35).abs() / 60.0).collect();
    check("hump", &hump, 1, 0.5, "not_monotone");
    let mut dip = logistic(30.5, 0.3);
    dip[0] = 1.0;
    check("dip", &dip, 1, 0.5, "not_monotone");
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_step_is_found_wherever_it_is(below in 0..300usize, above in 0..300usize, falls: bool) {
        let mut curve = [vec![0.0; below], vec![1.0; above.max(usize::from(below == 0))]].concat();
        if falls {
            curve.reverse();
        }
        prop_assert_eq!(simulate(&curve, 1, 0.5, BUDGET, 1).0, truth(&curve, 0.5));
    }

    #[test]
    fn any_curve_gets_an_orderly_answer_within_the_budget(
        curve in prop::collection::vec(0.3..0.7, 1..40),
        budget in MIN_BUDGET..3000,
        seed: u64,
    ) {
        let (answer, games) = simulate(&curve, 1, 0.5, budget, seed);
        prop_assert!(games <= budget);
        if let Answer::Bracketed { best, low, high } = answer {
            prop_assert!(low <= best && best <= high && high < curve.len() as u64, "{answer:?}");
            prop_assert_eq!(games, budget);
        }
    }
}
