//! 32^3 block ids, stored as one value or as indices into a palette.

use std::sync::Arc;

use glam::IVec3;

use crate::{BlockId, CHUNK_VOLUME, cell_index};

/// A cube of 32^3 blocks. Cloning is O(1): the cells are copied on the first write.
#[derive(Clone, Debug)]
pub struct Chunk(Cells);

#[derive(Clone, Debug)]
enum Cells {
    Uniform(BlockId),
    Packed(Arc<Packed>),
    /// Over 256 kinds of block, where a palette saves nothing.
    Plain(Arc<[BlockId; CHUNK_VOLUME]>),
}

#[derive(Clone, Debug)]
struct Packed {
    /// After `set` it may hold ids that no cell has any more.
    palette: Vec<BlockId>,
    /// 1, 2, 4 or 8, so that no index straddles two bytes.
    bits: usize,
    /// The first cell is in the lowest bits.
    indices: Box<[u8]>,
}

impl Chunk {
    /// A chunk of one block throughout. It allocates nothing.
    pub const fn uniform(id: BlockId) -> Self {
        Self(Cells::Uniform(id))
    }

    /// Packs `cells`, indexed `x + 32 * (z + 32 * y)`.
    pub fn from_cells(cells: &[BlockId; CHUNK_VOLUME]) -> Self {
        let mut palette = vec![cells[0]];
        let mut slots = [0u8; 1 << 16];
        let mut indices = [0u8; CHUNK_VOLUME];
        for (row, out) in cells.as_chunks::<16>().0.iter().zip(indices.as_chunks_mut::<16>().0) {
            let is_one_block = *row == [row[0]; 16];
            for &id in &row[..if is_one_block { 1 } else { 16 }] {
                if palette[usize::from(slots[usize::from(id)])] != id {
                    let Ok(slot) = u8::try_from(palette.len()) else {
                        return Self(Cells::Plain(Arc::new(*cells)));
                    };
                    slots[usize::from(id)] = slot;
                    palette.push(id);
                }
            }
            *out = if is_one_block {
                [slots[usize::from(row[0])]; 16]
            } else {
                row.map(|id| slots[usize::from(id)])
            };
        }
        let (bits, indices) = match palette.len() {
            1 => return Self::uniform(palette[0]),
            2 => (1, pack::<8>(&indices)),
            3..=4 => (2, pack::<4>(&indices)),
            5..=16 => (4, pack::<2>(&indices)),
            _ => (8, indices.into()),
        };
        Self(Cells::Packed(Arc::new(Packed { palette, bits, indices })))
    }

