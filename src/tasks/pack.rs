//! A dataset as bytes, so that Python can hand it from one process to another.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::dataset::{Dataset, Facts};
use crate::error::Error;
use crate::folder::names::TABLE_ROWS;
use crate::plan::{Plan, PointCounts, Record};
use crate::table::decode::Reopening;
use crate::table::design;

#[derive(Serialize, Deserialize)]
struct Packed {
    record: Record,
    counts: PointCounts,
    facts: Facts,
}

#[doc(hidden)]
impl Dataset {
    /// Its plan, its table of points if it has one, and its summary. Only the same release is sure
    /// to unpack them.
    pub fn pack(&self) -> Result<[Vec<u8>; 3], Error> {
        let Self { plan, summary, facts } = self;
        let (record, counts) = (plan.record().clone(), *plan.counts());
        let packed = serde_json::to_vec(&Packed { record, counts, facts: facts.clone() });
        let table = plan.settings().points.map(|given| design::csv(&given.value));
        Ok([packed.map_err(Error::input)?, table.unwrap_or_default(), summary.to_vec()])
    }

    /// The dataset that was packed.
    pub fn unpack([packed, table, summary]: [Vec<u8>; 3]) -> Result<Self, Error> {
        let Packed { record, counts, facts } = serde_json::from_slice(&packed)
            .map_err(|_| Error::input("these results were packed by another release"))?;
        let table = record.from_table.then(|| Reopening::in_memory(TABLE_ROWS, table));
        let design = table.map(|table| design::read(table, &record)).transpose()?;
        let plan = Plan::new(&record.settings(design.map(Arc::new)))?.with_keys(record, counts);
        Ok(Self { plan, summary: summary.into(), facts })
    }
}
