//! `threshold`: finds where a goal crosses each target as one parameter varies.

use std::io::{self, Write};
use std::path::PathBuf;

use super::console;
use super::failure::Failure;
use super::key_args::{Keys, one_of, parameter};
use super::monitor::Terminal;
use super::plan_args::PlanArgs;
use super::work_args::{EngineArg, WorkArgs};
use crate::input::{Key, share, whole_number};
use crate::report::wording::{counted, duration};
use crate::{Goal, Parameter, ThresholdOptions, Work};

struct SearchKeys;

impl Keys for SearchKeys {
    fn takes(key: Key) -> bool {
        key != Key::ByRow
    }

    /// The search chooses its own runs.
    fn shows(key: Key) -> bool {
        ![Key::Runs, Key::Seeds, Key::Margin, Key::SummaryOnly].contains(&key)
    }
}

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The number to vary, such as hunters or bite_chance. Its values are the candidates; with none,
    /// a count runs over all that fits, and a chance in steps of 0.01
    #[arg(long, value_name = "PARAMETER", value_parser = parameter, help_heading = SEARCH)]
    vary: Parameter,

    /// The levels that the goal is to reach, as in 0.5,0.95
    #[arg(long, value_name = "SHARES", required = true, value_delimiter = ',', value_parser = target)]
    #[arg(allow_hyphen_values = true, help_heading = SEARCH)]
    target: Vec<f64>,

    /// What is to reach them: the chance of an outcome, or the mean share of victims never bitten
    #[arg(long, default_value = "humans_win", help_heading = SEARCH)]
    #[arg(value_parser = one_of(Goal::ALL, Goal::name))]
    goal: Goal,

    /// The most games to play for one threshold
    #[arg(long, value_name = "N", default_value_t = ThresholdOptions::USUAL_MAX_RUNS, value_parser = whole_number)]
    #[arg(allow_hyphen_values = true, help_heading = SEARCH)]
    max_runs: u64,

    #[command(flatten)]
    plan: PlanArgs<SearchKeys>,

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

    /// Write no report.html
    #[arg(long)]
    no_report: bool,

    #[command(flatten)]
    work: WorkArgs,
}

const SEARCH: &str = "Search";

const EXAMPLES: &str = "\
Examples:
  zombie-sweep threshold -x 20 -y 300 -t 10000 --vary hunters --target 0.5,0.95
  zombie-sweep threshold -x 20 -y 200-300:50 -t 10000 --vary hunters --target 0.9 -o results/needed
  zombie-sweep threshold -y 300 -z 40 -t 10000 --vary zombies --goal victims_saved --target 0.5
  zombie-sweep threshold -x 20 -y 300 -z 10 -t 10000 --vary bite_chance --target 0.5";

fn target(text: &str) -> Result<f64, &'static str> {
    share(text).ok_or("write 0.95 or 95%, with commas only between targets")
}

pub fn run(args: Args) -> Result<(), Failure> {
    let Args { vary, target: targets, goal, max_runs, output, overwrite, no_report, .. } = args;
    let options = ThresholdOptions { vary, targets, goal, max_runs, output, overwrite, no_report };
    let terminal = Terminal::new(args.work.quiet);
    let work = Work { engine: args.engine.engine, ..args.work.on(&terminal) };
    let found = crate::threshold(&args.plan.config(), &options, &work)?;

    if args.stdout {
        io::stdout().write_all(&found.csv()).map_err(Failure::stdout)?;
    } else if !terminal.quiet || options.output.is_none() {
        console::print(found.overview())?;
    }
    console::warn_of(&found.warnings);
    let games = counted(found.rows().map(|row| row.runs).sum(), "game");
    let threads = counted(work.thread_count() as u64, "thread");
    let effort = found.seconds.map(|it| format!("{games} in {} on {threads}", duration(it)));
    terminal.note(match (effort, options.output.as_ref().map(|path| path.display())) {
        (Some(effort), Some(path)) => format!("{effort}; the results are in {path}"),
        (None, Some(path)) => {
            format!("{path} is already complete, so nothing was played; --overwrite searches again")
        }
        (effort, None) => effort.unwrap_or_default(),
    });
    Ok(())
}
