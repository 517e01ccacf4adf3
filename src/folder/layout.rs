//! Where things lie in a results folder.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use super::atomic::parent_of;
use super::names::{CHECKPOINT, MANIFEST, UNFINISHED};
use crate::error::{Context, Error, if_present};
use crate::message::Advice;
use crate::ordering::Orderable;
use crate::sweep::Shard;

#[derive(Clone, Debug)]
pub struct Folder(PathBuf);

impl Folder {
    pub fn new(path: impl Into<PathBuf>) -> Self {
        // This drops a `/.` at the end, with which a new folder could not be created.
        Self(path.into().components().collect())
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }

    /// The folder that this one lies in.
    pub fn parent(&self) -> Self {
        match self.0.file_name() {
            Some(_) => Self::new(parent_of(&self.0)),
            None => Self::new(self.0.join("..")),
        }
    }

    /// The folder within it that holds unfinished work.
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

    /// A quick look, for when [`inspect`](Self::inspect) would tell more than is needed.
    pub fn has_unfinished_work(&self) -> bool {
        self.checkpoint().exists() || self.is_moving()
    }

    /// Whether complete work is on its way up from `unfinished/`.
    pub fn is_moving(&self) -> bool {
        self.part(MANIFEST).exists()
    }

    /// The names of all that it holds, in order.
    pub fn entries(&self) -> Result<Vec<OsString>, Error> {
        let mut names = Vec::new();
        if let Some(entries) = if_present(fs::read_dir(&self.0)).context("read", &self.0)? {
            for entry in entries {
                names.push(entry.context("read", &self.0)?.file_name());
            }
        }
        names.order();
        Ok(names)
    }

    pub fn of_shard(&self, shard: Shard) -> Self {
        Self(self.file(&shard_name(shard)))
    }

    /// The shards that have a folder under this one.
    pub fn shards(&self) -> Result<Vec<Shard>, Error> {
        Ok(self.entries()?.iter().filter_map(|name| shard_named(name.to_str()?)).collect())
    }

    /// Advice to give this folder to a task.
    pub fn advise(&self, purpose: &str, task: &'static str) -> Advice {
        Advice::task(purpose, task, &self.0)
    }
}

/// The name of a shard's folder. Its number is padded, so that the folders sort in order.
pub fn shard_name(Shard { number, of }: Shard) -> String {
    format!("shard-{number:0width$}-of-{of}", width = of.to_string().len())
}

/// The shard whose folder has exactly this name.
fn shard_named(name: &str) -> Option<Shard> {
    let (number, count) = name.strip_prefix("shard-")?.split_once("-of-")?;
    let shard = Shard::new(number.parse().ok()?, count.parse().ok()?)?;
    (shard_name(shard) == name).then_some(shard)
}

/// Passes if the path is a folder, or could be made one.
pub fn check_can_be_folder(path: &Path) -> Result<(), Error> {
    match path.ancestors().find(|path| path.exists() && !path.is_dir()) {
        Some(file) => Err(Error::refused(format!("{} is a file, not a folder", file.display()))),
        None => Ok(()),
    }
}

/// Refuses `-`, which other programs take for standard output, and a name that is empty.
pub fn check_is_no_dash(path: &Path) -> Result<(), Error> {
    if path.as_os_str().is_empty() {
        return Err(Error::input("the name to write to is empty").help("give a name"));
    }
    if path == Path::new("-") {
        return Err(Error::input("`-` does not stand for standard output here")
            .help("give a name, or ./- for that very one")
            .help("a sweep or a search can print a table with `stdout`"));
    }
    Ok(())
}
