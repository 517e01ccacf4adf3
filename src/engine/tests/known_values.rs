//! Agreement with values that were found without this crate, and with rows that it once gave.

use std::collections::HashMap;

use super::{ENGINES, classic, jobs, play};
use crate::engine::{Engine, Job};
use crate::model::storyboard::on_drawing;
use crate::model::{
    Aim, Coded, Codes, Counter, Generator, Kind, Label, Outcome, Parameter, Point, Rules, Run,
    Setup,
};

const EXACT: &str = include_str!("../../../tests/data/reference/exact.csv");
const SIMULATED: &str = include_str!("../../../tests/data/reference/simulated.csv");
const ASSUMPTIONS: &str = include_str!("../../../tests/data/reference/assumptions.csv");
const READINGS: &str = include_str!("../../../tests/data/reference/readings.csv");
const KEEP: &str = include_str!("../../../tests/data/maps/keep.txt");
const STREET: &str = include_str!("../../../tests/data/maps/street.txt");
const PINNED: &str = include_str!("../../../tests/data/pinned-runs.csv");
const PINNED_ASSUMPTIONS: &str = include_str!("../../../tests/data/pinned-assumptions.csv");

/// A table's rows, each as its cells by the names of their columns.
fn rows(table: &str) -> Vec<HashMap<String, String>> {
    csv::Reader::from_reader(table.as_bytes()).deserialize().map(Result::unwrap).collect()
}

fn label_of(picture: &str) -> Label {
    on_drawing(picture, Kind::ALL.map(|kind| picture.matches(kind.letter()).count() as u32)).map
}

fn point_of(row: &HashMap<String, String>) -> Point {
    let mut codes = Codes::default();
    for (name, cell) in row {
        if name == "map" {
            codes[Parameter::Map] = match cell.as_str() {
                "keep" => label_of(KEEP).code(),
                "street" => label_of(STREET).code(),
                _ => Label::NONE.code(),
            };
        } else if let Some(parameter) = Parameter::named(name) {
            let domain = parameter.domain();
            let code =
                cell.parse().map_or(domain.code_of_name(cell), |it| domain.code_of_number(it));
            codes[parameter] = code.unwrap();
        }
    }
    Point::from_codes(&codes).unwrap()
}

/// A counter, or an outcome as 0 or 1.
fn measure(run: &Run, name: &str) -> u32 {
    match Counter::WITH_PEAK.iter().find(|counter| counter.name() == name) {
        Some(&counter) => run.get(counter),
        None => {
            let outcome = Outcome::ALL.into_iter().find(|outcome| outcome.name() == name);
            u32::from(run.outcome() == outcome.expect("a counter or an outcome"))
        }
    }
}

struct Known {
    metric: String,
    /// The games behind the mean, unless it is exact.
    n: Option<f64>,
    mean: f64,
    sd: f64,
}

/// The known means that these games miss, in words.
fn misses(engine: Engine, point: Point, games: u64, known: &[Known]) -> Vec<String> {
    let scores = play(engine, &jobs(point.setup, games, &[point.turns]));
    let games = games as f64;
    let mut misses = Vec::new();
    for Known { metric, n, mean, sd } in known {
        let values = (1..).zip(&scores).map(|(seed, &score)| Run { point, seed, score });
        let ours = values.map(|run| f64::from(measure(&run, metric))).sum::<f64>() / games;
        let error = sd * (1.0 / games + n.map_or(0.0, f64::recip)).sqrt();
        // Four standard errors, and two stray games for a counter that hardly ever varies.
        let tolerance = 4.0 * error + 2.0 / games;
        if (ours - mean).abs() > tolerance {
            misses.push(format!("{metric} is {ours}, not {mean}, at {point}"));
        }
    }
    misses
}

/// A table's points, each with its known means.
fn known_points(table: &str) -> Vec<(Point, Vec<Known>)> {
    let known = |row: &HashMap<String, String>| {
        let [n, mean, sd] = ["n", "mean", "sd"].map(|name| row[name].parse().ok());
        Known { metric: row["metric"].clone(), n, mean: mean.unwrap(), sd: sd.unwrap() }
    };
    let rows = rows(table);
    let points = rows.chunk_by(|a, b| point_of(a) == point_of(b));
    points.map(|rows| (point_of(&rows[0]), rows.iter().map(known).collect())).collect()
}

/// As [`misses`], with as many games as `cell_turns` pays for.
fn misses_within(cell_turns: f64, engine: Engine, point: Point, known: &[Known]) -> Vec<String> {
    let played = known.iter().find(|known| known.metric == Counter::TurnsPlayed.name());
    let turns = played.map_or(point.turns.into(), |known| known.mean);
    let cost = f64::from(point.setup.map_size.pow(2)) * (turns + 1.0);
    let is_tuned = engine != Engine::Reference;
    let games = cell_turns / cost * if is_tuned { 10.0 } else { 1.0 };
    misses(engine, point, games as u64, known)
}

/// Checks a table's points of one rule set.
fn assert_table(table: &str, rules: Rules, engine: Engine, cell_turns: f64) {
    assert_table_with(Generator::Xoshiro256, table, rules, engine, cell_turns);
}

