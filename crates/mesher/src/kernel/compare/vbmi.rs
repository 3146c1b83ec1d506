//! Comparing without moving masks out of the vector unit, which takes longer than the comparisons.
//!
//! Each comparison instead adds the row's bit to a sum for each x. After 8 or 16 rows the sums are the
//! wanted bits, transposed.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::hint::black_box;

use bytemuck::cast;

use super::bytes::{Bytewise, Narrowed};
use crate::kernel::planes::{Plane, Planes, X, Y, Z};
use crate::kernel::tile::{Layer, Tile};
use crate::simd::{Avx512, Simd, Words, Words16, table};

impl Bytewise for Avx512<true> {
    /// Vector z has eight cells from the rows z and z + 16 in turn.
    #[inline(always)]
    fn narrow(self, layer: Layer, z: usize) -> (Words16, Words16) {
        let (north, south) = (cast(*layer.row(z)), cast(*layer.row(z + 16)));
        // SAFETY: `self` proves AVX-512.
        (self.wrap(unsafe { _mm512_packus_epi16(north, south) }), self.wrap(north) | self.wrap(south))
    }

    #[inline(always)]
    fn compare_layer(self, own: &Narrowed, below: &Narrowed, next: Layer, y: usize, planes: &mut Planes) {
        const BEFORE: [u8; 64] = table!(i in 64 => i.saturating_sub(if i % 8 == 0 { 9 } else { 1 }));
        const EIGHTS_BACKWARDS: [u8; 64] = table!(i in 64 => (i % 16) ^ 7);
        const NORTH_ROWS: [u8; 64] = table!(i in 64 => i / 32 * 64 + i % 4 * 16 + i / 4 % 8);
        const SOUTH_ROWS: [u8; 64] = table!(i in 64 => NORTH_ROWS[i] + 8);

        let mut sums = [[self.splat(0).raw(); 4]; 2];
        // SAFETY: `self` proves AVX-512 with VBMI.
        unsafe {
            // Air is behind row 0, and row 15 behind row 16.
            let mut behind = _mm512_bslli_epi128::<8>(own.load(self, 15, 0).raw());
            for (first, sums) in [0, 8].into_iter().zip(&mut sums) {
                let mut bit = self.splat(black_box(0x0101_0101));
                for z in first..first + 8 {
                    self.prefetch(next.row(z));
                    self.prefetch(next.row(z + 16));
                    let rows = own.load(self, z, 0).raw();
                    let masks = [
                        _mm512_test_epi8_mask(rows, rows),
                        _mm512_cmpeq_epi8_mask(rows, _mm512_permutexvar_epi8(cast(BEFORE), rows)),
                        _mm512_cmpeq_epi8_mask(rows, below.load(self, z, 0).raw()),
                        _mm512_cmpeq_epi8_mask(rows, behind),
                    ];
                    for (sum, &mask) in sums.iter_mut().zip(&masks) {
                        *sum = _mm512_mask_add_epi8(*sum, mask, *sum, bit.raw());
                    }
                    (behind, bit) = (rows, bit.wrapping_add(bit));
                }
            }
            for sum in sums.as_flattened_mut() {
                *sum = self.transpose_each(_mm512_shuffle_epi8(*sum, cast(EIGHTS_BACKWARDS)));
            }
            for (north, order) in [(0, NORTH_ROWS), (16, SOUTH_ROWS)] {
                let mut words = [self.splat(0); 4];
                for (plane, words) in words.iter_mut().enumerate() {
                    *words = self.wrap(_mm512_permutex2var_epi8(sums[0][plane], cast(order), sums[1][plane]));
                }
                store(self, words, Plane::at(y, north), planes);
            }
        }
    }
}

/// Fills layer `y` of the planes, for any ids.
#[inline(always)]
pub(super) fn compare_ids(simd: Avx512<true>, tile: Tile, y: usize, planes: &mut Planes) {
    const BEFORE: [u16; 32] = table!(x in 32 => x.saturating_sub(1));
    let (layer, below) = (tile.layer(y), tile.layer(y.saturating_sub(1)));
    let mut behind = simd.splat(0).raw();
    for north in [0, 16] {
        let mut sums = [simd.splat(0).raw(); 4];
        // Hidden from the optimiser, which would trade each masked addition for two instructions.
        let mut bit = simd.splat(black_box(0x0001_0001));
        for z in north..north + 16 {
            let row = cast(*layer.row(z));
            // SAFETY: `simd` proves AVX-512.
            unsafe {
                let masks = [
                    _mm512_test_epi16_mask(row, row),
                    _mm512_cmpeq_epi16_mask(row, _mm512_permutexvar_epi16(cast(BEFORE), row)),
                    _mm512_cmpeq_epi16_mask(row, cast(*below.row(z))),
                    _mm512_cmpeq_epi16_mask(row, behind),
                ];
                for (sum, &mask) in sums.iter_mut().zip(&masks) {
                    *sum = _mm512_mask_add_epi16(*sum, mask, *sum, bit.raw());
                }
            }
            (behind, bit) = (row, bit.wrapping_add(bit));
        }
        let words = [rows(simd, sums[0]), rows(simd, sums[1]), rows(simd, sums[2]), rows(simd, sums[3])];
        store(simd, words, Plane::at(y, north), planes);
    }
}

#[inline(always)]
fn store(simd: Avx512<true>, [drawn, same_x, same_y, same_z]: [Words16; 4], at: usize, planes: &mut Planes) {
    planes.drawn.store(at, drawn);
    planes.same[X].store(at, same_x & simd.splat(!1));
    planes.same[Y].store(at, same_y);
    // The first row was compared with air, so only cells that are not drawn matched.
    planes.same[Z].store(at, same_z & drawn);
}

/// Turns 32 sums of 16 bits into 16 rows of 32 bits, by way of eight blocks of 8 x 8 bits.
#[inline(always)]
fn rows(simd: Avx512<true>, sums: __m512i) -> Words16 {
    // Block `4 * a + b` has byte `a` of the sums from `8 * b`, last first.
    const BLOCKS: [u8; 64] = table!(i in 64 => (i / 8 % 4 * 8 + 7 - i % 8) * 2 + i / 32);
    // SAFETY: `simd` proves AVX-512 with VBMI.
    simd.transpose_blocks(unsafe { _mm512_permutexvar_epi8(cast(BLOCKS), sums) })
}
