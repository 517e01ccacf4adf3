//! A plan's drawn maps, as the outlines of small pictures in the page.

use serde::Serialize;

use crate::model::{Drawing, Kind, Mark};
use crate::plan::Record;

/// A page shows the first so many maps.
const MOST_MAPS: usize = 48;

#[derive(Default, Serialize)]
pub struct MapPictures {
    pictures: Vec<MapPicture>,
    /// How many maps are not shown.
    left_out: usize,
    /// What the colours stand for, of those that occur.
    key: Vec<Look>,
}

#[derive(Serialize)]
struct MapPicture {
    name: &'static str,
    side: u32,
    layers: Vec<Layer>,
}

/// All the cells of one mark.
#[derive(Serialize)]
struct Layer {
    look: Look,
    /// An SVG path, in which a cell is one unit wide and the first row is at the top.
    path: String,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
struct Look {
    meaning: &'static str,
    colour: &'static str,
}

/// People have the colours of the figures, and their zones have paler ones.
const LOOKS: [(Mark, &str, &str); 7] = [
    (Mark::Wall, "wall", "#3d444d"),
    (Mark::Person(Kind::Zombie), "zombie", "#d55e00"),
    (Mark::Person(Kind::Victim), "victim", "#0072b2"),
    (Mark::Person(Kind::Hunter), "hunter", "#e69f00"),
    (Mark::Zone(Kind::Zombie), "where zombies start", "#f2c1a6"),
    (Mark::Zone(Kind::Victim), "where victims start", "#b8d8ea"),
    (Mark::Zone(Kind::Hunter), "where hunters start", "#fae9a8"),
];

pub fn of_plan(record: &Record) -> MapPictures {
    let looks = LOOKS.map(|(mark, meaning, colour)| (mark, Look { meaning, colour }));
    let picture = |(name, drawing): (&'static str, &Drawing)| {
        let present = looks.iter().filter(|(mark, _)| drawing.count(*mark) > 0);
        let layers = present.map(|&(mark, look)| Layer { look, path: path(drawing, mark) });
        MapPicture { name, side: drawing.side(), layers: layers.collect() }
    };
    let pictures: Vec<MapPicture> = record.maps().take(MOST_MAPS).map(picture).collect();
    let occurs = |look: &Look| pictures.iter().flat_map(|it| &it.layers).any(|it| it.look == *look);
    let key = looks.into_iter().map(|(_, look)| look).filter(occurs).collect();
    MapPictures { left_out: record.maps().count() - pictures.len(), pictures, key }
}

/// A rectangle for each stretch of a row that has the mark.
fn path(drawing: &Drawing, mark: Mark) -> String {
    let mut path = String::new();
    for (y, row) in drawing.marks().chunks(drawing.side() as usize).enumerate() {
        let mut x = 0;
        for stretch in row.chunk_by(|a, b| a == b) {
            let length = stretch.len();
            if stretch[0] == mark {
                path += &format!("M{x} {y}h{length}v1h-{length}z");
            }
            x += length;
        }
    }
    path
}
