//! A chunk's cells inside a larger array.

#![allow(unsafe_code)]

use adit_world::{BlockId, CHUNK_VOLUME};
use glam::UVec3;

use crate::Volume;
use crate::simd::Row;

/// 32 layers of 32 rows. Its bounds are checked once, when it is made.
#[derive(Clone, Copy)]
pub(super) struct Tile<'a> {
    /// From the first cell to the last, and so at most `i32::MAX` long.
    cells: &'a [BlockId],
    row_stride: usize,
    layer_stride: usize,
}

/// The 32 rows of a [`Tile`] at one height.
#[derive(Clone, Copy)]
pub(super) struct Layer<'a> {
    /// Reaches at least to the end of the last row.
    cells: &'a [BlockId],
    stride: usize,
}

impl<'a> Tile<'a> {
    /// The chunk of `volume` at `origin`. `copy` is what [`Self::copy_if_needed`] left.
    #[inline(always)]
    pub fn new(volume: &Volume<'a>, origin: UVec3, copy: &'a [BlockId]) -> Self {
        let (cells, strides) = if Self::fits(volume, origin) {
            (&volume.cells[volume.index(origin)..], volume.strides())
        } else {
            (copy, [32, 32 * 32])
        };
        Self { cells: &cells[..span(strides)], row_stride: strides[0], layer_stride: strides[1] }
    }

    /// Copies a chunk that cannot be read in place, and fills with air what the volume cuts off.
    pub fn copy_if_needed(volume: &Volume, origin: UVec3, copy: &mut Vec<BlockId>) {
        if Self::fits(volume, origin) {
            return;
        }
        copy.clear();
        copy.resize(CHUNK_VOLUME, 0);
        let size = (volume.size - origin).min(UVec3::splat(32));
        for (y, layer) in (0..size.y).zip(copy.chunks_exact_mut(32 * 32)) {
            for (z, row) in (0..size.z).zip(layer.chunks_exact_mut(32)) {
                let cells = &volume.cells[volume.index(origin + UVec3::new(0, y, z))..];
                row[..size.x as usize].copy_from_slice(&cells[..size.x as usize]);
            }
        }
    }

    #[inline(always)]
    fn fits(volume: &Volume, origin: UVec3) -> bool {
        (origin + 32).cmple(volume.size).all() && i32::try_from(span(volume.strides())).is_ok()
    }

    /// The layer at `y` modulo 32.
    #[inline(always)]
    pub fn layer(self, y: usize) -> Layer<'a> {
        // SAFETY: `new` took the `span` of the strides, which has all of layer 31.
        Layer {
            cells: unsafe { self.cells.get_unchecked(y % 32 * self.layer_stride..) },
            stride: self.row_stride,
        }
    }

    #[inline(always)]
    pub fn row(self, y: usize, z: usize) -> &'a Row {
        self.layer(y).row(z)
    }

    #[inline(always)]
    pub fn cells(self) -> &'a [BlockId] {
        self.cells
    }

    /// Where each row, `z + 32 * y`, starts in [`cells`](Self::cells). `starts` is rewritten only if it
    /// was made for other strides.
    pub fn find_rows(self, starts: &mut [u32; 1024]) {
        if [starts[1], starts[32]] != [self.row_stride as u32, self.layer_stride as u32] {
            *starts =
                std::array::from_fn(|row| (row % 32 * self.row_stride + row / 32 * self.layer_stride) as u32);
        }
    }

    /// The first cell, and the distances from a row and from a layer to the next. The index of every
    /// cell fits an `i32`.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub fn raw_parts(self) -> (*const BlockId, [i32; 2]) {
        (self.cells.as_ptr(), [self.row_stride as i32, self.layer_stride as i32])
    }
}

impl<'a> Layer<'a> {
    /// The row at `z` modulo 32.
    #[inline(always)]
    pub fn row(self, z: usize) -> &'a Row {
        // SAFETY: `cells` reaches to the end of row 31.
        unsafe { &*self.cells.as_ptr().add(z % 32 * self.stride).cast() }
    }
}

/// How many cells of the array lie between a tile's first and last, both included.
#[inline(always)]
fn span([row_stride, layer_stride]: [usize; 2]) -> usize {
    31 * layer_stride + 31 * row_stride + 32
}
