//! Files that are replaced whole or not at all, and putting them on the disk.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::error::{Context, Error};
use crate::message::Severity;
use crate::work::Task;

/// A draft's name is these two with random letters between, which no user's file is named.
const DRAFT: [&str; 2] = [".zombie-sweep-", ".draft"];

/// A file that is being written beside its final place. It vanishes unless it is committed.
pub struct Draft {
    pub path: PathBuf,
    file: NamedTempFile,
}

impl Draft {
    /// Starts a draft, and clears away those that killed commands left in the same folder.
    pub fn new(path: &Path) -> Result<Self, Error> {
        let folder = parent_of(path);
        clear_drafts(folder);
        loop {
            // Unlike a temporary file, one made this way has ordinary permissions.
            let create = |path: &Path| File::create_new(path);
            let file =
                tempfile::Builder::new().prefix(DRAFT[0]).suffix(DRAFT[1]).make_in(folder, create);
            let file = file.context("write", path)?;
            // The lock tells others that the draft is alive, unless one of them was quicker.
            if file.as_file().lock().is_err() || file.path().exists() {
                return Ok(Self { path: path.to_owned(), file });
            }
        }
    }

    pub fn with_bytes(path: &Path, bytes: &[u8]) -> Result<Self, Error> {
        let draft = Self::new(path)?;
        draft.file().write_all(bytes).context("write", path).map(|()| draft)
    }

    pub fn file(&self) -> &File {
        self.file.as_file()
    }

    /// Puts the file on the disk, and then in its place if `may_replace` passes.
    pub fn commit_if(
        mut self,
        may_replace: impl FnOnce() -> Result<(), Error>,
    ) -> Result<(), Error> {
        sync(self.file()).context("write", &self.path)?;
        may_replace()?;
        // Unlike `persist`, this also works on Windows while somebody reads the old file.
        fs::rename(self.file.path(), &self.path).context("write", &self.path)?;
        self.file.disable_cleanup(true);
        sync_folder(parent_of(&self.path))
    }

    /// As [`commit_if`](Self::commit_if), for a file that is in no locked folder.
    pub fn commit(self, task: &Task) -> Result<(), Error> {
        warn_if_unsynced(self.file(), &self.path, task);
        self.commit_if(|| Ok(()))
    }
}

pub fn drafts_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let is_draft = |name: &str| name.starts_with(DRAFT[0]) && name.ends_with(DRAFT[1]);
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter(move |it| it.file_name().to_str().is_some_and(is_draft)).map(|it| it.path())
}

/// Removes the drafts that nobody is writing. Without locks, those are the ones a day old.
pub fn clear_drafts(folder: &Path) {
    for path in drafts_in(folder) {
        let Ok(file) = File::options().write(true).open(&path) else { continue };
        let is_abandoned = match file.try_lock() {
            Ok(()) => true,
            Err(fs::TryLockError::WouldBlock) => false,
            Err(fs::TryLockError::Error(_)) => seconds_unchanged(&path) > Some(24 * 3600),
        };
        if is_abandoned {
            let _ = fs::remove_file(path);
        }
    }
}

pub fn seconds_unchanged(path: &Path) -> Option<u64> {
    Some(path.metadata().and_then(|it| it.modified()).ok()?.elapsed().unwrap_or_default().as_secs())
}

/// Puts a file on the disk, where the file system has a way to ask for that.
pub fn sync(file: &File) -> io::Result<()> {
    file.sync_data().or_else(unless_unsupported)
}

pub fn warn_if_unsynced(file: &File, path: &Path, task: &Task) {
    if let Some(error) = file.sync_data().err().filter(is_unsupported) {
        let path = path.display();
        let warning = format!("{path} cannot be synced ({error}), so a power cut could damage it");
        task.tell(Severity::Warning, warning);
    }
}

/// The same for a folder's list of names. Windows cannot open a folder, and needs no such step.
pub fn sync_folder(path: &Path) -> Result<(), Error> {
    let Ok(folder) = File::open(path) else { return Ok(()) };
    folder.sync_all().or_else(unless_unsupported).context("write", path)
}

fn unless_unsupported(error: io::Error) -> io::Result<()> {
    if is_unsupported(&error) { Ok(()) } else { Err(error) }
}

fn is_unsupported(error: &io::Error) -> bool {
    // The standard library gives these no kind: ENOTTY and ENOTSUP on macOS, and
    // ERROR_INVALID_FUNCTION and ERROR_NOT_SUPPORTED on Windows.
    let codes: &[i32] = match std::env::consts::OS {
        "macos" => &[25, 45],
        "windows" => &[1, 50],
        _ => &[],
    };
    matches!(error.kind(), io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput)
        || error.raw_os_error().is_some_and(|code| codes.contains(&code))
}

/// The folder that a file is in, even if its path names none.
pub fn parent_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
