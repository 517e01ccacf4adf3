//! The folder of a threshold search: `thresholds.csv`, `probes.csv` and a manifest.
//!
//! A search is short, so it keeps no checkpoint: its files are written once it has ended.

use super::claim::{Existing, Verdict, suggest_overwrite, unless_newer};
use super::foreign;
use super::layout::Folder;
use super::lock::Locked;
use super::manifest::{Kind, Manifest};
use super::names::{MANIFEST, POINTS, PROBES, THRESHOLDS};
use super::part::Part;
use crate::error::Error;
use crate::plan::{Plan, Record, ThresholdQuestion};
use crate::sweep::threshold::ThresholdResults;
use crate::table::columns::Columns;
use crate::table::{decode, encode, thresholds};
use crate::work::Task;

/// A complete search, as it is stored.
pub struct Search {
    pub manifest: Manifest,
    pub findings: ThresholdResults,
}

impl Search {
    /// Reads the folder that a manifest of [`Kind::Threshold`] came from.
    pub fn read(folder: &Folder, manifest: Manifest, task: &Task) -> Result<Self, Error> {
        let question: ThresholdQuestion = manifest.plan_as(folder)?;
        manifest.check_files(folder, task)?;
        if let Some(name) = Self::lacks(folder, &manifest) {
            return Err(Error::incomplete(format!("{} is missing", folder.file(name).display()))
                .help(folder.advise("see the command that makes it again", "show")));
        }
        let thresholds = thresholds::read(&folder.file(THRESHOLDS), &question)?;
        let probes = decode::summaries(&folder.file(PROBES), Columns::of(&question.keys))?;
        let probes = probes.map(|row| row.map(|row| (row.point, row))).collect::<Result<_, _>>()?;
        let findings = ThresholdResults { question, thresholds, probes };
        Ok(Self { manifest, findings })
    }

    /// A file that is gone, and without which the search cannot be read.
    pub fn lacks<'a>(folder: &Folder, manifest: &'a Manifest) -> Option<&'a str> {
        manifest.missing(folder).into_iter().find(|&name| name != POINTS)
    }

    pub fn files_of(question: &ThresholdQuestion) -> Vec<&'static str> {
        let points = question.keys.is_listed().then_some(POINTS);
        points.into_iter().chain([PROBES, THRESHOLDS]).collect()
    }

    /// Whether a folder holds this very search, or may be given it. `others` are its combinations.
    pub fn decide(
        folder: &Folder,
        existing: Existing,
        question: &ThresholdQuestion,
        others: &Plan,
        task: &Task,
    ) -> Result<Verdict<Self, ()>, Error> {
        if existing == Existing::Overwrite {
            unless_newer(Manifest::read(&folder.file(MANIFEST)))?;
            return unless_newer(Manifest::read(&folder.checkpoint())).map(|_| Verdict::ToDo(()));
        }
        let holds = |what: &str| {
            Err(suggest_overwrite(Error::refused(format!(
                "{} holds {what}",
                folder.path().display()
            ))))
        };
        match Manifest::read(&folder.file(MANIFEST)).map_err(suggest_overwrite)? {
            None if folder.checkpoint().exists() => return holds("an unfinished sweep"),
            None => foreign::check_vacant(folder, task)?,
            Some(Manifest { kind: Kind::Sweep, .. }) => {
                return holds("a sweep, not a threshold search");
            }
            Some(manifest) => {
                let old: ThresholdQuestion = manifest.plan_as(folder).map_err(suggest_overwrite)?;
                let mut differences = differences(&old, question);
                manifest.check_files(folder, task).map_err(suggest_overwrite)?;
                let missing = manifest.missing(folder);
                let has_same_others = if missing.contains(&THRESHOLDS) {
                    // The keys alone must show it. `overfull` matters only if it changes the counts.
                    let keys = Record { overfull: question.keys.overfull, ..old.keys };
                    keys == question.keys && manifest.counts == *others.counts()
                } else {
                    let rows = thresholds::read(&folder.file(THRESHOLDS), &old);
                    let mut rows = rows.map_err(suggest_overwrite)?;
                    rows.dedup_by_key(|row| row.others);
                    others.points().eq(rows.iter().map(|row| row.others))
                };
                if differences.is_empty() && !has_same_others {
                    differences.push("the other parameters have other values".to_owned());
                }
                if !differences.is_empty() {
                    return holds(&format!("a different search\n  {}", differences.join("\n  ")));
                }
                if missing.is_empty() {
                    let stored = Self::read(folder, manifest, task);
                    return stored.map(Verdict::Complete).map_err(suggest_overwrite);
                }
            }
        }
        foreign::check_in_the_way(folder, &Self::files_of(question)).map(Verdict::ToDo)
    }

    /// Makes the findings the folder's results. The manifest is to list no file yet.
    pub fn write(
        folder: &Locked,
        mut manifest: Manifest,
        findings: ThresholdResults,
    ) -> Result<Self, Error> {
        folder.start_work()?;
        for name in Self::files_of(&findings.question) {
            let csv = match name {
                THRESHOLDS => thresholds::csv(&findings),
                POINTS => thresholds::points_csv(&findings),
                _ => {
                    let columns = Columns::of(&findings.question.keys);
                    let mut csv = encode::header(&columns.of_summaries());
                    findings
                        .probes
                        .values()
                        .for_each(|row| encode::summary(&mut csv, columns, row));
                    csv
                }
            };
            manifest.files.insert(name.to_owned(), Part::write(folder, name, &csv)?);
        }
        folder.commit(&manifest)?;
        Ok(Self { manifest, findings })
    }
}

/// What sets a question apart from a stored one, in words.
fn differences(old: &ThresholdQuestion, new: &ThresholdQuestion) -> Vec<String> {
    let facts = |question: &ThresholdQuestion| {
        let ThresholdQuestion { aim, keys, .. } = question;
        [
            ("vary", aim.vary.to_string()),
            ("goal", aim.goal.name().to_owned()),
            ("target", aim.target_list()),
            ("max_runs", aim.max_runs.to_string()),
            ("candidates", question.candidate_list()),
            ("peak", keys.peak.to_string()),
            ("columns", Vec::from_iter(keys.columns().iter().map(|it| it.name())).join(",")),
        ]
    };
    let pairs = facts(old).into_iter().zip(facts(new)).filter(|(old, new)| old != new);
    pairs.map(|((name, old), (_, new))| format!("{name}: {old} there, {new} here")).collect()
}
