//! Finds where a goal crosses each target as one parameter varies.

mod answers;
mod estimate;
mod options;
mod question;

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Instant;

use rayon::prelude::*;

pub use self::answers::{Threshold, Thresholds, load_search};
pub use self::estimate::{SearchEstimate, estimate_search};
pub(super) use self::options::checked_targets;
pub use self::options::{SearchOptions, ThresholdOptions};
use super::config::Config;
use super::report::write_beside;
use crate::engine::Stopped;
use crate::error::{Error, ErrorKind};
use crate::folder::claim::{Claim, claim};
use crate::folder::names::REPORT;
use crate::folder::search::{EarlierWork, Journal, SearchRequest};
use crate::folder::{Existing, Folder, Kind, Locked, Manifest, Search};
use crate::message::Severity;
use crate::model::Point;
use crate::plan::{Combinations, Plan, ThresholdQuestion};
use crate::report;
use crate::report::wording::{counted, grouped};
use crate::sweep::threshold::{FinishedSearch, ThresholdResults, ThresholdSearch};
use crate::work::{Progress, Task, Work};

/// Finds where a goal crosses each target, for each combination of the config's other parameters.
/// The search chooses its own runs, so the config's keys about runs are left out.
pub fn threshold(
    config: &Config,
    options: &ThresholdOptions,
    work: &Work,
) -> Result<Thresholds, Error> {
    search(config, &options.clone().into(), work)
}

/// The same as [`threshold`], but the config's `[threshold]` table may say what to search for.
/// The config may also be the folder of a search, which then goes on there.
///
/// ```
/// use zombie_sweep::{Config, Parameter, SearchOptions, Work, search};
///
/// let town = Config::default().set("zombies", 3)?.set("victims", 20)?.set("turns", 1000)?;
/// let mut options = SearchOptions::default();
/// options.vary = Some(Parameter::Hunters);
/// options.targets = Some(vec![0.9]);
/// options.within = Some(2.0);
/// println!("{}", search(&town, &options, &Work::default())?.finding());
/// # Ok::<(), zombie_sweep::Error>(())
/// ```
pub fn search(config: &Config, options: &SearchOptions, work: &Work) -> Result<Thresholds, Error> {
    let options = &options.with_folder_of(config);
    let (question, combinations) = &question::ask(config, options, work)?;
    work.run(|task| {
        let started = Instant::now();
        let (results, new_games) = match &options.output {
            Some(path) => {
                let folder = &Folder::new(path);
                let is_from_folder = config.folder().is_some_and(|own| own.path() == folder.path());
                let request = SearchRequest {
                    folder,
                    question,
                    combinations: &combinations.points,
                    is_from_folder,
                };
                into_folder(&request, &combinations.plan, options, task)?
            }
            None => in_memory(question, combinations, task)?,
        };
        Ok(Thresholds {
            new_games: new_games.unwrap_or(0),
            seconds: new_games.map(|_| started.elapsed().as_secs_f64()),
            ..Thresholds::new(results, options.output.is_some())
        })
    })
}

/// The results, and the games that were played for them, unless they were complete already.
type Searched = (ThresholdResults, Option<u64>);

/// One answer that is asked for.
struct Row {
    /// Its place in `thresholds.csv`.
    index: usize,
    others: Point,
    target: f64,
}

fn every_row(question: &ThresholdQuestion, combinations: &[Point]) -> Vec<Row> {
    let mut rows = Vec::new();
    for &others in combinations {
        for &target in &question.aim.targets {
            rows.push(Row { index: rows.len(), others, target });
        }
    }
    rows
}

fn in_memory(
    question: &ThresholdQuestion,
    combinations: &Combinations,
    task: &Task,
) -> Result<Searched, Error> {
    let rows = every_row(question, &combinations.points);
    let (sender, receiver) = mpsc::channel();
    answer_rows(question, &rows, sender, task).map_err(|stopped| {
        Error::from(stopped).help("a search keeps its finished answers only if it has a folder")
    })?;
    let answers: BTreeMap<usize, FinishedSearch> = receiver.into_iter().collect();
    let (results, _) = ThresholdResults::gather(question, answers.into_values());
    let games = results.games();
    Ok((results, Some(games)))
}

