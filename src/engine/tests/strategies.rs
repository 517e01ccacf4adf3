//! Random setups and turn limits for the property tests.

use proptest::collection::{btree_set, vec};
use proptest::prelude::*;
use proptest::sample::select;

use crate::model::storyboard::on_drawing;
use crate::model::{
    Aim, Chance, Edges, Generator, Kind, MILLION, MoveOrder, NewZombies, Outbreak, Panic,
    Parameter, Rules, Setup,
};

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

/// Any move order, aim, bite limit and kind of new zombie, each of which is often the default.
fn readings() -> impl Strategy<Value = (MoveOrder, Aim, u32, NewZombies)> {
    let any_reading = (
        prop_oneof![Just(MoveOrder::Random), Just(MoveOrder::Scan), select(MoveOrder::ALL)],
        select(Aim::ALL),
        prop_oneof![Just(4), 1..=3u32],
        select(NewZombies::ALL),
    );
    prop_oneof![1 => Just((MoveOrder::Random, Aim::Random, 4, NewZombies::Wait)), 2 => any_reading]
}

/// Setups that the tuned engine plays together with `world`, with any people and anything else.
pub fn setups_of(world: Setup) -> impl Strategy<Value = Setup> {
    let chance = || prop_oneof![4 => Just(MILLION), 1 => Just(0), 3 => 0..MILLION].prop_map(Chance);
    let fights = (prop_oneof![Just(2), 1..=8u32], chance(), chance());
    let start = (contents(world.map_size), select(Outbreak::ALL));
    (start, select(Generator::ALL), fights, readings()).prop_map(
        move |((contents, outbreak), generator, fights, readings)| {
            let mut setup = Setup { generator, ..world };
            (setup.kill_limit, setup.kill_chance, setup.bite_chance) = fights;
            if setup.rules != Rules::Original {
                (setup.move_order, setup.aim, setup.bite_limit, setup.new_zombies) = readings;
            }
            if world.drawing().is_none() {
                setup.outbreak = outbreak;
            }
            // A drawn map has room for fewer, so each takes what it can.
            let parameters = Parameter::POPULATIONS.into_iter().chain([Parameter::Obstacles]);
            for (parameter, count) in parameters.zip(contents) {
                let count = count.clamp(setup.least(parameter), setup.most(parameter).unwrap());
                setup = setup.with(parameter, count).unwrap();
            }
            setup
        },
    )
}

/// A picture with few or many walls, which may have drawn people and zones.
fn pictures(side: u32) -> impl Strategy<Value = String> {
    let palettes = ["....#", "..##zv", "........#ZVH", ".....#zzvvhhZVH", ".##ZH"];
    select(palettes.to_vec()).prop_flat_map(move |palette| {
        let row = vec(select(palette.as_bytes()), side as usize);
        vec(row, side as usize).prop_map(|rows| String::from_utf8(rows.join(&b' ')).unwrap())
    })
}

/// A setup with any rule set, map, edges and moment of panic, and only the people who are drawn.
pub fn worlds() -> impl Strategy<Value = Setup> {
    let sides = prop_oneof![2..8u32, 6..24u32, 20..70u32];
    let open_square = |side| Setup::new(Rules::Statement, side, 0, 0, 0).unwrap();
    let drawn = |picture: String| {
        on_drawing(&picture, Kind::ALL.map(|kind| picture.matches(kind.letter()).count() as u32))
    };
    let maps = prop_oneof![
        2 => sides.prop_map(open_square),
        1 => (2..24u32).prop_flat_map(pictures).prop_map(drawn),
    ];
    (maps, select(Rules::ALL), select(Edges::ALL), select(Panic::ALL)).prop_map(
        |(map, rules, edges, panic)| {
            let edges = if map.map_size < 3 { Edges::Walls } else { edges };
            let panic = if rules == Rules::Original { Panic::TurnStart } else { panic };
            Setup { rules, edges, panic, ..map }
        },
    )
}

pub fn setups() -> impl Strategy<Value = Setup> {
    worlds().prop_flat_map(setups_of)
}

pub fn limits() -> impl Strategy<Value = Vec<u32>> {
    btree_set(prop_oneof![0..3u32, 0..30u32], 1..5).prop_map(|set| set.into_iter().collect())
}