fn assert_table_with(
    generator: Generator,
    table: &str,
    rules: Rules,
    engine: Engine,
    cell_turns: f64,
) {
    let mut points = known_points(table);
    points.retain(|(point, _)| point.setup.rules == rules);
    assert!(!points.is_empty());
    for (mut point, known) in points {
        point.setup.generator = generator;
        assert_eq!(misses_within(cell_turns, engine, point, &known), [""; 0]);
    }
}

#[test]
fn small_maps_agree_with_the_enumeration_of_every_game() {
    for rules in [Rules::Statement, Rules::OneTry, Rules::Pursuit] {
        assert_table(EXACT, rules, Engine::Reference, 2e6);
    }
}

#[test]
fn statement_agrees_with_another_implementation() {
    assert_table(SIMULATED, Rules::Statement, Engine::Auto, 6e6);
}

#[test]
fn one_try_agrees_with_another_implementation() {
    assert_table(SIMULATED, Rules::OneTry, Engine::Auto, 6e6);
}

#[test]
fn pursuit_agrees_with_another_implementation() {
    assert_table(SIMULATED, Rules::Pursuit, Engine::Auto, 6e6);
}

#[test]
fn original_agrees_with_the_exercises_program() {
    assert_table(SIMULATED, Rules::Original, Engine::Auto, 6e6);
}

#[test]
fn the_assumptions_agree_with_another_implementation_on_both_generators() {
    for &generator in Generator::ALL {
        for &rules in Rules::ALL {
            assert_table_with(generator, ASSUMPTIONS, rules, Engine::Auto, 3e6);
        }
    }
}

/// As [`misses`], for a point of the readings' table. Those on the largest map take the longest.
fn misses_of_readings(point: Point, known: &[Known]) -> Vec<String> {
    misses(Engine::Auto, point, if point.setup.map_size < 20 { 16_000 } else { 2000 }, known)
}

#[test]
fn the_readings_and_drawn_maps_agree_with_another_implementation() {
    let points = known_points(READINGS);
    assert_eq!(points.iter().map(|(_, known)| known.len()).sum::<usize>(), 195);
    for (point, known) in points {
        assert_eq!(misses_of_readings(point, &known), [""; 0]);
    }
}

/// The points of the readings' table at which a mistake changes the setup, and those of them at
/// which a mean is then missed.
fn points_that_notice(mistake: impl Fn(Setup) -> Setup) -> (usize, usize) {
    let (mut changed, mut noticed) = (0, 0);
    for (point, known) in known_points(READINGS) {
        let wrong = Point { setup: mistake(point.setup), ..point };
        if wrong != point {
            changed += 1;
            noticed += usize::from(!misses_of_readings(wrong, &known).is_empty());
        }
    }
    (changed, noticed)
}

#[test]
fn a_swapped_aim_would_miss_those_means() {
    let swapped = |setup: Setup| match setup.aim {
        Aim::Random => setup,
        Aim::Sides => Setup { aim: Aim::Corners, ..setup },
        Aim::Corners => Setup { aim: Aim::Sides, ..setup },
    };
    assert_eq!(points_that_notice(swapped), (6, 6));
}

#[test]
fn a_map_read_upside_down_would_miss_those_means() {
    // Only `original` tells up from down: its steps bounce at the top edge, and not at the walls
    // that fill out the street below.
    let rows: Vec<&str> = STREET.lines().rev().collect();
    let upside_down = |setup: Setup| match setup.rules {
        Rules::Original => Setup { map: label_of(&rows.join(" ")), ..setup },
        _ => setup,
    };
    assert_eq!(points_that_notice(upside_down), (1, 1));
}

#[test]
fn a_lone_zombie_on_a_full_map_dies_as_often_as_the_closed_form_says() {
    // Nobody can move, so it lives just if none of the 20 hunters is among its neighbours.
    let lives = |neighbours: u32| -> f64 {
        (0..20)
            .map(|placed| f64::from(399 - neighbours - placed) / f64::from(399 - placed))
            .product()
    };
    let mean = 1.0 - (4.0 * lives(3) + 72.0 * lives(5) + 324.0 * lives(8)) / 400.0;
    assert!((mean - 0.317636).abs() < 1e-6);
    let known =
        Known { metric: "humans_win".into(), n: None, mean, sd: (mean - mean * mean).sqrt() };
    let point = Point { setup: classic(Rules::Statement, [1, 379, 20]), turns: 1 };
    assert_eq!(misses(Engine::Auto, point, 100_000, &[known]), [""; 0]);
}

/// Users' stored rows must replay for ever: if this fails, mend the code and not the file.
#[test]
fn pinned_rows_never_change() {
    let (first, assumptions) = (rows(PINNED), rows(PINNED_ASSUMPTIONS));
    assert_eq!((first.len(), assumptions.len()), (96, 160));
    for row in first.iter().chain(&assumptions) {
        let (point, seed) = (point_of(row), row["seed"].parse().unwrap());
        for engine in ENGINES {
            let score =
                play(engine, &[Job { setup: point.setup, seed, limits: &[point.turns] }])[0];
            let run = Run { point, seed, score };
            assert_eq!(run.outcome().name(), row["outcome"], "{engine:?}: {row:?}");
            let is_counter = |name: &str| {
                Parameter::named(name).is_none() && !["seed", "outcome"].contains(&name)
            };
            for (name, cell) in row.iter().filter(|(name, _)| is_counter(name)) {
                assert_eq!(&measure(&run, name).to_string(), cell, "{name}, {engine:?}: {row:?}");
            }
        }
    }
}
