//! A config and the flags that stand for its keys, shared by the commands that take a plan.

use std::path::PathBuf;

use super::key_args::{KeyArgs, Keys};
use crate::Config;

#[derive(clap::Args)]
pub struct PlanArgs<K: Keys> {
    /// A TOML config, or the results folder of a sweep. Flags override its keys, and are enough without one
    pub config: Option<PathBuf>,

    #[command(flatten)]
    pub keys: KeyArgs<K>,
}

impl<K: Keys> PlanArgs<K> {
    pub fn config(&self) -> Config {
        self.keys.over(self.config.as_ref().map(Config::open).unwrap_or_default())
    }
}
