//! One bit for each cell of a chunk.

use glam::IVec3;

use crate::{BlockId, CHUNK_VOLUME, CellBox, cell_index};

const ROWS: usize = 32 * 32;

/// A set of the cells of one chunk. Coordinates are taken modulo 32.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CellMask(Box<[u32; ROWS]>);

impl CellMask {
    /// The empty set.
    pub fn new() -> Self {
        Self(Box::new([0; ROWS]))
    }

    /// Whether `cell` is in the set.
    #[inline]
    pub fn contains(&self, cell: IVec3) -> bool {
        let index = cell_index(cell);
        self.0[index / 32] >> (index % 32) & 1 != 0
    }

    /// Adds `cell`.
    #[inline]
    pub fn insert(&mut self, cell: IVec3) {
        let index = cell_index(cell);
        self.0[index / 32] |= 1 << (index % 32);
    }

    /// Bit x of row `z + 32 * y` is cell (x, y, z).
    pub fn rows(&self) -> &[u32; ROWS] {
        &self.0
    }

    /// The [`rows`](Self::rows), to write.
    pub fn rows_mut(&mut self) -> &mut [u32; ROWS] {
        &mut self.0
    }

    /// Adds every cell of `other`.
    pub fn union_with(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.rows()).for_each(|(row, other)| *row |= other);
    }

    /// The cells in the set, in chunk-local coordinates and in the order of [`cell_index`].
    pub fn cells(&self) -> impl Iterator<Item = IVec3> {
        (0..).zip(self.rows()).flat_map(|(index, &row)| {
            let mut rest = row;
            std::iter::from_fn(move || {
                let x = (rest != 0).then(|| rest.trailing_zeros() as i32)?;
                rest &= rest - 1;
                Some(IVec3::new(x, index / 32, index % 32))
            })
        })
    }

    /// How many cells are in the set.
    pub fn count(&self) -> u32 {
        self.0.iter().map(|row| row.count_ones()).sum()
    }

    /// The tight box around the set, in chunk-local coordinates.
    pub fn bounds(&self) -> Option<CellBox> {
        let spans = (0..).zip(self.rows()).filter(|(_, row)| **row != 0).map(|(i, row)| {
            let at = |x: u32| IVec3::new(x as i32, i / 32, i % 32);
            CellBox::new(at(row.trailing_zeros()), at(row.ilog2()))
        });
        spans.reduce(CellBox::union)
    }

    /// The cells in which two chunks' arrays differ.
    pub(crate) fn differing(a: &[BlockId; CHUNK_VOLUME], b: &[BlockId; CHUNK_VOLUME]) -> Self {
        let mut mask = Self::new();
        for ((row, a), b) in mask.0.iter_mut().zip(a.as_chunks::<32>().0).zip(b.as_chunks::<32>().0) {
            if a != b {
                *row = (0..32).fold(0, |row, x| row | u32::from(a[x] != b[x]) << x);
            }
        }
        mask
    }
}

impl Default for CellMask {
    fn default() -> Self {
        Self::new()
    }
}
