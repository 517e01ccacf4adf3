//! What is said and drawn of a sweep. `analysis` has worked it out, and nothing here decides what
//! differs.

pub mod overview;
pub mod page;
pub mod picture;
pub mod table;

mod changes;
mod figures;
mod games;
mod histograms;
mod labels;
mod sentences;

#[cfg(test)]
mod tests;
