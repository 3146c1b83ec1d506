//! Emitting sixteen quads at a time.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;

use crate::kernel::merge::{Rectangles, merge_axes};
use crate::kernel::planes::{Bits, Plane, SHIFT, X, Z};
use crate::kernel::tile::Tile;
use crate::mesh::QuadBuffer;
use crate::simd::{Avx512, Row, Simd, Words, Words16, table};
use crate::{Face, Quad};

/// A queue with an entry for each quad: its row's marks, of which the lowest is its own, the index of
/// the row's first cell, and the row's `joined`.
pub(super) struct Queue {
    /// Equally long, and so that a vector fits after the last entry.
    columns: [Vec<u32>; 3],
}

/// Sixteen entries of a [`Queue`].
type Entries = [Words16; 3];

impl Queue {
    pub const EMPTY: Self = Self { columns: [const { Vec::new() }; 3] };

    #[inline(always)]
    #[expect(clippy::too_many_arguments)]
    pub fn rectangles(
        &mut self,
        simd: Avx512,
        face: Face,
        shapes: &mut Rectangles,
        turned: &Plane,
        layers: u32,
        tile: Option<Tile>,
        quads: &mut QuadBuffer,
    ) {
        let [along, across] = merge_axes(face);
        let count = self.fill(simd, face, shapes, layers);

        let (low_five, one) = (simd.splat(31), simd.splat(1));
        let columns = self.columns();
        for (vector, out) in quads.spare(count.next_multiple_of(16)).as_chunks_mut().0.iter_mut().enumerate()
        {
            let [marks, cells, joined] = columns.load(simd, 16 * vector);
            // How far the lowest mark is from the top of its word.
            let to_top = (marks ^ marks.wrapping_sub(one)).leading_zeros() & low_five;
            let (x, y, z) = (to_top ^ low_five, cells.shr(10) & low_five, cells.shr(5) & low_five);

            // Both are one less than the number of cells.
            let length = if along == X {
                (!joined).shl_each(to_top).leading_zeros()
            } else {
                (!simd.gather(turned.rows(), x.shl(5) | z)).shl_each(y ^ low_five).leading_zeros()
            };
            let further = if across == Z {
                simd.gather(shapes.merged.rows(), y.shl(5) | x).shr(1).shr_each(z)
            } else {
                simd.gather(turned.rows(), x.shl(5) | z).shr(1).shr_each(y)
            };
            // The lowest clear bit, alone, tells how many ones there are below it.
            let runs = (further.wrapping_add(one) & !further).leading_zeros() ^ low_five;

            let extent = length.shl(SHIFT[along]) | runs.shl(SHIFT[across]);
            let geometry =
                (cells | x).wrapping_sub(length.shl(SHIFT[along])) | extent.shl(Quad::EXTENT_SHIFT);
            let block = match tile {
                Some(tile) => blocks(simd, tile, [x, y, z]),
                None => simd.splat(0),
            };
            store_quads(geometry, block | face_bits(simd, face), out);
        }
        quads.commit(count);
    }

    /// Queues each row that has marks, and then again, without its lowest, each entry that has more.
    /// Gives the number of entries. On the way it turns `merged`, if that is to be read along z.
    #[inline(always)]
    fn fill(&mut self, simd: Avx512, face: Face, shapes: &mut Rectangles, layers: u32) -> usize {
        let [along, across] = merge_axes(face);
        // Runs along y make no use of `joined`.
        let width = if along == X { 3 } else { 2 };
        let (mut head, mut tail) = (0, 0);
        let mut columns = self.reserve(1024 + 16);
        for y in Bits(layers) {
            if across == Z {
                swap_x_and_z(simd, shapes.merged.layer_mut(y));
            }
            // A layer seldom has marks in more than sixteen rows, so mostly one vector takes them all.
            let live = shapes.marks.live_rows(simd, y);
            let zs = compress_cells(simd, live, COUNTING_CELLS);
            for (half, zs) in zs.into_iter().enumerate() {
                let zs = simd.widen(zs);
                let cells = zs.shl(5) | simd.splat(y as u32 * 1024);
                let entries = [
                    simd.pick(shapes.marks.layer_mut(y), zs),
                    cells,
                    simd.pick(shapes.joined.layer_mut(y), zs),
                ];
                columns.store(tail % 1024 + 16 * half, width, entries);
                if live.count_ones() <= 16 {
                    break;
                }
            }
            tail += live.count_ones() as usize;
        }
        while tail - head >= 16 {
            if !columns.has_room(tail) {
                columns = self.reserve(tail);
            }
            tail += columns.push(tail, width, u16::MAX, without_lowest(simd, columns.load(simd, head)));
            head += 16;
        }
        // The last few stay in registers: loading what was only just stored in pieces would stall.
        let (mut last, lanes) = (columns.load(simd, head), (1 << (tail - head)) - 1);
        let mut columns = self.reserve(tail + 15 * 32);
        loop {
            last = without_lowest(simd, last);
            match columns.push(tail, width, lanes, last) {
                0 => return tail,
                added => tail += added,
            }
        }
    }

