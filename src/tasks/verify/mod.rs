//! Checks that a results folder is whole, and that it reproduces.
//!
//! The sweep is run again with every game recalled from `runs.csv` (`runs`), so the plan, the
//! stopping rule and the summary come from the code that made them. Where no runs are stored, whole
//! points are played again instead (`summaries`).

mod runs;
mod sample;
mod summaries;
mod text;

use std::path::Path;

use self::text::StoredCsv;
use crate::engine::Engine;
use crate::error::{Error, ErrorKind};
use crate::folder::checksum::sha256;
use crate::folder::names::{BY_ROW, EFFECTS, MANIFEST, POINTS, PROBES, RUNS, SUMMARY};
use crate::folder::{Folder, Kind, Manifest, Results, Search, derived, maps};
use crate::message::Severity;
use crate::plan::{Plan, Record};
use crate::sweep::{Recall, Sweep, SweepState, Totals, no_recall};
use crate::table::by_row;
use crate::table::columns::Columns;
use crate::table::encode::{self, CsvEncoder, SeriesForm};
use crate::work::{Task, Work};

/// How to [`verify`] a folder.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct VerifyOptions {
    /// Play every game again, and not a sample.
    pub all: bool,
}

/// What was found to be right.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Verified {
    /// The files whose checksums and row counts are right.
    pub files: Vec<String>,
    /// The file whose rows were played again on the reference engine.
    pub replayed_file: &'static str,
    /// How many of its rows were played again.
    pub replayed: u64,
    /// How many rows it has.
    pub rows: u64,
}

impl Verified {
    /// How far a stored real may be from its recomputed value: this share of it, or this much
    /// where it is below 1.
    pub const TOLERANCE: f64 = text::TOLERANCE;
}

/// Checks that a folder is whole, and plays some of its games again on the reference engine.
pub fn verify(folder: &Path, options: &VerifyOptions, work: &Work) -> Result<Verified, Error> {
    work.run(|task| Verifier { all: options.all, task }.verify(&Folder::new(folder)))
}

#[derive(Clone, Copy)]
struct Verifier<'a> {
    all: bool,
    task: &'a Task<'a>,
}

/// The rows that the reference engine gave again.
struct Replayed {
    file: &'static str,
    rows: u64,
    /// How many rows the file has.
    of: u64,
}

