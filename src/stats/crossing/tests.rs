//! Crossings of curves whose truth is known. `--nocapture` shows the rates.

use proptest::prelude::*;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::CrossingStatus::{Always, Crosses, Never, NotMonotone};
use super::{Crossing, CurvePoint, Sampling, crossing};
use crate::stats::wilson;
use crate::testing::seeded;

/// What a simulated game gives at a point with a given true mean.
#[derive(Clone, Copy)]
enum Games {
    /// A win or a loss.
    Chance,
    /// The mean of ten coins. In three games of ten they all fall alike, which skews the values.
    Share,
    /// The same two, but with every point read off the same games, as turn limits are.
    SameChance,
    SameShare,
}

/// A true curve, and how it is measured.
struct Case {
    name: &'static str,
    truth: Vec<(f64, f64)>,
    runs: u64,
    target: f64,
    games: Games,
}

/// Like the humans' chance against the number of hunters, this rises steeply and levels off slowly.
fn hunters(count: f64) -> f64 {
    1.0 / (1.0 + (19.4 / count).powi(9))
}

/// A curve at every `step` from 0 to 40.
fn grid(step: f64, curve: impl Fn(f64) -> f64) -> Vec<(f64, f64)> {
    let positions = (0..=(40.0 / step).round() as u32).map(|index| f64::from(index) * step);
    positions.map(|position| (position, curve(position))).collect()
}

fn cases() -> Vec<Case> {
    use Games::{Chance, SameChance, SameShare, Share};
    let case = |name, truth, runs, target, games| Case { name, truth, runs, target, games };
    let kink = |at: f64| (0.5 + (at - 20.3) * if at < 20.3 { 0.1 } else { 0.02 }).max(0.0);
    let falling = |at| 1.0 - hunters(at);
    vec![
        case("steps of 10, 1,000 runs", grid(10.0, hunters), 1000, 0.5, Chance),
        case("steps of 2, 100 runs", grid(2.0, hunters), 100, 0.5, Chance),
        case("steps of 0.25, 4 runs", grid(0.25, hunters), 4, 0.5, Chance),
        case("falling, steps of 1, 20 runs, 10%", grid(1.0, falling), 20, 0.1, Chance),
        case("a share, steps of 2, 10 runs", grid(2.0, hunters), 10, 0.5, Share),
        case("the same games, steps of 1, 100 runs", grid(1.0, hunters), 100, 0.5, SameChance),
        // The quick test stops here.
        case("steps of 10, 10 runs", grid(10.0, hunters), 10, 0.5, Chance),
        case("steps of 8, 100 runs", grid(8.0, hunters), 100, 0.5, Chance),
        case("steps of 5, 30 runs, 90%", grid(5.0, hunters), 30, 0.9, Chance),
        case("steps of 2, 1,000 runs, 99%", grid(2.0, hunters), 1000, 0.99, Chance),
        case("steps of 1, 1,000 runs", grid(1.0, hunters), 1000, 0.5, Chance),
        case("steps of 1, 100 runs", grid(1.0, hunters), 100, 0.5, Chance),
        case("steps of 1, 10 runs", grid(1.0, hunters), 10, 0.5, Chance),
        case("steps of 1, 1 run", grid(1.0, hunters), 1, 0.5, Chance),
        case("steps of 0.1, 1 run", grid(0.1, hunters), 1, 0.5, Chance),
        case("steps of 0.1, 100 runs", grid(0.1, hunters), 100, 0.5, Chance),
        case("steps of 0.02, 8 runs", grid(0.02, hunters), 8, 0.5, Chance),
        case("steps of 0.25, 8 runs, 90%", grid(0.25, hunters), 8, 0.9, Chance),
        case("a point on the target, 10 runs", grid(4.85, hunters), 10, 0.5, Chance),
        case("a point on the target, 1,000 runs", grid(4.85, hunters), 1000, 0.5, Chance),
        case("a kink on the target, steps of 0.5, 20 runs", grid(0.5, kink), 20, 0.5, Chance),
        case("a shallow line, 100 runs", grid(2.0, |at| 0.41 + at / 200.0), 100, 0.5, Chance),
        case("a share, steps of 8, 200 runs", grid(8.0, hunters), 200, 0.5, Share),
        case("a share, steps of 5, 5 runs", grid(5.0, hunters), 5, 0.5, Share),
        case("a share, steps of 0.25, 3 runs, 10%", grid(0.25, hunters), 3, 0.1, Share),
        case("the same games, steps of 8, 100 runs", grid(8.0, hunters), 100, 0.5, SameChance),
        case("the same games, steps of 20, 20 runs", grid(20.0, hunters), 20, 0.3, SameChance),
        case("the same games, steps of 0.1, 30 runs, 90%", grid(0.1, hunters), 30, 0.9, SameChance),
        case("a share in the same games, 30 runs", grid(2.0, falling), 30, 0.5, SameShare),
    ]
}

