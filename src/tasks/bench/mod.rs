//! Measures the speed of whole sweeps on this machine, without their files.

mod baseline;
mod measurement;
mod saved;
mod timing;
mod workloads;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use self::baseline::Baseline;
use self::measurement::Case;
pub use self::measurement::{Measurement, Provenance};
use self::saved::read_saved;
pub use self::workloads::WORKLOADS;
use super::config::Config;
use crate::engine::Engine;
use crate::error::Error;
use crate::folder::atomic::Draft;
use crate::message::{Advice, Message, Severity};
use crate::model::Parameter;
use crate::plan::{Settings, abridged, check_name};
use crate::work::{Task, Work, start_pool};

const MOST_REPEATS: u64 = 10_000;
const SECONDS: std::ops::RangeInclusive<f64> = 0.001..=3600.0;
/// How the names of tables end.
const TABLE_EXTENSIONS: [&str; 5] = ["csv", "tsv", "xlsx", "xls", "ods"];

/// How to [`bench()`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BenchOptions {
    /// The numbers of threads to time. If there is none: the baseline's, or 1 and every core.
    pub threads: Vec<usize>,
    /// The engines to time. If there is none, that of the [`Work`].
    pub engines: Vec<Engine>,
    /// How often each workload is timed.
    pub repeat: u64,
    /// About how long each of those takes.
    pub seconds: f64,
    /// A saved result to compare with. If the config is empty, its workloads are timed.
    pub baseline: Option<PathBuf>,
    /// If any speed is below this share of the baseline's, the result does not replace the
    /// baseline, even where `output` names that file.
    pub least_ratio: Option<f64>,
    /// Where to save the result.
    pub output: Option<PathBuf>,
    /// Save it as a CSV table, and not as JSON.
    pub as_csv: bool,
    /// Replace that file even if it is not a saved result.
    pub overwrite: bool,
    /// A text to keep with each measurement, such as the name of a commit or a machine.
    pub label: Option<String>,
}

impl Default for BenchOptions {
    fn default() -> Self {
        Self {
            threads: Vec::new(),
            engines: Vec::new(),
            repeat: 5,
            seconds: 0.2,
            baseline: None,
            least_ratio: None,
            output: None,
            as_csv: false,
            overwrite: false,
            label: None,
        }
    }
}

