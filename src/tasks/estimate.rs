//! A plan's size, and its cost as estimated from a few of its games.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use super::config::Config;
use super::run::RunOptions;
use crate::engine::{Engine, Job, Stopped};
use crate::error::Error;
use crate::message::Severity;
use crate::plan::{Plan, Series};
use crate::sweep::{Encoder, SeriesTally, Shard};
use crate::table::columns::Columns;
use crate::table::encode::{CsvEncoder, SeriesForm};
use crate::work::{Task, Work};

const TRIED_SERIES: u64 = 97;
const TRIED_ROWS: usize = 500_000;
/// A trial grows until it takes the first of these, and is given up at the second.
const LONG_ENOUGH: Duration = Duration::from_millis(150);
const TOO_LONG: Duration = Duration::from_secs(2);

/// How large a sweep is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// Its points.
    pub points: u64,
    /// The runs of each.
    pub runs_a_point: u64,
    /// Its games, each of which gives a run for every turn limit.
    pub games: u64,
    /// Whether a margin makes the numbers of runs and games upper bounds.
    pub has_margin: bool,
    /// The points that are skipped for not fitting on their map.
    pub overfull: u64,
    /// The points that `population` leaves out.
    pub off_population: u64,
    /// The shard that was asked for, and its games.
    pub shard: Option<(Shard, u64)>,
    /// The threads that would play it.
    pub threads: usize,
    /// What it would take, unless even a few of its games take too long to try.
    pub cost: Option<Cost>,
}

/// What a sweep or a shard is likely to take.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cost {
    /// The games, which under a margin may be far fewer than the bound.
    pub games: u64,
    /// The wall time.
    pub seconds: f64,
    /// The size of the CSV files.
    pub bytes: u64,
}

/// What a trial measured.
struct Rates {
    /// The seconds and bytes of one game, and of one series' summaries.
    game: [f64; 2],
    series: [f64; 2],
    games_a_series: f64,
}

/// Counts a sweep and tries a few of its games, for two seconds at most. It writes no results,
/// and does not look at what the folder holds.
pub fn estimate(config: &Config, options: &RunOptions, work: &Work) -> Result<Estimate, Error> {
    let (plan, folder) = (config.plan(work)?, options.folder(config)?);
    if folder.path().exists() {
        let path = folder.path().display();
        work.tell(
            Severity::Routine,
            format!("this is the whole plan: what {path} holds was not looked at"),
        );
    }
    let (shard, counts, seeds) = (options.shard(&folder)?.0, plan.counts(), plan.seeds().len());
    let (own_games, threads) = (shard.unwrap_or(Shard::WHOLE).games(&plan), work.thread_count());
    let cost = work.run(|task| measure(&plan, task))?.map(|rates| {
        let series = own_games as f64 / seeds as f64;
        let games = series * rates.games_a_series;
        let [seconds, bytes] = [0, 1].map(|it| rates.game[it] * games + rates.series[it] * series);
        let seconds = seconds / (threads as u64).min(own_games).max(1) as f64;
        Cost { games: games.round() as u64, seconds, bytes: bytes as u64 }
    });
    Ok(Estimate {
        points: counts.points,
        runs_a_point: seeds,
        games: counts.series * seeds,
        has_margin: plan.margin().is_some(),
        overfull: counts.overfull,
        off_population: counts.off_population,
        shard: shard.map(|shard| (shard, own_games)),
        threads,
        cost,
    })
}

fn measure(plan: &Plan, task: &Task) -> Result<Option<Rates>, Error> {
    task.begin("trying a few games");
    let limits = plan.counts().points.div_ceil(plan.counts().series);
    let wanted = TRIED_SERIES.min(TRIED_ROWS as u64 / limits);
    let step = plan.counts().series.div_ceil(wanted) as usize;
    let tried: Vec<Series> = plan.series().skip(step / 2).step_by(step).collect();

    let stop = &AtomicBool::new(false);
    let (_running, ended) = mpsc::channel::<()>();
    thread::scope(move |scope| {
        let _running = _running;
        scope.spawn(move || {
            let started = Instant::now();
            let is_running = || ended.recv_timeout(TOO_LONG / 40) == Err(RecvTimeoutError::Timeout);
            while started.elapsed() < TOO_LONG && task.check().is_ok() && is_running() {}
            stop.store(true, Ordering::Relaxed);
        });
        let mut best = None;
        for seeds in (0..).map(|doublings| 1 << doublings) {
            let started = Instant::now();
            let Ok(costs) = trial(plan, &tried, seeds, task.engine, stop) else { break };
            best = Some(costs);
            if started.elapsed() >= LONG_ENOUGH
                || 2 * seeds * limits * tried.len() as u64 > TRIED_ROWS as u64
            {
                break;
            }
        }
        task.check().map(|()| best)
    })
}

/// Plays and encodes a few seeds of each series, as the sweep would.
fn trial(
    plan: &Plan,
    tried: &[Series],
    seeds: u64,
    engine: Engine,
    stop: &AtomicBool,
) -> Result<Rates, Stopped> {
    let encoder = CsvEncoder {
        columns: Columns::of(plan.record()),
        runs: !plan.record().summary_only,
        series: SeriesForm::SummaryRows,
    };
    // From the end, where seeds have as many digits as most do; round again if there are few.
    let seed = |index: u64| plan.seeds().get(plan.seeds().len() - 1 - index % plan.seeds().len());
    let jobs = |&Series { setup, limits }| {
        (0..seeds).map(move |index| Job { setup, seed: seed(index), limits })
    };
    let jobs: Vec<Job> = tried.iter().flat_map(jobs).collect();
    let (mut runs, mut summaries) = (Vec::new(), Vec::new());

    let started = Instant::now();
    let scores = engine.play(&jobs, stop)?;
    let mut scores = &scores[..];
    let mut tallies = vec![SeriesTally::default(); tried.len()];
    for (index, job) in (0..).zip(&jobs) {
        let own = scores.split_off(..job.limits.len()).unwrap_or_default();
        encoder.games(&mut runs, &job.setup, job.runs(own));
        if index % seeds < plan.seeds().len() {
            tallies[(index / seeds) as usize].add(&job.setup, own, encoder.counters());
        }
    }
    let playing = started.elapsed();
    for (&series, tally) in tried.iter().zip(&tallies) {
        encoder.series(&mut summaries, series, tally);
    }
    let each = |time: Duration, bytes: usize, count: usize| {
        [time.as_secs_f64(), bytes as f64].map(|all| all / count as f64)
    };
    let series = each(started.elapsed() - playing, summaries.len(), tried.len());
    let most = plan.seeds().len();
    let needed =
        |tally: &SeriesTally| plan.margin().map_or(most, |it| tally.games_needed(it, most)) as f64;
    let games_a_series = tallies.iter().map(needed).sum::<f64>() / tried.len() as f64;
    Ok(Rates { game: each(playing, runs.len(), jobs.len()), series, games_a_series })
}
