use proptest::prelude::*;

use super::*;
use crate::model::{Codes, Drawing, Label, Labels, NamedMap, Parameter, Point, Rules};
use crate::testing::seeded;

fn town() -> PlanBuilder {
    Plan::builder().zombies([5]).victims([20]).hunters([1, 2]).turns([100]).runs(10)
}

fn built(builder: PlanBuilder) -> Plan {
    builder.build().unwrap()
}

fn first_six(point: Point) -> [u32; 6] {
    use Parameter::*;
    [Rules, MapSize, Zombies, Victims, Hunters, Turns].map(|parameter| point.get(parameter))
}

fn refusal(builder: PlanBuilder) -> String {
    builder.build().unwrap_err().to_string()
}

/// The town's plan, with its hunters and turns taken from a table.
fn with_table(rows: &[(u32, u32)]) -> Result<Plan, PlanError> {
    let row = |(line, &(hunters, turns))| {
        let values =
            Codes::default().with(Parameter::Hunters, hunters).with(Parameter::Turns, turns);
        DesignRow { line, values, ..DesignRow::default() }
    };
    let table = Design {
        name: "design.csv".to_owned(),
        columns: vec![Parameter::Hunters, Parameter::Turns],
        rows: (2..).zip(rows).map(row).collect(),
    };
    let mut settings = Settings {
        points: Some(std::sync::Arc::new(table).into()),
        runs: Some(10.into()),
        ..Settings::default()
    };
    settings.set(Parameter::Zombies, ValueSet::single(5));
    settings.set(Parameter::Victims, ValueSet::single(20));
    Plan::new(&settings)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_grid_counts_and_lists_exactly_the_wanted_points_that_fit(
        sizes in prop::collection::btree_set(2..5u32, 1..3),
        populations in prop::array::uniform3(prop::collection::btree_set(0..9u32, 1..5)),
        totals in prop::option::of(prop::collection::btree_set(0..20u32, 1..9)),
    ) {
        let [xs, ys, zs] = populations;
        let (mut expected, mut overfull) = (Vec::new(), 0);
        for &size in &sizes {
            for (&x, &y) in xs.iter().flat_map(|x| ys.iter().map(move |y| (x, y))) {
                for &z in zs.iter().filter(|&z| totals.as_ref().is_none_or(|set| set.contains(&(x + y + z)))) {
                    if x + y + z > size * size {
                        overfull += 2;
                    } else {
                        expected.extend([3, 7].map(|turns| [0, size, x, y, z, turns]));
                    }
                }
            }
        }
        let builder = Plan::builder().map_size(sizes).zombies(xs).victims(ys).hunters(zs).turns([7, 3, 7]);
        let builder = totals.into_iter().fold(builder, PlanBuilder::population);
        prop_assert_eq!(builder.clone().build().is_ok(), overfull == 0 && !expected.is_empty());
        match builder.skip_overfull().build() {
            Ok(plan) => {
                prop_assert_eq!((plan.point_count(), plan.counts().overfull), (expected.len() as u64, overfull));
                prop_assert_eq!(plan.points().map(first_six).collect::<Vec<_>>(), expected);
            }
            Err(error) => prop_assert!(expected.is_empty(), "{error}"),
        }
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    /// A sample or a table checks each point by itself, so it is an independent way to list them.
    #[test]
    fn a_grid_with_maps_and_readings_has_the_points_that_are_playable_one_by_one(
        populations in prop::array::uniform3(prop::collection::btree_set(1..6u32, 1..4)),
        totals in prop::option::of(prop::collection::btree_set(3..12u32, 3..9)),
        aims in prop::sample::subsequence(vec![0, 1, 2], 1..=3),
    ) {
        let map = |name: &str, picture: &str| NamedMap {
            name: name.to_owned(),
            drawing: Drawing::from_rows(picture.split(' ')).unwrap(),
        };
        let maps = Labels::of_maps(&[map("yard", "Zhh v.# vv."), map("lane", "..H zz.")]);
        let mut settings = Settings { overfull: Overfull::Skip, ..Settings::default() };
        settings.population = totals.map(|it| ValueSet::of(it.into_iter().map(u64::from)).unwrap().into());
        settings.set(Parameter::Map, set_of(maps.iter().chain([Label::NONE])).unwrap());
        let sets = [
            (Parameter::Rules, vec![0, 3]),
            (Parameter::MapSize, vec![3]),
            (Parameter::Obstacles, vec![0, 2]),
            (Parameter::KillLimit, vec![1, 2]),
            (Parameter::Aim, aims),
            (Parameter::Turns, vec![4]),
        ];
        let populations = Parameter::POPULATIONS.into_iter().zip(populations.map(Vec::from_iter));
        for (parameter, codes) in sets.into_iter().chain(populations) {
            settings.set(parameter, ValueSet::of(codes.into_iter().map(u64::from)).unwrap());
        }
        let grid = Plan::new(&settings);
        let one_row = Design { rows: vec![DesignRow::default()], ..Design::default() };
        settings.points = Some(std::sync::Arc::new(one_row).into());
        let listed = Plan::new(&settings);
        prop_assert_eq!(grid.is_ok(), listed.is_ok());
        let (Ok(grid), Ok(listed)) = (grid, listed) else { return Ok(()) };

        prop_assert_eq!(grid.counts(), listed.counts());
        prop_assert!(grid.series().eq(listed.series()));
        for index in (0..=grid.counts().series).step_by(7) {
            prop_assert!(grid.series_from(index).take(9).eq(listed.series_from(index).take(9)));
        }
    }
}

#[test]
fn the_last_series_of_a_vast_grid_is_reached_without_walking_to_it() {
    let mut settings = built(town()).settings();
    settings.set(Parameter::KillChance, ValueSet::range(0, 1_000_000).unwrap());
    settings.set(Parameter::BiteChance, ValueSet::range(0, 400).unwrap());
    let plan = Plan::new(&settings).unwrap();
    let last: Vec<_> = plan.series_from(plan.counts().series - 1).map(|it| it.setup).collect();
    assert_eq!(last.len(), 1);
    assert_eq!(
        (last[0].kill_chance.0, last[0].bite_chance.0, last[0].hunters),
        (1_000_000, 400, 2)
    );
}

#[test]
fn the_whole_space_is_counted_without_being_listed() {
    let atlas = Plan::builder().zombies(0..=400).victims(0..=400).hunters(0..=400).turns([100]);
    assert_eq!(built(atlas.skip_overfull()).point_count(), 401 * 402 * 403 / 6);
}

#[test]
fn real_use_is_within_the_limits_and_what_is_past_them_is_named() {
    built(town().runs(10u64.pow(12)).turns([1_000_000_000]));
    built(town().turns(0..=10_000));
    assert!(refusal(town().turns([1_000_000_001])).contains("`turns` cannot be"));
    assert!(refusal(town().turns(0..=20_001)).contains("turn limits are too many"));
    assert!(refusal(town().runs(10u64.pow(15) - 1)).contains("limit of 10^15 runs"));
    assert!(
        refusal(town().zombies(0..2000).victims(0..2000).hunters(0..2000)).contains("combinations")
    );
    assert!(refusal(town().hunters([])).contains("`hunters`: there is no value"));
}

#[test]
fn a_table_is_sorted_and_its_repeats_count_once() {
    let plan = with_table(&[(2, 50), (1, 100), (2, 10), (2, 50)]).unwrap();
    let series: Vec<_> =
        plan.series().map(|series| (series.setup.hunters, series.limits)).collect();
    assert_eq!(series, [(1, &[100][..]), (2, &[10, 50])]);
    assert_eq!(plan.counts().repeated, 1);
    let error = with_table(&[(1, 100), (390, 100)]).unwrap_err().to_string();
    assert!(error.contains("design.csv, line 3") && error.contains("415 people"), "{error}");
}

#[test]
fn a_sample_takes_one_value_from_each_stratum_and_pairs_them_at_random() {
    let sample = |seed| built(town().zombies(0..100).victims(0..200).hunters([1]).sample(50, seed));
    let plan = sample(1);
    for (parameter, width) in [(Parameter::Zombies, 2), (Parameter::Victims, 4)] {
        let mut strata: Vec<u32> =
            plan.points().map(|point| point.get(parameter) / width).collect();
        strata.sort_unstable();
        assert!(strata.into_iter().eq(0..50));
    }
    let both_low =
        plan.points().filter(|point| point.setup.zombies < 50 && point.setup.victims < 100);
    assert!((7..=18).contains(&both_low.count()));
    assert!(!plan.points().eq(sample(2).points()));
}

#[test]
fn a_sample_is_fixed_for_good_by_its_seed() {
    let plan = built(
        town()
            .rules([Rules::Statement, Rules::Pursuit])
            .zombies(0..100)
            .hunters(0..50)
            .sample(3, 7),
    );
    let points: Vec<_> = plan.points().map(first_six).collect();
    assert_eq!(
        points,
        [[0, 20, 2, 20, 1, 100], [0, 20, 91, 20, 16, 100], [2, 20, 52, 20, 45, 100]]
    );
}

#[test]
fn a_sample_accounts_for_every_point_that_it_drops() {
    let sample = town().zombies(0..400).victims(0..400).sample(500, 1);
    assert!(refusal(sample.clone()).contains("overfull"));
    let plan = built(sample.skip_overfull().population(300..=500));
    let PointCounts { points, overfull, off_population, repeated, .. } = *plan.counts();
    assert!(points > 50 && overfull > 50 && off_population > 50);
    assert_eq!(points + overfull + off_population + repeated, 500);
    assert!(plan.points().all(|point| (300..=400).contains(&point.setup.people())));
}

#[test]
fn plans_with_the_same_runs_are_the_same_plan() {
    let plan = built(town());
    let seeds =
        Plan::builder().zombies([5]).victims([20]).hunters([2, 1, 2]).turns([100]).seeds(1..=10);
    let same = [
        built(seeds),
        built(town().hunters([1, 2, 399]).skip_overfull()),
        with_table(&[(2, 100), (1, 100)]).unwrap(),
    ];
    for other in same {
        assert_eq!(other.differences(&plan), [""; 0]);
    }
    assert_eq!(
        built(town().hunters(1..=3).runs(20)).differences(&plan),
        ["seeds: 1-10 there, 1-20 here", "hunters: 1,2 there, 1-3 here"]
    );
    assert!(
        with_table(&[(1, 100), (3, 100)]).unwrap().differences(&plan)[0].contains("hunters 2,")
    );
}

#[test]
fn a_plan_extends_another_only_if_it_has_all_its_runs() {
    let extends = |new, old| built(new).check_extends(&built(old));
    assert_eq!(extends(town().hunters(0..=5).runs(20), town()), Ok(()));
    assert_eq!(extends(town().runs(900).margin(0.02), town().runs(500).margin(0.05)), Ok(()));
    assert_eq!(extends(town().runs(400), town().runs(9000).margin(0.05)), Ok(()));
    assert_eq!(extends(town().turns([100, 200]), town()), Ok(()));
    let refused = [
        (town().turns([200]), "turn limit"),
        (town().runs(9), "lacks seed 10"),
        (town().hunters([2, 3]), "hunters 1,"),
        (town().margin(0.1), "`margin` could stop"),
        (town().sample(2, 1), "`sample`"),
    ];
    for (new, reason) in refused {
        let why = extends(new, town()).unwrap_err();
        assert!(why.contains(reason), "{why}");
    }
}

#[test]
fn a_population_filter_finds_its_few_points_in_a_vast_grid() {
    let vast = town().map_size([256]).zombies(0..1000).victims(0..1000).hunters(0..1000);
    let plan = built(vast.population([1, 2997]));
    let people =
        plan.points().map(|point| [point.setup.zombies, point.setup.victims, point.setup.hunters]);
    assert_eq!(Vec::from_iter(people), [[0, 0, 1], [0, 1, 0], [1, 0, 0], [999, 999, 999]]);
    assert_eq!(plan.counts().off_population, 10u64.pow(9) - 4);
}
