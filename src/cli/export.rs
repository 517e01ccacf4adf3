//! `export`: writes results as a workbook, or as CSV files for another locale.

use std::path::PathBuf;

use super::meter::Meter;
use super::signals::Signals;
use super::{Failure, console};
use crate::export::{Dialect, Export, Format};
use crate::folder::Folder;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A results folder
    dir: PathBuf,

    /// What to write
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: To,

    /// The workbook, or the folder for the CSV files
    #[arg(short, long, value_name = "PATH")]
    output: PathBuf,

    /// For CSV, what comes between cells: ',' ';' ':' '|' or tab [default: ',']
    #[arg(long, value_name = "CHAR", value_parser = delimiter)]
    delimiter: Option<u8>,

    /// For CSV, the decimal mark: '.' or ',' [default: '.']
    #[arg(long, value_name = "CHAR", value_parser = decimal)]
    decimal: Option<u8>,

    /// Replace files that exist already
    #[arg(long)]
    overwrite: bool,

    /// Leave out the progress bar and the notes
    #[arg(short, long)]
    quiet: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum To {
    /// A workbook with a sheet for each table
    Xlsx,
    /// A folder of copies of the CSV files
    Csv,
}

const EXAMPLES: &str = "\
Examples:
  zombie-sweep export results/town --to xlsx -o town.xlsx
  zombie-sweep export results/town --to csv --delimiter ';' --decimal ',' -o town-fr";

fn delimiter(text: &str) -> Result<u8, &'static str> {
    match text.to_ascii_lowercase().as_bytes() {
        b"tab" | b"\\t" => Ok(b'\t'),
        &[byte @ (b',' | b';' | b':' | b'|' | b'\t')] => Ok(byte),
        _ => Err("use ',' ';' ':' '|' or tab, which cannot be taken for part of a cell"),
    }
}

fn decimal(text: &str) -> Result<u8, &'static str> {
    match *text.as_bytes() {
        [byte @ (b'.' | b',')] => Ok(byte),
        _ => Err("use '.' or ','"),
    }
}

impl Args {
    fn format(&self) -> Result<Format, Failure> {
        let (delimiter, decimal) = (self.delimiter.unwrap_or(b','), self.decimal.unwrap_or(b'.'));
        match self.to {
            To::Xlsx if self.delimiter.or(self.decimal).is_some() => Err(Failure::refused(
                "--delimiter and --decimal are for `--to csv`\n\
                 help: leave them out: a workbook shows its numbers in each reader's own way",
            )),
            To::Xlsx => Ok(Format::Workbook),
            To::Csv if delimiter == decimal => Err(Failure::refused(
                "a comma cannot be both the delimiter and the decimal mark\n\
                 help: give --delimiter ';' with --decimal ','",
            )),
            To::Csv => Ok(Format::Copies(Dialect { delimiter, decimal })),
        }
    }
}

pub fn run(args: Args) -> Result<(), Failure> {
    let (format, folder) = (args.format()?, Folder::new(&args.dir));
    let signals = Signals::catch()?;
    let print_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if crate::export::write_failure(panic.payload()).is_none() {
            print_panic(panic);
        }
    }));
    let meter = Meter::new("rows", args.quiet);
    let on_progress = &|done, of| meter.show(done, of);
    let (to, overwrite, stop) = (&args.output, args.overwrite, signals.flag());
    let result = Export { format, to, overwrite, stop, on_progress }.write(&folder);
    drop(meter);
    let exported = result.map_err(|error| signals.check().err().unwrap_or(error.into()))?;
    exported.warnings.iter().for_each(console::warning);
    let is_xlsx = to.extension().is_some_and(|end| end.eq_ignore_ascii_case("xlsx"));
    if matches!(args.to, To::Xlsx) && !is_xlsx {
        console::warning("a spreadsheet may not open this workbook until its name ends in .xlsx");
    }
    if folder.has_unfinished_work() {
        console::warning("these are the folder's complete results, not its unfinished work");
    }
    if !args.quiet {
        console::note(format!("{} has {}", to.display(), exported.parts.join(", ")));
    }
    Ok(())
}
