//! Bit planes: one bit for each cell, as a `u32` for each row along x.
//!
//! Rows follow each other along z, 32 to a layer, and layers along y. So a vector holds neighbouring
//! rows of one layer; the next cell along x is a shift away, and along y or z an offset in memory.

use std::ops::{Index, IndexMut, Range};

use glam::{IVec3, UVec3};

use crate::Face;
#[cfg(target_arch = "x86_64")]
use crate::simd::Lanewise;
use crate::simd::{Simd, Words};

pub(super) const X: usize = 0;
pub(super) const Y: usize = 1;
pub(super) const Z: usize = 2;

/// Where a coordinate along each axis lies in a cell's index, and so in a quad.
pub(super) const SHIFT: [u32; 3] = [0, 10, 5];

/// The axes along which faces of this direction join, and across which their runs merge.
#[inline(always)]
pub(super) const fn merge_axes(face: Face) -> [usize; 2] {
    [[Y, Z], [X, Z], [X, Y]][face.axis()]
}

/// The bits of one chunk, between two layers of zeros that let a kernel read past either end.
#[repr(C, align(64))]
pub(super) struct Plane(pub [u32; 34 * 32]);

impl Plane {
    pub const ZERO: Self = Self([0; _]);

    /// The index of the row (y, z), with y modulo 32.
    #[inline(always)]
    pub const fn at(y: usize, z: usize) -> usize {
        32 + y % 32 * 32 + z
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
    pub fn layer<S: Simd>(&self, simd: S, y: usize) -> Sheet<S::Words> {
        Sheet::load(simd, &self.rows().as_chunks().0[y % 32])
    }

    #[inline(always)]
    pub fn layer_mut(&mut self, y: usize) -> &mut [u32; 32] {
        &mut self.rows_mut().as_chunks_mut().0[y % 32]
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

/// One layer of a plane, in registers.
#[derive(Clone, Copy)]
pub(super) struct Sheet<W>([W; 8]);

impl<W: Words> Sheet<W> {
    #[inline(always)]
    pub fn zero(simd: impl Simd<Words = W>) -> Self {
        // As many vectors as the narrowest kind needs.
        Self([simd.splat(0); 8])
    }

    #[inline(always)]
    pub fn load(simd: impl Simd<Words = W>, rows: &[u32; 32]) -> Self {
        let mut sheet = Self::zero(simd);
        for z in vectors::<W>() {
            sheet[z] = simd.load(&rows[z..]);
        }
        sheet
    }

    /// Its rows, for reading one at a time.
    #[inline(always)]
    pub fn rows(&self) -> [u32; 32] {
        let mut rows = [0; 32];
        self.store(&mut rows);
        rows
    }

    #[inline(always)]
    pub fn store(&self, rows: &mut [u32; 32]) {
        for z in vectors::<W>() {
            self[z].store(&mut rows[z..]);
        }
    }

    #[inline(always)]
    pub fn any(&self) -> bool {
        let mut all = self[0];
        for z in vectors::<W>() {
            all = all | self[z];
        }
        all.any()
    }

    /// Bit z is set if row z is not zero.
    #[inline(always)]
    pub fn live_rows(&self) -> u32 {
        let mut zero = 0;
        for z in vectors::<W>() {
            zero |= self[z].zero_lanes() << z;
        }
        !zero
    }
}

/// The rows from `z` on, which is one of the [`vectors`].
impl<W: Words> Index<usize> for Sheet<W> {
    type Output = W;

    #[inline(always)]
    fn index(&self, z: usize) -> &W {
        &self.0[z / W::LANES]
    }
}

impl<W: Words> IndexMut<usize> for Sheet<W> {
    #[inline(always)]
    fn index_mut(&mut self, z: usize) -> &mut W {
        &mut self.0[z / W::LANES]
    }
}

/// A plane with the nearest rows above, below, north and south: y and z are from -1 to the chunk's size.
#[repr(C, align(64))]
pub(super) struct Padded(pub [u32; Padded::LEN]);

impl Padded {
    pub const ZERO: Self = Self([0; _]);
    /// Words in a layer: 34, rounded up so that row 0 is aligned for every vector size.
    pub const LAYER: usize = 48;
    pub const LEN: usize = 35 * Self::LAYER;

    /// The index of the row (y, z).
    #[inline(always)]
    pub const fn at(y: i32, z: i32) -> usize {
        (16 + (y + 1) * Self::LAYER as i32 + z) as usize
    }

    /// The rows from (y, z) on, moved by the y and z of `offset`.
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, y: usize, z: usize, offset: IVec3) -> S::Words {
        simd.load(&self.0[Self::at(offset.y, offset.z) + y % 32 * Self::LAYER + z..])
    }

    /// The chunk's own rows of layer `y`.
    #[inline(always)]
    pub fn layer<S: Simd>(&self, simd: S, y: usize) -> Sheet<S::Words> {
        Sheet::load(simd, self.0[Self::at(0, 0) + y % 32 * Self::LAYER..].first_chunk().expect("32 rows"))
    }

    #[inline(always)]
    pub fn layer_mut(&mut self, y: usize) -> &mut [u32; 32] {
        self.0[Self::at(0, 0) + y % 32 * Self::LAYER..].first_chunk_mut().expect("32 rows")
    }

    #[inline(always)]
    pub fn store(&mut self, y: usize, z: usize, words: impl Words) {
        words.store(&mut self.0[Self::at(0, 0) + y % 32 * Self::LAYER + z..]);
    }
}

/// Which cells are opaque in a chunk and in those on either side, which is all that touches it.
#[derive(Clone, Copy)]
pub(super) struct Opaque<'a> {
    pub west: &'a Padded,
    pub center: &'a Padded,
    pub east: &'a Padded,
}

impl Opaque<'_> {
    /// For each cell of the rows from (y, z), whether its neighbour at `offset` is opaque.
    #[inline(always)]
    pub fn load<S: Simd>(self, simd: S, y: usize, z: usize, offset: IVec3) -> S::Words {
        let own = self.center.load(simd, y, z, offset);
        match offset.x {
            0 => own,
            1 => own.shr(1) | self.east.load(simd, y, z, offset).shl(31),
            _ => own.shl(1) | self.west.load(simd, y, z, offset).shr(31),
        }
    }
}

