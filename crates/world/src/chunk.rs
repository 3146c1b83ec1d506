//! 32^3 block ids, stored as one value or as indices into a palette.

#[cfg(feature = "terrain")]
mod changes;
mod index_plane;
mod pack;
mod palette;
#[cfg(target_arch = "x86_64")]
mod shuffled;

use std::sync::Arc;

use glam::IVec3;

pub use self::index_plane::IndexPlane;
#[cfg(feature = "terrain")]
pub(crate) use self::index_plane::SPREAD;
use crate::{BlockId, CHUNK_VOLUME, CellMask, cell_index};

/// A cube of 32^3 blocks. Cloning is O(1): the cells are copied on the first write.
#[derive(Clone, Debug)]
pub struct Chunk(Cells);

#[derive(Clone, Debug)]
enum Cells {
    Uniform(BlockId),
    Packed(Arc<Packed>),
}

#[derive(Clone, Debug)]
struct Packed {
    /// Each id once. After `set` it may hold ids that no cell has any more.
    palette: Vec<BlockId>,
    /// One for each bit of an index into the palette, the lowest first.
    planes: Vec<IndexPlane>,
}

/// A palette up to this long grows without looking for unused ids.
const SMALL_PALETTE: usize = 4;

impl Chunk {
    /// A chunk of one block throughout. It allocates nothing.
    pub const fn uniform(id: BlockId) -> Self {
        Self(Cells::Uniform(id))
    }

    /// Packs `cells`, indexed `x + 32 * (z + 32 * y)`.
    pub fn from_cells(cells: &[BlockId; CHUNK_VOLUME]) -> Self {
        let packed = Packed::new(cells);
        match *packed.palette {
            [id] => Self::uniform(id),
            _ => Self(Cells::Packed(Arc::new(packed))),
        }
    }

    /// Asks `block` for each cell, whose coordinates are from 0 to 31: x runs fastest, then z, then y.
    ///
    /// ```
    /// use adit_world::glam::IVec3;
    /// use adit_world::{Chunk, blocks};
    ///
    /// let slope = Chunk::from_fn(|cell| if cell.y < cell.x { blocks::STONE } else { blocks::AIR });
    /// assert_eq!(slope.get(IVec3::new(9, 8, 0)), blocks::STONE);
    /// assert_eq!(slope.get(IVec3::new(9, 9, 0)), blocks::AIR);
    /// ```
    pub fn from_fn(mut block: impl FnMut(IVec3) -> BlockId) -> Self {
        let mut cells = [0; CHUNK_VOLUME];
        for (row, ids) in (0..).zip(cells.as_chunks_mut::<32>().0) {
            for (x, id) in (0..).zip(ids) {
                *id = block(IVec3::new(x, row / 32, row % 32));
            }
        }
        Self::from_cells(&cells)
    }

    /// Writes every cell to `cells`, indexed `x + 32 * (z + 32 * y)`.
    pub fn unpack(&self, cells: &mut [BlockId; CHUNK_VOLUME]) {
        match &self.0 {
            Cells::Uniform(id) => cells.fill(*id),
            Cells::Packed(packed) => packed.unpack(cells),
        }
    }

    /// Writes each row `z + 32 * y` to the place in `cells` that `start_of` gives, if it gives one. For
    /// `adit-mesher` only: it is no part of the promised API.
    #[doc(hidden)]
    pub fn unpack_rows(&self, cells: &mut [BlockId], start_of: impl Fn(usize) -> Option<usize>) {
        let (palette, planes) = self.index_planes();
        index_plane::unpack(palette, planes, cells, start_of);
    }

    /// Every cell in a new array, indexed `x + 32 * (z + 32 * y)`.
    pub fn to_cells(&self) -> Box<[BlockId; CHUNK_VOLUME]> {
        let mut cells = Box::new([0; CHUNK_VOLUME]);
        self.unpack(&mut cells);
        cells
    }

