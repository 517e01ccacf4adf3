//! Reads a folder's sweep into memory.

use std::fs::File;
use std::io::Read;
use std::path::{self, Path};

use super::dataset::{Dataset, Facts};
use super::fill::Finished;
use super::open::{Opened, offer_partial, open};
use super::room::check_room;
use crate::error::{Context, Error};
use crate::folder::names::{RUNS, SUMMARY};
use crate::folder::{Folder, Results};
use crate::message::Severity;
use crate::report::partial_notice;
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
    match work.run(|task| open(folder, options.partial, task)) {
        Ok(Opened::Sweep(results)) => read(&results, work),
        Ok(Opened::Search(_)) => Err(Folder::new(folder)
            .is_no_sweep()
            .help("the same search into that folder reads its answers")),
        Err(error) => Err(offer_partial(folder, options.partial, error)),
    }
}

impl Finished {
    /// The same as [`load`], without checking the files again. A shard has no results.
    pub fn dataset(&self, work: &Work) -> Result<Option<Dataset>, Error> {
        self.results.manifest.shard.is_none().then(|| read(&self.results, work)).transpose()
    }
}

fn read(results: &Results, work: &Work) -> Result<Dataset, Error> {
    let Results { folder, manifest, plan, .. } = results;
    let path = results.file(SUMMARY).ok_or_else(|| folder.lacks(SUMMARY))?;
    let (bytes, mut summary) = (results.bytes_of(SUMMARY), Vec::new());
    check_room(&path.display().to_string(), bytes, work)
        .map_err(|error| error.help("read that file in parts, or query it with DuckDB"))?;
    let read = File::open(&path).and_then(|file| file.take(bytes).read_to_end(&mut summary));
    read.context("read", &path)?;

    // The working directory may change before the runs are read.
    let runs = path::absolute(manifest.path_of(folder, RUNS)).context("read", folder.path())?;
    let facts = Facts {
        runs: manifest.totals.runs(),
        partial: partial_notice(results),
        runs_file: manifest.files.get(RUNS).map(|record| (runs, record.clone())),
    };
    facts.partial.iter().for_each(|notice| work.tell(Severity::Warning, notice.clone()));
    Ok(Dataset { plan: plan.clone(), summary: summary.into(), facts })
}
