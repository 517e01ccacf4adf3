//! Refuses a table that would not fit in memory, before any of it is made.

use crate::error::Error;
use crate::message::words::grouped;
use crate::table::columns::Column;
use crate::table::typed::Table;
use crate::work::Work;

const MB: u64 = 1_000_000;
/// Up to this size, asking how much memory is free would take a noticeable part of the time.
const SMALL: u64 = 10 * MB;

/// Passes if so many bytes are free. `what` is the subject of the refusal, as in "1,000 runs".
pub fn check_memory(what: &str, bytes: u64, work: &Work) -> Result<(), Error> {
    if bytes > SMALL
        && let Some(free) = work.monitor.free_memory()
        && bytes > free
    {
        return Err(refusal(what, bytes, &format!("there is room for {} MB", grouped(free / MB))));
    }
    Ok(())
}

/// An empty table that has the memory for these rows.
pub fn reserve_table(
    what: &str,
    columns: &[Column],
    rows: u64,
    work: &Work,
) -> Result<Table, Error> {
    let bytes = Table::size(columns, rows);
    check_memory(what, bytes, work)?;
    Table::try_with_capacity(columns, rows)
        .ok_or_else(|| refusal(what, bytes, "the system refuses so much"))
}

fn refusal(what: &str, bytes: u64, why: &str) -> Error {
    Error::input(format!("{what} would take {} MB of memory, and {why}", grouped(bytes / MB)))
}
