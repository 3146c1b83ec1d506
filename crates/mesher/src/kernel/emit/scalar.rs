//! Emitting one quad at a time.

use std::cell::Cell;

use wide::u16x8;

use super::{Listing, Rectangles};
use crate::Quad;
use crate::kernel::merge::{Measures, Runs, Sink};
use crate::kernel::planes::{Plane, SHIFT, X, Z};
use crate::mesh::QuadBuffer;
use crate::simd::{CLEAR_BITS, Simd, Words};

pub(super) struct LiveRows {
    /// The rows, as `z + 32 * y`, that still have marks.
    rows: [u16; 1024 + 8],
    marks: Plane,
    joined: Plane,
}

/// Keeps the runs, and lists the rows that have marks.
pub(super) struct RowListing<'a> {
    live: &'a mut LiveRows,
    along: usize,
    count: usize,
    /// Of the last four rows, those without marks, if they are not listed yet.
    unmarked: u32,
}

impl<S: Simd> Sink<S> for RowListing<'_> {
    #[inline(always)]
    fn take_rows(&mut self, _: S, y: usize, z: usize, runs: &Runs<S::Words>) {
        self.live.marks.store(Plane::at(y, z), runs.marks[z]);
        if self.along == X {
            self.live.joined.store(Plane::at(y, z), runs.joined[z]);
        }
        // Rows are listed eight at a time, which is two vectors.
        if z.is_multiple_of(8) {
            self.unmarked = runs.marks[z].zero_lanes();
            return;
        }
        let unmarked = (self.unmarked | runs.marks[z].zero_lanes() << 4) as usize % 256;
        let rows = u16x8::splat((y * 32 + z - 4) as u16) + u16x8::from_array(CLEAR_BITS.0[unmarked]);
        self.live.rows[self.count % 1024..][..8].copy_from_slice(&rows.to_array());
        self.count += usize::from(CLEAR_BITS.1[unmarked]);
    }

    #[inline(always)]
    fn take_layer(&mut self, _: S, _: usize, _: &Runs<S::Words>) {}
}

impl<S: Simd> Listing<S> for RowListing<'_> {
    #[inline(always)]
    fn count(&self) -> usize {
        self.count
    }
}

impl LiveRows {
    pub const ZERO: Self = Self { rows: [0; _], marks: Plane::ZERO, joined: Plane::ZERO };

    #[inline(always)]
    pub fn listing(&mut self, [along, _]: [usize; 2]) -> RowListing<'_> {
        RowListing { live: self, along, count: 0, unmarked: 0 }
    }

    #[inline(always)]
    pub fn emit<S: Simd>(
        &mut self,
        simd: S,
        rectangles: Rectangles,
        mut count: usize,
        quads: &mut QuadBuffer,
    ) {
        let Rectangles { axes: [along, across], measures: Measures { upright, behind }, look, .. } =
            rectangles;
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
                *quad = Quad { geometry, look };
            }
            quads.commit(count);
            count = kept;
        }
    }
}

/// How many bits in a row are set, from bit `from` downwards. Bit 0 is clear.
#[inline(always)]
fn ones_down_from(word: u32, from: usize) -> u32 {
    (!word << (31 - from)).leading_zeros()
}

/// How many of the rows after `row` have bit `x` set, without a gap. The row after a layer's last is clear.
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
