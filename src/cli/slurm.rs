//! What a Slurm job's environment says about its cores and its place in an array.

use std::fs;

use super::{Failure, console};
use crate::folder::Folder;
use crate::sweep::Shard;

/// An empty file with this prefix records the array that was first submitted for a folder. A task
/// that is submitted again is an array of its own, and could not otherwise know its part.
const MARKER: &str = "slurm-array-";

fn variable(name: &str) -> Option<u64> {
    std::env::var(format!("SLURM_{name}")).ok()?.trim().parse().ok()
}

pub fn allocated_cpus() -> Option<usize> {
    let cpus = variable("CPUS_PER_TASK").or_else(|| variable("CPUS_ON_NODE"))?;
    usize::try_from(cpus).ok().filter(|&cpus| cpus > 0)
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
        let place =
            |id: u64| Some(id.checked_sub(self.first)?.checked_div(self.step)?.saturating_add(1));
        let shard = Shard::new(place(task)?, place(self.last)?)?;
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
pub struct Task {
    pub shard: Shard,
    array: Array,
}

impl Task {
    pub fn from_environment(folder: &Folder) -> Result<Self, Failure> {
        let get = |name: &str| {
            variable(&format!("ARRAY_TASK_{name}")).ok_or_else(|| Failure::refused(format!(
                "--shard slurm: SLURM_ARRAY_TASK_{name} is not set to a number\n\
                 help: submit the job with `sbatch --array=1-16`, or name the shard, as in --shard 3/16"
            )))
        };
        let task = get("ID")?;
        let submitted = Array {
            first: get("MIN")?,
            last: get("MAX")?,
            step: variable("ARRAY_TASK_STEP").unwrap_or(1),
        };

        folder.check_is_no_file()?;
        let recorded = folder.entries()?.iter().find_map(|name| Array::from_marker(name.to_str()?));
        let array = recorded.unwrap_or(submitted);
        let is_part = [submitted.first, submitted.last].iter().all(|&id| array.shard(id).is_some());
        let is_whole =
            |shard: Shard| variable("ARRAY_TASK_COUNT").is_none_or(|count| count == shard.of);
        match (array.shard(task).filter(|_| is_part), recorded) {
            (Some(shard), _) if recorded.is_some() || is_whole(shard) => Ok(Self { shard, array }),
            (_, Some(Array { first, last, step })) => Err(Failure::refused(format!(
                "--shard slurm: {} was begun by the array {first}-{last}:{step}, and this one is not part of it\n\
                 help: submit that array or some of its tasks, choose another folder with -o, \
                 or delete its shards and {}",
                folder.path().display(),
                array.marker()
            ))),
            (_, None) => Err(Failure::refused(format!(
                "--shard slurm: the array's task ids must be evenly spaced, and {} at most\n\
                 help: submit a range first, as in `--array=1-16`; after that, any of its tasks",
                Shard::MAX_COUNT
            ))),
        }
    }

    /// Records the array in the folder, for tasks that are submitted again.
    pub fn record(&self, folder: &Folder) {
        let path = folder.file(&self.array.marker());
        if !path.exists()
            && let Err(error) = fs::write(&path, "")
        {
            console::warning(format!(
                "cannot create {}: {error}\nhelp: if a task fails, submit the whole array again",
                path.display()
            ));
        }
    }
}
