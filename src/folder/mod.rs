//! The crash-safe results folder.
//!
//! One mechanism serves resuming, overwriting, extending and merging. A task first claims the
//! folder (`claim`), which locks it (`lock`) if `guard` finds that there is work to do. The work
//! goes into `unfinished/` with a checkpoint (`writer`), and moves up when it is complete
//! (`commit`). Games that are already stored are recalled (`stored`) instead of played.

pub mod atomic;
pub mod checksum;
pub mod claim;
pub mod derived;
pub mod foreign;
pub mod guard;
pub mod names;
pub mod shards;
pub mod stored;
pub mod writer;

mod checkpoints;
mod commit;
mod layout;
mod lock;
mod manifest;
mod part;
mod results;
mod search;

pub use claim::Existing;
pub use layout::{Folder, check_can_be_folder, check_is_no_dash};
pub use lock::Locked;
pub use manifest::{Kind, Manifest};
pub use results::Results;
pub use search::Search;
