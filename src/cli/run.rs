//! `run`: plays a sweep into a results folder, or to standard output.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use super::ending::{conclude, unless_cut_short};
use super::plan_args::PlanArgs;
use super::progress::Bar;
use super::report::ReportArg;
use super::signals::Signals;
use super::work_args::{EngineArg, WorkArgs};
use super::{Failure, console, dry_run, remarks, slurm};
use crate::folder::{Folder, Mode, Order, Status};
use crate::input::whole_number;
use crate::plan::{Plan, Settings};
use crate::sweep::{Progress, Shard, Sweep, no_recall};
use crate::table::columns::Columns;
use crate::table::encode::{self, CsvEncoder, SeriesForm};

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    plan: PlanArgs,

    /// The results folder [default: results/<the config's name>, or results/sweep]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,

    /// Write this CSV to standard output, and no folder
    #[arg(long, value_name = "CSV", conflicts_with_all = ["output", "overwrite", "extend", "shard"])]
    stdout: Option<Csv>,

    /// Show the plan's size and an estimate of time and disk, and write nothing
    #[arg(long)]
    dry_run: bool,

    /// Replace the folder's results, which stay until the new ones are complete
    #[arg(long)]
    overwrite: bool,

    /// Add to the folder's results, playing only the games that they lack
    #[arg(long, conflicts_with_all = ["overwrite", "shard"])]
    extend: bool,

    /// Play one part, such as 3/16, into a folder under DIR; `slurm` takes it from the job array
    #[arg(long, value_name = "K/N|slurm", value_parser = part)]
    shard: Option<Part>,

    #[command(flatten)]
    engine: EngineArg,

    #[command(flatten)]
    report: ReportArg,

    #[command(flatten)]
    work: WorkArgs,
}

const EXAMPLES: &str = "\
Examples:
  zombie-sweep init tipping-point > town.toml
  zombie-sweep run town.toml
  zombie-sweep run -x 20 -y 300 -z 0-52:2 -t 10000 --runs 500 -o results/hunters
  zombie-sweep run -x 5 -y 20 -z 5 -t 0-100 --stdout summary > course.csv

After an interruption, the same command goes on where it stopped.";

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Csv {
    Runs,
    Summary,
}

#[derive(Clone, Copy)]
enum Part {
    Named(Shard),
    FromSlurm,
}

fn part(text: &str) -> Result<Part, String> {
    if text.eq_ignore_ascii_case("slurm") {
        return Ok(Part::FromSlurm);
    }
    let shard = text
        .split_once('/')
        .and_then(|(k, n)| Shard::new(whole_number(k).ok()?, whole_number(n).ok()?));
    shard.map(Part::Named).ok_or(format!(
        "write K/N, with K from 1 to N and N up to {}, or `slurm`",
        Shard::MAX_COUNT
    ))
}

pub fn run(args: Args) -> Result<(), Failure> {
    let settings = args.plan.settings()?;
    let plan = Plan::new(&settings)?;
    if args.stdout == Some(Csv::Runs) && settings.summary_only {
        return Err(Failure::refused(
            "--stdout runs cannot go with `summary_only`\nhelp: use --stdout summary",
        ));
    }
    let folder = Folder::new(
        args.output.clone().unwrap_or_else(|| default_folder(args.plan.config.as_deref())),
    );
    if args.stdout.is_none() {
        spare_table(&settings, &folder)?;
    }
    drop(settings);
    let (shard, task) = match args.shard {
        None => (None, None),
        Some(Part::Named(shard)) => (Some(shard), None),
        Some(Part::FromSlurm) => {
            slurm::Task::from_environment(&folder).map(|task| (Some(task.shard), Some(task)))?
        }
    };
    remarks::on_plan(&plan).into_iter().for_each(|note| args.work.note(note));

    let engine = args.engine.engine;
    if args.dry_run {
        if args.stdout.is_none() && folder.path().exists() {
            let path = folder.path().display();
            args.work.note(format!("this is the whole plan: what {path} holds was not looked at"));
        }
        return console::print(dry_run::describe(&plan, shard, engine, args.work.threads()));
    }
    if let Some(csv) = args.stdout {
        return args.work.on_pool(|| stream(&plan, csv, &args))?;
    }

    let mode = match (args.overwrite, args.extend) {
        (true, _) => Mode::Overwrite,
        (_, true) => Mode::Extend,
        _ => Mode::Keep,
    };
    let signals = Signals::catch()?;
    let result = args.work.on_pool(|| {
        let bar = Bar::new(&plan, shard, args.work.quiet);
        let on_status = &|status: Status| {
            // No sooner, because a task that is refused must write nothing.
            if let (Status::Starting(_), Some(task)) = (&status, &task) {
                task.record(&folder);
            }
            bar.show(status);
        };
        Order { plan: &plan, shard, mode, engine, stop: signals.flag(), on_status }.play(&folder)
    })?;
    conclude(&unless_cut_short(result, &signals)?, &args.work, &args.report, &signals)
}

fn default_folder(config: Option<&Path>) -> PathBuf {
    Path::new("results").join(config.and_then(Path::file_stem).unwrap_or("sweep".as_ref()))
}

/// Refuses to put results over the user's own table of points.
pub fn spare_table(settings: &Settings, folder: &Folder) -> Result<(), Failure> {
    match settings.points.as_ref().map(|table| Path::new(&table.value.name)) {
        Some(table) if folder.would_replace(table) => Err(Failure::refused(format!(
            "the results would replace the table {}\nhelp: move it, or choose another folder with -o",
            table.display()
        ))),
        _ => Ok(()),
    }
}

/// Signals are left to end the process here: there is nothing to save, and a write may be blocked.
fn stream(plan: &Plan, csv: Csv, args: &Args) -> Result<(), Failure> {
    let columns = Columns::of(plan.record());
    let (header, encoder) = match csv {
        Csv::Runs => {
            (columns.of_runs(), CsvEncoder { columns, runs: true, series: SeriesForm::Nothing })
        }
        Csv::Summary => (
            columns.of_summaries(),
            CsvEncoder { columns, runs: false, series: SeriesForm::SummaryRows },
        ),
    };
    let write = |bytes: &[u8]| io::stdout().write_all(bytes).map_err(Failure::stdout);
    write(&encode::header(&header))?;

    let bar = Bar::new(plan, None, args.work.quiet || io::stdout().is_terminal());
    let (stop, mut progress) = (AtomicBool::new(false), Progress::default());
    let sweep = Sweep::new(plan, args.engine.engine, &stop);
    sweep.run(&mut progress, &encoder, &mut no_recall, |batch, progress| {
        bar.show(Status::Advanced(progress));
        [&batch.runs].into_iter().chain(&batch.summaries).try_for_each(|rows| write(rows))
    })?;
    drop(bar);
    remarks::on_results(plan, &progress.totals).iter().for_each(console::warning);
    Ok(())
}
