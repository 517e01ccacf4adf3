//! The tables of results: the typed columns that a plan gives, and CSV in and out.

pub mod columns;
pub mod decode;
pub mod effects;
pub mod encode;
pub mod thresholds;
