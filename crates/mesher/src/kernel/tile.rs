//! A chunk's cells inside a larger array, read in place.

#![allow(unsafe_code)]

use glam::{IVec3, UVec3};

use super::planes::low_bits;
use crate::cell::Cell;
use crate::simd::Simd;
use crate::volume::Layout;

/// An array from which a row of 32 cells can be read at any place. A row that is shorter runs on into the
/// next, so kernels need no second form for it: they mask what they found.
pub(super) struct Array<'a, C> {
    pub cells: &'a [C],
    pub layout: Layout,
    /// The rows that begin before this cell end inside the array.
    limit: usize,
    /// The cells from `limit` on, and then air.
    tail: [C; 64],
    /// From the first row of a layer to the 32nd.
    reach: usize,
}

impl<'a, C: Cell> Array<'a, C> {
    #[inline(always)]
    pub fn new(cells: &'a [C], layout: Layout) -> Self {
        let limit = cells.len().saturating_sub(31);
        let mut tail = [C::zeroed(); 64];
        tail[..cells.len() - limit].copy_from_slice(&cells[limit..]);
        Self { cells, layout, limit, tail, reach: layout.strides[0].saturating_mul(31) }
    }

    /// The chunk whose lowest cell is `origin`.
    #[inline(always)]
    pub fn tile(&self, origin: UVec3) -> Tile<'_, C> {
        let size = (self.layout.max - origin).min(UVec3::splat(32));
        Tile { array: self, origin, size, first: self.layout.index(origin) }
    }
}

/// A chunk of an [`Array`].
#[derive(Clone, Copy)]
pub(super) struct Tile<'a, C> {
    pub array: &'a Array<'a, C>,
    origin: UVec3,
    /// From 1 to 32.
    pub size: UVec3,
    /// The index of its lowest cell.
    pub first: usize,
}

impl<'a, C: Cell> Tile<'a, C> {
    /// Whether the array has the cell at `offset` from the tile's lowest.
    #[inline(always)]
    pub fn has(&self, offset: IVec3) -> bool {
        self.origin.wrapping_add_signed(offset).cmplt(self.array.layout.size).all()
    }

    /// The block at `offset`, which is air outside the array.
    #[inline(always)]
    pub fn get(&self, offset: IVec3) -> u16 {
        if self.has(offset) { self.layer_at(offset).row(0)[0].into() } else { 0 }
    }

    /// The cells of a row that matter: the tile's own, and the next if the row and the array have room for it.
    #[inline(always)]
    pub fn read_bits(&self) -> u32 {
        low_bits((self.array.layout.size.x - self.origin.x).min(self.size.x + 1).min(32))
    }

    #[inline(always)]
    pub fn layer(&self, y: usize) -> Layer<'a, C> {
        self.layer_at(IVec3::new(0, y as i32, 0))
    }

    /// The rows from the cell at `offset`. Any that the array does not have hold any ids.
    #[inline(always)]
    pub fn layer_at(&self, offset: IVec3) -> Layer<'a, C> {
        let Array { cells, layout, limit, tail, reach } = self.array;
        let [row, layer] = layout.strides;
        let steps =
            (offset.z as usize).wrapping_mul(row).wrapping_add((offset.y as usize).wrapping_mul(layer));
        let first = self.first.wrapping_add(steps).wrapping_add(offset.x as usize);
        Layer { cells, limit: *limit, tail, first, stride: row, reach: *reach, is_whole: false }
    }

    /// Like [`layer_at`](Self::layer_at), for rows that lie above each other.
    #[inline(always)]
    pub fn wall_at(&self, offset: IVec3) -> Layer<'a, C> {
        let stride = self.array.layout.strides[1];
        Layer { stride, reach: stride.saturating_mul(31), ..self.layer_at(offset) }
    }
}

/// The rows of a [`Tile`] at one height.
#[derive(Clone, Copy)]
pub(super) struct Layer<'a, C> {
    cells: &'a [C],
    /// As in [`Array`].
    limit: usize,
    tail: &'a [C; 64],
    first: usize,
    stride: usize,
    /// From the first row to the last.
    reach: usize,
    /// True only if all 32 rows begin before `limit`.
    is_whole: bool,
}

/// Runs `$body` with `$layers` whose rows need no checks, unless they are at the end of their array.
macro_rules! for_layers {
    ($($layer:ident),+ => $body:expr) => {
        if let ($(Some($layer),)+) = ($($layer.whole(),)+) { $body } else { $body }
    };
}
pub(super) use for_layers;

impl<'a, C: Cell> Layer<'a, C> {
    /// The same layer, if it is known to lie inside the array.
    #[inline(always)]
    pub fn whole(self) -> Option<Self> {
        let last = self.first.saturating_add(self.reach);
        (last < self.limit).then_some(Self { is_whole: true, ..self })
    }

    /// The row `z` modulo 32.
    #[inline(always)]
    pub fn row(self, z: usize) -> &'a [C; 32] {
        let first = self.index(z % 32);
        if self.is_whole || first < self.limit {
            // SAFETY: it begins before `limit`, and 31 cells come after the last one there.
            unsafe { &*self.cells.as_ptr().add(first).cast() }
        } else {
            self.tail[(first - self.limit).min(32)..].first_chunk().expect("half of the tail")
        }
    }

    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub fn wide_row(self, z: usize) -> crate::simd::Row {
        C::widen(self.row(z))
    }

    /// Starts to load the end of a row into the nearest cache.
    #[inline(always)]
    pub fn prefetch(self, simd: impl Simd, z: usize) {
        simd.prefetch(self.cells.as_ptr().wrapping_add(self.index(z)).wrapping_add(31));
    }

    #[inline(always)]
    fn index(self, z: usize) -> usize {
        self.first.wrapping_add(z.wrapping_mul(self.stride))
    }
}
