//! Fits of tables whose true candidate is known. The ignored ones give the figures of
//! docs/methods.md: `cargo test --release --lib fit::tests -- --ignored --nocapture`.

use std::array::from_fn;
use std::sync::atomic::AtomicBool;

use rayon::prelude::*;

use super::player::Player;
use super::race::{Entrant, Race, Standing};
use super::sample::{METRICS, Observed, Sample, metric_at};
use super::separation::{DIAGNOSTIC_POINTS, Trials};
use crate::engine::Engine;
use crate::model::{MILLION, Parameter, Point, Rules, Setup, mix};

static NEVER_STOP: AtomicBool = AtomicBool::new(false);

const USUAL: &str = "single_kills double_kills zombies_killed victims_bitten hunters_bitten \
                     zombies_left victims_left hunters_left turns_played humans_win zombies_win \
                     undecided";
const ONLY_THE_LEFT: &str = "zombies_left victims_left hunters_left";
const ONLY_THE_OUTCOME: &str = "humans_win zombies_win undecided";

fn point(map_size: u32, [zombies, victims, hunters]: [u32; 3], turns: u32) -> Point {
    let setup = Setup::new(Rules::Statement, map_size, zombies, victims, hunters).unwrap();
    Point { setup, turns }
}

fn diagnostic_points() -> Vec<Point> {
    DIAGNOSTIC_POINTS.iter().map(|&(people, turns)| point(20, people, turns)).collect()
}

/// The points with one parameter changed, unless that makes them unplayable.
fn with(points: &[Point], parameter: Parameter, code: u32) -> Option<Vec<Point>> {
    points.iter().map(|it| Point::from_codes(&it.codes().with(parameter, code)).ok()).collect()
}

/// Every combination of these values that can be played.
fn candidates(points: &[Point], values: &[(Parameter, Vec<u32>)]) -> Vec<Entrant> {
    let mut all = vec![points.to_vec()];
    for (parameter, codes) in values {
        let each_value = |points: &Vec<Point>| -> Vec<Vec<Point>> {
            codes.iter().filter_map(|&code| with(points, *parameter, code)).collect()
        };
        all = all.iter().flat_map(each_value).collect();
    }
    all.into_iter().map(|points| Entrant { points, is_ruled_out: false }).collect()
}

fn every_reading(points: &[Point]) -> Vec<Entrant> {
    let values = |parameter: Parameter| match parameter {
        Parameter::BiteLimit => (parameter, vec![1, 4]),
        _ => (parameter, parameter.range().collect()),
    };
    let parameters = [Parameter::Rules].into_iter().chain(Parameter::READINGS);
    candidates(points, &parameters.map(values).collect::<Vec<_>>())
}

fn player(first_seed: u64) -> Player<'static> {
    Player { engine: Engine::Auto, first_seed, stop: &NEVER_STOP, on_games: &|_| {} }
}

/// The table of one trial. No two trials share a seed, nor do a table and its fit.
fn table(truth: &[Point], games: usize, metrics: &str, trial: u64) -> Vec<Observed> {
    let has_metric: [bool; METRICS] =
        from_fn(|index| metrics.split(' ').any(|name| name == metric_at(index).name()));
    let observed = |index| {
        let games = player((2 * trial + 1) << 24).play(truth, index, 0..games, &has_metric);
        Observed { sample: Sample::new(games.unwrap()), has_metric }
    };
    (0..truth.len()).map(observed).collect()
}

fn race<'a>(table: &'a [Observed], entrants: &'a [Entrant], trial: u64) -> Race<'a> {
    Race { table, entrants, player: player((2 * trial) << 24), on_verdict: &|| {} }
}

/// In how many trials a table of `truth` rejects `candidate`.
fn rejections(
    truth: &[Point],
    candidate: &[Point],
    games: usize,
    metrics: &str,
    trials: u64,
) -> usize {
    let entrants = candidates(candidate, &[]);
    let is_rejected = |&trial: &u64| {
        let table = table(truth, games, metrics, trial);
        !race(&table, &entrants, trial).test_all().unwrap()[0].is_consistent()
    };
    (0..trials).into_par_iter().filter(is_rejected).count()
}

