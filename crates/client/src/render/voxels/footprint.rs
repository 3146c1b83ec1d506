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

    /// The indices of those of `others` that share a cell with it, rising.
    pub fn find_in(self, others: &[Self]) -> Vec<usize> {
        let limits = !(self.0 >> 15 | self.0 << 15);
        let (even, odd) = (limits & FIELDS | GUARDS, limits >> 5 & FIELDS | GUARDS);
        // A field that exceeds its limit borrows the guard above it.
        let meets =
            |other: &Self| (even - (other.0 & FIELDS)) & (odd - (other.0 >> 5 & FIELDS)) & GUARDS == GUARDS;

        let mut found = Vec::with_capacity(32);
        let mut look_closer = |first: usize, block: &[Self]| {
            found.extend((first..).zip(block).filter(|(_, other)| meets(other)).map(|(index, _)| index));
        };
        // Few meet it, and a whole block is tested at once in vector registers.
        let (blocks, rest) = others.as_chunks::<16>();
        for (number, block) in blocks.iter().enumerate() {
            if block.iter().fold(false, |any, other| any | meets(other)) {
                look_closer(16 * number, block);
            }
        }
        look_closer(16 * blocks.len(), rest);
        found
    }
}
