//! What the kernels need from the voxels, however they are stored.

use adit_world::BlockId;
use glam::IVec3;

use super::planes::Planes;
use crate::Quad;
use crate::simd::Simd;
use crate::table::Kinds;

/// A chunk of voxels and the cells around it.
pub(super) trait Source {
    fn kinds(&self) -> Kinds<'_>;

    /// Fills `planes`, up to [`join_sides`](super::planes::Opaque::join_sides). The cells that
    /// touch the chunk only along an edge or at a corner are needed only with `diagonals`, and
    /// nothing is needed for a chunk that can have no faces.
    fn scan<S: Simd>(&mut self, simd: S, planes: &mut Planes, diagonals: bool) -> Content;

    /// The block in `cell`, whose coordinates are from -1 to 32.
    fn block(&self, cell: IVec3) -> BlockId;

    /// False if the neighbouring chunk at `offset` has no see-through or cut-out blocks.
    fn may_be_clear(&self, offset: IVec3) -> bool;

    /// Adds to each quad the block in its cell.
    fn name_blocks<S: Simd>(&self, simd: S, quads: &mut [Quad]);
}

/// What a scan found.
#[derive(Clone, Copy, Default)]
pub(super) struct Content {
    /// A bit for each layer that may have faces. The planes are valid unless there are none.
    pub layers: u32,
    /// Whether any block is see-through or cut out.
    pub has_clear: bool,
}
