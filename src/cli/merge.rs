//! `merge`: joins shards into an ordinary results folder.

use std::path::PathBuf;

use super::ending::conclude;
use super::failure::Failure;
use super::monitor::Terminal;
use super::work_args::WorkArgs;
use crate::MergeOptions;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The folder that each `run --shard` was given
    dir: PathBuf,

    /// Replace results that the folder already holds
    #[arg(long)]
    overwrite: bool,

    /// Write no report.html
    #[arg(long)]
    no_report: bool,

    #[command(flatten)]
    work: WorkArgs,
}

const EXAMPLES: &str = "\
Example:
  zombie-sweep run town.toml -o results/town --shard 1/2
  zombie-sweep run town.toml -o results/town --shard 2/2
  zombie-sweep merge results/town";

pub fn run(Args { dir, overwrite, no_report, work }: Args) -> Result<(), Failure> {
    let terminal = Terminal::new(work.quiet);
    let finished = crate::merge(&dir, &MergeOptions { overwrite, no_report }, &work.on(&terminal))?;
    conclude(&finished, &terminal)
}
