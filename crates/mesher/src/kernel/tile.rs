//! A chunk's cells inside a larger array.

#![allow(unsafe_code)]

use std::marker::PhantomData;

use adit_world::{BlockId, CHUNK_VOLUME};
use glam::UVec3;

use crate::Volume;
use crate::simd::Row;

/// 32 layers of 32 rows. Its bounds are checked once, when it is made.
#[derive(Clone, Copy)]
pub(super) struct Tile<'a> {
    /// Valid for the `span` of the strides, which is at most `i32::MAX`. A reference would double as the
    /// tag of an `Option<Tile>`, and the compiler would then test it for each quad.
    first: *const BlockId,
    cells: PhantomData<&'a [BlockId]>,
    row_stride: usize,
    layer_stride: usize,
}

/// The 32 rows of a [`Tile`] at one height.
#[derive(Clone, Copy)]
pub(super) struct Layer<'a> {
    /// Valid to the end of the last row.
    first: *const BlockId,
    cells: PhantomData<&'a [BlockId]>,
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
        Self {
            first: cells[..span(strides)].as_ptr(),
            cells: PhantomData,
            row_stride: strides[0],
            layer_stride: strides[1],
        }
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
        Layer {
            first: self.first.wrapping_add(y % 32 * self.layer_stride),
            cells: PhantomData,
            stride: self.row_stride,
        }
    }

    #[inline(always)]
    pub fn row(self, y: usize, z: usize) -> &'a Row {
        self.layer(y).row(z)
    }

    /// The distances from a row and from a layer to the next. The index of every cell fits an `i32`.
    #[inline(always)]
    pub fn strides(self) -> [u32; 2] {
        [self.row_stride as u32, self.layer_stride as u32]
    }

    /// The first cell.
    #[inline(always)]
    pub fn as_ptr(self) -> *const BlockId {
        self.first
    }
}

impl<'a> Layer<'a> {
    /// The row at `z` modulo 32.
    #[inline(always)]
    pub fn row(self, z: usize) -> &'a Row {
        // SAFETY: the layer is one of the tile's 32, and the tile's `span` reaches to the end of the last row.
        unsafe { &*self.first.add(z % 32 * self.stride).cast() }
    }
}

/// Where each row, `z + 32 * y`, starts in the tiles of one array. It saves two multiplications a quad.
pub(super) struct RowStarts([u32; 1024]);

/// A [`Tile`] with its [`RowStarts`].
#[derive(Clone, Copy)]
pub(super) struct Blocks<'a> {
    first: *const BlockId,
    starts: &'a [u32; 1024],
}

impl RowStarts {
    pub const ZERO: Self = Self([0; _]);

    #[inline(always)]
    pub fn of<'a>(&'a mut self, tile: Tile<'a>) -> Blocks<'a> {
        let [row_stride, layer_stride] = tile.strides();
        if [self.0[1], self.0[32]] != [row_stride, layer_stride] {
            self.rewrite(row_stride, layer_stride);
        }
        Blocks { first: tile.as_ptr(), starts: &self.0 }
    }

    #[cold]
    fn rewrite(&mut self, row_stride: u32, layer_stride: u32) {
        (0..)
            .zip(&mut self.0)
            .for_each(|(row, start)| *start = row % 32 * row_stride + row / 32 * layer_stride);
    }
}

impl Blocks<'_> {
    /// The block in the cell `x` of the row `z + 32 * y`, each modulo its range.
    #[inline(always)]
    pub fn get(self, row: usize, x: usize) -> BlockId {
        // SAFETY: the starts were made from this tile's strides, so the cell is inside its `span`.
        unsafe { *self.first.add(self.starts[row % 1024] as usize + x % 32) }
    }
}

/// How many cells of the array lie between a tile's first and last, both included.
#[inline(always)]
fn span([row_stride, layer_stride]: [usize; 2]) -> usize {
    31 * layer_stride + 31 * row_stride + 32
}
