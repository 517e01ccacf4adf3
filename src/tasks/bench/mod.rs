//! Measures the speed of whole sweeps on this machine, without their files.

mod measurement;
mod timing;
mod workloads;

use std::path::{Path, PathBuf};

use self::measurement::read_saved;
pub use self::measurement::{Measurement, Provenance};
pub use self::workloads::WORKLOADS;
use super::config::Config;
use crate::error::Error;
use crate::folder::atomic::Draft;
use crate::message::{Advice, Message, Severity};
use crate::model::Point;
use crate::plan::{Settings, abridged};
use crate::work::{Task, Work, start_pool};

const MOST_REPEATS: u64 = 10_000;
const SECONDS: std::ops::RangeInclusive<f64> = 0.001..=3600.0;

/// How to [`bench()`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BenchOptions {
    /// The numbers of threads to time. If there is none: the baseline's, or 1 and every core.
    pub threads: Vec<usize>,
    /// How often each workload is timed.
    pub repeat: u64,
    /// About how long each of those takes.
    pub seconds: f64,
    /// A saved result to compare with. If the config is empty, its workloads are timed.
    pub baseline: Option<PathBuf>,
    /// Where to save the result, as JSON.
    pub output: Option<PathBuf>,
    /// Replace that file even if it is not a saved result.
    pub overwrite: bool,
}

impl Default for BenchOptions {
    fn default() -> Self {
        Self {
            threads: Vec::new(),
            repeat: 5,
            seconds: 0.2,
            baseline: None,
            output: None,
            overwrite: false,
        }
    }
}

/// Times a config's points on each number of threads. If it names no people, the standard
/// workloads are timed instead, with whatever rules, map and assumptions it does name.
///
/// CPU time is the whole process's, so nothing else in it should be at work.
pub fn bench(
    config: &Config,
    options: &BenchOptions,
    work: &Work,
) -> Result<Vec<Measurement>, Error> {
    check(options)?;
    let settings = config.points_only(work)?;
    let most = if config.has_source() { workloads::MOST_OF_A_CONFIG } else { u64::MAX };
    let baseline = options.baseline.as_deref().map(read_saved).transpose()?.unwrap_or_default();
    let (threads, baseline) = (thread_counts(options, &baseline, work), &baseline[..]);
    Work { threads: Some(1), ..*work }.run(|task| {
        let points = match baseline.is_empty() || settings != Settings::default() {
            true => workloads::choose(&settings, most, task)?,
            false => distinct(baseline.iter().map(Measurement::point)),
        };
        let provenance = Provenance::now();
        if let Some(path) = &options.baseline {
            let found = points
                .iter()
                .flat_map(|&point| threads.iter().map(move |&n| find(baseline, point, n)));
            check_baseline(path, &Vec::from_iter(found), &provenance, task)?;
        }
        // A file that cannot be written is found out before the wait.
        options.output.as_deref().map(Draft::new).transpose()?;

        let mut measured = measure(&points, &threads, baseline, options, &provenance, task)?;
        for it in &mut measured {
            let before = find(baseline, it.point(), it.threads);
            it.baseline_ratio = before.map(|before| it.runs_per_second / before.runs_per_second);
        }
        warn_of_noise(&measured, options, task);
        if let Some(path) = &options.output {
            Draft::with_bytes(path, (Measurement::to_json(&measured) + "\n").as_bytes())?
                .commit(task)?;
        }
        Ok(measured)
    })
}

fn check(options: &BenchOptions) -> Result<(), Error> {
    if !(1..=MOST_REPEATS).contains(&options.repeat) {
        return Err(Error::input(format!("`repeat` must be from 1 to {MOST_REPEATS}")));
    }
    if !SECONDS.contains(&options.seconds) {
        let (least, most) = SECONDS.into_inner();
        return Err(Error::input(format!("`seconds` must be from {least} to {most}")));
    }
    match &options.output {
        Some(path) if path == Path::new("-") => Err(
            Error::input("`-` is not a file").help(Advice::set("print the result", "json", true))
        ),
        Some(path) if path.is_dir() => {
            Err(Error::input(format!("{} is a folder, not a file", path.display())))
        }
        Some(path)
            if path.exists()
                && !options.overwrite
                && !(path.is_file() && read_saved(path).is_ok()) =>
        {
            Err(Error::refused(format!("{} exists, and is no saved benchmark", path.display()))
                .help(Advice::set("replace it", "overwrite", true)))
        }
        _ => Ok(()),
    }
}

