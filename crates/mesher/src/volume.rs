//! A borrowed array of block ids, of any size.

use std::fmt;

use adit_world::BlockId;
use glam::{UVec3, Vec3Swizzles};

use crate::BlockTable;
use crate::cell::Cells;
use crate::table::Kinds;

/// A box of block ids to mesh, borrowed from a plain array. It needs no padding: outside it is air.
///
/// A chunk that you keep with a border of its neighbours' cells is meshed in place:
///
/// ```
/// use adit_mesher::{AxisOrder, Mesher, Volume};
///
/// let mut cells = vec![0u8; 18 * 18 * 18]; // x runs fastest, then y, then z
/// for layer in cells.chunks_mut(18 * 18) {
///     layer[..18 * 5].fill(1); // ground up to y = 5
/// }
/// let padded = Volume::from_bytes(&cells, [18; 3])?.with_order(AxisOrder::Xyz);
/// let mut mesher = Mesher::new();
/// let mesh = mesher.mesh_volume(&padded.within([1; 3], [17; 3])?);
/// assert_eq!(mesh.quad_count(), 1); // the border hides all but the top
/// # Ok::<(), adit_mesher::VolumeError>(())
/// ```
#[derive(Clone, Copy)]
pub struct Volume<'a> {
    pub(crate) cells: Cells<'a>,
    pub(crate) kinds: Kinds<'a>,
    order: AxisOrder,
    size: UVec3,
    /// The cells from `min` up to, not including, `max` are meshed.
    min: UVec3,
    max: UVec3,
}

/// The order of the cells in an array, from the axis that runs fastest to the slowest. y is up in all of them,
/// and all are read in place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[expect(clippy::exhaustive_enums, reason = "three axes have six orders")]
pub enum AxisOrder {
    /// `cells[y][z][x]`, as in a [`Chunk`](adit_world::Chunk).
    #[default]
    Xzy,
    /// `cells[z][y][x]`, as in the crates ndshape and block-mesh.
    Xyz,
    /// `cells[z][x][y]`.
    Yxz,
    /// `cells[x][z][y]`.
    Yzx,
    /// `cells[y][x][z]`, as in the crate binary-greedy-meshing.
    Zxy,
    /// `cells[x][y][z]`.
    Zyx,
}

impl AxisOrder {
    /// From the fastest, with 0 for x, 1 for y and 2 for z.
    fn axes(self) -> [usize; 3] {
        match self {
            Self::Xzy => [0, 2, 1],
            Self::Xyz => [0, 1, 2],
            Self::Yxz => [1, 0, 2],
            Self::Yzx => [1, 2, 0],
            Self::Zxy => [2, 0, 1],
            Self::Zyx => [2, 1, 0],
        }
    }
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
    /// The box given to [`Volume::within`] is inside out, or reaches beyond the volume.
    #[error("the cells from {min:?} up to {max:?} are not a box inside a volume of {size:?}")]
    #[non_exhaustive]
    NotWithin {
        /// The box's lowest cell.
        min: [usize; 3],
        /// The cell after its highest.
        max: [usize; 3],
        /// The sides of the volume.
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
    #[inline]
    pub fn new(cells: &'a [BlockId], size: [usize; 3]) -> Result<Self, VolumeError> {
        Self::checked(Cells::Wide(cells), cells.len(), size)
    }

    /// Like [`new`](Self::new), for ids of one byte.
    ///
    /// # Errors
    /// As `new`.
    #[inline]
    pub fn from_bytes(cells: &'a [u8], size: [usize; 3]) -> Result<Self, VolumeError> {
        Self::checked(Cells::Narrow(cells), cells.len(), size)
    }

    #[inline]
    fn checked(cells: Cells<'a>, len: usize, size: [usize; 3]) -> Result<Self, VolumeError> {
        if size.iter().any(|&side| side > Self::MAX_SIDE) {
            return Err(VolumeError::TooLarge { size });
        }
        if cell_count(size) != len as u128 {
            return Err(VolumeError::WrongLength { size, len });
        }
        let size = size.map(|side| side as u32).into();
        Ok(Self { cells, kinds: Kinds::PLAIN, order: AxisOrder::Xzy, size, min: UVec3::ZERO, max: size })
    }

    /// Reads the array in another `order`. Sizes and coordinates are still `[x, y, z]`.
    #[must_use]
    #[inline]
    pub fn with_order(self, order: AxisOrder) -> Self {
        Self { order, ..self }
    }

    /// Takes from `table` which ids are empty, cut out or see-through.
    #[must_use]
    #[inline]
    pub fn with_blocks(self, table: &'a BlockTable) -> Self {
        Self { kinds: table.kinds(), ..self }
    }

    /// Meshes only the cells from `min` up to, not including, `max`. The others hide and shade their faces.
    ///
    /// Coordinates stay those of the whole array, so the first chunk of the mesh has its origin at `min`.
    /// A second call replaces the box.
    ///
    /// # Errors
    /// Unless `min <= max <= size` on each axis.
    #[inline]
    pub fn within(self, min: [usize; 3], max: [usize; 3]) -> Result<Self, VolumeError> {
        let size = self.size.to_array().map(|side| side as usize);
        if (0..3).any(|axis| min[axis] > max[axis] || max[axis] > size[axis]) {
            return Err(VolumeError::NotWithin { min, max, size });
        }
        let [min, max] = [min, max].map(|corner| corner.map(|at| at as u32).into());
        Ok(Self { min, max, ..self })
    }

    #[inline]
    pub(crate) fn layout(&self) -> Layout {
        let [fastest, middle, slowest] = self.order.axes();
        let mut strides = [1; 3];
        strides[middle] = self.size[fastest] as usize;
        // It overflows only in a volume without cells.
        strides[slowest] = strides[middle].wrapping_mul(self.size[middle] as usize);
        strides.swap(0, fastest);
        let [size, min, max] = [self.size, self.min, self.max].map(|corner| swapped(corner, fastest));
        Layout { fastest, size, min, max, strides: [strides[2], strides[1]] }
    }
}

/// A volume as the kernels see it: with x and the axis that runs fastest in each other's places.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    pub fastest: usize,
    pub size: UVec3,
    min: UVec3,
    pub max: UVec3,
    /// The distances in the array between neighbours along z and along y.
    pub strides: [usize; 2],
}

