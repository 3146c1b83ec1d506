//! Emitting one quad at a time.

use std::cell::Cell;

use wide::u16x8;

use super::{Measures, keep_behind, merge};
use crate::kernel::cull::Faces;
use crate::kernel::merge::{Found, Merger, Runs, Sink, merge_axes};
use crate::kernel::planes::{Bits, Plane, SHIFT, X, Z};
use crate::kernel::tile::{RowStarts, Tile};
use crate::mesh::QuadBuffer;
use crate::simd::{CLEAR_BITS, Simd, Words};
use crate::{Face, Quad};

pub(super) struct LiveRows {
    /// The rows, as `z + 32 * y`, that still have marks.
    rows: [u16; 1024 + 8],
    marks: Plane,
    joined: Plane,
    starts: RowStarts,
}

/// Keeps the runs, and lists the rows that have marks.
struct Listing<'a> {
    rows: &'a mut LiveRows,
    behind: &'a mut Plane,
    count: usize,
}

impl<S: Simd> Sink<S> for Listing<'_> {
    #[inline(always)]
    fn take(&mut self, _: S, face: Face, y: usize, runs: &Runs<S::Words>) {
        let [along, across] = merge_axes(face);
        runs.marks.store(self.rows.marks.layer_mut(y));
        if along == X {
            runs.joined.store(self.rows.joined.layer_mut(y));
        }
        if across == Z {
            keep_behind(self.behind, y, runs.merged);
        }
        let mut first = u16x8::splat(y as u16 * 32);
        for zero in (!runs.marks.live_rows()).to_le_bytes().map(usize::from) {
            let rows = first + u16x8::from_array(CLEAR_BITS.0[zero]);
            self.rows.rows[self.count % 1024..][..8].copy_from_slice(&rows.to_array());
            self.count += usize::from(CLEAR_BITS.1[zero]);
            first += u16x8::splat(8);
        }
    }
}

impl LiveRows {
    pub const ZERO: Self =
        Self { rows: [0; _], marks: Plane::ZERO, joined: Plane::ZERO, starts: RowStarts::ZERO };

    #[inline(always)]
    pub fn rectangles<S: Simd>(
        &mut self,
        simd: S,
        merger: Merger,
        Measures { upright, behind }: &mut Measures,
        tile: Option<Tile>,
        quads: &mut QuadBuffer,
    ) -> Found {
        let mut listing = Listing { rows: self, behind, count: 0 };
        let found = merge(simd, merger, upright, &mut listing);
        let (face, mut count) = (merger.faces.face, if found.any_merged { listing.count } else { 0 });
        let [along, across] = merge_axes(face);
        let blocks = tile.map(|tile| self.starts.of(tile));
        let rows = Cell::from_mut(&mut self.rows).as_array_of_cells();
        let (marks, joined, turned) = (self.marks.rows_mut(), self.joined.rows(), upright.rows());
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
                    ones_behind(simd, behind, row, x)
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
        found
    }
}

#[inline(always)]
pub(super) fn squares<S: Simd>(
    simd: S,
    faces: Faces,
    layers: u32,
    tile: Option<Tile>,
    quads: &mut QuadBuffer,
) {
    for y in Bits(layers) {
        let (room, mut count) = (quads.spare(1024), 0);
        let layer = faces.layer(simd, y);
        let rows = layer.rows();
        for z in Bits(layer.live_rows()) {
            let ids = tile.map_or(&[0; 32], |tile| tile.row(y, z));
            for x in Bits(rows[z]) {
                let look = Quad::bare_look(faces.face) | u32::from(ids[x]);
                room[count % 1024] = Quad { geometry: (y * 1024 + z * 32 + x) as u32, look };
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
