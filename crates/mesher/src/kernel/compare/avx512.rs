//! Comparing without moving masks out of the vector unit, which takes longer than the comparisons.
//!
//! Each comparison instead adds the row's bit to a sum for each x. After sixteen rows the sums are the
//! wanted bits, transposed.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::hint::black_box;

use bytemuck::cast;

use crate::kernel::planes::{Plane, Planes, X, Y, Z};
use crate::kernel::tile::Tile;
use crate::simd::{Avx512, Simd, Words, Words16, table};

#[inline(always)]
pub(super) fn compare_layer(simd: Avx512, tile: Tile, y: usize, planes: &mut Planes) {
    const BEFORE: [u16; 32] = table!(x in 32 => x.saturating_sub(1));
    let (layer, below) = (tile.layer(y), tile.layer(y.saturating_sub(1)));
    let mut behind = simd.splat(0).raw();
    for north in [0, 16] {
        let mut sums = [simd.splat(0).raw(); 4];
        // Hidden from the optimiser, which would trade each masked addition for two instructions.
        let mut bit = simd.splat(black_box(0x0001_0001));
        for quarter in 0..4 {
            for z in (0..4).map(|row| north + 4 * quarter + row) {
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
        }
        let (at, drawn) = (Plane::at(y, north), rows(simd, sums[0]));
        planes.drawn.store(at, drawn);
        planes.same[X].store(at, rows(simd, sums[1]) & simd.splat(!1));
        planes.same[Y].store(at, rows(simd, sums[2]));
        // The first row was compared with air, so only cells that are not drawn matched.
        planes.same[Z].store(at, rows(simd, sums[3]) & drawn);
    }
}

/// Turns 32 sums of 16 bits into 16 rows of 32 bits, by way of eight blocks of 8 x 8 bits.
#[inline(always)]
fn rows(simd: Avx512, sums: __m512i) -> Words16 {
    // Block `4 * a + b` has byte `a` of the sums from `8 * b`, last first.
    const BLOCKS: [u8; 64] = table!(i in 64 => (i / 8 % 4 * 8 + 7 - i % 8) * 2 + i / 32);
    // SAFETY: `simd` proves AVX-512 with VBMI.
    simd.transpose_blocks(unsafe { _mm512_permutexvar_epi8(cast(BLOCKS), sums) })
}
