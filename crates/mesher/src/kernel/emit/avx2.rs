//! Eight quads at a time.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::queue::Gathering;
use crate::Quad;
use crate::cell::Cells;
use crate::kernel::finish::name;
use crate::kernel::planes::Plane;
use crate::simd::{Avx2, Indices, Lanewise, Simd, Words, Words8};

impl Gathering for Avx2 {
    #[inline(always)]
    fn gather(self, table: &[u32; 1024], indices: Words8) -> Words8 {
        indices.indices(1023).pick(table)
    }

    #[inline(always)]
    fn store_quads(self, geometry: Words8, look: Words8, out: &mut [Quad]) {
        self.store_pairs(geometry, look, bytemuck::cast_slice_mut(out));
    }

    #[inline(always)]
    fn name_quads(self, cells: Cells, indices: Words8, quads: &mut [Quad]) {
        name(cells, indices, quads.first_chunk_mut().expect("a vector of quads"));
    }

    /// Transposing `merged` would cost more here than loading the eight rows after each cell.
    #[inline(always)]
    fn behind(self, merged: &Plane, row: Words8, cell: Words8) -> Words8 {
        let (rows, mut cells) = (row.indices(1023), [0; 8]);
        cell.store(&mut cells);
        let mut gaps = gaps_after(self, merged, &rows, &cells, 1);
        if gaps.zero_lanes() != 0 {
            gaps = gaps | gaps_after(self, merged, &rows, &cells, 9).shl(8);
            if gaps.zero_lanes() != 0 {
                gaps = gaps | gaps_after(self, merged, &rows, &cells, 17).shl(16);
                gaps = gaps | gaps_after(self, merged, &rows, &cells, 25).shl(24);
            }
        }
        !gaps
    }
}

/// For each of `cells`, bit i is set if `merged` is clear `skipped + i` rows further on, for i below 8.
#[inline(always)]
fn gaps_after(simd: Avx2, merged: &Plane, rows: &Indices, cells: &[u32; 8], skipped: usize) -> Words8 {
    let after = &merged.0[Plane::at(0, skipped)..];
    let mut found = [simd.splat(0).raw(); 8];
    for (lane, found) in found.iter_mut().enumerate() {
        // SAFETY: it is a reference. Volatile, a lane is loaded and not extracted, which takes longer.
        let cell = simd.splat(unsafe { std::ptr::read_volatile(&cells[lane]) });
        *found = (rows.load(lane, after) & cell).raw();
    }
    let [a, b, c, d, e, f, g, h] = found;
    // SAFETY: `simd` proves AVX2.
    let (near, far) = unsafe {
        // A byte for each word, which is 0 if that is. Packing works within halves: the first four rows stay
        // in the low one.
        let first = _mm256_packs_epi16(_mm256_packs_epi32(a, b), _mm256_packs_epi32(c, d));
        let second = _mm256_packs_epi16(_mm256_packs_epi32(e, f), _mm256_packs_epi32(g, h));
        (
            _mm256_cmpeq_epi8(_mm256_permute2x128_si256::<0x20>(first, second), _mm256_setzero_si256()),
            _mm256_cmpeq_epi8(_mm256_permute2x128_si256::<0x31>(first, second), _mm256_setzero_si256()),
        )
    };
    let bytes = simd.wrap(near) & simd.splat(0x0804_0201) | simd.wrap(far) & simd.splat(0x8040_2010);
    // The product's top byte is the sum of all four.
    bytes.wrapping_mul(simd.splat(0x0101_0101)).shr(24)
}
