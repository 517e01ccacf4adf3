//! `verify`: checks that a results folder is whole and reproduces.

use std::path::PathBuf;

use super::meter::Meter;
use super::signals::Signals;
use super::wording::{counted, grouped};
use super::work_args::WorkArgs;
use super::{Failure, console};
use crate::folder::{Folder, names};
use crate::tasks::verify::{Replayed, TOLERANCE, Verified, Verifier};

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A results folder
    dir: PathBuf,

    /// Play every game again on the reference engine, and not a sample
    #[arg(long)]
    all: bool,

    #[command(flatten)]
    work: WorkArgs,
}

const EXAMPLES: &str = "\
Examples:
  zombie-sweep verify results/town
  zombie-sweep verify results/town --all";

pub fn run(args: Args) -> Result<(), Failure> {
    let folder = Folder::new(&args.dir);
    let signals = Signals::catch()?;
    let result = args.work.on_pool(|| {
        let meter = Meter::new("games", args.work.quiet);
        let on_progress = &|done, of| meter.show(done, of);
        Verifier { all: args.all, stop: signals.flag(), on_progress }.verify(&folder)
    })?;
    signals.check()?;
    let verified = result?;
    if folder.has_unfinished_work() {
        args.work.note("the folder also holds unfinished work, which was not checked");
    }
    if args.work.quiet {
        return Ok(());
    }
    console::print(format!(
        "{} is whole\n  {}",
        args.dir.display(),
        findings(&verified).join("\n  ")
    ))
}

fn findings(Verified { manifest, replayed }: &Verified) -> Vec<String> {
    let Replayed { file, rows, of } = *replayed;
    let files: Vec<&str> = manifest.files.keys().map(String::as_str).collect();
    let mut lines = vec![format!("checksums and row counts are right: {}", files.join(", "))];
    if file != names::PROBES {
        lines.push("no row is missing, repeated or out of order".to_owned());
    }
    if file == names::RUNS {
        lines.push(format!("the summary follows from the runs, its reals to within {TOLERANCE:e}"));
    }
    let (played, total) = (grouped(rows), counted(of, "row"));
    lines.push(format!("{played} of {total} of {file} replayed on the reference engine"));
    if rows < of {
        let limit = match file {
            names::RUNS => "",
            _ => "no runs are stored, so the other rows' statistics are unchecked; ",
        };
        lines.push(format!("{limit}--all replays every row"));
    }
    if file == names::PROBES {
        lines.push(format!("the search that led to {} was not repeated", names::THRESHOLDS));
    }
    lines
}
