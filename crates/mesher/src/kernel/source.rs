//! What the kernels need from the voxels, however they are stored.

use adit_world::{BlockId, IndexPlane};
use glam::IVec3;

use crate::Face;
use crate::cell::Cells;
use crate::table::Kinds;

/// The ids of a chunk of voxels, and of the cells around it.
pub(super) trait Source {
    fn kinds(&self) -> Kinds<'_>;

    /// The block in `cell`, whose coordinates are from -1 to the chunk's size.
    fn block(&self, cell: IVec3) -> BlockId;

    /// False if no see-through or cut-out block lies beyond this side of the chunk.
    fn may_be_clear_beyond(&self, side: Face) -> bool;
}

/// Where quads get their blocks.
#[derive(Clone, Copy)]
pub(super) enum Ids<'a> {
    /// An array from the chunk's lowest cell on, and the distances in it along z and along y.
    Array(Cells<'a>, [usize; 2]),
    /// A palette, and the planes of the cells' indices into it.
    Packed(&'a [BlockId], &'a [IndexPlane], &'a Nibbles),
}

/// The lowest four bits of each cell's index side by side, so that one load reads them. They are there for
/// the layers with faces, if the chunk has more than two planes.
#[repr(align(64))]
pub(super) struct Nibbles(pub [[u32; 1024]; 4]);

impl Nibbles {
    pub const ZERO: Self = Self([[0; _]; 4]);

    /// Of these planes, how many are read as nibbles.
    #[inline(always)]
    pub fn cover(planes: &[IndexPlane]) -> usize {
        if planes.len() > 2 { planes.len().min(4) } else { 0 }
    }

    /// Of the cell `x + 32 * (z + 32 * y)`.
    #[inline(always)]
    pub fn get(&self, cell: usize) -> usize {
        (self.0[cell % 4][cell / 32 % 1024] >> (cell & 28)) as usize % 16
    }
}

/// An array and its strides, where the index of every cell of the chunk fits a vector's 32 bits.
pub(super) type Indexed<'a> = (Cells<'a>, [u32; 2]);

impl<'a> Ids<'a> {
    #[inline(always)]
    pub fn indexed(self) -> Option<Indexed<'a>> {
        match self {
            Self::Array(cells, [row, layer]) if row | layer < 1 << 26 => {
                Some((cells, [row as u32, layer as u32]))
            }
            _ => None,
        }
    }
}
