//! A turn of `statement`, `one-try` and `pursuit`: everybody moves, hunters hunt, zombies bite.
//!
//! The three differ only in their [`Gait`].

use super::game::Town;
use super::map::ORTHOGONAL;
use super::steering::Quarry;
use super::{Cell, DIRECTIONS, Draw, Kind, Map, Stream};

/// The most zombies that a hunter kills in one attack.
pub const KILL_LIMIT: usize = 2;

/// How a mover picks its step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gait {
    AnyFreeCell,
    OneTry,
    TowardsQuarry,
}

pub fn play_turn(town: &mut Town, gait: Gait, stream: &mut Stream) {
    move_people(&mut town.map, gait, stream);
    hunt(town, stream);
    bite(town);
}

fn move_people(map: &mut Map, gait: Gait, stream: &mut Stream) {
    let moves = |&(cell, kind): &_| kind != Kind::Victim || map.touches_zombie(cell, &DIRECTIONS);
    let movers = stream.shuffle(map.people().filter(moves).collect());
    match gait {
        Gait::AnyFreeCell => move_each(map, movers, |map, from, kind, draw| {
            choose(map.free_around(from, kind.directions()), draw)
        }),
        Gait::OneTry => move_each(map, movers, |map, from, kind, draw| {
            let direction = choose(kind.directions().iter(), draw)?;
            map.neighbour(from, *direction).filter(|&cell| map.is_free(cell))
        }),
        Gait::TowardsQuarry => {
            let quarry = Quarry::mark(map);
            move_each(map, movers, |map, from, kind, draw| {
                choose(quarry.nearest(map, kind, map.free_around(from, kind.directions())), draw)
            });
        }
    }
}

/// Moves people one at a time. Whoever finds no step stays put.
fn move_each(
    map: &mut Map,
    movers: Vec<((Cell, Kind), Draw)>,
    pick_step: impl Fn(&Map, Cell, Kind, Draw) -> Option<Cell>,
) {
    for ((from, kind), draw) in movers {
        if let Some(to) = pick_step(map, from, kind, draw) {
            map.move_person(from, to);
        }
    }
}

fn choose<T>(mut options: impl Iterator<Item = T> + Clone, mut draw: Draw) -> Option<T> {
    let count = options.clone().count();
    options.nth(draw.pick(count))
}

fn hunt(town: &mut Town, stream: &mut Stream) {
    // Zombies only disappear in this phase, so a hunter with none in reach needs no place in line.
    let map = &town.map;
    let attacks = |&(cell, kind): &_| kind == Kind::Hunter && map.touches_zombie(cell, &DIRECTIONS);
    let attackers = map.people().filter(attacks).collect();

    for ((hunter, _), _) in stream.shuffle(attackers) {
        let mut zombies: Vec<Cell> = town.map.zombies_around(hunter, &DIRECTIONS).collect();
        if zombies.len() > KILL_LIMIT {
            let draws: [Draw; KILL_LIMIT] = stream.next_pair();
            zombies = draws.map(|mut draw| zombies.remove(draw.pick(zombies.len()))).into();
        }
        town.attack(&zombies);
    }
}

fn bite(town: &mut Town) {
    let map = &town.map;
    let in_reach =
        |&(cell, kind): &_| kind != Kind::Zombie && map.touches_zombie(cell, &ORTHOGONAL);
    let bitten: Vec<_> = map.people().filter(in_reach).collect();
    for (cell, kind) in bitten {
        town.bite(cell, kind);
    }
}

#[cfg(test)]
mod tests;
