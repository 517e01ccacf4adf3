//! `compare`: by how much the results differ between the values of one parameter.

use std::io;
use std::path::PathBuf;

use super::console;
use super::failure::Failure;
use super::monitor::Terminal;
use crate::report::wording::{table, wrapped};
use crate::{CompareOptions, Findings, Work};

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A results folder
    dir: PathBuf,

    /// What is compared, all else being equal: scenario, map, or any other parameter but turns
    #[arg(long, value_name = "PARAMETER")]
    by: String,

    /// The value that the others are set against [default: the first in the results]
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true)]
    baseline: Option<String>,

    /// The outcome or counter to speak of [default: the sweep's own metric]
    #[arg(long, value_name = "NAME")]
    metric: Option<String>,

    /// Print CSV instead, with every outcome and counter at every point
    #[arg(long)]
    stdout: bool,

    /// Leave out the progress bar
    #[arg(short, long)]
    quiet: bool,
}

const EXAMPLES: &str = "\
Examples:
  zombie-sweep compare results/rule-sets --by rules
  zombie-sweep compare results/what-if --by scenario --metric victims_left
  zombie-sweep compare results/town --by hunters --baseline 20 --stdout > differences.csv";

pub fn run(Args { dir, by, baseline, metric, stdout, quiet }: Args) -> Result<(), Failure> {
    let terminal = if stdout { Terminal::printing_rows(quiet) } else { Terminal::new(quiet) };
    let work = Work::new(&terminal);
    let comparison = crate::compare(&dir, &CompareOptions { by, baseline, metric }, &work)?;
    if stdout {
        return Ok(comparison.write_csv(&mut io::stdout(), &work)?);
    }
    let Findings { paragraphs, caption, table: rows } = comparison.findings(&work)?;
    let finding = wrapped(&paragraphs.join(" "));
    console::print(format!("{finding}\n\n{}\n{}", table(&rows, 1), wrapped(&caption)))
}
