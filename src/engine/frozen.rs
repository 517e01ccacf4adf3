//! Finds games that nothing can change any more, so that they need not be played to their limit.

use std::collections::VecDeque;

use crate::model::{
    Cell, Chance, Counter, DIRECTIONS, Direction, Kind, Label, Map, ORTHOGONAL, Rules, Score,
    Setup, Tile,
};

/// Looks at one game from time to time, seldom enough to add little to a game that is not frozen.
pub struct FreezeWatch {
    /// The turn after which it looks next.
    next_look: u32,
    /// The kills and bites that it last saw, and the turn at which it first saw that many.
    casualties: u32,
    quiet_since: u32,
}

impl FreezeWatch {
    /// Whether a game can freeze. On an open map, zombies who can bite can always get to somebody.
    #[inline]
    pub fn is_needed(setup: &Setup) -> bool {
        setup.bite_chance == Chance(0) || setup.obstacles > 0 || setup.map != Label::NONE
    }

    #[inline]
    pub fn new(setup: &Setup) -> Self {
        let next_look = if Self::is_needed(setup) { 1 } else { u32::MAX };
        Self { next_look, casualties: 0, quiet_since: 0 }
    }

    /// Whether it is sure that nobody will ever be killed or bitten again. It seldom needs the map.
    #[inline(always)]
    pub fn finds_frozen(&mut self, setup: &Setup, score: &Score, map: &dyn Fn() -> Map) -> bool {
        score.turns_played >= self.next_look && self.look(setup, score, map)
    }

    #[cold]
    fn look(&mut self, setup: &Setup, score: &Score, map: &dyn Fn() -> Map) -> bool {
        let count = |counter| score.get(setup, counter);
        let hunters = count(Counter::HuntersLeft);
        if setup.bite_chance == Chance(0) && (setup.kill_chance == Chance(0) || hunters == 0) {
            return true;
        }
        let casualties = score.zombies_killed + score.victims_bitten + score.hunters_bitten;
        if casualties != self.casualties {
            (self.casualties, self.quiet_since) = (casualties, score.turns_played);
        }
        // The map is searched only after a lull that took several times as long as a search does,
        // and then each time that the lull has doubled.
        let movers = count(Counter::ZombiesLeft) + hunters;
        let patience = 64 + 32 * setup.map_size.pow(2) / (movers + 8);
        let lull = score.turns_played - self.quiet_since;
        self.next_look = score.turns_played.saturating_add(patience.max(lull));
        lull >= patience && !can_ever_fight(setup, &map())
    }
}

/// What a cell may hold at some time, as long as nobody is killed or bitten.
#[derive(Clone, Copy, Default)]
struct Prospects {
    vacancy: bool,
    /// By [`Kind`].
    people: [bool; 3],
}

/// Whether somebody may yet be killed or bitten. In doubt, the answer is yes.
///
/// It lets everybody spread to every cell that they might ever reach, until two foes are in range
/// or nobody can spread further.
fn can_ever_fight(setup: &Setup, map: &Map) -> bool {
    let mut search = Search::new(setup, map);
    while let Some(cell) = search.pending.pop_front() {
        search.is_pending[map.index(cell)] = false;
        if search.may_fight(cell) {
            return true;
        }
        for kind in Kind::ALL {
            search.spread(kind, cell);
        }
    }
    false
}

struct Search<'a> {
    setup: &'a Setup,
    map: &'a Map,
    /// The directions in which humans step, shoot and look for zombies.
    human_reach: &'static [Direction],
    prospects: Vec<Prospects>,
    /// The cells whose people have to be looked at again, since something near has changed.
    pending: VecDeque<Cell>,
    is_pending: Vec<bool>,
}

impl<'a> Search<'a> {
    fn new(setup: &'a Setup, map: &'a Map) -> Self {
        let prospects_of = |cell| Prospects {
            vacancy: map.tile(cell) == Some(Tile::Free),
            people: Kind::ALL.map(|kind| map.get(cell) == Some(kind)),
        };
        Self {
            setup,
            map,
            human_reach: if setup.rules == Rules::Original { &ORTHOGONAL } else { &DIRECTIONS },
            prospects: map.cells().map(prospects_of).collect(),
            pending: map.people().map(|(cell, _)| cell).collect(),
            is_pending: map.cells().map(|cell| map.get(cell).is_some()).collect(),
        }
    }

