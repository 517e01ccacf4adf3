//! The values of findings, from summaries that are made up, so that the truth is known.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::{Answer, Finding};
use crate::analysis::layout::Focus;
use crate::analysis::observation::Estimate;
use crate::analysis::sweep::Analysis;
use crate::analysis::testing::{made_up, plan, row, with_wins};
use crate::model::{Counter, Outcome, Parameter, Point};
use crate::plan::{Metric, Plan};
use crate::stats::CrossingStatus;
use crate::sweep::Summary;

fn finding(plan: &Plan, rows: Vec<Summary>) -> Finding<'_> {
    let (metric, mut rows) = (plan.record().metric(), rows.into_iter().map(Ok));
    let analysis = Analysis::read(plan, metric, Focus::default(), &mut rows).unwrap().unwrap();
    analysis.finding(analysis.opening())
}

fn names(dimensions: &[crate::analysis::dimension::Dimension]) -> Vec<&'static str> {
    dimensions.iter().map(|dimension| dimension.name()).collect()
}

#[track_caller]
fn assert_near(estimate: Estimate, expected: [f64; 3]) {
    let found = [estimate.value, estimate.low.unwrap(), estimate.high.unwrap()];
    assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 5e-5), "{found:?}");
}

#[test]
fn a_change_has_the_interval_that_newcombe_published() {
    let plan = plan("rules = ['statement', 'one-try']");
    let points: Vec<Point> = plan.points().collect();
    let rows = vec![row(points[0], [48, 32, 0]), row(points[1], [56, 14, 0])];
    let contrast = finding(&plan, rows).largest_change().unwrap().clearest.unwrap();
    assert_eq!(contrast.metric, Metric::default());
    assert_near(contrast.average.difference, [0.2, 0.0524, 0.3339]);
}

#[test]
fn the_largest_change_may_be_in_any_outcome() {
    let plan = plan("rules = ['statement', 'one-try', 'pursuit', 'original']");
    let outcomes = [[0, 0, 100], [0, 0, 100], [20, 0, 80], [0, 75, 25]];
    let rows = plan.points().zip(outcomes).map(|(point, outcomes)| row(point, outcomes));
    let finding = finding(&plan, rows.collect());
    let largest = finding.largest_change().unwrap();
    assert_eq!(largest.case.point.value(Parameter::Rules), "original".into());
    assert_eq!(finding.compared_metric(), Metric::Share(Outcome::ZombiesWin));
    assert_eq!(largest.clearest.unwrap().average.difference.value, 0.75);
    let differs: Vec<bool> = finding.changes.iter().map(|change| change.differs).collect();
    assert_eq!(differs, [false, true, true]);
}

#[test]
fn a_change_that_leaves_the_range_leads_a_smaller_one_that_stays() {
    let plan = plan("hunters = '1-5'\nedges = ['walls', 'wrap']\nkill_chance = [0.9, 1]");
    let curves = [[0; 5], [0, 100, 500, 900, 1000], [0; 5], [0, 0, 100, 500, 900]];
    let finding = finding(&plan, with_wins(&plan, 1000, &curves.concat()));
    assert_eq!(finding.baseline.tipping_point().unwrap().value, 3.0);
    let largest = finding.largest_change().unwrap();
    assert_eq!(names(&largest.naming), ["kill_chance"]);
    assert_eq!(largest.case.crossing.unwrap().status, CrossingStatus::Never);
    assert_eq!(finding.changes[0].moved_crossing().unwrap().value, 1.0);
}

#[test]
fn a_crossing_comes_from_every_row_and_not_only_those_that_are_pictured() {
    let plan = plan("map_size = 50\nhunters = '0-2300'");
    // Only every third number of hunters is pictured, and the step lies between two of those.
    let rows = made_up(&plan, 1000, &|point| if point.setup.hunters > 1000 { 1000 } else { 0 });
    let at = finding(&plan, rows).baseline.tipping_point().unwrap();
    assert_eq!(at.value, 1000.5);
    assert!(at.low.unwrap() >= 1000.0 && at.high.unwrap() <= 1001.0, "{at:?}");
}

