//! One game's counters, turn by turn.

use super::play::{GameChoice, play};
use super::room::table_for;
use crate::error::Error;
use crate::model::{Counter, Game};
use crate::report::wording::counted;
use crate::table::columns::{Column, ColumnKind};
use crate::table::typed::Table;
use crate::work::Work;

/// The counters of `runs.csv` at the start of a game, and after each of its turns.
pub fn history(choice: &GameChoice, work: &Work) -> Result<Table, Error> {
    let turns = u64::from(play(choice, work)?.get(Counter::TurnsPlayed));
    let counters = || choice.columns.run_counters();
    let columns = Vec::from_iter(counters().map(|it| Column::new(it, ColumnKind::Whole)));
    let mut table = table_for(&counted(turns, "turn"), &columns, turns + 1, work)?;
    work.run(|task| {
        let mut game = Game::new(choice.point.setup, choice.seed);
        for turn in 0..=turns {
            task.advance("turns", turn, turns);
            task.check()?;
            counters().map(|counter| game.get(counter).into()).for_each(table.new_row());
            game.step();
        }
        Ok(table)
    })
}
