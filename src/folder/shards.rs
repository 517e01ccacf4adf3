//! The shards under a folder, and whether they make a whole.

use std::cmp::Reverse;

use super::contents::Contents;
use super::derived;
use super::layout::{Folder, shard_name};
use super::manifest::Manifest;
use super::results::Results;
use crate::error::Error;
use crate::message::Advice;
use crate::ordering::Orderable;
use crate::plan::{Plan, ValueSet};
use crate::sweep::Shard;
use crate::work::Task;

/// The shards of the plan that most of a folder's shards belong to.
pub struct Shards {
    pub parent: Folder,
    /// The plan is not known until some shard has got as far as its first checkpoint.
    pub plan: Option<Plan>,
    /// How many shards the plan is cut into.
    pub count: u64,
    /// Each shard that has begun, with its manifest or, if it is unfinished, its checkpoint.
    pub members: Vec<(Shard, Manifest)>,
    /// The numbers of the shards that have no folder.
    pub missing: Vec<u64>,
    /// The numbers of the shards that have a folder, but are not complete.
    pub unfinished: Vec<u64>,
    /// What is wrong with the shards of other plans.
    pub foreign: Vec<String>,
}

/// Shards that have the same plan, and cut it into as many parts.
struct Group {
    plan: Plan,
    count: u64,
    members: Vec<(Shard, Manifest)>,
}

impl Shards {
    /// The shards under a folder, if there are any, whatever else it holds.
    pub fn gather(parent: &Folder, task: &Task) -> Result<Option<Self>, Error> {
        let found = parent.shards()?;
        if found.is_empty() { Ok(None) } else { Self::read(parent, &found, task).map(Some) }
    }

    /// Reads the folders of these shards, of which there must be one or more.
    pub fn read(parent: &Folder, found: &[Shard], task: &Task) -> Result<Self, Error> {
        let (mut groups, mut unfinished, mut foreign) = (Vec::new(), Vec::new(), Vec::new());
        for (done, &shard) in (0..).zip(found) {
            task.advance("shards", done, found.len() as u64);
            task.check()?;
            let Some(results) = read_shard(&parent.of_shard(shard), task)? else {
                unfinished.push(shard);
                continue;
            };
            if results.is_partial() || !results.missing().is_empty() {
                unfinished.push(shard);
            }
            if results.manifest.shard == Some(shard) {
                add_to_its_group(&mut groups, shard, results);
            } else {
                let name = shard_name(shard);
                foreign.push(format!("{name} holds something else than its name says"));
            }
        }

        groups.order_by_key(|group| Reverse(group.members.len()));
        let mut groups = groups.into_iter();
        let (plan, count, members) = match groups.next() {
            Some(largest) => {
                foreign.extend(groups.map(|group| group.describe_beside(&largest)));
                (Some(largest.plan), largest.count, largest.members)
            }
            None => (None, found[0].of, Vec::new()),
        };
        let numbers = |shards: &[Shard]| -> Vec<u64> {
            shards.iter().filter(|shard| shard.of == count).map(|shard| shard.number).collect()
        };
        let present = numbers(found);
        let missing = (1..=count).filter(|number| present.binary_search(number).is_err()).collect();
        let unfinished = numbers(&unfinished);
        Ok(Self { parent: parent.clone(), plan, count, members, missing, unfinished, foreign })
    }

    /// What keeps them from being merged, a line for each kind.
    pub fn problems(&self) -> Vec<String> {
        let mut problems = Vec::new();
        for (kind, numbers) in [("missing", &self.missing), ("unfinished", &self.unfinished)] {
            // A set cannot be empty, so a kind of which there is no shard gets no line.
            if let Ok(numbers) = ValueSet::of(numbers.iter().copied()) {
                problems.push(format!("{kind}: {numbers} of {}", self.count));
            }
        }
        problems.extend(self.foreign.iter().map(|why| format!("foreign: {why}")));
        problems
    }

    /// The points of the series in which every shard has finished its games.
    pub fn points_done(&self, task: &Task) -> Result<u64, Error> {
        let Some(plan) = &self.plan else { return Ok(0) };
        let mut series_done = vec![0; self.count as usize];
        for (shard, manifest) in &self.members {
            series_done[shard.number as usize - 1] = match &manifest.resume {
                Some((position, _)) => position.series,
                None => u64::MAX,
            };
        }
        let mut points = 0;
        for (index, series) in (0..).zip(plan.series()) {
            task.check()?;
            let mut owners = Shard::owners(plan, index, self.count);
            if owners.all(|owner| index < series_done[owner as usize]) {
                points += series.limits.len() as u64;
            }
        }
        Ok(points)
    }

    /// The next step towards the whole results.
    pub fn advice(&self) -> Advice {
        if self.plan.is_none() {
            return "start the shards again".into();
        }
        // A foreign shard may lie where one of the plan's own would be played.
        if !self.foreign.is_empty() {
            return "move the foreign shards away".into();
        }
        let Some(&number) = self.missing.iter().chain(&self.unfinished).min() else {
            return self.parent.advise("join them", "merge");
        };
        let advice = self.parent.advise("play the first that is lacking", "run");
        advice.and("shard", Shard { number, of: self.count })
    }
}

/// The work that is under way in a shard's folder, or else its complete results.
fn read_shard(folder: &Folder, task: &Task) -> Result<Option<Results>, Error> {
    let manifest = match folder.inspect()? {
        Contents::Complete(manifest) | Contents::Unfinished(manifest) => manifest,
        Contents::Replacing { checkpoint, .. } => checkpoint?,
        // The files of a shard that is being moved into place cannot be read yet.
        Contents::Moving(_) => return Ok(None),
        Contents::NoFolder | Contents::NoResults | Contents::Shards(_) => return Ok(None),
    };
    Results::new(folder, manifest, None, task).map(Some)
}

fn add_to_its_group(groups: &mut Vec<Group>, shard: Shard, results: Results) {
    let Results { plan, manifest, .. } = results;
    let is_its_own = |group: &&mut Group| {
        group.count == shard.of && derived::differences(&plan, &group.plan).is_empty()
    };
    match groups.iter_mut().find(is_its_own) {
        Some(group) => group.members.push((shard, manifest)),
        None => groups.push(Group { plan, count: shard.of, members: vec![(shard, manifest)] }),
    }
}

impl Group {
    fn describe_beside(&self, largest: &Group) -> String {
        let names: Vec<_> = self.members.iter().map(|&(shard, _)| shard_name(shard)).collect();
        let mut differences = derived::differences(&self.plan, &largest.plan);
        if self.count != largest.count {
            differences.push(format!("shards: {} there, {} here", largest.count, self.count));
        }
        let (names, other) = (names.join(", "), shard_name(largest.members[0].0));
        format!("{names} (here), unlike {other} (there): {}", differences.join("; "))
    }
}
