//! A sweep as it is stored: its manifest, with the plan made again from it.

use std::path::Path;
use std::sync::atomic::AtomicBool;

use super::manifest::Kind;
use super::names::{EFFECTS, MANIFEST, POINTS, RUNS, SUMMARY};
use super::{Error, Folder, Manifest, shards};
use crate::model::Run;
use crate::plan::{Plan, Record};
use crate::sweep::Summary;
use crate::table::columns::Columns;
use crate::table::decode::{self, Rows};
use crate::table::effects::Effect;

pub struct Results {
    pub folder: Folder,
    pub manifest: Manifest,
    pub plan: Plan,
}

impl Folder {
    /// The manifest of the folder's complete results, of any kind. If there are none, the error
    /// says what is there instead.
    pub fn whole_manifest(&self) -> Result<Manifest, Error> {
        let path = self.path().display();
        match self
            .path()
            .is_dir()
            .then(|| Manifest::read(&self.file(MANIFEST)))
            .transpose()?
            .flatten()
        {
            Some(Manifest { shard: Some(shard), .. }) => Err(Error::Refused(format!(
                "{path} is only shard {shard} of a sweep\nhelp: `zombie-sweep merge` the folder above it"
            ))),
            Some(manifest) => Ok(manifest),
            None if self.has_unfinished_work() => Err(Error::Incomplete(format!(
                "the sweep in {path} is unfinished\nhelp: give its command again to finish it"
            ))),
            None if !self.path().exists() => Err(Error::Refused(format!("{path} does not exist"))),
            None if !self.path().is_dir() => Err(Error::Refused(format!("{path} is not a folder"))),
            None if !shards::find(self)?.is_empty() => Err(Error::Incomplete(format!(
                "{path} holds shards that are not merged yet\nhelp: `zombie-sweep merge` joins them"
            ))),
            None => {
                Err(Error::Refused(format!("{path} is not a results folder: it has no {MANIFEST}")))
            }
        }
    }
}

impl Results {
    /// Opens a complete sweep. The files' checksums are left to [`check_files`](Self::check_files).
    pub fn open(folder: &Folder) -> Result<Self, Error> {
        Self::new(folder, folder.whole_manifest()?)
    }

    /// The complete sweep or shard in a folder, if there is one.
    pub(super) fn finished(folder: &Folder) -> Result<Option<Self>, Error> {
        Manifest::read(&folder.file(MANIFEST))?
            .map(|manifest| Self::new(folder, manifest))
            .transpose()
    }

    /// The unfinished one, as of its checkpoint.
    pub(super) fn unfinished(folder: &Folder) -> Result<Option<Self>, Error> {
        Manifest::read(&folder.checkpoint())?
            .map(|manifest| Self::new(folder, manifest))
            .transpose()
    }

    fn new(folder: &Folder, manifest: Manifest) -> Result<Self, Error> {
        if manifest.kind != Kind::Sweep {
            let path = folder.path().display();
            return Err(Error::Refused(format!("{path} holds a threshold search, not a sweep")));
        }
        let (own_path, points_path) = match manifest.complete {
            true => (folder.file(MANIFEST), folder.file(POINTS)),
            false => (folder.checkpoint(), folder.part(POINTS)),
        };
        let record: Record = manifest.plan_as(&own_path)?;
        let plan = match record.from_table {
            true => {
                if let Some(file) = manifest.files.get(POINTS) {
                    file.check(&points_path, &AtomicBool::new(false))?;
                }
                let points = decode::points(&points_path, Columns::of(&record))?;
                Plan::from_points(record, points.collect::<Result<_, _>>()?, manifest.counts)
            }
            false => Plan::new(&record.settings(None))
                .map_err(|error| Error::damaged(&own_path, error))?,
        };
        Ok(Self { folder: folder.clone(), manifest, plan })
    }

    /// Checks that every file is the one that was written.
    pub fn check_files(&self, stop: &AtomicBool) -> Result<(), Error> {
        self.manifest.check_files(&self.folder, stop)
    }

    pub fn summaries(&self) -> Result<Rows<Summary>, Error> {
        decode::summaries(&self.folder.file(SUMMARY), self.columns())
    }

    /// The runs, unless the sweep was `summary_only`.
    pub fn runs(&self) -> Result<Option<Rows<Run>>, Error> {
        self.manifest
            .files
            .contains_key(RUNS)
            .then(|| decode::runs(&self.folder.file(RUNS), self.columns()))
            .transpose()
    }

    /// The rows of `effects.csv`, or none where it does not apply.
    pub fn effects(&self) -> Result<Vec<Effect>, Error> {
        match self.manifest.files.contains_key(EFFECTS) {
            true => {
                Rows::open(&self.folder.file(EFFECTS), &Effect::columns(), Effect::parse)?.collect()
            }
            false => Ok(Vec::new()),
        }
    }

    pub fn columns(&self) -> Columns {
        Columns::of(self.plan.record())
    }

    /// Whether these are only the finished points of a sweep that is running or interrupted.
    pub fn is_partial(&self) -> bool {
        !self.manifest.complete
    }

    /// How many points the whole sweep has.
    pub fn planned_points(&self) -> u64 {
        self.manifest.counts.points
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

impl Manifest {
    pub fn check_files(&self, folder: &Folder, stop: &AtomicBool) -> Result<(), Error> {
        self.files.iter().try_for_each(|(name, record)| record.check(&folder.file(name), stop))
    }
}
