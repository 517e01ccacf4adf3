mod assumptions;
mod readings;

use super::*;
use crate::model::storyboard::{self, assert_odds, panels, usual};
use crate::model::{Event, Score};

/// Checks that `act` turns the first map into the others, with odds in these proportions.
#[track_caller]
fn check(storyboard: &str, weights: &[u32], act: impl Fn(&mut Town, &mut Stream)) -> Town {
    check_with(usual(), storyboard, weights, act)
}

#[track_caller]
fn check_with(
    setup: Setup,
    storyboard: &str,
    weights: &[u32],
    act: impl Fn(&mut Town, &mut Stream),
) -> Town {
    let (before, after) = panels(storyboard);
    assert_eq!(after.len(), weights.len());
    let expected: Vec<_> = after.iter().map(Map::to_string).zip(weights.iter().copied()).collect();
    let mut town = storyboard::town(setup, &before);
    assert_odds(&expected, |stream| {
        town = storyboard::town(setup, &before);
        act(&mut town, stream);
        town.map.to_string()
    });
    town
}

fn moves(policy: MovePolicy) -> impl Fn(&mut Town, &mut Stream) {
    move |town, stream| move_people(town, policy, stream)
}

/// Everybody moves, but the maps after show one kind only.
fn moves_of(shown: Kind, policy: MovePolicy) -> impl Fn(&mut Town, &mut Stream) {
    move |town, stream| {
        move_people(town, policy, stream);
        let others: Vec<_> = town.map.people().filter(|&(_, kind)| kind != shown).collect();
        others.into_iter().for_each(|(cell, _)| town.map.set(cell, None));
    }
}

fn attacks(single_kills: u32, double_kills: u32, zombies_killed: u32) -> Score {
    Score { single_kills, double_kills, zombies_killed, ..Score::default() }
}

fn whole_turn(town: &mut Town, stream: &mut Stream) {
    play_turn(town, MovePolicy::AnyFreeCell, stream);
}

#[test]
fn a_zombie_steps_to_any_of_four_neighbours() {
    let storyboard = "
        ...  ->  .Z.  ...  ...  ...
        .Z.      ...  Z..  ..Z  ...
        ...      ...  ...  ...  .Z.";
    check(storyboard, &[1; 4], moves(MovePolicy::AnyFreeCell));
}

#[test]
fn a_hunter_steps_to_any_of_eight_neighbours() {
    let storyboard = "
        ...  ->  H..  .H.  ..H  ...  ...  ...  ...  ...
        .H.      ...  ...  ...  H..  ..H  ...  ...  ...
        ...      ...  ...  ...  ...  ...  H..  .H.  ..H";
    check(storyboard, &[1; 8], moves(MovePolicy::AnyFreeCell));
}

#[test]
fn walls_and_people_leave_the_other_steps_equally_likely() {
    let storyboard = "
        HV.  ->  .V.  .V.
        ...      H..  .H.
        ...      ...  ...";
    check(storyboard, &[1, 1], moves(MovePolicy::AnyFreeCell));
}

#[test]
fn a_mover_with_no_free_neighbour_stays() {
    let storyboard = "
        HV.  ->  HV.
        VV.      VV.
        ...      ...";
    check(storyboard, &[1], moves(MovePolicy::AnyFreeCell));
}

#[test]
fn a_victim_stays_calm_when_a_zombie_arrives_during_the_turn() {
    let storyboard = "
        Z.V  ->  .ZV  ..V
        ...      ...  Z..
        ...      ...  ...";
    check(storyboard, &[1, 1], moves(MovePolicy::AnyFreeCell));
}

#[test]
fn a_victim_panics_at_a_diagonal_zombie_and_may_flee_diagonally() {
    let storyboard = "
        Z.  ->  .Z  .V  VZ  V.
        .V      V.  Z.  ..  Z.";
    check(storyboard, &[3, 3, 1, 1], moves(MovePolicy::AnyFreeCell));
}

#[test]
fn a_victim_flees_even_if_the_zombie_has_left_by_then() {
    // The victim's own corner is in none of the maps after.
    let storyboard = "
        ...  ->  ...  ...  ...
        .Z.      ..V  ...  .V.
        ..V      ...  .V.  ...";
    check(storyboard, &[19, 19, 10], moves_of(Kind::Victim, MovePolicy::AnyFreeCell));
}

#[test]
fn all_orders_of_movers_are_equally_likely() {
    // In the orders ZHV, ZVH, HZV, HVZ, VZH and VHZ.
    let storyboard = "
        ZH  ->  ZV  Z.  VZ  .V  H.  .Z
        V.      .H  HV  .H  ZH  ZV  HV";
    check(storyboard, &[1; 6], moves(MovePolicy::AnyFreeCell));
}

#[test]
fn under_one_try_a_blocked_hunter_stays() {
    let storyboard = "
        HV.  ->  HV.  .V.  .V.
        ...      ...  H..  .H.
        ...      ...  ...  ...";
    check(storyboard, &[6, 1, 1], moves(MovePolicy::OneTry));
}

#[test]
fn under_one_try_a_zombie_draws_among_four_directions() {
    let storyboard = "
        Z.  ->  Z.  .Z  ..
        ..      ..  ..  Z.";
    check(storyboard, &[2, 1, 1], moves(MovePolicy::OneTry));
}

