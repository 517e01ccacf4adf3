//! The command line, one file a command. Only this module prints or exits.

mod console;
mod failure;
mod plan_args;
mod play;
mod signals;
mod watch;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use self::failure::Failure;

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
    /// Play one game, and print, watch or save it
    Play(play::Args),
}

/// Runs the command that the process was given.
pub fn main() -> ExitCode {
    let result = match Cli::parse().command {
        Command::Play(args) => play::run(args),
    };
    let Err(failure) = result else { return ExitCode::SUCCESS };
    if let Failure::Failed(message) | Failure::Refused(message) = &failure {
        console::error(message);
    }
    ExitCode::from(failure.exit_code())
}
