//! The shards under a folder, and whether they make a whole.

use super::layout::{Folder, shard_name};
use super::manifest::Manifest;
use super::names::MANIFEST;
use super::results::Results;
use crate::error::Error;
use crate::message::Advice;
use crate::plan::{Plan, ValueSet};
use crate::sweep::Shard;
use crate::work::Task;

/// The shards of the plan that most of a folder's shards belong to.
pub struct Shards {
    pub parent: Folder,
    /// Unless no shard has got as far as its first checkpoint.
    pub plan: Option<Plan>,
    pub of: u64,
    /// Each with its manifest or, if it is unfinished, its checkpoint.
    pub members: Vec<(Shard, Manifest)>,
    /// The numbers of the shards that have no folder, and of those that are not complete.
    pub missing: Vec<u64>,
    pub unfinished: Vec<u64>,
    /// What is wrong with the shards of other plans.
    pub foreign: Vec<String>,
}

/// Shards that belong together.
struct Family {
    plan: Plan,
    of: u64,
    members: Vec<(Shard, Manifest)>,
}

impl Shards {
    pub fn gather(parent: &Folder, task: &Task) -> Result<Option<Self>, Error> {
        let found = parent.shards()?;
        let (mut families, mut unfinished, mut foreign) = (Vec::<Family>::new(), vec![], vec![]);
        for (done, &shard) in (0..).zip(&found) {
            task.advance("shards", done, found.len() as u64);
            task.check()?;
            let folder = parent.of_shard(shard);
            let is_complete = folder.file(MANIFEST).exists() && !folder.has_unfinished_work();
            // The files of a shard that is being moved into place are not where they should be.
            let read = if folder.is_moving() {
                None
            } else {
                Results::read(&folder, is_complete, None, task)?
            };
            if !is_complete || read.as_ref().is_some_and(|it| !it.missing().is_empty()) {
                unfinished.push(shard);
            }
            match read {
                Some(results) if results.manifest.shard == Some(shard) => {
                    join(&mut families, shard, results)
                }
                Some(_) => foreign
                    .push(format!("{} holds something else than its name says", shard_name(shard))),
                None => {}
            }
        }
        families.sort_by_key(|family| std::cmp::Reverse(family.members.len()));
        let Some(of) = families.first().map(|it| it.of).or(found.first().map(|shard| shard.of))
        else {
            return Ok(None);
        };
        foreign.extend(families.iter().skip(1).map(|family| family.describe_beside(&families[0])));
        let numbers = |shards: &[Shard]| {
            Vec::from_iter(shards.iter().filter(|shard| shard.of == of).map(|shard| shard.number))
        };
        let present = numbers(&found);
        let missing = (1..=of).filter(|number| present.binary_search(number).is_err()).collect();
        let (plan, members) = families.into_iter().next().map(|it| (it.plan, it.members)).unzip();
        let (members, unfinished) = (members.unwrap_or_default(), numbers(&unfinished));
        Ok(Some(Self { parent: parent.clone(), plan, of, members, missing, unfinished, foreign }))
    }

    /// What keeps them from being merged, a line for each kind.
    pub fn problems(&self) -> Vec<String> {
        let lists = [("missing", &self.missing), ("unfinished", &self.unfinished)];
        let lists = lists.into_iter().filter_map(|(kind, numbers)| {
            Some(format!("{kind}: {} of {}", ValueSet::of(numbers.iter().copied()).ok()?, self.of))
        });
        lists.chain(self.foreign.iter().map(|why| format!("foreign: {why}"))).collect()
    }

    /// The points of the series in which every shard has finished its games.
    pub fn points_done(&self) -> u64 {
        let Some(plan) = &self.plan else { return 0 };
        let mut reached = vec![0; self.of as usize];
        for (shard, manifest) in &self.members {
            let position = manifest.resume.as_ref().map_or(u64::MAX, |(at, _)| at.series);
            reached[shard.number as usize - 1] = position;
        }
        let is_done =
            |index: u64| Shard::owners(plan, index, self.of).all(|it| index < reached[it as usize]);
        let done = (0..).zip(plan.series()).filter(|&(index, _)| is_done(index));
        done.map(|(_, series)| series.limits.len() as u64).sum()
    }

    /// The next step towards the whole results.
    pub fn advice(&self) -> Advice {
        match self.missing.iter().chain(&self.unfinished).min() {
            _ if self.plan.is_none() => "start the shards again".into(),
            Some(&number) => {
                let advice = self.parent.advise("play the first that is lacking", "run");
                advice.and("shard", Shard { number, of: self.of })
            }
            None if !self.foreign.is_empty() => "move the foreign shards away".into(),
            None => self.parent.advise("join them", "merge"),
        }
    }
}

fn join(families: &mut Vec<Family>, shard: Shard, Results { plan, manifest, .. }: Results) {
    let is_kin = |it: &&mut Family| it.of == shard.of && plan.differences(&it.plan).is_empty();
    match families.iter_mut().find(is_kin) {
        Some(family) => family.members.push((shard, manifest)),
        None => families.push(Family { plan, of: shard.of, members: vec![(shard, manifest)] }),
    }
}

impl Family {
    fn describe_beside(&self, main: &Family) -> String {
        let names: Vec<_> = self.members.iter().map(|&(shard, _)| shard_name(shard)).collect();
        let mut differences = self.plan.differences(&main.plan);
        if self.of != main.of {
            differences.push(format!("shards: {} there, {} here", main.of, self.of));
        }
        let (names, other) = (names.join(", "), shard_name(main.members[0].0));
        format!("{names} (here), unlike {other} (there): {}", differences.join("; "))
    }
}
