//! Sixteen quads at a time.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;

use super::queue::{Columns, Gathering, pair_indices};
use crate::kernel::merge::Rectangles;
use crate::kernel::planes::{Bits, Plane};
use crate::kernel::tile::Tile;
use crate::mesh::QuadBuffer;
use crate::simd::{Avx512, Lanewise, Row, Simd, Words, Words16, table};
use crate::{Face, Quad};

impl Gathering for Avx512 {
    #[inline(always)]
    fn gather(self, table: &[u32; 1024], indices: Words16) -> Words16 {
        // SAFETY: `self` proves AVX-512, and the masked indices are inside the table.
        self.wrap(unsafe {
            _mm512_i32gather_epi32::<4>((indices & self.splat(1023)).raw(), table.as_ptr().cast())
        })
    }

    #[inline(always)]
    fn block_pairs(self, tile: Tile, cell: [Words16; 3]) -> Words16 {
        // SAFETY: `self` proves AVX-512, and `pair_indices` keeps both cells inside the tile.
        self.wrap(unsafe {
            _mm512_i32gather_epi32::<2>(pair_indices(self, tile, cell).raw(), tile.as_ptr().cast())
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

    /// Transposes it, so that bit z of word x is what bit x of word z was.
    #[inline(always)]
    fn turn_layer(self, layer: &mut [u32; 32]) {
        // Block `4 * a + b` of a half has byte `a` of the rows from `8 * b`, last first.
        const WEST: [u8; 64] = table!(i in 64 => (i / 8 % 4 * 8 + 7 - i % 8) * 4 + i / 32);
        const EAST: [u8; 64] = table!(i in 64 => WEST[i] + 2);

        let [north, south]: [__m512i; 2] = cast(*layer);
        for (x, half) in [(0, WEST), (16, EAST)] {
            // SAFETY: `self` proves AVX-512 with VBMI.
            self.transpose_blocks(unsafe { _mm512_permutex2var_epi8(north, cast(half), south) })
                .store(&mut layer[x..]);
        }
    }

    #[inline(always)]
    fn behind(self, merged: &Plane, [x, y, z]: [Words16; 3]) -> Words16 {
        self.gather(merged.rows(), y.shl(5) | x).shr(1).shr_each(z)
    }

    /// A layer seldom has marks in more than sixteen rows, so mostly one vector takes them all.
    #[inline(always)]
    fn queue_layer(self, shapes: &Rectangles, y: usize, columns: &mut Columns, at: usize) -> usize {
        let live = shapes.marks.live_rows(self, y);
        for (half, &zs) in compress_cells(self, live, COUNTING_CELLS).iter().enumerate() {
            let zs = widen(self, zs);
            let cells = zs.shl(5) | self.splat(y as u32 * 1024);
            columns.store(
                at + 16 * half,
                [pick(self, &shapes.marks, y, zs), cells, pick(self, &shapes.joined, y, zs)],
            );
            if live.count_ones() <= 16 {
                break;
            }
        }
        live.count_ones() as usize
    }
}

/// Emits the faces of each row at once.
#[inline(always)]
pub(super) fn squares(
    simd: Avx512,
    face: Face,
    faces: &Plane,
    layers: u32,
    tile: Option<Tile>,
    quads: &mut QuadBuffer,
) {
    for y in Bits(layers) {
        let (room, mut count) = (quads.spare(1024 + 16), 0);
        for z in Bits(faces.live_rows(simd, y)) {
            let bits = faces.rows()[y * 32 + z];
            let xs = compress_cells(simd, bits, COUNTING_CELLS);
            let ids = compress_cells(simd, bits, tile.map_or([0; 32], |tile| *tile.row(y, z)));
            let found = bits.count_ones() as usize;
            for half in 0..if found > 16 { 2 } else { 1 } {
                let geometry = widen(simd, xs[half]) | simd.splat((y * 32 + z) as u32 * 32);
                let look = widen(simd, ids[half]) | simd.splat(Quad::bare_look(face));
                simd.store_quads(geometry, look, &mut room[(count + 16 * half) % 1024..]);
            }
            count += found;
        }
        quads.commit(count);
    }
}

const COUNTING_CELLS: [u16; 32] = table!(i in 32 => i);

/// Moves the chosen `lanes` of `row` to the front, and gives it in halves.
#[inline(always)]
fn compress_cells(_: Avx512, lanes: u32, row: Row) -> [__m256i; 2] {
    // SAFETY: the token proves AVX-512 with VBMI2.
    cast(unsafe { _mm512_maskz_compress_epi16(lanes, cast(row)) })
}

/// Sixteen `u16` as words.
#[inline(always)]
fn widen(simd: Avx512, halves: __m256i) -> Words16 {
    // SAFETY: `simd` proves AVX-512.
    simd.wrap(unsafe { _mm512_cvtepu16_epi32(halves) })
}

/// The row of layer `y` at each of `zs`.
#[inline(always)]
fn pick(simd: Avx512, plane: &Plane, y: usize, zs: Words16) -> Words16 {
    let (north, south) = (plane.load(simd, Plane::at(y, 0)), plane.load(simd, Plane::at(y, 16)));
    // SAFETY: `simd` proves AVX-512.
    simd.wrap(unsafe { _mm512_permutex2var_epi32(north.raw(), zs.raw(), south.raw()) })
}
