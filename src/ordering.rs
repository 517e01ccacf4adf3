//! Stable sorts for code that is not hot.
//!
//! The standard library compiles its whole sort anew for every closure, which would be a tenth of
//! this crate's build. These share one sort, of indices.

use std::cmp::Ordering;

/// As the slice's own `sort`, `sort_by` and `sort_by_key`.
pub trait Orderable<T> {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    fn order_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.order_by(|one, other| key(one).cmp(&key(other)));
    }

    fn order(&mut self)
    where
        T: Ord,
    {
        self.order_by(T::cmp);
    }
}

impl<T> Orderable<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        let mut places = sorted_places(self.len(), &|one, other| compare(&self[one], &self[other]));
        for index in 0..self.len() {
            // Each swap sends one item to its place for good.
            while places[index] != index {
                let place = places[index];
                self.swap(index, place);
                places.swap(index, place);
            }
        }
    }
}

/// Where each item belongs, given how the items at two indices compare.
fn sorted_places(len: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut indices: Vec<usize> = (0..len).collect();
    indices.sort_by(|&one, &other| compare(one, other));
    let mut places = vec![0; len];
    for (place, index) in indices.into_iter().enumerate() {
        places[index] = place;
    }
    places
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_pcg::Pcg64;

    use super::*;

    #[test]
    fn items_end_up_where_the_standard_stable_sort_puts_them() {
        let mut random = Pcg64::seed_from_u64(1);
        for len in 0..100 {
            let mut items: Vec<(u8, usize)> =
                (0..len).map(|index| (random.random_range(0..10), index)).collect();
            let mut expected = items.clone();
            expected.sort_by_key(|&(key, _)| key);
            items.order_by_key(|&(key, _)| key);
            assert_eq!(items, expected);
        }
    }
}
