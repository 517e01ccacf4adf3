use serde::Deserialize;

use super::*;
use crate::model::storyboard::{self, assert_odds, panels, usual};
use crate::model::{Counter, Edges, Rules, Score};

type Person = (char, u16, u16);

#[derive(Deserialize)]
struct Recording {
    id: u32,
    start: Vec<Person>,
    ticks: Vec<Tick>,
}

#[derive(Deserialize)]
struct Tick {
    /// Each draw's least value, greatest value and result.
    rand: Vec<[usize; 3]>,
    persons: Vec<Person>,
    totals: serde_json::Map<String, serde_json::Value>,
}

#[test]
fn the_recorded_games_are_reproduced_list_for_list() {
    let recordings = include_str!("../../../tests/data/reference/original-traces.jsonl");
    assert_eq!(recordings.lines().count(), 12);
    for line in recordings.lines() {
        let Recording { id, start, ticks } = serde_json::from_str(line).unwrap();
        let mut town = Town::new(usual(), Map::empty(20, Edges::Walls));
        for &(letter, x, y) in &start {
            town.map.set(Cell { x, y }, Kind::ALL.into_iter().find(|kind| kind.letter() == letter));
        }
        let [x, y, z] = Kind::ALL.map(|kind| town.map.people().filter(|p| p.1 == kind).count());
        let setup = Setup::new(Rules::Original, 20, x as u32, y as u32, z as u32).unwrap();
        let mut roster = Roster::new(&town.map, start.iter().map(|&(_, x, y)| Cell { x, y }));

        for Tick { rand, persons, totals } in ticks {
            let mut draws = rand.into_iter();
            roster.play_turn(&mut town, |sides| {
                let [least, greatest, result] = draws.next().expect("a recorded draw");
                assert_eq!((least, greatest), (0, sides - 1), "game {id}");
                result
            });
            assert_eq!(draws.len(), 0, "game {id}");
            let person = |cell: Cell| (town.map.get(cell).unwrap().letter(), cell.x, cell.y);
            assert_eq!(roster.cells().map(person).collect::<Vec<_>>(), persons, "game {id}");
            assert_eq!(town.map.people().count(), persons.len(), "game {id}");
            for (name, total) in totals {
                let counter = Counter::ALL.iter().find(|counter| counter.name() == name).unwrap();
                assert_eq!(total, town.score.get(&setup, *counter), "{name} of game {id}");
            }
        }
    }
}

/// Plays a turn with the list in reading order, and checks that it takes just these draws.
#[track_caller]
fn check(storyboard: &str, draws: &[&[Direction]]) -> Score {
    check_with(usual(), storyboard, draws, &[])
}

/// As [`check`], with the draws that decide chances, in millionths.
#[track_caller]
fn check_with(setup: Setup, storyboard: &str, walks: &[&[Direction]], luck: &[usize]) -> Score {
    let (before, after) = panels(storyboard);
    let mut roster = Roster::new(&before, before.people().map(|(cell, _)| cell));
    let mut town = storyboard::town(setup, &before);
    let mut walks = walks.iter().map(|draw| WALKS.iter().position(|walk| walk == draw).unwrap());
    let mut luck = luck.iter().copied();
    roster.play_turn(&mut town, |sides| {
        if sides == MILLION as usize { luck.next() } else { walks.next() }.expect("one more draw")
    });
    assert_eq!((vec![town.map.with_edges(Edges::Walls)], walks.len(), luck.len()), (after, 0, 0));
    town.score
}

#[test]
fn a_step_into_a_wall_bounces() {
    let storyboard = "
        Z..  ->  .Z.
        ...      ...
        ...      ...";
    check(storyboard, &[&[LEFT]]);
}

#[test]
fn a_diagonal_is_two_steps_and_either_may_be_blocked() {
    let storyboard = "
        HV.  ->  .V.
        ...      H..
        ...      ...";
    check(storyboard, &[&[RIGHT, DOWN]]);
    let storyboard = "
        H..  ->  .H.
        .V.      .V.
        ...      ...";
    check(storyboard, &[&[RIGHT, DOWN]]);
}

