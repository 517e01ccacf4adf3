//! What a Slurm job's environment says about its part of a job array.

use std::fs;

use crate::error::Error;
use crate::folder::Folder;
use crate::message::{Advice, Message, Severity};
use crate::sweep::Shard;
use crate::work::Task;

/// An empty file with this prefix records the array that was first submitted for a folder. A task
/// that is submitted again is an array of its own, and could not otherwise know its part.
const MARKER: &str = "slurm-array-";

fn variable(name: &str) -> Option<u64> {
    std::env::var(format!("SLURM_{name}")).ok()?.trim().parse().ok()
}

/// The task ids `first`, `first + step`, ... `last`.
#[derive(Clone, Copy, PartialEq)]
struct Array {
    first: u64,
    last: u64,
    step: u64,
}

impl Array {
    fn shard(self, task: u64) -> Option<Shard> {
        let number =
            |id: u64| Some(id.checked_sub(self.first)?.checked_div(self.step)?.saturating_add(1));
        let shard = Shard::new(number(task)?, number(self.last)?)?;
        (task - self.first).is_multiple_of(self.step).then_some(shard)
    }

    fn marker(self) -> String {
        format!("{MARKER}{}-{}-{}", self.first, self.last, self.step)
    }

    fn from_marker(name: &str) -> Option<Self> {
        let mut numbers = name.strip_prefix(MARKER)?.split('-').map(|number| number.parse().ok());
        Some(Self { first: numbers.next()??, last: numbers.next()??, step: numbers.next()?? })
    }
}

/// This task's part of the sweep.
pub struct ArrayTask {
    pub shard: Shard,
    array: Array,
}

impl ArrayTask {
    pub fn of_this_job(folder: &Folder) -> Result<Self, Error> {
        let by_hand = || Advice::set("name the shard yourself", "shard", "K/N");
        let get = |name: &str| {
            variable(&format!("ARRAY_TASK_{name}")).ok_or_else(|| {
                Error::input(format!("SLURM_ARRAY_TASK_{name} is not set to a number"))
                    .help("submit the job with `sbatch --array=1-16`")
                    .help(by_hand())
            })
        };
        let (id, first, last) = (get("ID")?, get("MIN")?, get("MAX")?);
        let count = variable("ARRAY_TASK_COUNT");
        // A list such as 0,4,8,12 arrives with a step of 1, so its count tells the true step.
        let step =
            count.and_then(|count| last.checked_sub(first)?.checked_div(count.checked_sub(1)?));
        let submitted =
            Array { first, last, step: step.or(variable("ARRAY_TASK_STEP")).unwrap_or(1) };

        let recorded = folder.entries()?.iter().find_map(|name| Array::from_marker(name.to_str()?));
        let array = recorded.unwrap_or(submitted);
        let is_part = [first, last].iter().all(|&end| array.shard(end).is_some());
        let is_whole = |shard: Shard| count.is_none_or(|count| count == shard.of);
        match (array.shard(id).filter(|_| is_part), recorded) {
            (Some(shard), _) if recorded.is_some() || is_whole(shard) => Ok(Self { shard, array }),
            (_, Some(Array { first, last, step })) => Err(Error::refused(format!(
                "{} was begun by the array {first}-{last}:{step}, and this one is not part of it",
                folder.path().display()
            ))
            .help(format!(
                "submit that array or some of its tasks, or delete its shards and {}",
                array.marker()
            ))
            .help(by_hand())),
            (_, None) => Err(Error::input(format!(
                "the array's task ids must be evenly spaced, and {} at most",
                Shard::MAX_COUNT
            ))
            .help(
                "submit a range first, as in `sbatch --array=1-16`; after that, any of its tasks",
            )),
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