impl Case {
    fn true_crossing(&self) -> f64 {
        let passes = |pair: &&[(f64, f64)]| (pair[0].1 < self.target) != (pair[1].1 < self.target);
        let pair = self.truth.windows(2).find(passes).unwrap();
        let ((from, before), (to, after)) = (pair[0], pair[1]);
        from + (to - from) * (self.target - before) / (after - before)
    }

    /// Each game is a list of random numbers, and gives the share of them below the true mean.
    fn draw_games(&self, random: &mut Pcg64Mcg) -> Vec<Vec<f64>> {
        let is_share = matches!(self.games, Games::Share | Games::SameShare);
        let game = |_| {
            let coins = if is_share && random.random_bool(0.7) { 10 } else { 1 };
            (0..coins).map(|_| random.random()).collect()
        };
        (0..self.runs).map(game).collect()
    }

    fn measure(&self, random: &mut Pcg64Mcg) -> Crossing {
        let sampling = match self.games {
            Games::Chance | Games::Share => Sampling::Independent,
            Games::SameChance | Games::SameShare => Sampling::SameGames,
        };
        let shared = (sampling == Sampling::SameGames).then(|| self.draw_games(random));
        let point = |&(position, truth): &(f64, f64)| {
            let share = |coins: &Vec<f64>| {
                coins.iter().filter(|&&coin| coin < truth).count() as f64 / coins.len() as f64
            };
            let values: Vec<f64> = match (&shared, self.games) {
                (Some(games), _) => games.iter().map(share).collect(),
                (None, Games::Share) => self.draw_games(random).iter().map(share).collect(),
                (None, _) => (0..self.runs).map(|_| random.random_bool(truth).into()).collect(),
            };
            let (sum, runs) = (values.iter().sum::<f64>(), self.runs as f64);
            if matches!(self.games, Games::Chance | Games::SameChance) {
                return CurvePoint::of_chance(position, sum as u64, self.runs);
            }
            let squares: f64 = values.iter().map(|value| (value - sum / runs).powi(2)).sum();
            let sd = (squares / (runs - 1.0)).sqrt();
            CurvePoint::of_mean(position, sum / runs, Some(sd), self.runs)
        };
        let curve: Vec<CurvePoint> = self.truth.iter().map(point).collect();
        crossing(&curve, self.target, sampling)
    }
}

/// An estimate and the ends of its interval.
type Estimate = [Option<f64>; 3];

/// How often some intervals hold the truth, once each is scaled about its estimate.
fn coverage(estimates: &[Estimate], truth: f64, scale: f64) -> f64 {
    let holds = |&&[estimate, low, high]: &&Estimate| {
        let scaled = |end: f64| estimate.map_or(end, |middle| middle + scale * (end - middle));
        let is_bounded = low.is_some() || high.is_some();
        // With neither an estimate nor an end, the claim is that there is no crossing.
        (estimate.is_some() || is_bounded)
            && low.is_none_or(|low| scaled(low) <= truth)
            && high.is_none_or(|high| truth <= scaled(high))
    };
    estimates.iter().filter(holds).count() as f64 / estimates.len() as f64
}

