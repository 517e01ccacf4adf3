//! What the crossings of all a sweep's curves come to, in a size that does not grow with the sweep.

use crate::model::{Parameter, Point};
use crate::plan::{Goal, Record};
use crate::stats::{Crossing, CrossingStatus};

/// This many rows are kept for a table.
const MOST_ROWS: usize = 200;

/// Where one curve passes one target. Along a density, the positions are percentages of the cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CurveCrossing {
    /// The curve's first point.
    pub others: Point,
    pub target: f64,
    pub crossing: Crossing,
}

pub struct CrossingsFinding {
    pub along: Parameter,
    pub is_density: bool,
    pub goal: Goal,
    /// The first rows, in order.
    pub rows: Vec<CurveCrossing>,
    pub row_count: u64,
    /// The target that the finding leads with, which is the nearest to one half.
    pub main_target: f64,
    pub curves: u64,
    /// How many of the curves cross it.
    pub crossing_curves: u64,
    /// The first and the last place at which any does.
    pub extremes: Option<[CurveCrossing; 2]>,
}

impl CrossingsFinding {
    /// The finding before any row has been added.
    pub fn new(record: &Record, along: Parameter, goal: Goal, targets: &[f64]) -> Self {
        let from_half = |target: &f64| (target - 0.5).abs();
        let main_target =
            targets.iter().copied().min_by(|a, b| from_half(a).total_cmp(&from_half(b)));
        Self {
            along,
            is_density: record.is_density(along),
            goal,
            rows: Vec::new(),
            row_count: 0,
            main_target: main_target.unwrap_or(0.5),
            curves: 0,
            crossing_curves: 0,
            extremes: None,
        }
    }

    /// Adds a row, whose positions are in the unit of the parameter's column.
    pub fn add(&mut self, others: Point, target: f64, crossing: Crossing) {
        let scale =
            if self.is_density { 100.0 / f64::from(others.setup.open_cells()) } else { 1.0 };
        let [position, low, high] = [crossing.position, crossing.low, crossing.high]
            .map(|it| it.map(|position| position * scale));
        let row = CurveCrossing {
            others,
            target,
            crossing: Crossing { position, low, high, ..crossing },
        };
        self.row_count += 1;
        if self.rows.len() < MOST_ROWS {
            self.rows.push(row);
        }
        if target != self.main_target {
            return;
        }
        self.curves += 1;
        if crossing.status == CrossingStatus::Crosses {
            self.crossing_curves += 1;
            let [least, greatest] = self.extremes.get_or_insert([row, row]);
            if position < least.crossing.position {
                *least = row;
            }
            if position > greatest.crossing.position {
                *greatest = row;
            }
        }
    }

    /// Whether the runs tell the two extremes apart, allowing for every pair that could have been them.
    pub fn extremes_differ(&self) -> bool {
        let Some([least, greatest]) = self.extremes else { return false };
        let pairs = (self.crossing_curves * (self.crossing_curves - 1) / 2).max(1) as f64;
        let p_value = greatest.crossing.less(least.crossing).and_then(|shift| shift.p_value);
        p_value.is_some_and(|p_value| p_value * pairs < 0.05)
    }
}
