//! Decides what a sweep may do with what its folder already holds.

use super::claim::{Existing, Verdict, suggest_overwrite, unless_newer};
use super::layout::Folder;
use super::results::Results;
use super::{derived, foreign};
use crate::error::Error;
use crate::message::Advice;
use crate::plan::Plan;
use crate::sweep::Shard;
use crate::work::Task;

/// A plan, or a shard of one, and how it is to be played into a folder.
#[derive(Clone, Copy)]
pub struct SweepRequest<'a> {
    pub folder: &'a Folder,
    pub plan: &'a Plan,
    pub shard: Option<Shard>,
    pub existing: Existing,
    /// Whether the plan was taken from the folder, so that work which is under way there goes on.
    pub is_from_folder: bool,
    /// Whether the games come from shards, which lie in the folder with their jobs' logs.
    pub is_merge: bool,
}

/// What is stored that a sweep can build on.
#[derive(Default)]
pub struct Start {
    /// Unfinished work on this very plan.
    pub resume: Option<Results>,
    /// Complete results whose games need not be played again.
    pub reuse: Option<Results>,
}

impl SweepRequest<'_> {
    pub fn decide(
        &self,
        existing: Existing,
        task: &Task,
    ) -> Result<Verdict<Results, Start>, Error> {
        let Self { folder, plan, shard, .. } = *self;
        let is_same = |stored: &Results| plan.differences(&stored.plan).is_empty();
        let read = |is_complete| match Results::read(folder, is_complete, Some(plan), task)? {
            Some(stored) if stored.manifest.shard != shard => Err(other_part(&stored, shard)),
            stored => Ok(stored),
        };
        if existing == Existing::Overwrite {
            unless_newer(read(true))?;
            let resume = unless_newer(read(false))?.filter(is_same);
            return Ok(Verdict::ToDo(Start { resume, reuse: None }));
        }

        let finished = match read(true).map_err(suggest_overwrite)? {
            Some(finished) if is_same(&finished) && finished.missing().is_empty() => {
                return Ok(Verdict::Complete(finished));
            }
            finished => finished,
        };
        let resume = read(false).map_err(suggest_overwrite)?;
        let is_under_way = resume.as_ref().is_some_and(is_same);
        let path = folder.path().display();
        let reuse = match (finished, existing) {
            (Some(finished), _) if is_same(&finished) => Some(finished),
            (Some(finished), _) if is_under_way && self.is_from_folder => {
                plan.check_extends(&finished.plan).is_ok().then_some(finished)
            }
            (Some(finished), Existing::Extend) => match plan.check_extends(&finished.plan) {
                Ok(()) => Some(finished),
                Err(why) => {
                    let why = format!("the sweep in {path} cannot be extended: {why}");
                    return Err(suggest_overwrite(Error::refused(why)));
                }
            },
            (Some(finished), _) => return Err(self.other_results(&finished, is_under_way)),
            (None, Existing::Extend) => {
                let error = |has| {
                    Error::refused(format!(
                        "`extend` needs a complete sweep, and {path} holds {has}"
                    ))
                };
                return Err(match resume {
                    Some(_) => {
                        error("only an unfinished one").help(folder.advise("finish it", "run"))
                    }
                    None => error("none").help("leave `extend` out"),
                });
            }
            (None, _) if resume.is_some() || self.is_merge => None,
            (None, _) => foreign::check_vacant(folder, task).map(|()| None)?,
        };
        if let Some(other) = resume.as_ref().filter(|_| !is_under_way) {
            return Err(different(plan, other, "unfinished work")
                .help(folder.advise("finish it", "run"))
                .help(Advice::set("drop it", "overwrite", true)));
        }
        foreign::check_in_the_way(folder, &derived::files_of(plan, shard))?;
        Ok(Verdict::ToDo(Start { resume, reuse }))
    }

    fn other_results(&self, finished: &Results, is_under_way: bool) -> Error {
        let error = different(self.plan, finished, "the results");
        let error = if self.is_merge {
            error.help("if it is the shards that are out of date, delete them")
        } else if is_under_way {
            return error
                .help(self.folder.advise("go on with this plan, which is under way there", "run"));
        } else if self.shard.is_none() && self.plan.check_extends(&finished.plan).is_ok() {
            error.help("choose another folder").help(Advice::set("add to them", "extend", true))
        } else {
            error.help("choose another folder")
        };
        error.help(Advice::set("replace the results", "overwrite", true))
    }
}

pub fn different(plan: &Plan, stored: &Results, what: &str) -> Error {
    let differences = plan.differences(&stored.plan).join("\n  ");
    Error::refused(format!(
        "{} holds {what} of a different plan\n  {differences}",
        stored.path().display()
    ))
}

fn other_part(stored: &Results, shard: Option<Shard>) -> Error {
    let [there, here] = [stored.manifest.shard, shard]
        .map(|part| part.map_or("a whole sweep".to_owned(), |shard| format!("shard {shard}")));
    Error::refused(format!("{} holds {there}, not {here}", stored.path().display()))
}
