//! `run`: plays a sweep into a results folder, or to standard output.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use indicatif::DecimalBytes;

use super::console;
use super::ending::conclude;
use super::failure::Failure;
use super::key_args::{Keys, one_of};
use super::monitor::Terminal;
use super::plan_args::PlanArgs;
use super::work_args::{EngineArg, WorkArgs};
use crate::input::Key;
use crate::report::wording::{counted, duration, grouped, table};
use crate::{CsvTable, Estimate, Existing, RunOptions, ShardChoice, Work};

pub struct EveryKey;

impl Keys for EveryKey {
    fn takes(_: Key) -> bool {
        true
    }
}

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    plan: PlanArgs<EveryKey>,

    /// The results folder [default: results/<the config's name>, or results/sweep]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,

    /// Write the rows of this CSV file to standard output, and no folder
    #[arg(long, value_name = "CSV", conflicts_with_all = ["output", "overwrite", "extend", "shard"])]
    #[arg(value_parser = one_of(CsvTable::ALL, CsvTable::name))]
    stdout: Option<CsvTable>,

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
    #[arg(long, value_name = "K/N|slurm")]
    shard: Option<ShardChoice>,

    #[command(flatten)]
    engine: EngineArg,

    /// Write no report.html
    #[arg(long)]
    no_report: bool,

    #[command(flatten)]
    work: WorkArgs,
}

const EXAMPLES: &str = "\
Examples:
  zombie-sweep init tipping-point > town.toml
  zombie-sweep run town.toml
  zombie-sweep run -x 20 -y 300 -z 0-52:2 -t 10000 --runs 500 -o results/hunters
  zombie-sweep run -x 5 -y 20 -z 5 -t 0-100 --stdout summary > course.csv
  zombie-sweep run results/hunters --runs 2000 --extend

After an interruption, `run DIR` or the same command goes on where it stopped.";

pub fn run(args: Args) -> Result<(), Failure> {
    let mut terminal = Terminal::new(args.work.quiet);
    if args.stdout.is_some() {
        // There is nothing to save, and a write may be blocked.
        terminal.catches_signals = false;
        terminal.shows_bar &= !io::stdout().is_terminal();
    }
    let (config, work) =
        (args.plan.config(), Work { engine: args.engine.engine, ..args.work.on(&terminal) });
    let existing = match (args.overwrite, args.extend) {
        (true, _) => Existing::Overwrite,
        (_, true) => Existing::Extend,
        _ => Existing::Keep,
    };
    let options =
        RunOptions { output: args.output, existing, shard: args.shard, no_report: args.no_report };
    let estimate =
        |config: &_| console::print(describe(&crate::estimate(config, &options, &work)?));
    match args.stdout {
        Some(CsvTable::ByRow) if args.dry_run => estimate(&config.set("by_row", true)?),
        _ if args.dry_run => estimate(&config),
        Some(csv) => Ok(crate::stream(&config, csv, &mut io::stdout(), &work)?),
        None => conclude(&crate::run(&config, &options, &work)?, &terminal),
    }
}

fn describe(estimate: &Estimate) -> String {
    let Estimate { points, runs_a_point, games, overfull, off_population, threads, .. } = *estimate;
    let bound = if estimate.has_margin { "at most " } else { "" };
    let mut rows = vec![
        ("points", grouped(points)),
        (
            "runs",
            format!(
                "{bound}{} ({} a point)",
                grouped(points * runs_a_point),
                grouped(runs_a_point)
            ),
        ),
        ("games", format!("{bound}{}", grouped(games))),
        ("skipped", format!("{} that would overfill the map", counted(overfull, "point"))),
    ];
    if off_population > 0 {
        rows.push((
            "left out",
            format!("{} outside `population`", counted(off_population, "point")),
        ));
    }
    let shard =
        |(shard, games)| ("shard", format!("{shard}, with {bound}{}", counted(games, "game")));
    rows.extend(estimate.shard.map(shard));
    match estimate.cost {
        Some(cost) => {
            let worst =
                estimate.shard.map_or(games, |(_, games)| games) as f64 / cost.games.max(1) as f64;
            let mut time = format!(
                "about {} on {}",
                duration(cost.seconds),
                counted(threads as u64, "thread")
            );
            if estimate.has_margin {
                rows.push((
                    "likely",
                    format!(
                        "about {}, going by a few that were tried",
                        counted(cost.games, "game")
                    ),
                ));
                time += &format!(", and at most about {}", duration(cost.seconds * worst));
            }
            rows.extend([
                ("time", time),
                ("disk", format!("about {} of CSV", DecimalBytes(cost.bytes))),
            ]);
        }
        None => rows.push(("time", "unknown: even a few of its games take over 2 s".to_owned())),
    }
    table(&Vec::from_iter(rows.into_iter().map(|(label, value)| vec![label.to_owned(), value])), 2)
}
