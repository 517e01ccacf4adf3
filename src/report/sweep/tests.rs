use super::findings::finding;
use super::layout::{Layout, Shape};
use super::slices::Slice;
use crate::input::{self, Key};
use crate::model::{Counter, Parameter};
use crate::plan::Plan;
use crate::report::page::MOST_SLICES;
use crate::stats::Distribution;
use crate::sweep::Summary;

/// A plan from `key=value` words, laid over a single point.
fn plan(keys: &str) -> Plan {
    let keys = format!("{keys} x=20 y=100 z=10 t=100 overfull=skip");
    let mut flags: Vec<(Key, &str)> = Vec::new();
    for (name, value) in keys.split_whitespace().filter_map(|word| word.split_once('=')) {
        let key = Key::named(name).unwrap();
        if flags.iter().all(|(given, _)| *given != key) {
            flags.push((key, value));
        }
    }
    Plan::new(&input::settings(None, &flags, &mut Vec::new()).unwrap()).unwrap()
}

/// "shape axes / compared / sliced".
fn described(layout: &Layout) -> String {
    let parts = [&layout.axes[..], layout.compared.as_slice(), &layout.sliced].map(|axes| {
        let last_word = |words: String| words.rsplit("of ").next().unwrap().to_owned();
        Vec::from_iter(axes.iter().map(|axis| last_word(axis.dimension.plural()))).join(", ")
    });
    format!("{} {}", layout.shape.name(), parts.join("/"))
}

#[test]
fn the_layout_fits_what_was_swept() {
    for (keys, expected) in [
        ("", "point //"),
        ("t=10,100 rules=statement,pursuit", "point /rule sets/turn limits"),
        ("z=0-50 t=100,1000", "curve hunters/turn limits/"),
        ("z=0-50 y=100,300", "curve hunters/victims/"),
        ("map_size=20-30", "curve map sizes//"),
        ("y=40-280 z=0-40 population=100,200", "curve hunters/population sizes/"),
        ("y=40-280 z=0-40 population=100", "curve hunters//"),
        ("t=0-200 z=5,10", "course turn limits/hunters/"),
        ("y=1,2 z=1,2", "map victims, hunters//"),
        ("x=1-50 y=1-9 z=1-20 map_size=20,30", "map zombies, hunters/map sizes/victims"),
        ("x=1-50 z=1-20 sample=9", "scatter zombies, hunters//"),
    ] {
        assert_eq!(described(&Layout::of(&plan(keys))), expected, "{keys}");
    }
}

#[test]
fn a_layout_shows_some_points_and_never_too_many() {
    for keys in [
        "x=0-150 y=0-150 z=0-50",
        "x=0-60 z=0-60 t=0-300 rules=statement,original",
        "x=0-999 y=0-999 map_size=256",
        "z=0-60000 map_size=250-256 t=1-4",
        "x=0-1 y=0-300 z=0-30 map_size=2-30",
    ] {
        let plan = plan(keys);
        let layout = Layout::of(&plan);
        let shown = plan.points().filter(|point| layout.shows(point)).count();
        assert!((1000..=layout.shape.most_points()).contains(&shown), "{keys}: {shown}");
        let slices: usize = layout.sliced.iter().map(|axis| axis.values.len()).product();
        assert!(slices <= MOST_SLICES && !layout.omissions().is_empty(), "{keys}");
    }
}

#[test]
fn points_that_thinning_would_miss_are_scattered_instead() {
    let layout = Layout::of(&plan("z=0-5000 map_size=100 population=121,123"));
    assert_eq!(layout.shape, Shape::Scatter);
}

/// The finding if the plan's points, in order, had these wins in 100 runs.
fn found(keys: &str, wins: &[u64]) -> String {
    let plan = plan(keys);
    let layout = Layout::of(&plan);
    assert_eq!(plan.point_count(), wins.len() as u64);
    let rows = plan.points().zip(wins).map(|(point, &won)| {
        let spread = Distribution { mean: won as f64, median: 7.0, ..Distribution::default() };
        Summary { point, outcomes: [won, 100 - won, 0], counters: [spread; Counter::COUNT] }
    });
    let mut rows = Vec::from_iter(rows);
    let group = |row: &Summary| layout.compared.as_ref().map(|axis| axis.dimension.of(&row.point));
    rows.sort_by_key(group);
    let groups = rows.chunk_by(|a, b| group(a) == group(b)).map(<[_]>::to_vec).collect();
    finding(&layout, &Slice { groups })
}

#[track_caller]
fn assert_says(finding: String, phrases: &[&str]) {
    assert!(phrases.iter().all(|phrase| finding.contains(phrase)), "{finding}");
}

#[test]
fn a_point_is_told_with_its_interval() {
    assert_eq!(
        found("", &[50]),
        "Humans win 50.0% of 100 games (95% interval 40.4% to 59.6%) and zombies 50.0%. \
         The median game lasts 7 turns, and on average 50.0% of the victims are bitten."
    );
}

#[test]
fn a_curve_is_told_by_where_it_stays_past_a_target() {
    let curve = |wins: [u64; 5]| found("z=1-5", &wins);
    let rising = ["games with 4 hunters or more", "95% with 5 hunters", "from 0% with 1 hunter to"];
    assert_says(curve([0, 55, 49, 50, 95]), &rising);
    assert_says(curve([90, 60, 10, 0, 0]), &["with 2 hunters or fewer", "95% at none of"]);
    assert_says(curve([99, 60, 60, 60, 99]), &["games at all the", "95% at 2 of the 5"]);
    assert_says(curve([0, 60, 60, 60, 0]), &["games at 3 of the 5"]);
}

#[test]
fn compared_curves_are_told_in_turn() {
    assert_eq!(
        found("z=1-3 t=10,20", &[0, 0, 0, 60, 70, 90]),
        "Within 10 turns, humans win at least half of the games with 3 hunters or more. \
         Within 20 turns they do so with 2 hunters or more."
    );
}

#[test]
fn a_map_is_told_by_the_ends_of_its_contour() {
    assert_eq!(
        found("y=1-3 z=1-3", &[90, 90, 90, 10, 90, 90, 10, 10, 90]),
        "Humans win at least half of the games at 6 of 9 points. \
         With 2 victims they do so with 2 hunters or more; with 3 victims, with 3 hunters or more."
    );
}

#[test]
fn a_course_is_told_by_its_peak_and_its_end() {
    let course = found("t=1-5", &[1, 9, 30, 30, 20]);
    assert_says(course, &["highest at turn 3, at 30.0", "By turn 5, humans win 20.0%"]);
}

#[test]
fn a_sample_is_told_by_its_closest_tie_unless_it_is_tiny() {
    let keys = "x=1-40 z=1-40 sample=30";
    let wins = plan(keys)
        .points()
        .map(|point| 90 - 2 * u64::from(point.get(Parameter::Hunters)))
        .collect::<Vec<_>>();
    assert_says(found(keys, &wins), &["hunters (r = -1.00)"]);
    assert_says(found("x=1-40 sample=3", &[80, 20, 60]), &["2 of 3 points", "20.0% to 80.0%"]);
}
