//! Where everybody stands in one game, turn by turn.

use std::path::Path;

use super::{GameChoice, each_turn, play};
use crate::error::{Context, Error};
use crate::export::OutputFile;
use crate::folder::memory::{check_memory, reserve_table};
use crate::model::{Cell, Counter, Game, Kind, Map, Value};
use crate::report::wording::counted;
use crate::table::columns::{Column, ColumnKind};
use crate::table::encode;
use crate::table::typed::Table;
use crate::work::{Task, Work};

const OBSTACLE: &str = "obstacle";

/// The map of a game at its start, and after each of its turns.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Frames {
    /// The number of rows in a frame, which is also that of its columns.
    pub side: u32,
    /// The number of frames: one more than the turns that were played.
    pub count: u64,
    /// An ASCII letter for each cell, as a [`Map`] prints it: frame by frame, and row by row.
    pub cells: Vec<u8>,
}

/// Plays a game, and returns its map at every turn.
pub fn frames(choice: &GameChoice, work: &Work) -> Result<Frames, Error> {
    let side = choice.point.setup.map_size;
    let count = u64::from(play(choice, work)?.get(Counter::TurnsPlayed)) + 1;
    let bytes = count * u64::from(side.pow(2));
    let what = counted(count, "frame");
    check_memory(&what, bytes, work)?;
    let mut cells = Vec::new();
    if cells.try_reserve_exact(bytes.try_into().unwrap_or(usize::MAX)).is_err() {
        return Err(Error::input(format!("{what} would take more memory than the system gives")));
    }
    work.run(|task| {
        each_turn(choice, task, &mut |game| {
            cells.extend(game.map().to_string().lines().flat_map(str::bytes));
            Ok(())
        })
    })?;
    Ok(Frames { side, count, cells })
}

/// Plays a game, and returns the columns `turn`, `row`, `column` and `kind`.
///
/// There is a row for each person at each turn from 0, and for each obstacle or wall at turn 0.
/// Rows and columns count from 1 at the top left.
pub fn positions(choice: &GameChoice, work: &Work) -> Result<Table, Error> {
    // The rows are counted first, so that a table too large for the memory is never begun.
    let mut rows = 0;
    work.run(|task| {
        each_row(choice, task, &mut |_| {
            rows += 1;
            Ok(())
        })
    })?;
    let mut table = reserve_table(&counted(rows, "position"), &header(), rows, work)?;
    work.run(|task| {
        each_row(choice, task, &mut |row| {
            row.into_iter().for_each(table.new_row());
            Ok(())
        })
    })?;
    Ok(table)
}

/// Writes a game's [`positions`] to a CSV file. Without `overwrite`, only an empty file is replaced.
pub fn save_positions(
    choice: &GameChoice,
    path: &Path,
    overwrite: bool,
    work: &Work,
) -> Result<(), Error> {
    let file = OutputFile { path, overwrite, signature: None };
    work.run(|task| {
        file.write(task, &mut |to| {
            to.write_all(&encode::header(&header())).context("write", path)?;
            let mut line = Vec::new();
            each_row(choice, task, &mut |row| {
                line.clear();
                encode::row(&mut line, row);
                to.write_all(&line).context("write", path)
            })
        })
    })
}

fn header() -> Vec<Column> {
    let mut header =
        ["turn", "row", "column"].map(|it| Column::new(it, ColumnKind::Whole)).to_vec();
    header.push(Column::of_names("kind", Kind::ALL.map(name).into_iter().chain([OBSTACLE])));
    header
}

/// Passes on the rows turn by turn, and within a turn in reading order.
fn each_row(
    choice: &GameChoice,
    task: &Task,
    visit: &mut dyn FnMut([Value; 4]) -> Result<(), Error>,
) -> Result<(), Error> {
    each_turn(choice, task, &mut |game: &Game| {
        let turn = game.get(Counter::TurnsPlayed);
        for cell in game.map().cells() {
            if let Some(kind) = listed_on(game.map(), cell, turn) {
                let (row, column) = (u32::from(cell.y) + 1, u32::from(cell.x) + 1);
                visit([turn.into(), row.into(), column.into(), Value::Name(kind)])?;
            }
        }
        Ok(())
    })
}

/// Obstacles never move, so they are listed only once.
fn listed_on(map: &Map, cell: Cell, turn: u32) -> Option<&'static str> {
    match map.get(cell) {
        Some(kind) => Some(name(kind)),
        None => (turn == 0 && map.is_obstacle(cell)).then_some(OBSTACLE),
    }
}

fn name(kind: Kind) -> &'static str {
    match kind {
        Kind::Zombie => "zombie",
        Kind::Victim => "victim",
        Kind::Hunter => "hunter",
    }
}
