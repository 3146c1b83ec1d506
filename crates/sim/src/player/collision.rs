//! Sweeping the player's box against blocks and structures.

use adit_world::{Block, CellBox, ChunkPos, World, blocks};
use glam::{DVec3, IVec3};

use super::corners;
use crate::structures::Structures;

/// Boxes that overlap by less than this only touch. It is well above the rounding at 2^30.
const TOUCH: f64 = 1e-5;

/// All that can stop the player.
#[derive(Clone, Copy)]
pub(crate) struct Obstacles<'a> {
    pub world: &'a World,
    pub structures: &'a Structures,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Contact {
    /// How much of the motion can be made.
    pub fraction: f64,
    pub normal: DVec3,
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
        let [min, max] = corners(position);
        let is_solid = |cell| self.block(cell).map_or(unloaded_is_solid, Block::is_solid);
        let swept = cells_inside(position).union(cells_inside(position + motion));
        let blocks = swept.cells().filter(|&cell| is_solid(cell)).filter_map(|cell| {
            let contact = sweep_cell(min, max, motion, cell)?;
            // Of two faces met at once, the one that shows wins, or seams in a wall would catch.
            Some((contact, is_solid(cell + contact.normal.as_ivec3())))
        });
        let structure = self.structures.sweep(min, max, motion);
        let structure = structure.map(|(fraction, normal)| (Contact { fraction, normal }, false));
        let first =
            blocks.chain(structure).min_by(|a, b| a.0.fraction.total_cmp(&b.0.fraction).then(a.1.cmp(&b.1)));
        first.map(|(contact, _)| contact)
    }

    pub(super) fn push_out_of_structures(&self, position: DVec3) -> DVec3 {
        let [min, max] = corners(position);
        self.structures.push_out(min, max)
    }
}

/// The cells that a body with its feet at `position` reaches into.
pub(super) fn cells_inside(position: DVec3) -> CellBox {
    let [min, max] = corners(position);
    CellBox::new((min + TOUCH).floor().as_ivec3(), (max - TOUCH).floor().as_ivec3())
}

/// The slab test of a moving box against one cell.
fn sweep_cell(min: DVec3, max: DVec3, motion: DVec3, cell: IVec3) -> Option<Contact> {
    let (low, high) = (cell.as_dvec3() - max + TOUCH, cell.as_dvec3() + 1.0 - min - TOUCH);
    let (mut enter, mut leave, mut axis) = (f64::NEG_INFINITY, f64::INFINITY, 0);
    for i in 0..3 {
        if motion[i] == 0.0 {
            if low[i] > 0.0 || high[i] < 0.0 {
                return None;
            }
            continue;
        }
        let (a, b) = (low[i] / motion[i], high[i] / motion[i]);
        if a.min(b) > enter {
            (enter, axis) = (a.min(b), i);
        }
        leave = leave.min(a.max(b));
    }
    ((0.0..=1.0).contains(&enter) && enter < leave).then(|| Contact {
        fraction: (enter - TOUCH / motion[axis].abs()).max(0.0),
        normal: DVec3::AXES[axis] * -motion[axis].signum(),
    })
}
