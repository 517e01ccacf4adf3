//! A turn of `statement`, `one-try` and `pursuit`: everybody moves, hunters hunt, zombies bite.
//!
//! The three differ only in their [`MovePolicy`], and each of them takes every reading.

use super::choices::{Aim, MoveOrder, NewZombies, Panic};
use super::map::{Cell, DIAGONAL, DIRECTIONS, Direction, Kind, Map, ORTHOGONAL};
use super::parameter::Setup;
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
    move_people(town, policy, stream);
    hunt(town, stream);
    bite(town, stream);
}

/// Somebody with a place in the order, and the draw that will pick its step.
type Mover = ((Cell, Kind), Draw);

fn move_people(town: &mut Town, policy: MovePolicy, stream: &mut Stream) {
    let movers = line_up(town, stream);
    match policy {
        MovePolicy::AnyFreeCell => move_each(town, movers, |map, from, kind, draw| {
            choose(map.free_around(from, kind.directions()), draw)
        }),
        MovePolicy::OneTry => move_each(town, movers, |map, from, kind, draw| {
            let direction = choose(kind.directions().iter(), draw)?;
            map.neighbour(from, *direction).filter(|&cell| map.is_free(cell))
        }),
        MovePolicy::TowardsQuarry => {
            let quarry = Quarry::mark(&town.map);
            move_each(town, movers, |map, from, kind, draw| {
                choose(quarry.nearest(map, kind, map.free_around(from, kind.directions())), draw)
            });
        }
    }
}

/// Those who may move in this turn, in the order in which they go.
fn line_up(Town { map, setup, .. }: &Town, stream: &mut Stream) -> Vec<Mover> {
    let may_move = |&(cell, kind): &_| match (kind, setup.panic) {
        (Kind::Zombie | Kind::Hunter, _) => true,
        (Kind::Victim, Panic::TurnStart) => map.touches_zombie(cell, &DIRECTIONS),
        // A zombie takes one step a turn, so a victim that none can come near needs no place.
        (Kind::Victim, Panic::OwnMove) => {
            map.neighbours(cell, &DIRECTIONS).any(|near| map.touches_zombie(near, &ORTHOGONAL))
        }
    };
    let movers: Vec<(Cell, Kind)> = map.people().filter(may_move).collect();

    if let Some(kinds) = setup.move_order.kinds() {
        let of_kind = |kind| movers.iter().copied().filter(|mover| mover.1 == kind).collect();
        kinds.into_iter().flat_map(|kind| stream.shuffle(of_kind(kind))).collect()
    } else if setup.move_order == MoveOrder::Scan {
        let draws = stream.draws(movers.len());
        movers.into_iter().zip(draws).collect()
    } else {
        stream.shuffle(movers)
    }
}

/// Moves people one at a time. Whoever finds no step stays put.
fn move_each(
    Town { map, setup, .. }: &mut Town,
    movers: Vec<Mover>,
    pick_step: impl Fn(&Map, Cell, Kind, Draw) -> Option<Cell>,
) {
    for ((from, kind), draw) in movers {
        let looks_first = kind == Kind::Victim && setup.panic == Panic::OwnMove;
        if looks_first && !map.touches_zombie(from, &DIRECTIONS) {
            continue;
        }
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
    let Setup { aim, kill_limit, kill_chance, .. } = town.setup;

    for ((hunter, _), _) in stream.shuffle(attackers) {
        let zombies = |directions| town.map.zombies_around(hunter, directions).collect();
        let targets = aim.priorities().map(zombies);
        town.attack(&strike(targets, kill_limit, kill_chance, stream));
    }
}

fn bite(town: &mut Town, stream: &mut Stream) {
    match town.setup.new_zombies {
        NewZombies::Wait if town.setup.bites_all_at_once() => bite_all_at_once(town, stream),
        NewZombies::Wait => {
            // Humans only disappear, so a zombie with none in reach needs no place in line.
            let map = &town.map;
            let bites =
                |&(cell, kind): &_| kind == Kind::Zombie && map.humans_beside(cell).count() > 0;
            for ((zombie, _), _) in stream.shuffle(map.people().filter(bites).collect()) {
                bite_from(zombie, town, stream);
            }
        }
        NewZombies::Bite => {
            for cell in town.map.cells() {
                if town.map.get(cell) == Some(Kind::Zombie) {
                    bite_from(cell, town, stream);
                }
            }
        }
    }
}

fn bite_all_at_once(town: &mut Town, stream: &mut Stream) {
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

/// One zombie's bites, which turn people at once.
fn bite_from(zombie: Cell, town: &mut Town, stream: &mut Stream) {
    let Setup { bite_limit, bite_chance, .. } = town.setup;
    let humans = town.map.humans_beside(zombie).collect();
    for (cell, kind) in strike([humans, Vec::new()], bite_limit, bite_chance, stream) {
        town.bite(cell, kind);
    }
}

/// Picks up to `limit` targets at random, and returns those that are hit, each by its own chance.
/// None of the second list is picked while any of the first is left.
fn strike<T>(
    [mut first, mut second]: [Vec<T>; 2],
    limit: u32,
    chance: Chance,
    stream: &mut Stream,
) -> Vec<T> {
    let (count, limit) = (first.len() + second.len(), limit as usize);
    if count <= limit && chance == Chance::CERTAIN {
        first.append(&mut second);
        return first;
    }
    let mut hit = Vec::new();
    for mut draw in stream.draws(count.min(limit)) {
        let targets = if first.is_empty() { &mut second } else { &mut first };
        let target = targets.remove(draw.pick(targets.len()));
        if draw.is_below(chance.of_any(1)) {
            hit.push(target);
        }
    }
    hit
}

impl MoveOrder {
    /// The kinds in their order, if they move one after another.
    pub(crate) fn kinds(self) -> Option<[Kind; 3]> {
        use Kind::{Hunter, Victim, Zombie};
        match self {
            Self::Random | Self::Scan => None,
            Self::Zvh => Some([Zombie, Victim, Hunter]),
            Self::Zhv => Some([Zombie, Hunter, Victim]),
            Self::Vzh => Some([Victim, Zombie, Hunter]),
            Self::Vhz => Some([Victim, Hunter, Zombie]),
            Self::Hzv => Some([Hunter, Zombie, Victim]),
            Self::Hvz => Some([Hunter, Victim, Zombie]),
        }
    }
}

impl Aim {
    /// The directions in which a hunter aims first, and the others.
    pub(crate) fn priorities(self) -> [&'static [Direction]; 2] {
        match self {
            Self::Random => [&DIRECTIONS, &[]],
            Self::Sides => [&ORTHOGONAL, &DIAGONAL],
            Self::Corners => [&DIAGONAL, &ORTHOGONAL],
        }
    }
}

impl Setup {
    /// Whether no zombie's bites can depend on another's, so that they need no order.
    pub(crate) fn bites_all_at_once(&self) -> bool {
        self.new_zombies == NewZombies::Wait && self.bite_limit as usize == ORTHOGONAL.len()
    }
}

#[cfg(test)]
mod tests;
