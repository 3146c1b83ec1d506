//! Comparing rows of bytes straight into the words of a plane.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;

use super::bytes::{Bytewise, Narrowed};
use crate::kernel::planes::{Planes, X, Y, Z};
use crate::kernel::tile::Layer;
use crate::simd::{Avx2, Avx512, Simd, Words8, Words16};

pub(super) trait Masking: Simd {
    /// As [`Bytewise::narrow`], with the rows and their cells in order.
    fn narrow_in_order(self, layer: Layer, vector: usize) -> (Self::Words, Self::Words);
    /// Writes a word for each row of bytes, whose bit x is set if the two agree there.
    fn store_equal(self, a: Self::Words, b: Self::Words, rows: &mut [u32]);
    /// Writes a word for each row of bytes, whose bit x is set if that byte is not 0.
    fn store_filled(self, bytes: Self::Words, rows: &mut [u32]);
}

impl<M: Masking> Bytewise for M {
    #[inline(always)]
    fn narrow(self, layer: Layer, vector: usize) -> (Self::Words, Self::Words) {
        self.narrow_in_order(layer, vector)
    }

    #[inline(always)]
    fn compare_layer(self, own: &Narrowed, below: &Narrowed, next: Layer, y: usize, planes: &mut Planes) {
        for vector in 0..32 / Self::ROWS {
            let (z, bytes) = (vector * Self::ROWS, own.load(self, vector, 0));
            (z..z + Self::ROWS).for_each(|z| self.prefetch(next.row(z)));
            self.store_filled(bytes, &mut planes.drawn.layer_mut(y)[z..]);
            self.store_equal(bytes, own.load(self, vector, 1), &mut planes.same[X].layer_mut(y)[z..]);
            self.store_equal(bytes, below.load(self, vector, 0), &mut planes.same[Y].layer_mut(y)[z..]);
            self.store_equal(bytes, own.load(self, vector, 32), &mut planes.same[Z].layer_mut(y)[z..]);
        }
        planes.same[Z].layer_mut(y)[0] = 0;
    }
}

impl Masking for Avx2 {
    #[inline(always)]
    fn narrow_in_order(self, layer: Layer, vector: usize) -> (Words8, Words8) {
        let [west, east]: [__m256i; 2] = cast(*layer.row(vector));
        // Packing works within 128-bit halves, which leaves the middle quarters swapped.
        // SAFETY: `self` proves AVX2.
        let bytes = unsafe { _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packus_epi16(west, east)) };
        (self.wrap(bytes), self.wrap(west) | self.wrap(east))
    }

    #[inline(always)]
    fn store_equal(self, a: Words8, b: Words8, rows: &mut [u32]) {
        // SAFETY: `self` proves AVX2.
        rows[0] = unsafe { _mm256_movemask_epi8(_mm256_cmpeq_epi8(a.raw(), b.raw())) } as u32;
    }

    #[inline(always)]
    fn store_filled(self, bytes: Words8, rows: &mut [u32]) {
        // Adding 127 without wrapping sets the top bit of all but 0.
        // SAFETY: `self` proves AVX2.
        rows[0] =
            unsafe { _mm256_movemask_epi8(_mm256_adds_epu8(bytes.raw(), _mm256_set1_epi8(127))) } as u32;
    }
}

impl Masking for Avx512<false> {
    #[inline(always)]
    fn narrow_in_order(self, layer: Layer, vector: usize) -> (Words16, Words16) {
        // Packing takes eight cells from each row in turn.
        const IN_ORDER: [u64; 8] = [0, 2, 4, 6, 1, 3, 5, 7];
        let (north, south) = (cast(*layer.row(2 * vector)), cast(*layer.row(2 * vector + 1)));
        // SAFETY: `self` proves AVX-512.
        let bytes = unsafe { _mm512_permutexvar_epi64(cast(IN_ORDER), _mm512_packus_epi16(north, south)) };
        (self.wrap(bytes), self.wrap(north) | self.wrap(south))
    }

    #[inline(always)]
    fn store_equal(self, a: Words16, b: Words16, rows: &mut [u32]) {
        // SAFETY: `self` proves AVX-512.
        rows[..2]
            .copy_from_slice(&cast::<u64, [u32; 2]>(unsafe { _mm512_cmpeq_epi8_mask(a.raw(), b.raw()) }));
    }

    #[inline(always)]
    fn store_filled(self, bytes: Words16, rows: &mut [u32]) {
        // SAFETY: `self` proves AVX-512.
        let filled = unsafe { _mm512_test_epi8_mask(bytes.raw(), bytes.raw()) };
        rows[..2].copy_from_slice(&cast::<u64, [u32; 2]>(filled));
    }
}
