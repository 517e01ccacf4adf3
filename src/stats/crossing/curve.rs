//! The measured points of a curve, and how much each of them counts.

use crate::stats::interval::{Z95, student_t95};

/// The spread at a point is estimated with its neighbours', until it has this many degrees of freedom.
const ENOUGH_DEGREES: u64 = 40;

/// The mean of some games at one position. Each game gives a value from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CurvePoint {
    pub position: f64,
    /// How many games there were: one or more.
    pub runs: u64,
    pub mean: f64,
    pub spread: Spread,
}

/// How much the games of a point differ.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spread {
    /// Each game gives 0 or 1, so the spread follows from the mean.
    OfChance,
    /// The standard deviation, dividing by n − 1. A single game has none.
    Sd(Option<f64>),
}

/// How the games of a curve's points are related.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sampling {
    /// Each point has games of its own.
    Independent,
    /// Every point looks at the same games, and each game's value only ever moves one way.
    SameGames,
}

impl CurvePoint {
    pub fn of_chance(position: f64, hits: u64, runs: u64) -> Self {
        Self { position, runs, mean: hits as f64 / runs as f64, spread: Spread::OfChance }
    }

    pub fn of_mean(position: f64, mean: f64, sd: Option<f64>, runs: u64) -> Self {
        Self { position, runs, mean, spread: Spread::Sd(sd) }
    }
}

/// A point whose mean has the variance m(1 − m) / `weight`, if its true value is m.
#[derive(Clone, Copy, Debug)]
pub struct WeightedPoint {
    pub position: f64,
    pub mean: f64,
    pub weight: f64,
    pub runs: u64,
    pub spread: Spread,
}

/// A chance has the weight of its games. Values between 0 and 1 differ less than that, so their
/// weight is greater by as much: this is the quasi-binomial model.
pub fn weighted(curve: &[CurvePoint]) -> Vec<WeightedPoint> {
    let shows_its_spread = |point: &&CurvePoint| {
        matches!(point.spread, Spread::Sd(Some(_))) && point.mean > 0.0 && point.mean < 1.0
    };
    let with_spread: Vec<&CurvePoint> = curve.iter().filter(shows_its_spread).collect();
    let weigh = |&CurvePoint { position, runs, mean, spread }: &CurvePoint| {
        let weight = runs as f64 / dispersion_near(position, &with_spread);
        WeightedPoint { position, mean, weight, runs, spread }
    };
    curve.iter().map(weigh).collect()
}

/// The variance of the games near a position, as a part of the most that their means allow.
fn dispersion_near(position: f64, points: &[&CurvePoint]) -> f64 {
    let (mut before, mut after) =
        points.split_at(points.partition_point(|point| point.position < position));
    let (mut squares, mut most_squares, mut degrees) = (0.0, 0.0, 0);
    while degrees < ENOUGH_DEGREES {
        let is_before_nearer = match (before.last(), after.first()) {
            (Some(left), Some(right)) => position - left.position < right.position - position,
            (left, _) => left.is_some(),
        };
        let nearest =
            if is_before_nearer { before.split_off_last() } else { after.split_off_first() };
        let Some(&&CurvePoint { runs, mean, spread: Spread::Sd(Some(sd)), .. }) = nearest else {
            break;
        };
        let own_degrees = (runs - 1) as f64;
        squares += own_degrees * sd * sd;
        // The second term makes this an unbiased estimate of the true m(1 − m).
        most_squares += own_degrees * (mean * (1.0 - mean) + sd * sd / runs as f64);
        degrees += runs - 1;
    }
    if squares == 0.0 {
        // Nothing shows the spread, so it is taken to be the greatest that it can be.
        return 1.0;
    }
    let allowance_for_few_games = (student_t95(degrees) / Z95).powi(2);
    (squares / most_squares * allowance_for_few_games).min(1.0)
}

/// The curve from right to left, which rises where the curve itself falls.
pub fn mirrored(points: &[WeightedPoint]) -> Vec<WeightedPoint> {
    points.iter().rev().map(|&point| WeightedPoint { position: -point.position, ..point }).collect()
}

/// The index of the point that starts the step in which a position lies, and how far along that
/// step it is, from 0 to 1. There must be two points or more.
pub fn step_at(points: &[WeightedPoint], position: f64) -> (usize, f64) {
    let end = points.partition_point(|point| point.position < position).clamp(1, points.len() - 1);
    let (from, to) = (points[end - 1].position, points[end].position);
    (end - 1, (position - from) / (to - from))
}
