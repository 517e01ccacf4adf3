//! Where results pass a target: the curves of a sweep, and the answers of a threshold search.

pub mod search;

mod curves;
mod finding;

pub use self::curves::{Curve, Curves, Summaries};
pub use self::finding::{CrossingsFinding, CurveCrossing};
use crate::model::{Counter, Outcome, Parameter, Point, Value};
use crate::plan::Goal;
use crate::stats::{CurvePoint, Sampling};
use crate::sweep::Summary;

/// A goal as one point's games measured it. Where there is no victim, no share of them is saved.
pub fn curve_point(summary: &Summary, goal: Goal, position: f64) -> Option<CurvePoint> {
    let chance_of =
        |outcome| CurvePoint::of_chance(position, summary.count(outcome), summary.runs());
    match goal {
        Goal::HumansWin => Some(chance_of(Outcome::HumansWin)),
        Goal::ZombiesWin => Some(chance_of(Outcome::ZombiesWin)),
        Goal::VictimsSaved if summary.point.setup.victims == 0 => None,
        Goal::VictimsSaved => {
            let victims = f64::from(summary.point.setup.victims);
            let left = summary.get(Counter::VictimsLeft);
            let sd = left.sd.map(|sd| sd / victims);
            Some(CurvePoint::of_mean(position, left.mean / victims, sd, summary.runs()))
        }
    }
}

/// Turn limits are read off the same games. Any other two points have games of their own.
pub fn sampling_along(along: Parameter) -> Sampling {
    if along == Parameter::Turns { Sampling::SameGames } else { Sampling::Independent }
}

/// The number in a parameter's column. A density has become the count that was played.
pub fn position(along: Parameter, point: &Point) -> f64 {
    match point.value(along) {
        Value::Real(chance) => chance,
        _ => point.get(along).into(),
    }
}
