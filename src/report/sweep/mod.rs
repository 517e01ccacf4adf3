//! What is said and drawn of a sweep.
//!
//! `layout` picks the pictures from the plan alone, and with them the points that fit in a page.
//! Only those rows are kept as the files go by, so memory is bounded whatever the sweep's size.

pub mod overview;
pub mod page;
pub mod picture;
pub mod reading;
pub mod table;

mod axis;
mod drawn;
mod findings;
mod games;
mod histograms;
mod layout;
mod shifts;
mod view;

#[cfg(test)]
mod tests;
