//! Sweeping the player's box against blocks and structures.

use adit_mesher::structure::{Bounds, Contact, KindMask, Scene};
use adit_world::{Block, CellBox, ChunkPos, World, blocks};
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
        let is_solid = |cell| self.block(cell).map_or(unloaded_is_solid, Block::is_solid);
        physics::sweep(body_at(position), motion, is_solid, self.structures, KindMask::ALL)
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
