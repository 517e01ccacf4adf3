mod census;
mod frozen;
mod known_values;
mod strategies;

use std::sync::atomic::Ordering;
use std::thread;
use std::time::Duration;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use self::strategies::{contents, limits, setups, setups_of, worlds};
use super::*;
use crate::model::storyboard::on_drawing;
use crate::model::{
    Aim, Chance, Counter, Domain, Edges, Event, Generator, Kind, MAX_SEED, MAX_TURNS, Outbreak,
    Outcome, Parameter, Rules,
};
use crate::testing::seeded;

const ENGINES: [Engine; 3] = [Engine::Auto, Engine::Portable, Engine::Reference];

fn play(engine: Engine, jobs: &[Job]) -> Vec<Score> {
    engine.play(jobs, &AtomicBool::new(false)).unwrap()
}

fn jobs(setup: Setup, count: u64, limits: &[u32]) -> Vec<Job<'_>> {
    (1..=count).map(|seed| Job { setup, seed, limits }).collect()
}

fn classic(rules: Rules, [x, y, z]: [u32; 3]) -> Setup {
    Setup::new(rules, 20, x, y, z).unwrap()
}

/// Checks the tuned engine on each instruction set that it has for this processor.
#[track_caller]
fn assert_tuned_equals_reference(jobs: &[Job]) {
    let expected = play(Engine::Reference, jobs);
    let games = || jobs.iter().flat_map(|job| job.limits.iter().map(move |limit| (job, limit)));
    for instructions in InstructionSet::all() {
        let name = instructions.name();
        let scores = play_with(Some(instructions), jobs, None, &AtomicBool::new(false)).unwrap();
        for ((score, expected), (job, limit)) in scores.iter().zip(&expected).zip(games()) {
            assert_eq!(score, expected, "{name}: {}, seed {}, turn {limit}", job.setup, job.seed);
        }
    }
}

/// Every rule set, with each kind of edge.
fn in_every_world(map_size: u32, [x, y, z]: [u32; 3]) -> impl Iterator<Item = Setup> {
    Rules::ALL.iter().flat_map(move |&rules| {
        let setup = Setup::new(rules, map_size, x, y, z).unwrap();
        Edges::ALL.iter().filter_map(move |&edges| Setup { edges, ..setup }.checked().ok())
    })
}

/// The setup with one assumption or reading off its default, for each of them.
fn with_each_departure(usual: Setup) -> impl Iterator<Item = Setup> {
    Parameter::all().filter(|parameter| parameter.is_assumption()).map(move |parameter| {
        let code = parameter.default().unwrap().abs_diff(1);
        let code = if parameter.domain() == Domain::Chance { code / 2 } else { code };
        usual.with(parameter, parameter.value(code)).unwrap()
    })
}

/// The setup itself, and with each value of each reading.
fn with_each_reading(usual: Setup) -> Vec<Setup> {
    let mut setups = vec![usual];
    for reading in Parameter::READINGS {
        let codes = reading.range().filter(|&code| Some(code) != reading.default());
        setups.extend(codes.map(|code| usual.with(reading, reading.value(code)).unwrap()));
    }
    setups
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_counters_balance_with_the_map_and_the_events(setup in setups(), seed in 0..=MAX_SEED) {
        let mut game = Game::new(setup, seed);
        let (mut kills, mut bites) = (0, 0);
        for turn in 0..20 {
            let on_map = |kind| game.map().people().filter(|person| person.1 == kind).count() as u32;
            let [zombies, victims, hunters] = Kind::ALL.map(on_map);
            prop_assert_eq!(game.get(Counter::TurnsPlayed), turn);
            prop_assert_eq!(game.get(Counter::ZombiesLeft), zombies);
            prop_assert_eq!(game.get(Counter::VictimsLeft), victims);
            prop_assert_eq!(game.get(Counter::HuntersLeft), hunters);
            prop_assert_eq!(game.get(Counter::ZombiesKilled), kills);
            prop_assert_eq!(zombies, setup.zombies + bites - kills);
            let outcome = match (zombies, victims + hunters) {
                (0, _) => Outcome::HumansWin,
                (_, 0) => Outcome::ZombiesWin,
                _ => Outcome::Undecided,
            };
            prop_assert_eq!(game.outcome(), outcome);
            prop_assert_eq!(game.step(), outcome == Outcome::Undecided);
            if outcome != Outcome::Undecided {
                break;
            }
            for event in game.events() {
                match event {
                    Event::Kill(_) => kills += 1,
                    Event::Bite(_) => bites += 1,
                }
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(50))]

    #[test]
    fn a_row_depends_on_neither_the_engine_nor_the_batch_nor_the_other_limits(
        games in vec((setups(), 0..=MAX_SEED, limits()), 0..16),
    ) {
        let jobs: Vec<_> =
            games.iter().map(|&(setup, seed, ref limits)| Job { setup, seed, limits }).collect();
        let mut alone = Vec::new();
        for &Job { setup, seed, limits } in &jobs {
            alone.extend(limits.iter().map(|&turns| Game::new(setup, seed).play_until(turns).score));
        }
        for engine in ENGINES {
            prop_assert_eq!(&play(engine, &jobs), &alone, "{:?}", engine);
        }
    }

    #[test]
    fn unlike_games_can_share_the_classic_kernels_seats(
        rules in select(&[Rules::Statement, Rules::OneTry]),
        games in vec((contents(20), select(Generator::ALL), 0..=MAX_SEED, limits()), 8..70),
    ) {
        let jobs = games.iter().map(|&([x, y, z, _], generator, seed, ref limits)| {
            Job { setup: Setup { generator, ..classic(rules, [x, y, z]) }, seed, limits }
        });
        assert_tuned_equals_reference(&jobs.collect::<Vec<_>>());
    }

}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn unlike_games_can_share_the_tuned_engines_seats(
        games in worlds().prop_flat_map(|world| {
            let game = (setups_of(world), 0..=MAX_SEED, limits());
            vec(game, 1..(600 / world.map_size as usize).min(70))
        }),
    ) {
        let jobs = games.iter().map(|&(setup, seed, ref limits)| Job { setup, seed, limits });
        assert_tuned_equals_reference(&jobs.collect::<Vec<_>>());
    }
}

