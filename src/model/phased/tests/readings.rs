//! The rules that a reading changes.

use super::*;
use crate::model::Edges;

const STEP: MovePolicy = MovePolicy::AnyFreeCell;

fn in_order(move_order: MoveOrder) -> Setup {
    Setup { move_order, ..usual() }
}

#[test]
fn the_kind_that_is_named_first_takes_the_only_free_cell() {
    let storyboard = "
        Z.H  ->  .ZH  ZH.
        ###      ###  ###
        ###      ###  ###";
    for &order in MoveOrder::ALL {
        let weights = match MoveOrder::NAMES[order as usize] {
            "random" => [1, 1],
            "scan" | "zvh" | "zhv" | "vzh" => [1, 0],
            _ => [0, 1],
        };
        check_with(in_order(order), storyboard, &weights, moves(STEP));
    }
}

#[test]
fn every_order_of_kinds_is_the_one_that_its_name_spells() {
    for (order, name) in MoveOrder::ALL.iter().zip(MoveOrder::NAMES).skip(2) {
        let letters: String = order.kinds().unwrap().map(Kind::letter).iter().collect();
        assert_eq!(letters.to_lowercase(), *name);
    }
}

#[test]
fn within_a_kind_the_order_is_random_unless_it_is_a_scan() {
    let storyboard = "
        Z.Z  ->  .ZZ  ZZ.
        ###      ###  ###
        ###      ###  ###";
    check_with(in_order(MoveOrder::Hvz), storyboard, &[1, 1], moves(STEP));
    check_with(in_order(MoveOrder::Scan), storyboard, &[1, 0], moves(STEP));
}

#[test]
fn a_scan_goes_row_by_row_and_moves_nobody_twice() {
    let storyboard = "
        #Z#  ->  #.#
        Z.#      ZZ#
        ###      ###";
    check_with(in_order(MoveOrder::Scan), storyboard, &[1], moves(STEP));
}

#[test]
fn a_victim_that_panics_at_its_own_move_flees_a_zombie_that_has_just_come() {
    let storyboard = "
        Z.V.  ->  .ZV.  .Z.V
        ####      ####  ####
        ####      ####  ####
        ####      ####  ####";
    let own_move = |order| Setup { panic: Panic::OwnMove, ..in_order(order) };
    check_with(own_move(MoveOrder::Random), storyboard, &[1, 1], moves(STEP));
    check_with(own_move(MoveOrder::Zvh), storyboard, &[0, 1], moves(STEP));
    check_with(in_order(MoveOrder::Zvh), storyboard, &[1, 0], moves(STEP));
}

#[test]
fn a_victim_that_panics_at_its_own_move_stays_once_the_zombie_has_left() {
    let storyboard = "
        .ZV.  ->  Z.V.  Z..V  ..ZV
        ####      ####  ####  ####
        ####      ####  ####  ####
        ####      ####  ####  ####";
    let setup = Setup { panic: Panic::OwnMove, ..usual() };
    check_with(setup, storyboard, &[2, 1, 1], moves(STEP));
}

#[test]
fn a_zombie_that_steps_to_a_corner_is_seen_from_a_knights_move_away() {
    let storyboard = "
        Z.##  ->  .Z##
        ##V.      ##.V
        ####      ####
        ####      ####";
    let setup = Setup { panic: Panic::OwnMove, ..in_order(MoveOrder::Zvh) };
    check_with(setup, storyboard, &[1], moves(STEP));
}

#[test]
fn a_hunter_aims_at_its_sides_or_its_corners_first() {
    let storyboard = "
        ZZZ  ->  ..Z  Z..  .Z.
        .H.      .H.  .H.  .H.
        ...      ...  ...  ...";
    for (aim, weights) in
        [(Aim::Random, [1, 1, 1]), (Aim::Sides, [1, 1, 0]), (Aim::Corners, [0, 0, 1])]
    {
        check_with(Setup { aim, ..usual() }, storyboard, &weights, hunt);
    }
}

#[test]
fn a_miss_at_a_side_is_not_made_up_at_a_corner() {
    let storyboard = "
        HZ  ->  H.  HZ
        .Z      .Z  .Z";
    let setup = Setup { aim: Aim::Sides, kill_limit: 1, kill_chance: Chance(250_000), ..usual() };
    check_with(setup, storyboard, &[1, 3], hunt);
}

#[test]
fn a_zombie_bites_as_many_as_the_limit_allows() {
    let storyboard = "
        VZH  ->  ZZZ  ZZH  VZZ
        .V.      .V.  .Z.  .Z.
        ...      ...  ...  ...";
    check_with(Setup { bite_limit: 2, ..usual() }, storyboard, &[1; 3], bite);
}

#[test]
fn zombies_with_a_limit_bite_in_a_random_order_and_never_the_same_human() {
    // If the right one goes first and takes the middle, the left one has nobody to bite.
    let storyboard = "
        ZVZV  ->  ZZZZ  ZZZV
        ....      ....  ....
        ....      ....  ....
        ....      ....  ....";
    check_with(Setup { bite_limit: 1, ..usual() }, storyboard, &[3, 1], bite);
}

#[test]
fn a_bite_that_fails_counts_towards_the_limit() {
    let storyboard = "
        ZV  ->  ZZ  ZV  ZV
        V.      V.  Z.  V.";
    let setup = Setup { bite_limit: 1, bite_chance: Chance(500_000), ..usual() };
    check_with(setup, storyboard, &[1, 1, 2], bite);
}

#[test]
fn new_zombies_that_bite_carry_it_rightwards_and_downwards_only() {
    let setup = Setup { new_zombies: NewZombies::Bite, ..usual() };
    let storyboard = "
        ..V..  ->  ..V..
        ..V..      ..Z..
        VVZVV      VZZZZ
        ..V..      ..Z..
        VVH..      VZZ..";
    let town = check_with(setup, storyboard, &[1], bite);
    assert_eq!((town.score.victims_bitten, town.score.hunters_bitten), (6, 1));
    // Across the edge of a torus, the cell on the left is one that comes later.
    let storyboard = "
        Z.VV  ->  Z.ZZ
        ....      ....
        ....      ....
        ....      ....";
    check_with(Setup { edges: Edges::Wrap, ..setup }, storyboard, &[1], bite);
}
