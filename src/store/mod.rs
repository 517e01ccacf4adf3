//! The results folder: its CSV files, manifest, checkpoint, shards and exports.

pub mod columns;
