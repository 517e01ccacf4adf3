//! `compare`: by how much the results differ between the values of one parameter.

use std::io::{self, IsTerminal};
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

    /// The parameter whose values are compared, all else being equal: any but turns
    #[arg(long, value_name = "PARAMETER")]
    by: String,

    /// The value that the others are set against [default: the first in the results, so the least]
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true)]
    baseline: Option<String>,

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
  zombie-sweep compare results/town --by hunters --baseline 20 --stdout > differences.csv";

pub fn run(Args { dir, by, baseline, stdout, quiet }: Args) -> Result<(), Failure> {
    let mut terminal = Terminal::new(quiet);
    terminal.shows_bar &= !(stdout && io::stdout().is_terminal());
    let work = Work::new(&terminal);
    let comparison = crate::compare(&dir, &CompareOptions { by, baseline }, &work)?;
    if stdout {
        return Ok(comparison.write_csv(&mut io::stdout(), &work)?);
    }
    let Findings { paragraphs, caption, table: rows } = comparison.findings(&work)?;
    let paragraphs = Vec::from_iter(paragraphs.iter().map(|it| wrapped(it))).join("\n\n");
    console::print(format!("{caption}\n\n{}\n\n{paragraphs}", table(&rows, 1)))
}