    /// Makes room for a vector at any place up to `count`.
    #[inline(always)]
    fn reserve(&mut self, count: usize) -> Columns<'_> {
        if self.columns[0].len() < count + 16 {
            self.grow(count + 16);
        }
        let Columns([marks, cells, joined]) = self.columns();
        assert!(marks.len() >= count + 16);
        Columns([marks, cells, joined])
    }

    #[cold]
    fn grow(&mut self, len: usize) {
        self.columns.iter_mut().for_each(|column| column.resize(len.next_power_of_two(), 0));
    }

    #[inline(always)]
    fn columns(&mut self) -> Columns<'_> {
        let [marks, cells, joined] = &mut self.columns;
        let len = marks.len();
        Columns([marks, &mut cells[..len], &mut joined[..len]])
    }
}

/// The columns of a [`Queue`], cut to one length so that one bounds check serves all three.
struct Columns<'a>([&'a mut [u32]; 3]);

impl Columns<'_> {
    #[inline(always)]
    fn has_room(&self, at: usize) -> bool {
        at + 16 <= self.0[0].len()
    }

    #[inline(always)]
    fn load(&self, simd: Avx512, at: usize) -> Entries {
        [
            simd.load(&self.0[0][at..at + 16]),
            simd.load(&self.0[1][at..at + 16]),
            simd.load(&self.0[2][at..at + 16]),
        ]
    }

    /// Writes from `at` those of the `lanes` that have marks, and gives how many they are.
    #[inline(always)]
    fn push(&mut self, at: usize, width: usize, lanes: u16, [marks, cells, joined]: Entries) -> usize {
        let lanes = lanes & !marks.zero_lanes() as u16;
        self.store(at, width, [marks.compress(lanes), cells.compress(lanes), joined.compress(lanes)]);
        lanes.count_ones() as usize
    }

    /// Writes the first `width` columns.
    #[inline(always)]
    fn store(&mut self, at: usize, width: usize, entries: Entries) {
        for (column, words) in self.0.iter_mut().zip(&entries).take(width) {
            words.store(&mut column[at..at + 16]);
        }
    }
}

#[inline(always)]
fn without_lowest(simd: Avx512, [marks, cells, joined]: Entries) -> Entries {
    [marks & marks.wrapping_sub(simd.splat(1)), cells, joined]
}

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
                let geometry = simd.widen(xs[half]) | simd.splat((y * 32 + z) as u32 * 32);
                let out = room[(count + 16 * half) % 1024..].first_chunk_mut().expect("room for a vector");
                store_quads(geometry, simd.widen(ids[half]) | face_bits(simd, face), out);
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

#[inline(always)]
fn face_bits(simd: Avx512, face: Face) -> Words16 {
    simd.splat(Quad::bare_look(face))
}

/// Makes quads of their low and high words.
#[inline(always)]
fn store_quads(low: Words16, high: Words16, out: &mut [Quad; 16]) {
    const FIRST: [u32; 16] = table!(i in 16 => i / 2 + i % 2 * 16);
    const SECOND: [u32; 16] = table!(i in 16 => 8 + i / 2 + i % 2 * 16);
    // SAFETY: the vectors prove AVX-512, and a quad is two `u32`, so `out` is two vectors of plain bits.
    unsafe {
        let out = out.as_mut_ptr().cast::<__m512i>();
        out.write_unaligned(_mm512_permutex2var_epi32(low.raw(), cast(FIRST), high.raw()));
        out.add(1).write_unaligned(_mm512_permutex2var_epi32(low.raw(), cast(SECOND), high.raw()));
    }
}

/// The block in each cell, whose coordinates are taken modulo 32.
#[inline(always)]
fn blocks(simd: Avx512, tile: Tile, [x, y, z]: [Words16; 3]) -> Words16 {
    let (first, [row_stride, layer_stride]) = tile.raw_parts();
    let rows = (z & simd.splat(31)).wrapping_mul(simd.splat(row_stride as u32));
    let layers = (y & simd.splat(31)).wrapping_mul(simd.splat(layer_stride as u32));
    let pairs = (x & simd.splat(30)).wrapping_add(rows).wrapping_add(layers);
    // SAFETY: `simd` proves AVX-512. Each lane reads the cells x and x + 1 of a row of the tile, for an
    // even x below 32, and the index of a tile's cell fits an `i32`.
    let pairs = simd.wrap(unsafe { _mm512_i32gather_epi32::<2>(pairs.raw(), first.cast()) });
    pairs.shr_each(x.shl(4) & simd.splat(16)) & simd.splat(0xffff)
}

/// Transposes a layer, so that bit z of word x is what bit x of word z was.
#[inline(always)]
fn swap_x_and_z(simd: Avx512, layer: &mut [u32; 32]) {
    // Block `4 * a + b` of a half has byte `a` of the rows from `8 * b`, last first.
    const WEST: [u8; 64] = table!(i in 64 => (i / 8 % 4 * 8 + 7 - i % 8) * 4 + i / 32);
    const EAST: [u8; 64] = table!(i in 64 => WEST[i] + 2);

    let [north, south]: [__m512i; 2] = cast(*layer);
    for (x, half) in [(0, WEST), (16, EAST)] {
        // SAFETY: `simd` proves AVX-512 with VBMI.
        simd.transpose_blocks(unsafe { _mm512_permutex2var_epi8(north, cast(half), south) })
            .store(&mut layer[x..]);
    }
}
