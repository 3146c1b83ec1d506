//! Comparing only the low bytes of the ids, which is right if none is over 255.
//!
//! A vector then holds twice as many cells, so comparing every row costs less than finding the rows
//! that need it.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::{cast, pod_read_unaligned};

use crate::kernel::planes::{Planes, X, Y, Z};
use crate::kernel::tile::{Layer, Tile};
use crate::simd::{Avx2, Avx512, Simd, Words};

/// Vectors of whole rows of bytes.
pub(super) trait Bytewise: Simd {
    type Bytes: bytemuck::Pod;
    const ROWS: usize = size_of::<Self::Bytes>() / 32;

    /// The rows from `z`, and the bitwise or of their ids.
    fn narrow(self, layer: Layer, z: usize) -> (Self::Bytes, Self::Words);
    /// Writes a word for each row, whose bit x is set if the two agree there.
    fn store_equal(self, a: Self::Bytes, b: Self::Bytes, rows: &mut [u32]);
    /// Writes a word for each row, whose bit x is set if that byte is not 0.
    fn store_filled(self, bytes: Self::Bytes, rows: &mut [u32]);
}

/// The low bytes of a layer, after [`Self::FIRST`] others that let a kernel look back from its first row.
#[repr(align(64))]
struct Narrowed([u8; Self::FIRST + 1024]);

impl Narrowed {
    const FIRST: usize = 64;

    /// The rows from `z`, or what lies `back` bytes before them.
    #[inline(always)]
    fn load<B: Bytewise>(&self, z: usize, back: usize) -> B::Bytes {
        pod_read_unaligned(&self.0[Self::FIRST + 32 * z - back..][..32 * B::ROWS])
    }
}

/// Gives false, and leaves the planes unfinished, on meeting an id over 255.
#[inline(always)]
pub(super) fn compare<B: Bytewise>(simd: B, tiles: &[Tile], planes: &mut [Planes]) -> bool {
    let mut layers = [const { Narrowed([0; _]) }; 2];
    for y in 0..32 {
        let mut all_ids = simd.splat(0);
        for ((tile, planes), narrowed) in tiles.iter().zip(&mut *planes).zip(&mut layers) {
            let (layer, next) = (tile.layer(y), tile.layer(y + 1));
            for z in (0..32 / B::ROWS).map(|vector| vector * B::ROWS) {
                (z..z + B::ROWS).for_each(|z| simd.prefetch(next.row(z)));
                let (bytes, ids) = simd.narrow(layer, z);
                simd.store_filled(bytes, &mut planes.drawn.layer_mut(y)[z..]);
                simd.store_equal(bytes, narrowed.load::<B>(z, 0), &mut planes.same[Y].layer_mut(y)[z..]);
                narrowed.0[Narrowed::FIRST + 32 * z..][..32 * B::ROWS]
                    .copy_from_slice(bytemuck::bytes_of(&bytes));
                all_ids = all_ids | ids;
            }
        }
        if (all_ids & simd.splat(0xff00_ff00)).any() {
            return false;
        }
        // Apart, because loading across two stores that are still under way would stall.
        for (planes, narrowed) in planes.iter_mut().zip(&layers) {
            for z in (0..32 / B::ROWS).map(|vector| vector * B::ROWS) {
                let bytes = narrowed.load::<B>(z, 0);
                simd.store_equal(bytes, narrowed.load::<B>(z, 1), &mut planes.same[X].layer_mut(y)[z..]);
                simd.store_equal(bytes, narrowed.load::<B>(z, 32), &mut planes.same[Z].layer_mut(y)[z..]);
            }
            planes.same[Z].layer_mut(y)[0] = 0;
        }
    }
    // The first cell of each row was compared with the last of the row before.
    for planes in planes {
        planes.same[X].rows_mut().iter_mut().for_each(|row| *row &= !1);
    }
    true
}

impl Bytewise for Avx2 {
    type Bytes = __m256i;

    #[inline(always)]
    fn narrow(self, layer: Layer, z: usize) -> (__m256i, Self::Words) {
        let [west, east]: [__m256i; 2] = cast(*layer.row(z));
        // Packing works within 128-bit halves, which leaves the middle quarters swapped.
        // SAFETY: `self` proves AVX2.
        let bytes = unsafe { _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packus_epi16(west, east)) };
        (bytes, self.wrap(west) | self.wrap(east))
    }

    #[inline(always)]
    fn store_equal(self, a: __m256i, b: __m256i, rows: &mut [u32]) {
        // SAFETY: `self` proves AVX2.
        rows[0] = unsafe { _mm256_movemask_epi8(_mm256_cmpeq_epi8(a, b)) } as u32;
    }

    #[inline(always)]
    fn store_filled(self, bytes: __m256i, rows: &mut [u32]) {
        // Adding 127 without wrapping sets the top bit of all but 0.
        // SAFETY: `self` proves AVX2.
        rows[0] = unsafe { _mm256_movemask_epi8(_mm256_adds_epu8(bytes, _mm256_set1_epi8(127))) } as u32;
    }
}

impl Bytewise for Avx512<false> {
    type Bytes = __m512i;

    #[inline(always)]
    fn narrow(self, layer: Layer, z: usize) -> (__m512i, Self::Words) {
        // Packing takes eight cells from each row in turn.
        const IN_ORDER: [u64; 8] = [0, 2, 4, 6, 1, 3, 5, 7];
        let (north, south) = (cast(*layer.row(z)), cast(*layer.row(z + 1)));
        // SAFETY: `self` proves AVX-512.
        let bytes = unsafe { _mm512_permutexvar_epi64(cast(IN_ORDER), _mm512_packus_epi16(north, south)) };
        (bytes, self.wrap(north) | self.wrap(south))
    }

    #[inline(always)]
    fn store_equal(self, a: __m512i, b: __m512i, rows: &mut [u32]) {
        // SAFETY: `self` proves AVX-512.
        rows[..2].copy_from_slice(&cast::<u64, [u32; 2]>(unsafe { _mm512_cmpeq_epi8_mask(a, b) }));
    }

    #[inline(always)]
    fn store_filled(self, bytes: __m512i, rows: &mut [u32]) {
        // SAFETY: `self` proves AVX-512.
        rows[..2].copy_from_slice(&cast::<u64, [u32; 2]>(unsafe { _mm512_test_epi8_mask(bytes, bytes) }));
    }
}
