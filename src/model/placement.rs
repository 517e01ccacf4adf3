//! Where the people and the obstacles start.

use std::iter::repeat_n;

use super::choices::Outbreak;
use super::map::{Cell, Kind, Map, Tile};
use super::parameter::Setup;
use super::stream::Stream;

pub fn place(setup: &Setup, stream: &mut Stream) -> Map {
    let mut map = Map::empty(setup.map_size, setup.edges);
    let mut tiles = Vec::new();
    for kind in Kind::ALL {
        let count = setup.population(kind) as usize;
        match (kind, setup.outbreak) {
            (Kind::Zombie, Outbreak::Centre) => gather_zombies(&mut map, count, stream),
            _ => tiles.extend(repeat_n(Tile::Person(kind), count)),
        }
    }
    tiles.extend(repeat_n(Tile::Obstacle, setup.obstacles as usize));

    let free = map.cells().filter(|&cell| map.is_free(cell)).collect();
    for ((cell, _), tile) in stream.deal(free, tiles.len()).into_iter().zip(tiles) {
        map.set_tile(cell, tile);
    }
    map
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
    let on_ring = stream.deal(ring, count - inside.len()).into_iter().map(|(cell, _)| cell);
    inside.into_iter().chain(on_ring).for_each(|cell| map.set(cell, Some(Kind::Zombie)));
}

/// The square of the distance in half cells, which is a whole number.
pub fn distance_from_middle(map_size: u32, Cell { x, y }: Cell) -> u32 {
    let offset = |coordinate: u16| (2 * u32::from(coordinate) + 1).abs_diff(map_size);
    offset(x).pow(2) + offset(y).pow(2)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::storyboard::{assert_odds, panels};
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
}
