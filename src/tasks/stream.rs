//! Plays a sweep straight into one CSV table, with no folder.

use std::io::{Seek, Write};

use super::config::Config;
use super::run::settle_first_seed;
use crate::error::{Context, Error};
use crate::folder::fill::progress;
use crate::message::{Advice, Message, Severity};
use crate::plan::Plan;
use crate::report::notes;
use crate::sweep::{Shard, Sweep, SweepState, no_recall};
use crate::table::by_row;
use crate::table::columns::Columns;
use crate::table::encode::{self, CsvEncoder, SeriesForm};
use crate::table::writer::unnamed_output;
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
/// For a shard's folder, that is the shard's own runs.
pub fn stream(
    config: &Config,
    csv: CsvTable,
    to: &mut (dyn Write + Send),
    work: &Work,
) -> Result<(), Error> {
    let mut loaded = match csv {
        CsvTable::ByRow => config.clone().set("by_row", true)?.load(work)?,
        CsvTable::Runs | CsvTable::Summary => config.load(work)?,
    };
    let shard = loaded.stored.as_ref().and_then(|&(_, shard)| shard);
    settle_first_seed(&mut loaded.settings, shard, || None, work)?;
    let plan = &loaded.plan(work)?;
    check_has_table(plan, shard, csv)?;
    if csv != CsvTable::ByRow && plan.record().by_row && !is_in_tables_order(plan) {
        let advice = Advice::set("get the table's order", "stdout", "by-row");
        work.tell(Severity::Note, Message::new("`by_row` leaves these rows sorted").help(advice));
    }
    let mut write = |bytes: &[u8]| to.write_all(bytes).context("write", unnamed_output());
    work.run(|task| match csv {
        CsvTable::Runs | CsvTable::Summary => play(plan, shard, csv, task, &mut write),
        CsvTable::ByRow => play_by_row(plan, task, &mut write),
    })
}

type Output<'a> = dyn FnMut(&[u8]) -> Result<(), Error> + Send + 'a;

fn check_has_table(plan: &Plan, shard: Option<Shard>, csv: CsvTable) -> Result<(), Error> {
    let keeps_runs = !plan.record().summary_only;
    match shard {
        Some(shard) if csv != CsvTable::Runs || !keeps_runs => {
            let text = format!("that folder is only shard {shard}, which has no {}", csv.name());
            Err(Error::input(text)
                .help("give the folder above it, which stands for the whole sweep"))
        }
        None if csv == CsvTable::Runs && !keeps_runs => {
            let error = Error::input("the runs cannot be written with `summary_only`");
            Err(error.help(Advice::set("write the summary", "stdout", "summary")))
        }
        _ => Ok(()),
    }
}

/// Whether the table's rows are already the plan's points, in order.
fn is_in_tables_order(plan: &Plan) -> bool {
    plan.design_points().map(|(_, codes)| codes).eq(plan.points().map(|point| point.codes()))
}

fn play(
    plan: &Plan,
    shard: Option<Shard>,
    csv: CsvTable,
    task: &Task,
    write: &mut Output,
) -> Result<(), Error> {
    let (columns, runs) = (Columns::of(plan.record()), csv == CsvTable::Runs);
    let (header, series) = match runs {
        true => (columns.of_runs(), SeriesForm::Nothing),
        false => (columns.of_summaries(), SeriesForm::SummaryRows),
    };
    write(&encode::header(&header))?;
    let (encoder, part) = (CsvEncoder { columns, runs, series }, shard.unwrap_or(Shard::WHOLE));
    let mut state = SweepState::default();
    task.show(progress(plan, part, &state));
    let sweep = Sweep::new(plan, task.engine, task.stop).with_shard(part);
    sweep.run(&mut state, &encoder, &mut no_recall, |batch, state| {
        task.show(progress(plan, part, state));
        write(&batch.runs)?;
        batch.summaries.iter().try_for_each(|rows| write(rows))
    })?;
    if shard.is_none() {
        for warning in notes::on_results(plan, &state.totals, None) {
            task.tell(Severity::Warning, warning);
        }
    }
    Ok(())
}

/// Plays the summary into a temporary file, and then writes its rows in the table's order.
fn play_by_row(plan: &Plan, task: &Task, write: &mut Output) -> Result<(), Error> {
    let scratch = std::env::temp_dir();
    let mut summary = tempfile::tempfile().context("write in", &scratch)?;
    let mut store = |rows: &[u8]| summary.write_all(rows).context("write in", &scratch);
    play(plan, None, CsvTable::Summary, task, &mut store)?;
    summary.rewind().context("read in", &scratch)?;
    write(&encode::header(&by_row::columns(Columns::of(plan.record()))))?;
    by_row::rows_from(&mut summary, &scratch, plan, task, write)
}
