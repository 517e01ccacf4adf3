//! The layout of a results folder, its lock, and the move that makes finished work its results.
//!
//! Every step is on the disk before the next begins, so a power cut is no worse than a kill.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::io::Write;
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::names::{CHECKPOINT, DATA_FILES, LOCK, MANIFEST, REPORT, UNFINISHED};
use super::{Error, Manifest};
use crate::error::{Context, if_present};

/// The manifest of the results that are being replaced, kept until their files are gone.
const REPLACED: &str = "replaced.json";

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

    /// Where a file is written until the work is complete.
    pub fn part(&self, name: &str) -> PathBuf {
        self.work().join(format!("{name}.part"))
    }

    pub fn checkpoint(&self) -> PathBuf {
        self.work().join(CHECKPOINT)
    }

    pub fn has_unfinished_work(&self) -> bool {
        self.checkpoint().exists() || self.part(MANIFEST).exists()
    }

    pub fn has_work_folder(&self) -> bool {
        self.work().exists()
    }

    /// Passes if the folder exists or could be created.
    pub fn check_is_no_file(&self) -> Result<(), Error> {
        check_can_be_folder(&self.work())
    }

    /// Whether results would replace this file, although it is not part of earlier ones.
    pub fn would_replace(&self, file: &Path) -> bool {
        let is_listed = |name: &str| {
            Manifest::read(&self.file(MANIFEST))
                .is_ok_and(|read| read.is_some_and(|old| old.files.contains_key(name)))
        };
        let is_it = |name| same_file::is_same_file(self.file(name), file).unwrap_or(false);
        DATA_FILES.into_iter().any(|name| is_it(name) && !is_listed(name))
    }

    fn work(&self) -> PathBuf {
        self.file(UNFINISHED)
    }

    /// The names of all that the folder holds, apart from the lock and unfinished work.
    pub fn entries(&self) -> Result<Vec<OsString>, Error> {
        let mut names = Vec::new();
        for entry in
            if_present(fs::read_dir(&self.0)).context("read", &self.0)?.into_iter().flatten()
        {
            names.push(entry.context("read", &self.0)?.file_name());
        }
        names.retain(|name| name != LOCK && name != UNFINISHED);
        names.sort();
        Ok(names)
    }

    /// Creates the folder if need be, and keeps every other process out of it.
    pub fn lock(&self) -> Result<Locked, Error> {
        fs::create_dir_all(&self.0).context("create", &self.0)?;
        let path = self.file(LOCK);
        loop {
            let file =
                File::options().append(true).create(true).open(&path).context("create", &path)?;
            match file.try_lock() {
                Ok(()) => {}
                Err(TryLockError::Error(error)) => return Err(error).context("lock", &path),
                Err(TryLockError::WouldBlock) => {
                    return Err(Error::Refused(format!(
                        "another zombie-sweep is working in {}\n\
                         help: wait for it to end, or choose another folder",
                        self.0.display()
                    )));
                }
            }
            // The last holder removes the file, perhaps just after it was opened here.
            let held = Handle::from_file(file).context("lock", &path)?;
            if if_present(Handle::from_path(&path)).context("lock", &path)?.as_ref() == Some(&held)
            {
                return Ok(Locked { folder: self.clone(), _held: held });
            }
        }
    }
}

/// A folder that this process alone may change.
pub struct Locked {
    folder: Folder,
    _held: Handle,
}

impl Drop for Locked {
    fn drop(&mut self) {
        // A lock file that stays behind does no harm.
        let _ = fs::remove_file(self.file(LOCK));
    }
}

impl std::ops::Deref for Locked {
    type Target = Folder;

    fn deref(&self) -> &Folder {
        &self.folder
    }
}

impl Locked {
    /// Drops any unfinished work, and makes room for new.
    pub fn start_work(&self) -> Result<(), Error> {
        self.clear_work()?;
        fs::create_dir_all(self.work()).context("create", &self.work())?;
        sync_folder(self.path())
    }

