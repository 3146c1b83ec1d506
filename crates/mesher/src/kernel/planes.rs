//! Bit planes: one bit for each cell, as a `u32` for each row along x.
//!
//! Rows follow each other along z, 32 to a layer, and layers along y. So a vector holds neighbouring
//! rows of one layer; the next cell along x is a shift away, and along y or z an offset in memory.

use glam::IVec3;

use crate::simd::{Simd, Words};

pub(super) const X: usize = 0;
pub(super) const Y: usize = 1;
pub(super) const Z: usize = 2;

/// The bits of one chunk, between two layers of zeros that let a kernel read past either end.
#[repr(C, align(64))]
pub(super) struct Plane(pub [u32; 34 * 32]);

impl Plane {
    pub const ZERO: Self = Self([0; _]);

    /// The index of the row (y, z).
    #[inline(always)]
    pub const fn at(y: usize, z: usize) -> usize {
        32 + y * 32 + z
    }

    /// The chunk's rows, indexed `z + 32 * y`.
    #[inline(always)]
    pub fn rows(&self) -> &[u32; 1024] {
        self.0[32..].first_chunk().expect("32 layers")
    }

    #[inline(always)]
    pub fn rows_mut(&mut self) -> &mut [u32; 1024] {
        self.0[32..].first_chunk_mut().expect("32 layers")
    }

    #[inline(always)]
    pub fn layer_mut(&mut self, y: usize) -> &mut [u32; 32] {
        &mut self.rows_mut().as_chunks_mut().0[y]
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, at: usize) -> S::Words {
        simd.load(&self.0[at..])
    }

    #[inline(always)]
    pub fn store(&mut self, at: usize, words: impl Words) {
        words.store(&mut self.0[at..]);
    }

    /// For each cell of the rows from `at`, the bit of the cell before it along `axis`. Along z,
    /// the first row of a layer gets the last of the layer below.
    #[inline(always)]
    pub fn before<S: Simd>(&self, simd: S, at: usize, axis: usize) -> S::Words {
        match axis {
            X => self.load(simd, at).shl(1),
            Y => self.load(simd, at - 32),
            _ => self.load(simd, at - 1),
        }
    }

    /// The mirror image of [`before`](Self::before).
    #[inline(always)]
    pub fn after<S: Simd>(&self, simd: S, at: usize, axis: usize) -> S::Words {
        match axis {
            X => self.load(simd, at).shr(1),
            Y => self.load(simd, at + 32),
            _ => self.load(simd, at + 1),
        }
    }
}

/// Which cells are opaque, in the chunk and one cell beyond it on every side.
///
/// There are three copies, in which bit x is the cell x - 1, x and x + 1: a row of 34 cells does
/// not fit a word. Each has the rows from -1 to 32 of the layers from -1 to 32.
#[repr(C, align(64))]
pub(super) struct Opaque(pub [[u32; Opaque::LEN]; 3]);

impl Opaque {
    /// Words in a layer: 34, rounded up so that row 0 is aligned for every vector size.
    pub const LAYER: usize = 48;
    const LEN: usize = 35 * Self::LAYER;

    /// The index of the row (y, z), each from -1 to 32.
    #[inline(always)]
    pub const fn at(y: i32, z: i32) -> usize {
        (16 + (y + 1) * Self::LAYER as i32 + z) as usize
    }

    /// The words that hold, at the bit and index of a cell, its neighbour at `offset`.
    #[inline(always)]
    pub fn toward(&self, offset: IVec3) -> &[u32] {
        &self.0[(offset.x + 1) as usize][Self::at(offset.y, offset.z)..]
    }

    /// For each cell of the rows from (y, z), whether its neighbour at `offset` is opaque.
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, y: usize, z: usize, offset: IVec3) -> S::Words {
        simd.load(&self.toward(offset)[y * Self::LAYER + z..])
    }

    /// Finishes the outer two copies. They must hold the rows of the chunks to the west and east, of
    /// which only the nearest bit counts.
    #[inline(always)]
    pub fn join_sides<S: Simd>(&mut self, simd: S) {
        let [west, center, east] = &mut self.0;
        for at in (0..Self::LEN / S::Words::LANES).map(|vector| vector * S::Words::LANES) {
            let own = simd.load(&center[at..]);
            (own.shl(1) | simd.load(&west[at..]).shr(31)).store(&mut west[at..]);
            (own.shr(1) | simd.load(&east[at..]).shl(31)).store(&mut east[at..]);
        }
    }
}

/// All that culling and merging need to know about a chunk: they never read a block id.
pub(super) struct Planes {
    /// Cells that have faces: all but the empty ones.
    pub drawn: Plane,
    /// For each axis, the cells with the same id as the cell before. Clear for the first cell.
    pub same: [Plane; 3],
    pub opaque: Opaque,
}

impl Planes {
    pub const ZERO: Self = Self { drawn: Plane::ZERO, same: [Plane::ZERO; 3], opaque: Opaque([[0; _]; 3]) };
}

/// The z of the first row of each vector in a layer.
#[inline(always)]
pub(super) fn vectors<S: Simd>() -> impl Iterator<Item = usize> {
    (0..32 / S::Words::LANES).map(|vector| vector * S::Words::LANES)
}

/// A set of numbers below 32, which iterates from the lowest.
#[derive(Clone, Copy)]
pub(super) struct Bits(pub u32);

impl Iterator for Bits {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let lowest = std::num::NonZero::new(self.0)?.trailing_zeros();
        self.0 &= self.0 - 1;
        Some(lowest as usize & 31)
    }
}

/// The rows of layer `y` that have a bit set.
#[inline(always)]
pub(super) fn live_rows<S: Simd>(simd: S, plane: &Plane, y: usize) -> u32 {
    let mut zero = 0;
    for z in vectors::<S>() {
        zero |= plane.load(simd, Plane::at(y, z)).zero_lanes() << z;
    }
    !zero
}
