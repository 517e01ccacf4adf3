//! Keeps other processes out of a folder, and notices if the folder is swapped for another.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use same_file::Handle;

use super::atomic::{self, Draft};
use super::layout::Folder;
use super::names::LOCK;
use crate::error::{Context, Error, if_present};
use crate::message::Severity;
use crate::work::Task;

/// A process that only looks whether the folder is in use holds the lock for far less than this.
const PATIENCE: Duration = Duration::from_millis(200);

/// An open file, and the path at which it is meant to be.
#[derive(Clone)]
pub struct Anchor(Arc<(PathBuf, Handle)>);

impl Anchor {
    pub fn new(path: PathBuf, file: File) -> Result<Self, Error> {
        let handle = Handle::from_file(file).context("open", &path)?;
        Ok(Self(Arc::new((path, handle))))
    }

    pub fn path(&self) -> &Path {
        &self.0.0
    }

    pub fn file(&self) -> &File {
        self.0.1.as_file()
    }

    fn is_in_place(&self) -> Result<bool, Error> {
        let there = if_present(Handle::from_path(self.path())).context("read", self.path())?;
        Ok(there.as_ref() == Some(&self.0.1))
    }

    /// Fails if the path no longer leads to this file.
    pub fn check(&self) -> Result<(), Error> {
        self.is_in_place()?.then_some(()).ok_or_else(|| {
            let path = self.path().display();
            Error::incomplete(format!(
                "{path} was moved, deleted or replaced during the work, and what is there now was \
                 left alone"
            ))
            .help("a folder that was moved goes on from its last checkpoint: `run` takes its new name")
        })
    }
}

/// A folder that this process alone may change.
pub struct Locked {
    folder: Folder,
    lock: Anchor,
}

impl Folder {
    /// Creates the folder if need be, keeps every other process out of it, and clears away the
    /// drafts that killed ones left.
    pub fn lock(&self, task: &Task) -> Result<Locked, Error> {
        let (path, name, asked) = (self.file(LOCK), self.path().display(), Instant::now());
        fs::create_dir_all(self.path()).context("create", self.path())?;
        loop {
            // Windows cannot lock a file that is open only for appending.
            let file =
                File::options().read(true).write(true).create(true).truncate(false).open(&path);
            let lock = Anchor::new(path.clone(), file.context("create", &path)?)?;
            match lock.file().try_lock() {
                // The last holder removes the file, perhaps just after it was opened here.
                Ok(()) if !lock.is_in_place()? => continue,
                Ok(()) => {}
                Err(TryLockError::WouldBlock) if asked.elapsed() < PATIENCE => {
                    std::thread::sleep(PATIENCE / 20);
                    continue;
                }
                Err(TryLockError::WouldBlock) => {
                    return Err(Error::refused(format!(
                        "another zombie-sweep is working in {name}"
                    ))
                    .help("wait for it to end, or choose another folder"));
                }
                Err(TryLockError::Error(error)) => task.tell(
                    Severity::Warning,
                    format!("{name} cannot be locked ({error}), so let nothing else work in it"),
                ),
            }
            atomic::warn_if_unsynced(lock.file(), self.path(), task);
            atomic::clear_drafts(self.path());
            atomic::clear_drafts(&self.work());
            return Ok(Locked { folder: self.clone(), lock });
        }
    }

    /// Whether a process is working in it. Where there are no locks, a fresh checkpoint tells.
    pub fn is_in_use(&self) -> bool {
        match File::open(self.file(LOCK)).map(|file| file.try_lock_shared()) {
            Ok(Err(TryLockError::WouldBlock)) => true,
            Ok(Err(_)) => atomic::seconds_unchanged(&self.checkpoint()).is_some_and(|age| age < 60),
            _ => false,
        }
    }
}

impl Locked {
    /// Fails once the folder's path leads to another folder than the one that was locked.
    pub fn anchor(&self) -> &Anchor {
        &self.lock
    }

    /// Replaces a file in the folder, whole or not at all.
    pub fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), Error> {
        write_if_anchored(path, bytes, std::slice::from_ref(&self.lock))
    }
}

pub fn write_if_anchored(path: &Path, bytes: &[u8], anchors: &[Anchor]) -> Result<(), Error> {
    let check = || anchors.iter().try_for_each(Anchor::check);
    check()?;
    Draft::with_bytes(path, bytes)?.commit_if(check)
}

impl Drop for Locked {
    fn drop(&mut self) {
        // Ours is empty, so a file of that name with something in it is the user's.
        let is_empty = self.lock.file().metadata().is_ok_and(|file| file.len() == 0);
        if is_empty && self.lock.check().is_ok() {
            let _ = fs::remove_file(self.lock.path());
        }
    }
}

impl std::ops::Deref for Locked {
    type Target = Folder;

    fn deref(&self) -> &Folder {
        &self.folder
    }
}
