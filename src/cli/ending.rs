//! What `run` and `merge` do once work on a folder has ended.

use super::report::ReportArg;
use super::signals::Signals;
use super::wording::{counted, duration, grouped};
use super::work_args::WorkArgs;
use super::{Failure, console, remarks};
use crate::folder::{Ending, Error, Results};
use crate::report::overview::overview;

/// Says how to go on if the work was cut short.
pub fn unless_cut_short(
    result: Result<Ending, Error>,
    signals: &Signals,
) -> Result<Ending, Failure> {
    result.map_err(|error| match (error, signals.check()) {
        (Error::Stopped, Err(interrupted)) => {
            console::note(
                "interrupted. The work so far is saved: give the same command again to go on",
            );
            interrupted
        }
        (error @ Error::Io { action: "write", .. }, _) => Failure::failed(format!(
            "{error}\nhelp: once that is mended, the same command goes on from its last checkpoint"
        )),
        (error, _) => error.into(),
    })
}

pub fn conclude(
    ending: &Ending,
    work: &WorkArgs,
    report: &ReportArg,
    signals: &Signals,
) -> Result<(), Failure> {
    let (Ending::AlreadyComplete(results) | Ending::Finished { results, .. }) = ending;
    let is_whole = results.manifest.shard.is_none();
    // Before any printing, which a closed pipe would end.
    let is_due = matches!(ending, Ending::Finished { .. }) && is_whole;
    let write = || crate::report::write(results, signals.flag());
    let page = if is_due { report.attempt(results.path(), signals, write)? } else { None };
    if is_whole && !work.quiet {
        console::print(overview(results)?)?;
    }
    if is_whole {
        remarks::on_results(&results.plan, &results.manifest.totals)
            .iter()
            .for_each(console::warning);
    }
    let path = results.path().display();
    match *ending {
        Ending::AlreadyComplete(_) => {
            work.note(format!(
                "{path} is already complete, so nothing was changed; --overwrite plays it again"
            ));
            if is_whole && report.is_missing(results.path()) {
                work.note(format!("it has no report; `zombie-sweep report {path}` writes one"));
            }
        }
        Ending::Finished { recalled, .. } => {
            let files = results.manifest.files.keys().map(String::as_str);
            let files: Vec<&str> = files.chain(page).collect();
            work.note(format!("{}; {path} has {}", effort(results, recalled), files.join(", ")));
        }
    }
    Ok(())
}

fn effort(results: &Results, recalled: u64) -> String {
    let (games, timings) = (results.manifest.totals.games, &results.manifest.timings);
    let stored = if recalled > 0 {
        format!(" ({} of them already stored)", grouped(recalled))
    } else {
        String::new()
    };
    let threads = counted(timings.threads as u64, "thread");
    format!("{}{stored} in {} on {threads}", counted(games, "game"), duration(timings.seconds))
}
