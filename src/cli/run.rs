//! `run`: plays a sweep into a results folder, or to standard output.

use std::io;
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
use crate::{
    Config, Cost, CsvTable, Estimate, Existing, RunOptions, ScenarioSize, ShardChoice, Work,
};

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

    /// Add runs, values, scenarios or maps to the folder's results, playing only what they lack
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
        terminal = Terminal::printing_rows(args.work.quiet);
        // There is nothing to save, and a write may be blocked, so a signal ends the process.
        terminal.catches_signals = false;
    }
    let config = args.plan.config();
    let work = Work { engine: args.engine.engine, ..args.work.on(&terminal) };
    let existing = match (args.overwrite, args.extend) {
        (true, _) => Existing::Overwrite,
        (_, true) => Existing::Extend,
        _ => Existing::Keep,
    };
    let options =
        RunOptions { output: args.output, existing, shard: args.shard, no_report: args.no_report };
    match args.stdout {
        Some(CsvTable::ByRow) if args.dry_run => {
            dry_run(&config.set("by_row", true)?, &options, &work)
        }
        _ if args.dry_run => dry_run(&config, &options, &work),
        Some(csv) => Ok(crate::stream(&config, csv, &mut io::stdout(), &work)?),
        None => conclude(&crate::run(&config, &options, &work)?, &terminal),
    }
}

fn dry_run(config: &Config, options: &RunOptions, work: &Work) -> Result<(), Failure> {
    let (estimate, scenarios) = crate::estimate_scenarios(config, options, work)?;
    let mut facts = size(&estimate);
    match estimate.cost {
        Some(cost) => facts.extend(time_and_disk(&estimate, cost)),
        None => facts.push(("time", "unknown: even a few of its games take over 2 s".to_owned())),
    }
    let rows: Vec<_> =
        facts.into_iter().map(|(label, fact)| vec![label.to_owned(), fact]).collect();
    console::print(table(&rows, 2))?;
    if !scenarios.is_empty() {
        console::print(format!("\n{}", scenario_table(&scenarios, estimate.has_margin)))?;
    }
    Ok(())
}

/// A line of a dry run: its label, and what it says.
type Fact = (&'static str, String);

fn size(estimate: &Estimate) -> Vec<Fact> {
    let Estimate { points, runs_a_point, games, overfull, off_population, unplayable, .. } =
        *estimate;
    let bound = if estimate.has_margin { "at most " } else { "" };
    let (all_runs, runs_a_point) = (grouped(points * runs_a_point), grouped(runs_a_point));
    let mut facts = vec![
        ("points", grouped(points)),
        ("runs", format!("{bound}{all_runs} ({runs_a_point} a point)")),
        ("games", format!("{bound}{}", grouped(games))),
        ("skipped", format!("{} that would overfill the map", counted(overfull, "point"))),
    ];
    if unplayable > 0 {
        let points = counted(unplayable, "point");
        facts.push(("skipped", format!("{points} that would join `original` with a reading")));
    }
    if off_population > 0 {
        let points = counted(off_population, "point");
        facts.push(("left out", format!("{points} outside `population`")));
    }
    if let Some((shard, games)) = estimate.shard {
        facts.push(("shard", format!("{shard}, with {bound}{}", counted(games, "game"))));
    }
    facts
}

fn time_and_disk(estimate: &Estimate, cost: Cost) -> Vec<Fact> {
    let mut facts = Vec::new();
    let threads = counted(estimate.threads as u64, "thread");
    let mut time = format!("about {} on {threads}", duration(cost.seconds));
    if estimate.has_margin {
        let likely = counted(cost.games, "game");
        facts.push(("likely", format!("about {likely}, going by a few that were tried")));
        let most_games = estimate.shard.map_or(estimate.games, |(_, games)| games);
        let most_seconds = cost.seconds * most_games as f64 / cost.games.max(1) as f64;
        time += &format!(", and at most about {}", duration(most_seconds));
    }
    facts.push(("time", time));
    facts.push(("disk", format!("about {} of CSV", DecimalBytes(cost.bytes))));
    facts
}

fn scenario_table(scenarios: &[ScenarioSize], has_margin: bool) -> String {
    let games = if has_margin { "games at most" } else { "games" };
    let mut rows = vec![["scenario", "points", games].map(String::from).to_vec()];
    for scenario in scenarios {
        rows.push(vec![scenario.name.clone(), grouped(scenario.points), grouped(scenario.games)]);
    }
    table(&rows, 1)
}
