//! Emitting sixteen quads at a time.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;

use crate::kernel::merge::{Rectangles, merge_axes};
use crate::kernel::planes::{Bits, Plane, SHIFT, X, Z};
use crate::kernel::tile::Tile;
use crate::mesh::QuadBuffer;
use crate::simd::{Avx512, Simd, Words, Words16};
use crate::{Face, Quad};

/// One list entry for each row that still has marks, and room for a vector more.
type List = [u32; 1024 + 16];

#[repr(align(64))]
pub(super) struct Lists {
    marks: List,
    /// The index of the row's first cell.
    cells: List,
    joined: List,
    /// The low word of each quad so far. A direction has at most one quad for each cell.
    geometry: Vec<u32>,
}

impl Lists {
    pub const ZERO: Self = Self { marks: [0; _], cells: [0; _], joined: [0; _], geometry: Vec::new() };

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
        let count = self.expand(simd, shapes, layers, along == X);
        if across == Z {
            for y in Bits(layers) {
                swap_x_and_z(simd, shapes.merged.layer_mut(y));
            }
        }

        // Gathers are slow, so they wait until here, where every vector but the last is full.
        let (low_five, one) = (simd.splat(31), simd.splat(1));
        let room = quads.spare(count.next_multiple_of(16)).as_chunks_mut().0;
        for (out, geometry) in room.iter_mut().zip(self.geometry.as_chunks::<16>().0) {
            let mut geometry = simd.load(geometry);
            let block = match tile {
                Some(tile) => blocks(simd, tile, geometry),
                None => simd.splat(0),
            };
            let (x, y, z) = (geometry & low_five, geometry.shr(10) & low_five, geometry.shr(5) & low_five);
            let runs = if along == X {
                // The marks of the runs that merged are at the far end of the quad's first.
                let x = x.wrapping_add(geometry.shr(Quad::EXTENT_SHIFT));
                if across == Z {
                    simd.gather(shapes.merged.rows(), y.shl(5) | x).shr(1).shr_each(z)
                } else {
                    simd.gather(turned.rows(), x.shl(5) | z).shr(1).shr_each(y)
                }
            } else {
                let length = (!simd.gather(turned.rows(), x.shl(5) | z))
                    .shl_each(y ^ low_five)
                    .leading_zeros()
                    .shl(SHIFT[along]);
                geometry = geometry.wrapping_sub(length) | length.shl(Quad::EXTENT_SHIFT);
                simd.gather(shapes.merged.rows(), y.shl(5) | x).shr(1).shr_each(z)
            };
            // The lowest clear bit, alone, tells how many ones there were below it.
            let runs = (runs.wrapping_add(one) & !runs).leading_zeros() ^ low_five;
            store_quads(
                geometry | runs.shl(SHIFT[across] + Quad::EXTENT_SHIFT),
                block | face_bits(simd, face),
                out,
            );
        }
        quads.commit(count);
    }

    /// Lists the cell of each mark, and gives how many there are. For runs `along_x` it lists their
    /// first cells instead, with their lengths.
    #[inline(always)]
    fn expand(&mut self, simd: Avx512, shapes: &Rectangles, layers: u32, along_x: bool) -> usize {
        let mut live = 0;
        for y in Bits(layers) {
            for z in [0, 16] {
                let at = Plane::at(y, z);
                let cells = simd.load(&COUNTING).wrapping_add(simd.splat((y * 32 + z) as u32)).shl(5);
                let joined = along_x.then_some(shapes.joined.load(simd, at));
                live = self.keep(live, u16::MAX, shapes.marks.load(simd, at), cells, joined);
            }
        }
        let (mut count, low_five) = (0, simd.splat(31));
        while live > 0 {
            if self.geometry.len() < count + live + 16 {
                self.geometry.resize(count + live + 16, 0);
            }
            let mut kept = 0;
            for at in (0..live.min(1024)).step_by(16) {
                let (marks, cells) = (simd.load(&self.marks[at..]), simd.load(&self.cells[at..]));
                let joined = along_x.then_some(simd.load(&self.joined[at..]));
                let below = marks.wrapping_sub(simd.splat(1));
                let up_to_mark = marks ^ below;
                let end = up_to_mark.leading_zeros() ^ low_five;
                let start = match joined {
                    Some(joined) => (!joined & up_to_mark).leading_zeros() ^ low_five,
                    None => end,
                };
                (cells | start | end.wrapping_sub(start).shl(Quad::EXTENT_SHIFT))
                    .store(&mut self.geometry[count + at..]);
                kept =
                    self.keep(kept, !(u32::MAX << (live - at).min(16)) as u16, marks & below, cells, joined);
            }
            count += std::mem::replace(&mut live, kept);
        }
        count
    }

    /// Appends those of the `lanes` that have marks to the first `count` rows, and gives the new count.
    #[inline(always)]
    fn keep(
        &mut self,
        count: usize,
        lanes: u16,
        marks: Words16,
        cells: Words16,
        joined: Option<Words16>,
    ) -> usize {
        let (lanes, at) = (lanes & !marks.zero_lanes() as u16, count % 1024);
        marks.compress(lanes).store(&mut self.marks[at..]);
        cells.compress(lanes).store(&mut self.cells[at..]);
        if let Some(joined) = joined {
            joined.compress(lanes).store(&mut self.joined[at..]);
        }
        count + lanes.count_ones() as usize
    }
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
            let ids: __m512i = cast(tile.map_or([0; 32], |tile| *tile.row(y, z)));
            // SAFETY: `simd` proves AVX-512.
            let [xs, ids] = unsafe {
                [
                    _mm512_maskz_compress_epi16(bits, cast(COUNTING_CELLS)),
                    _mm512_maskz_compress_epi16(bits, ids),
                ]
            }
            .map(cast::<_, [__m256i; 2]>);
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