impl Layout {
    /// From the kernels' coordinates to the volume's.
    #[inline(always)]
    pub fn swapped(&self, cell: UVec3) -> UVec3 {
        swapped(cell, self.fastest)
    }

    #[inline(always)]
    pub fn index(&self, cell: UVec3) -> usize {
        cell.x as usize + cell.z as usize * self.strides[0] + cell.y as usize * self.strides[1]
    }

    /// How many [`Strip`]s cover the cells that are meshed.
    #[inline]
    pub fn strip_count(&self) -> usize {
        cell_count(self.size_in_strips()) as usize
    }

    /// The strip with this number. They go from the end of the array to its start, since what was written
    /// last is the most likely to be in the cache.
    #[inline]
    pub fn strip(&self, number: usize) -> Strip {
        let [width, height, depth] = self.size_in_strips();
        let place = [number % width, height - 1 - number / width / depth, depth - 1 - number / width % depth];
        let origin = self.min + UVec3::from(place.map(|n| n as u32)) * Strip::SIZE;
        Strip { origin, chunks: (self.max.x - origin.x).min(Strip::SIZE.x).div_ceil(32) as usize }
    }

    #[inline]
    fn size_in_strips(&self) -> [usize; 3] {
        [0, 1, 2].map(|axis| (self.max[axis] - self.min[axis]).div_ceil(Strip::SIZE[axis]) as usize)
    }
}

#[inline(always)]
fn swapped(cell: UVec3, axis: usize) -> UVec3 {
    match axis {
        0 => cell,
        1 => cell.yxz(),
        _ => cell.zyx(),
    }
}

/// A row of chunks along x. They are meshed in one go, as each needs the bit planes of the next.
#[derive(Clone, Copy)]
pub(crate) struct Strip {
    pub origin: UVec3,
    /// At least one.
    pub chunks: usize,
}

impl Strip {
    const SIZE: UVec3 = UVec3::new(32 * 32, 32, 32);
}

#[inline]
fn cell_count(size: [usize; 3]) -> u128 {
    size.iter().map(|&side| side as u128).product()
}

impl fmt::Debug for Volume<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Volume")
            .field("size", &self.size.to_array())
            .field("order", &self.order)
            .field("within", &(self.min.to_array()..self.max.to_array()))
            .finish_non_exhaustive()
    }
}