fn find(saved: &[Measurement], point: Point, threads: usize) -> Option<&Measurement> {
    saved.iter().find(|saved| saved.point() == point && saved.threads == threads)
}

fn distinct<T: PartialEq>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        if !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}

fn thread_counts(options: &BenchOptions, baseline: &[Measurement], work: &Work) -> Vec<usize> {
    let asked = match (&options.threads[..], baseline) {
        ([], []) => vec![1, work.thread_count()],
        ([], saved) => saved.iter().map(|saved| saved.threads).collect(),
        (asked, _) => asked.to_vec(),
    };
    let most = Work { threads: Some(usize::MAX), ..*work }.thread_count();
    if asked.iter().any(|&threads| threads > most) {
        work.tell(
            Severity::Note,
            format!("timing {most} threads at most, since more would only hold each other up"),
        );
    }
    distinct(asked.into_iter().map(|threads| threads.clamp(1, most)))
}

/// `saved` has what the baseline holds for each measurement that is to come.
fn check_baseline(
    path: &Path,
    saved: &[Option<&Measurement>],
    now: &Provenance,
    task: &Task,
) -> Result<(), Error> {
    let path = path.display();
    let Some(first) = saved.iter().flatten().next() else {
        return Err(Error::input(format!("{path} has none of these workloads on these threads"))
            .help("name no workload and no threads, and its own are timed"));
    };
    let lacking = saved.iter().filter(|it| it.is_none()).count();
    if lacking > 0 {
        task.tell(
            Severity::Note,
            format!("{path} lacks {lacking} of these {} measurements", saved.len()),
        );
    }
    let processor = &first.provenance.processor;
    if !processor.is_empty() && *processor != now.processor {
        task.tell(
            Severity::Warning,
            format!("{path} was taken on another processor: {}", abridged(processor)),
        );
    }
    Ok(())
}

/// The repeats take turns, so that a slow spell of the machine falls on all workloads alike.
fn measure(
    points: &[Point],
    threads: &[usize],
    baseline: &[Measurement],
    options: &BenchOptions,
    provenance: &Provenance,
    task: &Task,
) -> Result<Vec<Measurement>, Error> {
    let pools: Vec<_> = threads.iter().map(|&count| start_pool(count)).collect::<Result<_, _>>()?;
    let steps = (points.len() * pools.len()) as u64 * (options.repeat + 1);
    let mut done = 0..;
    let mut advance = || task.advance("timings", done.next().unwrap_or(steps), steps);
    let mut cases = Vec::new();
    for (&point, pool) in
        points.iter().flat_map(|point| pools.iter().map(move |pool| (point, pool)))
    {
        advance();
        let runs = timing::runs_lasting(options.seconds, point, pool, task)?;
        // Games differ in length, so the baseline's own give the fairest ratio.
        let saved = find(baseline, point, pool.current_num_threads()).map(|saved| saved.runs);
        let runs =
            saved.filter(|saved| (runs.div_ceil(3)..=3 * runs).contains(saved)).unwrap_or(runs);
        cases.push((point, pool, runs, Vec::new()));
    }
    for _ in 0..options.repeat {
        for (point, pool, runs, repeats) in &mut cases {
            advance();
            repeats.push(timing::time(*point, *runs, pool, task)?);
        }
    }
    let mut measured = Vec::from_iter(cases.into_iter().map(|(point, pool, _, repeats)| {
        let path = task.engine.path_name();
        Measurement::new(point, path, pool.current_num_threads(), repeats, provenance.clone())
    }));
    for same_point in measured.chunks_mut(pools.len()) {
        let fewest = same_point.iter().min_by_key(|it| it.threads).map(|it| it.runs_per_second);
        for it in same_point {
            it.speedup = fewest.map(|fewest| it.runs_per_second / fewest);
        }
    }
    Ok(measured)
}

fn warn_of_noise(measured: &[Measurement], options: &BenchOptions, task: &Task) {
    let noisy = measured.iter().filter(|it| it.is_noisy()).count();
    if noisy > 0 {
        let text = format!(
            "the machine seems noisy: {noisy} of {} measurements varied between repeats, or waited for a core",
            measured.len()
        );
        let longer = Advice::set(
            "even the noise out",
            "seconds",
            (options.seconds.max(0.2) * 5.0).ceil().min(*SECONDS.end()),
        );
        task.tell(Severity::Warning, Message::new(text).help("close other programs").help(longer));
    }
}
