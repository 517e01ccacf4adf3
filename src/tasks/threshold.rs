//! Finds where a goal crosses each target as one parameter varies.

use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use super::config::Config;
use super::report::write_beside;
use crate::error::Error;
use crate::folder::claim::{Claim, claim};
use crate::folder::names::REPORT;
use crate::folder::{Existing, Folder, Kind, Manifest, Search, check_is_no_dash, foreign};
use crate::input::Key;
use crate::message::{Message, Severity};
use crate::model::{MAX_SEED, Parameter, Point, Value};
use crate::plan::{Goal, Plan, Settings, ThresholdAim, ThresholdQuestion};
use crate::report::wording::counted;
use crate::report::{self, remarks};
use crate::sweep::Totals;
use crate::sweep::threshold::{MIN_BUDGET, ThresholdResults, ThresholdSearch};
use crate::table::thresholds;
use crate::table::typed::Table;
use crate::work::{Progress, Task, Work};

/// What to search for with [`threshold`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ThresholdOptions {
    /// The parameter to vary: any number but the map's size. Its values in the config are the
    /// candidates. With none, a count runs over all that fits, and a chance in steps of 0.01.
    pub vary: Parameter,
    /// The levels that the goal is to reach, each above 0 and below 1.
    pub targets: Vec<f64>,
    /// What is to reach them: the humans' chance of winning unless set.
    pub goal: Goal,
    /// The most games to play for one threshold: 200,000 unless set.
    pub max_runs: u64,
    /// A folder to write the results to, if any.
    pub output: Option<PathBuf>,
    /// Replace other results in that folder.
    pub overwrite: bool,
    /// Write no `report.html` there.
    pub no_report: bool,
}

impl ThresholdOptions {
    pub(crate) const USUAL_MAX_RUNS: u64 = 200_000;

    /// The two that have no default.
    pub fn new(vary: Parameter, targets: impl Into<Vec<f64>>) -> Self {
        let (targets, goal, max_runs) = (targets.into(), Goal::HumansWin, Self::USUAL_MAX_RUNS);
        Self { vary, targets, goal, max_runs, output: None, overwrite: false, no_report: false }
    }

    fn aim(&self) -> Result<ThresholdAim, Error> {
        let Self { vary, goal, max_runs, .. } = *self;
        if !ThresholdAim::variables().any(|it| it == vary) {
            let names = Vec::from_iter(ThresholdAim::variables().map(Parameter::name)).join(", ");
            return Err(Error::input(format!("`{vary}` cannot be varied"))
                .help(format!("choose among {names}")));
        }
        if !(MIN_BUDGET..=MAX_SEED).contains(&max_runs) {
            let error = Error::input(format!("`max_runs` cannot be {max_runs}"));
            return Err(error.help(format!("use {MIN_BUDGET} to {MAX_SEED}")));
        }
        let mut targets = self.targets.clone();
        targets.sort_by(f64::total_cmp);
        targets.dedup();
        match targets.iter().find(|&&target| !(target > 0.0 && target < 1.0)) {
            Some(1.0) => {
                Err(Error::input("no number of games can show a certainty").help("try 0.99"))
            }
            Some(target) => {
                Err(Error::input(format!("the target {target} is not a share above 0 and below 1"))
                    .help("write 0.95 or 95%, with commas only between targets"))
            }
            None if targets.is_empty() => {
                Err(Error::input("there is no target").help("give one, such as 0.5"))
            }
            None => Ok(ThresholdAim { vary, goal, targets, max_runs }),
        }
    }
}

/// What a search found.
#[derive(Clone, Debug)]
pub struct Thresholds {
    pub(crate) results: ThresholdResults,
    /// How long it took, unless its folder held it already.
    pub seconds: Option<f64>,
    /// What limits the answers, such as a curve that is not monotone.
    pub warnings: Vec<Message>,
}

/// A row of `thresholds.csv`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Threshold {
    /// The other parameters. The varied one is at its least candidate.
    pub others: Point,
    /// The level that the goal is to reach.
    pub target: f64,
    /// The threshold, or the best estimate of it. It is undefined if there is none.
    pub threshold: Value,
    /// The least and the greatest value that it may have.
    pub bracket: [Value; 2],
    /// `resolved`, `bracketed`, `never`, `always` or `not_monotone`.
    pub status: &'static str,
    /// The games that it took.
    pub runs: u64,
}

impl Thresholds {
    /// One for each target and each combination of the other parameters, in order.
    pub fn rows(&self) -> impl Iterator<Item = Threshold> {
        let vary = self.results.question.aim.vary;
        self.results.thresholds.iter().map(move |row| {
            let values = row.answer.cells().map(|codes| codes.map(|code| vary.value(code)));
            let [threshold, low, high] = values.unwrap_or([Value::Undefined; 3]);
            let (others, target, status, runs) =
                (row.others, row.target, row.answer.status(), row.runs);
            Threshold { others, target, threshold, bracket: [low, high], status, runs }
        })
    }

    /// The bytes of `thresholds.csv`.
    pub fn csv(&self) -> Vec<u8> {
        thresholds::csv(&self.results)
    }

