//! Where an export goes. Its files are drafts, which vanish, until all of them are complete.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use same_file::is_same_file;

use crate::error::{Context, Error};
use crate::folder::atomic::{Draft, parent_of, sync};
use crate::folder::names::{DATA_FILES, LOCK, MANIFEST, REPORT, UNFINISHED};
use crate::folder::{Folder, check_can_be_folder};
use crate::message::Advice;
use crate::work::Task;

pub struct Destination {
    drafts: Vec<Draft>,
    /// The folders that were made for them, the innermost first.
    made: Vec<PathBuf>,
}

impl Destination {
    /// Starts a draft of each file. They must all be in one folder.
    pub fn prepare(source: &Folder, paths: &[PathBuf], overwrite: bool) -> Result<Self, Error> {
        let folder = paths.first().map_or(Path::new("."), |path| parent_of(path));
        check_can_be_folder(folder)?;
        let missing = folder.ancestors().take_while(|path| !path.exists());
        let mut destination =
            Self { drafts: Vec::new(), made: missing.map(Path::to_owned).collect() };
        // Only once the folder is there can a path with `..` in it be told for what it is.
        fs::create_dir_all(folder).context("create", folder)?;
        paths.iter().try_for_each(|path| check_may_write(source, path, overwrite))?;
        destination.drafts = paths.iter().map(|path| Draft::new(path)).collect::<Result<_, _>>()?;
        Ok(destination)
    }

    /// Each file's final path, and its draft.
    pub fn drafts(&self) -> impl Iterator<Item = (&Path, &File)> {
        self.drafts.iter().map(|draft| (draft.path.as_path(), draft.file()))
    }

    pub fn commit(mut self, task: &Task) -> Result<(), Error> {
        self.drafts().try_for_each(|(path, file)| sync(file).context("write", path))?;
        self.drafts.drain(..).try_for_each(|draft| draft.commit(task))?;
        self.made.clear();
        Ok(())
    }
}

impl Drop for Destination {
    fn drop(&mut self) {
        self.drafts.clear();
        // Only empty ones go.
        self.made.iter().for_each(|folder| drop(fs::remove_dir(folder)));
    }
}

fn check_may_write(source: &Folder, path: &Path, overwrite: bool) -> Result<(), Error> {
    let names_folder = path.to_string_lossy().ends_with(std::path::is_separator);
    let refuse =
        |why| Error::refused(format!("{} {why}", path.display())).help("choose another place");
    if names_folder || path.exists() && !path.is_file() {
        Err(refuse("is not an ordinary file"))
    } else if belongs_to_results(source, path) {
        Err(refuse("belongs to a results folder"))
    } else if !overwrite && path.symlink_metadata().is_ok() {
        Err(refuse("exists already").help(Advice::set("replace it", "overwrite", true)))
    } else {
        Ok(())
    }
}

/// Whether this is a file of the source by any name, or a name that any results folder keeps.
fn belongs_to_results(source: &Folder, path: &Path) -> bool {
    let is_ours = |folder: &Path| {
        let folder = Folder::new(folder);
        folder.file(MANIFEST).exists() || folder.has_unfinished_work()
    };
    let folder = fs::canonicalize(parent_of(path)).unwrap_or_default();
    let is_kept = |name: &str| {
        is_same_file(source.file(name), path).unwrap_or(false)
            || path.ends_with(name) && is_ours(&folder)
    };
    DATA_FILES.into_iter().chain([MANIFEST, REPORT, LOCK, UNFINISHED]).any(is_kept)
        || folder.ends_with(UNFINISHED) && folder.parent().is_some_and(is_ours)
}
