//! One file for each thing that a user does, and the [`Config`] that most of them take.
//!
//! A task takes options and a [`Work`](crate::Work), through which it reports progress and can be
//! cancelled. It returns data or an [`Error`](crate::Error) with typed advice, and never prints.

pub(crate) mod bench;
mod collect;
mod compare;
mod config;
mod crossings;
mod estimate;
mod export;
mod fit;
mod heat;
mod history;
mod load;
mod merge;
mod outline;
mod play;
mod report;
mod run;
mod show;
mod stream;
mod threshold;
mod verify;

pub use bench::{BenchOptions, Measurement, Provenance, bench};
pub use collect::{Collected, collect};
pub use compare::{CompareOptions, Comparison, Findings, compare};
pub use config::Config;
pub use crossings::{CrossingRow, Crossings, CrossingsOptions, crossings};
pub use estimate::{Cost, Estimate, ScenarioSize, estimate, estimate_scenarios};
pub use export::{ExportFormat, ExportOptions, export};
pub use fit::{Candidate, Fit, FitOptions, fit};
pub use heat::{Heat, HeatMap, HeatMeasure, HeatOptions, heat};
pub use history::history;
pub use load::{LoadOptions, load};
pub use merge::{MergeOptions, merge};
pub use outline::OutlineOptions;
pub use play::{
    Frames, GameChoice, frames, play, positions, replay_page, save_positions, save_replay,
};
pub use report::{ReportOptions, report};
pub use run::{Finished, RunOptions, ShardChoice, run};
pub use show::{FolderKind, FolderState, FolderStatus, ShowOptions, show};
pub use stream::{CsvTable, stream};
pub use threshold::{
    SearchEstimate, SearchOptions, Threshold, ThresholdOptions, Thresholds, estimate_search,
    load_search, search, threshold,
};
pub use verify::{Verified, VerifyOptions, verify};
