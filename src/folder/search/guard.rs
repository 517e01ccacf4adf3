//! Decides what a search may do with what its folder already holds.

use std::collections::BTreeMap;

use super::{Search, journal};
use crate::error::Error;
use crate::folder::checksum::sha256;
use crate::folder::claim::{Existing, Verdict, none_if_replaceable, suggest_overwrite};
use crate::folder::foreign;
use crate::folder::layout::Folder;
use crate::folder::manifest::{Kind, Manifest};
use crate::folder::names::{MANIFEST, POINTS, THRESHOLDS};
use crate::model::{Label, Point};
use crate::plan::{Record, ThresholdQuestion};
use crate::sweep::threshold::FinishedSearch;
use crate::table::thresholds;
use crate::work::Task;

/// The part of this very search that an earlier start has done.
pub struct EarlierWork {
    pub checkpoint: Manifest,
    /// By their rows in `thresholds.csv`.
    pub answers: BTreeMap<usize, FinishedSearch>,
}

/// A search, and the folder that it is to be played into.
pub struct SearchRequest<'a> {
    pub folder: &'a Folder,
    pub question: &'a ThresholdQuestion,
    pub combinations: &'a [Point],
    /// Whether the question was taken from the folder, so that work which is under way there goes on.
    pub is_from_folder: bool,
}

impl SearchRequest<'_> {
    /// Whether the folder holds this very search, or may be given it.
    pub fn decide(
        &self,
        existing: Existing,
        task: &Task,
    ) -> Result<Verdict<Search, Option<EarlierWork>>, Error> {
        let folder = self.folder;
        if existing == Existing::Overwrite {
            none_if_replaceable(Manifest::read(&folder.file(MANIFEST)))?;
            return Ok(Verdict::ToDo(none_if_replaceable(self.earlier_work(task))?));
        }

        let finished = Manifest::read(&folder.file(MANIFEST)).map_err(suggest_overwrite)?;
        let earlier = self.earlier_work(task);
        let is_going_on = self.is_from_folder && matches!(earlier, Ok(Some(_)));
        if let Some(manifest) = finished.as_ref().filter(|_| !is_going_on) {
            self.check_is_this_search(manifest, task).map_err(suggest_overwrite)?;
            if manifest.missing(folder).is_empty() {
                let stored = Search::read(folder, manifest.clone(), task);
                return stored.map(Verdict::Complete).map_err(suggest_overwrite);
            }
        }
        let earlier = earlier.map_err(suggest_overwrite)?;
        if finished.is_none() && !folder.checkpoint().exists() {
            foreign::check_vacant(folder, task)?;
        }
        self.check_nothing_is_in_the_way()?;
        Ok(Verdict::ToDo(earlier))
    }

    /// Passes if writing the results would replace nothing of the user's.
    pub fn check_nothing_is_in_the_way(&self) -> Result<(), Error> {
        foreign::check_in_the_way(self.folder, &Search::files_of(self.question))?;
        foreign::check_maps_in_the_way(self.folder, &self.question.keys)
    }

    fn check_is_this_search(&self, manifest: &Manifest, task: &Task) -> Result<(), Error> {
        let folder = self.folder;
        if manifest.kind != Kind::Threshold {
            return Err(self.holds("a sweep, not a threshold search"));
        }
        let stored: ThresholdQuestion = manifest.plan_as(folder)?;
        manifest.check_files(folder, task)?;
        let has_same_combinations = if manifest.missing(folder).contains(&THRESHOLDS) {
            // The keys alone must show it. `overfull` matters only if it changes the count.
            let keys = Record { overfull: self.question.keys.overfull, ..stored.keys.clone() };
            keys == self.question.keys && manifest.counts.points == self.combinations.len() as u64
        } else {
            let mut rows = thresholds::read(&folder.file(THRESHOLDS), &stored, 0)?;
            rows.dedup_by_key(|row| row.others);
            rows.iter().map(|row| &row.others).eq(self.combinations)
        };
        self.check_is_same("a different search", &stored, has_same_combinations)
    }

    /// The answers that the folder's checkpoint has of this search. Any other work is refused.
    fn earlier_work(&self, task: &Task) -> Result<Option<EarlierWork>, Error> {
        let folder = self.folder;
        let Some(checkpoint) = Manifest::read(&folder.checkpoint())? else { return Ok(None) };
        if checkpoint.kind != Kind::Threshold {
            return Err(self.holds("an unfinished sweep"));
        }
        if !checkpoint.missing(folder).is_empty() {
            // Whoever deleted its files has given that work up.
            return Ok(None);
        }
        checkpoint.check_files(folder, task)?;
        let stored: ThresholdQuestion = checkpoint.plan_as(folder)?;
        let answers = journal::read(folder, &checkpoint, &stored)?;

        let is_in_its_place = |(index, answer): (&usize, &FinishedSearch)| {
            self.combinations.get(index / stored.aim.targets.len())
                == Some(&answer.threshold.others)
        };
        let table = self
            .question
            .keys
            .is_listed()
            .then(|| thresholds::points_csv(self.question, self.combinations));
        let has_same_table = checkpoint.files.get(POINTS).map(|file| file.sha256.clone())
            == table.as_deref().map(sha256);
        let has_same_combinations = has_same_table
            && checkpoint.counts.points == self.combinations.len() as u64
            && answers.iter().all(is_in_its_place);
        let other_work = "unfinished work of a different search";
        match self.check_is_same(other_work, &stored, has_same_combinations) {
            Ok(()) => Ok(Some(EarlierWork { checkpoint, answers })),
            // A search that has finished no answer has nothing to lose.
            Err(_) if answers.is_empty() => Ok(None),
            Err(error) => Err(error.help(folder.advise("finish it", "threshold"))),
        }
    }

    fn check_is_same(
        &self,
        what: &str,
        stored: &ThresholdQuestion,
        has_same_combinations: bool,
    ) -> Result<(), Error> {
        let mut differences = Vec::new();
        for ((name, there), (_, here)) in facts(stored).into_iter().zip(facts(self.question)) {
            if there != here {
                differences.push(format!("{name}: {there} there, {here} here"));
            }
        }
        if differences.is_empty() && stored.keys.labels.maps != self.question.keys.labels.maps {
            differences.push("a map is drawn differently".to_owned());
        }
        if differences.is_empty() && !has_same_combinations {
            differences.push("the other parameters have other values".to_owned());
        }
        match differences.is_empty() {
            true => Ok(()),
            false => Err(self.holds(&format!("{what}\n  {}", differences.join("\n  ")))),
        }
    }

    fn holds(&self, what: &str) -> Error {
        Error::refused(format!("{} holds {what}", self.folder.path().display()))
    }
}

