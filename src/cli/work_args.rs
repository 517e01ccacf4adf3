//! The flags that say how to work, which no result depends on.

use super::key_args::one_of;
use super::monitor::Terminal;
use crate::input::whole_number;
use crate::{Engine, Work};

const MAX_THREADS: u64 = 4096;

#[derive(clap::Args)]
pub struct WorkArgs {
    /// Threads to work on [default: RAYON_NUM_THREADS, the Slurm job's cores, OMP_NUM_THREADS, or all]
    #[arg(short = 'j', long, value_name = "N", value_parser = thread_count, allow_hyphen_values = true)]
    threads: Option<usize>,

    /// Leave out the progress bar, the notes and the table of results
    #[arg(short, long)]
    pub quiet: bool,
}

impl WorkArgs {
    pub fn on<'a>(&self, terminal: &'a Terminal) -> Work<'a> {
        Work { threads: self.threads, ..Work::new(terminal) }
    }
}

pub fn thread_count(text: &str) -> Result<usize, String> {
    match whole_number(text).map_err(|error| error.to_string())? {
        threads @ 1..=MAX_THREADS => Ok(threads as usize),
        _ => Err(format!("use 1 to {MAX_THREADS}")),
    }
}

#[derive(clap::Args)]
pub struct EngineArg {
    /// The code that plays the games. All give the same rows
    #[arg(long, value_name = "ENGINE", default_value = "auto")]
    #[arg(value_parser = one_of(Engine::ALL, Engine::name))]
    pub engine: Engine,
}
