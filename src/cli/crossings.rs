//! `crossings`: where the curves of a sweep pass a target.

use std::io;
use std::path::PathBuf;

use super::console;
use super::failure::Failure;
use super::key_args::one_of;
use super::monitor::Terminal;
use super::threshold::target;
use crate::{CrossingsOptions, Goal, Work};

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The results folder of a sweep
    dir: PathBuf,

    /// The number that the curves run along, such as hunters, bite_chance or turns
    #[arg(long, value_name = "PARAMETER")]
    along: String,

    /// The levels that the goal is to pass, as in 0.1,0.5,0.9
    #[arg(long, value_name = "SHARES", default_value = "0.5", value_delimiter = ',')]
    #[arg(value_parser = target, allow_hyphen_values = true)]
    target: Vec<f64>,

    /// What is to pass them: the chance of an outcome, or the mean share of victims never bitten
    #[arg(long, default_value = "humans_win", value_parser = one_of(Goal::ALL, Goal::name))]
    goal: Goal,

    /// Print CSV instead, with a row for each curve and target
    #[arg(long)]
    stdout: bool,

    /// Leave out the progress bar
    #[arg(short, long)]
    quiet: bool,
}

const EXAMPLES: &str = "\
Examples:
  zombie-sweep crossings results/tipping-point --along hunters
  zombie-sweep crossings results/town --along turns --goal zombies_win --target 0.1,0.5,0.9
  zombie-sweep crossings results/phase-map --along hunters --stdout > crossings.csv";

pub fn run(Args { dir, along, target, goal, stdout, quiet }: Args) -> Result<(), Failure> {
    let terminal = if stdout { Terminal::printing_rows(quiet) } else { Terminal::new(quiet) };
    let work = Work::new(&terminal);
    let options = CrossingsOptions { along, targets: target, goal };
    let crossings = crate::crossings(&dir, &options, &work)?;
    if stdout {
        return Ok(crossings.write_csv(&mut io::stdout(), &work)?);
    }
    console::print(crossings.overview(&work)?)
}
