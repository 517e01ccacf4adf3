//! Timing sweeps of one point on one pool of threads.

use std::time::Instant;

use cpu_time::ProcessTime;
use rayon::ThreadPool;

use super::measurement::Case;
use crate::error::Error;
use crate::model::{Label, Parameter};
use crate::plan::{Plan, Settings, ValueSet};
use crate::sweep::{Sweep, SweepState, no_recall};
use crate::table::encode::{CsvEncoder, SeriesForm};
use crate::work::Task;

/// One sweep, from its first game to its row of `summary.csv`.
#[derive(Clone, Copy, Debug)]
pub struct Timing {
    pub runs: u64,
    pub turns: u64,
    pub seconds: f64,
    pub cpu_seconds: f64,
}

pub fn time(case: &Case, runs: u64, pool: &ThreadPool, task: &Task) -> Result<Timing, Error> {
    let mut settings = Settings { runs: Some(runs.into()), ..Settings::default() };
    for parameter in Parameter::all().filter(|parameter| !parameter.is_label()) {
        settings.set(parameter, ValueSet::single(case.point.get(parameter).into()));
    }
    if case.point.setup.map != Label::NONE {
        settings.set(Parameter::Map, ValueSet::single(case.point.get(Parameter::Map).into()));
    }
    let (plan, mut state) = (Plan::new(&settings)?, SweepState::default());
    let encoder =
        CsvEncoder { columns: Default::default(), runs: false, series: SeriesForm::SummaryRows };
    let (started, cpu_started) = (Instant::now(), ProcessTime::now());
    pool.install(|| {
        let sweep = Sweep::new(&plan, case.engine, task.stop);
        sweep.run::<_, Error>(&mut state, &encoder, &mut no_recall, |_, _| Ok(()))
    })?;
    let (seconds, cpu_seconds) =
        (started.elapsed().as_secs_f64(), cpu_started.elapsed().as_secs_f64());
    Ok(Timing { runs, turns: state.totals.turns_played, seconds, cpu_seconds })
}

/// How many runs take about this long. The trials that find out also warm the caches.
pub fn runs_lasting(
    seconds: f64,
    case: &Case,
    pool: &ThreadPool,
    task: &Task,
) -> Result<u64, Error> {
    let least = pool.current_num_threads() as u64;
    let mut runs = least;
    loop {
        let shortfall = seconds / time(case, runs, pool, task)?.seconds;
        // A short trial is mostly the cost of starting, so it says little about a long one.
        if shortfall <= 4.0 {
            return Ok(least.max((runs as f64 * shortfall) as u64));
        }
        runs = (runs as f64 * (shortfall / 2.0).min(30.0)) as u64;
    }
}
