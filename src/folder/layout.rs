//! Where things lie in a results folder.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use super::names::{CHECKPOINT, MANIFEST, UNFINISHED};
use crate::error::{Context, Error, if_present};
use crate::message::Advice;
use crate::sweep::Shard;

#[derive(Clone, Debug)]
pub struct Folder(PathBuf);

impl Folder {
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self(path.into())
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }

    pub fn work(&self) -> PathBuf {
        self.file(UNFINISHED)
    }

    /// Where a file is written until the work is complete.
    pub fn part(&self, name: &str) -> PathBuf {
        self.work().join(format!("{name}.part"))
    }

    pub fn checkpoint(&self) -> PathBuf {
        self.work().join(CHECKPOINT)
    }

    pub fn has_unfinished_work(&self) -> bool {
        self.checkpoint().exists() || self.is_moving()
    }

    /// Whether complete work is on its way up from `unfinished/`.
    pub fn is_moving(&self) -> bool {
        self.part(MANIFEST).exists()
    }

    /// The names of all that it holds, in order.
    pub fn entries(&self) -> Result<Vec<OsString>, Error> {
        let entries = if_present(fs::read_dir(&self.0)).context("read", &self.0)?;
        let names = entries.into_iter().flatten().map(|entry| Ok(entry?.file_name()));
        let mut names = names.collect::<Result<Vec<_>, _>>().context("read", &self.0)?;
        names.sort();
        Ok(names)
    }

    pub fn of_shard(&self, shard: Shard) -> Self {
        Self(self.file(&shard_name(shard)))
    }

    /// The shards that have a folder under this one.
    pub fn shards(&self) -> Result<Vec<Shard>, Error> {
        let parse = |name: &str| {
            let (number, of) = name.strip_prefix("shard-")?.split_once("-of-")?;
            Shard::new(number.parse().ok()?, of.parse().ok()?).filter(|&it| shard_name(it) == name)
        };
        Ok(self.entries()?.iter().filter_map(|name| parse(name.to_str()?)).collect())
    }

    /// Advice to give this folder to a task.
    pub fn advise(&self, purpose: &str, task: &'static str) -> Advice {
        Advice::task(purpose, task, &self.0)
    }
}

pub fn shard_name(Shard { number, of }: Shard) -> String {
    format!("shard-{number:0width$}-of-{of}", width = of.to_string().len())
}

/// Passes if the path is a folder, or could be made one.
pub fn check_can_be_folder(path: &Path) -> Result<(), Error> {
    match path.ancestors().find(|path| path.exists() && !path.is_dir()) {
        Some(file) => Err(Error::refused(format!("{} is a file, not a folder", file.display()))),
        None => Ok(()),
    }
}

/// Refuses `-`, which other programs take for standard output.
pub fn check_is_no_dash(path: &Path) -> Result<(), Error> {
    match path == Path::new("-") {
        true => Err(Error::input("`-` does not stand for standard output here")
            .help("give a name, or ./- for that very one; a sweep or a search can print a table with `stdout`")),
        false => Ok(()),
    }
}
