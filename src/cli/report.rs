//! `report`: writes a folder's page again. Also how other commands end with one.

use std::path::{Path, PathBuf};

use super::signals::Signals;
use super::{Failure, console};
use crate::report;
use crate::store::names::REPORT;
use crate::store::{Folder, Results, StoreError};

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A results folder
    dir: PathBuf,

    /// Leave out the note that says where the page is
    #[arg(short, long)]
    quiet: bool,
}

const EXAMPLES: &str = "\
Example:
  zombie-sweep run town.toml --no-report
  zombie-sweep report results/town";

pub fn run(args: Args) -> Result<(), Failure> {
    let (folder, signals) = (Folder::new(&args.dir), Signals::catch()?);
    let written = Results::open(&folder).and_then(|results| {
        results.check_files(signals.flag())?;
        report::write(&results, signals.flag())
    });
    signals.check()?;
    written?;
    if !args.quiet {
        console::note(format!("wrote {}", folder.file(REPORT).display()));
    }
    Ok(())
}

#[derive(clap::Args)]
pub struct ReportArg {
    /// Write no report.html
    #[arg(long)]
    no_report: bool,
}

impl ReportArg {
    /// Writes the page if it is wanted, and returns its name if it is there. The results are safe
    /// by now, so a failure is only a warning.
    pub fn attempt(
        &self,
        folder: &Path,
        signals: &Signals,
        write: impl FnOnce() -> Result<(), StoreError>,
    ) -> Result<Option<&'static str>, Failure> {
        if self.no_report {
            return Ok(None);
        }
        let Err(error) = write() else { return Ok(Some(REPORT)) };
        console::warning(format!(
            "the results are complete, but have no {REPORT}: {error}\n\
             help: `zombie-sweep report {}` writes it",
            folder.display()
        ));
        signals.check().map(|()| None)
    }
}
