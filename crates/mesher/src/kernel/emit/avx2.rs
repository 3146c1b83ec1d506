//! Eight quads at a time.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::queue::{Gathering, pair_indices};
use crate::Quad;
use crate::kernel::planes::Plane;
use crate::kernel::tile::Tile;
use crate::simd::{Avx2, Lanewise, Simd, Words, Words8};

impl Gathering for Avx2 {
    #[inline(always)]
    fn gather(self, table: &[u32; 1024], indices: Words8) -> Words8 {
        // SAFETY: the masked indices are inside the table.
        unsafe { words_at(self, table.as_ptr(), indices & self.splat(1023)) }
    }

    #[inline(always)]
    fn block_pairs(self, tile: Tile, row: Words8, x: Words8) -> Words8 {
        // SAFETY: `pair_indices` keeps both cells inside the tile.
        unsafe { words_at(self, tile.as_ptr(), pair_indices(self, tile, row, x)) }
    }

    #[inline(always)]
    fn store_quads(self, geometry: Words8, look: Words8, out: &mut [Quad]) {
        let out = out[..8].as_mut_ptr().cast::<__m128i>();
        // SAFETY: `self` proves AVX2, and a quad is two `u32`, so `out` is four half vectors of plain bits.
        unsafe {
            // Interleaving works within 128-bit halves, so each result has two quads from either half.
            _mm256_storeu2_m128i(out.add(2), out, _mm256_unpacklo_epi32(geometry.raw(), look.raw()));
            _mm256_storeu2_m128i(out.add(3), out.add(1), _mm256_unpackhi_epi32(geometry.raw(), look.raw()));
        }
    }

    /// Transposing `merged` would cost more here than loading the eight rows after each cell.
    #[inline(always)]
    fn behind(self, merged: &Plane, row: Words8, x: Words8) -> Words8 {
        let mut lanes = [[0; 8]; 2];
        row.store(&mut lanes[0]);
        self.splat(1).shl_each(x).store(&mut lanes[1]);
        // Single lanes are cheaper to load than to extract, which the optimiser would do.
        let [rows, bits] = std::hint::black_box(&lanes);
        let mut gaps = self.splat(0);
        // Taken from an array, these would hide their range, and each load would check its bounds.
        for skipped in (0..4).map(|quarter| 8 * quarter) {
            let after = &merged.0[Plane::at(0, 1 + skipped)..][..1023 + 8];
            let mut clear = [self.splat(0).raw(); 8];
            for (lane, clear) in clear.iter_mut().enumerate() {
                let next = self.load(&after[rows[lane] as usize % 1024..]);
                // SAFETY: `self` proves AVX2.
                *clear = unsafe {
                    _mm256_cmpeq_epi32((next & self.splat(bits[lane])).raw(), _mm256_setzero_si256())
                };
            }
            gaps = gaps | masks_as_bits(self, clear).shl(skipped as u32);
            if gaps.zero_lanes() == 0 {
                break;
            }
        }
        !gaps
    }
}

/// The word that begins at each of `indices`, which count `T`s from `first`. Eight loads are faster
/// than AVX2's gather.
///
/// # Safety
/// Each of those words must be readable.
#[inline(always)]
unsafe fn words_at<T>(simd: Avx2, first: *const T, indices: Words8) -> Words8 {
    let (mut lanes, mut words) = ([0; 8], [0; 8]);
    indices.store(&mut lanes);
    for (word, index) in words.iter_mut().zip(&lanes) {
        // SAFETY: the caller's promise. The index is volatile so that it is loaded, not extracted.
        *word = unsafe { first.add(std::ptr::read_volatile(index) as usize).cast::<u32>().read_unaligned() };
    }
    simd.load(&words)
}

/// Bit i of lane j is set if lane i of `masks[j]` is all ones.
#[inline(always)]
fn masks_as_bits(simd: Avx2, [a, b, c, d, e, f, g, h]: [__m256i; 8]) -> Words8 {
    // SAFETY: `simd` proves AVX2.
    let (near, far) = unsafe {
        // A byte for each lane. Packing works within halves: the first four lanes stay in the low one.
        let first = _mm256_packs_epi16(_mm256_packs_epi32(a, b), _mm256_packs_epi32(c, d));
        let second = _mm256_packs_epi16(_mm256_packs_epi32(e, f), _mm256_packs_epi32(g, h));
        (_mm256_permute2x128_si256::<0x20>(first, second), _mm256_permute2x128_si256::<0x31>(first, second))
    };
    let bytes = simd.wrap(near) & simd.splat(0x0804_0201) | simd.wrap(far) & simd.splat(0x8040_2010);
    // The product's top byte is the sum of all four.
    bytes.wrapping_mul(simd.splat(0x0101_0101)).shr(24)
}
