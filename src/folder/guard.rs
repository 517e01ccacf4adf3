//! Decides what a sweep may do with what its folder already holds.

use std::ffi::OsString;

use super::names::{DATA_FILES, MANIFEST, REPORT};
use super::{Error, Folder, Results, shards};
use crate::plan::Plan;
use crate::sweep::Shard;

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
    /// The shards that are being merged, their jobs' logs, and all else that is not named like results.
    Shards,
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
    shard: Option<Shard>,
    mode: Mode,
    company: Company,
) -> Result<Verdict, Error> {
    let is_same = |stored: &Results| plan.differences(&stored.plan).is_empty();
    let of_this_shard = |stored: Option<Results>| match stored {
        Some(stored) if stored.manifest.shard != shard => Err(other_part(&stored, shard)),
        stored => Ok(stored),
    };
    let read_unfinished = || Results::unfinished(folder).and_then(of_this_shard);
    if mode == Mode::Overwrite {
        unless_newer(Results::finished(folder))?;
        let resume = unless_newer(read_unfinished())?.filter(is_same).map(Box::new);
        return Ok(Verdict::Play { resume, extend: None });
    }

    let finished =
        match Results::finished(folder).and_then(of_this_shard).map_err(suggest_overwrite)? {
            Some(finished) if is_same(&finished) => return Ok(Verdict::Complete(finished.into())),
            finished => finished,
        };
    let unfinished = read_unfinished().map_err(suggest_overwrite)?;
    let path = folder.path().display();
    match (&finished, mode) {
        (Some(finished), Mode::Extend) => plan.check_extends(&finished.plan).map_err(|why| {
            let why = format!("the sweep in {path} cannot be extended: {why}");
            suggest_overwrite(Error::Refused(why))
        })?,
        (None, Mode::Extend) => {
            let has = if unfinished.is_some() { "only an unfinished one" } else { "none" };
            return Err(Error::Refused(format!(
                "--extend needs a complete sweep, and {path} holds {has}\n\
                 help: run the first plan to its end, without --extend"
            )));
        }
        (Some(finished), _) => {
            let help = if company == Company::Shards {
                "if it is the shards that are out of date, delete them; if it is the results, \
                 replace them with --overwrite"
            } else if unfinished.as_ref().is_some_and(is_same) {
                "this plan is under way there: give --extend or --overwrite again to go on"
            } else if plan.check_extends(&finished.plan).is_ok() {
                "choose another folder with -o, add to these results with --extend, or replace \
                 them with --overwrite"
            } else {
                "choose another folder with -o, or replace these results with --overwrite"
            };
            return Err(different(plan, finished, "the results", help));
        }
        (None, _) if unfinished.is_none() => check_vacant(folder, company)?,
        (None, _) => {}
    }
    if let Some(other) = unfinished.as_ref().filter(|unfinished| !is_same(unfinished)) {
        let help =
            "finish it with its own command, use another folder, or drop it with --overwrite";
        return Err(different(plan, other, "unfinished work", help));
    }
    Ok(Verdict::Play { resume: unfinished.map(Box::new), extend: finished.map(Box::new) })
}

/// `--overwrite` replaces whatever cannot be understood, except what a later release wrote.
pub fn unless_newer<T>(read: Result<Option<T>, Error>) -> Result<Option<T>, Error> {
    match read {
        Err(Error::Damaged { .. } | Error::Refused(_)) => Ok(None),
        read => read,
    }
}

pub fn suggest_overwrite(error: Error) -> Error {
    let advise = |why| format!("{why}\nhelp: use another folder, or start again with --overwrite");
    match error {
        Error::Damaged { path, why } => Error::Damaged { path, why: advise(why) },
        Error::Refused(why) => Error::Refused(advise(why)),
        other => other,
    }
}

pub fn different(plan: &Plan, stored: &Results, what: &str, help: &str) -> Error {
    let (path, differences) =
        (stored.path().display(), plan.differences(&stored.plan).join("\n  "));
    Error::Refused(format!(
        "{path} holds {what} of a different plan\n  {differences}\nhelp: {help}"
    ))
}

fn other_part(stored: &Results, shard: Option<Shard>) -> Error {
    let [there, here] = [stored.manifest.shard, shard]
        .map(|part| part.map_or("a whole sweep".to_owned(), |shard| format!("shard {shard}")));
    Error::Refused(format!("{} holds {there}, not {here}", stored.path().display()))
}

/// Passes if a folder with no manifest holds nothing that new results would disturb.
pub fn check_vacant(folder: &Folder, company: Company) -> Result<(), Error> {
    let is_named_like_ours =
        |name: &OsString| DATA_FILES.iter().chain(&[MANIFEST, REPORT]).any(|own| name == own);
    let in_the_way = |name: &OsString| company == Company::None || is_named_like_ours(name);
    let Some(name) = folder.entries()?.into_iter().find(in_the_way) else { return Ok(()) };
    let help = match company == Company::None && !shards::find(folder)?.is_empty() {
        true => "it holds shards, which `zombie-sweep merge` joins",
        false => {
            "use another folder, or give --overwrite, which replaces only files that are named \
             like this program's own"
        }
    };
    let (path, name) = (folder.path().display(), name.display());
    Err(Error::Refused(format!("{path} is not empty: it holds {name}\nhelp: {help}")))
}
