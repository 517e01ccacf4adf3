//! One file for each thing that a user does.
//!
//! A task takes options and a [`Work`](crate::Work), through which it reports progress and can be
//! cancelled. It returns data or an [`Error`](crate::Error) with typed advice, and never prints.

pub(crate) mod bench;
mod collect;
mod compare;
mod config;
mod crossings;
mod dataset;
mod estimate;
mod export;
mod fill;
mod fit;
mod heat;
mod history;
mod load;
mod merge;
mod open;
mod outline;
mod pack;
mod play;
mod report;
mod room;
mod run;
mod show;
mod slurm;
mod stream;
mod threshold;
mod verify;

pub use bench::{BenchOptions, Measurement, Provenance, bench};
pub use collect::{Collected, collect};
pub use compare::{CompareOptions, Comparison, Findings, compare};
pub use config::Config;
pub use crossings::*;
pub use dataset::Dataset;
pub use estimate::{Cost, Estimate, estimate};
pub use export::{ExportFormat, ExportOptions, export};
pub use fill::Finished;
pub use fit::*;
pub use heat::*;
pub use history::history;
pub use load::{LoadOptions, load};
pub use merge::{MergeOptions, merge};
pub use play::*;
pub use report::{ReportOptions, report};
pub use run::{RunOptions, ShardChoice, run};
pub use show::{FolderKind, FolderState, FolderStatus, ShowOptions, show};
pub use stream::{CsvTable, stream};
pub use threshold::*;
pub use verify::{Verified, VerifyOptions, verify};
