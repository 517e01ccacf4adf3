//! The search on curves whose thresholds are known. `--nocapture` shows the rates.

use std::collections::BTreeMap;
use std::convert::Infallible;

use proptest::prelude::*;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use rayon::prelude::*;

use super::answer::{Answer, Bracket};
use super::search::{Games, MIN_BUDGET, Request, search};
use crate::model::mix;
use crate::stats::Histogram;
use crate::testing::seeded;

const SEARCHES: u64 = 200;
const BUDGET: u64 = 50_000;

/// Games whose value is the share of heads among `coins` coins, with a chance for each candidate.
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

/// A known curve, and what a search is asked of it.
#[derive(Clone, Copy)]
struct Case<'a> {
    curve: &'a [f64],
    coins: u32,
    target: f64,
    budget: u64,
    within: Option<u64>,
}

/// An answer, and the games that it took.
type Searched = (Answer<u64>, u64);

impl<'a> Case<'a> {
    fn new(curve: &'a [f64], target: f64) -> Self {
        Self { curve, coins: 1, target, budget: BUDGET, within: None }
    }

    fn within(self, width: u64) -> Self {
        Self { within: Some(width), ..self }
    }

    fn simulate(self, seed: u64) -> Searched {
        let Self { curve, coins, target, budget, within } = self;
        let random = Pcg64Mcg::seed_from_u64(mix(seed));
        let mut games = Simulated { curve, coins, random, played: 0 };
        let is_narrow_enough = |low, high| Some(high - low) <= within;
        let is_narrow_enough = within.map(|_| &is_narrow_enough as &dyn Fn(u64, u64) -> bool);
        let request = Request { candidates: curve.len() as u64, target, budget, is_narrow_enough };
        let Ok(answer) = search(&mut games, request);
        (answer, games.played)
    }

    fn truth(self) -> Answer<u64> {
        let (rises, falls) = (self.curve.is_sorted(), self.curve.iter().rev().is_sorted());
        let indices = 0..self.curve.len() as u64;
        let reaching: Vec<u64> =
            indices.filter(|&it| self.curve[it as usize] >= self.target).collect();
        match reaching[..] {
            _ if !rises && !falls => Answer::NotMonotone,
            [] => Answer::Never,
            _ if reaching.len() == self.curve.len() => Answer::Always,
            [first, ..] if rises => Answer::Resolved(first),
            [.., last] => Answer::Resolved(last),
        }
    }

    fn is_right(self, answer: Answer<u64>) -> bool {
        match (answer, self.truth()) {
            (Answer::Within(bracket) | Answer::Bracketed(bracket), Answer::Resolved(threshold)) => {
                (bracket.low..=bracket.high).contains(&threshold)
            }
            // A bracket that takes in an end leaves open whether there is a threshold at all.
            (Answer::Bracketed(bracket), Answer::Never | Answer::Always) => {
                bracket.low == 0 || bracket.high == self.curve.len() as u64 - 1
            }
            (answer, truth) => answer == truth,
        }
    }

    /// Checks that at most 5% of many searches are wrong, and that 90% or more have this status.
    #[track_caller]
    fn check(self, name: &str, status: &str) -> Vec<Searched> {
        let results: Vec<Searched> =
            (0..SEARCHES).into_par_iter().map(|seed| self.simulate(seed)).collect();
        let wrong = results.iter().filter(|(answer, _)| !self.is_right(*answer)).count();
        let mut statuses = BTreeMap::from([(status, 0)]);
        results.iter().for_each(|(answer, _)| *statuses.entry(answer.status()).or_default() += 1);
        println!("{name}: {wrong} wrong, {statuses:?}, {} games on average", mean_games(&results));
        assert!(20 * wrong as u64 <= SEARCHES, "{name}: {wrong} wrong");
        assert!(10 * statuses[status] >= 9 * SEARCHES, "{name}: {statuses:?}");
        results
    }
}

fn mean_games(results: &[Searched]) -> u64 {
    results.iter().map(|(_, games)| games).sum::<u64>() / results.len() as u64
}

/// A logistic curve over 81 candidates that passes one half at `middle`.
fn logistic(middle: f64, slope: f64) -> Vec<f64> {
    (0..=80).map(|place| 1.0 / (1.0 + (slope * (middle - f64::from(place))).exp())).collect()
}

#[test]
fn rising_and_falling_curves_are_resolved() {
    Case::new(&logistic(19.4, 0.45), 0.5).check("rising", "resolved");
    Case::new(&logistic(19.0, 0.45), 0.95).check("rising to 0.95", "resolved");
    Case::new(&logistic(61.0, -0.4), 0.2).check("falling", "resolved");
}

