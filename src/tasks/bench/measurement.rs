//! What a benchmark found for one workload.

use serde::{Deserialize, Serialize};
use sysinfo::{CpuRefreshKind, RefreshKind, System};

use super::timing::Timing;
use crate::engine::Engine;
use crate::model::{Parameter, Point, Setup};
use crate::ordering::Orderable;

/// What one measurement times.
pub struct Case {
    pub point: Point,
    pub engine: Engine,
    pub threads: usize,
}

/// The speed of one point with one engine and number of threads.
/// Figures are those of the median repeat.
///
/// Its JSON is an object of `bench --json`. What an earlier release did not write is empty or 0.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Measurement {
    /// What the games start from.
    #[serde(flatten)]
    pub setup: Setup,
    /// The turn limit.
    pub turns: u32,
    /// The [name](Engine::name) of the engine that was asked for.
    #[serde(default)]
    pub engine: String,
    /// The code that played the games.
    pub path: String,
    /// How many threads played them.
    pub threads: usize,
    /// The games of each repeat: seeds 1 to this.
    pub runs: u64,
    /// By the clock.
    pub seconds: f64,
    /// `runs` / `seconds`.
    pub runs_per_second: f64,
    /// The turns that were played, over `seconds`.
    pub turns_per_second: f64,
    /// The processor time of all threads.
    #[serde(default)]
    pub cpu_seconds: f64,
    /// How long each repeat took, in order.
    #[serde(default)]
    pub times: Vec<f64>,
    /// The standard deviation of those times, over their mean. A single repeat has none.
    pub spread: Option<f64>,
    /// Its speed over that of the fewest threads that were timed.
    pub speedup: Option<f64>,
    /// Its speed over the baseline's, if that has the same point and threads.
    pub baseline_ratio: Option<f64>,
    /// The text that was given to keep with it.
    pub label: Option<String>,
    /// Where and when it was taken.
    #[serde(flatten)]
    pub provenance: Provenance,
}

/// Where and when a measurement was taken.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Provenance {
    /// The version of this program.
    pub version: String,
    /// The processor's name.
    pub processor: String,
    /// In UTC, as RFC 3339 writes it.
    pub date: String,
}

impl Provenance {
    pub(super) fn now() -> Self {
        let processors = RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing());
        let system = System::new_with_specifics(processors).ok();
        let brand = system.as_ref().and_then(|it| it.cpus().first()).map(|cpu| cpu.brand().trim());
        let brand = brand.filter(|brand| !brand.is_empty());
        Self {
            version: env!("CARGO_PKG_VERSION").to_owned(),
            processor: brand.unwrap_or(std::env::consts::ARCH).to_owned(),
            date: humantime::format_rfc3339_seconds(std::time::SystemTime::now()).to_string(),
        }
    }
}

impl Measurement {
    /// From one or more repeats of the same games.
    pub(super) fn new(case: &Case, mut repeats: Vec<Timing>, provenance: Provenance) -> Self {
        let times: Vec<f64> = repeats.iter().map(|repeat| repeat.seconds).collect();
        repeats.order_by(|a, b| a.seconds.total_cmp(&b.seconds));
        let Timing { runs, turns, seconds, cpu_seconds } = repeats[(repeats.len() - 1) / 2];
        let count = times.len() as f64;
        let mean = times.iter().sum::<f64>() / count;
        let squares: f64 = times.iter().map(|time| (time - mean).powi(2)).sum();
        Self {
            setup: case.point.setup,
            turns: case.point.turns,
            engine: case.engine.name().to_owned(),
            path: case.engine.path_name(),
            threads: case.threads,
            runs,
            seconds,
            runs_per_second: runs as f64 / seconds,
            turns_per_second: turns as f64 / seconds,
            cpu_seconds,
            spread: (count > 1.0).then(|| (squares / (count - 1.0)).sqrt() / mean),
            times,
            speedup: None,
            baseline_ratio: None,
            label: None,
            provenance,
        }
    }

    /// The parameters that a table of these has a column for: the first six, and any other that
    /// is off its default somewhere.
    pub(crate) fn parameters_of(measured: &[Self]) -> Vec<Parameter> {
        let is_used = |&parameter: &Parameter| {
            let is_default = |it: &Self| Some(it.point().get(parameter)) == parameter.default();
            !parameter.is_optional() || !measured.iter().all(is_default)
        };
        Parameter::all().filter(is_used).collect()
    }

    /// The setup and the turn limit.
    pub fn point(&self) -> Point {
        Point { setup: self.setup, turns: self.turns }
    }

    /// Whether something else seems to have used the machine: the repeats differ by more than 5%,
    /// or a lone thread had its core for less than 90% of the time.
    pub fn is_noisy(&self) -> bool {
        self.spread > Some(0.05) || self.threads == 1 && self.cpu_seconds < 0.9 * self.seconds
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Rules;

    fn measured(threads: usize, times: &[f64], busy: f64) -> Measurement {
        let point = Point { setup: Setup::new(Rules::Statement, 20, 1, 1, 1).unwrap(), turns: 9 };
        let timing =
            |&seconds: &f64| Timing { runs: 100, turns: 700, seconds, cpu_seconds: busy * seconds };
        let case = Case { point, engine: Engine::Auto, threads };
        Measurement::new(&case, times.iter().map(timing).collect(), Provenance::default())
    }

    #[test]
    fn the_figures_are_the_median_repeats() {
        let found = measured(1, &[3.0, 1.0, 2.0], 1.0);
        assert_eq!((found.runs_per_second, found.turns_per_second), (50.0, 350.0));
        assert_eq!((found.spread, found.times), (Some(0.5), vec![3.0, 1.0, 2.0]));
        assert_eq!(measured(1, &[3.0], 1.0).spread, None);
    }

    #[test]
    fn uneven_repeats_or_a_shared_core_are_noise() {
        assert!(!measured(1, &[1.0, 1.02, 0.98], 0.99).is_noisy());
        assert!(measured(2, &[1.0, 1.2, 0.98], 2.0).is_noisy());
        assert!(measured(1, &[1.0, 1.0, 1.0], 0.5).is_noisy());
    }
}
