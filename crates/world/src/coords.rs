//! Cells, chunks and boxes of cells. Space is right-handed with y up, and a cell is one metre.

use std::fmt;

use glam::{DVec3, I64Vec3, IVec3};

/// Cells along each edge of a chunk.
pub const CHUNK_SIZE: i32 = 32;

/// Cells in a chunk. Arrays of them are indexed `x + 32 * (z + 32 * y)`.
pub const CHUNK_VOLUME: usize = 32 * 32 * 32;

/// Where `cell` lies in the array of its chunk. Takes world or chunk-local coordinates.
#[inline]
pub fn cell_index(cell: IVec3) -> usize {
    let local = cell & (CHUNK_SIZE - 1);
    (local.x + CHUNK_SIZE * (local.z + CHUNK_SIZE * local.y)) as usize
}

/// The place of a chunk, counted in chunks. Ordered by x, z, then y, so a column is contiguous.
///
/// Its cells must fit an `i32`, so keep each coordinate within ±2^26, which is twice as far as the world
/// reaches. Beyond that, arithmetic on it overflows, and so panics in a debug build.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(clippy::exhaustive_structs, reason = "space has three axes")]
pub struct ChunkPos {
    /// East.
    pub x: i32,
    /// South.
    pub z: i32,
    /// Up.
    pub y: i32,
}

impl ChunkPos {
    /// The chunk whose lowest cell is `(32 x, 32 y, 32 z)`.
    #[inline]
    pub const fn new(x: i32, y: i32, z: i32) -> Self {
        Self { x, y, z }
    }

    /// The chunk that holds `cell`.
    #[inline]
    pub fn containing(cell: IVec3) -> Self {
        Self::new(cell.x >> 5, cell.y >> 5, cell.z >> 5)
    }

    /// Its lowest cell.
    #[inline]
    pub fn origin(self) -> IVec3 {
        IVec3::from(self) * CHUNK_SIZE
    }

    /// All of its cells.
    #[inline]
    pub fn cells(self) -> CellBox {
        CellBox { min: self.origin(), max: self.origin() + (CHUNK_SIZE - 1) }
    }

    /// The chunk `by` chunks away.
    #[inline]
    #[must_use]
    pub fn offset(self, by: IVec3) -> Self {
        Self::from(IVec3::from(self) + by)
    }

    /// Whether it lies in [`CellBox::WORLD`].
    #[inline]
    pub fn is_in_world(self) -> bool {
        CellBox::WORLD.touches_chunk(self)
    }
}

impl From<IVec3> for ChunkPos {
    #[inline]
    fn from(chunk: IVec3) -> Self {
        Self::new(chunk.x, chunk.y, chunk.z)
    }
}

impl From<ChunkPos> for IVec3 {
    #[inline]
    fn from(pos: ChunkPos) -> Self {
        Self::new(pos.x, pos.y, pos.z)
    }
}

impl fmt::Display for ChunkPos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        IVec3::from(*self).fmt(f)
    }
}

/// A box of cells that includes both of its corners, so it is never empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CellBox {
    min: IVec3,
    max: IVec3,
}

impl CellBox {
    /// Every cell that can hold a block: x and z in [-2^30, 2^30), y in [-8192, 8192).
    pub const WORLD: Self = Self {
        min: IVec3::new(-(1 << 30), -8192, -(1 << 30)),
        max: IVec3::new((1 << 30) - 1, 8191, (1 << 30) - 1),
    };

