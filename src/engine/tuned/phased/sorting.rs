//! Puts spots in reading order, at a cost that does not depend on the size of the map.
//!
//! Both ways of sorting are Batcher's bitonic network, which has no branch to mispredict.

use fearless_simd::prelude::*;
use fearless_simd::u32x8;

use crate::engine::tuned::deck::Deck;
use crate::engine::tuned::layout::Spot;
use crate::engine::tuned::vectors::vectorized;

/// It comes after every spot, so it can fill a list up to whole vectors.
pub const PADDING: Spot = Spot::MAX;

/// With up to this many spots, [`sort`] leaves their deck as it was.
pub const FEW_SPOTS: usize = 32;

#[inline(always)]
pub fn sort(simd: impl Simd, spots: &mut Deck, sorted: &mut Deck) {
    let count = spots.len();
    sorted.set_len(count);
    let (spots, sorted) = (spots.room(), sorted.room());
    if count <= 8 {
        bitonic::<1, _>(simd, spots, count, sorted);
    } else if count <= 16 {
        bitonic::<2, _>(simd, spots, count, sorted);
    } else {
        sort_several(simd, spots, count, sorted);
    }
}

#[inline(always)]
fn sort_several(simd: impl Simd, spots: &mut [Spot], count: usize, sorted: &mut [Spot]) {
    vectorized!(simd, {
        if count <= FEW_SPOTS {
            bitonic::<4, _>(simd, spots, count, sorted);
        } else {
            let spots = &mut spots[..count.next_power_of_two()];
            spots[count..].fill(PADDING);
            let rows: &mut [Row] = spots.as_chunks_mut().0;
            sort_down_columns(simd, rows);
            let columns = sorted.chunks_exact_mut(rows.len()).take(count.div_ceil(rows.len()));
            for (lane, column) in (0..8).zip(columns) {
                for (eight, rows) in
                    column.as_chunks_mut::<8>().0.iter_mut().zip(rows.as_chunks::<8>().0)
                {
                    *eight = std::array::from_fn(|row| rows[row][lane]);
                }
            }
        }
    });
}

/// A vector in memory.
type Row = [Spot; 8];

/// Sorts a table of 8, 16, 32 … rows so that it reads down the first column, then the second,
/// and so on. Most steps then compare whole rows, which needs no shuffling of lanes.
#[inline(always)]
fn sort_down_columns<S: Simd>(simd: S, rows: &mut [Row]) {
    // In one list, these pairs would be too many for the compiler to unroll.
    compare_in_eights(simd, rows, &SORT_FOURS);
    compare_in_eights(simd, rows, &MERGE_FOURS);
    let mut run = 16;
    while run <= rows.len() {
        for rows in rows.chunks_exact_mut(run) {
            let (upper, lower) = rows.split_at_mut(run / 2);
            for (first, second) in upper.iter_mut().zip(lower.iter_mut().rev()) {
                compare_rows(simd, first, second);
            }
        }
        finish_merge(simd, rows, run / 4);
        run *= 2;
    }
    merge_columns::<1, _>(simd, rows);
    merge_columns::<3, _>(simd, rows);
    merge_columns::<7, _>(simd, rows);
}

/// Merges sorted runs of `XOR + 1` columns, whose halves are sorted.
#[inline(always)]
fn merge_columns<const XOR: usize, S: Simd>(simd: S, rows: &mut [Row]) {
    let half = rows.len() / 2;
    let (upper, lower) = rows.split_at_mut(half);
    for (first, second) in upper.iter_mut().zip(lower.iter_mut().rev()) {
        let own = u32x8::load_array_ref(simd, first);
        let mirrored = partners::<XOR, _>(u32x8::load_array_ref(simd, second));
        let (low, high) = (own.min(mirrored), own.max(mirrored));
        let merged =
            [in_order::<XOR, _>(low, high), partners::<XOR, _>(in_order::<XOR, _>(high, low))];
        for (mut vector, row) in merged.into_iter().zip([first, second]) {
            if XOR == 7 {
                vector = exchange::<2, _>(vector);
            }
            if XOR >= 3 {
                vector = exchange::<1, _>(vector);
            }
            vector.store_array(row);
        }
    }
    finish_merge(simd, rows, half);
}

/// Compares the rows that are `distance` apart, then those at half of that, and so on.
#[inline(always)]
fn finish_merge<S: Simd>(simd: S, rows: &mut [Row], mut distance: usize) {
    while distance >= 8 {
        for rows in rows.chunks_exact_mut(2 * distance) {
            let (upper, lower) = rows.split_at_mut(distance);
            for (first, second) in upper.iter_mut().zip(lower) {
                compare_rows(simd, first, second);
            }
        }
        distance /= 2;
    }
    compare_in_eights(simd, rows, &FINISH_EIGHT);
}

/// The pairs to compare, in turn, to sort each half of eight values.
const SORT_FOURS: [(usize, usize); 10] =
    [(0, 1), (2, 3), (4, 5), (6, 7), (0, 2), (1, 3), (4, 6), (5, 7), (1, 2), (5, 6)];

/// The pairs that then merge the halves.
const MERGE_FOURS: [(usize, usize); 9] =
    [(0, 4), (1, 5), (2, 6), (3, 7), (2, 4), (3, 5), (1, 2), (3, 4), (5, 6)];

