//! Checks that a results folder is whole, and that it reproduces.
//!
//! The sweep is run again with every game recalled from `runs.csv` (`runs`), so the plan, the
//! stopping rule and the summary come from the code that made them. Where no runs are stored, whole
//! points are played again instead (`summaries`).

mod runs;
mod sample;
mod summaries;
mod text;

use std::sync::atomic::AtomicBool;

use self::text::Text;
use crate::engine::{Engine, check};
use crate::folder::Kind;
use crate::folder::names::{MANIFEST, POINTS, PROBES, RUNS, SUMMARY, THRESHOLDS};
use crate::folder::thresholds::Search;
use crate::folder::{Error, Folder, Manifest, Results};
use crate::plan::Plan;
use crate::sweep::{Progress, Recall, Sweep, Totals, no_recall};
use crate::table::columns::Columns;
use crate::table::encode::{self, CsvEncoder, SeriesForm};

pub use self::text::TOLERANCE;

/// How to check a folder, on the current rayon pool.
#[derive(Clone, Copy)]
pub struct Verifier<'a> {
    /// Whether to replay every game, and not a sample.
    pub all: bool,
    pub stop: &'a AtomicBool,
    /// Told how many games are behind, and of how many.
    pub on_progress: &'a (dyn Fn(u64, u64) + Sync),
}

/// What was found to be right.
pub struct Verified {
    pub manifest: Manifest,
    pub replayed: Replayed,
}

/// The rows that the reference engine gave again.
pub struct Replayed {
    pub file: &'static str,
    pub rows: u64,
    pub of: u64,
}

impl Verifier<'_> {
    pub fn verify(self, folder: &Folder) -> Result<Verified, Error> {
        let manifest = folder.whole_manifest()?;
        if let Err(error) = manifest.check_files(folder, self.stop) {
            return Err(self.locate(error, folder, &manifest));
        }
        let replayed = self.contents(folder, &manifest)?;
        for (name, record) in &manifest.files {
            text::check_row_count(&folder.file(name), record.rows, self.stop)?;
        }
        // The reader of runs passes over empty lines, which only their count gives away.
        if let Some(runs) = manifest.files.get(RUNS).filter(|runs| runs.rows != replayed.of) {
            let why = format!("it has {} rows, but the plan has {}", runs.rows, replayed.of);
            return Err(Error::damaged(&folder.file(RUNS), why));
        }
        Ok(Verified { manifest, replayed })
    }

    /// A checksum cannot tell which line has changed, but the other checks often can.
    fn locate(self, error: Error, folder: &Folder, manifest: &Manifest) -> Error {
        let Error::Damaged { path, why } = error else { return error };
        let why = match self.contents(folder, manifest) {
            Err(Error::Damaged { path: other, why: sign }) if sign != why => {
                format!("{why}\nthe first sign is in {}: {sign}", other.display())
            }
            _ => why,
        };
        Error::Damaged { path, why }
    }

    fn contents(self, folder: &Folder, manifest: &Manifest) -> Result<Replayed, Error> {
        match manifest.kind {
            Kind::Sweep => self.sweep(&Results::open(folder)?),
            Kind::Threshold => {
                let search = Search::read(folder, manifest.clone(), self.stop)?;
                let columns = Columns::of(&search.findings.question.keys);
                let points = search.findings.question.keys.is_listed().then_some(POINTS);
                let due = points.into_iter().chain([PROBES, THRESHOLDS]);
                agree(folder, WRONG_FILES, manifest.files.keys().eq(due))?;
                let cost = self.survey(&folder.file(PROBES), columns, None)?;
                self.replay_points(folder, PROBES, columns, None, cost)
            }
        }
    }

    fn sweep(self, results: &Results) -> Result<Replayed, Error> {
        let Results { folder, manifest, plan } = results;
        let keeps_runs = !plan.record().summary_only;
        let files = [(SUMMARY, true), (RUNS, keeps_runs), (POINTS, plan.is_listed())];
        let lists_them = files.iter().all(|&(name, due)| manifest.files.contains_key(name) == due);
        agree(folder, WRONG_FILES, lists_them)?;
        if plan.is_listed() {
            self.points(results)?;
        }

        let cost = self.survey(&folder.file(SUMMARY), results.columns(), Some(plan))?;
        let replayed = match results.runs()? {
            Some(rows) => self.runs(results, rows, cost)?,
            None if self.all => {
                self.run_again(results, Engine::Reference, &mut no_recall)?;
                Replayed { file: SUMMARY, rows: cost.rows, of: cost.rows }
            }
            None => self.replay_points(folder, SUMMARY, results.columns(), Some(plan), cost)?,
        };
        let Totals { points, games, .. } = manifest.totals;
        agree(folder, WRONG_TOTALS, (points, games) == (cost.rows, cost.games))?;
        Ok(replayed)
    }

    fn points(self, results: &Results) -> Result<(), Error> {
        let mut stored = Text::open(&results.folder.file(POINTS), results.columns().of_points())?;
        for point in results.plan.points() {
            check(self.stop)?;
            let mut row = Vec::new();
            encode::point(&mut row, results.columns(), &point);
            stored.expect(&row, "the plan gives")?;
        }
        stored.expect_end()
    }

    /// Runs the whole sweep again, and compares its summary and its totals with the stored ones.
    fn run_again(
        self,
        results: &Results,
        engine: Engine,
        recall: &mut Recall<Error>,
    ) -> Result<(), Error> {
        let Results { folder, manifest, plan } = results;
        let mut stored = Text::summaries(&folder.file(SUMMARY), results.columns())?;
        let advance = |games| (self.on_progress)(games, manifest.totals.games);
        let totals = self.compare(plan, engine, recall, &mut stored, advance)?;
        agree(folder, WRONG_TOTALS, totals == manifest.totals)
    }

    /// Runs a plan, whose summaries must be the next rows of `stored`.
    fn compare(
        self,
        plan: &Plan,
        engine: Engine,
        recall: &mut Recall<Error>,
        stored: &mut Text,
        advance: impl Fn(u64) + Sync,
    ) -> Result<Totals, Error> {
        let encoder = CsvEncoder {
            columns: Columns::of(plan.record()),
            runs: false,
            series: SeriesForm::SummaryRows,
        };
        let mut progress = Progress::default();
        Sweep::new(plan, engine, self.stop).run(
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

const WRONG_FILES: &str = "its list of files does not fit its plan";
const WRONG_TOTALS: &str = "its totals are not those of the rows";

fn agree(folder: &Folder, otherwise: &str, agrees: bool) -> Result<(), Error> {
    agrees.then_some(()).ok_or_else(|| Error::damaged(&folder.file(MANIFEST), otherwise))
}
