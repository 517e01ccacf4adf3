//! Writes a folder's `report.html`.

use std::fs;
use std::path::{Path, PathBuf};

use crate::error::{Context, Error, ErrorKind};
use crate::folder::atomic::Draft;
use crate::folder::names::REPORT;
use crate::folder::{Folder, Locked, Opened, Search, foreign};
use crate::input;
use crate::message::{Message, Severity};
use crate::plan::{Metric, Plan};
use crate::report::{page, search_page};
use crate::work::{Task, Work};

/// How to write a [`report`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReportOptions {
    /// If a sweep is running or interrupted, use its finished points, and say so in the page.
    pub partial: bool,
    /// The outcome or the counter that a sweep's page leads with, instead of the plan's own
    /// `metric`. Nothing is played again, and no other file changes.
    pub metric: Option<String>,
}

/// The metric that a user has named, or else the plan's own.
pub(super) fn chosen_metric(plan: &Plan, name: Option<&str>) -> Result<Metric, Error> {
    match name {
        Some(name) => Ok(input::metric(name, plan.record())?),
        None => Ok(plan.record().metric()),
    }
}

/// Writes the page of a sweep or a threshold search into its folder, and returns its path.
/// A file of that name that this program did not write is kept under another.
pub fn report(folder: &Path, options: &ReportOptions, work: &Work) -> Result<PathBuf, Error> {
    let folder = &Folder::new(folder);
    work.run(|task| {
        let manifest = folder.manifest(options.partial, task);
        let is_complete =
            manifest.map_err(|error| folder.offer_partial(options.partial, error))?.complete;
        // A sweep that is under way holds the lock, or may want it at any moment.
        let locked = is_complete.then(|| folder.lock(task)).transpose()?;
        let opened = folder.open(options.partial, task)?;
        task.begin("writing the report");
        let page = match opened {
            Opened::Sweep(mut results) => {
                let metric = chosen_metric(&results.plan, options.metric.as_deref())?;
                results.plan = results.plan.with_metric(metric);
                page(&results, task.stop)
            }
            Opened::Search(_) if options.metric.is_some() => Err(Error::input(
                "`metric` is for a sweep: the page of a search is about the search's own goal",
            )),
            Opened::Search(manifest) => search_page(&Search::read(folder, manifest, task)?),
        }?;
        let draft = Draft::with_bytes(&folder.file(REPORT), page.as_bytes())?;
        if is_in_the_way(folder) {
            set_aside(folder, task)?;
        }
        match locked {
            Some(locked) => draft.commit_if(&|| locked.anchor().check()),
            // A sweep that has ended meanwhile writes a page of its own.
            None => draft.commit_if(&|| match folder.checkpoint().exists() {
                true => Ok(()),
                false => Err(Error::incomplete("the sweep ended while its page was being made")
                    .help(folder.advise("report on all of it", "report"))),
            }),
        }
    })?;
    Ok(folder.file(REPORT))
}

/// Whether something that this program did not write has the report's name.
fn is_in_the_way(folder: &Folder) -> bool {
    folder.file(REPORT).symlink_metadata().is_ok() && !foreign::is_our_report(folder)
}

fn set_aside(folder: &Folder, task: &Task) -> Result<(), Error> {
    let mut names = (1..).map(|number| folder.file(&format!("report-{number}.html")));
    let from = folder.file(REPORT);
    let to = names.find(|name| name.symlink_metadata().is_err()).unwrap_or_default();
    fs::rename(&from, &to).context("move", &from)?;
    let note =
        format!("the {REPORT} that was there is not this program's, and is now {}", to.display());
    task.tell(Severity::Note, note);
    Ok(())
}

/// Writes the page beside results that are safe by now, so that a failure is only a warning.
pub fn write_beside(
    folder: &Folder,
    locked: Option<&Locked>,
    overwrite: bool,
    task: &Task,
    page: &dyn Fn() -> Result<String, Error>,
) -> Result<(), Error> {
    let write = |locked: &Locked| {
        if !overwrite && is_in_the_way(folder) {
            return Err(Error::refused(format!(
                "the {REPORT} that is there is not this program's"
            )));
        }
        task.begin("writing the report");
        locked.write(&folder.file(REPORT), page()?.as_bytes())
    };
    let written = match locked {
        Some(locked) => write(locked),
        None => folder.lock(task).and_then(|locked| write(&locked)),
    };
    let Err(error) = written else { return Ok(()) };
    let text = format!("the results are complete, but have no report: {}", error.message().text);
    let advice = folder.advise("write it", "report");
    if error.kind() == ErrorKind::Cancelled {
        return Err(Error::new(ErrorKind::Cancelled, text).help(advice));
    }
    task.tell(Severity::Warning, Message::new(text).help(advice));
    Ok(())
}
