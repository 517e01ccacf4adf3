//! The tables of results: the typed columns that a plan gives, and CSV in and out.

pub mod by_row;
pub mod columns;
pub mod decode;
pub mod design;
pub mod effects;
pub mod encode;
pub mod thresholds;
pub mod typed;
pub mod writer;
