//! `fit`: which rules could have produced a table of games.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Instant;

use super::console;
use super::failure::Failure;
use super::key_args::{KeyArgs, Keys};
use super::monitor::Terminal;
use super::work_args::{EngineArg, WorkArgs};
use crate::plan::Key;
use crate::report::wording::{counted, duration};
use crate::{Config, FitOptions, Work};

struct FitKeys;

impl Keys for FitKeys {
    /// The table gives the points, and the test chooses its own runs.
    fn takes(key: Key) -> bool {
        matches!(key, Key::Parameter(_) | Key::FirstSeed | Key::Overfull | Key::Round)
    }
}

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A table with a row for each game: its point, and any of its outcome and counters. `-` reads
    /// standard input
    observed: PathBuf,

    /// A TOML config, whose sets or scenarios are the candidates. Flags override its keys
    config: Option<PathBuf>,

    /// Also write a row for each candidate to this CSV file
    #[arg(short, long, value_name = "FILE.csv")]
    output: Option<PathBuf>,

    /// Print those rows instead of sentences
    #[arg(long, conflicts_with_all = ["output", "overwrite"])]
    stdout: bool,

    /// Replace the file even if it is not the result of an earlier fit
    #[arg(long, requires = "output")]
    overwrite: bool,

    #[command(flatten)]
    engine: EngineArg,

    #[command(flatten)]
    work: WorkArgs,

    #[command(flatten)]
    keys: KeyArgs<FitKeys>,
}

const EXAMPLES: &str = "\
A flag with one value fixes what the table lacks. Flags with several values make the candidates.
Without any, the candidates are every rule set with every reading, and no default below applies to those.

Examples:
  zombie-sweep fit games.csv
  zombie-sweep fit games.csv -x 20 -y 300 -z 20 -t 100 -o candidates.csv
  zombie-sweep fit games.csv --bite-chance 0.1-1:0.05
  zombie-sweep fit games.csv --kill-limit 1-3 --aim sides,corners --stdout";

pub fn run(args: Args) -> Result<(), Failure> {
    let config = args.keys.over(args.config.map(Config::open).unwrap_or_default());
    let mut options = FitOptions::new(args.observed);
    options.output = args.output;
    options.overwrite = args.overwrite;
    let terminal = Terminal::new(args.work.quiet);
    let work = Work { engine: args.engine.engine, ..args.work.on(&terminal) };
    let started = Instant::now();
    let found = crate::fit(&config, &options, &work)?;

    if args.stdout {
        io::stdout().write_all(&found.csv()).map_err(Failure::stdout)?;
    } else if !terminal.quiet || options.output.is_none() {
        console::print(found.overview())?;
    }
    if args.stdout && !found.is_near() {
        console::warning(
            "nothing is consistent, and the nearest is too far to be a guide to the rules",
        );
    }
    let games = counted(found.games_played(), "game");
    let threads = counted(work.thread_count() as u64, "thread");
    let effort = format!("{games} in {} on {threads}", duration(started.elapsed().as_secs_f64()));
    terminal.note(match &options.output {
        Some(path) => format!("{effort}; the candidates are in {}", path.display()),
        None => effort,
    });
    Ok(())
}