    /// The same as typed columns.
    pub fn table(&self, work: &Work) -> Result<Table, Error> {
        Table::of_csv(self.csv(), thresholds::columns(&self.results.question), work)
    }

    /// The answers in sentences, or in a table if there are many.
    pub fn overview(&self) -> String {
        report::threshold::answers(&self.results)
    }
}

/// Finds where a goal crosses each target, for each combination of the config's other parameters.
/// The search chooses its own runs, so the config's keys about runs are left out.
pub fn threshold(
    config: &Config,
    options: &ThresholdOptions,
    work: &Work,
) -> Result<Thresholds, Error> {
    let (aim, folder) = (options.aim()?, options.output.clone().map(Folder::new));
    let settings = config.points_only(work)?;
    if let Some(folder) = &folder {
        check_is_no_dash(folder.path())?;
        foreign::spare_table(folder, settings.table_name().as_deref())?;
    }
    let (question, others) = ask(aim, settings, work)?;
    work.run(|task| {
        let started = Instant::now();
        let (results, is_new) = match &folder {
            Some(folder) => into_folder(folder, options, &question, &others, task)?,
            None => (search(&question, &others, task)?.0, true),
        };
        let warnings = report::threshold::warnings(&results, folder.is_some());
        Ok(Thresholds {
            results,
            warnings,
            seconds: is_new.then(|| started.elapsed().as_secs_f64()),
        })
    })
}

/// Checks the question, and tells of what it leaves out.
fn ask(
    aim: ThresholdAim,
    settings: Settings,
    work: &Work,
) -> Result<(ThresholdQuestion, Plan), Error> {
    let unused = [
        (Key::Runs, settings.runs.is_some()),
        (Key::Seeds, settings.seeds.is_some()),
        (Key::Margin, settings.margin.is_some()),
        (Key::SummaryOnly, settings.summary_only),
        (Key::ByRow, settings.by_row),
    ];
    let unused: Vec<_> =
        unused.iter().filter(|key| key.1).map(|(key, _)| format!("`{key}`")).collect();
    let has_candidates = settings.get(aim.vary).is_some();
    let (question, others) = ThresholdQuestion::new(aim, settings)?;

    if !unused.is_empty() {
        let note = format!(
            "the search chooses its own runs, up to `max_runs`, and leaves out {}",
            unused.join(" and ")
        );
        work.tell(Severity::Routine, note);
    }
    remarks::on_plan(&others).into_iter().for_each(|note| work.tell(Severity::Routine, note));
    let unfit = |(all, fitting): (crate::plan::ValueSet, u64)| all.len() - fitting;
    let unfit: u64 = others.points().map(|it| unfit(question.candidates_for(it))).sum();
    if has_candidates && unfit > 0 {
        let note = format!("skipping {} with more people than cells", counted(unfit, "candidate"));
        work.tell(Severity::Routine, note);
    }
    Ok((question, others))
}

fn search(
    question: &ThresholdQuestion,
    others: &Plan,
    task: &Task,
) -> Result<(ThresholdResults, Totals), Error> {
    let rows = others.point_count() * question.aim.targets.len() as u64;
    let [played, answered] = [0, 0].map(AtomicU64::new);
    let add = |sum: &AtomicU64, more| sum.fetch_add(more, Ordering::Relaxed) + more;
    let on_progress = &|games, answers| {
        let (done, answered) = (add(&played, games), add(&answered, answers));
        // The rows that are answered show about how many games a row takes.
        let total = done.saturating_mul(rows).checked_div(answered);
        task.show(Progress { unit: "games", done, total, is_estimate: true });
    };
    on_progress(0, 0);
    let (engine, stop) = (task.engine, task.stop);
    let answered = ThresholdSearch { question, others, engine, stop, on_progress }.answer();
    answered.map_err(|stopped| Error::from(stopped).help("a search saves nothing until it ends"))
}

/// Also says whether the results are new, which they are not if the folder held this very search.
fn into_folder(
    folder: &Folder,
    options: &ThresholdOptions,
    question: &ThresholdQuestion,
    others: &Plan,
    task: &Task,
) -> Result<(ThresholdResults, bool), Error> {
    let existing = if options.overwrite { Existing::Overwrite } else { Existing::Keep };
    let decide = |existing| Search::decide(folder, existing, question, others, task);
    let (stored, locked, is_new) = match claim(folder, existing, task, decide)? {
        Claim::Complete { results, is_new } => (results, None, is_new),
        Claim::ToDo(locked, ()) => {
            let (started, mut manifest) =
                (Instant::now(), Manifest::new(Kind::Threshold, question, others, task.engine));
            let (findings, totals) = search(question, others, task)?;
            (manifest.complete, manifest.totals) = (true, totals);
            manifest.timings.seconds = started.elapsed().as_secs_f64();
            if !options.overwrite {
                foreign::check_in_the_way(folder, &Search::files_of(question))?;
            }
            (Search::write(&locked, manifest, findings)?, Some(locked), true)
        }
    };
    if !options.no_report && (is_new || !folder.file(REPORT).exists()) {
        write_beside(folder, locked.as_ref(), options.overwrite, task, &|| {
            report::search_page(&stored)
        })?;
    }
    Ok((stored.findings, is_new))
}
