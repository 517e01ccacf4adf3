//! The parts of a sweep, each alone: engines, tallies, the CSV writer, and the floor that merely
//! drawing a game's random words sets.
#![allow(missing_docs, reason = "criterion's macros make undocumented functions")]

use std::hint::black_box;
use std::sync::atomic::AtomicBool;

use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use zombie_sweep::internal::{
    Columns, Engine, Job, Series, SeriesTally, Stream, WORKLOADS, encode_runs, encode_summary,
    words_drawn,
};
use zombie_sweep::{Counter, Rules, Setup};

const GAMES: u64 = 500;

fn jobs([x, y, z]: [u32; 3], limits: &[u32]) -> Vec<Job<'_>> {
    let setup = Setup::new(Rules::Statement, 20, x, y, z).unwrap();
    (1..=GAMES).map(|seed| Job { setup, seed, limits }).collect()
}

fn engines(criterion: &mut Criterion) {
    let stop = AtomicBool::new(false);
    for [x, y, z, t] in WORKLOADS {
        let limits = [t];
        let jobs = jobs([x, y, z], &limits);
        let mut group = criterion.benchmark_group(format!("games/{x},{y},{z},{t}"));
        group.throughput(Throughput::Elements(GAMES)).sample_size(10);
        for engine in [Engine::Auto, Engine::Portable, Engine::Reference] {
            group.bench_function(format!("{engine:?}"), |bencher| {
                bencher.iter(|| engine.play(&jobs, &stop))
            });
        }
        let words: Vec<u64> = jobs.iter().map(|job| words_drawn(job.setup, job.seed, t)).collect();
        let draw = |(job, &words): (&Job, &u64)| {
            let mut stream = Stream::new(&job.setup, job.seed);
            (0..words).map(|_| stream.next_pair()).fold(0, |all, [low, high]| all ^ low.0 ^ high.0)
        };
        group.bench_function("Floor", |bencher| {
            bencher.iter(|| jobs.iter().zip(&words).map(draw).max())
        });
    }
}

fn tallies_and_csv(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("rows");
    for limits in [vec![100], (1..=100).collect()] {
        let jobs = jobs([20, 300, 20], &limits);
        let scores = Engine::Auto.play(&jobs, &AtomicBool::new(false)).unwrap();
        let games = || jobs.iter().zip(scores.chunks(limits.len()));
        let tally = || {
            let mut tally = SeriesTally::default();
            games().for_each(|(job, scores)| tally.add(&job.setup, scores, Counter::ALL));
            tally
        };
        let (mut out, columns) = (Vec::new(), Columns::default());
        let named = |name| BenchmarkId::new(name, format!("{} limits", limits.len()));

        group.throughput(Throughput::Elements(scores.len() as u64));
        group.bench_function(named("tally"), |bencher| bencher.iter(tally));
        group.bench_function(named("runs.csv"), |bencher| {
            bencher.iter(|| {
                black_box(&mut out).clear();
                let runs = games().flat_map(|(job, scores)| job.runs(scores));
                encode_runs(&mut out, columns, &jobs[0].setup, runs);
            });
        });

        let (tally, series) = (tally(), Series { setup: jobs[0].setup, limits: &limits });
        group.throughput(Throughput::Elements(limits.len() as u64));
        group.bench_function(named("summary.csv"), |bencher| {
            bencher.iter(|| {
                black_box(&mut out).clear();
                tally
                    .summaries(series)
                    .for_each(|summary| encode_summary(&mut out, columns, &summary));
            });
        });
    }
}

criterion_group!(benches, engines, tallies_and_csv);
criterion_main!(benches);
