//! A config and the flags that stand for its keys, shared by the commands that take a plan.

use std::path::PathBuf;

use super::console;
use super::key_args::{KeyArgs, Keys};
use crate::input::{self, Key};
use crate::plan::{PlanError, Settings};
use crate::report::Flags;

pub struct Every;

impl Keys for Every {
    fn takes(_: Key) -> bool {
        true
    }
}

#[derive(clap::Args)]
pub struct PlanArgs {
    /// A TOML config. Flags override its keys, and are enough without one
    pub config: Option<PathBuf>,

    #[command(flatten)]
    keys: KeyArgs<Every>,
}

impl PlanArgs {
    pub fn settings(&self) -> Result<Settings, PlanError> {
        let flags: Vec<_> = self.keys.0.iter().map(|(key, text)| (*key, text.as_str())).collect();
        let mut notes = Vec::new();
        let settings = input::settings(self.config.as_deref(), &flags, &mut notes);
        notes.iter().for_each(|note| console::note(note.spelled(&Flags)));
        settings
    }
}
