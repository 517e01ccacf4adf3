//! A threshold search in words, and as a page.

pub(super) mod page;

mod layout;
mod telling;

pub use self::telling::{answers, warnings};
