//! `bench`: the speed of whole sweeps on this machine.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::console;
use super::failure::Failure;
use super::key_args::{Keys, one_of};
use super::monitor::Terminal;
use super::plan_args::PlanArgs;
use super::work_args::thread_count;
use crate::input::{self, Key, whole_number};
use crate::report::wording::{counted, grouped, table};
use crate::{BenchOptions, Engine, Measurement, Provenance, Work};

struct BenchKeys;

impl Keys for BenchKeys {
    fn takes(key: Key) -> bool {
        key.parameter().is_some()
    }
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Json,
    Csv,
}

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    plan: PlanArgs<BenchKeys>,

    /// Numbers of threads to time, as in 1,2,8 or 1-4 [default: 1, and every core]
    #[arg(short = 'j', long, value_name = "SET", value_parser = thread_counts, allow_hyphen_values = true)]
    threads: Vec<Box<[usize]>>,

    /// How often to time each workload
    #[arg(long, value_name = "N", value_parser = whole_number, default_value_t = BenchOptions::default().repeat, allow_hyphen_values = true)]
    repeat: u64,

    /// About how long each repeat takes
    #[arg(long, value_name = "S", value_parser = above_zero, default_value_t = BenchOptions::default().seconds, allow_hyphen_values = true)]
    seconds: f64,

    /// Engines to time, as in auto,portable. All give the same rows
    #[arg(long, value_name = "SET", default_value = "auto", value_delimiter = ',')]
    #[arg(value_parser = one_of(Engine::ALL, Engine::name))]
    engine: Vec<Engine>,

    /// Print the measurements as a JSON array
    #[arg(long)]
    json: bool,

    /// Save them, to be a later --baseline
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// What that file holds [default: json]
    #[arg(long, value_name = "FORMAT", requires = "output", ignore_case = true)]
    format: Option<Format>,

    /// A text to keep with each measurement, such as the name of a commit or a machine
    #[arg(long, value_name = "TEXT")]
    label: Option<String>,

    /// Replace the output file even if it is not a saved result
    #[arg(long, requires = "output")]
    overwrite: bool,

    /// Compare with a saved result. Unless others are named, its own workloads are timed
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,

    /// Exit with code 1 if any speed is below this share of the baseline's, as in 0.9
    #[arg(long, value_name = "RATIO", value_parser = above_zero, requires = "baseline", allow_hyphen_values = true)]
    fail_below: Option<f64>,

    /// Leave out the progress bar
    #[arg(short, long)]
    quiet: bool,
}

const EXAMPLES: &str = "\
Without -x, -y and -z, standard workloads are timed, at the same densities on any map.

Examples:
  zombie-sweep bench
  zombie-sweep bench --rules pursuit --map-size 40 -j 1-4
  zombie-sweep bench --aim sides --engine auto,portable -o speeds.csv --format csv
  zombie-sweep bench -x 20 -y 300 -z 26 -t 10000 -o before.json
  zombie-sweep bench --baseline before.json --fail-below 0.9";

/// Reads each item of a list by itself, so that the counts stay in the order that was given.
fn thread_counts(text: &str) -> Result<Box<[usize]>, String> {
    let sets: Result<Vec<_>, _> = text.split(',').map(input::value_set).collect();
    let sets = sets.map_err(|error| error.to_string())?;
    sets.iter().flat_map(|set| set.iter()).map(|count| thread_count(&count.to_string())).collect()
}

fn above_zero(text: &str) -> Result<f64, &'static str> {
    input::share(text).filter(|&number| number > 0.0).ok_or("write a number above 0")
}

pub fn run(args: Args) -> Result<(), Failure> {
    let options = BenchOptions {
        threads: args.threads.concat(),
        engines: args.engine,
        repeat: args.repeat,
        seconds: args.seconds,
        baseline: args.baseline,
        least_ratio: args.fail_below,
        output: args.output,
        as_csv: args.format == Some(Format::Csv),
        overwrite: args.overwrite,
        label: args.label,
    };
    let terminal = Terminal::new(args.quiet);
    let measured = crate::bench(&args.plan.config(), &options, &Work::new(&terminal))?;
    let text = if args.json { Measurement::to_json(&measured) } else { in_words(&measured) };
    // A speed that is too low fails the command even if the table could not be printed.
    let printed = console::print(text);

    let ratios = measured.iter().filter_map(|it| Some((it.baseline_ratio?, it)));
    if let Some(least) = args.fail_below
        && let Some((ratio, slowest)) = ratios.min_by(|(a, _), (b, _)| a.total_cmp(b))
        && ratio < least
    {
        return Err(Failure::failed(format!(
            "{} ran at {ratio:.3} times the baseline's speed on {}, which is below {least}",
            slowest.point(),
            counted(slowest.threads as u64, "thread"),
        )));
    }
    printed
}

fn in_words(measured: &[Measurement]) -> String {
    let Some(first) = measured.first() else { return String::new() };
    // The heading, and then a row for each measurement.
    let mut rows = vec![Vec::new(); 1 + measured.len()];
    let mut add_column = |name: &str, cell: &dyn Fn(&Measurement) -> String| {
        rows[0].push(name.to_owned());
        for (row, measurement) in rows[1..].iter_mut().zip(measured) {
            row.push(cell(measurement));
        }
    };
    let times = |ratio: Option<f64>| ratio.map(|ratio| format!("{ratio:.2}×")).unwrap_or_default();
    let spread =
        |it: &Measurement| it.spread.map(|it| format!("±{:.1}%", 100.0 * it)).unwrap_or_default();

    for parameter in Measurement::parameters_of(measured) {
        let name = parameter.letter().map_or(parameter.name().to_owned(), String::from);
        add_column(&name, &|it| it.point().value(parameter).to_string());
    }
    if measured.iter().any(|it| it.engine != first.engine) {
        add_column("engine", &|it| it.engine.clone());
    }
    add_column("threads", &|it| it.threads.to_string());
    add_column("runs/s", &|it| rate(it.runs_per_second));
    if first.spread.is_some() {
        add_column("spread", &spread);
    }
    add_column("turns/s", &|it| rate(it.turns_per_second));
    if measured.iter().any(|it| it.threads != first.threads) {
        add_column("speed-up", &|it| times(it.speedup));
    }
    if measured.iter().any(|it| it.baseline_ratio.is_some()) {
        add_column("baseline", &|it| times(it.baseline_ratio));
    }

    let paths: BTreeSet<&str> = measured.iter().map(|it| it.path.as_str()).collect();
    let paths: Vec<&str> = paths.into_iter().collect();
    let Provenance { version, processor, date } = &first.provenance;
    let label = first.label.as_ref().map(|label| format!("Label: {label}\n")).unwrap_or_default();
    format!(
        "zombie-sweep {version} on {processor}, {date}\n{label}Engine: {}. Medians of {}\n\n{}",
        paths.join("; "),
        counted(first.times.len() as u64, "repeat"),
        table(&rows, 1),
    )
}

fn rate(per_second: f64) -> String {
    if per_second < 100.0 { format!("{per_second:.2}") } else { grouped(per_second as u64) }
}