fn into_folder(
    request: &SearchRequest,
    plan: &Plan,
    options: &SearchOptions,
    task: &Task,
) -> Result<Searched, Error> {
    let folder = request.folder;
    let existing = if options.overwrite { Existing::Overwrite } else { Existing::Keep };
    let (stored, locked, new_games) =
        match claim(folder, existing, task, |it| request.decide(it, task))? {
            Claim::Complete { results, is_new } => (results, None, is_new.then_some(0)),
            Claim::ToDo(locked, earlier) => {
                let mut manifest = new_manifest(request, plan, task);
                let (results, new_games) = finish(request, &locked, &mut manifest, earlier, task)?;
                if !options.overwrite {
                    request.check_nothing_is_in_the_way()?;
                }
                // What is read back has the files' ten digits, however often the search was interrupted.
                let manifest = Search::write(&locked, manifest, &results)?;
                (Search::read(folder, manifest, task)?, Some(locked), Some(new_games))
            }
        };
    if !options.no_report && (new_games.is_some() || !folder.file(REPORT).exists()) {
        write_beside(folder, locked.as_ref(), options.overwrite, task, &|| {
            report::search_page(&stored)
        })?;
    }
    Ok((stored.findings, new_games))
}

/// `plan` is the one that gave the combinations.
fn new_manifest(request: &SearchRequest, plan: &Plan, task: &Task) -> Manifest {
    let mut manifest = Manifest::new(Kind::Threshold, request.question, plan, task.engine);
    manifest.format_version = request.question.format_version();
    // On a drawn map, the plan may have combinations at which no candidate fits.
    let (counts, searched) = (&mut manifest.counts, request.combinations.len() as u64);
    counts.overfull += counts.points - searched;
    counts.points = searched;
    counts.series = counts.series.min(searched);
    manifest
}

/// Finds the answers that earlier work lacks, and completes the manifest. It also returns the games
/// that this took.
fn finish(
    request: &SearchRequest,
    folder: &Locked,
    manifest: &mut Manifest,
    earlier: Option<EarlierWork>,
    task: &Task,
) -> Result<(ThresholdResults, u64), Error> {
    let question = request.question;
    let checkpoint = earlier.as_ref().map(|earlier| &earlier.checkpoint);
    let mut journal = Journal::open(folder, request, manifest, checkpoint, task)?;
    let mut answers = earlier.map(|earlier| earlier.answers).unwrap_or_default();
    let mut rows = every_row(question, request.combinations);
    let all = counted(rows.len() as u64, "answer");
    if !answers.is_empty() {
        let finished = grouped(answers.len() as u64);
        task.tell(Severity::Routine, format!("going on with {finished} of {all} finished"));
    }
    rows.retain(|row| !answers.contains_key(&row.index));

    // The journal has a thread of its own, so that play never waits for the disk.
    let (sender, receiver) = mpsc::channel();
    let (searched, kept) = thread::scope(|scope| {
        let keeper = scope.spawn(|| journal.keep(receiver));
        let searched = answer_rows(question, &rows, sender, task);
        (searched, keeper.join().expect("the journal does not panic"))
    });
    let kept = kept?;
    let new_games = kept.iter().map(|(_, answer)| answer.threshold.runs).sum();
    answers.extend(kept);
    if searched.is_err() {
        let (kept, path) = (grouped(answers.len() as u64), folder.path().display());
        let text = format!("interrupted, with {kept} of {all} kept in {path}");
        return Err(
            Error::new(ErrorKind::Cancelled, text).help(folder.advise("go on", "threshold"))
        );
    }

    let (results, totals) = ThresholdResults::gather(question, answers.into_values());
    manifest.complete = true;
    manifest.totals = totals;
    journal.hand_over(manifest);
    Ok((results, new_games))
}

/// Searches for some answers side by side, and sends each with its index as it ends. It stops if the
/// task is cancelled, or if nobody takes the answers any more.
fn answer_rows(
    question: &ThresholdQuestion,
    rows: &[Row],
    answers: Sender<(usize, FinishedSearch)>,
    task: &Task,
) -> Result<(), Stopped> {
    let (played, answered) = (AtomicU64::new(0), AtomicU64::new(0));
    let on_games = &|games| {
        let done = played.fetch_add(games, Ordering::Relaxed) + games;
        // The rows that are answered show about how many games a row takes.
        let total =
            done.saturating_mul(rows.len() as u64).checked_div(answered.load(Ordering::Relaxed));
        task.show(Progress { unit: "games", done, total, is_estimate: true });
    };
    on_games(0);

    let search = ThresholdSearch { question, engine: task.engine, stop: task.stop, on_games };
    rows.par_iter().try_for_each(|row| {
        let finished = search.answer(row.others, row.target)?;
        answered.fetch_add(1, Ordering::Relaxed);
        answers.send((row.index, finished)).map_err(|_| Stopped)
    })
}
