//! `threshold`: finds where a goal crosses each target as one parameter varies.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use clap::ValueEnum;
use clap::builder::PossibleValue;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use super::plan_args::PlanArgs;
use super::report::ReportArg;
use super::run::spare_table;
use super::signals::Signals;
use super::wording::{counted, duration, grouped};
use super::work_args::{EngineArg, WorkArgs};
use super::{Failure, console, remarks};
use crate::folder::thresholds::Search;
use crate::folder::{Error, Folder};
use crate::input::{Key, share, whole_number};
use crate::model::{MAX_SEED, Parameter};
use crate::plan::{Goal, Plan, Settings, ThresholdAim, ThresholdQuestion, abridged};
use crate::report::threshold::{answers, warnings};
use crate::sweep::threshold::{MIN_BUDGET, ThresholdResults, ThresholdSearch};
use crate::table::thresholds;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The parameter to vary: zombies, victims, hunters or turns. Its values are the candidates; a
    /// population that has none runs over all that fits
    #[arg(long, value_name = "PARAMETER", value_parser = variable, help_heading = SEARCH)]
    vary: Parameter,

    /// The levels that the goal is to reach, as in 0.5,0.95
    #[arg(long, value_name = "SHARES", required = true, value_delimiter = ',', value_parser = target)]
    #[arg(allow_hyphen_values = true, help_heading = SEARCH)]
    target: Vec<f64>,

    /// What is to reach them: the chance of an outcome, or the mean share of victims never bitten
    #[arg(long, default_value = "humans_win", help_heading = SEARCH)]
    goal: Goal,

    /// The most games to play for one threshold
    #[arg(long, value_name = "N", default_value = "200000", value_parser = budget)]
    #[arg(allow_hyphen_values = true, help_heading = SEARCH)]
    max_runs: u64,

    #[command(flatten)]
    plan: PlanArgs,

    /// Also write thresholds.csv, probes.csv and report.html to this folder
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,

    /// Print thresholds.csv instead of sentences, and write no folder
    #[arg(long, conflicts_with_all = ["output", "overwrite"])]
    stdout: bool,

    /// Replace the folder's results, which stay until the new ones are complete
    #[arg(long, requires = "output")]
    overwrite: bool,

    #[command(flatten)]
    engine: EngineArg,

    #[command(flatten)]
    report: ReportArg,

    #[command(flatten)]
    work: WorkArgs,
}

const SEARCH: &str = "Search";

const EXAMPLES: &str = "\
Examples:
  zombie-sweep threshold -x 20 -y 300 -t 10000 --vary hunters --target 0.5,0.95
  zombie-sweep threshold -x 20 -y 200-300:50 -t 10000 --vary hunters --target 0.9 -o results/needed
  zombie-sweep threshold -y 300 -z 40 -t 10000 --vary zombies --goal victims_saved --target 0.5

The search chooses its own runs, so it leaves out --runs, --seeds, --margin and
--summary-only.";

impl ValueEnum for Goal {
    fn value_variants<'a>() -> &'a [Self] {
        Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()))
    }
}

fn variable(text: &str) -> Result<Parameter, String> {
    match Key::named(text) {
        Some(Key::Parameter(parameter)) if ThresholdAim::variables().any(|it| it == parameter) => {
            Ok(parameter)
        }
        _ => Err(format!(
            "choose among {}",
            Vec::from_iter(ThresholdAim::variables().map(Parameter::name)).join(", ")
        )),
    }
}

fn target(text: &str) -> Result<f64, String> {
    match share(text) {
        Some(target) if target > 0.0 && target < 1.0 => Ok(target),
        Some(1.0) => Err("no number of games can show a certainty: try 0.99".to_owned()),
        _ => Err(format!(
            "`{}` is not a share above 0 and below 1: write 0.95 or 95%, with commas only between \
             targets",
            abridged(text)
        )),
    }
}

fn budget(text: &str) -> Result<u64, String> {
    match whole_number(text).map_err(|error| error.to_string())? {
        runs @ MIN_BUDGET..=MAX_SEED => Ok(runs),
        _ => Err(format!("use {MIN_BUDGET} to {MAX_SEED}")),
    }
}

enum Answered {
    InMemory(ThresholdResults),
    Written(Search),
    AlreadyThere(Search),
}

