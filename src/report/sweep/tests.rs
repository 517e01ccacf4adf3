use super::layout::{Layout, Shape};
use super::picture::Picture;
use super::table::table;
use super::view::View;
use crate::input::{self, Key};
use crate::model::{Counter, Parameter};
use crate::plan::Plan;
use crate::report::page::figures::MOST_SLICES;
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
        ("x=1-50 z=1-20 map_size=20,30 sample=99", "scatter zombies, hunters/map sizes/"),
        ("bite_chance=0-1:0.2 z=10,20", "curve bite chances/hunters/"),
        ("bite_chance=0-1:0.1 kill_chance=0-1:0.1", "map kill chances, bite chances//"),
        ("z=0-50 kill_limit=1-8", "curve hunters/kill limits/"),
        ("z=2%,4%,6% map_size=20-90:10 t=10,20", "curve hunters/map sizes/turn limits"),
        ("z=0-50 edges=walls,wrap obstacles=0,9", "curve hunters/edge/obstacles"),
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
        let layout = Layout::of(&plan).thinned();
        let shown = plan.points().filter(|point| layout.shows(point)).count();
        assert!((1000..=layout.shape.most_points()).contains(&shown), "{keys}: {shown}");
        let slices: usize = layout.sliced.iter().map(|axis| axis.levels.len()).product();
        assert!(slices <= MOST_SLICES && !layout.omissions().is_empty(), "{keys}");
    }
}

#[test]
fn points_that_thinning_would_miss_are_scattered_instead() {
    let plan = plan("z=0-5000 map_size=100 population=121,123");
    assert_eq!(Layout::of(&plan).thinned().shape, Shape::Scatter);
}

/// The plan's points, in order, with these wins in so many runs.
fn summaries(plan: &Plan, runs: u64, wins: impl IntoIterator<Item = u64>) -> Vec<Summary> {
    let rows = plan.points().zip(wins).map(|(point, won)| {
        let spread = Distribution { mean: won as f64, median: 7.0, ..Distribution::default() };
        Summary { point, outcomes: [won, runs - won, 0], counters: [spread; Counter::COUNT] }
    });
    let rows = Vec::from_iter(rows);
    assert_eq!(plan.point_count(), rows.len() as u64);
    rows
}

fn found_in(runs: u64, keys: &str, wins: &[u64]) -> String {
    let plan = plan(keys);
    Picture::of(&plan, &summaries(&plan, runs, wins.iter().copied())).unwrap().finding
}

fn found(keys: &str, wins: &[u64]) -> String {
    found_in(100, keys, wins)
}

#[track_caller]
fn assert_says(finding: String, phrases: &[&str]) {
    assert!(phrases.iter().all(|phrase| finding.contains(phrase)), "{finding}");
}

#[test]
fn a_point_is_told_with_its_interval() {
    assert_eq!(
        found("", &[50]),
        "Humans win 50 of 100 games, or 50.0% (95% interval 40.4% to 59.6%), and zombies 50.0%. \
         The median game lasts 7 turns, and on average 50.0% of the victims are bitten."
    );
    assert_says(found_in(10, "", &[5]), &["too few to be sure", "up to 53 percentage points"]);
}

#[test]
fn a_small_chance_is_told_with_its_digits() {
    let rare = "22 of 100,000 games, or 0.022% (95% interval 0.015% to 0.033%)";
    assert_says(found_in(100_000, "", &[22]), &[rare]);
    let curve = found_in(100_000, "z=4-6", &[0, 30, 22]);
    assert!(
        curve.starts_with("The humans' share of wins goes from 0% (95% interval 0% to 0.0038%)")
    );
    assert_says(curve, &["to 0.022% (", "by way of 0.030%"]);
}

#[test]
fn a_curve_is_told_by_where_it_stays_past_a_target() {
    let curve = |wins: [u64; 5]| found("z=1-5", &wins);
    let rising = [
        "half of the games with 4 hunters or more (too close to call from 2 to 4)",
        "95% of the games with 5 hunters",
        "from 0% with 1 hunter to",
    ];
    assert_says(curve([0, 55, 49, 50, 95]), &rising);
    assert_says(curve([90, 70, 10, 0, 0]), &["with 2 hunters or fewer. Their"]);
    assert_says(curve([99, 60, 60, 60, 99]), &["win at least 95% of the games at 2 of the 5"]);
    assert_says(curve([0, 60, 60, 60, 0]), &["games at 3 of the 5"]);
}

#[test]
fn compared_curves_are_told_in_turn() {
    assert_eq!(
        found("z=1-3 t=10,20", &[0, 0, 0, 65, 70, 90]),
        "Within 10 turns, humans win at least half of the games with 3 hunters or more. \
         Within 20 turns they do so with 2 hunters or more."
    );
}

