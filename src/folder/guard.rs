//! Decides what a sweep may do with what its folder already holds.

use super::claim::{Existing, Verdict, none_if_replaceable, suggest_overwrite};
use super::contents::Contents;
use super::layout::Folder;
use super::manifest::Manifest;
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
pub struct Reusable {
    /// The checkpoint of unfinished work on this very plan.
    pub checkpoint: Option<Manifest>,
    /// Complete results whose games need not be played again.
    pub results: Option<Results>,
}

impl SweepRequest<'_> {
    /// Looks at the folder, and changes nothing.
    pub fn decide(
        &self,
        existing: Existing,
        task: &Task,
    ) -> Result<Verdict<Results, Reusable>, Error> {
        if existing == Existing::Overwrite {
            let checkpoint = self.work_that_overwriting_keeps(task)?;
            foreign::check_maps_in_the_way(self.folder, self.plan.record())?;
            return Ok(Verdict::ToDo(Reusable { checkpoint, results: None }));
        }
        let contents = self.folder.inspect().map_err(suggest_overwrite)?;
        let finished = match self.read(contents.results(), task).map_err(suggest_overwrite)? {
            Some(finished) if self.has_plan_of(&finished) && finished.missing().is_empty() => {
                return Ok(Verdict::Complete(finished));
            }
            finished => finished,
        };
        let unfinished = self.read(contents.checkpoint(), task).map_err(suggest_overwrite)?;
        let is_under_way = unfinished.as_ref().is_some_and(|work| self.has_plan_of(work));

        let results = match finished {
            Some(finished) => self.reuse(finished, existing, is_under_way)?,
            None if existing == Existing::Extend => return Err(self.nothing_to_extend(&contents)),
            None if unfinished.is_some() || self.is_merge => None,
            None => {
                foreign::check_vacant(self.folder, task)?;
                None
            }
        };
        if !is_under_way && let Some(other_work) = &unfinished {
            return Err(different_plan(self.plan, other_work, "unfinished work")
                .help(self.folder.advise("finish it", "run"))
                .help(Advice::set("drop it", "overwrite", true)));
        }
        self.check_nothing_in_the_way(existing)?;
        Ok(Verdict::ToDo(Reusable { checkpoint: unfinished.map(|work| work.manifest), results }))
    }

    /// Passes if the sweep's files would replace none of the user's, unless asked to.
    pub(super) fn check_nothing_in_the_way(&self, existing: Existing) -> Result<(), Error> {
        foreign::check_maps_in_the_way(self.folder, self.plan.record())?;
        if existing == Existing::Overwrite {
            return Ok(());
        }
        foreign::check_in_the_way(self.folder, &derived::files_of(self.plan, self.shard))
    }

    /// Overwriting goes on with unfinished work on the same plan. Whatever else is there, it
    /// replaces, unless a later release wrote it.
    fn work_that_overwriting_keeps(&self, task: &Task) -> Result<Option<Manifest>, Error> {
        let Some(contents) = none_if_replaceable(self.folder.inspect().map(Some))? else {
            return Ok(None);
        };
        // The results are not needed, but those of a later release are refused here.
        none_if_replaceable(contents.results())?;
        let unfinished = none_if_replaceable(self.read(contents.checkpoint(), task))?;
        Ok(unfinished.filter(|work| self.has_plan_of(work)).map(|work| work.manifest))
    }

    /// The sweep that one of the folder's records describes. It must be the same shard as this.
    fn read(
        &self,
        record: Result<Option<&Manifest>, Error>,
        task: &Task,
    ) -> Result<Option<Results>, Error> {
        let Some(manifest) = record? else { return Ok(None) };
        let stored = Results::new(self.folder, manifest.clone(), Some(self.plan), task)?;
        if manifest.shard != self.shard {
            let (there, here) = (describe_part(manifest.shard), describe_part(self.shard));
            return Err(Error::refused(format!("{} holds {there}, not {here}", stored.name())));
        }
        Ok(Some(stored))
    }

    fn has_plan_of(&self, stored: &Results) -> bool {
        derived::differences(self.plan, &stored.plan).is_empty()
    }

    /// Passes if the sweep may replace these complete results, and returns them if it can reuse
    /// their games. `is_under_way` says whether the folder holds unfinished work on its plan.
    fn reuse(
        &self,
        finished: Results,
        existing: Existing,
        is_under_way: bool,
    ) -> Result<Option<Results>, Error> {
        if self.has_plan_of(&finished) {
            return Ok(Some(finished));
        }
        let extends = self.plan.check_extends(&finished.plan);
        if is_under_way && self.is_from_folder {
            // The user agreed to extend or overwrite the results when that work was begun.
            return Ok(extends.is_ok().then_some(finished));
        }
        match (existing, extends) {
            (Existing::Extend, Ok(())) => Ok(Some(finished)),
            (Existing::Extend, Err(why)) => {
                let text = format!("the sweep in {} cannot be extended: {why}", finished.name());
                Err(suggest_overwrite(Error::refused(text)))
            }
            (_, extends) => Err(self.other_results(&finished, is_under_way, extends.is_ok())),
        }
    }

    fn nothing_to_extend(&self, contents: &Contents) -> Error {
        let path = self.folder.path().display();
        let refusal = |held| {
            Error::refused(format!("`extend` needs a complete sweep, and {path} holds {held}"))
        };
        match contents {
            Contents::Unfinished(_) => {
                refusal("only an unfinished one").help(self.folder.advise("finish it", "run"))
            }
            Contents::Shards(_) => {
                refusal("only shards").help(self.folder.advise("see what they need", "show"))
            }
            _ => refusal("none").help("leave `extend` out"),
        }
    }

    fn other_results(&self, finished: &Results, is_under_way: bool, can_extend: bool) -> Error {
        let mut error = different_plan(self.plan, finished, "the results");
        if self.is_merge {
            error = error.help("if it is the shards that are out of date, delete them");
        } else if is_under_way {
            let purpose = "go on with this plan, which is under way there";
            return error.help(self.folder.advise(purpose, "run"));
        } else {
            error = error.help("choose another folder");
            // Unfinished work on a third plan would stand in the way of an extension.
            if can_extend && self.shard.is_none() && !self.folder.has_unfinished_work() {
                error = error.help(Advice::set("add to them", "extend", true));
            }
        }
        error.help(Advice::set("replace the results", "overwrite", true))
    }
}

/// The refusal of a plan that is not the stored one. `what` is what the folder holds of that.
pub fn different_plan(plan: &Plan, stored: &Results, what: &str) -> Error {
    let differences = derived::differences(plan, &stored.plan).join("\n  ");
    Error::refused(format!("{} holds {what} of a different plan\n  {differences}", stored.name()))
}

fn describe_part(shard: Option<Shard>) -> String {
    shard.map_or("a whole sweep".to_owned(), |shard| format!("shard {shard}"))
}
