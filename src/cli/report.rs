//! `report`: writes a folder's page again.

use std::path::PathBuf;

use super::failure::Failure;
use super::monitor::Terminal;
use crate::{ReportOptions, Work};

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A results folder
    dir: PathBuf,

    /// If a sweep is running or interrupted, use the points that are finished
    #[arg(long)]
    partial: bool,

    /// The outcome or counter that the page leads with [default: the sweep's own metric]
    #[arg(long, value_name = "NAME")]
    metric: Option<String>,

    /// Leave out the note that says where the page is
    #[arg(short, long)]
    quiet: bool,
}

const EXAMPLES: &str = "\
Example:
  zombie-sweep run town.toml --no-report
  zombie-sweep report results/town --metric victims_left";

pub fn run(Args { dir, partial, metric, quiet }: Args) -> Result<(), Failure> {
    let terminal = Terminal::new(quiet);
    let page = crate::report(&dir, &ReportOptions { partial, metric }, &Work::new(&terminal))?;
    terminal.note(format!("wrote {}", page.display()));
    Ok(())
}
