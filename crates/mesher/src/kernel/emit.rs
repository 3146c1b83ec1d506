//! From one bit a quad to packed quads.
//!
//! A loop over the bits of each row would end unpredictably every quad or two. Instead the rows that
//! have bits are listed, and each round takes one bit from every row and drops the rows that run out.

use super::merge::{Rectangles, merge_axes};
use super::planes::{Bits, Plane, X, Y, Z, live_rows};
use super::transpose::swap_x_and_y;
use crate::mesh::QuadBuffer;
use crate::simd::{Simd, Words};
use crate::{Face, Quad};

/// Where a coordinate along each axis lies in a cell's index, and so in a quad.
const SHIFT: [u32; 3] = [0, 10, 5];

/// For each byte, the positions of its set bits, and how many there are.
static SET_BITS: ([[u16; 8]; 256], [u8; 256]) = {
    let (mut positions, mut counts) = ([[0; 8]; 256], [0; 256]);
    let mut entry = 0;
    while entry < 8 * 256 {
        let (byte, bit) = (entry / 8, entry % 8);
        if byte >> bit & 1 == 1 {
            positions[byte][counts[byte] as usize] = bit as u16;
            counts[byte] += 1;
        }
        entry += 1;
    }
    (positions, counts)
};

pub(super) struct Emitter {
    /// Whichever plane is measured along y, turned so that its words run that way.
    turned: Plane,
    /// The rows, as `z + 32 * y`, that still have bits.
    rows: [u16; 1024 + 8],
}

impl Emitter {
    pub const ZERO: Self = Self { turned: Plane::ZERO, rows: [0; _] };

    /// Appends a 1 x 1 quad for each bit of `marks`, which it uses up.
    #[inline(always)]
    pub fn squares<S: Simd>(
        &mut self,
        simd: S,
        face: Face,
        marks: &mut Plane,
        layers: u32,
        quads: &mut QuadBuffer,
    ) {
        emit(
            simd,
            face,
            marks,
            layers,
            &mut self.rows,
            quads,
            #[inline(always)]
            |row, x| row as u32 * 32 + x,
        );
    }

    /// Appends a quad for each bit of `marks`, as [`Rectangles::merge`] left them.
    #[inline(always)]
    pub fn rectangles<S: Simd>(
        &mut self,
        simd: S,
        face: Face,
        marks: &mut Plane,
        shapes: &Rectangles,
        layers: u32,
        quads: &mut QuadBuffer,
    ) {
        let [along, across] = merge_axes(face);
        if face.axis() != Y {
            swap_x_and_y(simd, if along == Y { &shapes.joined } else { &shapes.merged }, &mut self.turned);
        }
        let turned = self.turned.rows();
        emit(
            simd,
            face,
            marks,
            layers,
            &mut self.rows,
            quads,
            #[inline(always)]
            |row, x| {
                let (y, column) = (row as u32 / 32, x as usize * 32 + row % 32);
                // Both are one less than the number of cells.
                let length = if along == X {
                    ones_down_from(shapes.joined.rows()[row], x)
                } else {
                    ones_down_from(turned[column], y)
                };
                let runs = if across == Z {
                    ones_behind(simd, &shapes.merged, row, x)
                } else {
                    (turned[column] >> 1 >> y).trailing_ones()
                };
                let extent = length << SHIFT[along] | runs << SHIFT[across];
                row as u32 * 32 + x - (length << SHIFT[along]) + (extent << Quad::EXTENT_SHIFT)
            },
        );
    }
}

/// Appends a quad for each bit of `marks`. `geometry` gives its low word from its row and bit.
#[inline(always)]
fn emit<S: Simd>(
    simd: S,
    face: Face,
    marks: &mut Plane,
    layers: u32,
    rows: &mut [u16; 1024 + 8],
    quads: &mut QuadBuffer,
    geometry: impl Fn(usize, u32) -> u32,
) {
    let mut count = 0;
    for y in Bits(layers) {
        for (eighth, byte) in live_rows(simd, marks, y).to_le_bytes().into_iter().enumerate() {
            let positions = wide::u16x8::from_array(SET_BITS.0[usize::from(byte)])
                + wide::u16x8::splat((y * 32 + eighth * 8) as u16);
            rows[count % 1024..][..8].copy_from_slice(&positions.to_array());
            count += usize::from(SET_BITS.1[usize::from(byte)]);
        }
    }
    let marks = marks.rows_mut();
    while count > 0 {
        let mut kept = 0;
        for (i, quad) in quads.spare(count).iter_mut().enumerate() {
            let row = usize::from(rows[i % 1024]) % 1024;
            let bits = marks[row];
            marks[row] = bits & bits.wrapping_sub(1);
            rows[kept % 1024] = row as u16;
            kept += usize::from(marks[row] != 0);
            let x = bits.trailing_zeros() % 32;
            *quad = Quad(u64::from(geometry(row, x)) | (face as u64) << Quad::FACE_SHIFT);
        }
        quads.commit(count);
        count = kept;
    }
}

/// How many bits in a row are set, from bit `from` downwards. Bit 0 must be clear.
#[inline(always)]
fn ones_down_from(word: u32, from: u32) -> u32 {
    (!word << (31 - from)).leading_zeros()
}

/// How many of the rows after `row` have bit `x` set, without a gap. The first row of a layer must be clear.
#[inline(always)]
fn ones_behind<S: Simd>(simd: S, plane: &Plane, row: usize, x: u32) -> u32 {
    // Most quads are short, so eight rows are tested at a time.
    let step = S::Words::LANES.max(8);
    let mut count = 0;
    loop {
        let mut bits = 0;
        for lane in (0..step).step_by(S::Words::LANES) {
            bits |= plane
                .load(simd, Plane::at(0, (row + count as usize) % 1024 + 1 + lane))
                .shl(31 - x)
                .top_bits()
                << lane;
        }
        count += bits.trailing_ones();
        if bits != (1 << step) - 1 {
            return count;
        }
    }
}
