//! Emitting one quad at a time.

use std::cell::Cell;

use wide::u16x8;

use crate::kernel::merge::{Rectangles, merge_axes};
use crate::kernel::planes::{Bits, Plane, SHIFT, X, Z};
use crate::kernel::tile::Tile;
use crate::mesh::QuadBuffer;
use crate::simd::{Simd, Words};
use crate::{Face, Quad};

/// For each byte, the positions of its clear bits, and how many there are.
static CLEAR_BITS: ([[u16; 8]; 256], [u8; 256]) = {
    let (mut positions, mut counts) = ([[0; 8]; 256], [0; 256]);
    let mut entry = 0;
    while entry < 8 * 256 {
        let (byte, bit) = (entry / 8, entry % 8);
        if byte >> bit & 1 == 0 {
            positions[byte][counts[byte] as usize] = bit as u16;
            counts[byte] += 1;
        }
        entry += 1;
    }
    (positions, counts)
};

/// The rows, as `z + 32 * y`, that still have marks.
pub(super) struct LiveRows([u16; 1024 + 8]);

impl LiveRows {
    pub const ZERO: Self = Self([0; _]);

    /// Lists the rows of `marks` that are not zero, eight at a time.
    #[inline(always)]
    fn list<S: Simd>(&mut self, simd: S, marks: &Plane, layers: u32) -> usize {
        let mut count = 0;
        for y in Bits(layers) {
            let mut first = u16x8::splat(y as u16 * 32);
            for z in [0, 8, 16, 24] {
                let mut zero = 0;
                for lane in (0..8).step_by(S::Words::LANES) {
                    zero |= (marks.load(simd, Plane::at(y, z + lane)).zero_lanes() as usize) << lane;
                }
                let rows = first + u16x8::from_array(CLEAR_BITS.0[zero % 256]);
                self.0[count % 1024..][..8].copy_from_slice(&rows.to_array());
                count += usize::from(CLEAR_BITS.1[zero % 256]);
                first += u16x8::splat(8);
            }
        }
        count
    }

    #[inline(always)]
    #[expect(clippy::too_many_arguments)]
    pub fn rectangles<S: Simd>(
        &mut self,
        simd: S,
        face: Face,
        shapes: &mut Rectangles,
        turned: &Plane,
        layers: u32,
        tile: Option<Tile>,
        quads: &mut QuadBuffer,
    ) {
        let [along, across] = merge_axes(face);
        let mut count = self.list(simd, &shapes.marks, layers);
        let rows = Cell::from_mut(&mut self.0).as_array_of_cells();
        let marks = shapes.marks.rows_mut();
        while count > 0 {
            let mut kept = 0;
            for (quad, row) in quads.spare(count).iter_mut().zip(rows) {
                let row = usize::from(row.get()) % 1024;
                let bits = marks[row];
                let rest = bits & bits.wrapping_sub(1);
                marks[row] = rest;
                rows[kept % 1024].set(row as u16);
                kept += usize::from(rest != 0);

                let (x, y, z) = (bits.trailing_zeros() % 32, row as u32 / 32, row % 32);
                let column = turned.rows()[x as usize * 32 + z];
                // Both are one less than the number of cells.
                let length = if along == X {
                    x - run_start(shapes.joined.rows()[row], bits ^ bits.wrapping_sub(1))
                } else {
                    y - run_start(column, u32::MAX >> (31 - y))
                };
                let runs = if across == Z {
                    ones_behind(simd, &shapes.merged, row, x)
                } else {
                    (column >> 1 >> y).trailing_ones()
                };

                let cell = row as u32 * 32 + x - (length << SHIFT[along]);
                let extent = (length << SHIFT[along]) + (runs << SHIFT[across]);
                *quad = pack(face, cell + (extent << Quad::EXTENT_SHIFT), tile, row, x as usize);
            }
            quads.commit(count);
            count = kept;
        }
    }
}

#[inline(always)]
pub(super) fn squares<S: Simd>(
    simd: S,
    face: Face,
    faces: &Plane,
    layers: u32,
    tile: Option<Tile>,
    quads: &mut QuadBuffer,
) {
    for y in Bits(layers) {
        let (room, mut count) = (quads.spare(1024), 0);
        for row in Bits(faces.live_rows(simd, y)).map(|z| y * 32 + z) {
            for x in Bits(faces.rows()[row]) {
                room[count % 1024] = pack(face, (row * 32 + x) as u32, tile, row, x);
                count += 1;
            }
        }
        quads.commit(count);
    }
}

#[inline(always)]
fn pack(face: Face, geometry: u32, tile: Option<Tile>, row: usize, x: usize) -> Quad {
    let block = tile.map_or(0, |tile| tile.row(row / 32, row)[x]);
    Quad(u64::from(geometry) | u64::from(block) << Quad::BLOCK_SHIFT | (face as u64) << Quad::FACE_SHIFT)
}

/// Where a run begins: the highest of the bits `up_to` its end that is not `joined` to the one below.
#[inline(always)]
fn run_start(joined: u32, up_to: u32) -> u32 {
    (!joined & up_to | 1).ilog2()
}

/// How many of the rows after `row` have bit `x` set, without a gap. The first row of a layer is clear.
#[inline(always)]
fn ones_behind<S: Simd>(simd: S, plane: &Plane, row: usize, x: u32) -> u32 {
    // Most quads are short, so eight rows are tested at a time.
    let mut count = eight_rows(simd, plane, row + 1, x).trailing_ones();
    if count >= 8 {
        let rest = eight_rows(simd, plane, row + 9, x)
            | eight_rows(simd, plane, row + 17, x) << 8
            | eight_rows(simd, plane, row + 25, x) << 16;
        count += rest.trailing_ones();
    }
    count
}

/// Bit `x` of each of the eight rows from `row`.
#[inline(always)]
fn eight_rows<S: Simd>(simd: S, plane: &Plane, row: usize, x: u32) -> u32 {
    let mut bits = 0;
    for lane in (0..8).step_by(S::Words::LANES) {
        bits |= plane.load(simd, Plane::at(0, row + lane)).shl(31 - x).top_bits() << lane;
    }
    bits % 256
}
