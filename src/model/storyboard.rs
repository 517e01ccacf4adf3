//! Tests drawn as maps side by side: the map before, an arrow, and what it can become.

use std::collections::BTreeMap;

use super::town::Town;
use super::{Drawing, Labels, Map, NamedMap, Rules, Setup, Stream};

const TRIALS: u64 = 6000;

/// A setup with every assumption at its default. A storyboard brings its own map and people.
pub fn usual() -> Setup {
    Setup::new(Rules::Statement, 2, 0, 0, 0).unwrap()
}

/// A setup on the map that these rows draw. They are separated by white space.
pub fn on_drawing(picture: &str, [zombies, victims, hunters]: [u32; 3]) -> Setup {
    let drawing = Drawing::from_rows(picture.split_whitespace()).expect("a map");
    let map_size = drawing.side();
    let map = Labels::of_maps(&[NamedMap { name: "town".to_owned(), drawing }]).get(0);
    Setup { map, map_size, zombies, victims, hunters, ..usual() }.checked().unwrap()
}

/// A town on this map, under the setup's assumptions.
pub fn town(setup: Setup, map: &Map) -> Town {
    Town::new(setup, map.clone().with_edges(setup.edges))
}

/// The map before, and the maps after.
pub fn panels(storyboard: &str) -> (Map, Vec<Map>) {
    let mut pictures: Vec<String> = Vec::new();
    for line in storyboard.lines() {
        for (panel, row) in line.split_whitespace().filter(|&row| row != "->").enumerate() {
            pictures.resize(pictures.len().max(panel + 1), String::new());
            pictures[panel] += &format!("{row} ");
        }
    }
    let mut maps = pictures.iter().map(|picture| Map::from_picture(picture));
    (maps.next().expect("a map before"), maps.collect())
}

/// Checks that `trial` gives the expected results and no other, each as often as its weight says,
/// to within four standard errors.
#[track_caller]
pub fn assert_odds(expected: &[(String, u32)], mut trial: impl FnMut(&mut Stream) -> String) {
    let mut stream = Stream::new(&usual(), 1);
    let mut counts: BTreeMap<&String, f64> = expected.iter().map(|(key, _)| (key, 0.0)).collect();
    for _ in 0..TRIALS {
        let result = trial(&mut stream);
        let Some(count) = counts.get_mut(&result) else { panic!("unexpected:\n{result}") };
        *count += 1.0;
    }
    let total: u32 = expected.iter().map(|(_, weight)| weight).sum();
    for (result, weight) in expected {
        let (chance, share) =
            (f64::from(*weight) / f64::from(total), counts[result] / TRIALS as f64);
        let error = (chance * (1.0 - chance) / TRIALS as f64).sqrt();
        assert!((share - chance).abs() <= 4.0 * error, "{share} and not {chance} for:\n{result}");
    }
}
