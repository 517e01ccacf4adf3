//! A plan's size, and its cost as estimated from a few of its games.

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use super::config::Config;
use super::run::{RunOptions, Target};
use crate::engine::{Engine, Job, Stopped};
use crate::error::Error;
use crate::message::Severity;
use crate::model::Label;
use crate::plan::{Plan, Series};
use crate::sweep::{Encoder, SeriesTally, Shard};
use crate::table::columns::Columns;
use crate::table::encode::{CsvEncoder, SeriesForm};
use crate::work::{Task, Work};

/// A trial plays this many series at most. A prime keeps them from all sharing some value.
const TRIED_SERIES: u64 = 97;
/// A trial makes this many rows at most.
const TRIED_ROWS: u64 = 500_000;
/// The trials grow until one takes this long.
const LONG_ENOUGH: Duration = Duration::from_millis(150);
/// The trials are given up after this long.
const TOO_LONG: Duration = Duration::from_secs(2);

/// How large a sweep is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// Its points.
    pub points: u64,
    /// The runs of each point.
    pub runs_a_point: u64,
    /// Its games, each of which gives a run for every turn limit.
    pub games: u64,
    /// Whether a margin makes the numbers of runs and games upper bounds.
    pub has_margin: bool,
    /// The points that are skipped for not fitting on their map.
    pub overfull: u64,
    /// The points that `population` leaves out.
    pub off_population: u64,
    /// The points that are skipped for joining the original rules with a reading.
    pub unplayable: u64,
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

/// How large one scenario of a sweep is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ScenarioSize {
    /// Its name.
    pub name: String,
    /// Its points.
    pub points: u64,
    /// Its games, or under a margin the most that it may have.
    pub games: u64,
}

/// What a trial measured.
struct Rates {
    /// What it takes to play one game and to encode its runs.
    game: Rate,
    /// What it takes to encode the summaries of one series.
    series: Rate,
    /// Under a margin this is an estimate, and otherwise the number of seeds.
    games_a_series: f64,
}

struct Rate {
    seconds: f64,
    bytes: f64,
}

impl Rate {
    fn of(count: usize, time: Duration, bytes: usize) -> Self {
        Self { seconds: time.as_secs_f64() / count as f64, bytes: bytes as f64 / count as f64 }
    }
}

/// Counts a sweep and tries a few of its games, for two seconds at most. It writes no results,
/// and does not look at what the folder holds.
pub fn estimate(config: &Config, options: &RunOptions, work: &Work) -> Result<Estimate, Error> {
    estimate_target(&Target::new(config, options, work)?, work)
}

/// As [`estimate`], with the size of each scenario that has any points, in the plan's order.
pub fn estimate_scenarios(
    config: &Config,
    options: &RunOptions,
    work: &Work,
) -> Result<(Estimate, Vec<ScenarioSize>), Error> {
    let target = Target::new(config, options, work)?;
    Ok((estimate_target(&target, work)?, scenario_sizes(&target.plan)))
}

fn scenario_sizes(plan: &Plan) -> Vec<ScenarioSize> {
    let mut sizes: Vec<ScenarioSize> = Vec::new();
    let mut add = |scenario: Label, points: u64, series: u64| {
        let name = scenario.name().unwrap_or_default();
        let games = series * plan.seeds().len();
        match sizes.last_mut() {
            Some(size) if size.name == name => {
                size.points += points;
                size.games += games;
            }
            _ => sizes.push(ScenarioSize { name: name.to_owned(), points, games }),
        }
    };
    for scenario in plan.scenarios() {
        if let Some(first) = scenario.series().next() {
            add(first.setup.scenario, scenario.point_count(), scenario.counts().series);
        }
    }
    // The labels of a table have no plans of their own, but its points are all in memory.
    if plan.record().label.is_some() && plan.scenarios().is_empty() {
        for series in plan.series() {
            add(series.setup.scenario, series.limits.len() as u64, 1);
        }
    }
    sizes
}

