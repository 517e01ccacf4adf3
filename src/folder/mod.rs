//! The results folder: its CSV files, manifest, checkpoint, shards and exports.
//!
//! One mechanism serves resuming, overwriting, extending and merging. Work goes into `unfinished/`
//! with a checkpoint (`writer`), and moves up when it is complete (`folder`). `guard` decides
//! whether it may start. Extending and merging are the same sweep, with the games that are already
//! stored (`stored`) recalled instead of played. Shards that keep no runs are merged by adding up
//! their tallies.

pub mod names;
pub mod thresholds;

mod checkpoints;
mod checksum;
mod folder;
mod guard;
mod manifest;
mod order;
mod results;
mod shards;
mod stored;
mod writer;

pub use crate::error::Error;
pub use folder::{Folder, check_can_be_folder, parent_of, write_atomically};
pub use guard::Mode;
pub use manifest::{Kind, Manifest};
pub use order::{Ending, Order, Status};
pub use results::Results;
pub use shards::Shards;
