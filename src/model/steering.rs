//! Where the quarry is, for the `pursuit` rules.

use super::map::Direction;
use super::{Cell, Kind, Map};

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

/// The fewest steps from each cell to a marked person, ignoring obstacles: max(|dx|, |dy|) in 8
/// directions, and |dx| + |dy| in 4. One sweep forwards and one backwards find them all.
fn distances(map: &Map, marked: fn(Kind) -> bool, directions: &'static [Direction]) -> Vec<u16> {
    let start = |cell| if map.get(cell).is_some_and(marked) { 0 } else { u16::MAX };
    let mut distances: Vec<u16> = map.cells().map(start).collect();
    let mut relax = |cell, behind| {
        let steps = map.neighbours(cell, behind).map(|next| distances[map.index(next)]);
        let least = steps.min().unwrap_or(u16::MAX).saturating_add(1);
        let distance = &mut distances[map.index(cell)];
        *distance = least.min(*distance);
    };
    // Directions are in reading order, so the first half looks back and the second looks ahead.
    let (earlier, later) = directions.split_at(directions.len() / 2);
    map.cells().for_each(|cell| relax(cell, earlier));
    map.cells().rev().for_each(|cell| relax(cell, later));
    distances
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Game, Rules, Setup};

    #[test]
    fn two_sweeps_find_the_distance_to_the_nearest_mark() {
        for seed in 0..50 {
            let game = Game::new(Setup::new(Rules::Pursuit, 9, 2, 1, 2).unwrap(), seed);
            let map = game.map();
            let quarry = Quarry::mark(map);
            for cell in map.cells() {
                let gaps = |zombie: bool| {
                    let marks = map.people().filter(move |&(_, k)| (k == Kind::Zombie) == zombie);
                    marks.map(|(mark, _)| (mark.x.abs_diff(cell.x), mark.y.abs_diff(cell.y)))
                };
                let index = map.index(cell);
                assert_eq!(Some(quarry.to_zombie[index]), gaps(true).map(|(x, y)| x.max(y)).min());
                assert_eq!(Some(quarry.to_human[index]), gaps(false).map(|(x, y)| x + y).min());
            }
        }
    }
}