/// The pairs that are 4, 2 and 1 apart.
#[rustfmt::skip]
const FINISH_EIGHT: [(usize, usize); 12] = [
    (0, 4), (1, 5), (2, 6), (3, 7), (0, 2), (1, 3), (4, 6), (5, 7), (0, 1), (2, 3), (4, 5), (6, 7),
];

/// Compares these pairs within each eight rows, which fit in the registers.
#[inline(always)]
fn compare_in_eights<S: Simd>(simd: S, rows: &mut [Row], pairs: &[(usize, usize)]) {
    for eight in rows.as_chunks_mut::<8>().0 {
        let mut vectors = [u32x8::splat(simd, 0); 8];
        for (vector, row) in vectors.iter_mut().zip(&*eight) {
            *vector = u32x8::load_array_ref(simd, row);
        }
        for &(a, b) in pairs {
            (vectors[a], vectors[b]) = (vectors[a].min(vectors[b]), vectors[a].max(vectors[b]));
        }
        for (vector, row) in vectors.iter().zip(eight) {
            vector.store_array(row);
        }
    }
}

#[inline(always)]
fn compare_rows(simd: impl Simd, first: &mut Row, second: &mut Row) {
    let (a, b) = (u32x8::load_array_ref(simd, first), u32x8::load_array_ref(simd, second));
    a.min(b).store_array(first);
    a.max(b).store_array(second);
}

/// Sorts the first `count` spots in the registers, as one, two or four vectors.
#[inline(always)]
fn bitonic<const VECTORS: usize, S: Simd>(
    simd: S,
    spots: &[Spot],
    count: usize,
    sorted: &mut [Spot],
) {
    let mut vectors = [u32x8::splat(simd, PADDING); VECTORS];
    for (index, eight) in spots[..8 * VECTORS].as_chunks().0.iter().enumerate() {
        let lanes = fearless_simd::i32x8::from_fn(
            simd,
            #[inline(always)]
            |lane| (8 * index + lane) as i32,
        );
        let vector =
            lanes.simd_lt(count as i32).select(u32x8::load_array_ref(simd, eight), vectors[index]);
        let fours = exchange::<1, _>(exchange::<3, _>(exchange::<1, _>(vector)));
        vectors[index] = exchange::<1, _>(exchange::<2, _>(exchange::<7, _>(fours)));
    }
    if VECTORS >= 2 {
        for run in vectors.as_chunks_mut::<2>().0 {
            merge(run);
        }
    }
    if VECTORS >= 4 {
        for run in vectors.as_chunks_mut::<4>().0 {
            merge(run);
        }
    }
    for (vector, eight) in vectors.iter().zip(sorted[..8 * VECTORS].as_chunks_mut().0) {
        vector.store_array(eight);
    }
}

/// Merges the two sorted halves of a run of two or four vectors.
#[inline(always)]
fn merge<const N: usize, S: Simd>(run: &mut [u32x8<S>; N]) {
    for low in 0..N / 2 {
        let (a, b) = (run[low], run[N - 1 - low].reverse());
        (run[low], run[N - 1 - low]) = (a.min(b), a.max(b).reverse());
    }
    if N == 4 {
        for [a, b] in run.as_chunks_mut().0 {
            (*a, *b) = (a.min(*b), a.max(*b));
        }
    }
    for vector in run {
        *vector = exchange::<1, _>(exchange::<2, _>(exchange::<4, _>(*vector)));
    }
}

/// Puts in order each pair of lanes whose numbers differ in the bits of `XOR`.
#[inline(always)]
fn exchange<const XOR: usize, S: Simd>(vector: u32x8<S>) -> u32x8<S> {
    let partners = partners::<XOR, _>(vector);
    in_order::<XOR, _>(vector.min(partners), vector.max(partners))
}

/// Swaps the lanes of each such pair.
#[inline(always)]
fn partners<const XOR: usize, S: Simd>(vector: u32x8<S>) -> u32x8<S> {
    u32x8::from_fn(
        vector.simd,
        #[inline(always)]
        |lane| vector[lane ^ XOR],
    )
}

/// Takes the earlier lane of each such pair from `low`, and the later from `high`.
#[inline(always)]
fn in_order<const XOR: usize, S: Simd>(low: u32x8<S>, high: u32x8<S>) -> u32x8<S> {
    u32x8::from_fn(
        low.simd,
        #[inline(always)]
        |lane| if lane < lane ^ XOR { low[lane] } else { high[lane] },
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::tuned::vectors::{InstructionSet, Kernel};
    use crate::model::mix;

    struct Sort(Vec<Spot>);

    impl Kernel for Sort {
        type Output = Vec<Spot>;

        fn run(self, simd: impl Simd) -> Vec<Spot> {
            let [mut spots, mut sorted] = [(); 2].map(|()| Deck::new(self.0.len()));
            spots.set_spots(&self.0);
            sort(simd, &mut spots, &mut sorted);
            sorted.spots().to_vec()
        }
    }

    #[test]
    fn lists_of_every_length_are_sorted() {
        for count in (0..300).chain([511, 512, 513, 5000]) {
            let spots: Vec<Spot> = (0..count).map(|it| mix(count << 32 | it) as Spot).collect();
            let mut expected = spots.clone();
            expected.sort_unstable();
            for instructions in InstructionSet::all() {
                assert_eq!(instructions.run(Sort(spots.clone())), expected);
            }
        }
    }
}
