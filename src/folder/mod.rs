//! The crash-safe results folder, and the one way to read results.
//!
//! [`Folder::inspect`] says what a folder holds, and every task starts from its answer. A task that
//! only reads then opens the [`Results`] (`open`).
//!
//! One mechanism serves resuming, overwriting, extending and merging (`fill`). A task first claims
//! the folder (`claim`), which locks it (`lock`) if `guard` finds that there is work to do. The work
//! goes into `unfinished/` with a checkpoint (`writer`), and moves up when it is complete
//! (`commit`). Games that are already stored are recalled (`stored`) instead of played.

pub mod atomic;
pub mod checksum;
pub mod claim;
pub mod derived;
pub mod fill;
pub mod foreign;
pub mod guard;
pub mod maps;
pub mod memory;
pub mod names;
pub mod search;
pub mod shards;
pub mod slurm;
pub mod stored;
pub mod writer;

mod checkpoints;
mod commit;
mod contents;
mod dataset;
mod holder;
mod layout;
mod lock;
mod manifest;
mod open;
mod pack;
mod part;
mod results;

mod stored_plan;

pub use claim::Existing;
pub use contents::Contents;
pub use dataset::Dataset;
pub use layout::{Folder, check_can_be_folder, check_is_no_dash};
pub use lock::Locked;
pub use manifest::{Kind, Manifest};
pub use open::Opened;
pub use results::Results;
pub use search::Search;
