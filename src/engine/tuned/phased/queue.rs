//! A set of a map's spots that gives them back in reading order, and can grow meanwhile.

use crate::engine::tuned::layout::Spot;

pub struct SpotQueue {
    /// A bit for each spot.
    words: Vec<u64>,
    /// The words before `first`, and those from `end` on, are empty.
    first: usize,
    end: usize,
}

impl SpotQueue {
    pub fn new(span: usize) -> Self {
        Self { words: vec![0; span.div_ceil(64)], first: usize::MAX, end: 0 }
    }

    #[inline(always)]
    pub fn insert(&mut self, spot: Spot) {
        let word = spot as usize / 64;
        self.words[word] |= 1 << (spot % 64);
        self.first = self.first.min(word);
        self.end = self.end.max(word + 1);
    }

    #[inline(always)]
    pub fn pop_first(&mut self) -> Option<Spot> {
        while self.first < self.end {
            let bits = self.words[self.first];
            if bits != 0 {
                self.words[self.first] = bits & (bits - 1);
                return Some(64 * self.first as Spot + bits.trailing_zeros());
            }
            self.first += 1;
        }
        (self.first, self.end) = (usize::MAX, 0);
        None
    }
}
