//! The cells of an observed game: its outcome and its counters.

use super::row::Cell;
use crate::input::decimal::Flaw;
use crate::input::names::quoted;
use crate::input::number::Number;
use crate::model::{Counter, Outcome};
use crate::plan::PlanError;

/// What R, pandas, spreadsheets and databases write where there is no value.
const MISSING: [&str; 7] = ["NA", "N/A", "#N/A", "<NA>", "NaN", "null", "None"];

/// What a row reports of its game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GameResult {
    pub outcome: Option<Outcome>,
    /// In the order of [`Counter::WITH_PEAK`].
    pub counters: [Option<u32>; Counter::COUNT],
}

impl GameResult {
    pub fn get(&self, counter: Counter) -> Option<u32> {
        self.counters[counter as usize]
    }
}

pub fn is_missing(cell: &Cell) -> bool {
    MISSING.iter().any(|word| word.eq_ignore_ascii_case(&cell.text))
}

pub fn outcome(cell: &Cell) -> Result<Outcome, PlanError> {
    Outcome::ALL.into_iter().find(|outcome| cell.is_called(outcome.name())).ok_or_else(|| {
        PlanError::new(format!("`outcome` cannot be {}", quoted(&cell.text)))
            .help(format!("choose among {}", Outcome::ALL.map(Outcome::name).join(", ")))
    })
}

pub fn count(number: Number) -> Result<u32, Flaw> {
    if number.is_percentage {
        return Err(Flaw::NoNumber);
    }
    u32::try_from(number.value.without_drift(0).without_noise().to_whole()?)
        .map_err(|_| Flaw::TooLarge)
}
