//! Comparing without moving masks out of the vector unit, which takes longer than the comparisons.
//!
//! Each comparison instead adds the row's bit to a sum for each x. After 8 or 16 rows the sums are the
//! wanted bits, transposed.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::hint::black_box;

use bytemuck::cast;

use super::bytes::{Bytewise, Narrowed};
use crate::cell::Cell;
use crate::kernel::planes::{Plane, Planes, X, Y, Z};
use crate::kernel::tile::Layer;
use crate::simd::{Avx512, Simd, Words, Words16, table};

impl Bytewise for Avx512<true> {
    #[inline(always)]
    fn compare_layer<C: Cell>(
        self,
        layer: Layer<C>,
        next: Layer<C>,
        below: &mut Narrowed,
        y: usize,
        planes: &mut Planes,
    ) -> Words16 {
        const BEFORE: [u8; 64] = table!(i in 64 => i.saturating_sub(if i % 8 == 0 { 9 } else { 1 }));
        static BITS: [u32; 8] = table!(step in 8 => 0x0101_0101u32 << step);

        // Hidden from the optimiser, which would trade each masked addition for two instructions, and
        // load all the rows first, which takes more registers than there are.
        let bits = &black_box(&BITS)[..black_box(8).min(8)];
        let mut ids = self.splat(0);
        let mut sums = [[self.splat(0).raw(); 4]; 2];
        // SAFETY: `self` proves AVX-512 with VBMI.
        unsafe {
            // A vector has eight cells from the rows z and z + 8 in turn. Air is behind row 0.
            let mut last = [
                _mm512_packus_epi16(self.splat(0).raw(), cast(layer.wide_row(7))),
                _mm512_packus_epi16(cast(layer.wide_row(15)), cast(layer.wide_row(23))),
            ];
            for (step, &bit) in bits.iter().enumerate() {
                let bit = self.splat(bit).raw();
                for half in 0..2 {
                    let z = 16 * half + step;
                    next.prefetch(self, z);
                    next.prefetch(self, z + 8);
                    let (near, far) = (cast(layer.wide_row(z)), cast(layer.wide_row(z + 8)));
                    let (rows, below) =
                        (_mm512_packus_epi16(near, far), &mut below.0[16 * (2 * step + half)..]);
                    let masks = [
                        _mm512_test_epi8_mask(rows, rows),
                        _mm512_cmpeq_epi8_mask(rows, _mm512_permutexvar_epi8(cast(BEFORE), rows)),
                        _mm512_cmpeq_epi8_mask(rows, self.load(below).raw()),
                        _mm512_cmpeq_epi8_mask(rows, last[half]),
                    ];
                    for (sum, &mask) in sums[half].iter_mut().zip(&masks) {
                        *sum = _mm512_mask_add_epi8(*sum, mask, *sum, bit);
                    }
                    self.wrap(rows).store(below);
                    (ids, last[half]) = (ids | self.wrap(near) | self.wrap(far), rows);
                }
            }
        }
        for (half, sums) in sums.iter().enumerate() {
            let mut words = [self.splat(0); 4];
            for (words, &sums) in words.iter_mut().zip(sums) {
                *words = rows_of_bytes(self, sums);
            }
            store(self, words, y, 16 * half, planes);
        }
        ids
    }
}

/// Fills layer `y` of the planes, for any ids.
#[inline(always)]
pub(super) fn compare_ids<C: Cell>(
    simd: Avx512<true>,
    layer: Layer<C>,
    below: Layer<C>,
    y: usize,
    planes: &mut Planes,
) {
    const BEFORE: [u16; 32] = table!(x in 32 => x.saturating_sub(1));
    let mut behind = simd.splat(0).raw();
    for north in [0, 16] {
        let mut sums = [simd.splat(0).raw(); 4];
        // Hidden from the optimiser, which would trade each masked addition for two instructions.
        let mut bit = simd.splat(black_box(0x0001_0001));
        for z in north..north + 16 {
            let row = cast(layer.wide_row(z));
            // SAFETY: `simd` proves AVX-512.
            unsafe {
                let masks = [
                    _mm512_test_epi16_mask(row, row),
                    _mm512_cmpeq_epi16_mask(row, _mm512_permutexvar_epi16(cast(BEFORE), row)),
                    _mm512_cmpeq_epi16_mask(row, cast(below.wide_row(z))),
                    _mm512_cmpeq_epi16_mask(row, behind),
                ];
                for (sum, &mask) in sums.iter_mut().zip(&masks) {
                    *sum = _mm512_mask_add_epi16(*sum, mask, *sum, bit.raw());
                }
            }
            (behind, bit) = (row, bit.wrapping_add(bit));
        }
        let mut words = [simd.splat(0); 4];
        for (words, &sums) in words.iter_mut().zip(&sums) {
            *words = rows_of_pairs(simd, sums);
        }
        store(simd, words, y, north, planes);
    }
}

#[inline(always)]
fn store(
    simd: Avx512<true>,
    [drawn, same_x, same_y, same_z]: [Words16; 4],
    y: usize,
    z: usize,
    planes: &mut Planes,
) {
    let at = Plane::at(y, z);
    planes.opaque.store(y, z, drawn);
    planes.same[X].store(at, same_x & simd.splat(!1));
    planes.same[Y].store(at, same_y);
    // The first row was compared with air, so only cells that are not drawn matched.
    planes.same[Z].store(at, same_z & drawn);
}

/// Turns 64 sums of 8 bits, which are eight blocks of 8 x 8 bits already, into 16 rows of 32 bits.
#[inline(always)]
fn rows_of_bytes(simd: Avx512<true>, sums: __m512i) -> Words16 {
    const ROWS: [u8; 64] = table!(i in 64 => i % 4 * 16 + i / 4);
    // As a matrix over GF(2), this reverses the bits of a byte, which transposing left backwards.
    const REVERSE: [u8; 64] = table!(i in 64 => 1u8 << (i % 8));
    // SAFETY: `simd` proves AVX-512 with VBMI and GFNI.
    simd.wrap(unsafe {
        let bytes = _mm512_gf2p8affine_epi64_epi8::<0>(simd.transpose_each(sums), cast(REVERSE));
        _mm512_permutexvar_epi8(cast(ROWS), bytes)
    })
}

/// Turns 32 sums of 16 bits into 16 rows of 32 bits, by way of eight blocks of 8 x 8 bits.
#[inline(always)]
fn rows_of_pairs(simd: Avx512<true>, sums: __m512i) -> Words16 {
    // Block `4 * a + b` has byte `a` of the sums from `8 * b`, last first.
    const BLOCKS: [u8; 64] = table!(i in 64 => (i / 8 % 4 * 8 + 7 - i % 8) * 2 + i / 32);
    // SAFETY: `simd` proves AVX-512 with VBMI.
    simd.transpose_blocks(unsafe { _mm512_permutexvar_epi8(cast(BLOCKS), sums) })
}