    /// The block at `cell`, in world or chunk-local coordinates: each is taken modulo 32.
    #[inline]
    pub fn get(&self, cell: IVec3) -> BlockId {
        match &self.0 {
            Cells::Uniform(id) => *id,
            Cells::Packed(packed) => packed.palette[IndexPlane::read(&packed.planes, cell_index(cell))],
        }
    }

    /// Sets the block at `cell`, taken modulo 32, and gives the one that was there.
    pub fn set(&mut self, cell: IVec3, id: BlockId) -> BlockId {
        let before = self.get(cell);
        if before != id {
            match &mut self.0 {
                Cells::Packed(packed) => Arc::make_mut(packed).set(cell, id),
                Cells::Uniform(_) => {
                    let mut packed = Packed { palette: vec![before], planes: Vec::new() };
                    packed.set(cell, id);
                    self.0 = Cells::Packed(Arc::new(packed));
                }
            }
        }
        before
    }

    /// Its one block, if it is stored as one. [`set`](Self::set) does not notice when a chunk
    /// becomes uniform, so `None` promises nothing.
    #[inline]
    pub fn as_uniform(&self) -> Option<BlockId> {
        match self.0 {
            Cells::Uniform(id) => Some(id),
            Cells::Packed(_) => None,
        }
    }

    /// A quick test that reads no cells: false means that no block passes `test`.
    #[inline]
    pub fn may_contain(&self, test: impl FnMut(BlockId) -> bool) -> bool {
        self.index_planes().0.iter().copied().any(test)
    }

    /// The cells whose blocks pass `test`. It is asked once for each kind of block, and the cells
    /// are found many at a time, so this is several times faster than unpacking.
    pub fn mask(&self, mut test: impl FnMut(BlockId) -> bool) -> CellMask {
        let (palette, planes) = self.index_planes();
        let passes: Vec<bool> = palette.iter().map(|&id| test(id)).collect();
        let mut mask = CellMask::new();
        index_plane::select(&passes, planes, mask.rows_mut());
        mask
    }

    /// The bytes that it holds on the heap, shared with its clones.
    pub fn heap_bytes(&self) -> usize {
        match &self.0 {
            Cells::Uniform(_) => 0,
            Cells::Packed(packed) => {
                size_of::<Packed>() + size_of_val(&*packed.planes) + 2 * packed.palette.capacity()
            }
        }
    }

    /// The palette, and a plane for each bit of the cells' indices into it. For `adit-mesher` only:
    /// it is no part of the promised API.
    #[doc(hidden)]
    #[inline]
    pub fn index_planes(&self) -> (&[BlockId], &[IndexPlane]) {
        match &self.0 {
            Cells::Uniform(id) => (std::slice::from_ref(id), &[]),
            Cells::Packed(packed) => (&packed.palette, &packed.planes),
        }
    }
}

impl Default for Chunk {
    /// All air.
    fn default() -> Self {
        Self::uniform(0)
    }
}

/// Chunks are equal when their cells are, however they are stored.
impl PartialEq for Chunk {
    fn eq(&self, other: &Self) -> bool {
        let ((palette, planes), (other_palette, other_planes)) = (self.index_planes(), other.index_planes());
        if palette == other_palette && planes.len() == other_planes.len() {
            return std::ptr::eq(planes, other_planes) || planes == other_planes;
        }
        // An edit's block is among the latest, so unpacking is seldom needed to tell that one was made.
        const BY_MASKS: usize = 8;
        let lies_alike = |&id: &BlockId| self.mask(|own| own == id) == other.mask(|own| own == id);
        palette.iter().rev().take(BY_MASKS).all(lies_alike)
            && (palette.len() <= BY_MASKS || self.to_cells() == other.to_cells())
    }
}

impl Eq for Chunk {}

