//! Runs a config into a folder, and finds how many hunters its town needs.
//!
//! ```text
//! cargo run --release --example town
//! ```

use zombie_sweep::{Config, Error, Parameter, RunOptions, ThresholdOptions, Work};

fn main() -> Result<(), Error> {
    let (config, work) = (Config::open("configs/tipping-point.toml"), Work::default());

    let mut options = RunOptions::default();
    options.output = Some("results/example".into());
    let finished = zombie_sweep::run(&config, &options, &work)?;
    println!("{} games are in {}", finished.games, finished.folder.display());

    let to_the_end = config.set("turns", 10_000)?.set("hunters", "0-80")?;
    let question = ThresholdOptions::new(Parameter::Hunters, [0.5, 0.95]);
    for row in zombie_sweep::threshold(&to_the_end, &question, &work)?.rows() {
        println!("{} hunters win {}% of the games", row.threshold, 100.0 * row.target);
    }
    Ok(())
}