    /// Writes every cell to `cells`, indexed `x + 32 * (z + 32 * y)`.
    pub fn unpack(&self, cells: &mut [BlockId; CHUNK_VOLUME]) {
        match &self.0 {
            Cells::Uniform(id) => cells.fill(*id),
            Cells::Plain(plain) => *cells = **plain,
            Cells::Packed(packed) => match packed.bits {
                1 => packed.unpack::<8>(cells),
                2 => packed.unpack::<4>(cells),
                4 => packed.unpack::<2>(cells),
                _ => packed.unpack::<1>(cells),
            },
        }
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
            Cells::Plain(plain) => plain[cell_index(cell)],
            Cells::Packed(packed) => {
                let (byte, shift, mask) = packed.locate(cell);
                packed.palette[usize::from((packed.indices[byte] & mask) >> shift)]
            }
        }
    }

    /// Sets the block at `cell`, taken modulo 32, and gives the one that was there.
    pub fn set(&mut self, cell: IVec3, id: BlockId) -> BlockId {
        let before = self.get(cell);
        let done = before == id
            || match &mut self.0 {
                Cells::Uniform(_) => false,
                Cells::Packed(packed) => Arc::make_mut(packed).try_set(cell, id),
                Cells::Plain(plain) => {
                    Arc::make_mut(plain)[cell_index(cell)] = id;
                    true
                }
            };
        if !done {
            let mut cells = self.to_cells();
            cells[cell_index(cell)] = id;
            *self = Self::from_cells(&cells);
        }
        before
    }

    /// Its one block, if it is stored as one. [`set`](Self::set) does not notice when a chunk
    /// becomes uniform, so `None` promises nothing.
    #[inline]
    pub fn as_uniform(&self) -> Option<BlockId> {
        match self.0 {
            Cells::Uniform(id) => Some(id),
            _ => None,
        }
    }

    /// A quick test that reads no cells where it can: false means that no block passes `test`.
    pub fn may_contain(&self, mut test: impl FnMut(BlockId) -> bool) -> bool {
        match &self.0 {
            Cells::Uniform(id) => test(*id),
            Cells::Packed(packed) => packed.palette.iter().any(|&id| test(id)),
            Cells::Plain(plain) => plain.iter().any(|&id| test(id)),
        }
    }

    /// The bytes that it holds on the heap, shared with its clones.
    pub fn heap_bytes(&self) -> usize {
        match &self.0 {
            Cells::Uniform(_) => 0,
            Cells::Packed(packed) => {
                size_of::<Packed>() + packed.indices.len() + 2 * packed.palette.capacity()
            }
            Cells::Plain(_) => 2 * CHUNK_VOLUME,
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
        match (&self.0, &other.0) {
            (Cells::Uniform(a), Cells::Uniform(b)) => a == b,
            (Cells::Packed(a), Cells::Packed(b)) if Arc::ptr_eq(a, b) => true,
            _ => self.to_cells() == other.to_cells(),
        }
    }
}

impl Eq for Chunk {}

impl Packed {
    /// The byte that holds a cell's index, and the shift and mask of the index within it.
    #[inline]
    fn locate(&self, cell: IVec3) -> (usize, usize, u8) {
        let bit = cell_index(cell) * self.bits;
        (bit / 8, bit % 8, (u8::MAX >> (8 - self.bits)) << (bit % 8))
    }

    /// False if the palette has no room for `id`.
    fn try_set(&mut self, cell: IVec3, id: BlockId) -> bool {
        let slot = self.palette.iter().position(|&known| known == id).unwrap_or(self.palette.len());
        if slot == 1 << self.bits {
            return false;
        }
        if slot == self.palette.len() {
            self.palette.push(id);
        }
        let (byte, shift, mask) = self.locate(cell);
        self.indices[byte] = self.indices[byte] & !mask | (slot as u8) << shift;
        true
    }

    /// Expands a byte of `N` indices at a time, through a table of all 256 bytes.
    fn unpack<const N: usize>(&self, cells: &mut [BlockId; CHUNK_VOLUME]) {
        let id =
            |byte: usize, i: usize| self.palette.get(byte >> (i * 8 / N) & (0xff >> (8 - 8 / N))).copied();
        let table: [[BlockId; N]; 256] =
            std::array::from_fn(|byte| std::array::from_fn(|i| id(byte, i).unwrap_or(0)));
        for (out, &byte) in cells.as_chunks_mut::<N>().0.iter_mut().zip(&self.indices) {
            *out = table[usize::from(byte)];
        }
    }
}

/// Packs `N` indices into each byte.
fn pack<const N: usize>(indices: &[u8; CHUNK_VOLUME]) -> Box<[u8]> {
    let byte = |group: &[u8; N]| (0..N).fold(0, |byte, i| byte | group[i] << (i * 8 / N));
    indices.as_chunks::<N>().0.iter().map(byte).collect()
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
    fn a_clone_is_not_changed_by_a_write() {
        let mut chunk = Chunk::default();
        chunk.set(IVec3::X, 1);
        let clone = chunk.clone();
        chunk.set(IVec3::Y, 1);
        assert_eq!((clone.get(IVec3::Y), chunk.get(IVec3::Y)), (0, 1));
    }
}
