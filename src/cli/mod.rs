//! The command line, one file a command. Only this module prints or exits.

mod bench;
mod compare;
mod completions;
mod console;
mod crossings;
mod ending;
mod export;
mod failure;
mod fit;
mod heat;
mod help;
mod init;
mod key_args;
mod merge;
mod monitor;
mod plan_args;
mod play;
mod report;
mod run;
mod show;
mod signals;
mod threshold;
mod verify;
mod watch;
mod work_args;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use self::failure::Failure;
pub use self::monitor::caption;

/// Monte-Carlo parameter sweeps of the zombie-hunt game
#[derive(Parser)]
#[command(name = "zombie-sweep", version, after_help = EXAMPLES, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const EXAMPLES: &str = "\
Examples:
  zombie-sweep init tipping-point > town.toml
  zombie-sweep run town.toml
  zombie-sweep play 20 300 20 100 --watch";

#[derive(Subcommand)]
enum Command {
    /// Run a sweep, from a config or from flags
    Run(Box<run::Args>),
    /// Play one game, and print, watch or save it
    Play(play::Args),
    /// Say what a results folder is, how far it has come, and what it found
    Show(show::Args),
    /// Say by how much a folder's results differ between the values of a parameter
    Compare(compare::Args),
    /// Write a results folder's report.html again
    Report(report::Args),
    /// Find where a chance crosses a target, such as the hunters that a town needs
    Threshold(Box<threshold::Args>),
    /// Say where a sweep's curves pass a level, with intervals
    Crossings(crossings::Args),
    /// Show where on the map zombies die, humans are bitten and who is left
    Heat(Box<heat::Args>),
    /// Say which rules could have produced a table of games
    Fit(Box<fit::Args>),
    /// Write results as a workbook, or as CSV files for another locale
    Export(export::Args),
    /// Join the shards under a folder into its results
    Merge(merge::Args),
    /// Check that a results folder is whole and reproduces
    Verify(verify::Args),
    /// Measure throughput on this machine
    Bench(bench::Args),
    /// Print a commented example config
    Init(init::Args),
    /// Print a shell's completions
    Completions(completions::Args),
}

/// Runs the command that the process was given.
pub fn main() -> ExitCode {
    ExitCode::from(run_command(std::env::args_os().collect()))
}

/// Runs the command that follows the program's name in these arguments, and returns its exit code.
pub fn run_command(arguments: Vec<OsString>) -> u8 {
    let command = match parse(arguments) {
        Ok(cli) => cli.command,
        Err(usage) => {
            let _ = usage.print();
            return usage.exit_code() as u8;
        }
    };
    failure::hide_workbook_panics();
    let result = match command {
        Command::Run(args) => run::run(*args),
        Command::Play(args) => play::run(args),
        Command::Show(args) => show::run(args),
        Command::Compare(args) => compare::run(args),
        Command::Report(args) => report::run(args),
        Command::Threshold(args) => threshold::run(*args),
        Command::Crossings(args) => crossings::run(args),
        Command::Heat(args) => heat::run(*args),
        Command::Fit(args) => fit::run(*args),
        Command::Export(args) => export::run(args),
        Command::Merge(args) => merge::run(args),
        Command::Verify(args) => verify::run(args),
        Command::Bench(args) => bench::run(args),
        Command::Init(args) => init::run(args),
        Command::Completions(args) => completions::run(args, Cli::command()),
    };
    let code = match result {
        Ok(()) | Err(Failure::PipeClosed) => 0,
        Err(Failure::Failed(text)) => fail(&text, 1),
        Err(Failure::Refused(text)) => fail(&text, 2),
        Err(Failure::Interrupted(text)) => {
            text.into_iter().for_each(console::note);
            signals::exit_code()
        }
    };
    signals::die_of_ctrl_c();
    code
}

fn parse(arguments: Vec<OsString>) -> Result<Cli, clap::Error> {
    let mut command = help::grouped(Cli::command());
    let matches = command.try_get_matches_from_mut(arguments)?;
    Cli::from_arg_matches(&matches).map_err(|error| error.format(&mut command))
}

fn fail(text: &str, code: u8) -> u8 {
    console::error(text);
    code
}