    /// Makes the parts that the manifest lists, which must be on the disk, the folder's results.
    pub fn commit(&self, manifest: &Manifest) -> Result<(), Error> {
        write_atomically(&self.part(MANIFEST), manifest.to_json().as_bytes())?;
        self.finish_move().map(drop)
    }

    /// Moves complete work up, and returns whether there was any. It can be cut short anywhere
    /// and done again. Old and new files never lie side by side, nor a manifest without its files.
    pub fn finish_move(&self) -> Result<bool, Error> {
        let Some(new) = Manifest::read(&self.part(MANIFEST))? else {
            // Only an empty one goes: that is all that the last step below can leave.
            let _ = fs::remove_dir(self.work());
            return Ok(false);
        };
        let (waiting, moved): (Vec<_>, Vec<_>) =
            new.files.keys().partition(|name| self.part(name).exists());
        if let Some(lost) = moved.iter().find(|name| !self.file(name).exists()) {
            return Err(Error::damaged(&self.part(lost), "it is missing"));
        }

        let replaced = self.work().join(REPLACED);
        if_present(fs::rename(self.file(MANIFEST), &replaced))
            .context("move", &self.file(MANIFEST))?;
        sync_folder(self.path())?;
        let old: Vec<String> = match Manifest::read(&replaced) {
            Ok(Some(old)) => old.files.into_keys().chain([REPORT.to_owned()]).collect(),
            Err(Error::Damaged { .. }) => {
                DATA_FILES.into_iter().chain([REPORT]).map(String::from).collect()
            }
            _ => Vec::new(),
        };
        for name in old.iter().filter(|name| !moved.contains(name)) {
            remove(&self.file(name))?;
        }
        for name in waiting {
            rename(&self.part(name), &self.file(name))?;
        }
        sync_folder(self.path())?;

        remove(&replaced)?;
        remove(&self.checkpoint())?;
        sync_folder(&self.work())?;
        rename(&self.part(MANIFEST), &self.file(MANIFEST))?;
        sync_folder(self.path())?;
        self.clear_work().map(|()| true)
    }

    /// Removes this program's own unfinished files, the checkpoint first, and nothing else.
    fn clear_work(&self) -> Result<(), Error> {
        let records = [self.checkpoint(), self.part(MANIFEST)];
        let drafts = records.each_ref().map(|path| draft_of(path));
        records
            .into_iter()
            .chain(drafts)
            .chain(DATA_FILES.map(|name| self.part(name)))
            .try_for_each(|path| remove(&path))?;
        let _ = fs::remove_dir(self.work());
        Ok(())
    }
}

/// Replaces a file so that it is always either the old one or the new one, whole.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let draft = draft_of(path);
    let written = File::create(&draft)
        .and_then(|mut file| file.write_all(bytes).and_then(|()| file.sync_data()));
    if written.is_err() {
        let _ = fs::remove_file(&draft);
    }
    written.context("write", path)?;
    rename(&draft, path)?;
    sync_folder(parent_of(path))
}

pub fn check_can_be_folder(path: &Path) -> Result<(), Error> {
    match path.ancestors().find(|path| path.exists() && !path.is_dir()) {
        Some(file) => Err(Error::Refused(format!("{} is a file, not a folder", file.display()))),
        None => Ok(()),
    }
}

/// The folder that a file is in, even if its path names none.
pub fn parent_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn draft_of(path: &Path) -> PathBuf {
    path.with_added_extension("draft")
}

fn rename(from: &Path, to: &Path) -> Result<(), Error> {
    fs::rename(from, to).context("write", to)
}

fn remove(path: &Path) -> Result<(), Error> {
    if_present(fs::remove_file(path)).context("remove", path).map(drop)
}

/// Puts a folder's list of names on the disk, where the system has a way to ask for that.
fn sync_folder(path: &Path) -> Result<(), Error> {
    use std::io::ErrorKind::{InvalidInput, Unsupported};
    match File::open(path).map(|folder| folder.sync_all()) {
        Ok(Err(error)) if ![InvalidInput, Unsupported].contains(&error.kind()) => {
            Err(error).context("write", path)
        }
        _ => Ok(()),
    }
}
