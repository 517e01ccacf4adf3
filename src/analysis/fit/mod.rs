//! Which candidates could have produced a table of games.
//!
//! A candidate is a value for each parameter that the table leaves open. Its games are set against
//! the table's, point by point, by a permutation test of their means. The candidates that the test
//! does not reject are a 95% confidence set for the true one.

mod conservation;
mod distance;
mod finding;
mod matrix;
mod observed;
mod permutation;
mod player;
mod race;
mod sample;
mod separation;

pub use self::conservation::Flaw;
pub use self::distance::Gap;
pub use self::finding::{FitFinding, Remaining};
pub use self::observed::ObservedTable;
pub use self::player::Player;
pub use self::race::{Entrant, Race, Standing};
pub use self::separation::{MOST_GAMES_FORESEEN, Separation};

#[cfg(test)]
mod tests;
