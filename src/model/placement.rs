//! Where the people and the obstacles start.

use std::iter::repeat_n;

use super::choices::Outbreak;
use super::drawing::{Drawing, Mark};
use super::map::{Cell, Kind, Map, Tile};
use super::parameter::Setup;
use super::stream::Stream;

/// The parts of a drawn map on which people are placed at random, in the order of their deals.
pub const ZONES: [Mark; 4] =
    [Mark::Zone(Kind::Zombie), Mark::Zone(Kind::Victim), Mark::Zone(Kind::Hunter), Mark::Open];

pub fn place(setup: &Setup, stream: &mut Stream) -> Map {
    let mut map = Map::empty(setup.map_size, setup.edges);
    match setup.drawing() {
        Some(drawing) => place_on_drawing(&mut map, setup, drawing, stream),
        None => place_on_open_square(&mut map, setup, stream),
    }
    map
}

fn place_on_open_square(map: &mut Map, setup: &Setup, stream: &mut Stream) {
    let mut tiles = Vec::new();
    for kind in Kind::ALL {
        let count = setup.population(kind) as usize;
        match (kind, setup.outbreak) {
            (Kind::Zombie, Outbreak::Centre) => gather_zombies(map, count, stream),
            _ => tiles.extend(repeat_n(Tile::Person(kind), count)),
        }
    }
    tiles.extend(repeat_n(Tile::Obstacle, setup.obstacles as usize));

    let free = map.cells().filter(|&cell| map.is_free(cell)).collect();
    scatter(map, tiles, free, stream);
}

fn place_on_drawing(map: &mut Map, setup: &Setup, drawing: &Drawing, stream: &mut Stream) {
    for cell in map.cells() {
        match drawing.mark(cell) {
            Mark::Wall => map.set_tile(cell, Tile::Obstacle),
            Mark::Person(kind) => map.set(cell, Some(kind)),
            Mark::Open | Mark::Zone(_) => {}
        }
    }
    for zone in ZONES {
        let mut tiles = Vec::new();
        for kind in Kind::ALL.into_iter().filter(|&kind| drawing.start_of(kind) == zone) {
            let not_drawn = setup.population(kind) - drawing.count(Mark::Person(kind));
            tiles.extend(repeat_n(Tile::Person(kind), not_drawn as usize));
        }
        if zone == Mark::Open {
            tiles.extend(repeat_n(Tile::Obstacle, setup.obstacles as usize));
        }
        let cells = map.cells().filter(|&cell| drawing.mark(cell) == zone).collect();
        scatter(map, tiles, cells, stream);
    }
}

/// Puts each tile on one of the cells, uniformly at random.
fn scatter(map: &mut Map, tiles: Vec<Tile>, cells: Vec<Cell>, stream: &mut Stream) {
    for ((cell, _), tile) in stream.deal(cells, tiles.len()).into_iter().zip(tiles) {
        map.set_tile(cell, tile);
    }
}

/// Puts zombies on the cells nearest to the middle. Only the outermost ring is left to chance.
fn gather_zombies(map: &mut Map, count: usize, stream: &mut Stream) {
    let Some(last) = count.checked_sub(1) else { return };
    let size = map.size();
    let distance = move |cell: &Cell| distance_from_middle(size, *cell);
    let mut distances: Vec<u32> = map.cells().map(|cell| distance(&cell)).collect();
    let radius = *distances.select_nth_unstable(last).1;

    let inside: Vec<Cell> = map.cells().filter(|cell| distance(cell) < radius).collect();
    let ring = map.cells().filter(|cell| distance(cell) == radius).collect();
    scatter(map, vec![Tile::Person(Kind::Zombie); count - inside.len()], ring, stream);
    for cell in inside {
        map.set(cell, Some(Kind::Zombie));
    }
}

