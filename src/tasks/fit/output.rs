//! The file that a fit writes.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use same_file::is_same_file;

use super::{FitOptions, Source, figure_columns};
use crate::error::Error;
use crate::export::OutputFile;
use crate::table::encode;

/// The file that the options name, if any. It is checked now, before any game is played.
pub fn file(options: &FitOptions) -> Result<Option<OutputFile<'_>>, Error> {
    let Some(path) = &options.output else { return Ok(None) };
    if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("csv")) {
        return Err(Error::input(format!(
            "a fit writes CSV, so {} must end in .csv",
            path.display()
        )));
    }
    if let Source::Path(table) = &options.observed
        && path.is_file()
        && table.is_file()
        && is_same_file(table, path).unwrap_or(false)
    {
        return Err(Error::refused(format!("{} is the table of games itself", path.display()))
            .help("choose another name"));
    }
    let overwrite = options.overwrite || is_result_of_a_fit(path);
    let file = OutputFile { path, overwrite, signature: None };
    file.check()?;
    Ok(Some(file))
}

/// Such a file has no fixed start, but its header always ends in the same columns.
fn is_result_of_a_fit(path: &Path) -> bool {
    const LONGEST_HEADER: u64 = 1000;
    let mut header = Vec::new();
    let mut read_header =
        |file: File| BufReader::new(file.take(LONGEST_HEADER)).read_until(b'\n', &mut header);
    path.is_file()
        && File::open(path).and_then(&mut read_header).is_ok()
        && header.ends_with(&encode::header(&figure_columns()))
}
