//! 128-bit vectors through the `wide` crate: SSE2, NEON or WebAssembly SIMD, or else plain integers.

use bytemuck::cast;
use wide::{i8x16, i16x16, i32x4, u32x4};

use super::{Isa, Job, Row, Simd, Words};

#[derive(Clone, Copy)]
pub(crate) struct Portable;

impl Portable {
    #[inline(never)]
    pub(super) fn run<J: Job>(self, job: J) -> J::Output {
        job.run(self)
    }
}

impl Simd for Portable {
    type Words = u32x4;

    #[inline(always)]
    fn splat(self, word: u32) -> u32x4 {
        u32x4::splat(word)
    }

    #[inline(always)]
    fn load(self, from: &[u32]) -> u32x4 {
        u32x4::from_array(*from.first_chunk().expect("a whole vector"))
    }

    #[inline(always)]
    fn equal(self, a: &Row, b: &Row) -> u32 {
        equal_halves(a, b) | equal_halves(&a[16..], &b[16..]) << 16
    }

    #[inline(always)]
    fn repeats(self, row: &Row) -> u32 {
        equal_halves(&row[1..], row) << 1 | equal_halves(&row[16..], &row[15..]) << 16
    }

    #[inline(always)]
    fn isa(self) -> Isa {
        Isa::Portable
    }
}

/// Compares the first 16 cells of `a` and `b`.
#[inline(always)]
fn equal_halves(a: &[u16], b: &[u16]) -> u32 {
    let load = |cells: &[u16]| cast::<[u16; 16], i16x16>(*cells.first_chunk().expect("half a row"));
    i8x16::from_i16x16_saturate(load(a).simd_eq(load(b))).to_bitmask()
}

impl Words for u32x4 {
    const LANES: usize = 4;

    #[inline(always)]
    fn store(self, to: &mut [u32]) {
        to[..4].copy_from_slice(&self.to_array());
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        self << bits
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        self >> bits
    }

    #[inline(always)]
    fn wrapping_add(self, other: Self) -> Self {
        self + other
    }

    #[inline(always)]
    fn following(self, before: Self) -> Self {
        let ([.., last], [a, b, c, _]) = (before.to_array(), self.to_array());
        Self::from_array([last, a, b, c])
    }

    #[inline(always)]
    fn zero_lanes(self) -> u32 {
        cast::<Self, i32x4>(self.simd_eq(Self::ZERO)).to_bitmask()
    }
}
