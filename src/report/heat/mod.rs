//! Where things happen, in words and in pictures: for a terminal, and as a web page.

pub mod page;
pub mod terminal;

use super::wording::{counted, decimal, percent, words};
use crate::analysis::heat::{HeatMap, HeatMeasure};
use crate::model::{Parameter, Point, Value};

/// Tells a point from the others by the parameters in which they differ: "hunters 4, aim sides".
pub fn label(point: &Point, all: &[Point], parameters: &[Parameter]) -> String {
    let differing = parameters.iter().filter(|&&parameter| differ_in(all, parameter));
    let settings: Vec<String> = differing.map(|&parameter| setting(point, parameter)).collect();
    settings.join(", ")
}

/// What holds for every map: the parameters that they share, and how many games each counts.
pub fn conditions(maps: &[HeatMap], parameters: &[Parameter], first_seed: u64) -> String {
    let points: Vec<Point> = maps.iter().map(HeatMap::point).collect();
    let shared = parameters.iter().filter(|&&parameter| !differ_in(&points, parameter));
    let settings: Vec<String> = shared.map(|&parameter| setting(&points[0], parameter)).collect();

    let fewest = maps.iter().map(HeatMap::runs).min().unwrap_or(0);
    let most = maps.iter().map(HeatMap::runs).max().unwrap_or(0);
    let mut games = match maps.len() {
        1 => counted(most, "game"),
        _ if fewest == most => format!("{} a point", counted(most, "game")),
        _ => format!("At least {} a point", counted(fewest, "game")),
    };
    if first_seed != 1 {
        games += &format!(", from seed {first_seed}");
    }
    if settings.is_empty() { games } else { format!("{games}: {}", settings.join(", ")) }
}

fn differ_in(points: &[Point], parameter: Parameter) -> bool {
    points.iter().any(|point| point.get(parameter) != points[0].get(parameter))
}

fn setting(point: &Point, parameter: Parameter) -> String {
    let name = words(parameter.name());
    match point.value(parameter) {
        Value::Undefined => format!("no {name}"),
        value => format!("{name} {value}"),
    }
}

/// The sum over a picture's cells, which is the mean that a summary has: "31.2 a game".
fn total(map: &HeatMap, measure: HeatMeasure) -> String {
    format!("{} a game", decimal(map.total(measure)))
}

/// The value of one cell, as people read it.
fn cell_value(measure: HeatMeasure, value: f64) -> String {
    if measure.is_share() { percent(value) } else { decimal(value) }
}

/// How many rows and columns of a map to draw.
///
/// A drawing that is not square was filled out with walls, and one line of those is enough.
fn extent(map: &HeatMap) -> (usize, usize) {
    let side = map.side() as usize;
    let (mut rows, mut columns) = (0, 0);
    for index in (0..side * side).filter(|&index| !map.is_wall(index)) {
        rows = rows.max(index / side + 1);
        columns = columns.max(index % side + 1);
    }
    (side.min(rows + 1), side.min(columns + 1))
}
