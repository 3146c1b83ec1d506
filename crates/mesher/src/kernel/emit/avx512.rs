//! Sixteen quads at a time.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;

use super::queue::{Gathering, Queueing};
use crate::Quad;
use crate::cell::Cells;
use crate::kernel::merge::Runs;
use crate::kernel::planes::{Bits, Plane, Sheet};
use crate::kernel::transpose::swap_blocks;
use crate::simd::{Avx512, Isa, Lanewise, Row, Simd, Words, Words16, table};

impl<const VBMI: bool> Gathering for Avx512<VBMI> {
    #[inline(always)]
    fn gather(self, table: &[u32; 1024], indices: Words16) -> Words16 {
        // SAFETY: `self` proves AVX-512, and the masked indices are inside the table.
        self.wrap(unsafe {
            _mm512_i32gather_epi32::<4>((indices & self.splat(1023)).raw(), table.as_ptr().cast())
        })
    }

    #[inline(always)]
    fn store_quads(self, geometry: Words16, look: Words16, out: &mut [Quad]) {
        const FIRST: [u32; 16] = table!(i in 16 => i / 2 + i % 2 * 16);
        const SECOND: [u32; 16] = table!(i in 16 => 8 + i / 2 + i % 2 * 16);
        let out = out[..16].as_mut_ptr().cast::<__m512i>();
        // SAFETY: `self` proves AVX-512, and a quad is two `u32`, so `out` is two vectors of plain bits.
        unsafe {
            out.write_unaligned(_mm512_permutex2var_epi32(geometry.raw(), cast(FIRST), look.raw()));
            out.add(1).write_unaligned(_mm512_permutex2var_epi32(geometry.raw(), cast(SECOND), look.raw()));
        }
    }

    #[inline(always)]
    fn behind(self, merged: &Plane, row: Words16, cell: Words16) -> Words16 {
        self.gather(merged.rows(), row & self.splat(31 * 32) | cell.only_bit()).shr(1).skip_bits(row)
    }

    #[inline(always)]
    fn name_quads(self, cells: Cells, indices: Words16, quads: &mut [Quad]) {
        let [low, high]: [__m256i; 2] = cast(indices.raw());
        self.avx2().name_quads(cells, self.avx2().wrap(low), quads);
        self.avx2().name_quads(cells, self.avx2().wrap(high), &mut quads[8..]);
    }

    #[inline(always)]
    fn queue_rows(self, _: &Runs<Words16>, _: usize, _: usize, _: &mut Queueing) {}

    /// A layer seldom has marks in more than sixteen rows, so mostly one vector takes them all.
    #[inline(always)]
    fn queue_layer(self, runs: &Runs<Words16>, y: usize, queue: &mut Queueing) {
        static ROWS: [u16; 1024] = table!(row in 1024 => row);
        let live = runs.marks.live_rows();
        for (half, &rows) in compress_cells(self, live, ROWS.as_chunks().0[y % 32]).iter().enumerate() {
            let entries = [pick(self, &runs.marks, rows), rows, pick(self, &runs.joined, rows)];
            queue.store(queue.tail + 16 * half, entries);
            if live.count_ones() <= 16 {
                break;
            }
        }
        queue.tail += live.count_ones() as usize;
    }
}

/// With AVX-512, transposes the `layers` of `merged` for [`Gathering::behind`], so that bit z of word x is
/// what bit x of word z was.
#[inline(always)]
pub(super) fn turn_layers(isa: Isa, merged: &mut Plane, layers: u32) {
    for y in Bits(layers) {
        let halves = [Plane::at(y, 0), Plane::at(y, 16)];
        let turned = match isa {
            Isa::Avx512(simd) => {
                turn_words(simd, [merged.load(simd, halves[0]), merged.load(simd, halves[1])])
            }
            Isa::Avx512Vbmi(simd) => {
                turn_bytes(simd, [merged.load(simd, halves[0]), merged.load(simd, halves[1])])
            }
            Isa::Portable | Isa::Avx2(_) => return,
        };
        merged.store(halves[0], turned[0]);
        merged.store(halves[1], turned[1]);
    }
}

/// Moves the chosen `lanes` of `row` to the front, and gives it as words, in halves.
#[inline(always)]
fn compress_cells<const VBMI: bool>(simd: Avx512<VBMI>, lanes: u32, row: Row) -> [Words16; 2] {
    if VBMI {
        // SAFETY: `simd` proves AVX-512 with VBMI2.
        let [low, high]: [__m256i; 2] = cast(unsafe { _mm512_maskz_compress_epi16(lanes, cast(row)) });
        return [widen(simd, low), widen(simd, high)];
    }
    const COUNTING: [u32; 16] = table!(i in 16 => i);
    let [low, high]: [__m256i; 2] = cast(row);
    let (low, high) =
        (widen(simd, low).compress(lanes as u16), widen(simd, high).compress((lanes >> 16) as u16));
    // Rotated, the second half goes on where the first ends, and what is left over comes first.
    let filled = (lanes as u16).count_ones();
    // SAFETY: `simd` proves AVX-512.
    unsafe {
        let rotated =
            _mm512_permutexvar_epi32(simd.load(&COUNTING).wrapping_sub(simd.splat(filled)).raw(), high.raw());
        [low | simd.wrap(_mm512_maskz_mov_epi32((0xffff << filled) as u16, rotated)), simd.wrap(rotated)]
    }
}