/// The standings of the consistent candidates.
fn consistent(table: &[Observed], entrants: &[Entrant], trial: u64) -> Vec<Standing> {
    let mut standings = race(table, entrants, trial).test_all().unwrap();
    standings.retain(Standing::is_consistent);
    standings
}

/// Small towns, each with what makes it hard for a test that assumes normal counters.
fn awkward_cases() -> Vec<(&'static str, Vec<Point>, &'static str)> {
    let town = [point(5, [4, 8, 2], 3)];
    let rare_triples = with(&town, Parameter::KillLimit, 3).unwrap();
    vec![
        ("counters that are sums of others", town.to_vec(), USUAL),
        ("counters that are nearly always such sums", rare_triples, USUAL),
        ("counters that hardly vary", vec![point(4, [1, 2, 9], 9), point(4, [12, 2, 1], 9)], USUAL),
        ("only who is left", town.to_vec(), ONLY_THE_LEFT),
        ("only the outcome", vec![point(4, [2, 3, 1], 4)], ONLY_THE_OUTCOME),
        ("two turn limits", vec![town[0], Point { turns: 4, ..town[0] }], USUAL),
    ]
}

/// At 5%, a case has 50 rejections, give or take 7, and a test that accepted half as wide a range
/// of p-values or of distances would have 100 or more.
#[test]
fn the_true_candidate_is_rejected_in_one_trial_of_twenty_at_most() {
    let mut total = 0;
    for (case, truth, metrics) in awkward_cases() {
        let rejected = rejections(&truth, &truth, 30, metrics, 1000);
        assert!(rejected <= 68, "{case}: {rejected}");
        total += rejected;
    }
    // A test that rejected far less often would be throwing its power away.
    assert!((200..=330).contains(&total), "{total}");
}

#[test]
fn three_hundred_games_at_two_points_pin_a_chance() {
    let chances = (Parameter::BiteChance, (2..=20).map(|step| step * MILLION / 20).collect());
    let entrants = candidates(&[point(8, [8, 30, 3], 3), point(8, [16, 16, 16], 2)], &[chances]);
    for (trial, truth) in (0..).zip([4, 8, 12]) {
        let table = table(&entrants[truth].points, 300, USUAL, trial);
        let remaining = consistent(&table, &entrants, trial);
        assert!(!remaining.is_empty());
        assert!(remaining.iter().all(|it| it.entrant.abs_diff(truth) <= 1), "{remaining:?}");
    }
}

#[test]
fn three_hundred_games_at_the_diagnostic_points_leave_a_dozen_readings_at_most() {
    let entrants = every_reading(&diagnostic_points());
    assert_eq!(entrants.len(), 577);
    let remaining = consistent(&table(&entrants[100].points, 300, USUAL, 0), &entrants, 0);
    assert!(remaining.len() <= 12, "{}", remaining.len());
    assert!(remaining.iter().any(|standing| standing.entrant == 100));
}

#[test]
fn a_verdict_is_the_same_whichever_other_candidates_race() {
    let town = [point(5, [4, 8, 2], 3)];
    let entrants = candidates(&town, &[(Parameter::KillLimit, (1..=4).collect())]);
    let table = table(&town, 100, USUAL, 0);
    let mut standings = race(&table, &entrants, 0).test_all().unwrap();
    race(&table, &entrants, 0).rank(&mut standings).unwrap();
    for standing in standings {
        let alone = race(&table, &entrants[standing.entrant..][..1], 0).test_all().unwrap();
        assert_eq!(alone[0].p_value, standing.p_value);
        assert_eq!(standing.nearness.runs, 2000);
    }
}

