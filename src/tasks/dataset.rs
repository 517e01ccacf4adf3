//! A sweep's results in memory, and the tables that follow from them.

use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::room::table_for;
use crate::error::{Error, ErrorKind};
use crate::folder::checksum::{Condition, FileRecord};
use crate::folder::names::{BY_ROW, SUMMARY};
use crate::message::Advice;
use crate::plan::Plan;
use crate::report::wording::counted;
use crate::sweep::Summary;
use crate::table::columns::Columns;
use crate::table::decode::{self, Reopening, Rows};
use crate::table::effects::{self, Effect};
use crate::table::typed::Table;
use crate::table::{by_row, encode};
use crate::work::Work;

/// A sweep's results in memory, from [`collect`](super::collect) or [`load`](super::load). Each of
/// its tables holds what the file of that name would.
#[derive(Clone)]
pub struct Dataset {
    pub(super) plan: Plan,
    /// The bytes of `summary.csv`. What follows from it is then the same as from a folder, to the
    /// last digit.
    pub(super) summary: Arc<Vec<u8>>,
    pub(super) facts: Facts,
}

/// What the plan and the summary do not tell.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Facts {
    /// The runs of all points.
    pub runs: u64,
    /// Says so if only some of the points are finished.
    pub partial: Option<String>,
    /// Where a folder keeps the runs, and what that file was when the summary was read.
    pub runs_file: Option<(PathBuf, FileRecord)>,
}

impl Dataset {
    /// The plan, or as much of it as is finished.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// The rows of `summary.csv`.
    pub fn summary(&self, work: &Work) -> Result<Table, Error> {
        let (columns, points) = (self.columns().of_summaries(), self.plan.point_count());
        let table = table_for(&counted(points, "point"), &columns, points, work)?;
        work.run(|task| table.read(self.csv(), columns, points, task))
    }

    /// The rows of `effects.csv`, of which there are none unless the sweep is a full grid.
    pub fn effects(&self, work: &Work) -> Result<Table, Error> {
        let effects = work.run(|task| {
            let summaries = task.counting(self.plan.point_count(), self.summaries()?);
            effects::compute(&self.plan, self.facts.runs, summaries)
        })?;
        let mut csv = encode::header(&Effect::columns());
        effects.iter().flatten().for_each(|effect| encode::row(&mut csv, effect.cells()));
        Table::of_csv(csv, Effect::columns().into(), work)
    }

    /// The rows of `by-row.csv`, for a plan with `by_row`.
    pub fn by_row(&self, work: &Work) -> Result<Table, Error> {
        let record = self.plan.record();
        if !record.by_row {
            return Err(match record.from_table {
                true => Error::input("the sweep did not keep the order of its table")
                    .help(Advice::set("keep it, when the table is played", "by_row", true)),
                false => Error::input("`by_row` is for a sweep of `points`, and this one has none"),
            });
        }
        let columns = by_row::columns(self.columns());
        let mut csv = encode::header(&columns);
        work.run(|task| {
            let summary = Cursor::new(&self.summary[..]);
            by_row::rows_from(summary, Path::new(BY_ROW), &self.plan, task, &mut |rows| {
                csv.extend(rows);
                Ok(())
            })
        })?;
        Table::of_csv(csv, columns, work)
    }

    /// Reads the rows of `runs.csv` from the folder that these results came from. Those of a sweep
    /// without a folder are in [`Collected`](super::Collected).
    pub fn read_runs(&self, work: &Work) -> Result<Table, Error> {
        let Some((path, record)) = &self.facts.runs_file else {
            return Err(Error::input(match self.plan.record().summary_only {
                true => "a sweep with `summary_only` keeps no runs",
                false => "the sweep has no folder to read its runs from",
            }));
        };
        let (columns, rows, name) = (self.columns().of_runs(), self.facts.runs, path.display());
        let table = table_for(&counted(rows, "run"), &columns, rows, work).map_err(|error| {
            error.help(format!("read {name} in parts, or query it with DuckDB"))
        })?;
        work.run(|task| match record.check(path, self.facts.partial.is_none(), task) {
            Ok(Condition::Missing) => Err(Error::incomplete(format!("{name} is missing"))
                .help("run the folder to make it again, or load it again if it has changed")),
            Err(error) if error.kind() == ErrorKind::Damaged => {
                let text = format!("{name} has changed since the summary was read");
                Err(Error::new(ErrorKind::Damaged, text).help("load the folder again"))
            }
            checked => checked.and_then(|_| table.read(path.into(), columns, rows, task)),
        })
    }

    pub(super) fn columns(&self) -> Columns {
        Columns::of(self.plan.record())
    }

    pub(super) fn csv(&self) -> Reopening {
        Reopening::in_memory(SUMMARY, Arc::clone(&self.summary))
    }

    pub(super) fn summaries(&self) -> Result<Rows<Summary>, Error> {
        decode::summaries(self.csv(), self.columns())
    }
}
