//! A dataset as bytes, so that Python can hand it from one process to another.

use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::dataset::Dataset;
use super::layout::Folder;
use super::manifest::Manifest;
use super::names::TABLE_ROWS;
use super::results::{Results, SummarySource};
use crate::error::Error;
use crate::plan::{Plan, PointCounts, Record};
use crate::table::decode::Reopening;
use crate::table::design;

/// All of a dataset but its table and its summary.
#[derive(Serialize, Deserialize)]
struct Description {
    /// Its plan has the names of the scenarios and the pictures of the maps.
    manifest: Manifest,
    /// These count only the finished points, unlike the manifest's.
    counts: PointCounts,
    folder: Option<PathBuf>,
}

#[doc(hidden)]
impl Dataset {
    /// Its description, its table of points if it has one, and its summary. Only the same release
    /// is sure to unpack them.
    pub fn pack(&self) -> Result<[Vec<u8>; 3], Error> {
        let results = self.results();
        let description = Description {
            manifest: Manifest { resume: None, ..results.manifest.clone() },
            counts: *results.plan.counts(),
            folder: results.folder().map(|folder| folder.path().to_owned()),
        };
        let description = serde_json::to_vec(&description).map_err(Error::input)?;
        let table = results.plan.settings().points.map(|given| design::csv(&given.value));
        Ok([description, table.unwrap_or_default(), self.summary_bytes().to_vec()])
    }

    /// The dataset that was packed.
    pub fn unpack([description, table, summary]: [Vec<u8>; 3]) -> Result<Self, Error> {
        let unreadable = || Error::input("these results were packed by another release");
        // Manifests are read from text elsewhere, and reading bytes would compile a second parser.
        let description = str::from_utf8(&description).map_err(|_| unreadable())?;
        let Description { manifest, counts, folder } =
            serde_json::from_str(description).map_err(|_| unreadable())?;
        let record = Record::deserialize(&manifest.plan).map_err(|_| unreadable())?;
        let mut design = None;
        if record.from_table {
            let table = Reopening::in_memory(TABLE_ROWS, table);
            design = Some(Arc::new(design::read(table, &record)?));
        }
        let results = Results {
            plan: Plan::new(&record.settings(design))?.with_keys(record, counts),
            manifest,
            location: folder.map(Folder::new),
            summary: SummarySource::Memory(summary.into()),
        };
        Ok(Self { results })
    }
}
