//! The folder of a threshold search: `thresholds.csv`, `probes.csv` and a manifest.
//!
//! A search is short, so it keeps no checkpoint: its files are written once it has ended.

use std::sync::atomic::AtomicBool;
use std::time::Instant;

use super::checksum::Part;
use super::folder::Locked;
use super::guard::{self, Company, suggest_overwrite, unless_newer};
use super::manifest::{Kind, Timings};
use super::names::{MANIFEST, POINTS, PROBES, THRESHOLDS};
use super::{Error, Folder, Manifest};
use crate::plan::ThresholdQuestion;
use crate::sweep::threshold::{ThresholdResults, ThresholdSearch};
use crate::table::columns::Columns;
use crate::table::encode;
use crate::table::{decode, thresholds as table};

/// A complete search, as it is stored.
pub struct Search {
    pub folder: Folder,
    pub manifest: Manifest,
    pub findings: ThresholdResults,
}

impl Search {
    /// Reads the folder that a manifest of [`Kind::Threshold`] came from, if its files are intact.
    pub fn read(folder: &Folder, manifest: Manifest, stop: &AtomicBool) -> Result<Self, Error> {
        let question: ThresholdQuestion = manifest.plan_as(&folder.file(MANIFEST))?;
        manifest.check_files(folder, stop)?;
        let thresholds = table::read(&folder.file(THRESHOLDS), &question)?;
        let probes = decode::summaries(&folder.file(PROBES), Columns::of(&question.keys))?;
        let probes = probes.map(|row| row.map(|row| (row.point, row))).collect::<Result<_, _>>()?;
        let findings = ThresholdResults { question, thresholds, probes };
        Ok(Self { folder: folder.clone(), manifest, findings })
    }

    /// Answers the inquiry into the folder, on the current rayon pool. Also says whether that
    /// changed anything, which it does not if the folder holds this very search.
    pub fn fill(
        folder: &Folder,
        inquiry: ThresholdSearch,
        overwrite: bool,
    ) -> Result<(Self, bool), Error> {
        folder.check_is_no_file()?;
        // Looking first means that a refusal writes nothing, and a complete folder may be read-only.
        if !overwrite
            && !folder.has_work_folder()
            && let Some(search) = Self::already_there(folder, inquiry)?
        {
            return Ok((search, false));
        }
        let locked = folder.lock()?;
        if overwrite {
            unless_newer(locked.finish_move().map(Some))?;
            unless_newer(Manifest::read(&folder.file(MANIFEST)))?;
            unless_newer(Manifest::read(&folder.checkpoint()))?;
        } else {
            let moved = locked.finish_move().map_err(suggest_overwrite)?;
            if let Some(search) = Self::already_there(folder, inquiry)? {
                return Ok((search, moved));
            }
        }
        Ok((Self::write(&locked, inquiry)?, true))
    }

    /// This search if the folder holds it, none if the folder is vacant, and otherwise a refusal.
    fn already_there(folder: &Folder, inquiry: ThresholdSearch) -> Result<Option<Self>, Error> {
        let holds = |what: &str| {
            let why = format!("{} holds {what}", folder.path().display());
            Err(suggest_overwrite(Error::Refused(why)))
        };
        match Manifest::read(&folder.file(MANIFEST)).map_err(suggest_overwrite)? {
            None if folder.checkpoint().exists() => holds("an unfinished sweep"),
            None => guard::check_vacant(folder, Company::None).map(|()| None),
            Some(Manifest { kind: Kind::Sweep, .. }) => holds("a sweep, not a threshold search"),
            Some(manifest) => {
                let stored =
                    Self::read(folder, manifest, inquiry.stop).map_err(suggest_overwrite)?;
                match differences(&stored.findings, inquiry).join("\n  ") {
                    none if none.is_empty() => Ok(Some(stored)),
                    some => holds(&format!("a different search\n  {some}")),
                }
            }
        }
    }

    fn write(locked: &Locked, inquiry: ThresholdSearch) -> Result<Self, Error> {
        let started = Instant::now();
        let (findings, totals) = inquiry.answer()?;
        let first = findings.probes.keys().next();
        let timings = Timings {
            seconds: started.elapsed().as_secs_f64(),
            threads: rayon::current_num_threads(),
            engine: first.map(|point| inquiry.engine.path_name(&point.setup)).unwrap_or_default(),
        };
        let mut manifest = Manifest {
            complete: true,
            counts: *inquiry.others.counts(),
            totals,
            timings,
            ..Manifest::new(
                Kind::Threshold,
                inquiry.question,
                inquiry.question.keys.needs_format_2(),
            )
        };

        let columns = Columns::of(&inquiry.question.keys);
        let mut probes = encode::header(&columns.of_summaries());
        findings.probes.values().for_each(|summary| encode::summary(&mut probes, columns, summary));
        let files = [(THRESHOLDS, table::csv(&findings)), (PROBES, probes)];
        let points = inquiry.others.is_listed().then(|| (POINTS, table::points_csv(&findings)));
        locked.start_work()?;
        for (name, bytes) in files.into_iter().chain(points) {
            let (header, rows) = bytes.split_at(1 + memchr::memchr(b'\n', &bytes).unwrap_or(0));
            let mut part = Part::create(locked.part(name), header)?;
            part.append(rows)?;
            manifest.files.insert(name.to_owned(), part.finish()?);
        }
        locked.commit(&manifest)?;
        Ok(Self { folder: (**locked).clone(), manifest, findings })
    }
}

/// What sets an inquiry's results apart from stored ones, in words.
fn differences(stored: &ThresholdResults, inquiry: ThresholdSearch) -> Vec<String> {
    let facts = |ThresholdQuestion { aim, candidates, .. }: &ThresholdQuestion| {
        [
            ("--vary", aim.vary.to_string()),
            ("--goal", aim.goal.name().to_owned()),
            ("--target", aim.target_list()),
            ("--max-runs", aim.max_runs.to_string()),
            ("candidates", candidates.to_string()),
        ]
    };
    let pairs = facts(&stored.question).into_iter().zip(facts(inquiry.question));
    let mut differences: Vec<_> = pairs
        .filter(|(old, new)| old != new)
        .map(|((name, old), (_, new))| format!("{name}: {old} there, {new} here"))
        .collect();
    if differences.is_empty() && !inquiry.others.points().eq(stored.combinations()) {
        differences.push("the other parameters have other values".to_owned());
    }
    differences
}
