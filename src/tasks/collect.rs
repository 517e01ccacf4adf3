//! Plays a sweep into memory, with no folder.

use super::config::Config;
use super::dataset::{Dataset, Facts};
use super::fill::progress;
use super::room::{check_room, table_for};
use crate::error::Error;
use crate::message::{Advice, Severity};
use crate::model::{Counter, Run, Setup};
use crate::plan::{Plan, Series};
use crate::report::remarks;
use crate::report::wording::counted;
use crate::sweep::{Encoder, SeriesTally, Shard, Sweep, SweepState, no_recall};
use crate::table::columns::Columns;
use crate::table::encode::{self, CsvEncoder, SeriesForm};
use crate::table::typed::Table;
use crate::work::Work;

/// A sweep that was played into memory.
#[non_exhaustive]
pub struct Collected {
    /// Its summary, and all that follows from that.
    pub dataset: Dataset,
    /// The rows of `runs.csv`, unless the plan has `summary_only`.
    pub runs: Option<Table>,
}

/// Plays a sweep into memory. One that would take more than the monitor's
/// [`free_memory`](crate::Monitor::free_memory) is refused before any game is played.
///
/// ```
/// use zombie_sweep::{ColumnValues, Config, Work, collect};
///
/// let (config, work) = (Config::open("configs/tipping-point.toml"), Work::default());
/// let config = config.set("hunters", "0,40")?.set("turns", 100)?.set("runs", 10)?;
/// let summary = collect(&config, &work)?.dataset.summary(&work)?;
/// let hunters = summary.into_columns().find(|(name, _)| name == "hunters").unwrap().1;
/// assert_eq!(hunters, ColumnValues::Whole(vec![0, 40]));
/// # Ok::<(), zombie_sweep::Error>(())
/// ```
pub fn collect(config: &Config, work: &Work) -> Result<Collected, Error> {
    let plan = config.plan(work)?;
    let (columns, mut runs) = (Columns::of(plan.record()), room_for_runs(&plan, work)?);
    let encoder = IntoMemory {
        summaries: CsvEncoder { columns, runs: false, series: SeriesForm::SummaryRows },
        no_runs: runs.as_ref().map(|_| Table::new(&columns.of_runs())),
    };
    let (mut summary, mut state) = (encode::header(&columns.of_summaries()), SweepState::default());
    work.run(|task| {
        task.show(progress(&plan, Shard::WHOLE, &state));
        let sweep = Sweep::new(&plan, task.engine, task.stop);
        sweep.run(&mut state, &encoder, &mut no_recall, |batch, state| {
            task.show(progress(&plan, Shard::WHOLE, state));
            batch.summaries.iter().for_each(|rows| summary.extend(rows));
            if let Some(runs) = &mut runs {
                runs.append(batch.runs);
            }
            Ok(())
        })
    })?;
    for warning in remarks::on_results(&plan, &state.totals, None) {
        work.tell(Severity::Warning, warning);
    }
    let facts = Facts { runs: state.totals.runs(), ..Facts::default() };
    Ok(Collected { dataset: Dataset { plan, summary: summary.into(), facts }, runs })
}

/// An empty table for the runs, if they are kept. Under a margin, there must be room for its cap.
fn room_for_runs(plan: &Plan, work: &Work) -> Result<Option<Table>, Error> {
    let (columns, points) = (Columns::of(plan.record()), plan.point_count());
    let to_folder = || Advice::set("write the results to a folder", "output", "results/sweep");
    // The summary is held twice: as text, and as a table of about the same size.
    let summary = Table::size(&columns.of_summaries(), 2 * points);
    check_room(&counted(points, "point"), summary, work).map_err(|it| it.help(to_folder()))?;
    if plan.record().summary_only {
        return Ok(None);
    }
    let (columns, rows) = (columns.of_runs(), points * plan.seeds().len());
    let bound = if plan.margin().is_some() { "up to " } else { "" };
    let what = format!("{bound}{}", counted(rows, "run"));
    let table = check_room(&what, summary.saturating_add(Table::size(&columns, rows)), work)
        .and_then(|()| table_for(&what, &columns, rows, work));
    table.map(Some).map_err(|error| {
        error.help(Advice::set("keep only the summary", "summary_only", true)).help(to_folder())
    })
}

/// Encodes summaries as CSV, and runs straight into columns.
struct IntoMemory {
    summaries: CsvEncoder,
    /// What each batch of runs starts from, if they are kept.
    no_runs: Option<Table>,
}

impl Encoder for IntoMemory {
    type Runs = Table;
    type Summaries = Vec<u8>;

    fn counters(&self) -> &'static [Counter] {
        self.summaries.counters()
    }

    fn games(&self, out: &mut Table, _: &Setup, runs: impl Iterator<Item = Run>) {
        let Some(no_runs) = &self.no_runs else { return };
        if !out.has_columns() {
            out.clone_from(no_runs);
        }
        runs.for_each(|run| self.summaries.columns.run_cells(&run, out.new_row()));
    }

    fn series(&self, out: &mut Vec<u8>, series: Series, tally: &SeriesTally) {
        self.summaries.series(out, series, tally);
    }
}
