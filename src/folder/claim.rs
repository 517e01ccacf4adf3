//! Takes a folder for new results, unless it holds those very results already.

use super::atomic::{Draft, drafts_in};
use super::checksum::Condition;
use super::layout::{Folder, check_can_be_folder};
use super::lock::Locked;
use super::manifest::Manifest;
use super::names::{LOCK, MANIFEST};
use crate::error::{Error, ErrorKind};
use crate::message::{Advice, Severity};
use crate::work::Task;

/// What to do about other results that a folder holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Existing {
    /// Leave them, and refuse.
    #[default]
    Keep,
    /// Replace them. They stay until the new ones are complete.
    Overwrite,
    /// Add to them, playing only the games that they lack.
    Extend,
}

/// What a task makes of a folder when it looks at it.
pub enum Verdict<R, W> {
    /// The folder holds these results, which are the ones that were asked for.
    Complete(R),
    /// There is work to do, which can start from this.
    ToDo(W),
}

/// The verdict, once the folder has been put in order and locked if there is work to do.
pub enum Claim<R, W> {
    /// `is_new` says whether the results were moved into place only now.
    Complete {
        results: R,
        is_new: bool,
    },
    ToDo(Locked, W),
}

/// Finds the results complete, or locks the folder for work. `decide` looks at the folder and
/// changes nothing. It may be called again once the folder is locked.
pub fn claim<R, W>(
    folder: &Folder,
    existing: Existing,
    task: &Task,
    decide: impl Fn(Existing) -> Result<Verdict<R, W>, Error>,
) -> Result<Claim<R, W>, Error> {
    check_can_be_folder(&folder.work())?;
    // Looking first means that a refusal writes nothing, and a complete folder may be read-only.
    if existing != Existing::Overwrite
        && !folder.is_moving()
        && let Verdict::Complete(results) = decide(existing)?
    {
        if is_untidy(folder)
            && let Ok(locked) = folder.lock(task)
        {
            tidy(&locked, task)?;
        }
        return Ok(Claim::Complete { results, is_new: false });
    }

    let locked = folder.lock(task)?;
    let is_new = match existing {
        Existing::Overwrite => none_if_replaceable(tidy(&locked, task).map(Some))?.unwrap_or(false),
        _ => tidy(&locked, task).map_err(suggest_overwrite)?,
    };
    // The work that has just been moved into place may be the overwrite that is asked for again.
    if is_new && let Ok(Verdict::Complete(results)) = decide(Existing::Keep) {
        return Ok(Claim::Complete { results, is_new });
    }
    Ok(match decide(existing)? {
        Verdict::Complete(results) => Claim::Complete { results, is_new },
        Verdict::ToDo(work) => Claim::ToDo(locked, work),
    })
}

/// Whether a killed command or another tool has left something to put right.
fn is_untidy(folder: &Folder) -> bool {
    let has_windows_line_ends =
        |name: &str| Condition::at_a_glance(&folder.file(name)) == Ok(Condition::WindowsLineEnds);
    folder.work().exists()
        || folder.file(LOCK).exists()
        || !drafts_in(folder.path()).is_empty()
        || has_windows_line_ends(MANIFEST)
        || folder.listed_files().iter().any(|name| has_windows_line_ends(name))
}

/// Finishes a move that was cut short, and restores line ends that another tool has changed.
/// Returns whether it moved finished work into place.
pub fn tidy(folder: &Locked, task: &Task) -> Result<bool, Error> {
    let is_new = folder.finish_move()?;
    for path in [folder.file(MANIFEST), folder.checkpoint()] {
        // Whatever is damaged stays as it is, and is reported by whoever needs it.
        if let Ok(Some(manifest)) = Manifest::read(&path) {
            restore_line_ends(folder, &manifest, task)?;
        }
    }
    Ok(is_new)
}

fn restore_line_ends(folder: &Locked, manifest: &Manifest, task: &Task) -> Result<(), Error> {
    let mut restored = Vec::new();
    for (name, record) in &manifest.files {
        let path = manifest.path_of(folder, name);
        if Condition::at_a_glance(&path)? == Condition::WindowsLineEnds
            && record.check(&path, manifest.complete, task).is_ok()
        {
            let draft = Draft::new(&path)?;
            record.copy(&path, Condition::WindowsLineEnds, &mut draft.file(), task)?;
            draft.commit_if(&|| folder.anchor().check())?;
            restored.push(name.as_str());
        }
    }
    let own_path = manifest.own_path(folder);
    if manifest.complete && Condition::at_a_glance(&own_path)? == Condition::WindowsLineEnds {
        folder.write(&own_path, manifest.to_json().as_bytes())?;
        restored.push(MANIFEST);
    }
    if !restored.is_empty() {
        let note = format!("restored the line ends of {}", restored.join(", "));
        task.tell(Severity::Note, Manifest::on_line_ends(note));
    }
    Ok(())
}

/// Takes what cannot be understood to be absent, since `overwrite` replaces it. What a later
/// release wrote is still an error.
pub fn none_if_replaceable<T>(read: Result<Option<T>, Error>) -> Result<Option<T>, Error> {
    match read {
        Err(error) if is_replaceable(&error) => Ok(None),
        read => read,
    }
}

/// Adds the ways round an error that `overwrite` would get past.
pub fn suggest_overwrite(error: Error) -> Error {
    if !is_replaceable(&error) {
        return error;
    }
    error.help("choose another folder").help(Advice::set("start again", "overwrite", true))
}

fn is_replaceable(error: &Error) -> bool {
    matches!(error.kind(), ErrorKind::Damaged | ErrorKind::Refused)
}