#[test]
fn a_mean_of_little_variance_takes_fewer_games_than_a_chance() {
    let curve = logistic(40.5, 0.2);
    let chance = mean_games(&Case::new(&curve, 0.5).check("one coin", "resolved"));
    let mean =
        mean_games(&Case { coins: 10, ..Case::new(&curve, 0.5) }.check("ten coins", "resolved"));
    assert!(3 * mean < chance, "{mean} and {chance}");
}

#[test]
fn a_value_on_the_target_is_bracketed_with_its_neighbour() {
    let results = Case::new(&logistic(20.0, 0.45), 0.5).check("on the target", "bracketed");
    let is_tight = |answer| matches!(answer, Answer::Bracketed(Bracket { low: 20, high: 21, .. }));
    let tight = results.iter().filter(|&&(answer, games)| is_tight(answer) && games == BUDGET);
    assert!(tight.count() as u64 >= SEARCHES * 95 / 100);
}

#[test]
fn a_shallow_curve_gets_a_narrow_bracket() {
    let line: Vec<f64> = (0..=1000).map(|place| f64::from(place) / 1000.0).collect();
    for (answer, _) in Case::new(&line, 0.3005).check("shallow", "bracketed") {
        let Bracket { best, low, high } = answer.bracket().unwrap();
        assert!(high - low < 100 && best.abs_diff(301) < 15, "{answer:?}");
    }
}

#[test]
fn flat_curves_never_or_always_reach_the_target() {
    Case::new(&[0.45; 81], 0.5).check("flat below", "never");
    Case::new(&[0.55; 81], 0.5).check("flat above", "always");
}

/// Here nearly any verdict on a probe is as likely to be wrong as right.
#[test]
fn the_risk_holds_where_every_candidate_is_on_the_edge() {
    Case::new(&[0.5; 81], 0.5).check("flat on the target", "bracketed");
    Case::new(&[0.4999, 0.5], 0.5).check("two on the edge", "bracketed");
}

#[test]
fn a_hump_or_a_dip_is_reported_instead_of_an_answer() {
    let hump: Vec<f64> = (0..=80).map(|at| 0.8 - f64::from(at - 35).abs() / 60.0).collect();
    Case::new(&hump, 0.5).check("hump", "not_monotone");
    let mut dip = logistic(30.5, 0.3);
    dip[0] = 1.0;
    Case::new(&dip, 0.5).check("dip", "not_monotone");
}

#[test]
fn a_search_that_may_stop_at_a_bracket_is_not_held_up_by_a_value_on_the_target() {
    for (name, curve) in [("rising", logistic(20.0, 0.45)), ("falling", logistic(60.0, -0.45))] {
        let results =
            Case::new(&curve, 0.5).within(1).check(&format!("{name}, within 1"), "within");
        assert!(mean_games(&results) < BUDGET / 10);
    }
    let line: Vec<f64> = (0..=1000).map(|place| f64::from(place) / 1000.0).collect();
    Case::new(&line, 0.3005).within(100).check("shallow, within 100", "within");
}

#[test]
fn a_narrow_bracket_at_the_end_is_not_taken_for_a_threshold() {
    let short_of_the_target: Vec<f64> = (0..=9).map(|place| f64::from(place) / 20.0).collect();
    Case::new(&short_of_the_target, 0.5).within(3).check("just short, within 3", "never");
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_step_is_found_wherever_it_is(below in 0..300usize, above in 0..300usize, falls: bool) {
        let mut curve = [vec![0.0; below], vec![1.0; above.max(usize::from(below == 0))]].concat();
        if falls {
            curve.reverse();
        }
        let case = Case::new(&curve, 0.5);
        prop_assert_eq!(case.simulate(1).0, case.truth());
    }

    #[test]
    fn any_curve_gets_an_orderly_answer_within_the_budget(
        curve in prop::collection::vec(0.3..0.7, 1..40),
        budget in MIN_BUDGET..3000,
        within in prop::option::of(0..9u64),
        seed: u64,
    ) {
        let (answer, games) = Case { budget, within, ..Case::new(&curve, 0.5) }.simulate(seed);
        prop_assert!(games <= budget);
        if let Some(Bracket { best, low, high }) = answer.bracket() {
            prop_assert!(low <= best && best <= high && high < curve.len() as u64, "{answer:?}");
        }
        match answer {
            Answer::Bracketed(_) => prop_assert_eq!(games, budget),
            Answer::Within(bracket) => prop_assert!(Some(bracket.high - bracket.low) <= within),
            _ => {}
        }
    }
}
