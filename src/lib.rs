//! Monte-Carlo parameter sweeps of the zombie-hunt game.
//!
//! Zombies wander and bite, victims flee, and hunters shoot, on a square map. This library does
//! all that the `zombie-sweep` command does. With `default-features = false` it leaves out the
//! command, and with it the terminal's dependencies.
//!
//! # Play a game
//!
//! A [`Setup`] and a seed fix a game, on every machine and in every release.
//!
//! ```
//! use zombie_sweep::{Counter, Game, Outcome, Rules, Setup};
//!
//! let setup = Setup::new(Rules::Statement, 20, 20, 300, 0)?;
//! let run = Game::new(setup, 1).play_until(100);
//! assert_eq!(run.outcome(), Outcome::ZombiesWin);
//! assert_eq!(run.get(Counter::TurnsPlayed), 8);
//! # Ok::<(), zombie_sweep::SetupError>(())
//! ```
//!
//! [`Game`] shows how to watch one turn by turn.
//!
//! # Run a sweep
//!
//! A [`Plan`] is played on every thread of the current rayon pool, by the fastest engine.
//!
//! ```
//! use zombie_sweep::{Kind, Outcome, Plan};
//!
//! let town = Plan::builder().zombies([20]).victims([300]).turns([10_000]);
//! let plan = town.hunters((0..=40).step_by(10)).runs(100).build()?;
//!
//! let summaries = plan.summaries();
//! let safe = summaries.iter().find(|summary| summary.share(Outcome::HumansWin) > 0.9);
//! assert_eq!(safe.map(|summary| summary.point().setup().population(Kind::Hunter)), Some(30));
//! # Ok::<(), zombie_sweep::PlanError>(())
//! ```
//!
//! [`Plan::run`] streams each run as well, in order and in bounded memory.
//!
//! ```
//! use std::ops::ControlFlow;
//! use zombie_sweep::{Counter, Plan, Row};
//!
//! let plan = Plan::builder().zombies([5]).victims([20]).hunters([5]).turns([1000]).build()?;
//! let long_game = plan.run(|row| match row {
//!     Row::Run(run) if run.get(Counter::TurnsPlayed) > 500 => ControlFlow::Break(run.seed()),
//!     _ => ControlFlow::Continue(()),
//! });
//! assert!(long_game.is_break());
//! # Ok::<(), zombie_sweep::PlanError>(())
//! ```
//!
//! # Work with configs and folders
//!
//! Each command is a function: [`run`], [`estimate`], [`stream`], [`merge`], [`show`], [`verify`],
//! [`compare`], [`crossings`], [`threshold`], [`heat`], [`fit`], [`report`](report()),
//! [`export`](export()) and [`play`]. Each takes a [`Work`], whose [`Monitor`] hears of progress
//! and can cancel it. None prints, and an [`Error`] comes with typed [`Advice`].
//!
//! ```
//! use zombie_sweep::{Config, RunOptions, Work};
//!
//! # let scratch = tempfile::tempdir()?;
//! let config = Config::open("configs/tipping-point.toml").set("runs", 10)?;
//! let mut options = RunOptions::default();
//! options.output = Some(scratch.path().join("town"));
//! let finished = zombie_sweep::run(&config, &options, &Work::default())?;
//! assert!(finished.folder.join("summary.csv").exists());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! For a data frame, [`collect`] plays a sweep into a [`Dataset`], and [`load`] reads one from a
//! folder. It gives each file's rows as a [`Table`] of typed columns.

// Each module imports only from those above it.
mod ordering;

mod message;

mod model;

mod engine;

mod stats;

mod plan;

mod input;

mod sweep;

mod error;

mod work;

mod table;

mod analysis;

mod folder;

mod report;

mod export;

mod tasks;

#[cfg(feature = "cli")]
mod cli;

#[cfg(test)]
mod testing;

pub use engine::Engine;
pub use error::{Error, ErrorKind};
pub use folder::{Dataset, Existing};
pub use message::{Advice, Message, Setting, Severity, Spelling};
pub use model::{
    Cell, Counter, Event, Game, Kind, Map, Outcome, Parameter, Point, Rules, Run, Setup,
    SetupError, UnknownRules, Value,
};
pub use plan::{Goal, Plan, PlanBuilder, PlanError};
pub use stats::{Crossing, CrossingStatus, Distribution, Interval};
pub use sweep::{Row, Shard, Summary};
pub use table::typed::{ColumnValues, Table};
#[doc(hidden)]
pub use tasks::OutlineOptions;
pub use tasks::{
    BenchOptions, Candidate, Collected, CompareOptions, Comparison, Config, Cost, CrossingRow,
    Crossings, CrossingsOptions, CsvTable, Estimate, ExportFormat, ExportOptions, Findings,
    Finished, Fit, FitOptions, FolderKind, FolderState, FolderStatus, Frames, GameChoice, Heat,
    HeatMap, HeatMeasure, HeatOptions, LoadOptions, Measurement, MergeOptions, Provenance,
    ReportOptions, RunOptions, ScenarioSize, SearchEstimate, SearchOptions, ShardChoice,
    ShowOptions, Threshold, ThresholdOptions, Thresholds, Verified, VerifyOptions,
};
pub use tasks::{
    bench, collect, compare, crossings, estimate, estimate_scenarios, estimate_search, export, fit,
    frames, heat, history, load, load_search, merge, play, positions, replay_page, report, run,
    save_positions, save_replay, search, show, stream, threshold, verify,
};
pub use work::{Monitor, Progress, Work};

/// For this package's own binary, benchmarks and Python binding. It may change in any release.
#[doc(hidden)]
pub mod internal {
    #[cfg(feature = "cli")]
    pub use crate::cli::{caption, main, run_command};
    pub use crate::engine::{Engine, Job};
    pub use crate::input::share;
    pub use crate::model::{Stream, words_drawn};
    pub use crate::plan::Series;
    pub use crate::report::Flags;
    pub use crate::report::scoreboard::verdict;
    pub use crate::sweep::SeriesTally;
    pub use crate::table::columns::Columns;
    pub use crate::table::encode::{runs as encode_runs, summary as encode_summary};
    pub use crate::tasks::bench::WORKLOADS;
}
