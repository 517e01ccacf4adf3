//! The names that a key goes by.

use super::names::{self, folded};
pub use crate::plan::Key;

impl Key {
    /// The key of this name, in any letter case and however its words are joined.
    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|key| key.names().any(|own| folded(own).eq(folded(name))))
    }

    /// The key that a mistyped name most likely stands for.
    pub fn nearest(name: &str) -> Option<Self> {
        names::nearest(name, Self::all().flat_map(|key| key.names().map(move |own| (own, key))))
    }

    fn names(self) -> impl Iterator<Item = &'static str> {
        let aliases = self.parameter().map_or(&[][..], |parameter| parameter.definition().aliases);
        [self.name()].into_iter().chain(aliases.iter().copied())
    }
}
