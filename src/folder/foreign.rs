//! Files in a results folder that this program did not write. None is ever lost unasked.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use same_file::{Handle, is_same_file};

use super::layout::{Folder, check_can_be_folder};
use super::manifest::Manifest;
use super::maps;
use super::names::{DATA_FILES, MANIFEST, MAPS, REPORT, UNFINISHED};
use super::shards::Shards;
use crate::error::{Error, ErrorKind};
use crate::message::{Advice, Severity};
use crate::plan::Record;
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
    if name.as_encoded_bytes().starts_with(b".") || is_from_file_manager(name) {
        return true;
    }
    let is_log = matches!(path.extension().and_then(OsStr::to_str), Some("log" | "out" | "err"));
    let Ok(metadata) = path.metadata() else { return false };
    metadata.is_file() && (metadata.len() == 0 || is_log || is_our_output(path))
}

/// Whether this process's standard output or standard error goes to the file.
fn is_our_output(path: &Path) -> bool {
    let Ok(file) = Handle::from_path(path) else { return false };
    [Handle::stdout(), Handle::stderr()].iter().flatten().any(|own| *own == file)
}

/// Passes if a folder with no results seems meant for them, and is not a user's other folder.
pub fn check_vacant(folder: &Folder, task: &Task) -> Result<(), Error> {
    let path = folder.path().display();
    if let Some(shards) = Shards::gather(folder, task)? {
        let error = Error::refused(format!("{path} is not empty: it holds shards"));
        return Err(error.help(shards.advice()));
    }
    for name in folder.entries()? {
        if name != UNFINISHED && !is_stray(&folder.path().join(&name)) {
            let purpose = "use it, replacing only files named like the results";
            return Err(Error::refused(format!(
                "{path} is not empty: it holds {}",
                name.display()
            ))
            .help("choose another folder")
            .help(Advice::set(purpose, "overwrite", true)));
        }
    }
    Ok(())
}

impl Folder {
    /// The files that the folder's manifest says are ours. A damaged manifest vouches for none.
    pub(super) fn listed_files(&self) -> BTreeSet<String> {
        match Manifest::read(&self.file(MANIFEST)) {
            Ok(Some(manifest)) => manifest.files.into_keys().collect(),
            Ok(None) | Err(_) => BTreeSet::new(),
        }
    }
}

/// Those of these files that are there, although the folder's manifest does not list them.
fn unlisted<'a>(folder: &Folder, names: &[&'a str]) -> Vec<&'a str> {
    let listed = folder.listed_files();
    let is_there = |name| folder.file(name).symlink_metadata().is_ok();
    names.iter().copied().filter(|&name| is_there(name) && !listed.contains(name)).collect()
}

/// Passes if writing these files would replace nothing of the user's.
pub fn check_in_the_way(folder: &Folder, names: &[&str]) -> Result<(), Error> {
    let Some(name) = unlisted(folder, names).first().copied() else { return Ok(()) };
    let replace = Advice::set("replace it", "overwrite", true);
    Err(in_the_way(&folder.file(name)).help("move it").help(replace))
}

/// Passes if the copies of a plan's maps would replace nothing of the user's. Not even `overwrite`
/// does that: a file in a folder called `maps` is most likely the only original of a drawing.
pub fn check_maps_in_the_way(folder: &Folder, record: &Record) -> Result<(), Error> {
    let copies = maps::copies(record);
    if copies.is_empty() {
        return Ok(());
    }
    check_can_be_folder(&folder.file(MAPS))?;
    // Beside a damaged manifest, a file that has the very bytes of a copy is taken to be one.
    let has_damaged_manifest = Manifest::read(&folder.file(MANIFEST))
        .is_err_and(|error| error.kind() == ErrorKind::Damaged);
    let listed = folder.listed_files();
    for (name, bytes) in &copies {
        let path = folder.file(name);
        let is_ours = listed.contains(name)
            || (has_damaged_manifest && fs::read(&path).is_ok_and(|found| found == *bytes));
        if !is_ours && path.symlink_metadata().is_ok() {
            return Err(in_the_way(&path).help("move it, or choose another folder"));
        }
    }
    Ok(())
}

fn in_the_way(path: &Path) -> Error {
    let why = "no manifest says that this program wrote it";
    Error::refused(format!("{} is in the way, and {why}", path.display()))
}

/// Refuses, even with `overwrite`, to put results over the very table that they come from.
pub fn spare_table(folder: &Folder, table: Option<&str>) -> Result<(), Error> {
    let Some(table) = table else { return Ok(()) };
    let is_the_table = |name: &&str| is_same_file(folder.file(name), table).unwrap_or(false);
    match unlisted(folder, &DATA_FILES).iter().any(is_the_table) {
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
