//! The census, against one that is taken from a watched game.

use super::*;

/// What the census should say of one game at one limit.
fn add_watched_game(counts: &mut [CellCounts], setup: Setup, seed: u64, limit: u32) {
    let mut game = Game::new(setup, seed);
    while game.get(Counter::TurnsPlayed) < limit && game.step() {
        for event in game.events() {
            match *event {
                Event::Kill(cell) => counts[game.map().index(cell)].zombies_killed += 1,
                Event::Bite(cell) => counts[game.map().index(cell)].humans_bitten += 1,
            }
        }
    }
    for (cell, kind) in game.map().people() {
        counts[game.map().index(cell)].holders[kind as usize] += 1;
    }
}

#[track_caller]
fn assert_every_engine_counts_what_is_seen(setup: Setup, games: u64, limits: &[u32]) {
    let cells = setup.map_size.pow(2) as usize;
    let mut expected = vec![vec![CellCounts::default(); cells]; limits.len()];
    for (counts, &limit) in expected.iter_mut().zip(limits) {
        for seed in 1..=games {
            add_watched_game(counts, setup, seed, limit);
        }
    }
    let jobs = jobs(setup, games, limits);
    for engine in ENGINES {
        let mut whole = Census::new(setup.map_size, limits.len());
        for jobs in jobs.chunks(9) {
            let mut part = Census::new(setup.map_size, limits.len());
            engine.take_census(jobs, &mut part, &AtomicBool::new(false)).unwrap();
            whole.add(&part);
        }
        assert!(whole.into_counts() == expected, "{engine:?}: {setup}, {limits:?}");
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_census_counts_what_is_seen(setup in setups(), games in 1..12u64, limits in limits()) {
        assert_every_engine_counts_what_is_seen(setup, games, &limits);
    }
}

#[test]
fn a_census_is_taken_of_the_default_game_and_of_sparse_and_tiny_ones() {
    for (side, people) in [(20, [20, 300, 20]), (70, [20, 60, 20]), (5, [2, 10, 2])] {
        let setup = Setup::new(Rules::Statement, side, people[0], people[1], people[2]).unwrap();
        assert_every_engine_counts_what_is_seen(setup, 10, &[0, 3, 30]);
    }
}

#[test]
fn a_census_plays_every_turn_of_a_frozen_game() {
    let setup = Setup { bite_chance: Chance(0), ..classic(Rules::Statement, [3, 5, 0]) };
    assert_every_engine_counts_what_is_seen(setup, 3, &[40]);
}