/// All that culling and merging need to know about a chunk: they never compare block ids.
///
/// Outside `inside` and the chunk's height, only `opaque` means anything, and only for one cell.
#[repr(C)]
pub(super) struct Planes {
    /// The cells of a layer that are meshed.
    pub inside: [u32; 32],
    /// Cells that have faces: all but the empty ones. Unless `has_clear`, `opaque` stands in for it.
    pub drawn: Plane,
    /// Cells that only an opaque neighbour hides, if `has_inner_faces`.
    pub inner_faces: Plane,
    /// For each axis, the drawn cells with the same id as the cell before, which must be in the chunk. Air may
    /// have either bit, except in the first layer along y and the first row along z, which are clear.
    pub same: [Plane; 3],
    pub opaque: Padded,
    /// From 1 to 32.
    pub size: UVec3,
    /// A bit for each layer that may have faces.
    pub layers: u32,
    /// Whether any block may be see-through or cut out.
    pub has_clear: bool,
    pub has_inner_faces: bool,
}

impl Planes {
    pub const ZERO: Self = Self {
        inside: [0; 32],
        drawn: Plane::ZERO,
        inner_faces: Plane::ZERO,
        same: [Plane::ZERO; 3],
        opaque: Padded::ZERO,
        size: UVec3::ZERO,
        layers: 0,
        has_clear: false,
        has_inner_faces: false,
    };

    /// Begins a chunk that has no faces yet.
    #[inline(always)]
    pub fn begin(&mut self, size: UVec3) {
        if self.size != size {
            self.size = size;
            self.inside = rectangle(size.x, size.z);
        }
        self.layers = 0;
        self.has_clear = false;
        self.has_inner_faces = false;
    }

    /// Whether half of each layer is all there is, so that kernels can leave out the rest.
    #[inline(always)]
    pub fn is_shallow(&self) -> bool {
        self.size.z <= 16
    }

    /// Gives layer `y` the opacity of the layer below, and its sameness along x and z.
    #[inline(always)]
    pub fn copy_layer_below<S: Simd>(&mut self, simd: S, y: usize) {
        for z in vectors::<S::Words>() {
            let at = Plane::at(y, z);
            self.opaque.store(y, z, self.opaque.load(simd, y, z, IVec3::NEG_Y));
            for axis in [X, Z] {
                self.same[axis].store(at, self.same[axis].before(simd, at, Y));
            }
        }
    }
}

/// The rows of a layer in which the first `width` by `depth` cells are set.
#[inline(always)]
pub(super) fn rectangle(width: u32, depth: u32) -> [u32; 32] {
    let mut rows = [0; 32];
    for (row, z) in rows.iter_mut().zip(0..32) {
        *row = if z < depth { low_bits(width) } else { 0 };
    }
    rows
}

/// The lowest `count` bits, from 1 to 32.
#[inline(always)]
pub(super) fn low_bits(count: u32) -> u32 {
    u32::MAX >> (32 - count)
}

/// The z of the first row of each vector in a layer.
#[inline(always)]
pub(super) fn vectors<W: Words>() -> impl Iterator<Item = usize> {
    vectors_to::<W>(32)
}

/// The same for the first 16 or 32 rows.
#[inline(always)]
pub(super) fn vectors_to<W: Words>(depth: usize) -> impl Iterator<Item = usize> {
    (0..depth / W::LANES).map(|vector| vector * W::LANES)
}

/// For each `row`, which is `z + 32 * y`, `z * strides[0] + y * strides[1]`.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub(super) fn row_starts<S: Simd<Words: Lanewise>>(simd: S, row: S::Words, strides: [u32; 2]) -> S::Words {
    // The row's number has 32 rows for each layer already.
    let rest = strides[1].wrapping_sub(strides[0].wrapping_mul(32));
    row.wrapping_mul(simd.splat(strides[0])).wrapping_add(row.shr(5).wrapping_mul(simd.splat(rest)))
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

/// From the lowest of `layers` to the highest.
#[inline(always)]
pub(super) fn span(layers: u32) -> Range<usize> {
    layers.trailing_zeros() as usize % 32..32 - layers.leading_zeros() as usize
}
