use super::picture::Picture;
use super::table::table;
use crate::analysis::axis::Axis;
use crate::analysis::layout::{Focus, Layout, MOST_ALONG, MOST_SLICES, Shape};
use crate::analysis::testing::{made_up, plan, with_wins};
use crate::model::{Parameter, Point};
use crate::plan::Plan;
use crate::sweep::Summary;

/// A plan from `key=value` words.
fn plan_of_words(words: &str) -> Plan {
    let line = |(key, value): (&str, &str)| match key {
        "sample" | "margin" => format!("{key} = {value}\n"),
        _ if value.contains(',') => format!("{key} = ['{}']\n", value.replace(',', "', '")),
        _ => format!("{key} = '{value}'\n"),
    };
    plan(&words.split(' ').filter_map(|word| word.split_once('=')).map(line).collect::<String>())
}

fn picture(plan: &Plan, focus: Focus, rows: Vec<Summary>) -> Picture {
    let mut rows = rows.into_iter().map(Ok);
    Picture::focused(plan, plan.record().metric(), focus, &mut rows).unwrap().unwrap()
}

fn labels(picture: &Picture) -> Vec<&str> {
    picture.groups.iter().map(|group| group.label.as_deref().unwrap_or_default()).collect()
}

/// "shape axes/compared/sliced".
fn described(layout: &Layout) -> String {
    let names = |axes: &[Axis]| {
        axes.iter().map(|axis| axis.dimension.name()).collect::<Vec<_>>().join(", ")
    };
    let parts = [&layout.axes[..], layout.compared.as_slice(), &layout.sliced].map(names);
    format!("{} {}", layout.shape.name(), parts.join("/"))
}

#[test]
fn the_layout_fits_what_was_swept() {
    for (keys, expected) in [
        ("", "point //"),
        ("turns=10,100 rules=statement,pursuit", "point /rules/turns"),
        ("move_order=random,scan,zvh,zhv,vzh,vhz", "point /move_order/"),
        ("hunters=0-50 turns=100,1000", "curve hunters/turns/"),
        ("hunters=0-50 victims=100,300", "curve hunters/victims/"),
        ("map_size=20-30", "curve map_size//"),
        ("victims=40-280 hunters=0-40 population=100,200", "curve hunters/population/"),
        ("victims=40-280 hunters=0-40 population=100", "curve hunters//"),
        ("turns=0-200 hunters=5,10", "course turns/hunters/"),
        ("victims=1,2 hunters=1,2", "map victims, hunters//"),
        (
            "zombies=1-50 victims=1-9 hunters=1-20 map_size=20,30",
            "map zombies, hunters/map_size/victims",
        ),
        ("zombies=1-50 hunters=1-20 sample=9", "scatter zombies, hunters//"),
        (
            "zombies=1-50 hunters=1-20 map_size=20,30 sample=99",
            "scatter zombies, hunters/map_size/",
        ),
        ("bite_chance=0-1:0.2 hunters=10,20", "curve bite_chance/hunters/"),
        ("bite_chance=0-1:0.1 kill_chance=0-1:0.1", "map kill_chance, bite_chance//"),
        ("hunters=0-50 kill_limit=1-8", "curve hunters/kill_limit/"),
        ("hunters=2%,4%,6% map_size=20-90:10 turns=10,20", "curve hunters/map_size/turns"),
        ("hunters=0-50 edges=walls,wrap obstacles=0,9", "curve hunters//edges, obstacles"),
    ] {
        let plan = plan_of_words(keys);
        assert_eq!(described(&Layout::of(&plan, Focus::default())), expected, "{keys}");
    }
}

#[test]
fn only_what_the_first_scenario_sweeps_is_an_axis() {
    let plan =
        plan("hunters = '1-3'\n[scenarios.a]\n[scenarios.b]\nzombies = [5, 6]\nobstacles = 3");
    assert_eq!(described(&Layout::of(&plan, Focus::default())), "curve hunters/scenario/");
    let picture = picture(&plan, Focus::default(), made_up(&plan, 10, &|_| 5));
    assert_eq!(labels(&picture), ["a", "b, 5 zombies", "b, 6 zombies"]);
}

