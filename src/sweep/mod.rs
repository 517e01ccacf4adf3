//! Runs a plan on rayon, and hands the results on in order.
//!
//! A source (`fixed` or `margin`) cuts the plan into chunks. Workers play, tally and encode the
//! chunks, and `pipeline` delivers them in the plan's order, so that only appending is serial and
//! nothing depends on the number of threads.

pub mod threshold;

mod chunk;
mod context;
mod cursor;
mod fixed;
mod margin;
mod pace;
mod pipeline;
mod progress;
mod rows;
mod shard;
mod stopping;
mod summary;
mod tally;

pub use chunk::{Batch, Encoder, Recall};
pub use context::Sweep;
pub use pipeline::no_recall;
pub use progress::{CutShort, Position, SweepState, Totals, are_many_undecided};
pub use rows::Row;
pub use shard::Shard;
pub use stopping::is_narrow;
pub use summary::Summary;
pub use tally::SeriesTally;

#[cfg(test)]
mod coverage;
#[cfg(test)]
mod tests;
