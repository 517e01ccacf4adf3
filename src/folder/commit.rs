//! The move that makes finished work a folder's results.
//!
//! Every step is on the disk before the next begins, so a power cut is no worse than a kill.

use std::fs;
use std::path::Path;

use super::atomic::{self, paths_in, sync_folder};
use super::lock::Locked;
use super::manifest::Manifest;
use super::names::{DATA_FILES, MANIFEST, MAPS, REPORT};
use super::{foreign, maps};
use crate::error::{Context, Error, if_present};

/// The manifest of the results that are being replaced, kept until their files are gone.
const REPLACED: &str = "replaced.json";

impl Locked {
    /// Drops any unfinished work, and creates an empty folder for new work.
    pub fn start_work(&self) -> Result<(), Error> {
        self.anchor().check()?;
        self.clear_work()?;
        fs::create_dir_all(self.work()).context("create", &self.work())?;
        sync_folder(self.path())
    }

    /// Makes the parts that the manifest lists, which must be on the disk, the folder's results.
    pub fn commit(&self, manifest: &Manifest) -> Result<(), Error> {
        if lists_maps(manifest) {
            self.sync_copies_of_maps()?;
        }
        self.write(&self.part(MANIFEST), manifest.to_json().as_bytes())?;
        self.finish_move()?;
        Ok(())
    }

    /// Puts the names of the maps' parts on the disk, before a record counts on them.
    pub fn sync_copies_of_maps(&self) -> Result<(), Error> {
        sync_folder(&self.work().join(MAPS))
    }

    /// Moves complete work up, and returns whether there was any. It can be cut short anywhere
    /// and done again. Old and new files never lie side by side, nor a manifest without its files.
    pub fn finish_move(&self) -> Result<bool, Error> {
        let Some(new) = Manifest::read(&self.part(MANIFEST))? else {
            // The last step below may have been cut short.
            self.remove_empty_work();
            return Ok(false);
        };
        let (waiting, moved): (Vec<_>, Vec<_>) =
            new.files.keys().partition(|name| self.part(name).exists());
        if let Some(lost) = moved.iter().find(|name| !self.file(name).exists()) {
            return Err(Error::damaged(&self.part(lost), "it is missing"));
        }

        let (manifest, replaced) = (self.file(MANIFEST), self.work().join(REPLACED));
        self.anchor().check()?;
        if_present(atomic::rename(&manifest, &replaced)).context("move", &manifest)?;
        sync_folder(self.path())?;
        self.remove_old_results(&replaced, &moved)?;
        if lists_maps(&new) {
            fs::create_dir_all(self.file(MAPS)).context("create", &self.file(MAPS))?;
        }
        for name in waiting {
            self.move_up(name)?;
        }
        sync_folder(&self.file(MAPS))?;
        sync_folder(self.path())?;

        self.remove(&replaced)?;
        self.remove(&self.checkpoint())?;
        sync_folder(&self.work())?;
        self.move_up(MANIFEST)?;
        sync_folder(self.path())?;
        self.clear_work()?;
        Ok(true)
    }

    /// Removes the files that an old manifest lists, and our report. The files that have been
    /// `moved` up already are new ones under the same names, and stay.
    fn remove_old_results(&self, old_manifest: &Path, moved: &[&String]) -> Result<(), Error> {
        // A damaged manifest cannot say which files are ours, so then none is removed.
        if let Ok(Some(old)) = Manifest::read(old_manifest) {
            for name in old.files.keys().filter(|name| !moved.contains(name)) {
                self.remove(&self.file(name))?;
            }
            if lists_maps(&old) {
                // This fails, as it should, if the folder holds anything else.
                let _ = fs::remove_dir(self.file(MAPS));
            }
        }
        if foreign::is_our_report(self) {
            self.remove(&self.file(REPORT))?;
        }
        Ok(())
    }

    /// Removes this program's own unfinished files, the checkpoint first, and nothing else.
    fn clear_work(&self) -> Result<(), Error> {
        let records = [self.checkpoint(), self.part(MANIFEST)];
        let mut own_files = records.to_vec();
        // Release 0.1.0 wrote those two through drafts of these names.
        own_files.extend(records.map(|path| path.with_added_extension("draft")));
        own_files.extend(DATA_FILES.map(|name| self.part(name)));
        let is_part = |path: &Path| path.to_string_lossy().ends_with(".txt.part");
        own_files.extend(paths_in(&self.work().join(MAPS)).into_iter().filter(|it| is_part(it)));
        for path in own_files {
            self.remove(&path)?;
        }
        self.remove_empty_work();
        Ok(())
    }

    fn remove_empty_work(&self) {
        remove_if_empty(&self.work().join(MAPS));
        remove_if_empty(&self.work());
    }

    fn move_up(&self, name: &str) -> Result<(), Error> {
        self.anchor().check()?;
        atomic::rename(&self.part(name), &self.file(name)).context("write", &self.file(name))
    }

    fn remove(&self, path: &Path) -> Result<(), Error> {
        self.anchor().check()?;
        if_present(atomic::remove_file(path)).context("remove", path)?;
        Ok(())
    }
}

fn lists_maps(manifest: &Manifest) -> bool {
    manifest.files.keys().any(|name| maps::is_copy(name))
}

/// Removes a folder that holds nothing but what a file manager has left. A failure does no harm.
fn remove_if_empty(folder: &Path) {
    let paths = paths_in(folder);
    let is_litter = |path: &Path| path.file_name().is_some_and(foreign::is_from_file_manager);
    if folder.is_dir() && paths.iter().all(|path| is_litter(path)) {
        for path in paths {
            let _ = fs::remove_file(path);
        }
        let _ = fs::remove_dir(folder);
    }
}