#[test]
fn a_layout_shows_some_points_and_never_too_many() {
    for keys in [
        "zombies=0-150 victims=0-150 hunters=0-50",
        "zombies=0-60 hunters=0-60 turns=0-300 rules=statement,original",
        "zombies=0-999 victims=0-999 map_size=256",
        "hunters=0-60000 map_size=250-256 turns=1-4",
        "zombies=0-1 victims=0-300 hunters=0-30 map_size=2-30",
    ] {
        let plan = plan_of_words(keys);
        let whole = Layout::of(&plan, Focus::default());
        let layout = whole.thinned(whole.shape.most_points(), MOST_ALONG);
        let shown = plan.points().filter(|point| layout.shows(point)).count();
        assert!((1000..=layout.shape.most_points()).contains(&shown), "{keys}: {shown}");
        let slices: usize = layout.sliced.iter().map(|axis| axis.levels.len()).product();
        assert!(slices <= MOST_SLICES, "{keys}");
    }
}

#[test]
fn thinning_keeps_the_few_points_of_a_long_range() {
    let plan = plan_of_words("hunters=0-5000 map_size=100 population=121,123");
    let picture = picture(&plan, Focus::default(), with_wins(&plan, 10, &[1, 2]));
    assert_eq!(picture.groups[0].positions, [[1.0, 3.0]]);
}

#[test]
fn of_many_scenarios_the_largest_changes_are_pictured_in_the_users_order() {
    let scenario = |number| format!("[scenarios.s{number}]\nhunters = {number}\n");
    let plan = plan(&(0..12).map(scenario).collect::<String>());
    let wins = [50, 90, 51, 10, 52, 80, 49, 20, 70, 30, 48, 95];
    let picture = picture(&plan, Focus::default(), with_wins(&plan, 100, &wins));
    assert_eq!(labels(&picture), ["s0", "s1", "s3", "s5", "s7", "s8", "s9", "s11"]);
    let changes: Vec<f64> =
        picture.comparisons[0].rows.iter().map(|row| row.value.round()).collect();
    assert_eq!(changes, wins[1..].iter().map(|&won| won as f64 - 50.0).collect::<Vec<_>>());
}

#[test]
fn a_picture_has_the_densities_that_were_played_and_a_curve_for_each_map() {
    let plan = plan_of_words("zombies=5% victims=50% hunters=5%-6%:0.5% map_size=10,20");
    let picture = picture(&plan, Focus::default(), made_up(&plan, 100, &|_| 0));
    assert_eq!((picture.shape, picture.compared), (Shape::Curve, Some("map_size")));
    assert_eq!(picture.groups[0].positions, [[5.0, 6.0]]);
    assert_eq!(picture.groups[1].positions, [[5.0, 5.5, 6.0]]);
}

#[test]
fn a_user_can_choose_the_curves_the_axis_and_the_points() {
    let plan = plan_of_words("zombies=1-6 victims=1-6 hunters=1-6");
    let keeps = |point: &Point| point.setup.victims == 2 && point.setup.hunters > 4;
    let focus = Focus {
        by: Some(Parameter::Hunters),
        along: Some(Parameter::Zombies),
        filter: Some(&keeps),
    };
    let picture = picture(&plan, focus, made_up(&plan, 10, &|_| 5));
    assert_eq!(labels(&picture), ["5 hunters", "6 hunters"]);
    assert_eq!((picture.axes[0].name, picture.summaries.len()), ("zombies", 12));
    assert!(picture.conditions.contains("2 victims"), "{}", picture.conditions);
}

#[test]
fn a_table_of_two_parameters_has_the_five_figures_within_100_columns() {
    let town = "zombies=30000 victims=9 hunters=30000 map_size=256 margin=0.001";
    let plan =
        plan_of_words(&format!("{town} generator=xoshiro256,pcg64 turns=0-1000000000:250000000"));
    let text = table(&plan, &with_wins(&plan, 1_000_000, &[999_978; 10]));
    assert!(text.lines().all(|line| line.len() <= 100), "{text}");
    for phrase in ["single", "double", "killed", "bitten", "99.9967-99.9985%"] {
        assert!(text.contains(phrase), "{text}");
    }
}