#[test]
fn under_pursuit_a_hunter_counts_a_diagonal_as_one_step() {
    let storyboard = "
        .....  ->  .....  .....  .....
        .....      ..H..  .....  .....
        .H..Z      .....  ..H..  .....
        .....      .....  .....  ..H..
        .....      .....  .....  .....";
    check(storyboard, &[1; 3], moves_of(Kind::Hunter, MovePolicy::TowardsQuarry));
}

#[test]
fn under_pursuit_a_zombie_heads_for_the_nearest_human() {
    let storyboard = "
        .....  ->  .....
        .....      .....
        V.Z..      .Z...
        .....      .....
        ....V      .....";
    check(storyboard, &[1], moves_of(Kind::Zombie, MovePolicy::TowardsQuarry));
}

#[test]
fn under_pursuit_a_zombie_heads_for_where_a_hunter_was() {
    // Both steps end 3 from the mark, wherever the hunter has gone.
    let storyboard = "
        ....  ->  ....  ....
        .Z..      ..Z.  ....
        ....      ....  .Z..
        ...H      ....  ....";
    check(storyboard, &[1, 1], moves_of(Kind::Zombie, MovePolicy::TowardsQuarry));
    let storyboard = "
        Z...  ->  .Z..  ....
        ...H      ....  Z...
        ....      ....  ....
        ....      ....  ....";
    check(storyboard, &[1, 1], moves_of(Kind::Zombie, MovePolicy::TowardsQuarry));
}

#[test]
fn under_pursuit_a_mover_steps_away_rather_than_stay() {
    let storyboard = "
        .HV.Z  ->  H....  .....
        .VV..      .....  H....
        .....      .....  .....
        .....      .....  .....
        .....      .....  .....";
    check(storyboard, &[1, 1], moves_of(Kind::Hunter, MovePolicy::TowardsQuarry));
}

#[test]
fn under_pursuit_victims_do_not_steer() {
    let storyboard = "
        Z.  ->  .Z  .V  VZ  V.
        .V      V.  Z.  ..  Z.";
    check(storyboard, &[3, 3, 1, 1], moves(MovePolicy::TowardsQuarry));
}

#[test]
fn a_hunter_kills_a_diagonal_zombie_but_none_farther() {
    let storyboard = "
        H.Z  ->  H.Z
        VZ.      V..
        Z..      Z..";
    let town = check(storyboard, &[1], hunt);
    assert_eq!(town.score, attacks(1, 0, 1));
    assert_eq!(town.events, [Event::Kill(Cell { x: 1, y: 1 })]);
}

#[test]
fn two_zombies_are_one_double_kill() {
    let storyboard = "
        HZ  ->  H.
        Z.      ..";
    assert_eq!(check(storyboard, &[1], hunt).score, attacks(0, 1, 2));
}

#[test]
fn of_more_than_two_zombies_any_two_die() {
    let storyboard = "
        HZ  ->  HZ  H.  H.
        ZZ      ..  Z.  .Z";
    check(storyboard, &[1; 3], hunt);
    let storyboard = "
        Z.Z  ->  Z.Z  Z..  Z..  ..Z  ..Z  ...
        .H.      .H.  .H.  .H.  .H.  .H.  .H.
        Z.Z      ...  Z..  ..Z  Z..  ..Z  Z.Z";
    assert_eq!(check(storyboard, &[1; 6], hunt).score, attacks(0, 1, 2));
}

#[test]
fn no_zombie_dies_twice() {
    let storyboard = "
        HZ  ->  H.
        HH      HH";
    assert_eq!(check(storyboard, &[1], hunt).score, attacks(1, 0, 1));
}

#[test]
fn either_hunter_may_attack_first() {
    // A zombie survives only if the left hunter goes first and spends a kill on the shared one.
    let storyboard = "
        Z...  ->  ....  Z...  ....
        .HZH      .H.H  .H.H  .H.H
        Z...      ....  ....  Z...
        ....      ....  ....  ....";
    check(storyboard, &[4, 1, 1], hunt);
}

#[test]
fn a_zombie_bites_its_four_neighbours_and_the_bitten_bite_nobody() {
    let storyboard = "
        VVH  ->  VZH
        HZV      ZZZ
        VVV      VZV";
    let town = check(storyboard, &[1], bite);
    assert_eq!(town.score, Score { victims_bitten: 3, hunters_bitten: 1, ..Score::default() });
}

#[test]
fn nobody_is_bitten_twice_or_through_a_wall() {
    let storyboard = "
        ZVZ  ->  ZZZ
        V..      Z..
        ..V      ..V";
    let town = check(storyboard, &[1], bite);
    assert_eq!(town.events, [Cell { x: 1, y: 0 }, Cell { x: 0, y: 1 }].map(Event::Bite));
    let storyboard = "
        ..Z  ->  ..Z
        V..      V..
        ..V      ..V";
    check(storyboard, &[1], bite);
}

#[test]
fn a_killed_zombie_does_not_bite() {
    let storyboard = "
        ZV  ->  .V
        VH      VH";
    check(storyboard, &[1], whole_turn);
}

#[test]
fn zombies_move_before_they_bite() {
    let storyboard = "
        Z.V  ->  .ZZ  ..V
        ...      ...  Z..
        ...      ...  ...";
    check(storyboard, &[1, 1], whole_turn);
}
