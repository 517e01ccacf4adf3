//! The column `map`. A cell is a path from the table's folder, or the stem of a file in the folder
//! `maps` beside the table.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use super::drawing::read_map;
use crate::input::names::quoted;
use crate::message::Message;
use crate::model::{Labels, NamedMap};
use crate::ordering::Orderable;
use crate::plan::{MapList, PlanError};

const MAPS_FOLDER: &str = "maps";

pub struct MapColumn<'a> {
    /// The table's own folder.
    folder: &'a Path,
    /// Whether this program wrote the table, so that every cell is the stem of a map.
    is_of_our_results: bool,
    /// The files of the folder `maps` by their stems, once a cell has needed them.
    files_by_stem: OnceCell<HashMap<String, Vec<PathBuf>>>,
    /// In the order in which they first appear.
    maps: MapList,
    place_by_cell: HashMap<String, u32>,
    notes: Vec<Message>,
}

impl<'a> MapColumn<'a> {
    pub fn new(folder: &'a Path, is_of_our_results: bool) -> Self {
        Self {
            folder,
            is_of_our_results,
            files_by_stem: OnceCell::new(),
            maps: MapList::default(),
            place_by_cell: HashMap::new(),
            notes: Vec::new(),
        }
    }

    pub fn has_file_for(&self, cell: &str) -> bool {
        !self.files_for(cell).is_empty()
    }

    /// Whether a cell cannot be mere free text.
    pub fn is_meant_for_a_map(&self, cell: &str) -> bool {
        self.is_of_our_results || self.has_file_for(cell)
    }

    /// The place of a cell's map among the table's maps, counted from 1.
    pub fn place_of(&mut self, cell: &str) -> Result<u32, PlanError> {
        if let Some(&place) = self.place_by_cell.get(cell) {
            return Ok(place);
        }
        let mut place = None;
        // Several files may have the stem, which is harmless if they show the same picture.
        for path in self.files_for(cell) {
            place = Some(self.add(&path)? as u32 + 1);
        }
        let place = place.ok_or_else(|| self.not_found(cell))?;
        self.place_by_cell.insert(cell.to_owned(), place);
        Ok(place)
    }

    /// The maps, and the notes on how their files were read.
    pub fn finish(self, notes: &mut Vec<Message>) -> Labels {
        notes.extend(self.notes);
        self.maps.labels()
    }

    fn files_for(&self, cell: &str) -> Vec<PathBuf> {
        let path = self.folder.join(cell);
        if !self.is_of_our_results && path.is_file() {
            return vec![path];
        }
        let files =
            self.files_by_stem.get_or_init(|| files_by_stem(&self.folder.join(MAPS_FOLDER)));
        match files.get(cell) {
            Some(files) => files.clone(),
            // A user may have put a path into a copy of our results.
            None if path.is_file() => vec![path],
            None => Vec::new(),
        }
    }

    fn add(&mut self, path: &Path) -> Result<usize, PlanError> {
        let drawing = read_map(path, &mut self.notes)?;
        self.maps.add(NamedMap { name: stem(path), drawing })
    }

    fn not_found(&self, cell: &str) -> PlanError {
        let maps = self.folder.join(MAPS_FOLDER);
        let (cell, maps) = (quoted(cell), maps.display());
        if self.is_of_our_results {
            PlanError::new(format!(
                "these results were played on the map {cell}, which {maps} lacks"
            ))
            .help("keep the table beside the folder `maps` of its results, or copy that along")
        } else {
            PlanError::new(format!(
                "`map` is {cell}, which is no file, nor the name of one in {maps}"
            ))
            .help("write a path from the table's folder, or nothing for the open square")
        }
    }
}

/// A folder that cannot be read has no files.
fn files_by_stem(folder: &Path) -> HashMap<String, Vec<PathBuf>> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    paths.order();
    let mut files: HashMap<String, Vec<PathBuf>> = HashMap::new();
    for path in paths.into_iter().filter(|path| path.is_file()) {
        files.entry(stem(&path)).or_default().push(path);
    }
    files
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
