use std::array::from_fn;

use super::*;
use crate::model::storyboard::assert_odds;
use crate::model::{Counter, Game, MAX_SEED, Rules};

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

/// The runs next to one of [`base`], each as a setup and what to add to the seed.
fn neighbours() -> [(Setup, u64); 7] {
    let one_more = |kind| from_fn(|index| PEOPLE[index] + u32::from(index == kind));
    [
        (base(), 1),
        (base(), 1 << 32),
        (setup(Rules::OneTry, 6, PEOPLE), 0),
        (setup(Rules::Statement, 7, PEOPLE), 0),
        (setup(Rules::Statement, 6, one_more(0)), 0),
        (setup(Rules::Statement, 6, one_more(1)), 0),
        (setup(Rules::Statement, 6, one_more(2)), 0),
    ]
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
    let ours = bits((base(), 0));
    for neighbour in neighbours() {
        let theirs = bits(neighbour);
        for (a, b) in ours.iter().flat_map(|a| theirs.iter().map(move |b| (a, b))) {
            let unequal: u32 = a.iter().zip(b).map(|(a, b)| (a ^ b).count_ones()).sum();
            let r = 1.0 - 2.0 * f64::from(unequal) / SEEDS as f64;
            // Five standard errors, since there are 28,672 comparisons.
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
    let ours = zombies_left((base(), 0), 2);
    let correlation = |theirs: Vec<f64>| ours.iter().zip(theirs).map(|(a, b)| a * b).sum::<f64>();
    for neighbour in neighbours() {
        let r = correlation(zombies_left(neighbour, 2));
        assert!(r.abs() < 4.0 / (SEEDS as f64).sqrt(), "r = {r} for {neighbour:?}");
    }
    // The same games, seen a turn sooner, show that a shared stream would be noticed.
    assert!(correlation(zombies_left((base(), 0), 1)) > 0.5);
}