#[test]
fn empty_full_and_one_kind_maps_are_played_alike() {
    let counts = [0, 1, 2, 133, 199, 398, 399, 400];
    let pairs = counts.iter().flat_map(|&x| counts.map(|y| (x, y)));
    let triples = pairs.flat_map(|(x, y)| counts.map(|z| [x, y, z]));
    let fitting: Vec<_> = triples.filter(|people| people.iter().sum::<u32>() <= 400).collect();
    for world in in_every_world(20, [0; 3]) {
        let job = |&[zombies, victims, hunters]: &[u32; 3]| Job {
            setup: Setup { zombies, victims, hunters, ..world },
            seed: 1,
            limits: &[0, 1, 12],
        };
        assert_tuned_equals_reference(&fitting.iter().map(job).collect::<Vec<_>>());
    }
}

#[test]
fn the_classic_kernel_is_given_no_game_that_it_would_play_wrongly() {
    for setup in with_each_departure(classic(Rules::Statement, [20, 300, 20])) {
        assert_tuned_equals_reference(&jobs(setup, 12, &[5]));
    }
    let picture = format!("{}#", ".".repeat(19));
    let walled = on_drawing(&[picture.as_str(); 20].join(" "), [20, 300, 20]);
    assert_tuned_equals_reference(&jobs(walled, 12, &[5]));
}

#[test]
fn walled_in_people_are_played_alike() {
    for setup in in_every_world(12, [4, 6, 3]) {
        for obstacles in [90, 130, 131] {
            assert_tuned_equals_reference(&jobs(Setup { obstacles, ..setup }, 10, &[40]));
        }
    }
}

#[test]
fn batches_around_the_numbers_of_lanes_and_seats_are_played_alike() {
    for count in [1, 2, 4, 5, 7, 8, 9, 11, 12, 13, 23, 24, 25, 47, 48, 49] {
        for (side, [x, y, z]) in
            [20, 21].into_iter().flat_map(|side| [(side, [3, 4, 2]), (side, [330, 10, 60])])
        {
            let setup = Setup::new(Rules::Statement, side, x, y, z).unwrap();
            assert_tuned_equals_reference(&jobs(setup, count, &[2, 9]));
        }
    }
}

#[test]
fn sides_around_the_widths_of_words_and_vectors_are_played_alike() {
    for side in [2, 3, 7, 14, 15, 22, 23, 30, 31, 32, 33, 62, 63, 64, 65] {
        for share in [4, 30] {
            let some = (side * side / share).max(1);
            for setup in in_every_world(side, [some, 2 * some, some]) {
                assert_tuned_equals_reference(&jobs(setup, 2, &[5]));
            }
        }
    }
}

#[test]
fn the_largest_maps_are_played_alike() {
    for people in [[60_000, 3000, 2536], [400, 900, 300], [5, 20, 5]] {
        for setup in in_every_world(256, people) {
            assert_tuned_equals_reference(&jobs(setup, 1, &[3]));
        }
    }
    // More games than seats, so that the last seat is used.
    for setup in in_every_world(256, [300, 9000, 300]).take(2) {
        assert_tuned_equals_reference(&jobs(setup, 9, &[2]));
    }
}

