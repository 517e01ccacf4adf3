//! `init`: prints one of the configs that are built into the binary.

use clap::builder::{PossibleValue, PossibleValuesParser};

use super::console;
use super::failure::Failure;

macro_rules! configs {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../../configs/", $name, ".toml")))),*]
    };
}

/// The files of `configs/`. The first line of each is a comment that describes it.
const CONFIGS: &[(&str, &str)] = configs![
    "tipping-point",
    "phase-map",
    "time-course",
    "patient-zero",
    "lone-hunter",
    "precise-map",
    "fixed-population",
    "what-if",
    "siege",
    "readings",
    "rule-sets",
    "robustness",
    "scaling",
    "atlas",
];

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The config to print
    #[arg(default_value = CONFIGS[0].0, value_parser = names())]
    example: String,
}

const EXAMPLES: &str = "\
Example:
  zombie-sweep init tipping-point > town.toml
  zombie-sweep run town.toml";

fn names() -> PossibleValuesParser {
    let description =
        |text: &'static str| text.lines().next().unwrap_or_default().trim_start_matches("# ");
    PossibleValuesParser::new(
        CONFIGS.iter().map(|(name, text)| PossibleValue::new(name).help(description(text))),
    )
}

pub fn run(args: Args) -> Result<(), Failure> {
    let chosen = CONFIGS.iter().filter(|(name, _)| *name == args.example);
    chosen.map(|(_, text)| text.trim_end()).try_for_each(console::print)
}
