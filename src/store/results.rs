//! A sweep as it is stored: its manifest, with the plan made again from it.

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use super::decode::{self, Rows};
use super::manifest::Kind;
use super::names::{MANIFEST, POINTS, RUNS, SUMMARY};
use super::{Folder, Manifest, StoreError, shards};
use crate::model::{Parameter, Run};
use crate::plan::{Plan, Record, Table, TableRow};
use crate::sweep::Summary;

pub struct Results {
    pub folder: Folder,
    pub manifest: Manifest,
    pub plan: Plan,
}

impl Folder {
    /// The manifest of the folder's complete results, of any kind. If there are none, the error
    /// says what is there instead.
    pub fn whole_manifest(&self) -> Result<Manifest, StoreError> {
        let path = self.path().display();
        match self
            .path()
            .is_dir()
            .then(|| Manifest::read(&self.file(MANIFEST)))
            .transpose()?
            .flatten()
        {
            Some(Manifest { shard: Some(shard), .. }) => Err(StoreError::Refused(format!(
                "{path} is only shard {shard} of a sweep\nhelp: `zombie-sweep merge` the folder above it"
            ))),
            Some(manifest) => Ok(manifest),
            None if self.has_unfinished_work() => Err(StoreError::Incomplete(format!(
                "the sweep in {path} is unfinished\nhelp: give its command again to finish it"
            ))),
            None if !self.path().exists() => {
                Err(StoreError::Refused(format!("{path} does not exist")))
            }
            None if !self.path().is_dir() => {
                Err(StoreError::Refused(format!("{path} is not a folder")))
            }
            None if !shards::find(self)?.is_empty() => Err(StoreError::Incomplete(format!(
                "{path} holds shards that are not merged yet\nhelp: `zombie-sweep merge` joins them"
            ))),
            None => Err(StoreError::Refused(format!(
                "{path} is not a results folder: it has no {MANIFEST}"
            ))),
        }
    }
}

impl Results {
    /// Opens a complete sweep. The files' checksums are left to [`check_files`](Self::check_files).
    pub fn open(folder: &Folder) -> Result<Self, StoreError> {
        Self::new(folder, folder.whole_manifest()?)
    }

    /// The complete sweep or shard in a folder, if there is one.
    pub(super) fn finished(folder: &Folder) -> Result<Option<Self>, StoreError> {
        Manifest::read(&folder.file(MANIFEST))?
            .map(|manifest| Self::new(folder, manifest))
            .transpose()
    }

    /// The unfinished one, as of its checkpoint.
    pub(super) fn unfinished(folder: &Folder) -> Result<Option<Self>, StoreError> {
        Manifest::read(&folder.checkpoint())?
            .map(|manifest| Self::new(folder, manifest))
            .transpose()
    }

    fn new(folder: &Folder, manifest: Manifest) -> Result<Self, StoreError> {
        if manifest.kind != Kind::Sweep {
            let path = folder.path().display();
            return Err(StoreError::Refused(format!(
                "{path} holds a threshold search, not a sweep"
            )));
        }
        let (own_path, points_path) = match manifest.complete {
            true => (folder.file(MANIFEST), folder.file(POINTS)),
            false => (folder.checkpoint(), folder.part(POINTS)),
        };
        let record: Record = manifest.plan_as(&own_path)?;
        let table = record.from_table.then(|| table(&manifest, points_path)).transpose()?;
        let plan = record.plan(table).map_err(|error| StoreError::damaged(&own_path, error))?;
        Ok(Self { folder: folder.clone(), manifest, plan })
    }

    /// Checks that every file is the one that was written.
    pub fn check_files(&self, stop: &AtomicBool) -> Result<(), StoreError> {
        self.manifest.check_files(&self.folder, stop)
    }

    pub fn summaries(&self) -> Result<Rows<Summary>, StoreError> {
        decode::summaries(&self.folder.file(SUMMARY))
    }

    /// The runs, unless the sweep was `summary_only`.
    pub fn runs(&self) -> Result<Option<Rows<Run>>, StoreError> {
        self.manifest
            .files
            .contains_key(RUNS)
            .then(|| decode::runs(&self.folder.file(RUNS)))
            .transpose()
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

impl Manifest {
    pub fn check_files(&self, folder: &Folder, stop: &AtomicBool) -> Result<(), StoreError> {
        self.files.iter().try_for_each(|(name, record)| record.check(&folder.file(name), stop))
    }
}

fn table(manifest: &Manifest, path: PathBuf) -> Result<Table, StoreError> {
    if let Some(record) = manifest.files.get(POINTS) {
        record.check(&path, &AtomicBool::new(false))?;
    }
    let rows = (2..).zip(decode::points(&path)?);
    let rows = rows.map(|(line, point)| Ok(TableRow { line, values: point?.values() }));
    let rows = rows.collect::<Result<_, StoreError>>()?;
    Ok(Table { name: path.display().to_string(), columns: Parameter::ALL.into(), rows })
}