pub fn run(args: Args) -> Result<(), Failure> {
    let folder = args.output.clone().map(Folder::new);
    let (question, others) = ask(&args, folder.as_ref())?;

    let (signals, started) = (Signals::catch()?, Instant::now());
    let result = args.work.on_pool(|| {
        let rows = others.point_count() * question.aim.targets.len() as u64;
        let inquiry = ThresholdSearch {
            question: &question,
            others: &others,
            engine: args.engine.engine,
            stop: signals.flag(),
            on_progress: &progress_bar(rows, args.work.quiet),
        };
        match &folder {
            Some(folder) => Ok(match Search::fill(folder, inquiry, args.overwrite)? {
                (search, true) => Answered::Written(search),
                (search, false) => Answered::AlreadyThere(search),
            }),
            None => Ok(Answered::InMemory(inquiry.answer()?.0)),
        }
    })?;
    let seconds = started.elapsed().as_secs_f64();
    if let Err(Error::Stopped) = result {
        signals.check()?;
    }
    let answered = result?;

    // Before any printing, which a closed pipe would end.
    if let Answered::Written(search) = &answered {
        args.report
            .attempt(search.folder.path(), &signals, || crate::report::write_search(search))?;
    }
    let findings = match &answered {
        Answered::InMemory(findings) => findings,
        Answered::Written(search) | Answered::AlreadyThere(search) => &search.findings,
    };
    show(findings, &args)?;
    let games = counted(findings.games(), "game");
    let threads = counted(args.work.threads() as u64, "thread");
    let effort = format!("{games} in {} on {threads}", duration(seconds));
    args.work.note(match &answered {
        Answered::InMemory(_) => effort,
        Answered::Written(search) => {
            format!("{effort}; the results are in {}", search.folder.path().display())
        }
        Answered::AlreadyThere(search) => format!(
            "{} is already complete, so nothing was changed; --overwrite searches again",
            search.folder.path().display()
        ),
    });
    Ok(())
}

/// Checks the question, and tells of what it leaves out.
fn ask(args: &Args, folder: Option<&Folder>) -> Result<(ThresholdQuestion, Plan), Failure> {
    let settings = args.plan.settings()?;
    folder.map(|folder| spare_table(&settings, folder)).transpose()?;
    let mut notes = Vec::from_iter(left_out(&settings));
    let has_candidates = settings.get(args.vary).is_some();

    let mut targets = args.target.clone();
    targets.sort_by(f64::total_cmp);
    targets.dedup();
    let aim = ThresholdAim { vary: args.vary, goal: args.goal, targets, max_runs: args.max_runs };
    let (question, others) = ThresholdQuestion::new(aim, settings)?;

    notes.extend(remarks::on_plan(&others));
    let unfit = others
        .points()
        .map(|point| question.candidates_for(point))
        .map(|(all, fitting)| all.len() - fitting);
    if let unfit @ 1.. = unfit.sum()
        && has_candidates
    {
        notes.push(format!("skipping {} with more people than cells", counted(unfit, "candidate")));
    }
    notes.into_iter().for_each(|note| args.work.note(note));
    Ok((question, others))
}

fn left_out(settings: &Settings) -> Option<String> {
    let keys = [
        settings.runs.as_ref().map(|_| Key::Runs),
        settings.seeds.as_ref().map(|_| Key::Seeds),
        settings.margin.as_ref().map(|_| Key::Margin),
        settings.summary_only.then_some(Key::SummaryOnly),
    ];
    let keys: Vec<_> = keys.iter().flatten().map(|key| format!("`{key}`")).collect();
    (!keys.is_empty()).then(|| {
        format!(
            "the search chooses its own runs, up to --max-runs, and leaves out {}",
            keys.join(" and ")
        )
    })
}

/// A bar that shows only on a terminal, and goes when the function is dropped.
fn progress_bar(rows: u64, quiet: bool) -> impl Fn(u64, u64) + Sync {
    let target = if quiet { ProgressDrawTarget::hidden() } else { ProgressDrawTarget::stderr() };
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} thresholds, {msg} games ");
    let bar = ProgressBar::with_draw_target(Some(rows), target)
        .with_style(style.expect("the template is valid"))
        .with_finish(ProgressFinish::AndClear);
    let played = AtomicU64::new(0);
    move |games, rows| {
        bar.set_message(grouped(played.fetch_add(games, Ordering::Relaxed) + games));
        bar.inc(rows);
    }
}

fn show(findings: &ThresholdResults, args: &Args) -> Result<(), Failure> {
    if args.stdout {
        io::stdout().write_all(&thresholds::csv(findings)).map_err(Failure::stdout)?;
    } else if !args.work.quiet || args.output.is_none() {
        console::print(answers(findings))?;
    }
    warnings(findings).iter().for_each(console::warning);
    Ok(())
}
