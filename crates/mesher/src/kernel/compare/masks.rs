//! Comparing rows of bytes straight into the words of a plane.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;

use super::bytes::{Bytewise, Narrowed};
use super::groups;
use crate::cell::Cell;
use crate::kernel::planes::{Planes, X, Y, Z};
use crate::kernel::tile::Layer;
use crate::simd::{Avx2, Avx512, Simd, Words, Words8, Words16};

pub(super) trait Masking: Simd {
    /// The low bytes of the one or two rows that fill a vector, and the bitwise or of their ids if
    /// those are `u16`.
    fn narrow<C: Cell>(self, layer: Layer<C>, vector: usize) -> (Self::Words, Self::Words);
    /// For each cell, the one before it along x, or air, and along z. `last` is the vector before.
    fn neighbours(self, last: Self::Words, bytes: Self::Words) -> [Self::Words; 2];
    /// Writes a word for each row of bytes, whose bit x is set if the two agree there.
    fn store_equal(self, a: Self::Words, b: Self::Words, rows: &mut [u32]);
    /// Writes a word for each row of bytes, whose bit x is set if that byte is not 0.
    fn store_filled(self, bytes: Self::Words, rows: &mut [u32]);
}

impl<M: Masking> Bytewise for M {
    #[inline(always)]
    fn compare_layer<C: Cell>(
        self,
        layer: Layer<C>,
        next: Layer<C>,
        below: &mut Narrowed,
        y: usize,
        planes: &mut Planes,
    ) -> Self::Words {
        let (lanes, rows) = (Self::Words::LANES, Self::Words::LANES / 8);
        let (mut ids, mut last) = (self.splat(0), self.splat(0));
        for group in 0..groups(planes.size.z) {
            let (first, vectors) = (4 * group, 4 / rows);
            let mut bytes = [last; 5];
            for vector in 0..vectors {
                for z in 0..rows {
                    next.prefetch(self, first + vector * rows + z);
                }
                let own_ids;
                (bytes[vector + 1], own_ids) = self.narrow(layer, first / rows + vector);
                ids = ids | if size_of::<C>() == 1 { bytes[vector + 1] } else { own_ids };
            }
            // A plane at a time, since stores to one cache line are twice as fast as those to several.
            let below = &mut below.0[8 * first..][..32];
            for vector in 0..vectors {
                self.store_filled(
                    bytes[vector + 1],
                    &mut planes.opaque.layer_mut(y)[first + vector * rows..],
                );
            }
            for axis in [X, Y, Z] {
                for vector in 0..vectors {
                    let [before, behind] = self.neighbours(bytes[vector], bytes[vector + 1]);
                    let other = [before, self.load(&below[vector * lanes..]), behind][axis];
                    let same = &mut planes.same[axis].layer_mut(y)[first + vector * rows..];
                    self.store_equal(bytes[vector + 1], other, same);
                }
            }
            for vector in 0..vectors {
                bytes[vector + 1].store(&mut below[vector * lanes..]);
            }
            last = bytes[vectors];
        }
        if size_of::<C>() == 1 {
            ids = (ids | ids.shr(8)) & self.splat(0x00ff_00ff);
        }
        planes.same[Z].layer_mut(y)[0] = 0;
        ids
    }
}

impl Masking for Avx2 {
    #[inline(always)]
    fn narrow<C: Cell>(self, layer: Layer<C>, vector: usize) -> (Words8, Words8) {
        if let Ok(bytes) = bytemuck::try_cast(*layer.row(vector)) {
            return (self.wrap(bytes), self.splat(0));
        }
        let [west, east]: [__m256i; 2] = cast(layer.wide_row(vector));
        // Packing works within 128-bit halves, which leaves the middle quarters swapped.
        // SAFETY: `self` proves AVX2.
        let bytes = unsafe { _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packus_epi16(west, east)) };
        (self.wrap(bytes), self.wrap(west) | self.wrap(east))
    }

    #[inline(always)]
    fn neighbours(self, last: Words8, bytes: Words8) -> [Words8; 2] {
        let bytes = bytes.raw();
        // SAFETY: `self` proves AVX2.
        let before =
            unsafe { _mm256_alignr_epi8::<15>(bytes, _mm256_permute2x128_si256::<0x08>(bytes, bytes)) };
        [self.wrap(before), last]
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
    fn narrow<C: Cell>(self, layer: Layer<C>, vector: usize) -> (Words16, Words16) {
        // Packing takes eight cells from each row in turn.
        const IN_ORDER: [u64; 8] = [0, 2, 4, 6, 1, 3, 5, 7];
        let (north, south) = (cast(layer.wide_row(2 * vector)), cast(layer.wide_row(2 * vector + 1)));
        // SAFETY: `self` proves AVX-512.
        let bytes = unsafe { _mm512_permutexvar_epi64(cast(IN_ORDER), _mm512_packus_epi16(north, south)) };
        (self.wrap(bytes), self.wrap(north) | self.wrap(south))
    }

    #[inline(always)]
    fn neighbours(self, last: Words16, bytes: Words16) -> [Words16; 2] {
        let (last, bytes) = (last.raw(), bytes.raw());
        // SAFETY: `self` proves AVX-512.
        unsafe {
            let before =
                _mm512_alignr_epi8::<15>(bytes, _mm512_maskz_alignr_epi64::<6>(0b1100_1100, bytes, bytes));
            [self.wrap(before), self.wrap(_mm512_alignr_epi64::<4>(bytes, last))]
        }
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
