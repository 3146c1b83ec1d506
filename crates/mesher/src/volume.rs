//! A borrowed array of block ids, of any size.

use std::fmt;

use adit_world::BlockId;
use glam::UVec3;

use crate::BlockTable;
use crate::table::Kinds;

/// A box of block ids to mesh, borrowed from a plain array. It needs no padding: outside it is air.
#[derive(Clone, Copy)]
pub struct Volume<'a> {
    pub(crate) cells: &'a [BlockId],
    pub(crate) size: UVec3,
    pub(crate) kinds: Kinds<'a>,
}

/// Why an array is not a [`Volume`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum VolumeError {
    /// The array's length is not the product of the sides.
    #[error("a volume of {size:?} has {} cells, but the array has {len}", cell_count(*.size))]
    #[non_exhaustive]
    WrongLength {
        /// The sides as given.
        size: [usize; 3],
        /// The length of the array.
        len: usize,
    },
    /// A side is longer than [`Volume::MAX_SIDE`].
    #[error("a volume of {size:?} is too large: a side may have {} cells", Volume::MAX_SIDE)]
    #[non_exhaustive]
    TooLarge {
        /// The sides as given.
        size: [usize; 3],
    },
}

impl<'a> Volume<'a> {
    /// The longest side, in cells. Up to here an `f32` position is exact.
    pub const MAX_SIDE: usize = 1 << 24;

    /// A volume of `size = [x, y, z]` cells, where y is up and the cell (x, y, z) is
    /// `cells[x + size[0] * (z + size[2] * y)]`. 0 is air, and every other id is opaque.
    ///
    /// # Errors
    /// If `cells` is not exactly that long, or a side is over [`Self::MAX_SIDE`].
    pub fn new(cells: &'a [BlockId], size: [usize; 3]) -> Result<Self, VolumeError> {
        if size.iter().any(|&side| side > Self::MAX_SIDE) {
            return Err(VolumeError::TooLarge { size });
        }
        if cell_count(size) != cells.len() as u128 {
            return Err(VolumeError::WrongLength { size, len: cells.len() });
        }
        Ok(Self { cells, size: size.map(|side| side as u32).into(), kinds: Kinds::PLAIN })
    }

    /// Takes from `table` which ids are empty, cut out or see-through.
    #[must_use]
    pub fn with_blocks(self, table: &'a BlockTable) -> Self {
        Self { kinds: table.kinds(), ..self }
    }

    /// How many [`Strip`]s cover it.
    pub(crate) fn strip_count(&self) -> usize {
        cell_count(self.size_in_strips()) as usize
    }

    /// The strip with this number.
    pub(crate) fn strip(&self, number: usize) -> Strip {
        let [width, _, depth] = self.size_in_strips();
        let place = [number % width, number / width / depth, number / width % depth];
        let origin = UVec3::from(place.map(|n| n as u32)) * Strip::SIZE;
        Strip { origin, end_x: (origin.x + Strip::SIZE.x).min(self.size.x) }
    }

    /// The distances in the array between neighbours along z and along y.
    #[inline(always)]
    pub(crate) fn strides(&self) -> [usize; 2] {
        [self.size.x as usize, self.size.x as usize * self.size.z as usize]
    }

    #[inline(always)]
    pub(crate) fn index(&self, cell: UVec3) -> usize {
        let [row, layer] = self.strides();
        cell.x as usize + cell.z as usize * row + cell.y as usize * layer
    }

    fn size_in_strips(&self) -> [usize; 3] {
        [0, 1, 2].map(|axis| self.size[axis].div_ceil(Strip::SIZE[axis]) as usize)
    }
}

/// A row of chunks along x. They are meshed in one go, as each needs the bit planes of the next.
#[derive(Clone, Copy)]
pub(crate) struct Strip {
    pub origin: UVec3,
    pub end_x: u32,
}

impl Strip {
    const SIZE: UVec3 = UVec3::new(32 * 32, 32, 32);
}

fn cell_count(size: [usize; 3]) -> u128 {
    size.iter().map(|&side| side as u128).product()
}

impl fmt::Debug for Volume<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Volume").field("size", &self.size.to_array()).finish_non_exhaustive()
    }
}
