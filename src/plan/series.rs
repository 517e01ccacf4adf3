//! What a plan is expanded into: series of points, and a count of what became of its combinations.

use serde::{Deserialize, Serialize};

use crate::model::{Point, Setup};

/// Points that differ only in their turn limit, and so are read off the same games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Series<'a> {
    /// What the points share.
    pub setup: Setup,
    /// In ascending order, and never none.
    pub limits: &'a [u32],
}

impl Series<'_> {
    /// The points, in order.
    pub fn points(self) -> impl Iterator<Item = Point> {
        self.limits.iter().map(move |&turns| Point { setup: self.setup, turns })
    }
}

/// What became of the combinations that a plan started from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PointCounts {
    pub points: u64,
    pub series: u64,
    /// Skipped for having more people than cells.
    pub overfull: u64,
    /// Left out by `population`.
    pub off_population: u64,
    /// Rows of a table, draws of a sample or densities that give an earlier point again.
    pub repeated: u64,
    /// Skipped for joining the original rules with a reading.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub unplayable: u64,
}

fn is_zero(count: &u64) -> bool {
    *count == 0
}

impl PointCounts {
    /// Adds those of another part of the plan.
    pub fn add(&mut self, other: &Self) {
        self.points += other.points;
        self.series += other.series;
        self.overfull += other.overfull;
        self.off_population += other.off_population;
        self.repeated += other.repeated;
        self.unplayable += other.unplayable;
    }
}
