//! Writes results in a form that spreadsheets open.

use std::path::{Path, PathBuf};

use crate::error::Error;
use crate::export::Export;
use crate::folder::{Folder, Opened, check_is_no_dash};
use crate::message::{Advice, Severity};
use crate::work::Work;

/// What an export is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ExportFormat {
    /// An xlsx workbook, with a sheet for each table and one of charts.
    Workbook,
    /// A folder of copies of the CSV files for another locale, with the drawn maps.
    Csv {
        /// What comes between cells: `,`, `;`, `:`, `|` or a tab.
        delimiter: char,
        /// The decimal mark: `.` or `,`.
        decimal: char,
    },
}

impl ExportFormat {
    fn check(self) -> Result<(), Error> {
        let Self::Csv { delimiter, decimal } = self else { return Ok(()) };
        if !",;:|\t".contains(delimiter) {
            let error = Error::input(format!(
                "the delimiter {delimiter:?} could be taken for part of a cell"
            ));
            Err(error.help("use ',' ';' ':' '|' or tab"))
        } else if !".,".contains(decimal) {
            Err(Error::input(format!("{decimal:?} is no decimal mark")).help("use '.' or ','"))
        } else if delimiter == decimal {
            let error = Error::input("a comma cannot be both the delimiter and the decimal mark");
            Err(error.help(Advice::set("keep the decimal comma", "delimiter", ';')))
        } else {
            Ok(())
        }
    }
}

/// How to [`export`] results.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ExportOptions {
    /// What to write.
    pub format: ExportFormat,
    /// The workbook, or the folder for the CSV files.
    pub output: PathBuf,
    /// Replace files that exist already.
    pub overwrite: bool,
    /// If a sweep is running or interrupted, use its finished points, and mark them as partial.
    pub partial: bool,
}

impl ExportOptions {
    /// Options that replace no file, and that need complete results.
    pub fn new(format: ExportFormat, output: impl Into<PathBuf>) -> Self {
        Self { format, output: output.into(), overwrite: false, partial: false }
    }
}

/// Writes all of an export or none of it, and returns the names of its sheets or files.
pub fn export(folder: &Path, options: &ExportOptions, work: &Work) -> Result<Vec<String>, Error> {
    let ExportOptions { format, ref output, overwrite, partial } = *options;
    check_is_no_dash(output)?;
    format.check()?;
    let folder = &Folder::new(folder);
    work.run(|task| {
        let opened =
            folder.open(partial, task).map_err(|error| folder.offer_partial(partial, error))?;
        let (manifest, sweep) = match &opened {
            Opened::Sweep(results) => (&results.manifest, Some(results)),
            Opened::Search(manifest) => (manifest, None),
        };
        let export = Export { folder, manifest, sweep, to: output, overwrite, task };
        let exported = match format {
            ExportFormat::Workbook => export.workbook(),
            ExportFormat::Csv { delimiter, decimal } => {
                export.copies(delimiter as u8, decimal as u8)
            }
        }?;
        for warning in exported.warnings {
            task.tell(Severity::Warning, warning);
        }
        Ok(exported.parts)
    })
}
