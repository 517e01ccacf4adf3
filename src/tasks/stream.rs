//! Plays a sweep straight into one CSV table, with no folder.

use std::io::{Seek, Write};
use std::path::Path;

use super::config::Config;
use super::fill::progress;
use crate::error::{Context, Error};
use crate::message::{Advice, Message, Severity};
use crate::plan::Plan;
use crate::report::remarks;
use crate::sweep::{Shard, Sweep, SweepState, no_recall};
use crate::table::by_row;
use crate::table::columns::Columns;
use crate::table::encode::{self, CsvEncoder, SeriesForm};
use crate::work::{Task, Work};

/// A table that a sweep can [`stream`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CsvTable {
    /// The rows of `runs.csv`.
    Runs,
    /// The rows of `summary.csv`.
    Summary,
    /// The rows of `by-row.csv`, which come only at the end.
    ByRow,
}

impl CsvTable {
    /// Every table.
    pub const ALL: &[Self] = &[Self::Runs, Self::Summary, Self::ByRow];

    /// The name of its file, less `.csv`.
    pub fn name(self) -> &'static str {
        ["runs", "summary", "by-row"][self as usize]
    }
}

/// Plays a sweep, and writes one of its tables as it goes, in the bytes that its file would have.
pub fn stream(
    config: &Config,
    csv: CsvTable,
    to: &mut (dyn Write + Send),
    work: &Work,
) -> Result<(), Error> {
    let by_row =
        (csv == CsvTable::ByRow).then(|| config.clone().set("by_row", true)).transpose()?;
    let plan = by_row.as_ref().unwrap_or(config).plan(work)?;
    if csv == CsvTable::Runs && plan.record().summary_only {
        let error = Error::input("the runs cannot be written with `summary_only`");
        return Err(error.help(Advice::set("write the summary", "stdout", "summary")));
    }
    let is_in_order =
        || plan.design_points().map(|row| row.1).eq(plan.points().map(|it| it.codes()));
    if csv != CsvTable::ByRow && plan.record().by_row && !is_in_order() {
        let advice = Advice::set("get the table's order", "stdout", "by-row");
        work.tell(Severity::Note, Message::new("`by_row` leaves these rows sorted").help(advice));
    }
    let mut write = |bytes: &[u8]| to.write_all(bytes).context("write", Path::new("the output"));
    work.run(|task| {
        if csv != CsvTable::ByRow {
            return play(&plan, csv, task, &mut write);
        }
        let scratch = std::env::temp_dir();
        let mut file = tempfile::tempfile().context("write in", &scratch)?;
        play(&plan, CsvTable::Summary, task, &mut |it| {
            file.write_all(it).context("write in", &scratch)
        })?;
        write(&encode::header(&by_row::columns(Columns::of(plan.record()))))?;
        file.rewind().context("read in", &scratch)?;
        by_row::rows_from(file, &scratch, &plan, task, &mut write)
    })
}

fn play(
    plan: &Plan,
    csv: CsvTable,
    task: &Task,
    write: &mut (dyn FnMut(&[u8]) -> Result<(), Error> + Send),
) -> Result<(), Error> {
    let (columns, runs) = (Columns::of(plan.record()), csv == CsvTable::Runs);
    write(&encode::header(&if runs { columns.of_runs() } else { columns.of_summaries() }))?;
    let series = if runs { SeriesForm::Nothing } else { SeriesForm::SummaryRows };
    let (encoder, mut state) = (CsvEncoder { columns, runs, series }, SweepState::default());
    task.show(progress(plan, Shard::WHOLE, &state));
    Sweep::new(plan, task.engine, task.stop).run(
        &mut state,
        &encoder,
        &mut no_recall,
        |batch, state| {
            task.show(progress(plan, Shard::WHOLE, state));
            [&batch.runs].into_iter().chain(&batch.summaries).try_for_each(|rows| write(rows))
        },
    )?;
    let warnings = remarks::on_results(plan, &state.totals, None);
    warnings.into_iter().for_each(|warning| task.tell(Severity::Warning, warning));
    Ok(())
}
