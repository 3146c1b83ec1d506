//! The cells that a quad belongs to, in a form that is quick to search.

use adit_mesher::Quad;
use adit_world::CellBox;
use glam::{IVec3, UVec3};

/// The bits of three coordinates.
const CORNER: u32 = 0x7fff;
/// Every other field of five bits, and the bit above each.
const FIELDS: u32 = 31 | 31 << 10 | 31 << 20;
const GUARDS: u32 = 32 | 32 << 10 | 32 << 20;

/// A box of cells in a chunk, as six fields of five bits: x, z and y of its lowest cell, and 31 less each of
/// its highest. So two boxes meet if no field of one exceeds that field of the other, turned inside out.
#[derive(Clone, Copy, Debug)]
pub(super) struct Footprint(u32);

impl Footprint {
    /// For a cap, which belongs to no cell and is never searched.
    pub const NONE: Self = Self(0);

    pub fn new(cells: CellBox) -> Self {
        let pack = |cell: IVec3| (cell.x | cell.z << 5 | cell.y << 10) as u32;
        Self::of_corners(pack(cells.min()), pack(cells.max()))
    }

    #[inline]
    pub fn of_quad(quad: &Quad) -> Self {
        let [geometry, _] = quad.to_words();
        let min = geometry & CORNER;
        Self::of_corners(min, min + (geometry >> 15 & CORNER))
    }

    fn of_corners(min: u32, max: u32) -> Self {
        Self(min | (max ^ CORNER) << 15)
    }

    pub fn cells(self) -> CellBox {
        let unpack = |bits: u32| (UVec3::new(bits, bits >> 10, bits >> 5) & 31).as_ivec3();
        CellBox::new(unpack(self.0), unpack(!self.0 >> 15))
    }

    /// Adds to `found` the indices of those of `others` that share a cell with it, rising.
    pub fn find_in(self, others: &[Self], found: &mut Vec<usize>) {
        let limits = !(self.0 >> 15 | self.0 << 15);
        let (even, odd) = (limits & FIELDS | GUARDS, limits >> 5 & FIELDS | GUARDS);
        // A field that exceeds its limit borrows the guard above it.
        let meets =
            |other: &Self| (even - (other.0 & FIELDS)) & (odd - (other.0 >> 5 & FIELDS)) & GUARDS == GUARDS;

        // Weighing and summing a whole block is a form that compiles to vector code.
        const WEIGHTS: [u32; 32] = {
            let (mut weights, mut place) = ([0; 32], 0);
            while place < 32 {
                weights[place] = 1 << place;
                place += 1;
            }
            weights
        };
        let matches = |block: &[Self]| {
            let weighed = block
                .iter()
                .zip(&WEIGHTS)
                .map(|(other, weight)| u32::from(meets(other)).wrapping_neg() & weight);
            weighed.fold(0, |all, weight| all | weight)
        };
        let (blocks, rest) = others.as_chunks::<32>();
        for (number, block) in blocks.iter().enumerate() {
            found.extend(set_bits(matches(block).into()).map(|place| 32 * number + place));
        }
        found.extend(set_bits(matches(rest).into()).map(|place| 32 * blocks.len() + place));
    }
}

/// The places of the set bits, rising.
pub(super) fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        place
    })
}
