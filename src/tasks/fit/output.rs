//! The file that a fit writes. It is checked before any game is played.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;

use same_file::is_same_file;

use super::{FitOptions, Source, figure_columns};
use crate::error::{Context, Error};
use crate::folder::atomic::Draft;
use crate::folder::check_is_no_dash;
use crate::message::Advice;
use crate::table::encode;
use crate::work::Task;

/// Starts a draft of the file, if the options name one.
pub fn prepare(options: &FitOptions) -> Result<Option<Draft>, Error> {
    let Some(path) = &options.output else { return Ok(None) };
    check_is_no_dash(path)?;
    let refuse = |cause| Error::refused(format!("{} {cause}", path.display()));
    let is_the_table = match &options.observed {
        Source::Path(table) => is_same_file(table, path).unwrap_or(false),
        Source::Bytes { .. } => false,
    };
    if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("csv")) {
        Err(Error::input(format!("a fit writes CSV, so {} must end in .csv", path.display())))
    } else if is_the_table {
        Err(refuse("is the table of games itself").help("choose another name"))
    } else if path.exists() && !path.is_file() {
        Err(refuse("is not an ordinary file").help("choose another name"))
    } else if path.exists() && !options.overwrite && !is_result_of_a_fit(path) {
        Err(refuse("exists already").help(Advice::set("replace it", "overwrite", true)))
    } else {
        Draft::new(path).map(Some)
    }
}

pub fn commit(draft: Draft, csv: &[u8], task: &Task) -> Result<(), Error> {
    draft.file().write_all(csv).context("write", &draft.path)?;
    draft.commit(task)
}

fn is_result_of_a_fit(path: &Path) -> bool {
    const LONGEST_HEADER: u64 = 1000;
    let mut header = Vec::new();
    let read = File::open(path)
        .and_then(|file| BufReader::new(file.take(LONGEST_HEADER)).read_until(b'\n', &mut header));
    read.is_ok() && header.ends_with(&encode::header(&figure_columns()))
}
