//! Sweeping the player's box against blocks and structures.

use adit_mesher::structure::{Bounds, Contact, KindMask, Scene};
use adit_world::{Block, BlockId, CellBox, ChunkPos, Facing, Shape, World, blocks};
use glam::{DVec3, IVec3};

use super::corners;
use crate::physics;

/// All that can stop the player.
#[derive(Clone, Copy)]
pub(crate) struct Obstacles<'a> {
    pub world: &'a World,
    pub structures: &'a Scene,
}

impl Obstacles<'_> {
    /// `None` where the chunk is not loaded. The world is boxed in by stone, with headroom at the top.
    pub(super) fn block(&self, cell: IVec3) -> Option<&Block> {
        let id = if CellBox::WORLD.contains(cell) {
            self.world.loaded(ChunkPos::containing(cell))?.get(cell)
        } else if cell.y == CellBox::WORLD.max().y + 1 && CellBox::WORLD.contains(cell - IVec3::Y) {
            blocks::AIR
        } else {
            blocks::STONE
        };
        Some(self.world.registry().block(id))
    }

    /// The first thing that a body at `position` meets on its way. A block that it is in
    /// already does not count. Cells that are not loaded are solid if `unloaded_is_solid`.
    pub(super) fn sweep(&self, position: DVec3, motion: DVec3, unloaded_is_solid: bool) -> Option<Contact> {
        let block_at =
            |cell| self.block_or(cell, if unloaded_is_solid { blocks::STONE } else { blocks::AIR });
        physics::sweep(body_at(position), motion, block_at, self.structures, KindMask::ALL)
    }

    /// The top of the blocks that a body at `position` is in, if it is in any. What is not loaded is solid.
    pub(super) fn top_of_overlap(&self, position: DVec3) -> Option<f64> {
        physics::top_of_overlap(body_at(position), |cell| self.block_or(cell, blocks::STONE))
    }

    /// The direction towards the wall behind the ladder that a body at `position` can hold, if there is one.
    pub(super) fn ladder(&self, position: DVec3) -> Option<DVec3> {
        let at = |cell| self.block_or(cell, blocks::AIR);
        let ladder = cells_inside(position).cells().find_map(|cell| {
            // The rungs go on through an open trapdoor.
            let is_hatch = at(cell).shape() == Shape::Trapdoor && at(cell).pose().is_open;
            Some(at(if is_hatch { cell - IVec3::Y } else { cell })).filter(|it| it.shape() == Shape::Ladder)
        })?;
        Some(-ladder.pose().facing.unwrap_or(Facing::North).step().as_dvec3())
    }

    fn block_or(&self, cell: IVec3, unloaded: BlockId) -> &Block {
        self.block(cell).unwrap_or_else(|| self.world.registry().block(unloaded))
    }

    pub(super) fn push_out_of_structures(&self, position: DVec3) -> DVec3 {
        self.structures.push_out(body_at(position), KindMask::ALL)
    }
}

/// The cells that a body with its feet at `position` reaches into.
pub(super) fn cells_inside(position: DVec3) -> CellBox {
    physics::cells_inside(body_at(position))
}

fn body_at(position: DVec3) -> Bounds {
    let [min, max] = corners(position);
    Bounds::new(min, max)
}
