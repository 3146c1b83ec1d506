//! Comparing without moving masks out of the vector unit, which takes longer than the comparisons.
//!
//! Each comparison instead adds the row's bit to a sum for each x. After 8 or 16 rows the sums are the
//! wanted bits, transposed.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::hint::black_box;

use bytemuck::cast;

use crate::kernel::planes::{Plane, Planes, X, Y, Z};
use crate::kernel::tile::{Layer, Tile};
use crate::simd::{Avx512, Simd, Words, Words16, table};

/// What comparing a layer leaves for the next.
#[repr(align(64))]
struct Below {
    bytes: [[u8; 64]; 16],
    /// Whether no id so far was over 255.
    is_narrow: bool,
}

#[inline(always)]
pub(super) fn compare(simd: Avx512<true>, tiles: &[Tile], planes: &mut [Planes]) {
    let mut below = [const { Below { bytes: [[0; 64]; 16], is_narrow: true } }; 2];
    for y in 0..32 {
        for ((&tile, planes), below) in tiles.iter().zip(&mut *planes).zip(&mut below) {
            below.is_narrow =
                below.is_narrow && compare_bytes(simd, tile.layer(y), y, &mut below.bytes, planes);
            if !below.is_narrow {
                compare_ids(simd, tile, y, planes);
            }
        }
    }
}

/// Compares the low bytes of the ids, two rows at a time, which is right if no id is over 255. Gives
/// whether that is so. `below` has the bytes of the layer below, and gets those of this one.
#[inline(always)]
fn compare_bytes(
    simd: Avx512<true>,
    layer: Layer,
    y: usize,
    below: &mut [[u8; 64]; 16],
    planes: &mut Planes,
) -> bool {
    // A vector has the rows z and z + 16. Each eight cells are in reverse, as transposing wants them.
    const NARROW: [u8; 64] = table!(i in 64 => 2 * (i ^ 7));
    const BEFORE: [u8; 64] = table!(i in 64 => (i ^ 7).saturating_sub(1) ^ 7);
    const NORTH_ROWS: [u8; 64] = table!(i in 64 => i / 32 * 64 + i % 4 * 8 + i / 4 % 8);
    const SOUTH_ROWS: [u8; 64] = table!(i in 64 => NORTH_ROWS[i] + 32);

    let zero = simd.splat(0).raw();
    // SAFETY: `simd` proves AVX-512 with VBMI.
    unsafe {
        let mut behind = _mm512_permutex2var_epi8(zero, cast(NARROW), cast(*layer.row(15)));
        let (mut sums, mut all_ids) = ([[zero; 4]; 2], simd.splat(0));
        for (first, sums) in [0, 8].into_iter().zip(&mut sums) {
            let mut bit = simd.splat(black_box(0x0101_0101));
            for (step, below) in below[first..][..8].iter_mut().enumerate() {
                let z = first + step;
                let (north, south) = (cast(*layer.row(z)), cast(*layer.row(z + 16)));
                all_ids = all_ids | simd.wrap(north) | simd.wrap(south);
                let rows = _mm512_permutex2var_epi8(north, cast(NARROW), south);
                let masks = [
                    _mm512_test_epi8_mask(rows, rows),
                    _mm512_cmpeq_epi8_mask(rows, _mm512_permutexvar_epi8(cast(BEFORE), rows)),
                    _mm512_cmpeq_epi8_mask(rows, cast(*below)),
                    _mm512_cmpeq_epi8_mask(rows, behind),
                ];
                for (sum, &mask) in sums.iter_mut().zip(&masks) {
                    *sum = _mm512_mask_add_epi8(*sum, mask, *sum, bit.raw());
                }
                (behind, *below, bit) = (rows, cast(rows), bit.wrapping_add(bit));
            }
        }
        for (north, order) in [(0, NORTH_ROWS), (16, SOUTH_ROWS)] {
            let mut words = [simd.splat(0); 4];
            for (plane, words) in words.iter_mut().enumerate() {
                let (near, far) = (simd.transpose_each(sums[0][plane]), simd.transpose_each(sums[1][plane]));
                *words = simd.wrap(_mm512_permutex2var_epi8(near, cast(order), far));
            }
            store(simd, words, Plane::at(y, north), planes);
        }
        !(all_ids & simd.splat(0xff00_ff00)).any()
    }
}

#[inline(always)]
fn compare_ids(simd: Avx512<true>, tile: Tile, y: usize, planes: &mut Planes) {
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
