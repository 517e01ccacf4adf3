//! The rules that an assumption changes.

use super::*;
use crate::model::Edges;

fn torus() -> Setup {
    Setup { edges: Edges::Wrap, ..usual() }
}

#[test]
fn on_a_torus_a_step_crosses_edges_and_corners() {
    let storyboard = "
        HVV.  ->  .VVH  .VV.  .VV.
        VVVV      VVVV  VVVV  VVVV
        VVVV      VVVV  VVVV  VVVV
        .VV.      .VV.  HVV.  .VVH";
    check_with(torus(), storyboard, &[1; 3], moves(MovePolicy::AnyFreeCell));
    let storyboard = "
        Z#.  ->  Z#.  .#Z  .#.
        #..      #..  #..  #..
        ...      ...  ...  Z..";
    check_with(torus(), storyboard, &[2, 1, 1], moves(MovePolicy::OneTry));
}

#[test]
fn on_a_torus_panic_shots_and_bites_cross_the_edges() {
    let storyboard = "
        V.##  ->  .V##
        ####      ####
        ####      ####
        ###Z      ###Z";
    check_with(torus(), storyboard, &[1], moves(MovePolicy::AnyFreeCell));
    let storyboard = "
        H...  ->  H...
        ....      ....
        ..Z.      ..Z.
        ...Z      ....";
    check_with(torus(), storyboard, &[1], hunt);
    let storyboard = "
        Z..V  ->  Z..Z
        ....      ....
        ....      ....
        H..V      Z..V";
    check_with(torus(), storyboard, &[1], bite);
}

#[test]
fn on_a_torus_pursuit_takes_the_shorter_way_round() {
    let storyboard = "
        Z..V.  ->  ....Z
        .....      .....
        .....      .....
        .....      .....
        .....      .....";
    check_with(torus(), storyboard, &[1], moves_of(Kind::Zombie, MovePolicy::TowardsQuarry));
}

#[test]
fn an_obstacle_blocks_a_step_but_no_diagonal_past_it() {
    let storyboard = "
        H#.  ->  .#.
        #..      #H.
        ...      ...";
    check(storyboard, &[1], moves(MovePolicy::AnyFreeCell));
}

#[test]
fn pursuit_measures_distance_through_obstacles() {
    // The way round starts with a step to the left.
    let storyboard = "
        .Z.#V  ->  ..Z#.
        .###.      .###.
        .....      .....
        .....      .....
        .....      .....";
    check(storyboard, &[1], moves_of(Kind::Zombie, MovePolicy::TowardsQuarry));
}

#[test]
fn a_hunter_aims_at_as_many_zombies_as_the_limit_allows() {
    let storyboard = "
        HZ  ->  H.  HZ
        Z.      Z.  ..";
    let town = check_with(Setup { kill_limit: 1, ..usual() }, storyboard, &[1, 1], hunt);
    assert_eq!(town.score, attacks(1, 0, 1));
    let storyboard = "
        Z.Z  ->  Z..  ..Z  ...  ...
        .H.      .H.  .H.  .H.  .H.
        Z.Z      ...  ...  Z..  ..Z";
    let town = check_with(Setup { kill_limit: 3, ..usual() }, storyboard, &[1; 4], hunt);
    assert_eq!(town.score, attacks(0, 0, 3));
}

#[test]
fn each_zombie_aimed_at_dies_by_a_chance_of_its_own() {
    let setup = Setup { kill_chance: Chance(250_000), ..usual() };
    let storyboard = "
        HZ  ->  H.  HZ  H.  HZ
        Z.      ..  ..  Z.  Z.";
    check_with(setup, storyboard, &[1, 3, 3, 9], hunt);
    // A miss uses up a shot.
    check_with(Setup { kill_limit: 1, ..setup }, storyboard, &[0, 1, 1, 6], hunt);
}

#[test]
fn a_zombie_that_one_hunter_misses_can_be_shot_by_the_next() {
    let storyboard = "
        HZ  ->  H.  HZ
        H.      H.  H.";
    check_with(Setup { kill_chance: Chance(500_000), ..usual() }, storyboard, &[3, 1], hunt);
}

#[test]
fn each_bite_succeeds_by_a_chance_of_its_own() {
    let setup = Setup { bite_chance: Chance(250_000), ..usual() };
    let storyboard = "
        VZV  ->  ZZZ  ZZV  VZZ  VZV
        Z..      Z..  Z..  Z..  Z..
        ...      ...  ...  ...  ...";
    check_with(setup, storyboard, &[7, 21, 9, 27], bite);
}

#[test]
fn with_chances_of_zero_nothing_happens() {
    let storyboard = "
        HZ  ->  HZ
        ZV      ZV";
    let setup = Setup { kill_chance: Chance(0), bite_chance: Chance(0), ..usual() };
    assert_eq!(check_with(setup, storyboard, &[1], whole_turn).score, Score::default());
}