#[test]
fn a_crossing_along_densities_is_at_the_density_that_was_played() {
    let plan = plan("map_size = 10\nvictims = 10\nhunters = '3%-8%:0.5%'");
    let rows = with_wins(&plan, 1000, &[0, 0, 100, 500, 900, 1000]);
    assert_eq!(finding(&plan, rows).baseline.tipping_point().unwrap().value, 6.0);
}

#[test]
fn larger_maps_are_found_to_steepen_the_curve() {
    let plan = plan("map_size = [10, 20]\nvictims = 10\nhunters = '1%-9%:2%'");
    let curves = [[100, 250, 500, 750, 900], [0, 0, 1000, 1000, 1000]];
    let steepening = finding(&plan, with_wins(&plan, 1000, &curves.concat())).steepening.unwrap();
    assert_eq!((steepening.baseline_width, steepening.width), (4.0, 1.0));
}

#[test]
fn every_single_change_is_kept_however_many_combinations_there_are() {
    let plan = plan(
        "hunters = '1-2'\nedges = ['walls', 'wrap']\nobstacles = [0, 1]\nkill_limit = '1-3'\n\
         kill_chance = [0.5, 1]\nbite_chance = [0.5, 1]\naim = ['random', 'sides', 'corners']\n\
         panic = ['turn-start', 'own-move']\nnew_zombies = ['wait', 'bite']",
    );
    assert_eq!(finding(&plan, made_up(&plan, 10, &|_| 5)).changes.len(), 10);
}

const POLICIES: &str = "
    metric = 'victims_left'
    [scenarios.today]
    [scenarios.miss]
    kill_chance = 0.5
    [scenarios.arm]
    hunters = 20
    [scenarios.walls]
    obstacles = 20
    [scenarios.again]
    kill_chance = 1
";

#[test]
fn the_best_scenario_is_sure_only_if_it_is_ahead_of_the_next() {
    let plan = plan(POLICIES);
    let leader = |means: [u64; 5]| finding(&plan, with_wins(&plan, 100, &means)).leader;
    let clear = leader([50, 10, 80, 70, 50]).unwrap();
    assert_eq!((clear.best, clear.next, clear.is_clear), (Some(1), Some(2), true));
    assert_eq!(clear.lead.metric, Metric::Mean(Counter::VictimsLeft));
    assert_eq!(clear.lead.average.difference.value, 10.0);
    let close = leader([50, 10, 80, 81, 50]).unwrap();
    assert_eq!((close.best, close.next, close.is_clear), (Some(2), Some(1), false));
    assert!(leader([50, 51, 49, 50, 50]).is_none());
}

#[test]
fn a_scenario_knows_what_it_changes_and_whether_it_is_the_same_games() {
    let plan = plan(POLICIES);
    let finding = finding(&plan, with_wins(&plan, 100, &[50, 10, 80, 70, 50]));
    let differing: Vec<_> = finding.changes.iter().map(|it| names(&it.differing[1..])).collect();
    assert_eq!(differing, [vec!["kill_chance"], vec!["hunters"], vec!["obstacles"], vec![]]);
    let again = &finding.changes[3];
    assert!(again.is_same_games && !again.differs && again.contrasts.p_values().count() == 0);
}

#[test]
fn scenarios_with_no_point_in_common_are_compared_by_their_crossings() {
    let plan =
        plan("hunters = '1-3'\n[scenarios.a]\n[scenarios.b]\nedges = 'wrap'\nhunters = '11-13'");
    let finding = finding(&plan, with_wins(&plan, 1000, &[100, 500, 900, 100, 500, 900]));
    assert_eq!(finding.largest_change().unwrap().moved_crossing().unwrap().value, 10.0);
}

#[test]
fn time_courses_are_compared_at_the_last_turn_that_they_share() {
    let plan =
        plan("turns = '0-30'\n[scenarios.long]\n[scenarios.short]\nhunters = 3\nturns = '0-20'");
    let wins =
        |point: &Point| if point.setup.hunters == 3 { 0 } else { 3 * u64::from(point.turns) };
    let finding = finding(&plan, made_up(&plan, 100, &wins));
    let contrast = finding.largest_change().unwrap().clearest.unwrap();
    assert_eq!(contrast.widest_at.map(|point| point.turns), [20, 20]);
    assert_eq!(contrast.average.difference.value, -0.6);
}