/// An array of `$length` values, each worked out from its `$index` at compile time.
macro_rules! lanes {
    ($index:ident in $length:literal => $value:expr) => {{
        let (mut lanes, mut $index) = ([0; $length], 0);
        while $index < $length {
            lanes[$index] = ($value) as _;
            $index += 1;
        }
        lanes
    }};
}

const COUNTING: [u32; 16] = lanes!(i in 16 => i);
const COUNTING_CELLS: [u16; 32] = lanes!(i in 32 => i);

#[inline(always)]
fn face_bits(simd: Avx512, face: Face) -> Words16 {
    simd.splat((face as u32) << (Quad::FACE_SHIFT - 32))
}

/// Makes quads of their low and high words.
#[inline(always)]
fn store_quads(low: Words16, high: Words16, out: &mut [Quad; 16]) {
    const FIRST: [u32; 16] = lanes!(i in 16 => i / 2 + i % 2 * 16);
    const SECOND: [u32; 16] = lanes!(i in 16 => 8 + i / 2 + i % 2 * 16);
    // SAFETY: the vectors prove AVX-512, and a quad is a `u64`, so `out` is two vectors of plain bits.
    unsafe {
        let out = out.as_mut_ptr().cast::<__m512i>();
        out.write_unaligned(_mm512_permutex2var_epi32(low.raw(), cast(FIRST), high.raw()));
        out.add(1).write_unaligned(_mm512_permutex2var_epi32(low.raw(), cast(SECOND), high.raw()));
    }
}

/// The block in the cell whose index is in the low 15 bits of each lane.
#[inline(always)]
fn blocks(simd: Avx512, tile: Tile, cells: Words16) -> Words16 {
    let (first, [row_stride, layer_stride]) = tile.raw_parts();
    let low_five = simd.splat(31);
    let rows = (cells.shr(5) & low_five).wrapping_mul(simd.splat(row_stride as u32));
    let layers = (cells.shr(10) & low_five).wrapping_mul(simd.splat(layer_stride as u32));
    let pairs = (cells & simd.splat(30)).wrapping_add(rows).wrapping_add(layers);
    // SAFETY: `simd` proves AVX-512. Each lane reads the cells x and x + 1 of a row of the tile, for an
    // even x below 32, and the index of a tile's cell fits an `i32`.
    let pairs = simd.wrap(unsafe { _mm512_i32gather_epi32::<2>(pairs.raw(), first.cast()) });
    pairs.shr_each(cells.shl(4) & simd.splat(16)) & simd.splat(0xffff)
}

/// Transposes a layer, so that bit z of word x is what bit x of word z was.
///
/// The bytes are first sorted into sixteen blocks of 8 x 8 bits. Multiplying the identity by a block,
/// as a matrix over GF(2), transposes it. The bytes of the blocks are then put together into words.
#[inline(always)]
fn swap_x_and_z(_: Avx512, layer: &mut [u32; 32]) {
    // Block `4 * a + b` of a half has byte `a` of the rows from `8 * b`, last row first.
    const WEST_BLOCKS: [u8; 64] = lanes!(i in 64 => (i / 8 % 4 * 8 + 7 - i % 8) * 4 + i / 32);
    const EAST_BLOCKS: [u8; 64] = lanes!(i in 64 => WEST_BLOCKS[i] + 2);
    const IDENTITY: [u8; 64] = lanes!(i in 64 => 1u8 << (i % 8));
    const WORDS: [u8; 64] = lanes!(i in 64 => i / 32 * 32 + i % 4 * 8 + i / 4 % 8);

    let [north, south]: [__m512i; 2] = cast(*layer);
    // SAFETY: the token proves AVX-512 with VBMI and GFNI.
    let halves = unsafe {
        let west = _mm512_permutex2var_epi8(north, cast(WEST_BLOCKS), south);
        let east = _mm512_permutex2var_epi8(north, cast(EAST_BLOCKS), south);
        [
            _mm512_permutexvar_epi8(cast(WORDS), _mm512_gf2p8affine_epi64_epi8::<0>(cast(IDENTITY), west)),
            _mm512_permutexvar_epi8(cast(WORDS), _mm512_gf2p8affine_epi64_epi8::<0>(cast(IDENTITY), east)),
        ]
    };
    *layer = cast(halves);
}
