//! The move that makes finished work a folder's results.
//!
//! Every step is on the disk before the next begins, so a power cut is no worse than a kill.

use std::fs;
use std::path::Path;

use super::atomic::sync_folder;
use super::foreign;
use super::lock::Locked;
use super::manifest::Manifest;
use super::names::{DATA_FILES, MANIFEST, REPORT};
use crate::error::{Context, Error, if_present};

/// The manifest of the results that are being replaced, kept until their files are gone.
const REPLACED: &str = "replaced.json";

impl Locked {
    /// Drops any unfinished work, and makes room for new.
    pub fn start_work(&self) -> Result<(), Error> {
        self.anchor().check()?;
        self.clear_work()?;
        fs::create_dir_all(self.work()).context("create", &self.work())?;
        sync_folder(self.path())
    }

    /// Makes the parts that the manifest lists, which must be on the disk, the folder's results.
    pub fn commit(&self, manifest: &Manifest) -> Result<(), Error> {
        self.write(&self.part(MANIFEST), manifest.to_json().as_bytes())?;
        self.finish_move().map(drop)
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
        if_present(fs::rename(&manifest, &replaced)).context("move", &manifest)?;
        sync_folder(self.path())?;
        // A damaged manifest cannot say which files are ours, so then none is removed.
        let old = Manifest::read(&replaced).ok().flatten().map(|old| old.files).unwrap_or_default();
        for name in old.keys().filter(|name| !moved.contains(name)) {
            self.remove(&self.file(name))?;
        }
        if foreign::is_our_report(self) {
            self.remove(&self.file(REPORT))?;
        }
        for name in waiting {
            self.move_up(name)?;
        }
        sync_folder(self.path())?;

        self.remove(&replaced)?;
        self.remove(&self.checkpoint())?;
        sync_folder(&self.work())?;
        self.move_up(MANIFEST)?;
        sync_folder(self.path())?;
        self.clear_work().map(|()| true)
    }

    /// Removes this program's own unfinished files, the checkpoint first, and nothing else.
    fn clear_work(&self) -> Result<(), Error> {
        let records = [self.checkpoint(), self.part(MANIFEST)];
        // Release 0.1.0 wrote those two through drafts of these names.
        let drafts = records.each_ref().map(|path| path.with_added_extension("draft"));
        let parts = DATA_FILES.map(|name| self.part(name));
        records.iter().chain(&drafts).chain(&parts).try_for_each(|path| self.remove(path))?;
        self.remove_empty_work();
        Ok(())
    }

    /// What a file manager has left in it does not count.
    fn remove_empty_work(&self) {
        let entries: Vec<_> = fs::read_dir(self.work()).into_iter().flatten().flatten().collect();
        if entries.iter().all(|entry| foreign::is_from_file_manager(&entry.file_name())) {
            entries.iter().for_each(|entry| drop(fs::remove_file(entry.path())));
            let _ = fs::remove_dir(self.work());
        }
    }

    fn move_up(&self, name: &str) -> Result<(), Error> {
        self.anchor().check()?;
        fs::rename(self.part(name), self.file(name)).context("write", &self.file(name))
    }

    fn remove(&self, path: &Path) -> Result<(), Error> {
        self.anchor().check()?;
        if_present(fs::remove_file(path)).context("remove", path).map(drop)
    }
}
