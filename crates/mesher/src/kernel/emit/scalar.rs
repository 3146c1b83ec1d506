//! Emitting one quad at a time.

use std::cell::Cell;

use wide::u16x8;

use crate::kernel::merge::{Rectangles, merge_axes};
use crate::kernel::planes::{Bits, Plane, SHIFT, X, Z};
use crate::kernel::tile::{RowStarts, Tile};
use crate::mesh::QuadBuffer;
use crate::simd::{CLEAR_BITS, Simd, Words};
use crate::{Face, Quad};

pub(super) struct LiveRows {
    /// The rows, as `z + 32 * y`, that still have marks.
    rows: [u16; 1024 + 8],
    starts: RowStarts,
}

impl LiveRows {
    pub const ZERO: Self = Self { rows: [0; _], starts: RowStarts::ZERO };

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
                self.rows[count % 1024..][..8].copy_from_slice(&rows.to_array());
                count += usize::from(CLEAR_BITS.1[zero % 256]);
                first += u16x8::splat(8);
            }
        }
        count
    }

    #[inline(always)]
    pub fn rectangles<S: Simd>(
        &mut self,
        simd: S,
        face: Face,
        shapes: &mut Rectangles,
        turned: &Plane,
        tile: Option<Tile>,
        quads: &mut QuadBuffer,
    ) {
        let [along, across] = merge_axes(face);
        let mut count = self.list(simd, &shapes.marks, shapes.marked_layers);
        let blocks = tile.map(|tile| self.starts.of(tile));
        let rows = Cell::from_mut(&mut self.rows).as_array_of_cells();
        let (marks, joined, turned) = (shapes.marks.rows_mut(), shapes.joined.rows(), turned.rows());
        while count > 0 {
            let mut kept = 0;
            for (quad, row) in quads.spare(count).iter_mut().zip(rows) {
                let row = usize::from(row.get()) % 1024;
                let bits = marks[row];
                // The last bit never changes the count; it only tells the compiler that x is below 32.
                let x = (bits | 1 << 31).trailing_zeros() as usize;
                marks[row] = bits & bits.wrapping_sub(1);
                rows[kept % 1024].set(row as u16);
                kept += usize::from(marks[row] != 0);

                let block = blocks.map_or(0, |blocks| blocks.get(row, x));
                let (column, y) = (turned[x * 32 + row % 32], row / 32);
                // Both are one less than the number of cells.
                let length =
                    if along == X { ones_down_from(joined[row], x) } else { ones_down_from(column, y) };
                let runs = if across == Z {
                    ones_behind(simd, &shapes.merged, row, x)
                } else {
                    (column >> 1 >> y).trailing_ones()
                };

                // The mark is at the end of a run, so its length also moves the cell back.
                let stretch = (1 << Quad::EXTENT_SHIFT) - 1;
                let geometry = (row * 32 + x) as u32
                    + length * (stretch << SHIFT[along])
                    + (runs << (SHIFT[across] + Quad::EXTENT_SHIFT));
                *quad = Quad { geometry, look: Quad::bare_look(face) | u32::from(block) };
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
            let ids = tile.map_or(&[0; 32], |tile| tile.row(y, row));
            for x in Bits(faces.rows()[row]) {
                room[count % 1024] =
                    Quad { geometry: (row * 32 + x) as u32, look: Quad::bare_look(face) | u32::from(ids[x]) };
                count += 1;
            }
        }
        quads.commit(count);
    }
}

/// How many bits in a row are set, from bit `from` downwards. Bit 0 is clear.
#[inline(always)]
fn ones_down_from(word: u32, from: usize) -> u32 {
    (!word << (31 - from)).leading_zeros()
}

/// How many of the rows after `row` have bit `x` set, without a gap. The first row of a layer is clear.
#[inline(always)]
fn ones_behind<S: Simd>(simd: S, plane: &Plane, row: usize, x: usize) -> u32 {
    // Most quads are short, so only eight rows are tested at first.
    let gaps = clear_rows(simd, plane, row + 1, x);
    if gaps != 0 {
        return gaps.trailing_zeros();
    }
    let mut gaps = 0;
    for skipped in [8, 16, 24] {
        gaps |= clear_rows(simd, plane, row + 1 + skipped, x) << skipped;
    }
    gaps.trailing_zeros()
}

/// Which of the eight rows from `row` have bit `x` clear.
#[inline(always)]
fn clear_rows<S: Simd>(simd: S, plane: &Plane, row: usize, x: usize) -> u32 {
    let (bit, mut rows) = (simd.single_bit(x), 0);
    for lane in (0..8).step_by(S::Words::LANES) {
        rows |= (plane.load(simd, Plane::at(0, row + lane)) & bit).zero_lanes() << lane;
    }
    rows
}
