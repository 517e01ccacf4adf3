//! `report`: writes a folder's page again. Also how other commands end with one.

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use super::signals::Signals;
use super::{Failure, console};
use crate::folder::names::REPORT;
use crate::folder::thresholds::Search;
use crate::folder::{Error, Folder, Kind, Results};
use crate::report;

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
    let written = write(&folder, signals.flag());
    signals.check()?;
    written?;
    if !args.quiet {
        console::note(format!("wrote {}", folder.file(REPORT).display()));
    }
    Ok(())
}

fn write(folder: &Folder, stop: &AtomicBool) -> Result<(), Error> {
    let manifest = folder.whole_manifest()?;
    if manifest.kind == Kind::Threshold {
        return report::write_search(&Search::read(folder, manifest, stop)?);
    }
    let results = Results::open(folder)?;
    results.check_files(stop)?;
    report::write(&results, stop)
}

#[derive(clap::Args)]
pub struct ReportArg {
    /// Write no report.html
    #[arg(long)]
    no_report: bool,
}

impl ReportArg {
    pub fn is_missing(&self, folder: &Path) -> bool {
        !self.no_report && !folder.join(REPORT).exists()
    }

    /// Writes the page if it is wanted, and returns its name if it is there. The results are safe
    /// by now, so a failure is only a warning.
    pub fn attempt(
        &self,
        folder: &Path,
        signals: &Signals,
        write: impl FnOnce() -> Result<(), Error>,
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
