//! The copies of its drawn maps that a folder keeps, as `maps/NAME.txt`.
//!
//! They are data files like the others: the manifest lists them with their checksums, and they are
//! written in `unfinished/` and moved up. The manifest's plan holds each picture too, so a copy
//! that was deleted can be made again.

use super::names::MAPS;
use crate::plan::Record;

/// The name in the folder, and the bytes, of the copy of each of a plan's maps.
pub fn copies(record: &Record) -> Vec<(String, Vec<u8>)> {
    record
        .maps()
        .map(|(name, drawing)| (file_name(name), drawing.to_string().into_bytes()))
        .collect()
}

/// The name in the folder of a map's copy.
pub fn file_name(map: &str) -> String {
    format!("{MAPS}/{map}.txt")
}

/// Whether a name in a manifest is that of a map's copy. No such name leads out of `maps`.
pub fn is_copy(name: &str) -> bool {
    let file = name.strip_prefix(MAPS).and_then(|rest| rest.strip_prefix('/'));
    file.is_some_and(|file| file.ends_with(".txt") && !file.contains(['/', '\\']))
}
