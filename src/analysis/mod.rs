//! What follows from results, as typed values: nothing here words or draws them.

pub mod crossings;
pub mod fit;
pub mod heat;