impl Packed {
    fn new(cells: &[BlockId; CHUNK_VOLUME]) -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some((palette, planes)) = shuffled::pack(cells) {
            return Self { palette, planes };
        }
        let (palette, planes) = pack::pack(cells);
        Self { palette, planes }
    }

    fn unpack(&self, cells: &mut [BlockId; CHUNK_VOLUME]) {
        index_plane::unpack(&self.palette, &self.planes, cells, |row| Some(32 * row));
    }

    fn set(&mut self, cell: IVec3, id: BlockId) {
        // `contains` is vectorised, which matters to a chunk that gains thousands of colours.
        let known = self.palette.contains(&id).then(|| self.palette.iter().position(|&known| known == id));
        let slot = known.flatten().unwrap_or_else(|| self.add(id));
        IndexPlane::write(&mut self.planes, cell_index(cell), slot);
    }

    /// Adds `id` to the palette, and gives its index.
    fn add(&mut self, id: BlockId) -> usize {
        if self.palette.len() == 1 << self.planes.len() {
            if self.palette.len() > SMALL_PALETTE {
                let mut cells = [0; CHUNK_VOLUME];
                self.unpack(&mut cells);
                *self = Self::new(&cells);
            }
            // Leaving a quarter free keeps repacking rare.
            if 4 * self.palette.len() > 3 << self.planes.len() {
                self.planes.reserve_exact(1);
                self.planes.push(IndexPlane::ZERO);
            }
        }
        self.palette.push(id);
        self.palette.len() - 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ChunkPos;

    #[test]
    fn every_palette_width_keeps_its_cells() {
        for kinds in [1, 2, 3, 4, 5, 16, 17, 256, 257, 5000] {
            let cells: [BlockId; CHUNK_VOLUME] =
                std::array::from_fn(|i| (i / 3 * 7919 % kinds * 13) as BlockId);
            let packed = Chunk::from_cells(&cells);
            let mut built = Chunk::uniform(9);
            for cell in ChunkPos::new(-1, 0, 3).cells().cells() {
                assert_eq!(packed.get(cell), cells[cell_index(cell)]);
                assert_eq!(built.set(cell, cells[cell_index(cell)]), 9);
            }
            assert!(*packed.to_cells() == cells && built == packed, "{kinds} kinds");
            assert_eq!(packed.as_uniform().is_some(), kinds == 1);
        }
    }

    #[test]
    fn a_mask_has_the_cells_whose_blocks_pass() {
        let cells: [BlockId; CHUNK_VOLUME] = std::array::from_fn(|i| (i * 7919 % 11) as BlockId);
        for limit in [0, 2, 9, 11] {
            let mask = Chunk::from_cells(&cells).mask(|id| id < limit);
            for cell in ChunkPos::new(0, 0, 0).cells().cells() {
                assert_eq!(mask.contains(cell), cells[cell_index(cell)] < limit);
            }
        }
        assert_eq!(Chunk::uniform(4).mask(|id| id == 4).count(), 32 * 32 * 32);
    }

    #[test]
    fn blocks_that_come_and_go_do_not_grow_the_chunk() {
        let mut chunk = Chunk::default();
        for id in 1..2000 {
            assert_eq!(chunk.set(IVec3::X, id), id - 1);
        }
        assert!(chunk.heap_bytes() < 5 * 4096, "{} bytes", chunk.heap_bytes());
    }

    #[test]
    fn chunks_are_equal_by_their_cells_whatever_their_palettes() {
        for kinds in [2, 8, 9, 40] {
            let cells = std::array::from_fn(|i| (i / 700 % kinds) as BlockId);
            let (packed, mut built) = (Chunk::from_cells(&cells), Chunk::uniform(99));
            for cell in Vec::from_iter(ChunkPos::new(0, 0, 0).cells().cells()).into_iter().rev() {
                built.set(cell, cells[cell_index(cell)]);
            }
            assert!([packed == built, built == packed] == [true; 2], "{kinds} kinds");
            for id in [1, 50] {
                built.set(IVec3::ZERO, id);
                assert!([packed == built, built == packed] == [false; 2], "{kinds} kinds");
            }
        }
    }

    #[test]
    fn a_clone_is_not_changed_by_a_write() {
        let mut chunk = Chunk::default();
        chunk.set(IVec3::X, 1);
        let clone = chunk.clone();
        chunk.set(IVec3::Y, 1);
        assert_eq!((clone.get(IVec3::Y), chunk.get(IVec3::Y)), (0, 1));
    }
}
