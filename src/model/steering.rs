//! Where the quarry is, for the `pursuit` rules.

use std::collections::VecDeque;

use super::map::{Cell, Direction, Kind, Map};

/// Each cell's distance to the nearest mark, as the marks lay when the turn began.
pub struct Quarry {
    to_zombie: Vec<u16>,
    to_human: Vec<u16>,
}

impl Quarry {
    pub fn mark(map: &Map) -> Self {
        Self {
            to_zombie: distances(map, |kind| kind == Kind::Zombie, Kind::Hunter.directions()),
            to_human: distances(map, |kind| kind != Kind::Zombie, Kind::Zombie.directions()),
        }
    }

    /// Those of the cells that are nearest to a mark of this mover's quarry. Victims have none,
    /// so to them every cell is as good.
    pub fn nearest(
        &self,
        map: &Map,
        mover: Kind,
        cells: impl Iterator<Item = Cell> + Clone,
    ) -> impl Iterator<Item = Cell> + Clone {
        let distance = move |cell| match mover {
            Kind::Hunter => self.to_zombie[map.index(cell)],
            Kind::Zombie => self.to_human[map.index(cell)],
            Kind::Victim => 0,
        };
        let least = cells.clone().map(distance).min();
        cells.filter(move |&cell| Some(distance(cell)) == least)
    }
}

/// The fewest steps from each cell to a marked person, ignoring whatever stands in the way:
/// max(|dx|, |dy|) in 8 directions, and |dx| + |dy| in 4. It is a breadth-first search.
fn distances(map: &Map, marked: fn(Kind) -> bool, directions: &'static [Direction]) -> Vec<u16> {
    let mut distances = vec![u16::MAX; map.size().pow(2) as usize];
    let marks = map.people().filter(|&(_, kind)| marked(kind));
    let mut queue: VecDeque<Cell> = marks.map(|(cell, _)| cell).collect();
    queue.iter().for_each(|&cell| distances[map.index(cell)] = 0);
    while let Some(cell) = queue.pop_front() {
        for next in map.neighbours(cell, directions) {
            if distances[map.index(next)] == u16::MAX {
                distances[map.index(next)] = distances[map.index(cell)] + 1;
                queue.push_back(next);
            }
        }
    }
    distances
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Edges, Game, Rules, Setup};

    #[test]
    fn the_search_finds_the_distance_to_the_nearest_mark() {
        for (seed, &edges) in (0..100).zip(Edges::ALL.iter().cycle()) {
            let setup = Setup::new(Rules::Pursuit, 9, 2, 1, 2).unwrap();
            let game = Game::new(Setup { edges, obstacles: 20, ..setup }, seed);
            let map = game.map();
            let quarry = Quarry::mark(map);
            let gap = |a: u16, b: u16| match edges {
                Edges::Walls => a.abs_diff(b),
                Edges::Wrap => a.abs_diff(b).min(9 - a.abs_diff(b)),
            };
            for cell in map.cells() {
                let gaps = |zombie: bool| {
                    let marks = map.people().filter(move |&(_, k)| (k == Kind::Zombie) == zombie);
                    marks.map(|(mark, _)| (gap(mark.x, cell.x), gap(mark.y, cell.y)))
                };
                let index = map.index(cell);
                assert_eq!(Some(quarry.to_zombie[index]), gaps(true).map(|(x, y)| x.max(y)).min());
                assert_eq!(Some(quarry.to_human[index]), gaps(false).map(|(x, y)| x + y).min());
            }
        }
    }
}