    /// The box with opposite corners `a` and `b`, in either order.
    #[inline]
    pub fn new(a: IVec3, b: IVec3) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }

    /// The lowest corner.
    #[inline]
    pub fn min(self) -> IVec3 {
        self.min
    }

    /// The highest corner, which is part of the box.
    #[inline]
    pub fn max(self) -> IVec3 {
        self.max
    }

    /// Cells along each axis.
    pub fn size(self) -> I64Vec3 {
        self.max.as_i64vec3() - self.min.as_i64vec3() + 1
    }

    /// The number of cells, saturating at `u64::MAX`.
    pub fn volume(self) -> u64 {
        self.size().to_array().into_iter().fold(1, |product, side| product.saturating_mul(side as u64))
    }

    /// Whether `cell` is one of its cells.
    #[inline]
    pub fn contains(self, cell: IVec3) -> bool {
        cell.cmpge(self.min).all() && cell.cmple(self.max).all()
    }

    /// Whether `point`, in metres, lies in one of its cells. False for NaN.
    pub fn contains_point(self, point: DVec3) -> bool {
        point.cmpge(self.min.as_dvec3()).all() && point.cmplt(self.max.as_dvec3() + 1.0).all()
    }

    /// The cells in both boxes, if there are any.
    #[inline]
    pub fn intersection(self, other: Self) -> Option<Self> {
        let (min, max) = (self.min.max(other.min), self.max.min(other.max));
        min.cmple(max).all().then_some(Self { min, max })
    }

    /// The smallest box around both.
    #[inline]
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The box with `margin` more cells on every side.
    #[must_use]
    pub fn grown(self, margin: u16) -> Self {
        let margin = IVec3::splat(margin.into());
        Self { min: self.min.saturating_sub(margin), max: self.max.saturating_add(margin) }
    }

    /// The same box, `by` cells away. Corners saturate at the ends of `i32`.
    #[must_use]
    pub fn moved(self, by: IVec3) -> Self {
        Self { min: self.min.saturating_add(by), max: self.max.saturating_add(by) }
    }

    /// Its cells: x runs fastest, then z, then y.
    pub fn cells(self) -> impl Iterator<Item = IVec3> {
        self.rows().flat_map(move |row| (self.min.x..=self.max.x).map(move |x| row.with_x(x)))
    }

    /// The first cell of each of its rows along x.
    pub fn rows(self) -> impl Iterator<Item = IVec3> {
        let Self { min, max } = self;
        (min.y..=max.y).flat_map(move |y| (min.z..=max.z).map(move |z| IVec3::new(min.x, y, z)))
    }

    /// The chunks that hold its cells.
    pub fn chunks(self) -> impl Iterator<Item = ChunkPos> {
        self.in_chunks().cells().map(ChunkPos::from)
    }

    /// How many chunks hold its cells, saturating at `u64::MAX`.
    pub fn chunk_count(self) -> u64 {
        self.in_chunks().volume()
    }

    /// Whether any cell of the chunk is in the box.
    #[inline]
    pub fn touches_chunk(self, pos: ChunkPos) -> bool {
        self.in_chunks().contains(pos.into())
    }

    #[inline]
    fn in_chunks(self) -> Self {
        Self { min: self.min >> 5, max: self.max >> 5 }
    }
}

impl From<IVec3> for CellBox {
    #[inline]
    fn from(cell: IVec3) -> Self {
        Self { min: cell, max: cell }
    }
}

#[cfg(test)]
mod tests {
    use glam::ivec3;

    use super::*;
    use crate::Error;

    #[test]
    fn negative_cells_round_down_to_their_chunk() {
        assert_eq!(ChunkPos::containing(ivec3(-1, -32, -33)), ChunkPos::new(-1, -1, -2));
        assert_eq!(cell_index(ivec3(-1, -32, -33)), 31 + 32 * 31);
    }

    #[test]
    fn the_widest_box_is_measured_and_refused_without_overflow() {
        let widest = CellBox::new(IVec3::MAX, IVec3::MIN);
        assert_eq!(widest.volume(), u64::MAX);
        assert!(matches!(widest.check_editable(), Err(Error::OutOfRange(_))));
        assert!(matches!(CellBox::WORLD.check_editable(), Err(Error::TooLarge { .. })));
    }

    #[test]
    fn a_thin_box_is_limited_by_its_chunks() {
        let rod = |length| CellBox::new(IVec3::ZERO, ivec3(length, 0, 0)).check_editable();
        assert!(rod((32 << 17) - 1).is_ok());
        assert!(matches!(rod(32 << 17), Err(Error::TooLarge { what: "chunks", .. })));
    }
}
