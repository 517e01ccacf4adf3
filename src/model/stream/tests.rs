use std::array::from_fn;

use super::*;
use crate::model::storyboard::assert_odds;
use crate::model::storyboard::on_drawing;
use crate::model::{Chance, Counter, Game, MAX_SEED, MILLION, Parameter, Rules, Value};
use crate::model::{Label, Labels, NamedMap};

fn setup(rules: Rules, map_size: u32, [x, y, z]: [u32; 3]) -> Setup {
    Setup::new(rules, map_size, x, y, z).unwrap()
}

fn next_word(stream: &mut Stream) -> u64 {
    let [Draw(low), Draw(high)] = stream.next_pair();
    u64::from(high) << 32 | u64::from(low)
}

#[test]
fn the_first_words_never_change() {
    let first_words = |setup, seed| {
        let mut stream = Stream::new(&setup, seed);
        [(); 2].map(|()| next_word(&mut stream))
    };
    assert_eq!(
        first_words(setup(Rules::Statement, 3, [3, 2, 1]), 1),
        [0x2555_5470_4A41_2970, 0xAACA_111D_94B5_B558]
    );
    assert_eq!(
        first_words(setup(Rules::OneTry, 20, [20, 300, 20]), 0),
        [0x234C_F3DD_D740_0742, 0x611E_1D6C_6326_1A5A]
    );
    assert_eq!(
        first_words(setup(Rules::Original, 256, [65536, 0, 0]), MAX_SEED),
        [0x40A9_CA8E_1614_ECB3, 0x2199_303C_2A27_292E]
    );
}

#[test]
fn two_picks_from_one_draw_are_the_digits_of_a_single_pick() {
    for value in (0..=u32::MAX).step_by(65_537) {
        let mut draw = Draw(value);
        assert_eq!(draw.pick(399) * 7 + draw.pick(7), Draw(value).pick(399 * 7));
    }
    assert_eq!([0, u32::MAX].map(|value| Draw(value).pick(400)), [0, 399]);
}

#[test]
fn a_deal_is_uniform_and_what_is_left_of_a_draw_is_independent_of_it() {
    let pairs = ["ab", "ac", "ba", "bc", "ca", "cb"];
    let results = pairs.iter().flat_map(|pair| [0, 1].map(|coin| (format!("{pair}{coin}"), 1)));
    assert_odds(&results.collect::<Vec<_>>(), |stream| {
        let mut hand = stream.deal(vec!['a', 'b', 'c'], 2);
        let coin = hand[0].1.pick(2);
        format!("{}{}{coin}", hand[0].0, hand[1].0)
    });
}

const PEOPLE: [u32; 3] = [5, 14, 3];

fn base() -> Setup {
    setup(Rules::Statement, 6, PEOPLE)
}

/// Pairs of runs that are next to each other: two setups, and what to add to the second's seed.
fn neighbours() -> Vec<(Setup, Setup, u64)> {
    let one_more = |kind| from_fn(|index| PEOPLE[index] + u32::from(index == kind));
    let with = |parameter, value: Value| base().with(parameter, value).unwrap();
    let pcg = with(Parameter::Generator, "pcg64".into());
    let mut pairs = vec![(base(), base(), 1), (base(), base(), 1 << 32), (pcg, pcg, 1)];
    let others = [
        setup(Rules::OneTry, 6, PEOPLE),
        setup(Rules::Statement, 7, PEOPLE),
        setup(Rules::Statement, 6, one_more(0)),
        setup(Rules::Statement, 6, one_more(1)),
        setup(Rules::Statement, 6, one_more(2)),
        pcg,
        with(Parameter::Edges, "wrap".into()),
        with(Parameter::Obstacles, 1.into()),
        with(Parameter::Outbreak, "centre".into()),
        with(Parameter::KillLimit, 3.into()),
        with(Parameter::KillChance, 0.999999.into()),
        with(Parameter::BiteChance, 0.999999.into()),
    ];
    pairs.extend(others.map(|other| (base(), other, 0)));
    let [kill, bite] = [Parameter::KillChance, Parameter::BiteChance];
    pairs.extend([
        (with(Parameter::Obstacles, 1.into()), with(Parameter::Obstacles, 2.into()), 0),
        (with(bite, 0.5.into()), with(bite, 0.500001.into()), 0),
        (with(bite, 0.5.into()), with(kill, 0.5.into()), 0),
        (pcg, Setup { hunters: pcg.hunters + 1, ..pcg }, 0),
    ]);
    pairs
}

