//! Reads a folder's sweep into memory.

use std::path::Path;

use crate::error::Error;
use crate::folder::{Dataset, Folder, Results};
use crate::work::Work;

/// How to [`load`] a folder.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct LoadOptions {
    /// If a sweep is running or interrupted, use its finished points.
    pub partial: bool,
}

/// Checks a folder's files, and reads its summary. The runs stay there until they are asked for.
pub fn load(folder: &Path, options: &LoadOptions, work: &Work) -> Result<Dataset, Error> {
    let opened = work.run(|task| Results::open(folder, options.partial, task));
    let results =
        opened.map_err(|error| Folder::new(folder).offer_partial(options.partial, error))?;
    Dataset::new(&results, work)
}
