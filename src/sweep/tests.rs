use std::ops::ControlFlow;
use std::sync::atomic::AtomicBool;

use super::rows::Values;
use super::stopping::is_narrow;
use super::*;
use crate::engine::{Engine, Stopped};
use crate::model::{Counter, Game, Outcome, Run};
use crate::plan::{Plan, PlanBuilder};
use crate::stats::Histogram;

/// Small games that end in every way, at every limit.
fn village() -> PlanBuilder {
    Plan::builder()
        .map_size([4])
        .zombies([0, 3, 5])
        .victims([4])
        .hunters(0..=3)
        .turns([0, 2, 3, 50])
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

/// A shard's rows. It is stopped after each batch, and goes on from its progress as stored.
fn rows_in_steps(plan: &Plan, shard: Shard) -> (Vec<Run>, Vec<Summary>, Totals) {
    let (mut runs, mut summaries, mut progress) = (Vec::new(), Vec::new(), SweepState::default());
    loop {
        let stop = AtomicBool::new(false);
        let sweep = Sweep::new(plan, Engine::Auto, &stop).with_shard(shard);
        let ended = sweep.run(&mut progress, &Values, &mut no_recall, |batch, _| {
            runs.extend(batch.runs);
            summaries.extend(batch.summaries.into_iter().flatten());
            Err(Stopped)
        });
        progress.open =
            serde_json::from_str(&serde_json::to_string(&progress.open).unwrap()).unwrap();
        if ended.is_ok() {
            return (runs, summaries, progress.totals);
        }
    }
}

fn rows(plan: &Plan) -> (Vec<Run>, Vec<Summary>) {
    let (mut runs, mut summaries) = (Vec::new(), Vec::new());
    let _ = plan.run(|row| {
        match row {
            Row::Run(run) => runs.push(*run),
            Row::Summary(summary) => summaries.push(summary.clone()),
        }
        ControlFlow::<()>::Continue(())
    });
    (runs, summaries)
}

/// The rows as the interface defines them, played one game at a time.
fn plain_rows(plan: &Plan) -> (Vec<Run>, Vec<Summary>) {
    let (mut all_runs, mut summaries) = (Vec::new(), Vec::new());
    for series in plan.series() {
        let mut runs: Vec<Run> = Vec::new();
        let summary = |runs: &[Run], point| {
            let own = || runs.iter().filter(move |run| run.point == point);
            let histogram = |counter| {
                Histogram::from(own().map(|run| (run.get(counter), 1)).collect::<Vec<_>>())
            };
            Summary {
                point,
                outcomes: Outcome::ALL
                    .map(|outcome| own().filter(|run| run.outcome() == outcome).count() as u64),
                counters: std::array::from_fn(|place| {
                    histogram(Counter::WITH_PEAK[place]).distribution().unwrap()
                }),
            }
        };
        for seed in plan.seeds().iter() {
            let mut game = Game::new(series.setup, seed);
            runs.extend(series.limits.iter().map(|&turns| game.play_until(turns)));
            let is_precise = |margin| {
                let intervals =
                    |point| Outcome::ALL.map(|outcome| summary(&runs, point).interval(outcome));
                series
                    .points()
                    .flat_map(intervals)
                    .all(|interval| interval.high - interval.low <= 2.0 * margin)
            };
            if seed % 100 == 0 && plan.margin().is_some_and(is_precise) {
                break;
            }
        }
        summaries.extend(series.points().map(|point| summary(&runs, point)));
        all_runs.extend(runs);
    }
    (all_runs, summaries)
}

fn plans() -> [Plan; 4] {
    let one_point = village().zombies([3]).hunters([1]).turns(0..60);
    [
        village().seeds([0, 7, 8, 9, 500]),
        village().runs(700),
        village().margin(0.04),
        one_point.margin(0.025),
    ]
    .map(|builder| builder.build().unwrap())
}

#[test]
fn rows_are_the_same_on_any_number_of_threads_and_across_any_stops() {
    for plan in plans() {
        let expected = plain_rows(&plan);
        for threads in [1, 2, 7] {
            assert!(on_threads(threads, || rows(&plan)) == expected, "{threads} threads");
        }
        let (runs, summaries, totals) = on_threads(3, || rows_in_steps(&plan, Shard::WHOLE));
        assert_eq!((totals.runs(), totals.points), (runs.len() as u64, summaries.len() as u64));
        let last = runs.iter().filter(|run| {
            run.point.turns == *plan.levels(crate::model::Parameter::Turns).last().unwrap()
        });
        assert_eq!(
            totals.turns_played,
            last.map(|run| u64::from(run.get(Counter::TurnsPlayed))).sum::<u64>()
        );
        assert!((runs, summaries) == expected);
    }
}

#[test]
fn a_margin_spends_its_runs_where_the_outcome_is_in_doubt() {
    let summaries = village().margin(0.02).build().unwrap().summaries();
    let runs = || summaries.iter().map(Summary::runs);
    assert_eq!((runs().min(), runs().max()), (Some(100), Some(2400)));
    assert!(summaries.iter().all(|summary| is_narrow(summary.outcomes, 0.02)));
}

#[test]
fn points_that_the_cap_stops_first_are_counted() {
    let plan = village().margin(0.02).runs(250).build().unwrap();
    let (_, summaries, totals) = rows_in_steps(&plan, Shard::WHOLE);
    let wide: Vec<_> =
        summaries.iter().filter(|summary| !is_narrow(summary.outcomes, 0.02)).collect();
    assert!(wide.len() > 5 && wide.iter().all(|summary| summary.runs() == 250));
    assert_eq!(totals.capped_points, wide.len() as u64);
}

#[test]
fn shards_share_out_every_game_once_and_evenly() {
    let many_series =
        village().map_size([5]).zombies(0..8).victims(0..8).hunters(0..8).turns([2]).runs(2);
    for builder in [village().runs(1), village().runs(37), many_series, village().margin(0.1)] {
        let plan = builder.build().unwrap();
        for of in [2, 5, 16] {
            let shards = (1..=of).map(|number| Shard { number, of });
            let parts: Vec<_> = shards.clone().map(|shard| rows_in_steps(&plan, shard)).collect();
            let mut runs: Vec<Run> = parts.iter().flat_map(|(runs, ..)| runs.clone()).collect();
            runs.sort_by_key(|run| (run.point.setup, run.seed, run.point.turns));
            assert!(runs == rows(&plan).0);

            let games: Vec<u64> = parts.iter().map(|(.., totals)| totals.games).collect();
            assert_eq!(games, shards.map(|shard| shard.games(&plan)).collect::<Vec<_>>());
            let spread = games.iter().max().unwrap() - games.iter().min().unwrap();
            assert!(spread <= if plan.margin().is_some() { 100 } else { 2 }, "{games:?}");
        }
    }
}

#[test]
fn recalled_games_are_not_played_again() {
    for plan in plans() {
        let (expected, _) = rows(&plan);
        // Scores that no game has, so that they show where they were used.
        let is_stored = |run: &Run| run.point.setup.zombies == 0 && run.seed <= 8;
        let mut recall = |job: &crate::engine::Job, scores: &mut Vec<_>| {
            let marked = crate::model::Score { turns_played: 99, ..Default::default() };
            let stored = job.setup.zombies == 0 && job.seed <= 8;
            scores.extend(job.limits.iter().filter(|_| stored).map(|_| marked));
            Ok::<_, Stopped>(stored)
        };
        let (stop, mut runs) = (AtomicBool::new(false), Vec::new());
        let sweep = Sweep::new(&plan, Engine::Auto, &stop);
        let deliver = |batch: Batch<Values>, _: &_| {
            runs.extend(batch.runs);
            Ok(())
        };
        sweep.run(&mut SweepState::default(), &Values, &mut recall, deliver).unwrap();
        assert_eq!(runs.len(), expected.len());
        for (run, expected) in runs.iter().zip(&expected) {
            assert!(if is_stored(run) { run.score.turns_played == 99 } else { run == expected });
        }
    }
}

#[test]
fn a_caller_can_break_off_an_endless_sweep() {
    let mut seen = 0;
    let ended = village().runs(10u64.pow(12)).build().unwrap().run(|_| {
        seen += 1;
        if seen < 1000 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    assert_eq!((ended, seen), (ControlFlow::Break(()), 1000));
}
