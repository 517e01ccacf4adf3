//! `bench`: the throughput of whole sweeps on this machine, without their files.

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use serde::Serialize;

use super::wording::{grouped, table};
use super::work_args::{EngineArg, thread_count};
use super::{Failure, console};
use crate::engine::Engine;
use crate::input::{self, Key};
use crate::model::{Parameter, Point, Rules};
use crate::plan::{Plan, PlanError};
use crate::sweep::{Sweep, SweepState, no_recall};
use crate::table::encode::{CsvEncoder, SeriesForm};

/// Zombies, victims, hunters and turns: crowded and short, crowded, mostly zombies, sparse, and
/// played to the end. The other rule sets get the second.
pub const WORKLOADS: [[u32; 4]; 5] = [
    [32, 32, 96, 100],
    [20, 300, 20, 100],
    [200, 50, 50, 100],
    [5, 20, 5, 1000],
    [20, 300, 20, 10_000],
];
const LONG_ENOUGH: Duration = Duration::from_millis(250);

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Zombies, for a point of your own instead of the standard workloads
    #[arg(short = 'x', long, value_name = "N", allow_hyphen_values = true)]
    zombies: Option<String>,

    /// Victims
    #[arg(short = 'y', long, value_name = "N", allow_hyphen_values = true)]
    victims: Option<String>,

    /// Hunters
    #[arg(short = 'z', long, value_name = "N", allow_hyphen_values = true)]
    hunters: Option<String>,

    /// The turn limit
    #[arg(short = 't', long, value_name = "N", allow_hyphen_values = true)]
    turns: Option<String>,

    /// The rule set of that point [default: statement]
    #[arg(long, value_name = "NAME")]
    rules: Option<String>,

    /// The side of its map [default: 20]
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    map_size: Option<String>,

    /// Thread counts to measure, as in 1,2,8 [default: 1, and every core]
    #[arg(short = 'j', long, value_name = "N,...", value_parser = thread_count, value_delimiter = ',')]
    threads: Vec<usize>,

    #[command(flatten)]
    engine: EngineArg,

    /// Print the measurements as a JSON array
    #[arg(long)]
    json: bool,
}

const EXAMPLES: &str = "\
Examples:
  zombie-sweep bench
  zombie-sweep bench -x 20 -y 300 -z 26 -t 10000 -j 1,2,4 --json";

#[derive(Serialize)]
struct Measurement {
    #[serde(flatten)]
    setup: crate::model::Setup,
    turns: u32,
    path: String,
    threads: usize,
    runs: u64,
    seconds: f64,
    runs_per_second: f64,
    turns_per_second: f64,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let mut thread_counts = if args.threads.is_empty() {
        vec![1, crate::Work::default().thread_count()]
    } else {
        args.threads.clone()
    };
    thread_counts.dedup();
    let mut measurements = Vec::new();
    for point in points(&args)? {
        for &threads in &thread_counts {
            measurements.push(
                crate::Work { threads: Some(threads), ..Default::default() }
                    .run(|_| measure(point, args.engine.engine, threads))?,
            );
        }
    }
    if args.json {
        return console::print(
            serde_json::to_string_pretty(&measurements).map_err(Failure::failed)?,
        );
    }
    let header = ["rules", "path", "map", "x", "y", "z", "t", "threads", "runs/s", "turns/s"];
    let mut rows = vec![header.map(String::from).to_vec()];
    rows.extend(measurements.iter().map(|measured| {
        let point = Point { setup: measured.setup, turns: measured.turns };
        let mut row = vec![measured.setup.rules.to_string(), measured.path.clone()];
        use Parameter::*;
        row.extend(
            [MapSize, Zombies, Victims, Hunters, Turns].map(|it| point.value(it).to_string()),
        );
        row.push(measured.threads.to_string());
        row.extend([measured.runs_per_second, measured.turns_per_second].map(rate));
        row
    }));
    console::print(table(&rows, 2))
}

fn rate(per_second: f64) -> String {
    if per_second < 100.0 { format!("{per_second:.2}") } else { grouped(per_second as u64) }
}

fn points(args: &Args) -> Result<Vec<Point>, Failure> {
    let texts =
        [&args.rules, &args.map_size, &args.zombies, &args.victims, &args.hunters, &args.turns];
    let flag = |(parameter, text): (_, &'_ Option<String>)| {
        Some((Key::Parameter(parameter), text.clone()?))
    };
    let flags: Vec<_> =
        Parameter::all().filter(|it| !it.is_assumption()).zip(texts).filter_map(flag).collect();
    if !flags.is_empty() {
        let flags: Vec<_> = flags.iter().map(|(key, text)| (*key, text.as_str())).collect();
        return Ok(input::settings(None, &flags, &mut Vec::new())
            .and_then(|it| Plan::new(&it))
            .map_err(crate::Error::from)?
            .points()
            .collect());
    }
    let others = Rules::ALL[1..].iter().map(|&rules| (rules, WORKLOADS[1]));
    let workloads =
        WORKLOADS.map(|workload| (Rules::Statement, workload)).into_iter().chain(others);
    let point = |(rules, [x, y, z, t]): (Rules, [u32; 4])| {
        crate::Setup::new(rules, 20, x, y, z).map(|setup| Point { setup, turns: t })
    };
    workloads.map(point).collect::<Result<_, _>>().map_err(Failure::failed)
}

fn plan_of(point: Point, runs: u64) -> Result<Plan, PlanError> {
    use Parameter::*;
    let [map_size, zombies, victims, hunters, turns] =
        [MapSize, Zombies, Victims, Hunters, Turns].map(|it| [point.get(it)]);
    let plan = Plan::builder().rules([point.setup.rules]).map_size(map_size).turns(turns);
    plan.zombies(zombies).victims(victims).hunters(hunters).runs(runs).build()
}

/// Sweeps the point with more and more runs, until a sweep lasts long enough to be timed.
fn measure(point: Point, engine: Engine, threads: usize) -> Result<Measurement, crate::Error> {
    let encoder =
        CsvEncoder { columns: Default::default(), runs: false, series: SeriesForm::SummaryRows };
    let mut runs = threads as u64;
    loop {
        let (plan, stop, mut progress) =
            (plan_of(point, runs)?, AtomicBool::new(false), SweepState::default());
        let started = Instant::now();
        Sweep::new(&plan, engine, &stop).run::<_, crate::Error>(
            &mut progress,
            &encoder,
            &mut no_recall,
            |_, _| Ok(()),
        )?;
        let took = started.elapsed();
        if took >= LONG_ENOUGH {
            let seconds = took.as_secs_f64();
            return Ok(Measurement {
                setup: point.setup,
                turns: point.turns,
                path: engine.path_name(&point.setup),
                threads,
                runs,
                seconds,
                runs_per_second: runs as f64 / seconds,
                turns_per_second: progress.totals.turns_played as f64 / seconds,
            });
        }
        runs = (runs as f64 * (1.3 * LONG_ENOUGH.div_duration_f64(took)).min(30.0)).ceil() as u64;
    }
}
