//! What a comparison reads: a sweep in a folder, or in memory.

use crate::error::Error;
use crate::folder::Results;
use crate::plan::Plan;
use crate::sweep::Summary;
use crate::table::columns::Columns;
use crate::table::decode::Rows;
use crate::tasks::dataset::Dataset;

#[expect(clippy::large_enum_variant, reason = "there is only ever one")]
pub enum Source {
    Folder(Results),
    Memory(Dataset),
}

impl Source {
    pub fn plan(&self) -> &Plan {
        match self {
            Self::Folder(results) => &results.plan,
            Self::Memory(dataset) => dataset.plan(),
        }
    }

    pub fn summaries(&self) -> Result<Rows<Summary>, Error> {
        match self {
            Self::Folder(results) => results.summaries(),
            Self::Memory(dataset) => dataset.summaries(),
        }
    }

    pub fn columns(&self) -> Columns {
        Columns::of(self.plan().record())
    }

    /// What messages call it.
    pub fn name(&self) -> String {
        match self {
            Self::Folder(results) => results.path().display().to_string(),
            Self::Memory(_) => "the sweep".to_owned(),
        }
    }
}
