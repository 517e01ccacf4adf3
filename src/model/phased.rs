//! A turn of `statement`, `one-try` and `pursuit`: everybody moves, hunters hunt, zombies bite.
//!
//! The three differ only in their [`MovePolicy`].

use super::map::{Cell, DIRECTIONS, Kind, Map, ORTHOGONAL};
use super::steering::Quarry;
use super::stream::{Draw, Stream};
use super::town::Town;
use super::value::Chance;

/// How a mover picks its step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MovePolicy {
    AnyFreeCell,
    OneTry,
    TowardsQuarry,
}

pub fn play_turn(town: &mut Town, policy: MovePolicy, stream: &mut Stream) {
    move_people(&mut town.map, policy, stream);
    hunt(town, stream);
    bite(town, stream);
}

fn move_people(map: &mut Map, policy: MovePolicy, stream: &mut Stream) {
    let moves = |&(cell, kind): &_| kind != Kind::Victim || map.touches_zombie(cell, &DIRECTIONS);
    let movers = stream.shuffle(map.people().filter(moves).collect());
    match policy {
        MovePolicy::AnyFreeCell => move_each(map, movers, |map, from, kind, draw| {
            choose(map.free_around(from, kind.directions()), draw)
        }),
        MovePolicy::OneTry => move_each(map, movers, |map, from, kind, draw| {
            let direction = choose(kind.directions().iter(), draw)?;
            map.neighbour(from, *direction).filter(|&cell| map.is_free(cell))
        }),
        MovePolicy::TowardsQuarry => {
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
    let (limit, chance) = (town.setup.kill_limit as usize, town.setup.kill_chance);

    for ((hunter, _), _) in stream.shuffle(attackers) {
        let mut zombies: Vec<Cell> = town.map.zombies_around(hunter, &DIRECTIONS).collect();
        if zombies.len() > limit || chance != Chance::CERTAIN {
            let shots = stream.draws(zombies.len().min(limit));
            let shoot = |mut draw: Draw| {
                let target = zombies.remove(draw.pick(zombies.len()));
                draw.is_below(chance.of_any(1)).then_some(target)
            };
            zombies = shots.filter_map(shoot).collect();
        }
        town.attack(&zombies);
    }
}

fn bite(town: &mut Town, stream: &mut Stream) {
    let (map, chance) = (&town.map, town.setup.bite_chance);
    let is_turned = |&(cell, _): &_| match map.zombies_around(cell, &ORTHOGONAL).count() {
        0 => false,
        bites => chance == Chance::CERTAIN || stream.next_draw().is_below(chance.of_any(bites)),
    };
    let humans = map.people().filter(|&(_, kind)| kind != Kind::Zombie);
    let turned: Vec<_> = humans.filter(is_turned).collect();
    for (cell, kind) in turned {
        town.bite(cell, kind);
    }
}

#[cfg(test)]
mod tests;