fn estimate_target(target: &Target, work: &Work) -> Result<Estimate, Error> {
    let Target { plan, shard, folder, .. } = target;
    if folder.path().exists() {
        let what = if shard.is_some() { "shard" } else { "plan" };
        let path = folder.path().display();
        let note = format!("this is the whole {what}: what {path} holds was not looked at");
        work.tell(Severity::Routine, note);
    }
    let (counts, seeds) = (plan.counts(), plan.seeds().len());
    let own_games = shard.unwrap_or(Shard::WHOLE).games(plan);
    let threads = work.thread_count();
    let cost = work.run(|task| measure(plan, task))?.map(|rates| {
        let series = own_games as f64 / seeds as f64;
        let games = series * rates.games_a_series;
        let busy_threads = own_games.clamp(1, threads as u64) as f64;
        Cost {
            games: games.round() as u64,
            seconds: (games * rates.game.seconds + series * rates.series.seconds) / busy_threads,
            bytes: (games * rates.game.bytes + series * rates.series.bytes) as u64,
        }
    });
    Ok(Estimate {
        points: counts.points,
        runs_a_point: seeds,
        games: counts.series * seeds,
        has_margin: plan.margin().is_some(),
        overfull: counts.overfull,
        off_population: counts.off_population,
        unplayable: counts.unplayable,
        shard: shard.map(|shard| (shard, own_games)),
        threads,
        cost,
    })
}

/// Makes trials with twice as many seeds each time, and returns the rates of the last that ended.
fn measure(plan: &Plan, task: &Task) -> Result<Option<Rates>, Error> {
    task.begin("trying a few games");
    let rows_a_game = plan.counts().points.div_ceil(plan.counts().series);
    let tried = spread_series(plan, TRIED_SERIES.min(TRIED_ROWS / rows_a_game));
    let rates = task.for_at_most(TOO_LONG, |stop| {
        let (mut rates, mut seeds) = (None, 1);
        loop {
            let started = Instant::now();
            let Ok(measured) = trial(plan, &tried, seeds, task.engine, stop) else { return rates };
            rates = Some(measured);
            seeds *= 2;
            let next_rows = seeds * rows_a_game * tried.len() as u64;
            if started.elapsed() >= LONG_ENOUGH || next_rows > TRIED_ROWS {
                return rates;
            }
        }
    });
    task.check()?;
    Ok(rates)
}

/// At most `count` of a plan's series, evenly spaced.
fn spread_series(plan: &Plan, count: u64) -> Vec<Series<'_>> {
    let all = plan.counts().series;
    let step = all.div_ceil(count);
    let indices = (step / 2..all).step_by(step as usize);
    indices.filter_map(|index| plan.series_from(index).next()).collect()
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
    let all_seeds = plan.seeds().len();
    let mut jobs = Vec::new();
    for &Series { setup, limits } in tried {
        // The last seeds are tried because most seeds are as long, so the rows get their usual
        // size. If the plan has too few, they are used again.
        let last_seeds =
            (0..seeds).map(|index| plan.seeds().get(all_seeds - 1 - index % all_seeds));
        jobs.extend(last_seeds.map(|seed| Job { setup, seed, limits }));
    }

    let started = Instant::now();
    let scores = engine.play(&jobs, stop)?;
    let mut later_scores = &scores[..];
    let mut runs = Vec::new();
    let mut tallies = vec![SeriesTally::default(); tried.len()];
    for (own_jobs, tally) in jobs.chunks(seeds as usize).zip(&mut tallies) {
        for (index, job) in (0..).zip(own_jobs) {
            let own_scores = later_scores.split_off(..job.limits.len()).unwrap_or_default();
            encoder.games(&mut runs, &job.setup, job.runs(own_scores));
            if index < all_seeds {
                tally.add(&job.setup, own_scores, encoder.counters());
            }
        }
    }
    let game = Rate::of(jobs.len(), started.elapsed(), runs.len());

    let started = Instant::now();
    let mut summaries = Vec::new();
    for (&series, tally) in tried.iter().zip(&tallies) {
        encoder.series(&mut summaries, series, tally);
    }
    let series = Rate::of(tried.len(), started.elapsed(), summaries.len());

    let games_needed = |tally: &SeriesTally| match plan.margin() {
        Some(margin) => tally.games_needed(margin, all_seeds) as f64,
        None => all_seeds as f64,
    };
    let games_a_series = tallies.iter().map(games_needed).sum::<f64>() / tried.len() as f64;
    Ok(Rates { game, series, games_a_series })
}
