//! Writes a folder's `report.html`.

use std::path::{Path, PathBuf};

use super::open::{Opened, manifest_of, open};
use crate::error::{Error, ErrorKind};
use crate::folder::atomic::Draft;
use crate::folder::names::REPORT;
use crate::folder::{Folder, Locked, foreign};
use crate::message::{Message, Severity};
use crate::report::{page, search_page};
use crate::work::{Task, Work};

/// How to write a [`report`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReportOptions {
    /// If a sweep is running or interrupted, use its finished points, and say so in the page.
    pub partial: bool,
    /// Replace a `report.html` that this program did not write.
    pub overwrite: bool,
}

/// Writes the page of a sweep or a threshold search into its folder, and returns its path.
pub fn report(folder: &Path, options: &ReportOptions, work: &Work) -> Result<PathBuf, Error> {
    let folder = &Folder::new(folder);
    work.run(|task| {
        let is_complete = manifest_of(folder, options.partial, task)?.complete;
        // A sweep that is under way holds the lock, or may want it at any moment.
        let locked = is_complete.then(|| folder.lock(task)).transpose()?;
        write(folder, locked.as_ref(), options.overwrite, task, &|| {
            let opened = open(folder.path(), options.partial, task)?;
            task.begin("writing the report");
            match opened {
                Opened::Sweep(results) => page(&results, task.stop),
                Opened::Search(search) => search_page(&search),
            }
        })
    })?;
    Ok(folder.file(REPORT))
}

type Page<'a> = dyn Fn() -> Result<String, Error> + 'a;

fn write(
    folder: &Folder,
    locked: Option<&Locked>,
    overwrite: bool,
    task: &Task,
    page: &Page,
) -> Result<(), Error> {
    let path = folder.file(REPORT);
    if !overwrite && path.symlink_metadata().is_ok() && !foreign::is_our_report(folder) {
        return Err(foreign::in_the_way(&path));
    }
    task.begin("writing the report");
    let page = page()?;
    match locked {
        Some(locked) => locked.write(&path, page.as_bytes()),
        None => Draft::with_bytes(&path, page.as_bytes())?.commit(task),
    }
}

/// Writes the page beside results that are safe by now, so that a failure is only a warning.
pub fn write_beside(
    folder: &Folder,
    locked: Option<&Locked>,
    overwrite: bool,
    task: &Task,
    page: &Page,
) -> Result<(), Error> {
    let written = match locked {
        Some(_) => write(folder, locked, overwrite, task, page),
        None => folder.lock(task).and_then(|it| write(folder, Some(&it), overwrite, task, page)),
    };
    let Err(error) = written else { return Ok(()) };
    let text = format!("the results are complete, but have no report: {}", error.message().text);
    let advice = folder.advise("write it", "report");
    match error.kind() {
        ErrorKind::Cancelled => return Err(Error::new(ErrorKind::Cancelled, text).help(advice)),
        ErrorKind::Refused => {
            task.tell(Severity::Warning, Message::new(text).help(advice.and("overwrite", true)))
        }
        _ => task.tell(Severity::Warning, Message::new(text).help(advice)),
    }
    Ok(())
}
