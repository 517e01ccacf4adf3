//! `threshold`: finds where a goal crosses each target as one parameter varies.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::console;
use super::failure::Failure;
use super::key_args::{Keys, one_of, parameter};
use super::monitor::Terminal;
use super::plan_args::PlanArgs;
use super::work_args::{EngineArg, WorkArgs};
use crate::input::{Key, share, whole_number};
use crate::report::wording::{counted, duration};
use crate::{Error, Goal, Parameter, SearchOptions, Thresholds, Work};

struct SearchKeys;

impl Keys for SearchKeys {
    fn takes(key: Key) -> bool {
        ![Key::ByRow, Key::Metric].contains(&key)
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
    vary: Option<Parameter>,

    /// The levels that the goal is to reach, as in 0.5,0.95
    #[arg(long, value_name = "SHARES", value_delimiter = ',', value_parser = target)]
    #[arg(allow_hyphen_values = true, help_heading = SEARCH)]
    target: Option<Vec<f64>>,

    /// What is to reach them: the chance of an outcome, or the mean share of victims never bitten
    /// [default: humans_win]
    #[arg(long, value_parser = one_of(Goal::ALL, Goal::name), help_heading = SEARCH)]
    goal: Option<Goal>,

    /// The most games to play for one threshold [default: 200000]
    #[arg(long, value_name = "N", value_parser = whole_number)]
    #[arg(allow_hyphen_values = true, help_heading = SEARCH)]
    max_runs: Option<u64>,

    /// Stop an answer once its bracket is no wider than this: 1 for a count, or 0.02 for a chance
    #[arg(long, value_name = "WIDTH", value_parser = width)]
    #[arg(allow_hyphen_values = true, help_heading = SEARCH)]
    within: Option<f64>,

    #[command(flatten)]
    plan: PlanArgs<SearchKeys>,

    /// Also write thresholds.csv, probes.csv and report.html to this folder. It keeps finished
    /// answers, so the same command goes on after an interruption
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,

    /// Print thresholds.csv instead of sentences, and write no folder
    #[arg(long, conflicts_with_all = ["output", "overwrite"])]
    stdout: bool,

    /// Replace the folder's results, which stay until the new ones are complete
    #[arg(long)]
    overwrite: bool,

    /// Count the answers and estimate the games, and write nothing
    #[arg(long)]
    dry_run: bool,

    /// Only a sweep can be extended. The flag is known here so that it can be refused with that reason.
    #[arg(long, hide = true)]
    extend: bool,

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
  zombie-sweep threshold -x 20 -y 200-300:50 -t 10000 --vary hunters --target 0.9 --within 1 -o results/needed
  zombie-sweep threshold -y 300 -z 40 -t 10000 --vary zombies --goal victims_saved --target 0.5
  zombie-sweep threshold -x 20 -y 300 -z 10 -t 10000 --vary bite_chance --target 0.5

A config may hold the search too: a [threshold] table with vary, target, goal, max_runs and within.
After an interruption, `threshold DIR` or the same command goes on with the answers that are left.";

pub(super) fn target(text: &str) -> Result<f64, &'static str> {
    share(text).ok_or("write 0.95 or 95%, with commas only between targets")
}

fn width(text: &str) -> Result<f64, &'static str> {
    text.parse().map_err(|_| "write a count such as 1, or for a chance a number such as 0.02")
}

pub fn run(args: Args) -> Result<(), Failure> {
    if args.extend {
        let error = Error::input("a search cannot be extended, since it chooses its own runs")
            .help("after an interruption, the same command goes on without `--extend`")
            .help("to ask another question of a folder, or allow more games, give `--overwrite`");
        return Err(error.into());
    }
    let options = SearchOptions {
        vary: args.vary,
        targets: args.target,
        goal: args.goal,
        max_runs: args.max_runs,
        within: args.within,
        output: args.output,
        overwrite: args.overwrite,
        no_report: args.no_report,
        no_folder: args.stdout,
    };
    let config = args.plan.config();
    let terminal = Terminal::new(args.work.quiet);
    let options = options.with_folder_of(&config);
    if options.overwrite && options.output.is_none() {
        return Err(Error::input("`--overwrite` needs a folder")
            .help("name it with `--output`")
            .into());
    }
    let work = Work { engine: args.engine.engine, ..args.work.on(&terminal) };
    if args.dry_run {
        return console::print(crate::estimate_search(&config, &options, &work)?.overview());
    }
    let found = crate::search(&config, &options, &work)?;

    if args.stdout {
        io::stdout().write_all(&found.csv()).map_err(Failure::stdout)?;
    } else if !terminal.quiet || options.output.is_none() {
        console::print(found.overview())?;
    }
    console::warn_of(&found.warnings);
    terminal.note(closing_note(&found, options.output.as_deref(), &work));
    Ok(())
}

/// What was played, and where the results are.
fn closing_note(found: &Thresholds, folder: Option<&Path>, work: &Work) -> String {
    let path = folder.unwrap_or(Path::new("")).display();
    let Some(seconds) = found.seconds else {
        return format!(
            "{path} is already complete, so nothing was played; --overwrite searches again"
        );
    };
    let games = counted(found.new_games, "game");
    let threads = counted(work.thread_count() as u64, "thread");
    let effort = format!("{games} in {} on {threads}", duration(seconds));
    if folder.is_some() { format!("{effort}; the results are in {path}") } else { effort }
}
