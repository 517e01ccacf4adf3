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
pub(crate) mod show;
mod stream;
mod threshold;
mod verify;

pub use bench::{BenchOptions, Measurement, Provenance, bench};
pub use collect::{Collected, collect};
pub use compare::{CompareOptions, Comparison, Findings, compare};
pub use config::Config;
pub use crossings::*;
pub use estimate::{Cost, Estimate, estimate};
pub use export::{ExportFormat, ExportOptions, export};
pub use fit::*;
pub use heat::*;
pub use history::history;
pub use load::{LoadOptions, load};
pub use merge::{MergeOptions, merge};
#[doc(hidden)]
#[allow(unused)]
pub use outline::*;
pub use play::*;
pub use report::{ReportOptions, report};
pub use run::{Finished, RunOptions, ShardChoice, run};
pub use show::{FolderKind, FolderState, FolderStatus, ShowOptions, show};
pub use stream::{CsvTable, stream};
pub use threshold::*;
pub use verify::{Verified, VerifyOptions, verify};

pub use crate::folder::Dataset;

// These old paths are about to go.
mod dataset {
    pub use crate::folder::Dataset;
}
#[allow(unused)]
mod room {
    pub use crate::folder::memory::{check_memory as check_room, reserve_table as table_for};
}
#[allow(unused)]
mod fill {
    pub use crate::folder::fill::progress;
}
#[allow(unused)]
mod open {
    use crate::Error;
    pub use crate::folder::Opened;
    use crate::folder::{Folder, Manifest};
    use crate::work::Task;
    use std::path::Path;

    pub fn manifest_of(folder: &Folder, partial: bool, task: &Task) -> Result<Manifest, Error> {
        folder.manifest(partial, task)
    }
    pub fn offer_partial(folder: &Path, partial: bool, error: Error) -> Error {
        Folder::new(folder).offer_partial(partial, error)
    }
    pub fn open(path: &Path, partial: bool, task: &Task) -> Result<Opened, Error> {
        Folder::new(path).open(partial, task)
    }
}
