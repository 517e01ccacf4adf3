mod known_values;

use std::thread;
use std::time::Duration;

use proptest::collection::{btree_set, vec};
use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::model::{Counter, Event, Kind, MAX_SEED, MAX_TURNS, Outcome, Rules};
use crate::testing::seeded;

const ENGINES: [Engine; 3] = [Engine::Auto, Engine::Portable, Engine::Reference];
const TUNED_RULES: [Rules; 2] = [Rules::Statement, Rules::OneTry];

fn play(engine: Engine, jobs: &[Job]) -> Vec<Score> {
    engine.play(jobs, &AtomicBool::new(false)).unwrap()
}

fn jobs(setup: Setup, count: u64, limits: &[u32]) -> Vec<Job<'_>> {
    (1..=count).map(|seed| Job { setup, seed, limits }).collect()
}

fn classic(rules: Rules, [x, y, z]: [u32; 3]) -> Setup {
    Setup::new(rules, 20, x, y, z).unwrap()
}

/// Every instruction set that this processor has.
fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let lesser = [best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2)];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let lesser = [None];
    let mut levels: Vec<_> =
        [Some(Level::baseline())].into_iter().chain(lesser).flatten().collect();
    levels.push(best);
    levels.dedup_by_key(|level| std::mem::discriminant(level));
    levels
}

/// Checks the tuned engine on every instruction set, for jobs of one of its rule sets.
#[track_caller]
fn assert_tuned_equals_reference(jobs: &[Job]) {
    let expected = play(Engine::Reference, jobs);
    for level in levels() {
        let tuned = Tuned::new(&jobs[0].setup, level).expect("a tuned engine for these jobs");
        let mut scores = vec![Score::default(); expected.len()];
        tuned.play(jobs, &mut scores, &AtomicBool::new(false)).unwrap();
        assert_eq!(scores, expected, "{} on {}", jobs[0].setup, tuned.instruction_set());
    }
}

/// Populations that fit, often leaving a kind out or filling the map.
fn populations(map_size: u32) -> impl Strategy<Value = [u32; 3]> {
    let cells = map_size.pow(2);
    let cut = prop_oneof![1 => Just(0), 1 => Just(cells), 2 => 0..=cells / 10, 6 => 0..=cells];
    [cut.clone(), cut.clone(), cut].prop_map(|mut cuts| {
        cuts.sort_unstable();
        [cuts[0], cuts[1] - cuts[0], cuts[2] - cuts[1]]
    })
}

fn setups() -> impl Strategy<Value = Setup> {
    (select(Rules::ALL), prop_oneof![Just(20), 2..24u32]).prop_flat_map(|(rules, size)| {
        populations(size).prop_map(move |[x, y, z]| Setup::new(rules, size, x, y, z).unwrap())
    })
}

fn limits() -> impl Strategy<Value = Vec<u32>> {
    btree_set(prop_oneof![0..3u32, 0..30u32], 1..5).prop_map(Vec::from_iter)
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
    #![proptest_config(seeded(30))]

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
    fn unlike_games_can_share_the_tuned_engines_seats(
        rules in select(&TUNED_RULES),
        games in vec((populations(20), 0..=MAX_SEED, limits()), 1..70),
    ) {
        let jobs = games.iter().map(|&(people, seed, ref limits)| {
            Job { setup: classic(rules, people), seed, limits }
        });
        assert_tuned_equals_reference(&jobs.collect::<Vec<_>>());
    }
}

#[test]
fn empty_full_and_one_kind_maps_are_played_alike() {
    let counts = [0, 1, 2, 133, 199, 398, 399, 400];
    let pairs = counts.iter().flat_map(|&x| counts.map(|y| (x, y)));
    let triples = pairs.flat_map(|(x, y)| counts.map(|z| [x, y, z]));
    let fitting: Vec<_> = triples.filter(|people| people.iter().sum::<u32>() <= 400).collect();
    for rules in TUNED_RULES {
        let job = |&people| Job { setup: classic(rules, people), seed: 1, limits: &[0, 1, 12] };
        assert_tuned_equals_reference(&fitting.iter().map(job).collect::<Vec<_>>());
    }
}

#[test]
fn batches_around_the_numbers_of_tapes_and_seats_are_played_alike() {
    for count in [1, 2, 11, 12, 13, 23, 24, 25, 47, 48, 49] {
        for people in [[3, 4, 2], [330, 10, 60]] {
            assert_tuned_equals_reference(&jobs(classic(Rules::Statement, people), count, &[2, 9]));
        }
    }
}

#[test]
fn games_played_to_their_end_are_played_alike() {
    for rules in TUNED_RULES {
        let setup = classic(rules, [20, 300, 20]);
        assert_tuned_equals_reference(&jobs(setup, 26, &[100, MAX_TURNS]));
    }
}

/// Without this, the tests above could compare the reference with itself.
#[test]
fn each_engine_takes_the_path_that_it_promises() {
    for rules in TUNED_RULES {
        let setup = classic(rules, [1, 1, 1]);
        let name = |level| Tuned::new(&setup, level).unwrap().instruction_set();
        let names: Vec<String> = levels().into_iter().map(name).collect();
        assert_eq!(Engine::Portable.path_name(&setup), format!("tuned, {}", names[0]));
        assert_eq!(Engine::Auto.path_name(&setup), format!("tuned, {}", names[names.len() - 1]));
        assert_eq!(Engine::Reference.path_name(&setup), "reference");
        #[cfg(target_arch = "x86_64")]
        for (name, is_there) in [
            ("sse4_2", is_x86_feature_detected!("sse4.2")),
            ("avx2", is_x86_feature_detected!("avx2")),
        ] {
            let is_compiled = name == "avx2" || !cfg!(target_feature = "avx2");
            assert!(!(is_there && is_compiled) || names.contains(&name.to_owned()), "{names:?}");
        }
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
    let vast = jobs(Setup::new(Rules::Statement, 256, 1, 1, 0).unwrap(), 1, &[MAX_TURNS]);
    let many = jobs(classic(Rules::Statement, [20, 300, 20]), 200_000, &[MAX_TURNS]);
    for jobs in [vast, many] {
        let stop = AtomicBool::new(false);
        thread::scope(|scope| {
            let playing = scope.spawn(|| Engine::Auto.play(&jobs, &stop));
            thread::sleep(Duration::from_millis(20));
            stop.store(true, Ordering::Relaxed);
            assert_eq!(playing.join().unwrap().err(), Some(Stopped));
        });
    }
}
