//! Puts spots in reading order, at a cost that hardly depends on the size of the map.

use fearless_simd::prelude::*;
use fearless_simd::u32x8;

use super::bitboard::{Bitboard, list};
use crate::engine::tuned::deck::Deck;
use crate::engine::tuned::layout::{Layout, Spot};
use crate::engine::tuned::vectors::vectorized;

pub struct Sorter {
    /// Sorts many spots by listing them. It is empty between uses.
    board: Box<Bitboard>,
    blocks: u8,
}

impl Sorter {
    pub fn new(layout: &Layout) -> Self {
        Self { board: Box::new(Bitboard::EMPTY), blocks: Bitboard::blocks(layout) }
    }

    /// Sorts distinct spots of the map that starts at `origin`.
    #[inline(always)]
    pub fn sort(&mut self, simd: impl Simd, origin: Spot, spots: &mut Deck, sorted: &mut Deck) {
        let count = spots.len();
        sorted.set_len(count);
        if count <= 8 {
            bitonic::<1, _>(simd, spots.room(), count, sorted.room());
        } else if count <= 16 {
            bitonic::<2, _>(simd, spots.room(), count, sorted.room());
        } else {
            self.sort_many(simd, origin, spots, sorted);
        }
    }

    #[inline(always)]
    fn sort_many(&mut self, simd: impl Simd, origin: Spot, spots: &mut Deck, sorted: &mut Deck) {
        vectorized!(simd, {
            let count = spots.len();
            if count <= 32 {
                return bitonic::<4, _>(simd, spots.room(), count, sorted.room());
            }
            spots.spots().iter().for_each(|&spot| self.board.insert(spot - origin));
            list(simd, &self.board, self.blocks, origin, sorted);
            self.board.clear(self.blocks);
        });
    }
}

/// What follows the sorted spots, up to a whole vector. It comes after every spot.
const PADDING: Spot = Spot::MAX;

/// Sorts the first `count` spots with no branch, by Batcher's network on one, two or four vectors.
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
    let partners = u32x8::from_fn(
        vector.simd,
        #[inline(always)]
        |lane| vector[lane ^ XOR],
    );
    let (low, high) = (vector.min(partners), vector.max(partners));
    u32x8::from_fn(
        vector.simd,
        #[inline(always)]
        |lane| if lane < lane ^ XOR { low[lane] } else { high[lane] },
    )
}