/// Times a config's points with each engine and number of threads. If it names no people, the
/// standard workloads are timed instead, with whatever else it does name.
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
    let baseline = options.baseline.as_deref().map(Baseline::read).transpose()?;
    let baseline = baseline.as_ref();
    let thread_counts = thread_counts(options, baseline, work);
    let mut engines = distinct(options.engines.iter().copied());
    if engines.is_empty() {
        engines.push(work.engine);
    }
    Work { threads: Some(1), ..*work }.run(|task| {
        let points = match baseline {
            Some(baseline) if settings == Settings::default() => {
                distinct(baseline.saved.iter().map(Measurement::point))
            }
            _ => workloads::choose(&settings, most, task)?,
        };
        let mut cases = Vec::new();
        for point in points {
            for &engine in &engines {
                cases.extend(thread_counts.iter().map(|&threads| Case { point, engine, threads }));
            }
        }
        let provenance = Provenance::now();
        if let Some(baseline) = baseline {
            baseline.check(&cases, &provenance, task)?;
        }
        if let Some(path) = &options.output {
            // A file that cannot be written is found out before the wait.
            Draft::new(path)?;
            warn_of_json_named_as_table(path, options, task);
        }

        let mut measured = measure(&cases, baseline, options, &provenance, task)?;
        measured.chunks_mut(thread_counts.len()).for_each(add_speedups);
        warn_of_noise(&measured, options, task);
        if let Some(path) = &options.output {
            save(&measured, path, options, task)?;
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
    // A label stands in a table as a scenario's name does, so it has the same rules.
    if let Some(label) = &options.label
        && check_name(Parameter::Scenario, label).is_err()
    {
        return Err(Error::input(format!("`{}` cannot be a label", abridged(label)))
            .help("use one line of 1 to 80 characters that does not start with =, +, -, @ or #"));
    }
    let Some(path) = &options.output else { return Ok(()) };
    if path == Path::new("-") {
        let error = Error::input("`-` is not a file");
        return Err(error.help(Advice::set("print the result", "json", true)));
    }
    if path.is_dir() {
        return Err(Error::input(format!("{} is a folder, not a file", path.display())));
    }
    let is_saved_result = || path.is_file() && read_saved(path).is_ok();
    if path.exists() && !options.overwrite && !is_saved_result() {
        return Err(Error::refused(format!(
            "{} exists, and is no saved benchmark",
            path.display()
        ))
        .help(Advice::set("replace it", "overwrite", true)));
    }
    Ok(())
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

fn thread_counts(options: &BenchOptions, baseline: Option<&Baseline>, work: &Work) -> Vec<usize> {
    let asked = match (&options.threads[..], baseline) {
        ([], None) => vec![1, work.thread_count()],
        ([], Some(baseline)) => baseline.saved.iter().map(|saved| saved.threads).collect(),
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

/// The repeats take turns, so that a slow spell of the machine falls on all workloads alike.
fn measure(
    cases: &[Case],
    baseline: Option<&Baseline>,
    options: &BenchOptions,
    provenance: &Provenance,
    task: &Task,
) -> Result<Vec<Measurement>, Error> {
    let mut pools = HashMap::new();
    for threads in distinct(cases.iter().map(|case| case.threads)) {
        pools.insert(threads, start_pool(threads)?);
    }
    let (mut done, steps) = (0, cases.len() as u64 * (options.repeat + 1));
    let mut advance = || {
        task.advance("timings", done, steps);
        done += 1;
    };
    let saved = |case| baseline.and_then(|baseline| baseline.find(case));

    let mut run_counts = Vec::new();
    for case in cases {
        advance();
        let runs = timing::runs_lasting(options.seconds, case, &pools[&case.threads], task)?;
        // Games differ in length, so the baseline's own give the fairest ratio.
        let takes_about_as_long = |theirs: &u64| (runs.div_ceil(3)..=3 * runs).contains(theirs);
        run_counts.push(saved(case).map(|it| it.runs).filter(takes_about_as_long).unwrap_or(runs));
    }
    let mut timings = vec![Vec::new(); cases.len()];
    for _ in 0..options.repeat {
        for ((case, &runs), repeats) in cases.iter().zip(&run_counts).zip(&mut timings) {
            advance();
            repeats.push(timing::time(case, runs, &pools[&case.threads], task)?);
        }
    }
    let mut measured = Vec::new();
    for (case, repeats) in cases.iter().zip(timings) {
        let mut new = Measurement::new(case, repeats, provenance.clone());
        new.baseline_ratio = saved(case).map(|old| new.runs_per_second / old.runs_per_second);
        new.label.clone_from(&options.label);
        measured.push(new);
    }
    Ok(measured)
}

/// The measurements must differ only in their threads.
fn add_speedups(measured: &mut [Measurement]) {
    let on_fewest = measured.iter().min_by_key(|it| it.threads).map(|it| it.runs_per_second);
    for measurement in measured {
        measurement.speedup = on_fewest.map(|speed| measurement.runs_per_second / speed);
    }
}

fn save(
    measured: &[Measurement],
    path: &Path,
    options: &BenchOptions,
    task: &Task,
) -> Result<(), Error> {
    let mut ratios = measured.iter().filter_map(|it| it.baseline_ratio);
    let is_too_slow = options.least_ratio.is_some_and(|least| ratios.any(|ratio| ratio < least));
    let is_same_file =
        |baseline: &PathBuf| same_file::is_same_file(baseline, path).unwrap_or(false);
    if is_too_slow && options.baseline.as_ref().is_some_and(is_same_file) {
        let note = format!("{} is left as it was, since this result is too slow", path.display());
        task.tell(Severity::Note, note);
        return Ok(());
    }
    let text = if options.as_csv {
        Measurement::to_csv(measured)
    } else {
        Measurement::to_json(measured) + "\n"
    };
    Draft::with_bytes(path, text.as_bytes())?.commit(task)?;
    Ok(())
}

fn warn_of_json_named_as_table(path: &Path, options: &BenchOptions, task: &Task) {
    let extension = path.extension().unwrap_or_default();
    if !options.as_csv && TABLE_EXTENSIONS.iter().any(|it| extension.eq_ignore_ascii_case(it)) {
        let warning = Message::new(format!("{} will hold JSON, despite its name", path.display()));
        task.tell(Severity::Warning, warning.help(Advice::set("save a table", "format", "csv")));
    }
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