#[test]
fn a_map_is_told_by_the_ends_of_its_boundary() {
    let plan = plan("victims = '1-3'\nhunters = '1-3'");
    let rows = with_wins(&plan, 100, &[90, 90, 90, 10, 90, 90, 10, 10, 90]);
    let Answer::Boundary { columns, points_over_half, .. } = finding(&plan, rows).answer else {
        panic!("there is no boundary");
    };
    let ends: Vec<_> =
        columns.iter().map(|it| (it.point.setup.victims, it.crossing.value)).collect();
    assert_eq!((ends, points_over_half), (vec![(2, 1.5), (3, 2.5)], 6));
}

#[test]
fn a_sample_is_told_by_the_parameter_that_matters() {
    let plan = plan("zombies = '1-40'\nhunters = '1-40'\nsample = 30");
    let rows = made_up(&plan, 100, &|point| 90 - 2 * u64::from(point.setup.hunters));
    let Answer::Range { trend: Some(trend), .. } = finding(&plan, rows).answer else {
        panic!("there is no trend");
    };
    assert!(
        trend.dimension.is(Parameter::Hunters) && trend.contrast.average.difference.value < 0.0
    );
}

#[test]
fn a_hump_is_found_though_its_two_halves_are_alike() {
    let plan = plan("hunters = '1-5'");
    let answer = finding(&plan, with_wins(&plan, 100, &[0, 10, 40, 10, 0])).answer;
    assert!(matches!(answer, Answer::Range { highest, .. } if highest.point.setup.hunters == 3));
}

#[test]
fn the_points_that_tie_with_the_highest_are_counted() {
    let plan = plan("hunters = '1-5'");
    let answer = finding(&plan, with_wins(&plan, 100, &[60, 80, 100, 100, 100])).answer;
    let Answer::Range { ties, .. } = answer else { panic!("{answer:?} is no range") };
    assert_eq!((ties.with_lowest, ties.with_highest), (0, 2));
}

/// Every point has the same chances, so whatever is claimed is false.
#[test]
fn where_nothing_differs_a_difference_is_claimed_at_most_once_in_twenty() {
    const SWEEPS: u32 = 600;
    let plans = [
        "generator = ['xoshiro256', 'pcg64']",
        "kill_chance = '0.999997-1:0.000001'",
        "kill_chance = '0.99999-1:0.000001'",
        "hunters = '1-6'\nrules = ['statement', 'one-try', 'pursuit']",
        "hunters = '1-4'\nedges = ['walls', 'wrap']\nkill_limit = '1-3'",
        "hunters = '1-4'\nvictims = '1-4'",
        "hunters = '1-30'\nvictims = '1-30'\nsample = 20",
        POLICIES,
    ];
    let mut random = Pcg64::seed_from_u64(1);
    for keys in plans {
        let (plan, mut claims) = (plan(keys), 0);
        for _ in 0..SWEEPS {
            let runs = [4, 25, 100][random.random_range(0..3)];
            let [wins, losses] = [[0.5, 0.5], [0.4, 0.3], [0.1, 0.9]][random.random_range(0..3)];
            let rows =
                plan.points().map(|point| random_row(point, runs, [wins, losses], &mut random));
            let finding = finding(&plan, rows.collect());
            let is_flat = matches!(finding.answer, Answer::Flat { .. } | Answer::Point(_));
            claims += u32::from(!is_flat || finding.largest_change().is_some());
        }
        println!("{claims} false claims in {SWEEPS} sweeps of {keys:?}");
        assert!(20 * claims <= SWEEPS, "{claims} false claims in {SWEEPS} sweeps of {keys:?}");
    }
}

/// Games that each end by these chances. Every counter is far higher in a game that humans win.
fn random_row(point: Point, runs: u64, [wins, losses]: [f64; 2], random: &mut Pcg64) -> Summary {
    let (mut outcomes, mut counter) = ([0; 3], crate::stats::Histogram::default());
    for _ in 0..runs {
        let draw: f64 = random.random();
        let outcome = if draw < wins {
            0
        } else if draw < wins + losses {
            1
        } else {
            2
        };
        outcomes[outcome] += 1;
        counter.add(if outcome == 0 { 100 } else { 0 } + random.random_range(0..20), 1);
    }
    Summary { point, outcomes, counters: [counter.distribution().unwrap(); Counter::COUNT] }
}
