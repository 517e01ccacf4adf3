//! The folder of a threshold search: `thresholds.csv`, `probes.csv` and a manifest.
//!
//! Those files are written once the search has ended. Until then, its finished answers lie in a
//! journal in `unfinished/`.

mod guard;
mod journal;

use std::sync::Arc;

pub use self::guard::{EarlierWork, SearchRequest};
pub use self::journal::Journal;
use super::contents::Contents;
use super::layout::Folder;
use super::lock::Locked;
use super::manifest::{Kind, Manifest};
use super::maps;
use super::names::{ANSWERS, POINTS, PROBES, THRESHOLDS};
use super::part::Part;
use crate::error::Error;
use crate::plan::{Design, Settings, ThresholdQuestion};
use crate::sweep::threshold::ThresholdResults;
use crate::table::columns::Columns;
use crate::table::{decode, thresholds};
use crate::work::Task;

/// A search as it is stored: complete, or else the answers that are finished.
pub struct Search {
    pub manifest: Manifest,
    pub findings: ThresholdResults,
}

impl Search {
    /// Reads the folder that a manifest or a checkpoint of [`Kind::Threshold`] came from.
    pub fn read(folder: &Folder, manifest: Manifest, task: &Task) -> Result<Self, Error> {
        let question: ThresholdQuestion = manifest.plan_as(folder)?;
        manifest.check_files(folder, task)?;
        if let Some(name) = Self::lacks(folder, &manifest) {
            let path = manifest.path_of(folder, name);
            return Err(Error::incomplete(format!("{} is missing", path.display()))
                .help(folder.advise("make it again", "threshold")));
        }
        if !manifest.complete {
            return Self::read_unfinished(folder, manifest, &question);
        }
        let thresholds = thresholds::read(&folder.file(THRESHOLDS), &question, 0)?;
        let probes = decode::summaries(&folder.file(PROBES), Columns::of(&question.keys))?;
        let probes = probes.map(|row| row.map(|row| (row.point, row))).collect::<Result<_, _>>()?;
        Ok(Self {
            manifest,
            findings: ThresholdResults { question, thresholds, probes, planned_answers: None },
        })
    }

    fn read_unfinished(
        folder: &Folder,
        checkpoint: Manifest,
        question: &ThresholdQuestion,
    ) -> Result<Self, Error> {
        let finished = journal::read(folder, &checkpoint, question)?;
        if finished.is_empty() {
            let text = format!("no answer of {} is finished yet", folder.path().display());
            return Err(
                Error::incomplete(text).help(folder.advise("see how far it has come", "show"))
            );
        }
        let (mut findings, _) = ThresholdResults::gather(question, finished.into_values());
        let (_, all) = Self::answer_counts(folder, &checkpoint)?;
        findings.planned_answers = Some(all);
        Ok(Self { manifest: checkpoint, findings })
    }

    /// A file that is gone, and without which the search cannot be read.
    pub fn lacks<'a>(folder: &Folder, manifest: &'a Manifest) -> Option<&'a str> {
        let is_needed = |name: &&str| [THRESHOLDS, PROBES, ANSWERS].contains(name);
        manifest.missing(folder).into_iter().find(is_needed)
    }

    /// How many of its answers are finished, and how many there are in all.
    pub fn answer_counts(folder: &Folder, manifest: &Manifest) -> Result<(u64, u64), Error> {
        let question: ThresholdQuestion = manifest.plan_as(folder)?;
        let all = manifest.counts.points * question.aim.targets.len() as u64;
        Ok((if manifest.complete { all } else { journal::answers_in(manifest) }, all))
    }

    /// The tables that a complete search has.
    pub fn files_of(question: &ThresholdQuestion) -> Vec<&'static str> {
        let points = question.keys.is_listed().then_some(POINTS);
        points.into_iter().chain([PROBES, THRESHOLDS]).collect()
    }

    /// Makes a search's results the folder's own. The manifest is to list only `points.csv` so far,
    /// which is written when the search begins.
    pub fn write(
        folder: &Locked,
        mut manifest: Manifest,
        results: &ThresholdResults,
    ) -> Result<Manifest, Error> {
        let question = &results.question;
        let mut files = maps::copies(&question.keys);
        files.push((PROBES.to_owned(), thresholds::probes_csv(question, results.probes.values())));
        files.push((THRESHOLDS.to_owned(), thresholds::csv(question, &results.thresholds)));
        for (name, bytes) in files {
            let record = Part::write(folder, &name, &bytes)?;
            manifest.files.insert(name, record);
        }
        folder.commit(&manifest)?;
        Ok(manifest)
    }
}

impl Folder {
    /// The manifest of the search that it is working on, or else of the one that it has finished.
    /// What cannot be read is passed over here, and refused when the folder is claimed.
    pub fn current_search(&self) -> Option<Manifest> {
        let manifest = match self.inspect().ok()? {
            Contents::Unfinished(work) | Contents::Moving(work) => work,
            Contents::Replacing { checkpoint, .. } => checkpoint.ok()?,
            Contents::Complete(results) => results,
            _ => return None,
        };
        (manifest.kind == Kind::Threshold).then_some(manifest)
    }

    /// Settings that ask the question of a search in this folder again.
    pub fn settings_of_search(&self, manifest: &Manifest, task: &Task) -> Result<Settings, Error> {
        let question: ThresholdQuestion = manifest.plan_as(self)?;
        if !question.keys.from_table {
            return Ok(question.settings(None));
        }
        // While finished work moves into place, the table may be in either folder.
        let is_waiting = self.part(POINTS).exists() && (self.is_moving() || !manifest.complete);
        let path = if is_waiting { self.part(POINTS) } else { manifest.path_of(self, POINTS) };
        let Some(record) = manifest.files.get(POINTS).filter(|_| path.exists()) else {
            return Err(Error::incomplete(format!("{} is missing", path.display()))
                .help("make the same search again, with its table"));
        };
        record.check(&path, true, task)?;
        let combinations = thresholds::read_points(&path, &question)?;
        let table = Design::of_points(question.keys.table_columns(), &mut combinations.into_iter());
        Ok(question.settings(Some(Arc::new(table))))
    }
}