#[test]
fn rule_sets_are_told_by_their_difference() {
    // The first example of Newcombe (1998): 56 of 70 less 48 of 80 is 0.2, from 0.0524 to 0.3339.
    let plan = plan("rules=statement,one-try");
    let rows = [summaries(&plan, 80, [48; 2]).remove(0), summaries(&plan, 70, [56; 2]).remove(1)];
    let moves = "moves by +20.0 percentage points (95% interval +5.2 to +33.4) under the one-try";
    assert_says(Picture::of(&plan, &rows).unwrap().finding, &[moves]);
    assert_says(found("generator=xoshiro256,pcg64", &[50, 55]), &["cannot tell"]);
}

#[test]
fn several_assumptions_are_changed_one_at_a_time_from_their_defaults() {
    let finding = found("kill_limit=1,2 bite_chance=0.5,1", &[0, 10, 90, 40]);
    let phrases = [
        "With the assumptions at their defaults, humans win 40 of 100",
        "moves by +50.0 percentage points",
        "with a bite chance of 0.5 and -30.0 (",
    ];
    assert_says(finding, &phrases);
}

#[test]
fn a_tipping_point_is_no_surer_than_the_step_of_the_sweep() {
    let keys = "z=0-20:5 edges=walls,wrap kill_limit=2,3";
    let curves = [[0, 30, 90, 99, 99], [0, 0, 45, 90, 99], [0, 30, 90, 99, 99], [0; 5]];
    let finding = found(keys, &curves.concat());
    assert_says(
        finding,
        &["from 6.7 (5.0 to 10.0) to 10.6 (95% interval 5.0 to 15.0) with a kill"],
    );
}

#[test]
fn a_picture_of_several_assumptions_has_a_curve_for_each_change_the_largest_first() {
    let plan = plan("z=1-5 generator=xoshiro256,pcg64 kill_chance=0.5,1");
    let wins = [[10; 5], [80; 5], [11; 5], [81; 5]].concat();
    let picture = Picture::of(&plan, &summaries(&plan, 100, wins)).unwrap();
    let first_rows = Vec::from_iter(picture.groups.iter().map(|group| group.rows[0]));
    assert_eq!(first_rows, [5, 0, 15]);
    assert_eq!(picture.groups[0].label.as_deref(), Some("no change"));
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
fn a_course_speaks_only_of_the_turns_that_were_recorded() {
    let wins = [1, 9, 30, 30, 20];
    let whole = ["Up to turn 4, ", "highest at turn 2, at 30.0. By turn 4, humans win 20 of"];
    assert_says(found("t=0-4", &wins), &whole);
    assert_says(found("t=1-5", &wins), &["Of the 5 turns looked at", "higher at another turn"]);
}

#[test]
fn a_sample_is_told_by_its_closest_tie_unless_it_is_tiny() {
    let keys = "x=1-40 z=1-40 sample=30";
    let wins = plan(keys)
        .points()
        .map(|point| 90 - 2 * u64::from(point.get(Parameter::Hunters)))
        .collect::<Vec<_>>();
    assert_says(found(keys, &wins), &["hunters (r = -1.00)"]);
    let tiny = found("x=1-40 sample=3", &[80, 20, 70]);
    assert_eq!(tiny, "Humans win at least half of the games at 2 of 3 points.");
}

#[test]
fn a_picture_has_the_density_as_its_axis_and_a_curve_for_each_map() {
    let plan = plan("x=5% y=50% z=2%,4% map_size=10,20");
    let picture = Picture::of(&plan, &summaries(&plan, 100, [0; 4])).unwrap();
    assert_eq!((picture.shape, picture.compared), (Shape::Curve, Some("map_size")));
    let curves = picture.groups.iter().map(|group| (&group.rows[..], &group.positions[0][..]));
    assert_eq!(Vec::from_iter(curves), [(&[0, 1][..], &[2.0, 4.0][..]), (&[2, 3], &[2.0, 4.0])]);
}

#[test]
fn a_thinned_table_is_fair_to_each_turn_limit() {
    let plan = plan("y=20-320:20 z=1-58:3 t=100,10000");
    let rows = summaries(&plan, 100, [0; 640]);
    let view = View::new(Layout::of(&plan), &rows).unwrap();
    let kept = view.some_rows(&view.slices, 500);
    let early = kept.iter().filter(|row| row.point.turns == 100).count();
    assert!(2 * early == kept.len() && (300..=500).contains(&kept.len()), "{early}");
}

#[test]
fn a_table_of_two_parameters_has_the_five_figures_within_100_columns() {
    let keys = "x=30000 y=9 z=30000 map_size=256 generator=xoshiro256,pcg64 margin=0.001";
    let plan = plan(&format!("{keys} t=0-1000000000:250000000"));
    let text = table(&plan, &summaries(&plan, 1_000_000, [999_978; 10]));
    assert!(text.lines().all(|line| line.len() <= 100), "{text}");
    assert_says(text, &["single", "double", "killed", "bitten", "99.9967-99.9985%"]);
}