    fn may_hold(&self, cell: Cell, kind: Kind) -> bool {
        self.prospects[self.map.index(cell)].people[kind as usize]
    }

    fn may_touch_zombie(&self, cell: Cell, directions: &'static [Direction]) -> bool {
        self.map.neighbours(cell, directions).any(|near| self.may_hold(near, Kind::Zombie))
    }

    /// Whether a human on this cell may kill or be bitten.
    fn may_fight(&self, cell: Cell) -> bool {
        let is_hunter = self.may_hold(cell, Kind::Hunter);
        let is_human = is_hunter || self.may_hold(cell, Kind::Victim);
        let may_kill = is_hunter && self.setup.kill_chance != Chance(0);
        let may_be_bitten = is_human && self.setup.bite_chance != Chance(0);
        may_kill && self.may_touch_zombie(cell, self.human_reach)
            || may_be_bitten && self.may_touch_zombie(cell, &ORTHOGONAL)
    }

    /// Takes every step that somebody of this kind might take from the cell.
    fn spread(&mut self, kind: Kind, from: Cell) {
        if !self.may_hold(from, kind)
            || kind == Kind::Victim && !self.may_touch_zombie(from, self.human_reach)
        {
            return;
        }
        let map = self.map;
        let directions = if kind == Kind::Zombie { &ORTHOGONAL } else { self.human_reach };
        for to in map.neighbours(from, directions) {
            if !self.prospects[map.index(to)].vacancy {
                continue;
            }
            if !self.may_hold(to, kind) {
                self.prospects[map.index(to)].people[kind as usize] = true;
                self.look_again_around(to);
            }
            if !self.prospects[map.index(from)].vacancy {
                self.prospects[map.index(from)].vacancy = true;
                self.look_again_around(from);
            }
        }
    }

    fn look_again_around(&mut self, middle: Cell) {
        for cell in self.map.neighbours(middle, &DIRECTIONS).chain([middle]) {
            let index = self.map.index(cell);
            if !self.is_pending[index] && self.prospects[index].people.contains(&true) {
                self.is_pending[index] = true;
                self.pending.push_back(cell);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Edges;
    use crate::model::storyboard::usual;

    fn is_frozen(setup: Setup, picture: &str) -> bool {
        !can_ever_fight(&setup, &Map::from_picture(picture).with_edges(setup.edges))
    }

    #[test]
    fn a_wall_parts_the_sides_unless_it_has_a_gate_or_the_map_wraps() {
        assert!(is_frozen(usual(), "Z#.. .#H. .#.V .#.."));
        assert!(!is_frozen(usual(), "Z#.. .#H. .#.V ...."));
        assert!(!is_frozen(Setup { edges: Edges::Wrap, ..usual() }, "Z#.. .#H. .#.V .#.."));
    }

    #[test]
    fn a_diagonal_wall_stops_a_hunter_only_under_the_original_rules() {
        let picture = "Z.#. .#.. #... ...H";
        assert!(!is_frozen(usual(), picture));
        assert!(is_frozen(Setup { rules: Rules::Original, ..usual() }, picture));
    }

    #[test]
    fn a_victim_crosses_a_diagonal_wall_only_if_a_zombie_can_frighten_it() {
        assert!(is_frozen(usual(), "Z.#. .#.. #... ...V"));
        assert!(!is_frozen(usual(), "Z.#. .#V. #... ...."));
    }

    #[test]
    fn victims_who_never_flee_are_as_good_as_a_wall() {
        assert!(is_frozen(usual(), "Z.#.. .#... #.... ...VV ...VH"));
        assert!(!is_frozen(usual(), "Z.#.. .#... #.... ...V. ...VH"));
    }

    #[test]
    fn foes_in_range_fight_only_if_they_have_a_chance() {
        assert!(!is_frozen(usual(), "Z# #H"));
        assert!(is_frozen(Setup { kill_chance: Chance(0), ..usual() }, "Z# #H"));
        assert!(!is_frozen(Setup { kill_chance: Chance(0), ..usual() }, "ZH ##"));
    }
}
