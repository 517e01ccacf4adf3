//! `export`: writes results as a workbook, or as CSV files for another locale.

use std::path::PathBuf;

use super::console;
use super::failure::Failure;
use super::monitor::Terminal;
use crate::{ExportFormat, ExportOptions, Work};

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
    #[arg(long, value_name = "CHAR", value_parser = character)]
    delimiter: Option<char>,

    /// For CSV, the decimal mark: '.' or ',' [default: '.']
    #[arg(long, value_name = "CHAR", value_parser = character)]
    decimal: Option<char>,

    /// If a sweep is running or interrupted, use the points that are finished
    #[arg(long)]
    partial: bool,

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

fn character(text: &str) -> Result<char, &'static str> {
    match &*text.to_ascii_lowercase() {
        "tab" | "\\t" => Ok('\t'),
        _ => text
            .parse()
            .map_err(|_| "use tab, or one character that cannot be taken for part of a cell"),
    }
}

pub fn run(args: Args) -> Result<(), Failure> {
    let Args { delimiter, decimal, overwrite, partial, .. } = args;
    let format = match args.to {
        To::Xlsx if delimiter.is_some() || decimal.is_some() => {
            return Err(Failure::refused(
                "--delimiter and --decimal are for `--to csv`\n\
                 help: leave them out: a workbook shows its numbers in each reader's own way",
            ));
        }
        To::Xlsx => ExportFormat::Workbook,
        To::Csv => ExportFormat::Csv {
            delimiter: delimiter.unwrap_or(','),
            decimal: decimal.unwrap_or('.'),
        },
    };
    let terminal = Terminal::new(args.quiet);
    let options = ExportOptions { format, output: args.output, overwrite, partial };
    let parts = crate::export(&args.dir, &options, &Work::new(&terminal))?;
    let is_xlsx = options.output.extension().is_some_and(|end| end.eq_ignore_ascii_case("xlsx"));
    if format == ExportFormat::Workbook && !is_xlsx {
        console::warning("a spreadsheet may not open this workbook until its name ends in .xlsx");
    }
    terminal.note(format!("{} has {}", options.output.display(), parts.join(", ")));
    Ok(())
}
