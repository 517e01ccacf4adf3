//! What state a folder is in. This is the only place that works it out.

use super::layout::Folder;
use super::manifest::Manifest;
use super::names::MANIFEST;
use crate::error::Error;
use crate::sweep::Shard;

/// What a folder holds. A [`Manifest`] says whether it is that of a sweep, a shard or a search.
#[expect(clippy::large_enum_variant, reason = "a task holds one at a time")]
pub enum Contents {
    /// The path leads to nothing, or to a file.
    NoFolder,
    /// Nothing in it is a record of this program's. It may hold a user's files.
    NoResults,
    /// It holds the folders of these shards, which no merge has begun to join.
    Shards(Vec<Shard>),
    /// It holds work that is running or was interrupted, with this checkpoint.
    Unfinished(Manifest),
    /// It holds complete results, and unfinished work that is to replace them. A task may need
    /// only one of the two, so damage to the other is left for the task to judge.
    Replacing { results: Result<Manifest, Error>, checkpoint: Result<Manifest, Error> },
    /// The work is complete, with this manifest, but its files are not all in place yet.
    Moving(Manifest),
    /// It holds complete results, and no work is under way.
    Complete(Manifest),
}

impl Folder {
    /// Finds out what the folder holds. It reads no data file, and changes nothing.
    pub fn inspect(&self) -> Result<Contents, Error> {
        if !self.path().is_dir() {
            return Ok(Contents::NoFolder);
        }
        // The records are read in the order in which work writes them, so that one is found even
        // if another process is finishing its work at this moment.
        let checkpoint = Manifest::read(&self.checkpoint()).transpose();
        if let Some(manifest) = Manifest::read(&self.part(MANIFEST))? {
            return Ok(Contents::Moving(manifest));
        }
        let results = Manifest::read(&self.file(MANIFEST)).transpose();
        Ok(match (results, checkpoint) {
            (Some(results), Some(checkpoint)) => Contents::Replacing { results, checkpoint },
            (Some(results), None) => Contents::Complete(results?),
            (None, Some(checkpoint)) => Contents::Unfinished(checkpoint?),
            (None, None) => match self.shards()? {
                shards if shards.is_empty() => Contents::NoResults,
                shards => Contents::Shards(shards),
            },
        })
    }
}

impl Contents {
    /// The manifest of the complete results that are in place, if there are any.
    pub fn results(&self) -> Result<Option<&Manifest>, Error> {
        match self {
            Self::Complete(manifest) | Self::Replacing { results: Ok(manifest), .. } => {
                Ok(Some(manifest))
            }
            Self::Replacing { results: Err(error), .. } => Err(error.clone()),
            _ => Ok(None),
        }
    }

    /// The checkpoint from which unfinished work can go on, if there is any.
    pub fn checkpoint(&self) -> Result<Option<&Manifest>, Error> {
        match self {
            Self::Unfinished(checkpoint) | Self::Replacing { checkpoint: Ok(checkpoint), .. } => {
                Ok(Some(checkpoint))
            }
            Self::Replacing { checkpoint: Err(error), .. } => Err(error.clone()),
            _ => Ok(None),
        }
    }
}
