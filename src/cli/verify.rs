//! `verify`: checks that a results folder is whole and reproduces.

use std::path::PathBuf;

use super::console;
use super::ending::file_list;
use super::failure::Failure;
use super::monitor::Terminal;
use super::work_args::WorkArgs;
use crate::folder::names;
use crate::report::wording::{counted, grouped};
use crate::{Verified, VerifyOptions};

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
    let terminal = Terminal::new(args.work.quiet);
    let options = VerifyOptions { all: args.all };
    let verified = crate::verify(&args.dir, &options, &args.work.on(&terminal))?;
    if args.work.quiet {
        return Ok(());
    }
    let checks = checks_made(&verified).join("\n  ");
    console::print_escaped(&format!("{} is whole\n  {checks}", args.dir.display()))
}

fn checks_made(verified: &Verified) -> Vec<String> {
    let (file, files) = (verified.replayed_file, file_list(&verified.files));
    let mut lines = vec![format!("checksums and row counts are right: {files}")];
    if file != names::PROBES {
        lines.push("no row is missing, repeated or out of order".to_owned());
    }
    if file == names::RUNS {
        lines.push(format!(
            "the summary follows from the runs, its reals to within {:e}",
            Verified::TOLERANCE
        ));
    }
    let (played, total) = (grouped(verified.replayed), counted(verified.rows, "row"));
    lines.push(format!("{played} of {total} of {file} replayed on the reference engine"));
    if verified.replayed < verified.rows {
        let caveat = match file {
            names::RUNS => "",
            _ => "no runs are stored, so the other rows' statistics are unchecked; ",
        };
        lines.push(format!("{caveat}--all replays every row"));
    }
    if file == names::PROBES {
        lines.push(format!("the search that led to {} was not repeated", names::THRESHOLDS));
    }
    lines
}
