//! Exact, mergeable tallies and what is computed from them. Knows nothing of zombies or files.

mod crossing;
mod difference;
mod histogram;
mod interval;
mod sequence;
mod shares;
mod student;

pub use crossing::{Crossing, CrossingStatus, CurvePoint, Sampling, crossing};
pub use difference::{Difference, Holm, Mean, Share};
pub use histogram::{Distribution, Histogram};
pub use interval::{Interval, Z95, wilson, wilson_half_width};
pub use sequence::confidence_sequence;
pub use shares::Squares;
pub use student::{normal_tails, tails};
