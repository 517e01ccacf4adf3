//! The instruction sets for which the tuned engine is compiled, and two operations on vectors.

use fearless_simd::prelude::*;
use fearless_simd::{Level, i8x32, u8x32, u32x8};

/// Code that is compiled once for each instruction set.
pub trait Kernel {
    type Output;
    /// Whether it is compiled for AVX-512 too. Only code that gains by it is worth the build time.
    #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code))]
    const USES_AVX512: bool = false;

    fn run(self, simd: impl Simd) -> Self::Output;
}

/// An instruction set that this processor has. On x86-64 it counts as SSE2, AVX2 or AVX-512.
#[derive(Clone, Copy)]
pub struct InstructionSet(Level);

impl InstructionSet {
    /// The one that every processor of this architecture has.
    pub fn portable() -> Self {
        Self(Level::baseline())
    }

    pub fn best() -> Self {
        Self(Level::new())
    }

    /// From the portable one to the best.
    #[cfg(test)]
    pub fn all() -> Vec<Self> {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = Level::new().as_avx512().and(Level::new().as_avx2()) {
            return vec![Self::portable(), Self(Level::Avx2(avx2)), Self::best()];
        }
        vec![Self::portable(), Self::best()]
    }

    /// The name of the widest that runs, such as `avx2`.
    pub fn name(self) -> String {
        struct Name;
        impl Kernel for Name {
            type Output = String;
            const USES_AVX512: bool = true;

            fn run(self, simd: impl Simd) -> String {
                format!("{:?}", simd.level())
            }
        }
        self.run(Name).split('(').next().unwrap_or_default().to_lowercase()
    }

    #[cfg(target_arch = "x86_64")]
    pub(super) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        if K::USES_AVX512
            && let Some(avx512) = self.0.as_avx512()
        {
            return kernel.run(avx512);
        }
        match self.0.as_avx2() {
            Some(avx2) => kernel.run(avx2),
            None => kernel.run(self.0.as_sse2().expect("x86-64 has SSE2")),
        }
    }

    #[cfg(not(target_arch = "x86_64"))]
    pub(super) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        fearless_simd::dispatch!(self.0, simd => kernel.run(simd))
    }
}

/// Compiles a block as a function of its own, with the instructions of `simd` enabled. A hot loop
/// then has all the registers to itself, and a function with several callers is compiled once.
macro_rules! vectorized {
    ($simd:expr, $work:expr) => {
        $crate::engine::tuned::vectors::out_of_line(
            $simd,
            #[inline(always)]
            || $work,
        )
    };
}
pub(super) use vectorized;

#[inline(never)]
pub fn out_of_line<T>(simd: impl Simd, work: impl FnOnce() -> T) -> T {
    simd.vectorize(work)
}

/// The top bit of each byte.
#[inline(always)]
pub fn top_bits<S: Simd>(bytes: u8x32<S>) -> u32 {
    bytes.bitcast::<i8x32<S>>().simd_lt(0).to_bitmask() as u32
}

/// The indices of a byte's set bits, in order, and then zeros.
#[inline(always)]
pub fn set_bits_of<S: Simd>(simd: S, byte: u8) -> u32x8<S> {
    let indices = &SET_BITS[usize::from(byte)];
    u32x8::from_fn(
        simd,
        #[inline(always)]
        |lane| indices[lane].into(),
    )
}

/// As [`set_bits_of`], in bytes.
#[inline(always)]
pub fn set_bit_indices(byte: u8) -> [u8; 8] {
    SET_BITS[usize::from(byte)]
}

static SET_BITS: [[u8; 8]; 256] = {
    let mut indices = [[0; 8]; 256];
    let mut entry = 0;
    while entry < 256 * 8 {
        let (byte, bit) = (entry / 8, entry % 8);
        if byte >> bit & 1 == 1 {
            indices[byte][(byte & ((1 << bit) - 1)).count_ones() as usize] = bit as u8;
        }
        entry += 1;
    }
    indices
};
