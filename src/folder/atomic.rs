//! Files that are replaced whole or not at all, and putting them on the disk.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use tempfile::NamedTempFile;

use crate::error::{Context, Error};
use crate::message::Severity;
use crate::work::Task;

/// A draft's name has random letters between these two, and no user's file is named like that.
const DRAFT_PREFIX: &str = ".zombie-sweep-";
const DRAFT_SUFFIX: &str = ".draft";
/// How long another program may keep a file from being renamed or removed.
const LONGEST_REFUSAL: Duration = Duration::from_secs(5);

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
            let mut builder = tempfile::Builder::new();
            builder.prefix(DRAFT_PREFIX).suffix(DRAFT_SUFFIX);
            let file = builder.make_in(folder, create).context("write", path)?;
            // The lock tells other processes that the draft is alive. If one of them has cleared
            // it away before it was locked, another is made.
            if file.as_file().lock().is_err() || file.path().exists() {
                return Ok(Self { path: path.to_owned(), file });
            }
        }
    }

    pub fn with_bytes(path: &Path, bytes: &[u8]) -> Result<Self, Error> {
        let draft = Self::new(path)?;
        draft.file().write_all(bytes).context("write", path)?;
        Ok(draft)
    }

    pub fn file(&self) -> &File {
        self.file.as_file()
    }

    /// Puts the file on the disk, and then in its place if `may_replace` passes.
    pub fn commit_if(mut self, may_replace: &dyn Fn() -> Result<(), Error>) -> Result<(), Error> {
        sync(self.file()).context("write", &self.path)?;
        may_replace()?;
        // Unlike `persist`, this also works on Windows while somebody reads the old file.
        rename(self.file.path(), &self.path).context("write", &self.path)?;
        self.file.disable_cleanup(true);
        sync_folder(parent_of(&self.path))
    }

    /// As [`commit_if`](Self::commit_if), for a file that is in no locked folder.
    pub fn commit(self, task: &Task) -> Result<(), Error> {
        warn_if_unsynced(self.file(), &self.path, task);
        self.commit_if(&|| Ok(()))
    }
}

/// Renames a file, and outwaits a program that has it or its new name open.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    retry_while_refused(&|| fs::rename(from, to))
}

/// Removes a file, and outwaits a program that has it open.
pub fn remove_file(path: &Path) -> io::Result<()> {
    retry_while_refused(&|| fs::remove_file(path))
}

/// On Windows, a virus scanner or any reader makes such a step fail for a moment.
fn retry_while_refused(step: &dyn Fn() -> io::Result<()>) -> io::Result<()> {
    let (started, mut pause) = (Instant::now(), Duration::from_millis(5));
    loop {
        match step() {
            Err(error) if is_refusal(&error) && started.elapsed() < LONGEST_REFUSAL => {
                std::thread::sleep(pause);
                pause = (2 * pause).min(Duration::from_millis(200));
            }
            result => return result,
        }
    }
}

fn is_refusal(error: &io::Error) -> bool {
    use io::ErrorKind::{ExecutableFileBusy, PermissionDenied, ResourceBusy};

    // These are ERROR_SHARING_VIOLATION and ERROR_LOCK_VIOLATION, which have no kind.
    let is_in_use_on_windows = cfg!(windows) && matches!(error.raw_os_error(), Some(32 | 33));
    is_in_use_on_windows
        || matches!(error.kind(), PermissionDenied | ResourceBusy | ExecutableFileBusy)
}

/// The paths of all that a folder holds, or none if it cannot be read.
pub fn paths_in(folder: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(folder) else { return Vec::new() };
    entries.filter_map(Result::ok).map(|entry| entry.path()).collect()
}

pub fn drafts_in(folder: &Path) -> Vec<PathBuf> {
    let mut paths = paths_in(folder);
    paths.retain(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        name.starts_with(DRAFT_PREFIX) && name.ends_with(DRAFT_SUFFIX)
    });
    paths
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
    let modified = path.metadata().ok()?.modified().ok()?;
    Some(modified.elapsed().unwrap_or_default().as_secs())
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

/// Puts a folder's list of names on the disk. Windows cannot open a folder, and needs no sync.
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
