//! The public face of [`Results`]: each of a sweep's files as a typed table.

use std::io::Cursor;
use std::path::Path;

use super::checksum::Condition;
use super::memory::reserve_table;
use super::names::{BY_ROW, RUNS};
use super::results::{Results, SummarySource};
use crate::analysis::shares;
use crate::error::{Error, ErrorKind};
use crate::message::words::counted;
use crate::message::{Advice, Severity};
use crate::plan::Plan;
use crate::table::effects::Effect;
use crate::table::typed::Table;
use crate::table::{by_row, encode};
use crate::work::Work;

/// A sweep's results in memory, from [`collect`](crate::collect) or [`load`](crate::load). Each of
/// its tables holds what the file of that name would.
#[derive(Clone)]
pub struct Dataset {
    /// Their summary is always in memory.
    pub(super) results: Results,
}

impl Dataset {
    /// Reads the summary into memory, unless it is there already.
    pub(crate) fn new(results: &Results, work: &Work) -> Result<Self, Error> {
        let dataset = Self { results: results.loaded(work)? };
        if let Some(notice) = results.partial_notice() {
            work.tell(Severity::Warning, notice);
        }
        Ok(dataset)
    }

    pub(crate) fn results(&self) -> &Results {
        &self.results
    }

    /// The plan, or as much of it as is finished.
    pub fn plan(&self) -> &Plan {
        &self.results.plan
    }

    /// The rows of `summary.csv`.
    pub fn summary(&self, work: &Work) -> Result<Table, Error> {
        let (columns, points) = (self.results.columns().of_summaries(), self.plan().point_count());
        let table = reserve_table(&counted(points, "point"), &columns, points, work)?;
        work.run(|task| table.read(self.results.summary_csv()?, columns, points, task))
    }

    /// The rows of `effects.csv`, of which there are none unless the sweep is a full grid.
    pub fn effects(&self, work: &Work) -> Result<Table, Error> {
        let effects = work.run(|task| {
            let mut summaries = task.counting(self.plan().point_count(), self.results.summaries()?);
            shares::compute(self.plan(), self.results.totals().runs(), &mut summaries)
        })?;
        let mut csv = encode::header(&Effect::columns());
        for effect in effects.unwrap_or_default() {
            encode::row(&mut csv, effect.cells());
        }
        Table::of_csv(csv, Effect::columns().into(), work)
    }

    /// The rows of `by-row.csv`, for a plan with `by_row`.
    pub fn by_row(&self, work: &Work) -> Result<Table, Error> {
        let record = self.plan().record();
        if !record.from_table {
            return Err(Error::input("`by_row` is for a sweep of `points`, and this one has none"));
        }
        if !record.by_row {
            return Err(Error::input("the sweep did not keep the order of its table")
                .help(Advice::set("keep it, when the table is played", "by_row", true)));
        }
        let columns = by_row::columns(self.results.columns());
        let mut csv = encode::header(&columns);
        work.run(|task| {
            let mut summary = Cursor::new(self.summary_bytes());
            by_row::rows_from(&mut summary, Path::new(BY_ROW), self.plan(), task, &mut |rows| {
                csv.extend(rows);
                Ok(())
            })
        })?;
        Table::of_csv(csv, columns, work)
    }

    /// Reads the rows of `runs.csv` from the folder that these results came from. Those of a sweep
    /// without a folder are in [`Collected`](crate::Collected).
    pub fn read_runs(&self, work: &Work) -> Result<Table, Error> {
        let results = &self.results;
        if results.plan.record().summary_only {
            return Err(Error::input("a sweep with `summary_only` keeps no runs"));
        }
        let (Some(folder), Some(record)) = (results.folder(), results.manifest.files.get(RUNS))
        else {
            return Err(Error::input("the sweep has no folder to read its runs from"));
        };
        let path = &results.manifest.path_of(folder, RUNS);
        let (columns, rows) = (results.columns().of_runs(), results.totals().runs());
        let name = path.display();
        let table =
            reserve_table(&counted(rows, "run"), &columns, rows, work).map_err(|error| {
                error.help(format!("read {name} in parts, or query it with DuckDB"))
            })?;
        work.run(|task| match record.check(path, !results.is_partial(), task) {
            Ok(Condition::Missing) => Err(Error::incomplete(format!("{name} is missing"))
                .help("run the folder to make it again, or load it again if it has changed")),
            Ok(_) => table.read(path.into(), columns, rows, task),
            Err(error) if error.kind() == ErrorKind::Damaged => {
                let text = format!("{name} has changed since the summary was read");
                Err(Error::new(ErrorKind::Damaged, text).help("load the folder again"))
            }
            Err(error) => Err(error),
        })
    }

    pub(super) fn summary_bytes(&self) -> &[u8] {
        match &self.results.summary {
            SummarySource::Memory(bytes) => bytes,
            _ => unreachable!("a dataset holds its summary"),
        }
    }
}
