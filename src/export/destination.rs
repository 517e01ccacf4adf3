//! Where files that a user asks for go. They are drafts, which vanish, until all are complete.

use std::fs::{self, File};
use std::io::{BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use same_file::is_same_file;

use crate::error::{Context, Error};
use crate::folder::atomic::{Draft, parent_of, sync};
use crate::folder::names::{DATA_FILES, LOCK, MANIFEST, MAPS, REPORT, UNFINISHED};
use crate::folder::{Folder, check_can_be_folder, check_is_no_dash};
use crate::message::Advice;
use crate::work::Task;

/// Files that are written together or not at all.
pub struct Destination {
    drafts: Vec<Draft>,
    /// The folders that were made for them, each after the one that holds it.
    made: Vec<PathBuf>,
}

impl Destination {
    /// Starts a draft of each file. `source` is the results folder that they are made from.
    pub fn prepare(
        source: Option<&Folder>,
        paths: &[PathBuf],
        overwrite: bool,
    ) -> Result<Self, Error> {
        let mut destination = Self { drafts: Vec::new(), made: Vec::new() };
        for path in paths {
            // A path with `..` in it can be resolved, and so checked, only once its folder exists.
            destination.make_folder(parent_of(path))?;
            check_may_write(source, path, overwrite)?;
        }
        for path in paths {
            destination.drafts.push(Draft::new(path)?);
        }
        Ok(destination)
    }

    fn make_folder(&mut self, folder: &Path) -> Result<(), Error> {
        check_can_be_folder(folder)?;
        let missing: Vec<&Path> = folder.ancestors().take_while(|path| !path.exists()).collect();
        self.made.extend(missing.into_iter().rev().map(Path::to_owned));
        fs::create_dir_all(folder).context("create", folder)
    }

    /// The draft of the file at this position among the paths.
    pub fn draft(&self, index: usize) -> &File {
        self.drafts[index].file()
    }

    pub fn commit(mut self, task: &Task) -> Result<(), Error> {
        // A full disk shows here at the latest, before any old file has been replaced.
        for draft in &self.drafts {
            sync(draft.file()).context("write", &draft.path)?;
        }
        for draft in self.drafts.drain(..) {
            draft.commit(task)?;
        }
        self.made.clear();
        Ok(())
    }
}

impl Drop for Destination {
    fn drop(&mut self) {
        self.drafts.clear();
        for folder in self.made.iter().rev() {
            // This fails, as it should, if somebody has put a file there since.
            let _ = fs::remove_dir(folder);
        }
    }
}

/// One file that a user has named.
pub struct OutputFile<'a> {
    pub path: &'a Path,
    pub overwrite: bool,
    /// How a file of this kind begins, if an earlier one may be replaced without asking.
    pub signature: Option<&'static str>,
}

impl OutputFile<'_> {
    /// Fails now if the file could not be written later, so that no work is wasted.
    pub fn check(&self) -> Result<(), Error> {
        self.prepare().map(drop)
    }

    /// Writes all of the file, or leaves what was there.
    pub fn write(
        &self,
        task: &Task,
        fill: &mut dyn FnMut(&mut dyn Write) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let destination = self.prepare()?;
        let mut writer = BufWriter::new(destination.draft(0));
        fill(&mut writer)?;
        writer.flush().context("write", self.path)?;
        drop(writer);
        destination.commit(task)
    }

    fn prepare(&self) -> Result<Destination, Error> {
        check_is_no_dash(self.path)?;
        let may_replace = self.overwrite || is_expendable(self.path, self.signature);
        Destination::prepare(None, &[self.path.to_owned()], may_replace)
    }
}

/// Whether this is an ordinary file that is empty, or that begins with the signature.
pub fn is_expendable(path: &Path, signature: Option<&str>) -> bool {
    // Opening anything else, such as a pipe, could wait for ever.
    if !path.is_file() {
        return false;
    }
    let Ok(file) = File::open(path) else { return false };
    let length = signature.map_or(1, str::len);
    let mut start = Vec::new();
    let is_read = file.take(length as u64).read_to_end(&mut start).is_ok();
    is_read && (start.is_empty() || signature.is_some_and(|it| start == it.as_bytes()))
}

fn check_may_write(source: Option<&Folder>, path: &Path, overwrite: bool) -> Result<(), Error> {
    let names_folder = path.to_string_lossy().ends_with(std::path::is_separator);
    let refuse =
        |why| Error::refused(format!("{} {why}", path.display())).help("choose another place");
    if names_folder || (path.exists() && !path.is_file()) {
        Err(refuse("is not an ordinary file"))
    } else if belongs_to_results(source, path) {
        Err(refuse("belongs to a results folder"))
    } else if !overwrite && path.symlink_metadata().is_ok() {
        Err(refuse("exists already").help(Advice::set("replace it", "overwrite", true)))
    } else {
        Ok(())
    }
}

/// Whether this is a file of the source under any name, or a place that a results folder keeps.
fn belongs_to_results(source: Option<&Folder>, path: &Path) -> bool {
    let folder = fs::canonicalize(parent_of(path)).unwrap_or_default();
    for name in DATA_FILES.into_iter().chain([MANIFEST, REPORT, LOCK, UNFINISHED]) {
        let is_link = source.is_some_and(|it| is_same_file(it.file(name), path).unwrap_or(false));
        if is_link || (path.ends_with(name) && holds_results(&folder)) {
            return true;
        }
    }
    let is_subfolder = folder.ends_with(UNFINISHED) || folder.ends_with(MAPS);
    is_subfolder && folder.parent().is_some_and(holds_results)
}

fn holds_results(path: &Path) -> bool {
    let folder = Folder::new(path);
    folder.file(MANIFEST).exists() || folder.has_unfinished_work()
}
