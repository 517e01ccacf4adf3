//! Decides what a sweep may do with what its folder already holds.

use std::ffi::OsString;

use super::names::{DATA_FILES, MANIFEST, REPORT};
use super::{Folder, Results, StoreError, shards};
use crate::plan::Plan;

/// What to do with complete results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Keep,
    Overwrite,
    Extend,
}

/// Whether a folder may hold things that this program did not put there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Company {
    None,
    /// Anything that is not named like results, such as shards and their jobs' logs.
    Harmless,
}

pub enum Verdict {
    /// The folder already holds this plan's results.
    Complete(Box<Results>),
    Play {
        /// Unfinished work on this very plan.
        resume: Option<Box<Results>>,
        /// Complete results whose games need not be played again.
        extend: Option<Box<Results>>,
    },
}

pub fn decide(
    folder: &Folder,
    plan: &Plan,
    mode: Mode,
    company: Company,
) -> Result<Verdict, StoreError> {
    let is_same = |stored: &Results| plan.differences(&stored.plan).is_empty();
    if mode == Mode::Overwrite {
        unless_newer(Results::finished(folder))?;
        let resume = unless_newer(Results::unfinished(folder))?.filter(is_same).map(Box::new);
        return Ok(Verdict::Play { resume, extend: None });
    }

    let finished = match Results::finished(folder).map_err(suggest_overwrite)? {
        Some(finished) if is_same(&finished) => return Ok(Verdict::Complete(finished.into())),
        finished => finished,
    };
    let unfinished = Results::unfinished(folder).map_err(suggest_overwrite)?;
    let path = folder.path().display();
    match (&finished, mode) {
        (Some(finished), Mode::Extend) => plan.check_extends(&finished.plan).map_err(|why| {
            StoreError::Refused(format!("the sweep in {path} cannot be extended: {why}"))
        })?,
        (None, Mode::Extend) => {
            let has = if unfinished.is_some() { "only an unfinished one" } else { "none" };
            return Err(StoreError::Refused(format!(
                "--extend needs a complete sweep, and {path} holds {has}\n\
                 help: run the first plan to its end, without --extend"
            )));
        }
        (Some(finished), _) => {
            let help = match unfinished.as_ref().is_some_and(is_same) {
                true => "this plan is under way there: give --extend or --overwrite again to go on",
                false => {
                    "choose another folder with -o, add to these results with --extend, or \
                          replace them with --overwrite"
                }
            };
            return Err(different(plan, finished, "the results", help));
        }
        (None, _) if unfinished.is_none() => check_vacant(folder, company)?,
        (None, _) => {}
    }
    if let Some(other) = unfinished.as_ref().filter(|unfinished| !is_same(unfinished)) {
        let help = "finish it with its own command, choose another folder with -o, or drop it with --overwrite";
        return Err(different(plan, other, "unfinished work", help));
    }
    Ok(Verdict::Play { resume: unfinished.map(Box::new), extend: finished.map(Box::new) })
}

/// `--overwrite` replaces whatever cannot be understood, except what a later release wrote.
pub fn unless_newer<T>(read: Result<Option<T>, StoreError>) -> Result<Option<T>, StoreError> {
    match read {
        Err(StoreError::Damaged { .. } | StoreError::Refused(_)) => Ok(None),
        read => read,
    }
}

pub fn suggest_overwrite(error: StoreError) -> StoreError {
    let advise = |why| {
        format!("{why}\nhelp: choose another folder with -o, or start again with --overwrite")
    };
    match error {
        StoreError::Damaged { path, why } => StoreError::Damaged { path, why: advise(why) },
        StoreError::Refused(why) => StoreError::Refused(advise(why)),
        other => other,
    }
}

pub fn different(plan: &Plan, stored: &Results, what: &str, help: &str) -> StoreError {
    let (path, differences) =
        (stored.path().display(), plan.differences(&stored.plan).join("\n  "));
    StoreError::Refused(format!(
        "{path} holds {what} of a different plan\n  {differences}\nhelp: {help}"
    ))
}

/// Passes if a folder with no manifest holds nothing that new results would disturb.
pub fn check_vacant(folder: &Folder, company: Company) -> Result<(), StoreError> {
    let is_named_like_ours =
        |name: &OsString| DATA_FILES.iter().chain(&[MANIFEST, REPORT]).any(|own| name == own);
    let in_the_way = |name: &OsString| company == Company::None || is_named_like_ours(name);
    let Some(name) = folder.entries()?.into_iter().find(in_the_way) else { return Ok(()) };
    let help = match company == Company::None && !shards::find(folder)?.is_empty() {
        true => "it holds shards, which `zombie-sweep merge` joins",
        false => {
            "choose another folder with -o, or give --overwrite, which replaces only files \
                  that are named like this program's own"
        }
    };
    let (path, name) = (folder.path().display(), name.display());
    Err(StoreError::Refused(format!("{path} is not empty: it holds {name}\nhelp: {help}")))
}
