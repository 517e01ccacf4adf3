//! A config and the flags that stand for its keys, shared by the commands that take a plan.

use std::path::PathBuf;

use super::console;
use crate::input::{self, Key};
use crate::model::{Parameter, Rules};
use crate::plan::{PlanError, Settings};

// Values stay text, and may start with a minus sign, so that they are read and refused exactly as
// a config's are.
#[derive(clap::Args)]
pub struct PlanArgs {
    /// A TOML config. Flags override its keys, and are enough without one
    pub config: Option<PathBuf>,

    /// Zombies at the start. A SET is a number, a list or a range: 20 or 1,5,10 or 0-52:2
    #[arg(short = 'x', long, value_name = "SET", allow_hyphen_values = true, help_heading = POINTS)]
    zombies: Option<String>,

    /// Victims at the start
    #[arg(short = 'y', long, value_name = "SET", allow_hyphen_values = true, help_heading = POINTS)]
    victims: Option<String>,

    /// Hunters at the start
    #[arg(short = 'z', long, value_name = "SET", allow_hyphen_values = true, help_heading = POINTS)]
    hunters: Option<String>,

    /// Turn limits, all read off the same games
    #[arg(short = 't', long, value_name = "SET", allow_hyphen_values = true, help_heading = POINTS)]
    turns: Option<String>,

    #[arg(long, value_name = "NAMES", help = rules_help(), help_heading = POINTS)]
    rules: Option<String>,

    /// Cells along a side of the map [default: 20]
    #[arg(long, value_name = "SET", allow_hyphen_values = true, help_heading = POINTS)]
    map_size: Option<String>,

    /// Take the points from a CSV, TSV or xlsx table, one a row
    #[arg(long, value_name = "FILE", help_heading = POINTS)]
    points: Option<String>,

    /// Keep only the points whose zombies + victims + hunters is in this set
    #[arg(long, value_name = "SET", allow_hyphen_values = true, help_heading = POINTS)]
    population: Option<String>,

    /// What to do with points that have more people than cells [default: error]
    #[arg(long, value_name = "error|skip", help_heading = POINTS)]
    overfull: Option<String>,

    /// Play a Latin hypercube of N combinations instead of them all
    #[arg(long, value_name = "N", allow_hyphen_values = true, help_heading = POINTS)]
    sample: Option<String>,

    /// Choose which combinations --sample draws
    #[arg(long, value_name = "N", allow_hyphen_values = true, help_heading = POINTS)]
    sample_seed: Option<String>,

    /// Play seeds 1 to N at every point [default: 1000]; with --margin, the most to play [default:
    /// as many as it takes]
    #[arg(long, value_name = "N", allow_hyphen_values = true, help_heading = RUNS)]
    runs: Option<String>,

    /// Play these seeds instead, as in 501-1000; a single seed is 7-7
    #[arg(long, value_name = "SET", allow_hyphen_values = true, help_heading = RUNS)]
    seeds: Option<String>,

    /// Stop a point once every outcome's share is known to within this, as in 0.01
    #[arg(long, value_name = "SHARE", allow_hyphen_values = true, help_heading = RUNS)]
    margin: Option<String>,

    /// A title for the results
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,

    /// Write no runs.csv
    #[arg(long)]
    summary_only: bool,
}

const POINTS: &str = "Points";
const RUNS: &str = "Runs";

fn rules_help() -> String {
    format!("Rule sets, among {} [default: {}]", Rules::all_names(), Rules::default())
}

impl PlanArgs {
    /// The config with the flags laid over it, and its table loaded. What was left out of a
    /// file is told at once, even with `--quiet`, since it may explain a refusal or a wrong plan.
    pub fn settings(&self) -> Result<Settings, PlanError> {
        let flags: Vec<_> = Key::all().filter_map(|key| Some((key, self.flag(key)?))).collect();
        let mut notes = Vec::new();
        let settings = input::settings(self.config.as_deref(), &flags, &mut notes);
        notes.iter().for_each(console::note);
        settings
    }

    fn flag(&self, key: Key) -> Option<&str> {
        let text = match key {
            Key::Parameter(Parameter::Rules) => &self.rules,
            Key::Parameter(Parameter::MapSize) => &self.map_size,
            Key::Parameter(Parameter::Zombies) => &self.zombies,
            Key::Parameter(Parameter::Victims) => &self.victims,
            Key::Parameter(Parameter::Hunters) => &self.hunters,
            Key::Parameter(Parameter::Turns) => &self.turns,
            Key::Title => &self.title,
            Key::Runs => &self.runs,
            Key::Seeds => &self.seeds,
            Key::Margin => &self.margin,
            Key::Overfull => &self.overfull,
            Key::Population => &self.population,
            Key::Sample => &self.sample,
            Key::SampleSeed => &self.sample_seed,
            Key::Points => &self.points,
            Key::SummaryOnly => return self.summary_only.then_some("true"),
        };
        text.as_deref()
    }
}