/// The square of the distance in half cells, which is a whole number.
pub fn distance_from_middle(map_size: u32, Cell { x, y }: Cell) -> u32 {
    let offset = |coordinate: u16| (2 * u32::from(coordinate) + 1).abs_diff(map_size);
    offset(x).pow(2) + offset(y).pow(2)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::storyboard::{assert_odds, on_drawing, panels};
    use crate::model::{Parameter, Rules};

    /// Checks that the setup starts as each of the maps after the arrow equally often.
    #[track_caller]
    fn check(storyboard: &str, [x, y, z]: [u32; 3], obstacles: u32, outbreak: &'static str) {
        let (before, after) = panels(storyboard);
        let setup = Setup::new(Rules::Statement, before.size(), x, y, z).unwrap();
        let setup = setup.with(Parameter::Obstacles, obstacles).unwrap();
        let setup = setup.with(Parameter::Outbreak, outbreak).unwrap();
        let expected: Vec<_> = after.iter().map(|map| (map.to_string(), 1)).collect();
        assert_odds(&expected, |stream| place(&setup, stream).to_string());
    }

    #[test]
    fn obstacles_take_any_cells_that_people_do_not() {
        let storyboard = "
            ..  ->  Z.  Z#  Z#  .Z  #Z  #Z  .#  #.  ##  .#  #.  ##
            ..      ##  .#  #.  ##  .#  #.  Z#  Z#  Z.  #Z  #Z  .Z";
        check(storyboard, [1, 0, 0], 2, "scattered");
    }

    #[test]
    fn an_outbreak_fills_the_nearest_cells_and_breaks_ties_at_random() {
        let storyboard = "
            ...  ->  .Z.  ...  ...  ...
            ...      .Z.  ZZ.  .ZZ  .Z.
            ...      ...  ...  ...  .Z.";
        check(storyboard, [2, 0, 0], 0, "centre");
        let storyboard = "
            ....  ->  .ZZ.
            ....      ZZZZ
            ....      ZZZZ
            ....      .ZZ.";
        check(storyboard, [12, 0, 0], 0, "centre");
    }

    #[test]
    fn an_outbreak_measures_distance_in_a_straight_line() {
        // The corners of the square are two steps away, as the middles of the edges are.
        let storyboard = "
            .....  ->  .....
            .....      .ZZZ.
            .....      .ZZZ.
            .....      .ZZZ.
            .....      .....";
        check(storyboard, [9, 0, 0], 0, "centre");
    }

    #[test]
    fn the_others_take_any_cells_that_an_outbreak_leaves() {
        let storyboard = "
            ...  ->  VZ#  #ZV  #Z#  #Z#
            ...      ZZZ  ZZZ  ZZZ  ZZZ
            ...      #Z#  #Z#  VZ#  #ZV";
        check(storyboard, [5, 1, 0], 3, "centre");
        let storyboard = "
            ..  ->  HZ  ZH  ZZ  ZZ
            ..      ZZ  ZZ  HZ  ZH";
        check(storyboard, [3, 0, 1], 0, "centre");
    }

    /// Checks that a game on the picture starts as each of the maps equally often.
    #[track_caller]
    fn check_drawn(picture: &str, people: [u32; 3], obstacles: u32, starts: &[&str]) {
        let setup = Setup { obstacles, ..on_drawing(picture, people) };
        let start = |rows: &&str| (Map::from_picture(rows).to_string(), 1);
        let expected: Vec<_> = starts.iter().map(start).collect();
        assert_odds(&expected, |stream| place(&setup, stream).to_string());
    }

    #[test]
    fn drawn_people_and_walls_start_where_they_are_drawn() {
        check_drawn("Z.# .VH", [1, 1, 1], 0, &["Z.# .VH ###"]);
    }

    #[test]
    fn the_rest_of_a_kind_start_on_its_zone() {
        let starts = ["ZZ. .H. ...", "Z.Z .H. ...", "ZZ. ..H ...", "Z.Z ..H ..."];
        check_drawn("Zzz .hh vv.", [2, 0, 1], 0, &starts);
    }

    #[test]
    fn kinds_without_a_zone_share_the_open_cells_with_the_obstacles() {
        let starts = ["Z. VH", "Z. HV"];
        check_drawn("Zz ..", [1, 1, 1], 0, &starts);
        check_drawn("Zz ..", [1, 1, 0], 1, &["Z. V#", "Z. #V"]);
    }
}
