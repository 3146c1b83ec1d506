//! What the kernels need from the voxels, however they are stored.

use adit_world::BlockId;
use glam::IVec3;

use super::finish::Names;
use super::tile::Tile;
use crate::table::Kinds;

/// The ids of a chunk of voxels, and of the cells around it.
pub(super) trait Source {
    fn kinds(&self) -> Kinds<'_>;

    /// The block in `cell`, whose coordinates are from -1 to 32.
    fn block(&self, cell: IVec3) -> BlockId;

    /// False if the neighbouring chunk at `offset` has no see-through or cut-out blocks.
    fn may_be_clear(&self, offset: IVec3) -> bool;

    /// The chunk as an array, if it is one. Quads then get their blocks as they are made.
    fn tile(&self) -> Option<Tile<'_>>;

    /// Where quads get their blocks, unless that is the [`tile`](Self::tile).
    fn names(&self) -> Option<Names<'_>>;
}
