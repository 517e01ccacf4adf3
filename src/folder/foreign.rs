//! Files in a results folder that this program did not write. None is ever lost unasked.

use std::ffi::OsStr;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use same_file::{Handle, is_same_file};

use super::layout::Folder;
use super::manifest::Manifest;
use super::names::{DATA_FILES, MANIFEST, REPORT, UNFINISHED};
use super::shards::Shards;
use crate::error::Error;
use crate::message::{Advice, Severity};
use crate::work::Task;

/// The footer of every report, since the first release, starts like this.
const REPORT_FOOTER: &[u8] = b">Results of zombie-sweep ";

pub fn is_from_file_manager(name: &OsStr) -> bool {
    let name = name.to_string_lossy().to_lowercase();
    [".ds_store", "thumbs.db", "desktop.ini"].contains(&&*name) || name.starts_with("._")
}

/// Whether a file shows nothing about what its folder is for: it is hidden, empty or a log.
fn is_stray(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    let is_log =
        path.extension().is_some_and(|end| ["log", "out", "err"].iter().any(|it| end == *it));
    let is_our_output = || {
        let own = [Handle::stdout(), Handle::stderr()];
        Handle::from_path(path).is_ok_and(|file| own.iter().flatten().any(|own| *own == file))
    };
    name.as_encoded_bytes().starts_with(b".")
        || is_from_file_manager(name)
        || path
            .metadata()
            .is_ok_and(|it| it.is_file() && (it.len() == 0 || is_log || is_our_output()))
}

/// Passes if a folder with no results seems meant for them, and is not a user's other folder.
pub fn check_vacant(folder: &Folder, task: &Task) -> Result<(), Error> {
    let path = folder.path().display();
    if let Some(shards) = Shards::gather(folder, task)? {
        let error = Error::refused(format!("{path} is not empty: it holds shards"));
        return Err(error.help(shards.advice()));
    }
    let mut entries = folder.entries()?.into_iter();
    match entries.find(|name| name != UNFINISHED && !is_stray(&folder.path().join(name))) {
        Some(name) => {
            Err(Error::refused(format!("{path} is not empty: it holds {}", name.display()))
                .help("choose another folder")
                .help(Advice::set(
                    "use it, replacing only files named like the results",
                    "overwrite",
                    true,
                )))
        }
        None => Ok(()),
    }
}

/// Those of these files that are there, although the folder's manifest does not list them.
fn unlisted<'a>(folder: &Folder, names: &[&'a str]) -> Vec<&'a str> {
    let listed = Manifest::read(&folder.file(MANIFEST)).ok().flatten().map(|old| old.files);
    let is_listed = |name| listed.as_ref().is_some_and(|listed| listed.contains_key(name));
    let is_there = |name| folder.file(name).symlink_metadata().is_ok();
    names.iter().copied().filter(|&name| is_there(name) && !is_listed(name)).collect()
}

/// Passes if writing these files would replace nothing of the user's.
pub fn check_in_the_way(folder: &Folder, names: &[&str]) -> Result<(), Error> {
    let Some(name) = unlisted(folder, names).first().copied() else { return Ok(()) };
    let path = folder.file(name);
    Err(Error::refused(format!(
        "{} is in the way, and no manifest says that this program wrote it",
        path.display()
    ))
    .help("move it")
    .help(Advice::set("replace it", "overwrite", true)))
}

/// Refuses, even with `overwrite`, to put results over the very table that they come from.
pub fn spare_table(folder: &Folder, table: Option<&str>) -> Result<(), Error> {
    let Some(table) = table else { return Ok(()) };
    let is_it = |name: &&str| is_same_file(folder.file(name), table).unwrap_or(false);
    match unlisted(folder, &DATA_FILES).iter().any(is_it) {
        true => Err(Error::refused(format!("the results would replace the table {table}"))
            .help("move it, or choose another folder")),
        false => Ok(()),
    }
}

/// Warns of files that could be taken for part of the results that were just written.
pub fn warn_of_lookalikes(folder: &Folder, task: &Task) {
    for name in unlisted(folder, &DATA_FILES) {
        let path = folder.file(name);
        task.tell(Severity::Warning, format!("{} is not part of these results", path.display()));
    }
}

/// No manifest lists the report, so it is told by what it holds.
pub fn is_our_report(folder: &Folder) -> bool {
    let mut page = Vec::new();
    let read =
        File::open(folder.file(REPORT)).and_then(|it| it.take(1 << 26).read_to_end(&mut page));
    read.is_ok() && memchr::memmem::find(&page, REPORT_FOOTER).is_some()
}
