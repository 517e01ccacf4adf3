//! Where a measured curve passes a target, with a 95% interval.
//!
//! The true curve is taken to be straight between neighbouring points, and to go one way. Nothing
//! else is assumed of its shape. The estimate is where the best monotone fit meets the target, and
//! the interval holds every position at which a test cannot rule out that the true curve does.

mod curve;
mod independent;
mod monotone;
mod same_games;
mod shift;

use serde::Serialize;

use self::curve::WeightedPoint;
pub use self::curve::{CurvePoint, Sampling};
use self::independent::IndependentTest;
use self::monotone::MonotoneFit;
use self::same_games::SameGamesTest;
use super::interval::Z95;

/// An end of an interval is found to within 2^-40 of the distance to the end of the curve.
const HALVINGS: usize = 40;

/// Whether a curve passes its target within the values that were measured.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum CrossingStatus {
    /// It passes the target once.
    Crosses,
    /// It stays below the target.
    Never,
    /// It reaches the target everywhere.
    Always,
    /// It rises and falls beyond chance, and passes the target more than once.
    NotMonotone,
}

impl CrossingStatus {
    /// Every status.
    pub const ALL: &[Self] = &[Self::Crosses, Self::Never, Self::Always, Self::NotMonotone];

    /// Its name in a table of crossings.
    pub fn name(self) -> &'static str {
        match self {
            Self::Crosses => "crosses",
            Self::Never => "never",
            Self::Always => "always",
            Self::NotMonotone => "not_monotone",
        }
    }
}

/// Where a curve passes a target.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Crossing {
    /// Whether it does.
    pub status: CrossingStatus,
    /// The best estimate, if the curve crosses.
    pub position: Option<f64>,
    /// The lower end of the 95% interval, unless it lies beyond the measured values. A curve that
    /// only nearly crosses has one end too.
    pub low: Option<f64>,
    /// The upper end, unless it lies beyond the measured values.
    pub high: Option<f64>,
    /// Whether the curve is more likely to rise than to fall.
    pub rises: bool,
}

/// Finds where a curve passes a target, which is above 0 and below 1. The curve has one point or
/// more, in ascending order of position, and no two at one position.
pub fn crossing(curve: &[CurvePoint], target: f64, sampling: Sampling) -> Crossing {
    let points = curve::weighted(curve);
    let rising = MonotoneFit::new(points.clone());
    let falling = MonotoneFit::new(curve::mirrored(&points));
    let rises = rising.deviance() <= falling.deviance();
    let is_direction_known = match sampling {
        Sampling::Independent => (rising.deviance() - falling.deviance()).abs() > Z95 * Z95,
        Sampling::SameGames => rising.deviance() != falling.deviance(),
    };
    let fit = if rises { rising } else { falling };

    if !fit.explains_its_points() {
        return crossing_of_winding_curve(&points, target, sampling, rises);
    }
    let found = crossing_of_fit(&fit, target, sampling, rises);
    // If the curve may as well go the other way, it may cross anywhere.
    if is_direction_known { found } else { Crossing { low: None, high: None, ..found } }
}

/// A curve that rises and falls may still pass the target only once. Then the stretch around that
/// place, on which it goes one way, gives the crossing.
fn crossing_of_winding_curve(
    points: &[WeightedPoint],
    target: f64,
    sampling: Sampling,
    rises: bool,
) -> Crossing {
    let reaches = |index: usize| points[index].mean >= target;
    let passages: Vec<usize> =
        (1..points.len()).filter(|&index| reaches(index - 1) != reaches(index)).collect();
    let status = match passages[..] {
        [] if reaches(0) => CrossingStatus::Always,
        [] => CrossingStatus::Never,
        [after] => {
            let rises = reaches(after);
            let stretch = one_way_stretch(points, after, rises);
            let uphill = if rises { stretch.to_vec() } else { curve::mirrored(stretch) };
            return crossing_of_fit(&MonotoneFit::new(uphill), target, sampling, rises);
        }
        _ => CrossingStatus::NotMonotone,
    };
    Crossing { status, position: None, low: None, high: None, rises }
}

/// The longest run of points that goes one way and includes the step up to the index `after`.
fn one_way_stretch(points: &[WeightedPoint], after: usize, rises: bool) -> &[WeightedPoint] {
    let turns_back = |&index: &usize| {
        let step = points[index].mean - points[index - 1].mean;
        if rises { step < 0.0 } else { step > 0.0 }
    };
    let start = (1..after).rev().find(turns_back).unwrap_or(0);
    let end = (after..points.len()).find(turns_back).unwrap_or(points.len());
    &points[start..end]
}

/// The fit always rises. Unless `rises` is set, it is that of the curve's mirror image.
fn crossing_of_fit(fit: &MonotoneFit, target: f64, sampling: Sampling, rises: bool) -> Crossing {
    let (first, last) = (fit.points[0].position, fit.points[fit.points.len() - 1].position);
    let position = fit.position_of(target);
    let (status, likeliest) = match position {
        Some(position) => (CrossingStatus::Crosses, position),
        None if fit.means[0] >= target => (CrossingStatus::Always, first),
        None => (CrossingStatus::Never, last),
    };
    let [low, high] = match sampling {
        _ if first == last => [None, None],
        Sampling::Independent => {
            let test = IndependentTest::new(fit, target, likeliest);
            interval(likeliest, [first, last], &|position| test.rules_out(position))
        }
        Sampling::SameGames => {
            let test = SameGamesTest { points: &fit.points, target };
            interval(likeliest, [first, last], &|position| test.rules_out(position))
        }
    };
    if rises {
        return Crossing { status, position, low, high, rises };
    }
    // Subtracting from 0, unlike negating, never gives the negative zero.
    let unmirrored = |position: Option<f64>| position.map(|position| 0.0 - position);
    let (position, low, high) = (unmirrored(position), unmirrored(high), unmirrored(low));
    Crossing { status, position, low, high, rises }
}

/// On each side of the likeliest position, the place from which a test rules positions out. There
/// is none on a side where it does not rule out the end of the curve.
fn interval(likeliest: f64, ends: [f64; 2], rules_out: &dyn Fn(f64) -> bool) -> [Option<f64>; 2] {
    if ends.contains(&likeliest) && rules_out(likeliest) {
        return [None, None];
    }
    ends.map(|end| {
        if !rules_out(end) {
            return None;
        }
        let (mut possible, mut ruled_out) = (likeliest, end);
        for _ in 0..HALVINGS {
            let middle = f64::midpoint(possible, ruled_out);
            if rules_out(middle) { ruled_out = middle } else { possible = middle }
        }
        Some(ruled_out)
    })
}

#[cfg(test)]
mod tests;
