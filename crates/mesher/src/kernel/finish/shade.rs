//! Shading eight quads at a time.

use bytemuck::{cast_mut, cast_slice_mut};
use glam::IVec3;

use crate::face::for_face;
use crate::kernel::occlusion::{ROWS, Shading, corners_by_window, window_axes};
use crate::kernel::planes::{Padded, X, row_starts};
use crate::kernel::transpose::swap_blocks;
use crate::simd::{Avx2, Lanewise, Simd, Words, Words8};
use crate::{Face, Quad};

/// Shades quads that point towards `face`.
#[inline(always)]
pub(super) fn shade(simd: Avx2, shading: &Shading, face: Face, vectors: &mut [[Quad; 8]]) {
    if window_axes(face)[0] == X {
        return shade_by_lines(simd, shading, face, vectors);
    }
    let ring = ring(shading, face);
    for quads in vectors {
        let [geometry, look] = simd.load_pairs(cast_slice_mut(quads));
        let (x, rows) = cells(simd, geometry);
        let rows = rows.indices(ROWS as u32 - 1);
        // For all four corners at once: the cell beside it, the one above or below, and the diagonal one.
        let mut touching = [simd.splat(0); 3];
        for number in 0..8 {
            let is_opaque = rows.pick(ring[number]).shr_each(x) & simd.splat(1);
            let corners = is_opaque.wrapping_mul(simd.splat(RING[number].2 << Quad::OCCLUSION_SHIFT));
            touching[(number / 2).min(2)] = touching[(number / 2).min(2)] | corners;
        }
        let [side, other_side, diagonal] = touching;
        let occlusion = side.wrapping_add(other_side).wrapping_add(diagonal | side & other_side);
        simd.store_pairs(geometry, look | occlusion, cast_slice_mut(quads));
    }
}

/// Shades quads whose window of 3 x 3 cells in front of them has lines along x, so that three words hold it.
#[inline(always)]
fn shade_by_lines(simd: Avx2, shading: &Shading, face: Face, vectors: &mut [[Quad; 8]]) {
    const LEN: usize = 2 * Padded::LEN + ROWS;
    let (first, step) = (face.normal() - IVec3::X, IVec3::AXES[window_axes(face)[1]]);
    let lines: [&[u32; LEN]; 3] =
        [shading.moved(first + step), shading.moved(first), shading.moved(first - step)];
    let corners = corners_by_window(face);
    for quads in vectors {
        let [geometry, _] = simd.load_pairs(cast_slice_mut(quads));
        let (x, rows) = cells(simd, geometry);
        // The copy that has all three cells in one word.
        let copy = x.shr(3) & simd.splat(2);
        let rows =
            rows.wrapping_add(copy.wrapping_mul(simd.splat(Padded::LEN as u32))).indices(LEN as u32 - 1);
        let mut window = simd.splat(0);
        for line in lines {
            window = window.shl(3) | rows.pick(line).shr_each(x.wrapping_sub(copy)) & simd.splat(7);
        }
        let windows = window.indices(511);
        for (lane, bytes) in cast_mut::<_, [[u8; 8]; 8]>(quads).iter_mut().enumerate() {
            bytes[4 + Quad::OCCLUSION_SHIFT as usize / 8] = windows.get(lane, corners);
        }
    }
}

/// The x of each quad's cell, and its row in a [`Padded`].
#[inline(always)]
fn cells(simd: Avx2, geometry: Words8) -> (Words8, Words8) {
    (
        geometry & simd.splat(31),
        row_starts(simd, geometry.shr(5) & simd.splat(1023), [1, Padded::LAYER as u32]),
    )
}

/// The steps right and up to each cell round the one in front of a face, and the corners that it touches.
const RING: [(i32, i32, u32); 8] = [
    (-1, 0, 0b01_00_00_01),
    (1, 0, 0b00_01_01_00),
    (0, -1, 0b00_00_01_01),
    (0, 1, 0b01_01_00_00),
    (-1, -1, 0b00_00_00_01),
    (1, -1, 0b00_00_01_00),
    (1, 1, 0b00_01_00_00),
    (-1, 1, 0b01_00_00_00),
];

/// The opacity of each cell of [`RING`].
#[inline(always)]
fn ring(shading: &Shading, direction: Face) -> [&[u32; ROWS]; 8] {
    for_face!(face = direction => {
        let mut ring = [shading.moved(IVec3::ZERO); 8];
        let [right, up] = face.tangents();
        for (cell, (i, j, _)) in ring.iter_mut().zip(RING) {
            *cell = shading.moved(face.normal() + right * i + up * j);
        }
        ring
    })
}

/// The occlusion of every face of whole rows, which is quicker where most of them show.
pub(super) struct ShadedRows<'a> {
    ring: [&'a [u32; ROWS]; 8],
    /// Byte `x / 8` of `[x % 8][z]` is the occlusion of the cell (x, z) of one layer.
    bytes: [[u32; 32]; 8],
}

impl<'a> ShadedRows<'a> {
    #[inline(always)]
    pub fn new(shading: &'a Shading, face: Face) -> Self {
        Self { ring: ring(shading, face), bytes: [[0; 32]; 8] }
    }

    /// Shades at least the `rows` of layer `y`.
    #[inline(always)]
    pub fn read_layer(&mut self, simd: Avx2, y: usize, rows: u32) {
        for z in (0..4).map(|vector| 8 * vector).filter(|z| rows >> z & 0xff != 0) {
            let mut cells = [simd.splat(0); 8];
            for (cell, plane) in cells.iter_mut().zip(self.ring) {
                *cell = simd.load(&plane[y % 32 * Padded::LAYER + z..]);
            }
            // A word for each bit of the occlusion.
            let mut bits = [simd.splat(0); 8];
            for (corner, [side, other_side]) in [[0, 2], [1, 2], [1, 3], [0, 3]].into_iter().enumerate() {
                let (one, both) = (cells[side] ^ cells[other_side], cells[side] & cells[other_side]);
                bits[2 * corner] = both | one ^ cells[4 + corner];
                bits[2 * corner + 1] = both | one & cells[4 + corner];
            }
            swap_blocks(simd, &mut bits, 1, 1);
            swap_blocks(simd, &mut bits, 2, 2);
            swap_blocks(simd, &mut bits, 4, 4);
            for (bytes, words) in self.bytes.iter_mut().zip(bits) {
                words.store(&mut bytes[z..]);
            }
        }
    }

    #[inline(always)]
    pub fn row(&self, simd: Avx2, z: usize) -> Words8 {
        let mut row = [0; 8];
        for (word, bytes) in row.iter_mut().zip(&self.bytes) {
            *word = bytes[z];
        }
        simd.load(&row)
    }

    /// The occlusion of the cells at `x` of a [`row`](Self::row), in its place in a quad.
    #[inline(always)]
    pub fn of_cells(simd: Avx2, row: Words8, x: Words8) -> Words8 {
        (row.select(x).shr_each(x & simd.splat(24)) & simd.splat(0xff)).shl(Quad::OCCLUSION_SHIFT)
    }
}
