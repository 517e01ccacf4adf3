//! What a search gives back, and how to read that from its folder.

use std::path::Path;

use crate::error::Error;
use crate::folder::{Folder, Opened, Search};
use crate::message::{Message, Severity};
use crate::model::{Point, Value};
use crate::report;

use crate::sweep::threshold::ThresholdResults;
use crate::table::columns::Columns;
use crate::table::thresholds;
use crate::table::typed::Table;
use crate::tasks::LoadOptions;
use crate::work::Work;

/// What a search found.
#[derive(Clone, Debug)]
pub struct Thresholds {
    pub(crate) results: ThresholdResults,
    /// The games that were played for it just now, without those that its folder held already.
    #[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "only the command tells of it"))]
    pub(crate) new_games: u64,
    /// How long it took, unless its folder held it already.
    pub seconds: Option<f64>,
    /// What limits the answers, such as a curve that is not monotone.
    pub warnings: Vec<Message>,
    /// Says so if these are only the finished answers of a search that is running or interrupted.
    pub partial: Option<String>,
}

/// A row of `thresholds.csv`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Threshold {
    /// The other parameters. The varied one is at its least candidate.
    pub others: Point,
    /// The level that the goal is to reach.
    pub target: f64,
    /// The threshold, or the best estimate of it. It is undefined if there is none.
    pub threshold: Value,
    /// The least and the greatest value that it may have.
    pub bracket: [Value; 2],
    /// `resolved`, `within`, `bracketed`, `never`, `always` or `not_monotone`.
    pub status: &'static str,
    /// The games that it took.
    pub runs: u64,
}

impl Thresholds {
    /// Results that no game was played for just now. `are_stored` if they lie in a folder.
    pub(super) fn new(results: ThresholdResults, are_stored: bool) -> Self {
        let warnings = report::threshold::warnings(&results, are_stored);
        let partial = report::threshold::partial_notice(&results);
        Self { results, new_games: 0, seconds: None, warnings, partial }
    }

    /// One for each target and each combination of the other parameters, in order.
    pub fn rows(&self) -> impl Iterator<Item = Threshold> {
        let vary = self.results.question.aim.vary;
        self.results.thresholds.iter().map(move |row| {
            let [threshold, low, high] = match row.answer.bracket() {
                Some(bracket) => bracket.cells().map(|code| vary.value(code)),
                None => [Value::Undefined; 3],
            };
            Threshold {
                others: row.others,
                target: row.target,
                threshold,
                bracket: [low, high],
                status: row.answer.status(),
                runs: row.runs,
            }
        })
    }

    /// The bytes of `thresholds.csv`.
    pub fn csv(&self) -> Vec<u8> {
        thresholds::csv(&self.results.question, &self.results.thresholds)
    }

    /// The same as typed columns.
    pub fn table(&self, work: &Work) -> Result<Table, Error> {
        Table::of_csv(self.csv(), thresholds::columns(&self.results.question), work)
    }

    /// The rows of `probes.csv`: a summary of each point that was tried.
    pub fn probes(&self, work: &Work) -> Result<Table, Error> {
        let ThresholdResults { question, probes, .. } = &self.results;
        let columns = Columns::of(&question.keys).of_summaries();
        Table::of_csv(thresholds::probes_csv(question, probes.values()), columns, work)
    }

    /// The answer, in three sentences at most.
    pub fn finding(&self) -> String {
        report::threshold::finding(&self.results)
    }

    /// The finding and a table of all the answers, as the command prints them.
    pub fn overview(&self) -> String {
        report::threshold::answers(&self.results)
    }
}

/// Checks the files of a search's folder, and reads its answers.
pub fn load_search(folder: &Path, options: &LoadOptions, work: &Work) -> Result<Thresholds, Error> {
    let (folder, partial) = (&Folder::new(folder), options.partial);
    work.run(|task| {
        let opened =
            folder.open(partial, task).map_err(|error| folder.offer_partial(partial, error))?;
        let Opened::Search(manifest) = opened else {
            let path = folder.path().display();
            return Err(Error::input(format!("{path} holds a sweep, not a threshold search")));
        };
        let found = Thresholds::new(Search::read(folder, manifest, task)?.findings, true);
        if let Some(notice) = &found.partial {
            task.tell(Severity::Warning, notice.clone());
        }
        Ok(found)
    })
}