#[test]
fn quarry_that_is_too_far_for_a_byte_is_pursued_alike() {
    // The zombies fill all but the corners, and some games have no human in most of those.
    let setup = Setup::new(Rules::Pursuit, 256, 65_400, 2, 0).unwrap();
    let setup = Setup { outbreak: Outbreak::Centre, bite_chance: Chance(1), ..setup };
    assert_tuned_equals_reference(&jobs(setup, 2, &[3]));
}

#[test]
fn games_played_to_their_end_are_played_alike() {
    for (side, people) in [(20, [20, 300, 20]), (40, [10, 40, 10])] {
        for setup in in_every_world(side, people) {
            assert_tuned_equals_reference(&jobs(setup, 26, &[100, MAX_TURNS]));
        }
    }
}

#[test]
fn tiny_towns_are_played_alike() {
    for (side, people) in
        [(2, [1, 1, 1]), (3, [4, 2, 2]), (5, [2, 10, 2]), (6, [20, 6, 8]), (6, [9, 18, 9])]
    {
        for world in in_every_world(side, people).filter(|it| it.rules != Rules::Original) {
            let chancy =
                Setup { kill_chance: Chance(600_000), bite_chance: Chance(300_000), ..world };
            let aiming = Setup { aim: Aim::Corners, kill_limit: 3, ..world };
            let setups = [world, chancy, aiming, Setup { generator: Generator::Pcg64, ..chancy }];
            let batch: Vec<Job> =
                setups.iter().flat_map(|&it| jobs(it, 20, &[0, 2, 100])).collect();
            assert_tuned_equals_reference(&batch);
        }
    }
}

#[test]
fn sparse_towns_are_played_alike_under_every_reading() {
    for world in in_every_world(48, [12, 40, 8]).filter(|it| it.rules != Rules::Original) {
        for setup in with_each_reading(world) {
            assert_tuned_equals_reference(&jobs(setup, 2, &[60]));
        }
    }
}

#[test]
fn sparse_towns_with_many_movers_are_played_alike() {
    for (side, people) in [(64, [20, 60, 20]), (100, [60, 500, 50])] {
        for setup in in_every_world(side, people) {
            assert_tuned_equals_reference(&jobs(setup, 2, &[40]));
        }
    }
}

/// A setup that the tuned engine declines is played slowly, which no other test would notice.
#[test]
fn the_tuned_engine_plays_every_rule_set_map_assumption_and_reading() {
    for setup in in_every_world(20, [5, 20, 5]) {
        assert!(World::of(&setup).is_some(), "{setup}");
    }
    assert!(World::of(&on_drawing("Z. #V", [1, 1, 0])).is_some());
    for setup in with_each_departure(classic(Rules::Statement, [5, 20, 5])) {
        assert!(World::of(&setup).is_some(), "{setup}");
    }
}

/// Without this, the tests above could compare the reference with itself.
#[test]
fn each_engine_takes_the_path_that_it_promises() {
    let [auto, portable, reference] = ENGINES.map(|engine| engine.path_name());
    assert!(auto.starts_with("tuned, ") && portable.starts_with("tuned, "));
    assert_eq!(reference, "reference");
    #[cfg(target_arch = "x86_64")]
    {
        assert_eq!(auto.starts_with("tuned, avx"), is_x86_feature_detected!("avx2"));
        let is_tested = InstructionSet::all().iter().any(|set| set.name() == "avx2");
        assert_eq!(is_tested, is_x86_feature_detected!("avx2"));
        assert_eq!(portable == "tuned, sse2", !cfg!(target_feature = "avx2"));
    }
}

#[test]
fn a_raised_flag_stops_every_engine() {
    let jobs = jobs(classic(Rules::Statement, [5, 20, 5]), 3, &[10]);
    for engine in ENGINES {
        assert_eq!(engine.play(&jobs, &AtomicBool::new(true)), Err(Stopped));
    }
}

#[test]
fn a_flag_raised_during_play_stops_it() {
    // Each of these batches would take many seconds.
    let endless =
        |rules| Setup { bite_chance: Chance(1), ..Setup::new(rules, 256, 1, 1, 0).unwrap() };
    let [vast, listed] =
        [Rules::Statement, Rules::Original].map(|rules| jobs(endless(rules), 1, &[MAX_TURNS]));
    let many = jobs(classic(Rules::Statement, [20, 300, 20]), 200_000, &[MAX_TURNS]);
    for jobs in [vast, listed, many] {
        let stop = AtomicBool::new(false);
        thread::scope(|scope| {
            let playing = scope.spawn(|| Engine::Auto.play(&jobs, &stop));
            thread::sleep(Duration::from_millis(20));
            stop.store(true, Ordering::Relaxed);
            assert_eq!(playing.join().unwrap().err(), Some(Stopped));
        });
    }
}
