//! Keeps other processes out of a folder, and notices if the folder is swapped for another.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use same_file::Handle;

use super::atomic::{self, Draft};
use super::holder::{Heartbeat, Holder};
use super::layout::Folder;
use super::names::LOCK;
use crate::error::{Context, Error, if_present};
use crate::message::Severity;
use crate::work::Task;

/// A process that only looks whether the folder is in use holds the lock for far less than this.
const PATIENCE: Duration = Duration::from_millis(200);

/// An open file, and the path at which it is meant to be.
#[derive(Clone)]
pub struct Anchor {
    path: Arc<Path>,
    handle: Arc<Handle>,
}

impl Anchor {
    pub fn new(path: PathBuf, file: File) -> Result<Self, Error> {
        let handle = Handle::from_file(file).context("open", &path)?;
        Ok(Self { path: path.into(), handle: handle.into() })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn file(&self) -> &File {
        self.handle.as_file()
    }

    fn is_in_place(&self) -> Result<bool, Error> {
        let there = if_present(Handle::from_path(self.path())).context("read", self.path())?;
        Ok(there.as_ref() == Some(&*self.handle))
    }

    /// Fails if the path no longer leads to this file.
    pub fn check(&self) -> Result<(), Error> {
        if self.is_in_place()? {
            return Ok(());
        }
        let text = format!(
            "{} was moved, deleted or replaced during the work, and what is there now was left alone",
            self.path().display()
        );
        let advice = "a folder that was moved goes on from its last checkpoint";
        Err(Error::incomplete(text).help(format!("{advice}: `run` takes its new name")))
    }
}

/// A folder that this process alone may change.
pub struct Locked {
    folder: Folder,
    lock: Anchor,
    /// A lock file that already had something else in it is the user's, and is left as it is.
    is_own_file: bool,
    heartbeat: Option<Heartbeat>,
}

impl Folder {
    /// Creates the folder if need be, keeps every other process out of it, and clears away the
    /// drafts that killed ones left.
    pub fn lock(&self, task: &Task) -> Result<Locked, Error> {
        fs::create_dir_all(self.path()).context("create", self.path())?;
        let lock = loop {
            let lock = self.take_system_lock(task)?;
            let Some(holder) = Holder::read(lock.file()) else { break lock };
            if holder.is_working(lock.path(), task)? {
                return Err(self.is_taken(Some(holder)));
            }
            // If that holder has only stalled, it will find its lock file gone, and stop.
            if lock.is_in_place()? {
                if_present(atomic::remove_file(lock.path())).context("remove", lock.path())?;
            }
        };
        let is_own_file = lock.file().metadata().is_ok_and(|file| file.len() == 0);
        let mut locked = Locked { folder: self.clone(), lock, is_own_file, heartbeat: None };
        if is_own_file {
            let (file, path) = (locked.lock.file(), locked.lock.path());
            // On a full disk the work itself fails next, and says how to go on.
            if Holder::this_process(path).write(file).is_ok() {
                locked.heartbeat = Some(Heartbeat::start(file).context("write", path)?);
            }
        }
        atomic::warn_if_unsynced(locked.lock.file(), self.path(), task);
        atomic::clear_drafts(self.path());
        atomic::clear_drafts(&self.work());
        Ok(locked)
    }

    /// Opens the lock file, and locks it as far as the file system can.
    fn take_system_lock(&self, task: &Task) -> Result<Anchor, Error> {
        let (path, asked) = (self.file(LOCK), Instant::now());
        loop {
            // Windows cannot lock a file that is open only for appending.
            let mut options = File::options();
            options.read(true).write(true).create(true).truncate(false);
            let lock = Anchor::new(path.clone(), options.open(&path).context("create", &path)?)?;
            match lock.file().try_lock() {
                Ok(()) if lock.is_in_place()? => return Ok(lock),
                // The last holder has removed the file, just after it was opened here.
                Ok(()) => {}
                Err(TryLockError::WouldBlock) if asked.elapsed() < PATIENCE => {
                    std::thread::sleep(PATIENCE / 20);
                }
                Err(TryLockError::WouldBlock) => {
                    return Err(self.is_taken(Holder::read(lock.file())));
                }
                Err(TryLockError::Error(error)) => {
                    let name = self.path().display();
                    let warning = format!(
                        "{name} cannot be locked ({error}), so let nothing else work in it"
                    );
                    task.tell(Severity::Warning, warning);
                    return Ok(lock);
                }
            }
        }
    }

    fn is_taken(&self, holder: Option<Holder>) -> Error {
        let who = holder.map_or(String::new(), |holder| format!(": {holder}"));
        Error::refused(format!("another zombie-sweep is working in {}{who}", self.path().display()))
            .help("wait for it to end, or choose another folder")
    }

    /// Whether a process is working in it, on this node or on another.
    pub fn is_in_use(&self, task: &Task) -> Result<bool, Error> {
        let path = self.file(LOCK);
        let Ok(file) = File::open(&path) else { return Ok(false) };
        if let Err(TryLockError::WouldBlock) = file.try_lock_shared() {
            return Ok(true);
        }
        let holder = Holder::read(&file);
        // Watching the holder may take seconds, during which the lock must be free.
        drop(file);
        holder.map_or(Ok(false), |holder| holder.is_working(&path, task))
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

/// Replaces a file, unless one of the anchors has left its place.
pub fn write_if_anchored(path: &Path, bytes: &[u8], anchors: &[Anchor]) -> Result<(), Error> {
    let check = || anchors.iter().try_for_each(Anchor::check);
    check()?;
    Draft::with_bytes(path, bytes)?.commit_if(&check)
}

impl Drop for Locked {
    fn drop(&mut self) {
        if self.is_own_file && self.lock.check().is_ok() {
            let _ = atomic::remove_file(self.lock.path());
        }
    }
}

impl std::ops::Deref for Locked {
    type Target = Folder;

    fn deref(&self) -> &Folder {
        &self.folder
    }
}