/// The median width of the intervals, over that of the range which holds 95% of the estimates.
fn relative_width(estimates: &[Estimate]) -> f64 {
    let quantile = |mut values: Vec<f64>, share: f64| {
        values.sort_by(f64::total_cmp);
        values[(share * values.len() as f64) as usize]
    };
    let width =
        |&[_, low, high]: &Estimate| high.zip(low).map_or(f64::INFINITY, |(to, from)| to - from);
    let middles: Vec<f64> = estimates.iter().filter_map(|estimate| estimate[0]).collect();
    let scatter = quantile(middles.clone(), 0.975) - quantile(middles, 0.025);
    quantile(estimates.iter().map(width).collect(), 0.5) / scatter
}

/// Checks that intervals hold the truth about 95% of the time, and would not if they were halved.
fn check(name: &str, estimates: &[Estimate], truth: f64) {
    let (held, halved) = (coverage(estimates, truth, 1.0), coverage(estimates, truth, 0.5));
    let width = relative_width(estimates);
    println!(
        "{name}: {:.1}% held, {:.1}% if halved, width {width:.2}",
        100.0 * held,
        100.0 * halved
    );
    // Counts are whole, so as with Wilson's interval a given curve may fall a little short of 95%.
    assert!(held >= 0.925, "{name}: {held}");
    assert!(halved < 0.925, "{name}: {halved}");
}

fn check_crossings(cases: &[Case], sweeps: usize) {
    for case in cases {
        let mut random = Pcg64Mcg::seed_from_u64(1);
        let found = (0..sweeps).map(|_| case.measure(&mut random));
        let estimates: Vec<Estimate> = found.map(|it| [it.position, it.low, it.high]).collect();
        check(case.name, &estimates, case.true_crossing());
    }
}

/// Sets each case against a curve that crosses further on.
fn check_shifts(cases: &[Case], sweeps: usize) {
    let truth = grid(2.0, |count| hunters(count / 1.3));
    let baseline = Case { name: "", truth, runs: 200, target: 0.5, games: Games::Chance };
    for case in cases {
        let mut random = Pcg64Mcg::seed_from_u64(2);
        let shifts = (0..sweeps)
            .filter_map(|_| case.measure(&mut random).less(baseline.measure(&mut random)));
        let estimates: Vec<Estimate> =
            shifts.map(|it| [Some(it.estimate), it.low, it.high]).collect();
        let name = format!("a shift, {}", case.name);
        check(&name, &estimates, case.true_crossing() - baseline.true_crossing());
    }
}

#[test]
fn intervals_hold_the_true_crossing_and_would_not_if_halved() {
    check_crossings(&cases()[..6], 600);
}

#[test]
fn intervals_hold_the_true_shift_and_would_not_if_halved() {
    check_shifts(&cases()[1..3], 400);
}

#[test]
#[ignore = "takes a minute or two; it gives the figures of docs/methods.md"]
fn intervals_hold_on_many_curves() {
    check_crossings(&cases(), 4000);
    check_shifts(&cases()[..3], 4000);
}

/// The crossing of one half by a curve with these wins in 1,000 games, at 0, 10, 20 and so on.
fn of_wins(wins: &[u64]) -> Crossing {
    let point = |(index, &wins)| CurvePoint::of_chance(10.0 * f64::from(index), wins, 1000);
    let curve: Vec<CurvePoint> = (0..).zip(wins).map(point).collect();
    crossing(&curve, 0.5, Sampling::Independent)
}

