//! Random setups and turn limits for the property tests.

use proptest::collection::btree_set;
use proptest::prelude::*;
use proptest::sample::select;

use crate::model::{Chance, Edges, Generator, MILLION, Outbreak, Rules, Setup};

/// The three populations and the obstacles, which often leave a kind out or fill the map.
pub fn contents(map_size: u32) -> impl Strategy<Value = [u32; 4]> {
    let cells = map_size.pow(2);
    let cut = prop_oneof![1 => Just(0), 1 => Just(cells), 2 => 0..=cells / 10, 6 => 0..=cells];
    let shares = [cut.clone(), cut.clone(), cut.clone(), cut].prop_map(|mut cuts| {
        cuts.sort_unstable();
        [cuts[0], cuts[1] - cuts[0], cuts[2] - cuts[1], cuts[3] - cuts[2]]
    });
    let few = 1..=(cells / 4).min(40);
    let contents = prop_oneof![2 => shares, 1 => [few.clone(), few.clone(), few.clone(), few]];
    (contents, any::<bool>())
        .prop_map(|([x, y, z, blocked], any)| [x, y, z, blocked * u32::from(any)])
}

/// Setups that the tuned engine plays together, with any people and any other assumptions.
pub fn setups_of(rules: Rules, map_size: u32, edges: Edges) -> impl Strategy<Value = Setup> {
    let chance = || prop_oneof![4 => Just(MILLION), 1 => Just(0), 3 => 0..MILLION].prop_map(Chance);
    let fights = (prop_oneof![Just(2), 1..=8u32], chance(), chance());
    (contents(map_size), select(Generator::ALL), select(Outbreak::ALL), fights).prop_map(
        move |([zombies, victims, hunters, obstacles], generator, outbreak, fights)| {
            let (kill_limit, kill_chance, bite_chance) = fights;
            let edges = if map_size < 3 { Edges::Walls } else { edges };
            Setup {
                rules,
                map_size,
                generator,
                edges,
                obstacles,
                outbreak,
                kill_limit,
                kill_chance,
                bite_chance,
                zombies,
                victims,
                hunters,
                ..Setup::unchecked(&Default::default())
            }
        },
    )
}

pub fn worlds() -> impl Strategy<Value = (Rules, u32, Edges)> {
    (select(Rules::ALL), prop_oneof![2..6u32, 6..24u32, 20..70u32], select(Edges::ALL))
}

pub fn setups() -> impl Strategy<Value = Setup> {
    worlds().prop_flat_map(|(rules, map_size, edges)| setups_of(rules, map_size, edges))
}

pub fn limits() -> impl Strategy<Value = Vec<u32>> {
    btree_set(prop_oneof![0..3u32, 0..30u32], 1..5).prop_map(Vec::from_iter)
}
