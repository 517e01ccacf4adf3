//! One game's counters, turn by turn.

use super::play::{GameChoice, each_turn, play};
use crate::error::Error;
use crate::folder::memory::reserve_table;
use crate::model::Counter;
use crate::report::wording::counted;
use crate::table::columns::{Column, ColumnKind};
use crate::table::typed::Table;
use crate::work::Work;

/// The counters of `runs.csv` at the start of a game, and after each of its turns.
pub fn history(choice: &GameChoice, work: &Work) -> Result<Table, Error> {
    let turns = u64::from(play(choice, work)?.get(Counter::TurnsPlayed));
    let counters: Vec<Counter> = choice.columns.run_counters().collect();
    let header: Vec<Column> =
        counters.iter().map(|counter| Column::new(counter, ColumnKind::Whole)).collect();
    let mut table = reserve_table(&counted(turns, "turn"), &header, turns + 1, work)?;
    work.run(|task| {
        each_turn(choice, task, &mut |game| {
            counters.iter().map(|&counter| game.get(counter).into()).for_each(table.new_row());
            Ok(())
        })
    })?;
    Ok(table)
}
