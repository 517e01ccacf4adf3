//! Which points a plan leaves out. One that `population` leaves out is never overfull.

use super::error::PlanError;
use super::record::Record;
use super::settings::Overfull;
use crate::message::Advice;
use crate::model::{Parameter, SetupError};

#[derive(Clone, Debug)]
pub struct Filter {
    /// The wanted totals of people, in ascending order, unless all are wanted.
    pub totals: Option<Vec<u32>>,
    overfull: Overfull,
}

impl Filter {
    pub fn new(record: &Record) -> Self {
        let most = 3 * u64::from(*Parameter::Zombies.range().end());
        let totals = record.population.as_ref().map(|wanted| {
            wanted.iter().take_while(|&total| total <= most).map(|total| total as u32).collect()
        });
        Self { totals, overfull: record.overfull }
    }

    pub fn wants(&self, people: u32) -> bool {
        self.totals.as_ref().is_none_or(|totals| totals.binary_search(&people).is_ok())
    }

    /// Passes if a point with this flaw is to be skipped.
    pub fn allow(&self, flaw: &SetupError) -> Result<(), PlanError> {
        let (remedy, may_be_skipped) = match flaw {
            SetupError::Overfull { .. } => ("lower a population, or raise `map_size`", true),
            SetupError::TooManyObstacles { .. } => {
                ("lower `obstacles` or a population, or raise `map_size`", true)
            }
            SetupError::MapOverfull { .. } => ("ask for fewer, or draw more such cells", true),
            SetupError::ReadingOfOriginal(_) => ("choose another rule set for this reading", true),
            SetupError::FewerThanDrawn { .. } => {
                ("a population is a total, which includes those who are drawn", false)
            }
            SetupError::SettledByMap { .. } => {
                ("leave that out, and let the picture say it", false)
            }
            _ => ("start `map_size` from 3", false),
        };
        let error = PlanError::new(flaw).help(remedy);
        match (may_be_skipped, self.overfull) {
            (true, Overfull::Skip) => Ok(()),
            (true, Overfull::Error) => {
                Err(error.help(Advice::set("leave such points out", "overfull", "skip")))
            }
            (false, _) => Err(error),
        }
    }
}