/// With one counter, the distance is the gap between the means in standard deviations.
#[test]
fn the_distance_is_in_standard_deviations_however_many_games_there_are() {
    let truth = [point(5, [4, 8, 2], 3)];
    let entrants = candidates(&truth, &[(Parameter::BiteChance, vec![MILLION / 2])]);
    let [one, other] = [&truth[..], &entrants[0].points].map(|points| {
        let games = table(points, 20_000, "victims_bitten", 9).remove(0).sample.games;
        let bitten: Vec<f64> = games.iter().map(|game| game.iter().sum::<u32>().into()).collect();
        let mean = bitten.iter().sum::<f64>() / 20_000.0;
        (mean, bitten.iter().map(|it| (it - mean).powi(2)).sum::<f64>() / 20_000.0)
    });
    let expected = (one.0 - other.0).abs() / ((one.1 + other.1) / 2.0).sqrt();
    // A counter that mirrors another must not count twice.
    for (games, metrics) in [(1000, "victims_bitten"), (10_000, "victims_bitten victims_left")] {
        let table = table(&truth, games, metrics, 0);
        let race = race(&table, &entrants, 0);
        let mut standings = race.test_all().unwrap();
        race.rank(&mut standings).unwrap();
        let distance = standings[0].nearness.distance();
        assert!((distance - expected).abs() < 0.1, "{distance} is not {expected}");
    }
    assert!(expected > 0.5);
}

#[test]
fn the_games_that_are_advised_do_tell_two_candidates_apart() {
    let chances = (Parameter::BiteChance, vec![800_000, 900_000]);
    let entrants = candidates(&[point(5, [4, 8, 2], 3)], &[chances]);
    let mut trials = Trials::new(&entrants, player(1));
    assert_eq!(trials.separate(Parameter::BiteChance, [0, 0]), Ok(None));
    let advice = trials.separate(Parameter::BiteChance, [0, 1]).unwrap().unwrap();
    let rival = with(&[advice.point], Parameter::BiteChance, 900_000).unwrap();
    let rejected = |games| rejections(&[advice.point], &rival, games as usize, USUAL, 40);
    assert!(rejected(advice.games) >= 28);
    assert!(rejected(advice.games / 8) <= 20);
}

#[test]
#[ignore = "a few minutes"]
fn figures_on_how_often_the_truth_is_kept() {
    for (case, truth, metrics) in awkward_cases() {
        for games in [30, 300] {
            let rejected = rejections(&truth, &truth, games, metrics, 2000);
            println!("{case}, {games} games: kept in {:.1}%", 100.0 - rejected as f64 / 20.0);
            assert!(rejected <= 125);
        }
    }
}

#[test]
#[ignore = "a few minutes"]
fn figures_on_how_many_readings_remain() {
    let entrants = every_reading(&diagnostic_points());
    let mut sizes = Vec::new();
    let mut kept = 0;
    for trial in 0..40 {
        let truth = (mix(trial + 1) % entrants.len() as u64) as usize;
        let table = table(&entrants[truth].points, 300, USUAL, trial);
        let remaining = consistent(&table, &entrants, trial);
        kept += usize::from(remaining.iter().any(|standing| standing.entrant == truth));
        sizes.push(remaining.len());
    }
    sizes.sort_unstable();
    println!("the truth was kept in {kept} of 40 trials, among so many: {sizes:?}");
    assert!(kept >= 35 && sizes[37] <= 12);
}

#[test]
#[ignore = "a minute"]
fn figures_on_how_closely_a_chance_is_pinned() {
    for parameter in [Parameter::BiteChance, Parameter::KillChance] {
        let chances = (parameter, (0..=100).map(|percent| percent * MILLION / 100).collect());
        let entrants = candidates(&diagnostic_points(), &[chances]);
        let mut furthest = 0;
        for trial in 0..18 {
            let truth = 10 + 10 * (trial as usize % 9);
            let table = table(&entrants[truth].points, 300, USUAL, trial);
            let remaining = consistent(&table, &entrants, trial);
            furthest =
                remaining.iter().map(|it| it.entrant.abs_diff(truth)).fold(furthest, usize::max);
        }
        println!("{parameter}: no value that remained was over {furthest} hundredths off");
        assert!(furthest <= 5);
    }
}