impl Verifier<'_> {
    fn verify(self, folder: &Folder) -> Result<Verified, Error> {
        let manifest = folder.manifest(false, self.task)?;
        if let Some(name) = manifest.missing(folder).first() {
            let error = Error::damaged(&folder.file(name), "it is missing");
            return Err(error.help(folder.advise_again("make it again", manifest.kind)));
        }
        let checked = manifest.check_files(folder, self.task);
        let changed = checked.map_err(|error| self.locate(error, folder, &manifest))?;
        if !changed.is_empty() {
            let message = folder.changed_line_ends(&manifest, &changed);
            return Err(Error::with_message(ErrorKind::Damaged, message));
        }
        let replayed = self.contents(folder, &manifest)?;
        for (name, record) in manifest.files.iter().filter(|(name, _)| !maps::is_copy(name)) {
            text::check_row_count(&folder.file(name), record.rows, self.task.stop)?;
        }
        // The reader of runs passes over empty lines, which only their count gives away.
        if let Some(runs) = manifest.files.get(RUNS).filter(|runs| runs.rows != replayed.of) {
            let why = format!("it has {} rows, but the plan has {}", runs.rows, replayed.of);
            return Err(Error::damaged(&folder.file(RUNS), why));
        }
        if folder.has_unfinished_work() {
            let note = "the folder also holds unfinished work, which was not checked";
            self.task.tell(Severity::Routine, note.to_owned());
        }
        let files = manifest.files.into_keys().collect();
        Ok(Verified {
            files,
            replayed_file: replayed.file,
            replayed: replayed.rows,
            rows: replayed.of,
        })
    }

    /// A checksum cannot tell which line has changed, but the other checks often can.
    fn locate(self, error: Error, folder: &Folder, manifest: &Manifest) -> Error {
        if error.kind() == ErrorKind::Damaged
            && let Err(sign) = self.contents(folder, manifest)
            && sign.kind() == ErrorKind::Damaged
            && sign != error
        {
            let sign = sign.message().text.replacen(" is damaged", "", 1);
            let text = format!("{}\nthe first sign is in {sign}", error.message().text);
            return Error::new(ErrorKind::Damaged, text);
        }
        error
    }

    /// Checks what the files say, as opposed to their checksums.
    fn contents(self, folder: &Folder, manifest: &Manifest) -> Result<Replayed, Error> {
        check_maps(folder, manifest)?;
        match manifest.kind {
            Kind::Sweep => {
                self.sweep(folder, &Results::new(folder, manifest.clone(), None, self.task)?)
            }
            Kind::Threshold => {
                let search = Search::read(folder, manifest.clone(), self.task)?;
                let question = &search.findings.question;
                check_tables(folder, manifest, &Search::files_of(question))?;
                let columns = Columns::of(&question.keys);
                let cost = self.survey(&folder.file(PROBES), columns, None)?;
                self.replay_points(folder, PROBES, &question.keys, cost)
            }
        }
    }

    fn sweep(self, folder: &Folder, results: &Results) -> Result<Replayed, Error> {
        let Results { manifest, plan, .. } = results;
        check_tables(folder, manifest, &derived::files_of(plan, None))?;
        if plan.is_listed() {
            self.points(folder, results)?;
        }

        let cost = self.survey(&folder.file(SUMMARY), results.columns(), Some(plan))?;
        let replayed = match results.runs()? {
            Some(rows) => self.runs(folder, results, rows, cost)?,
            None if self.all => {
                self.run_again(folder, results, Engine::Reference, &mut no_recall)?;
                Replayed { file: SUMMARY, rows: cost.rows, of: cost.rows }
            }
            None => self.replay_points(folder, SUMMARY, plan.record(), cost)?,
        };
        if plan.record().by_row {
            let mut stored =
                StoredCsv::open(&folder.file(BY_ROW), by_row::columns(results.columns()))?;
            by_row::rows(&folder.file(SUMMARY), plan, self.task, &mut |rows| {
                stored.expect(rows, "the summary gives")
            })?;
            stored.expect_end()?;
        }
        let Totals { points, games, .. } = manifest.totals;
        if (points, games) != (cost.rows, cost.games) {
            return Err(wrong_totals(folder));
        }
        Ok(replayed)
    }

    fn points(self, folder: &Folder, results: &Results) -> Result<(), Error> {
        let mut stored = StoredCsv::open(&folder.file(POINTS), results.columns().of_points())?;
        for point in results.plan.points() {
            self.task.check()?;
            let mut row = Vec::new();
            encode::point(&mut row, results.columns(), &point);
            stored.expect(&row, "the plan gives")?;
        }
        stored.expect_end()
    }

    /// Runs the whole sweep again, and compares its summary and its totals with the stored ones.
    fn run_again(
        self,
        folder: &Folder,
        results: &Results,
        engine: Engine,
        recall: &mut Recall<Error>,
    ) -> Result<(), Error> {
        let Results { manifest, plan, .. } = results;
        let mut stored = StoredCsv::summaries(&folder.file(SUMMARY), results.columns())?;
        let advance = |games| self.task.advance("games", games, manifest.totals.games);
        let totals = self.compare(plan, engine, recall, &mut stored, &advance)?;
        if totals == manifest.totals { Ok(()) } else { Err(wrong_totals(folder)) }
    }

    /// Runs a plan, whose summaries must be the next rows of `stored`.
    fn compare(
        self,
        plan: &Plan,
        engine: Engine,
        recall: &mut Recall<Error>,
        stored: &mut StoredCsv,
        advance: &(dyn Fn(u64) + Sync),
    ) -> Result<Totals, Error> {
        let encoder = CsvEncoder {
            columns: Columns::of(plan.record()),
            runs: false,
            series: SeriesForm::SummaryRows,
        };
        let mut progress = SweepState::default();
        Sweep::new(plan, engine, self.task.stop).run(
            &mut progress,
            &encoder,
            recall,
            |batch, now| {
                advance(now.games());
                batch.summaries.iter().try_for_each(|rows| stored.expect(rows, "its runs give"))
            },
        )?;
        Ok(progress.totals)
    }
}

/// Passes if the manifest lists the tables that are due and no others. Whether there are effects
/// can depend on the results.
fn check_tables(folder: &Folder, manifest: &Manifest, due: &[&str]) -> Result<(), Error> {
    let is_due = |name: &String| maps::is_copy(name) || due.contains(&name.as_str());
    let is_listed = |&name: &&str| name == EFFECTS || manifest.files.contains_key(name);
    let fits = manifest.files.keys().all(is_due) && due.iter().all(is_listed);
    if fits { Ok(()) } else { Err(wrong_files(folder)) }
}

/// Passes if the copies that the manifest lists are those of its plan's maps.
fn check_maps(folder: &Folder, manifest: &Manifest) -> Result<(), Error> {
    let due = maps::copies(&manifest.plan_as::<Record>(folder)?);
    let is_listed = |(name, bytes): &(String, Vec<u8>)| {
        manifest.files.get(name).is_some_and(|file| file.sha256 == sha256(bytes))
    };
    let listed = manifest.files.keys().filter(|name| maps::is_copy(name)).count();
    if listed == due.len() && due.iter().all(is_listed) { Ok(()) } else { Err(wrong_files(folder)) }
}

fn wrong_files(folder: &Folder) -> Error {
    Error::damaged(&folder.file(MANIFEST), "its list of files does not fit its plan")
}

fn wrong_totals(folder: &Folder) -> Error {
    Error::damaged(&folder.file(MANIFEST), "its totals are not those of the rows")
}
