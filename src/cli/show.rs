//! `show`: says what a results folder is, how far it has come, and what it found.

use std::path::PathBuf;

use serde_json::json;

use super::console;
use super::failure::Failure;
use super::monitor::Terminal;
use crate::report::Flags;
use crate::report::wording::{capitalised, counted, grouped};
use crate::{Advice, FolderKind, FolderState, FolderStatus, ShowOptions, Spelling, Work};

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A results folder: finished, running or interrupted
    dir: PathBuf,

    /// Keep only the rows with these values, as in hunters=20-30. It can be given again
    #[arg(long = "where", value_name = "PARAMETER=SET", value_parser = filter)]
    filters: Vec<(String, String)>,

    /// Show these columns of summary.csv or thresholds.csv, beside the swept parameters
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    columns: Vec<String>,

    /// Sort the rows by this column, the least first; --sort=-COLUMN puts the greatest first
    #[arg(long, value_name = "COLUMN", allow_hyphen_values = true)]
    sort: Option<String>,

    /// The outcome or counter to lead with, such as victims_left [default: the plan's own]
    #[arg(long, value_name = "NAME")]
    metric: Option<String>,

    /// Show every row, and not a screenful
    #[arg(long)]
    all: bool,

    /// Print how the folder stands as one JSON object, and no table
    #[arg(long, conflicts_with_all = ["filters", "columns", "sort", "metric", "all"])]
    json: bool,
}

const EXAMPLES: &str = "\
Examples:
  zombie-sweep show results/town
  zombie-sweep show results/town --where hunters=20-30 --columns humans_win_share,turns_played_median
  zombie-sweep show results/town --sort=-victims_left_mean";

pub(super) fn filter(text: &str) -> Result<(String, String), &'static str> {
    let (name, values) = text.split_once('=').ok_or("write it as in hunters=20-30")?;
    Ok((name.to_owned(), values.to_owned()))
}

pub fn run(Args { dir, filters, columns, sort, metric, all, json }: Args) -> Result<(), Failure> {
    let terminal = Terminal::new(false);
    let options = ShowOptions { filters, columns, all, sort, metric };
    let status = crate::show(&dir, &options, &Work::new(&terminal))?;
    if json {
        return console::print(as_json(&status));
    }
    let mut lines = vec![format!("{}: {}", dir.display(), headline(&status))];
    if !status.command.is_empty() {
        lines.push(format!("Command: {}", status.command));
    }
    if let Some(next) = &status.next {
        lines.push(capitalised(&next.spelled(&Flags)));
    }
    if let Some(table) = &status.table {
        lines.push(format!("\n{table}"));
    }
    console::print_escaped(&lines.join("\n"))?;
    console::warn_of(&status.warnings);
    Ok(())
}

/// What the folder holds, and how far it has come.
fn headline(status: &FolderStatus) -> String {
    let FolderStatus { state, kind, points, points_done, games_done, .. } = *status;
    let what = match kind {
        FolderKind::Sweep => "sweep".to_owned(),
        FolderKind::Shard(shard) => format!("shard {shard}"),
        FolderKind::Shards(count) => format!("sweep in {}", counted(count, "shard")),
        FolderKind::Threshold => "threshold search".to_owned(),
    };
    let state = match state {
        FolderState::Complete => return format!("{what}, complete"),
        FolderState::Shards => "not merged",
        _ => state.name(),
    };
    let unit = if kind == FolderKind::Threshold { "answer" } else { "point" };
    format!(
        "{what}, {state}, with {} of {} finished and {} saved",
        grouped(points_done),
        counted(points, unit),
        counted(games_done, "game")
    )
}

fn as_json(status: &FolderStatus) -> serde_json::Value {
    let next = match &status.next {
        Some(Advice::Do { task, folder, options, .. }) => Some(Flags.task(task, folder, options)),
        _ => None,
    };
    let (kind, shard, shards) = match status.kind {
        FolderKind::Sweep => ("sweep", None, None),
        FolderKind::Shard(shard) => ("sweep", Some(shard.number()), Some(shard.count())),
        FolderKind::Shards(count) => ("sweep", None, Some(count)),
        FolderKind::Threshold => ("threshold", None, None),
    };
    json!({
        "state": status.state.name(),
        "kind": kind,
        "shard": shard,
        "shards": shards,
        "title": status.title,
        "command": status.command,
        "next": next,
        "points": status.points,
        "points_done": status.points_done,
        "games_done": status.games_done,
    })
}
