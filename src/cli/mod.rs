//! The command line, one file a command. Only this module prints or exits.

mod bench;
mod completions;
mod console;
mod dry_run;
mod ending;
mod export;
mod failure;
mod init;
mod key_args;
mod merge;
mod meter;
mod plan_args;
mod play;
mod progress;
mod report;
mod run;
mod signals;
mod slurm;
mod threshold;
mod verify;
mod watch;
mod work_args;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

pub use self::bench::WORKLOADS;
use self::failure::Failure;
use crate::report::{remarks, wording};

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
    /// Write a results folder's report.html again
    Report(report::Args),
    /// Find where a chance crosses a target, such as the hunters that a town needs
    Threshold(Box<threshold::Args>),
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
    let result = match Cli::parse().command {
        Command::Run(args) => run::run(*args),
        Command::Play(args) => play::run(args),
        Command::Report(args) => report::run(args),
        Command::Threshold(args) => threshold::run(*args),
        Command::Export(args) => export::run(args),
        Command::Merge(args) => merge::run(args),
        Command::Verify(args) => verify::run(args),
        Command::Bench(args) => bench::run(args),
        Command::Init(args) => init::run(args),
        Command::Completions(args) => completions::run(args, Cli::command()),
    };
    let Err(failure) = result else { return ExitCode::SUCCESS };
    if let Failure::Failed(message) | Failure::Refused(message) = &failure {
        console::error(message);
    }
    ExitCode::from(failure.exit_code())
}