#[test]
fn a_diagonal_zombie_is_neither_killed_nor_feared() {
    let storyboard = "
        HV..  ->  HV..
        VZ..      V.Z.
        ....      ....
        ....      ....";
    // The victims are beside it, so they draw, and are blocked. The hunter is not.
    check(storyboard, &[&[RIGHT], &[LEFT], &[UP], &[RIGHT]]);
    let storyboard = "
        V..  ->  V..
        .Z.      ..Z
        ...      ...";
    check(storyboard, &[&[RIGHT]]);
}

#[test]
fn a_hunter_kills_the_two_zombies_that_come_first_in_the_list() {
    let storyboard = "
        .Z..  ->  ....
        ZHZ.      .H.Z
        ....      ....
        ....      ....";
    assert_eq!(check(storyboard, &[&[UP], &[RIGHT]]).double_kills, 1);
}

#[test]
fn a_kill_earlier_in_the_list_costs_the_next_person_a_move() {
    let storyboard = "
        ZH.  ->  .H.
        ...      ...
        H..      H..";
    check(storyboard, &[&[LEFT]]);
}

#[test]
fn a_kill_later_in_the_list_skips_nobody() {
    let storyboard = "
        HZ.  ->  H..
        ...      ...
        H..      .H.";
    check(storyboard, &[&[RIGHT], &[RIGHT]]);
}

#[test]
fn a_new_zombie_moves_and_bites_in_the_same_turn() {
    let storyboard = "
        Z.V.V  ->  .Z.ZZ
        .....      .....
        .....      .....
        .....      .....
        .....      .....";
    // The second bite removes an earlier entry, so the newest zombie is skipped.
    assert_eq!(check(storyboard, &[&[RIGHT], &[RIGHT]]).victims_bitten, 2);
}

#[test]
fn the_list_starts_in_any_order() {
    let map = Map::from_picture("ZV H.");
    let orders = ["ZVH", "ZHV", "VZH", "VHZ", "HZV", "HVZ"].map(|order| (order.to_owned(), 1));
    assert_odds(&orders, |stream| {
        let roster = Roster::shuffled(&map, stream);
        roster.cells().map(|cell| map.get(cell).unwrap().letter()).collect()
    });
}

#[test]
fn on_a_torus_a_step_and_a_bite_cross_the_edge() {
    let storyboard = "
        Z...  ->  ...Z
        ....      ....
        ....      ....
        ...V      ..Z.";
    check_with(Setup { edges: Edges::Wrap, ..usual() }, storyboard, &[&[LEFT], &[LEFT]], &[]);
}

#[test]
fn an_obstacle_blocks_a_step_and_bounces_nobody() {
    let storyboard = "
        .Z#  ->  .Z#
        ...      ...
        ...      ...";
    check(storyboard, &[&[RIGHT]]);
}

const SURROUNDED: &str = "
    ZH#  ->  .H#
    #Z#      #Z#
    ###      ###";

#[test]
fn a_hunter_aims_at_as_many_zombies_as_the_limit_allows() {
    let setup = Setup { kill_limit: 1, bite_chance: Chance(0), ..usual() };
    assert_eq!(check_with(setup, SURROUNDED, &[&[RIGHT], &[RIGHT]], &[0]).single_kills, 1);
    let storyboard = "
        .Z.  ->  ...
        ZHZ      .H.
        .Z.      ...";
    let score = check_with(Setup { kill_limit: 4, ..usual() }, storyboard, &[&[UP]], &[]);
    assert_eq!(score, Score { zombies_killed: 4, ..Score::default() });
}

#[test]
fn each_shot_and_each_bite_has_a_draw_of_its_own() {
    let setup = Setup { kill_chance: Chance(300), bite_chance: Chance(20), ..usual() };
    let score = check_with(setup, SURROUNDED, &[&[RIGHT], &[RIGHT]], &[299, 300, 20]);
    assert_eq!(score.single_kills, 1);
    let storyboard = "
        VZV  ->  VZZ
        ###      ###
        ###      ###";
    check_with(setup, storyboard, &[&[DOWN][..]; 4], &[20, 19]);
}