#[test]
fn the_estimate_is_on_the_line_between_two_neighbours() {
    assert_eq!(of_wins(&[20, 10, 0, 250, 750, 1000]).position, Some(35.0));
    assert_eq!(of_wins(&[1000, 625, 125]).position, Some(12.5));
    assert_eq!(of_wins(&[0, 500, 500, 1000]).position, Some(15.0));
    assert!(of_wins(&[0, 1000]).rises && !of_wins(&[1000, 0]).rises);
}

#[test]
fn a_point_is_in_the_interval_if_its_wilson_interval_holds_the_target() {
    for wins in 460..540 {
        let (found, own) = (of_wins(&[0, wins, 1000]), wilson(wins, 1000));
        let holds_the_point = (found.low.unwrap()..=found.high.unwrap()).contains(&10.0);
        assert_eq!(holds_the_point, (own.low..=own.high).contains(&0.5), "{wins}");
    }
}

#[test]
fn an_end_beyond_the_curve_is_left_open() {
    let outline = |wins: &[u64]| {
        let found = of_wins(wins);
        (found.status, found.low.is_some(), found.high.is_some())
    };
    assert_eq!(outline(&[100, 510]), (Crosses, true, false));
    assert_eq!(outline(&[100, 490]), (Never, true, false));
    assert_eq!(outline(&[490, 100]), (Never, false, true));
    assert_eq!(outline(&[510, 900]), (Always, false, true));
    assert_eq!(outline(&[100, 400]), (Never, false, false));
    assert_eq!(outline(&[495, 505]), (Crosses, false, false));
    assert_eq!(outline(&[700]), (Always, false, false));
}

#[test]
fn a_curve_that_rises_and_falls_has_a_crossing_only_if_it_passes_once() {
    assert_eq!(of_wins(&[100, 900, 100]).status, NotMonotone);
    assert_eq!(of_wins(&[100, 550, 100]).status, NotMonotone);
    assert_eq!(of_wins(&[100, 400, 100]).status, Never);
    assert_eq!(of_wins(&[900, 600, 900]).status, Always);
    assert_eq!(of_wins(&[400, 250, 750, 520, 510]).position, Some(15.0));
    assert_eq!(of_wins(&[600, 750, 250, 480]).position, Some(15.0));
}

#[test]
fn a_hump_shows_through_three_runs_a_point_and_noise_is_no_hump() {
    let share_not_monotone = |truth: Vec<(f64, f64)>| {
        let case = Case { name: "", truth, runs: 3, target: 0.5, games: Games::Chance };
        let mut random = Pcg64Mcg::seed_from_u64(3);
        (0..100).filter(|_| case.measure(&mut random).status == NotMonotone).count()
    };
    assert!(share_not_monotone(grid(0.1, |at| 0.9 - (at - 20.0).abs() / 25.0)) >= 95);
    assert!(share_not_monotone(grid(0.1, |_| 0.5)) <= 5);
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn any_curve_gets_an_orderly_answer_that_its_mirror_image_shares(
        points in prop::collection::vec((0..=8u64, 1..4u64), 1..12),
        target in 0.01..0.99,
    ) {
        let point = |(index, &(wins, scale)): (i32, &(u64, u64))| {
            CurvePoint::of_chance(index.into(), wins * scale, 8 * scale)
        };
        let curve: Vec<CurvePoint> = (0..).zip(&points).map(point).collect();
        let found = crossing(&curve, target, Sampling::Independent);
        let last = (points.len() - 1) as f64;
        let in_order = [Some(0.0), found.low, found.position, found.high, Some(last)];
        prop_assert!(in_order.into_iter().flatten().is_sorted(), "{found:?}");
        prop_assert_eq!(found.position.is_some(), found.status == Crosses);

        let mirror = |&point: &CurvePoint| CurvePoint { position: -point.position, ..point };
        let mirrored: Vec<CurvePoint> = curve.iter().rev().map(mirror).collect();
        let image = crossing(&mirrored, target, Sampling::Independent);
        prop_assert_eq!(image.low.map(|low| -low), found.high);
    }
}