/// Transposes 32 x 32 bits by way of blocks of 8 x 8.
#[inline(always)]
fn turn_bytes(simd: Avx512<true>, [north, south]: [Words16; 2]) -> [Words16; 2] {
    // Block `4 * a + b` of a half has byte `a` of the rows from `8 * b`, last first.
    const WEST: [u8; 64] = table!(i in 64 => (i / 8 % 4 * 8 + 7 - i % 8) * 4 + i / 32);
    const EAST: [u8; 64] = table!(i in 64 => WEST[i] + 2);
    // SAFETY: `simd` proves AVX-512 with VBMI.
    unsafe {
        [
            simd.transpose_blocks(_mm512_permutex2var_epi8(north.raw(), cast(WEST), south.raw())),
            simd.transpose_blocks(_mm512_permutex2var_epi8(north.raw(), cast(EAST), south.raw())),
        ]
    }
}

/// Transposes 32 x 32 bits by swapping the off-diagonal halves of ever smaller blocks. Before each
/// swap the rows are dealt out so that those that trade bits face each other in the two vectors.
#[inline(always)]
fn turn_words<const VBMI: bool>(simd: Avx512<VBMI>, halves: [Words16; 2]) -> [Words16; 2] {
    /// The row in each of the 32 lanes, when those `apart` face each other.
    const fn rows(apart: usize) -> [u32; 32] {
        table!(i in 32 => i % 16 / apart * 2 * apart + i % apart + i / 16 * apart)
    }
    /// For each lane of `to`, the lane of `from` that has its row.
    const fn moves(from: [u32; 32], to: [u32; 32]) -> [u32; 32] {
        let (mut lanes, mut lane) = ([0; 32], 0);
        while lane < 32 {
            lanes[from[lane] as usize] = lane as u32;
            lane += 1;
        }
        table!(i in 32 => lanes[to[i] as usize])
    }
    // Rows 8 and 16 apart trade whole bytes, so four of them share 16 bytes, and one shuffle does both.
    const FOURS: [u32; 32] = table!(i in 32 => i % 4 * 8 + i / 4);
    const BYTES: [u8; 64] = table!(i in 64 => i % 4 * 4 + i / 4 % 4);

    let [a, b] = deal(simd, halves, FOURS);
    // SAFETY: `simd` proves AVX-512.
    let mut words = unsafe {
        [
            simd.wrap(_mm512_shuffle_epi8(a.raw(), cast(BYTES))),
            simd.wrap(_mm512_shuffle_epi8(b.raw(), cast(BYTES))),
        ]
    };
    swap_blocks(simd, &mut words, 1, 4);
    words = deal(simd, words, const { moves(FOURS, rows(2)) });
    swap_blocks(simd, &mut words, 1, 2);
    words = deal(simd, words, const { moves(rows(2), rows(1)) });
    swap_blocks(simd, &mut words, 1, 1);
    deal(simd, words, const { moves(rows(1), rows(16)) })
}

/// Sixteen `u16` as words.
#[inline(always)]
fn widen<const VBMI: bool>(simd: Avx512<VBMI>, halves: __m256i) -> Words16 {
    // SAFETY: `simd` proves AVX-512.
    simd.wrap(unsafe { _mm512_cvtepu16_epi32(halves) })
}

/// The row of `layer` at each of `zs`, modulo 32.
#[inline(always)]
fn pick<const VBMI: bool>(simd: Avx512<VBMI>, layer: &Sheet<Words16>, zs: Words16) -> Words16 {
    select(simd, [layer[0], layer[16]], zs)
}

/// The word of `from` at each of `lanes`.
#[inline(always)]
fn deal<const VBMI: bool>(simd: Avx512<VBMI>, from: [Words16; 2], lanes: [u32; 32]) -> [Words16; 2] {
    [select(simd, from, simd.load(&lanes)), select(simd, from, simd.load(&lanes[16..]))]
}

#[inline(always)]
fn select<const VBMI: bool>(simd: Avx512<VBMI>, [low, high]: [Words16; 2], lanes: Words16) -> Words16 {
    // SAFETY: `simd` proves AVX-512.
    simd.wrap(unsafe { _mm512_permutex2var_epi32(low.raw(), lanes.raw(), high.raw()) })
}
