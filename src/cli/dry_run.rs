//! `run --dry-run`: a plan's size, and its cost as estimated from a few of its games.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use indicatif::DecimalBytes;

use super::wording::{counted, duration, grouped, table};
use crate::engine::{Engine, Job, Stopped};
use crate::plan::{Plan, Series};
use crate::sweep::{Encoder, SeriesTally, Shard};
use crate::table::encode::{CsvEncoder, SeriesForm};

const TRIED_SERIES: u64 = 97;
const TRIED_ROWS: usize = 500_000;
/// A trial grows until it takes the first of these, and is given up at the second.
const LONG_ENOUGH: Duration = Duration::from_millis(150);
const TOO_LONG: Duration = Duration::from_secs(2);

/// The time and disk that one game, or one series' summaries, take.
#[derive(Clone, Copy)]
struct Cost {
    seconds: f64,
    bytes: f64,
}

pub fn describe(plan: &Plan, shard: Option<Shard>, engine: Engine, threads: usize) -> String {
    let (census, seeds) = (plan.counts(), plan.seeds().len());
    let games = shard.unwrap_or(Shard::WHOLE).games(plan);
    let (bound, about) =
        if plan.margin().is_some() { ("at most ", "at most about") } else { ("", "about") };
    let mut rows = vec![
        ("points", grouped(census.points)),
        ("runs", format!("{bound}{} ({} a point)", grouped(census.points * seeds), grouped(seeds))),
        ("games", format!("{bound}{}", grouped(census.series * seeds))),
        ("skipped", format!("{} with more people than cells", counted(census.overfull, "point"))),
    ];
    if plan.record().population.is_some() {
        rows.push((
            "left out",
            format!("{} outside `population`", counted(census.off_population, "point")),
        ));
    }
    rows.extend(
        shard.map(|shard| ("shard", format!("{shard}, with {bound}{}", counted(games, "game")))),
    );

    match estimate(plan, engine) {
        Some((game, summaries)) => {
            let series = games as f64 / seeds as f64;
            let total =
                |part: fn(Cost) -> f64| part(game) * games as f64 + part(summaries) * series;
            let time =
                duration(total(|cost| cost.seconds) / (threads as u64).min(games).max(1) as f64);
            rows.push(("time", format!("{about} {time} on {}", counted(threads as u64, "thread"))));
            rows.push((
                "disk",
                format!("{about} {} of CSV", DecimalBytes(total(|cost| cost.bytes) as u64)),
            ));
        }
        None => rows.push((
            "time",
            format!("unknown: a few of its games took over {} s", TOO_LONG.as_secs()),
        )),
    }
    let rows: Vec<_> =
        rows.into_iter().map(|(label, value)| vec![label.to_owned(), value]).collect();
    table(&rows, 2)
}

fn estimate(plan: &Plan, engine: Engine) -> Option<(Cost, Cost)> {
    let limits = plan.counts().points.div_ceil(plan.counts().series);
    let wanted = TRIED_SERIES.min(TRIED_ROWS as u64 / limits);
    let step = plan.counts().series.div_ceil(wanted) as usize;
    let tried: Vec<Series> = plan.series().skip(step / 2).step_by(step).collect();

    let stop = &AtomicBool::new(false);
    let (_running, ended) = mpsc::channel::<()>();
    thread::scope(move |scope| {
        let _running = _running;
        scope.spawn(move || {
            let _ = ended.recv_timeout(TOO_LONG);
            stop.store(true, Ordering::Relaxed);
        });
        let mut best = None;
        for seeds in (0..).map(|doublings| 1 << doublings) {
            let started = Instant::now();
            let Ok(costs) = trial(plan, &tried, seeds, engine, stop) else { break };
            best = Some(costs);
            if started.elapsed() >= LONG_ENOUGH
                || 2 * seeds * limits * tried.len() as u64 > TRIED_ROWS as u64
            {
                break;
            }
        }
        best
    })
}

/// Plays and encodes a few seeds of each series, as the sweep would.
fn trial(
    plan: &Plan,
    tried: &[Series],
    seeds: u64,
    engine: Engine,
    stop: &AtomicBool,
) -> Result<(Cost, Cost), Stopped> {
    let encoder = CsvEncoder {
        columns: crate::table::columns::Columns::of(plan.record()),
        runs: !plan.record().summary_only,
        series: SeriesForm::SummaryRows,
    };
    // From the end, where seeds have as many digits as most do; round again if there are few.
    let seed = |place: u64| plan.seeds().get(plan.seeds().len() - 1 - place % plan.seeds().len());
    let jobs = |&Series { setup, limits }| {
        (0..seeds).map(move |place| Job { setup, seed: seed(place), limits })
    };
    let jobs: Vec<Job> = tried.iter().flat_map(jobs).collect();
    let (mut runs, mut summaries) = (Vec::new(), Vec::new());

    let started = Instant::now();
    let scores = engine.play(&jobs, stop)?;
    let mut scores = &scores[..];
    let mut tallies = vec![SeriesTally::default(); tried.len()];
    for (place, job) in (0..).zip(&jobs) {
        let own = scores.split_off(..job.limits.len()).unwrap_or_default();
        encoder.games(&mut runs, &job.setup, job.runs(own));
        if place % seeds < plan.seeds().len() {
            tallies[(place / seeds) as usize].add(&job.setup, own, encoder.counters());
        }
    }
    let playing = started.elapsed();
    for (&series, tally) in tried.iter().zip(&tallies) {
        encoder.series(&mut summaries, series, tally);
    }
    let each = |time: Duration, bytes: usize, count: usize| Cost {
        seconds: time.as_secs_f64() / count as f64,
        bytes: bytes as f64 / count as f64,
    };
    Ok((
        each(playing, runs.len(), jobs.len()),
        each(started.elapsed() - playing, summaries.len(), tried.len()),
    ))
}
