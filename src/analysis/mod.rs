//! What follows from results, as typed values. Nothing here words or draws them.
//!
//! A sweep's [`layout`] follows from its plan. [`sweep`] sorts the rows into it as they go by, and
//! [`finding`] works out the answer. [`comparison`] sets the values of one parameter against a
//! baseline. Both decide what differs by the one rule of [`contrast`].

pub mod axis;
pub mod comparison;
pub mod contrast;
pub mod crossings;
pub mod dimension;
pub mod finding;
pub mod fit;
pub mod heat;
pub mod layout;
pub mod observation;
pub mod pairs;
pub mod shares;
pub mod sweep;
pub mod thinning;

#[cfg(test)]
pub mod testing;
