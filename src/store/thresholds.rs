//! The folder of a threshold search: `thresholds.csv`, `probes.csv` and a manifest.
//!
//! A search is short, so it keeps no checkpoint: its files are written once it has ended.

use std::sync::atomic::AtomicBool;
use std::time::Instant;

use super::checksum::Part;
use super::columns::{Value, point_cells, point_header, summary_header};
use super::decode::{self, Cells, Rows};
use super::folder::Locked;
use super::guard::{self, Company, suggest_overwrite, unless_newer};
use super::manifest::{Kind, Timings};
use super::names::{MANIFEST, POINTS, PROBES, THRESHOLDS};
use super::{Folder, Manifest, StoreError, encode};
use crate::model::{Parameter, Point};
use crate::plan::Question;
use crate::sweep::threshold::{Answer, Findings, Inquiry, Threshold};

const COLUMNS: [&str; 8] = ["vary", "goal", "target", "threshold", "low", "high", "status", "runs"];

fn header() -> Vec<String> {
    point_header().into_iter().chain(COLUMNS.map(str::to_owned)).collect()
}

/// The bytes of `thresholds.csv`.
pub fn csv(findings: &Findings) -> Vec<u8> {
    [encode::header(&header()), rows(findings)].concat()
}

fn rows(findings: &Findings) -> Vec<u8> {
    let aim = &findings.question.aim;
    let mut out = Vec::new();
    for row in &findings.thresholds {
        let mut cells = Vec::new();
        point_cells(&row.others, |value| cells.push(value));
        cells[aim.vary as usize] = Value::Undefined;
        cells.extend([aim.vary.name(), aim.goal.name()].map(Value::Name));
        cells.push(Value::Real(row.target));
        let whole = |cells: [u32; 3]| cells.map(|cell| Value::Whole(cell.into()));
        cells.extend(row.answer.cells().map_or([Value::Undefined; 3], whole));
        cells.extend([Value::Name(row.answer.status()), Value::Whole(row.runs)]);
        cells.into_iter().for_each(|value| encode::cell(&mut out, value));
        encode::end_row(&mut out);
    }
    out
}

/// The combinations of the other parameters, as a table that the same search can be given.
fn points(findings: &Findings) -> (&'static str, Vec<String>, Vec<u8>) {
    let (varied, mut header, mut out) =
        (findings.question.aim.vary as usize, point_header(), Vec::new());
    header.remove(varied);
    for others in findings.combinations() {
        let mut cells = Vec::new();
        point_cells(&others, |value| cells.push(value));
        cells.remove(varied);
        cells.into_iter().for_each(|value| encode::cell(&mut out, value));
        encode::end_row(&mut out);
    }
    (POINTS, header, out)
}

/// A row, with 0 for the varied parameter.
fn parse(cells: &mut Cells) -> Option<Threshold> {
    let mut values = [cells.rules()?; 6];
    for parameter in &Parameter::ALL[1..] {
        let value = cells.whole_or_empty()?.unwrap_or(0);
        values[*parameter as usize] = parameter.range().contains(&value).then_some(value)?;
    }
    // The manifest has `vary` and `goal`.
    cells.text()?;
    cells.text()?;
    let target = cells.real()?;
    let answers = match [cells.whole_or_empty()?, cells.whole_or_empty()?, cells.whole_or_empty()?]
    {
        [Some(best), Some(low), Some(high)] => {
            vec![Answer::Resolved(best), Answer::Bracketed { best, low, high }]
        }
        _ => vec![Answer::Never, Answer::Always, Answer::NotMonotone],
    };
    let status = cells.text()?;
    let answer = answers.into_iter().find(|answer| answer.status() == status)?;
    let others = Point::from_values(values).ok()?;
    Some(Threshold { others, target, answer, runs: cells.number()? })
}

/// A complete search, as it is stored.
pub struct Search {
    pub folder: Folder,
    pub manifest: Manifest,
    pub findings: Findings,
}

impl Search {
    /// Reads the folder that a manifest of [`Kind::Threshold`] came from, if its files are intact.
    pub fn read(
        folder: &Folder,
        manifest: Manifest,
        stop: &AtomicBool,
    ) -> Result<Self, StoreError> {
        let question: Question = manifest.plan_as(&folder.file(MANIFEST))?;
        manifest.check_files(folder, stop)?;
        let path = folder.file(THRESHOLDS);
        let at_least_candidate = |row: Result<Threshold, StoreError>| {
            let row = row?;
            let others = question.at(row.others, question.candidates.min() as u32);
            let others = others.ok_or_else(|| StoreError::damaged(&path, "a row is overfull"))?;
            Ok(Threshold { others, ..row })
        };
        let thresholds = Rows::open(&path, &header(), parse)?.map(at_least_candidate);
        let thresholds = thresholds.collect::<Result<_, StoreError>>()?;
        let probes = decode::summaries(&folder.file(PROBES))?;
        let probes = probes.map(|row| row.map(|row| (row.point, row))).collect::<Result<_, _>>()?;
        let findings = Findings { question, thresholds, probes };
        Ok(Self { folder: folder.clone(), manifest, findings })
    }

    /// Answers the inquiry into the folder, on the current rayon pool. Also says whether that
    /// changed anything, which it does not if the folder holds this very search.
    pub fn fill(
        folder: &Folder,
        inquiry: Inquiry,
        overwrite: bool,
    ) -> Result<(Self, bool), StoreError> {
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
    fn already_there(folder: &Folder, inquiry: Inquiry) -> Result<Option<Self>, StoreError> {
        let holds = |what: &str| {
            let why = format!("{} holds {what}", folder.path().display());
            Err(suggest_overwrite(StoreError::Refused(why)))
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

    fn write(locked: &Locked, inquiry: Inquiry) -> Result<Self, StoreError> {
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
            census: *inquiry.others.census(),
            totals,
            timings,
            ..Manifest::new(Kind::Threshold, inquiry.question)
        };

        let mut probes = Vec::new();
        findings.probes.values().for_each(|summary| encode::summary(&mut probes, summary));
        let files = [(THRESHOLDS, header(), rows(&findings)), (PROBES, summary_header(), probes)];
        let points = inquiry.others.is_listed().then(|| points(&findings));
        locked.start_work()?;
        for (name, header, rows) in files.into_iter().chain(points) {
            let mut part = Part::create(locked.part(name), &encode::header(&header))?;
            part.append(&rows)?;
            manifest.files.insert(name.to_owned(), part.finish()?);
        }
        locked.commit(&manifest)?;
        Ok(Self { folder: (**locked).clone(), manifest, findings })
    }
}

/// What sets an inquiry's results apart from stored ones, in words.
fn differences(stored: &Findings, inquiry: Inquiry) -> Vec<String> {
    let facts = |Question { aim, candidates, .. }: &Question| {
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