#[test]
fn a_drawn_map_counts_by_its_cells_and_no_name_counts_at_all() {
    let yard = on_drawing("Z.# ... V.H", [1, 1, 1]);
    let drawing = yard.drawing().unwrap().clone();
    let map = Labels::of_maps(&[NamedMap { name: "another name".to_owned(), drawing }]).get(0);
    let scenario = Labels::of_scenarios(&["today".to_owned()]).get(0);
    let stream = |setup| Stream::new(&setup, 1);
    assert_eq!(stream(Setup { map, scenario, ..yard }), stream(yard));
    assert_eq!(stream(Setup { scenario, ..base() }), stream(base()));
    assert_ne!(stream(on_drawing("Z#. ... V.H", [1, 1, 1])), stream(yard));
    assert_ne!(stream(Setup { map: Label::NONE, ..yard }), stream(yard));
}

#[test]
fn no_bit_of_a_first_word_foretells_any_bit_of_a_neighbours() {
    const SEEDS: u64 = 1 << 16;
    // For each bit of the first word, its value at every seed, packed.
    let bits = |(setup, offset): (Setup, u64)| -> [Vec<u64>; 64] {
        let first_word = |seed| next_word(&mut Stream::new(&setup, seed + offset));
        let words: Vec<u64> = (1..=SEEDS).map(first_word).collect();
        let pack =
            |words: &[u64], bit| words.iter().fold(0, |all, word| all << 1 | word >> bit & 1);
        from_fn(|bit| words.chunks(64).map(|words| pack(words, bit)).collect())
    };
    for neighbour @ (first, second, offset) in neighbours() {
        let (ours, theirs) = (bits((first, 0)), bits((second, offset)));
        for (a, b) in ours.iter().flat_map(|a| theirs.iter().map(move |b| (a, b))) {
            let unequal: u32 = a.iter().zip(b).map(|(a, b)| (a ^ b).count_ones()).sum();
            let r = 1.0 - 2.0 * f64::from(unequal) / SEEDS as f64;
            // Five standard errors, since there are 77,824 comparisons.
            assert!(r.abs() < 5.0 / (SEEDS as f64).sqrt(), "r = {r} for {neighbour:?}");
        }
    }
}

#[test]
fn the_results_of_neighbouring_runs_are_uncorrelated() {
    const SEEDS: u64 = 10_000;
    // Scaled so that the correlation of two of these is their dot product.
    let zombies_left = |(setup, offset): (Setup, u64), turns| -> Vec<f64> {
        let play = |seed| Game::new(setup, seed + offset).play_until(turns);
        let values = (1..=SEEDS).map(|seed| f64::from(play(seed).get(Counter::ZombiesLeft)));
        let values: Vec<f64> = values.collect();
        let mean = values.iter().sum::<f64>() / SEEDS as f64;
        let length = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>().sqrt();
        values.iter().map(|value| (value - mean) / length).collect()
    };
    let correlation = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let usual = zombies_left((base(), 0), 2);
    for neighbour @ (first, second, offset) in neighbours() {
        let ours = if first == base() { &usual } else { &zombies_left((first, 0), 2) };
        let r = correlation(ours, &zombies_left((second, offset), 2));
        assert!(r.abs() < 4.0 / (SEEDS as f64).sqrt(), "r = {r} for {neighbour:?}");
    }
    // The same games, seen a turn sooner, show that a shared stream would be noticed.
    assert!(correlation(&usual, &zombies_left((base(), 0), 1)) > 0.5);
}

#[test]
fn a_chance_is_rounded_up_to_a_whole_number_of_draws() {
    assert_eq!([0, 500_000, MILLION].map(|code| Chance(code).of_any(1)), [0, 1 << 31, 1 << 32]);
    assert_eq!(
        [0, 1, 2, 3, 4].map(|tries| Chance(500_000).of_any(tries) >> 28),
        [0, 8, 12, 14, 15]
    );
    assert_eq!([1, 4].map(|tries| Chance(1).of_any(tries)), [4295, 17_180]);
    assert_eq!([4294, 4295].map(|draw| Draw(draw).is_below(4295)), [true, false]);
}
