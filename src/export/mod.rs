//! Results in the forms that spreadsheets open: a workbook, or CSV files for another locale.

mod about;
mod charts;
mod copies;
mod destination;
mod request;
mod table;
mod workbook;

pub use self::request::Export;
#[cfg(feature = "cli")]
pub use self::workbook::write_failure;
