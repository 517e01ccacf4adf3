//! Refuses a table that would not fit in memory, before any of it is made.

use crate::error::Error;
use crate::report::wording::grouped;
use crate::table::columns::Column;
use crate::table::typed::Table;
use crate::work::Work;

const MB: u64 = 1_000_000;
/// Up to this size, asking how much memory is free would take a noticeable part of the time.
const SMALL: u64 = 10 * MB;

/// `what` is the subject of the refusal, as in "1,000 runs".
pub fn check_room(what: &str, bytes: u64, work: &Work) -> Result<(), Error> {
    match (bytes > SMALL).then(|| work.monitor.free_memory()).flatten() {
        Some(free) if bytes > free => {
            Err(refusal(what, bytes, &format!("there is room for {} MB", grouped(free / MB))))
        }
        _ => Ok(()),
    }
}

/// An empty table with room for these rows.
pub fn table_for(what: &str, columns: &[Column], rows: u64, work: &Work) -> Result<Table, Error> {
    let bytes = Table::size(columns, rows);
    check_room(what, bytes, work)?;
    Table::with_room(columns, rows)
        .ok_or_else(|| refusal(what, bytes, "the system refuses so much"))
}

fn refusal(what: &str, bytes: u64, why: &str) -> Error {
    Error::input(format!("{what} would take {} MB of memory, and {why}", grouped(bytes / MB)))
}
