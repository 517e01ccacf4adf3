//! Plays a sweep into memory, with no folder.

use super::config::Config;
use crate::error::Error;
use crate::folder::fill::progress;
use crate::folder::memory::{check_memory, reserve_table};
use crate::folder::{Dataset, Results};
use crate::message::words::counted;
use crate::message::{Advice, Severity};
use crate::model::{Counter, Run, Setup};
use crate::plan::{Plan, Series};
use crate::report::notes;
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
    let loaded = config.load(work)?;
    if let Some((_, Some(shard))) = loaded.stored {
        let error = Error::input(format!("that folder is only shard {shard} of a sweep"));
        return Err(error.help("give the folder above it, which stands for the whole sweep"));
    }
    let plan = loaded.plan(work)?;
    let columns = Columns::of(plan.record());
    let mut runs = reserve_runs(&plan, work)?;
    let encoder = IntoMemory {
        summaries: CsvEncoder { columns, runs: false, series: SeriesForm::SummaryRows },
        empty_runs: runs.as_ref().map(|_| Table::new(&columns.of_runs())),
    };
    let results = work.run(|task| {
        let mut summary = encode::header(&columns.of_summaries());
        let mut state = SweepState::default();
        task.show(progress(&plan, Shard::WHOLE, &state));
        let sweep = Sweep::new(&plan, task.engine, task.stop);
        sweep.run(&mut state, &encoder, &mut no_recall, |batch, state| {
            task.show(progress(&plan, Shard::WHOLE, state));
            summary.extend(batch.summaries.concat());
            if let Some(runs) = &mut runs {
                runs.append(batch.runs);
            }
            Ok::<_, Error>(())
        })?;
        Ok(Results::in_memory(plan.clone(), state.totals, summary, task))
    })?;
    for warning in notes::on_results(&plan, results.totals(), None) {
        work.tell(Severity::Warning, warning);
    }
    Ok(Collected { dataset: Dataset::new(&results, work)?, runs })
}

/// Checks that the results fit in memory, and returns an empty table for the runs if they are
/// kept. Under a margin, the most runs that it allows must fit.
fn reserve_runs(plan: &Plan, work: &Work) -> Result<Option<Table>, Error> {
    let (columns, points) = (Columns::of(plan.record()), plan.point_count());
    let to_folder = || Advice::set("write the results to a folder", "output", "results/sweep");
    // The summary is held twice: as text, and as a table of about the same size.
    let summary_bytes = Table::size(&columns.of_summaries(), 2 * points);
    check_memory(&counted(points, "point"), summary_bytes, work)
        .map_err(|error| error.help(to_folder()))?;
    if plan.record().summary_only {
        return Ok(None);
    }

    let (run_columns, rows) = (columns.of_runs(), points * plan.seeds().len());
    let bound = if plan.margin().is_some() { "up to " } else { "" };
    let what = format!("{bound}{}", counted(rows, "run"));
    let advise = |error: Error| {
        error.help(Advice::set("keep only the summary", "summary_only", true)).help(to_folder())
    };
    let all_bytes = summary_bytes.saturating_add(Table::size(&run_columns, rows));
    check_memory(&what, all_bytes, work).map_err(advise)?;
    reserve_table(&what, &run_columns, rows, work).map(Some).map_err(advise)
}

/// Encodes summaries as CSV, and runs straight into columns.
struct IntoMemory {
    summaries: CsvEncoder,
    /// What each batch of runs starts from, if they are kept.
    empty_runs: Option<Table>,
}

impl Encoder for IntoMemory {
    type Runs = Table;
    type Summaries = Vec<u8>;

    fn counters(&self) -> &'static [Counter] {
        self.summaries.counters()
    }

    fn games(&self, out: &mut Table, _: &Setup, runs: impl Iterator<Item = Run>) {
        let Some(empty_runs) = &self.empty_runs else { return };
        if !out.has_columns() {
            out.clone_from(empty_runs);
        }
        runs.for_each(|run| self.summaries.columns.run_cells(&run, out.new_row()));
    }

    fn series(&self, out: &mut Vec<u8>, series: Series, tally: &SeriesTally) {
        self.summaries.series(out, series, tally);
    }
}
