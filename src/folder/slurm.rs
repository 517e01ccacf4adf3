//! What a Slurm job's environment says about its part of a job array.

use std::fs;

use super::layout::Folder;
use crate::error::Error;
use crate::message::{Message, Severity};
use crate::sweep::Shard;
use crate::work::Task;

/// An empty file with this prefix records the array that was first submitted for a folder. A task
/// that is submitted again is an array of its own, and could not otherwise know its part.
const MARKER: &str = "slurm-array-";

const BY_HAND: &str = "or give `shard` the part to play, such as 3/16";

fn variable(name: &str) -> Option<u64> {
    std::env::var(format!("SLURM_{name}")).ok()?.trim().parse().ok()
}

fn required_variable(name: &str) -> Result<u64, Error> {
    variable(name).ok_or_else(|| {
        Error::input(format!("SLURM_{name} is not set to a number"))
            .help("submit the job with `sbatch --array=1-16`")
            .help(BY_HAND)
    })
}

/// The task ids `first`, `first + step`, ... `last`.
#[derive(Clone, Copy, PartialEq)]
struct Array {
    first: u64,
    last: u64,
    step: u64,
}

impl Array {
    /// The shard of one of its tasks.
    fn shard(self, task: u64) -> Option<Shard> {
        let shard = Shard::new(self.place_of(task)?, self.place_of(self.last)?)?;
        (task - self.first).is_multiple_of(self.step).then_some(shard)
    }

    /// Where an id stands in the array, counted from 1.
    fn place_of(self, id: u64) -> Option<u64> {
        Some(id.checked_sub(self.first)?.checked_div(self.step)?.saturating_add(1))
    }

    fn marker(self) -> String {
        format!("{MARKER}{}-{}-{}", self.first, self.last, self.step)
    }

    fn from_marker(name: &str) -> Option<Self> {
        let mut numbers = name.strip_prefix(MARKER)?.split('-');
        let mut next = || numbers.next()?.parse().ok();
        Some(Self { first: next()?, last: next()?, step: next()? })
    }
}

/// This task's part of the sweep.
pub struct ArrayTask {
    pub shard: Shard,
    array: Array,
}

impl ArrayTask {
    pub fn of_this_job(folder: &Folder) -> Result<Self, Error> {
        let id = required_variable("ARRAY_TASK_ID")?;
        let first = required_variable("ARRAY_TASK_MIN")?;
        let last = required_variable("ARRAY_TASK_MAX")?;
        let count = variable("ARRAY_TASK_COUNT");

        let entries = folder.entries()?;
        if let Some(array) = entries.iter().find_map(|name| Array::from_marker(name.to_str()?)) {
            return match (array.shard(first), array.shard(id), array.shard(last)) {
                (Some(_), Some(shard), Some(_)) => Ok(Self { shard, array }),
                _ => Err(not_part_of(array, folder)),
            };
        }

        // A list such as 0,4,8,12 arrives with a step of 1, so its count tells the true step.
        let spacing = |count: u64| last.checked_sub(first)?.checked_div(count.checked_sub(1)?);
        let step = count.and_then(spacing).or(variable("ARRAY_TASK_STEP")).unwrap_or(1);
        let array = Array { first, last, step };
        match (array.shard(id), array.shard(last)) {
            (Some(shard), Some(_)) if count.is_none_or(|count| count == shard.of) => {
                Ok(Self { shard, array })
            }
            _ => {
                let most = Shard::MAX_COUNT;
                let text =
                    format!("the array's task ids must be evenly spaced, and {most} at most");
                let range = "submit a range first, as in `sbatch --array=1-16`";
                Err(Error::input(text).help(format!("{range}; after that, any of its tasks")))
            }
        }
    }

    /// Records the array in the folder, for tasks that are submitted again.
    pub fn record(&self, folder: &Folder, task: &Task) {
        let path = folder.file(&self.array.marker());
        if !path.exists()
            && let Err(error) = fs::write(&path, "")
        {
            let warning = Message::new(format!("cannot create {}: {error}", path.display()));
            task.tell(
                Severity::Warning,
                warning.help("if a task fails, submit the whole array again"),
            );
        }
    }
}

fn not_part_of(recorded: Array, folder: &Folder) -> Error {
    let (Array { first, last, step }, path) = (recorded, folder.path().display());
    let marker = recorded.marker();
    Error::refused(format!(
        "{path} was begun by the array {first}-{last}:{step}, and this one is not part of it"
    ))
    .help(format!("submit that array or some of its tasks, or delete its shards and {marker}"))
    .help(BY_HAND)
}
