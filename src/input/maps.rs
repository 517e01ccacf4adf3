//! The value of `map`: the paths of files, or names with their pictures.

use std::path::Path;

use super::syntax::BACKSLASH;
use super::table::{parse_map, read_map};
use super::value::{Value, Written};
use crate::message::Message;
use crate::model::{Label, NamedMap};
use crate::plan::{Levels, MapList, PlanError, set_of};

/// Reads each map, in order. An empty path stands for the open square.
pub fn read(value: &Value, folder: &Path, notes: &mut Vec<Message>) -> Result<Levels, PlanError> {
    let mut list = MapList::default();
    let mut open_square = None;
    for item in value.items() {
        if let Written::Fields(pictures) = &item.written {
            for (name, picture) in pictures {
                let text = picture.text("the lines of a picture")?;
                let drawing = parse_map(&format!("the map `{name}`"), text.as_bytes(), notes);
                let added =
                    drawing.and_then(|drawing| list.add(NamedMap { name: name.clone(), drawing }));
                picture.given(added)?;
            }
            continue;
        }
        for path in paths(item.text("the path of a map")?, folder) {
            match path {
                "" => open_square = Some(Label::NONE),
                _ => {
                    drop(item.given(from_file(path, folder, notes).and_then(|map| list.add(map)))?)
                }
            }
        }
    }
    Ok(set_of(list.labels().iter().chain(open_square))?.into())
}

/// A text is a list with commas, unless a file has all of it for its name.
fn paths<'a>(text: &'a str, folder: &Path) -> Vec<&'a str> {
    if !text.is_empty() && folder.join(text).is_file() {
        return vec![text];
    }
    text.split(',').map(str::trim).collect()
}

fn from_file(path: &str, folder: &Path, notes: &mut Vec<Message>) -> Result<NamedMap, PlanError> {
    if path.trim_end().contains('\n') {
        return Err(PlanError::new("this is a picture, and not the path of one")
            .help("give the picture a name, as in map = { yard = '''...''' }"));
    }
    if path.contains(char::is_control) {
        return Err(PlanError::new(BACKSLASH).help("put the path between single quotes"));
    }
    let path = folder.join(path);
    let drawing = read_map(&path, notes)?;
    let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    Ok(NamedMap { name, drawing })
}
