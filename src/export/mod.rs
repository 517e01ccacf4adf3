//! Results in the forms that spreadsheets open: a workbook, or CSV files for another locale.
//!
//! Any other file that a user names is written the same way, whole or not at all: see [`OutputFile`].

mod about;
mod charts;
mod copies;
mod destination;
mod request;
mod schema_order;
mod table;
mod workbook;

pub use self::destination::{OutputFile, is_expendable};
pub use self::request::Export;
#[cfg(feature = "cli")]
pub use self::workbook::write_failure;