/// What tells one question from another, apart from its combinations: each key, and its value in words.
fn facts(question: &ThresholdQuestion) -> [(&'static str, String); 11] {
    let ThresholdQuestion { aim, keys, .. } = question;
    let joined =
        |items: Vec<&str>| if items.is_empty() { "none".to_owned() } else { items.join(",") };
    let scenarios = keys.labels.scenarios.iter();
    let mut candidates: Vec<String> = [Label::NONE]
        .into_iter()
        .chain(scenarios)
        .map(|it| question.candidate_list_in(it))
        .collect();
    if candidates.iter().all(|list| *list == candidates[0]) {
        candidates.truncate(1);
    }
    [
        ("vary", aim.vary.to_string()),
        ("goal", aim.goal.name().to_owned()),
        ("target", aim.target_list()),
        ("max_runs", aim.max_runs.to_string()),
        ("within", aim.within.map_or("none".to_owned(), |width| width.to_string())),
        ("candidates", candidates.join(" and ")),
        ("first_seed", keys.first_seed.to_string()),
        ("peak", keys.peak.to_string()),
        ("columns", joined(keys.columns().iter().map(|parameter| parameter.name()).collect())),
        ("scenarios", joined(keys.labels.scenarios.names().collect())),
        ("maps", joined(keys.labels.maps.names().collect())),
    ]
}
