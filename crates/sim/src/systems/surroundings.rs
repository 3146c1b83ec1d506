//! What a user's system can see and change, beside the entities.

use adit_mesher::structure::{Bounds, Contact, KindMask, Scene};
use adit_world::{BlockId, CellBox, Registry};
use glam::{DVec3, IVec3};

use super::dynamics::MeteredCells;
use super::state::State;
use crate::physics::{cells_swept, sweep};
use crate::{Collider, Transform};

/// The blocks and structures, as a [system](crate::Sim::add_system) sees them in one tick.
///
/// Its work is metered, so that a greedy system slows itself and not the frame: it may read
/// [`BUDGET`](Self::BUDGET) cells in a tick, and a write counts as nine. Beyond that, and in the game where
/// a chunk is not loaded yet, it is told to wait, and should try again in the next tick.
pub struct Surroundings<'a> {
    cells: MeteredCells<'a>,
    structures: &'a Scene,
}

impl Surroundings<'_> {
    /// How many cells a system may read in one tick.
    pub const BUDGET: u64 = 100_000;

    pub(super) fn lend(state: &mut State, system: impl FnOnce(&mut hecs::World, &mut Surroundings<'_>)) {
        let cells = state.dynamics.metered(&mut state.world, state.reach, Self::BUDGET);
        system(state.ledger.lend_entities(), &mut Surroundings { cells, structures: &state.scene });
    }

    /// The block in a cell, or `None` to wait. Outside the world is stone.
    pub fn get(&mut self, cell: IVec3) -> Option<BlockId> {
        self.cells.get(cell)
    }

    /// Puts a block into a cell, and gives the one that was there. It is saved, sets sand and water
    /// moving, and makes no undo step. `None`, with nothing changed, means to wait, or that the cell is
    /// outside the world or the block is not registered.
    pub fn set(&mut self, cell: IVec3, block: BlockId) -> Option<BlockId> {
        let is_possible = CellBox::WORLD.contains(cell) && self.registry().get(block).is_some();
        is_possible.then(|| self.cells.set(cell, block))?
    }

    /// The first block or structure that a box meets as it moves by `motion`. If it has to wait, that is
    /// a contact at the very start, with a zero normal.
    pub fn sweep(&mut self, bounds: Bounds, motion: DVec3) -> Option<Contact> {
        let is_sound = motion.is_finite() && bounds.min().is_finite() && bounds.max().is_finite();
        if !is_sound || !cells_swept(bounds, motion).all(|cells| self.cells.prepare(cells)) {
            return Some(Contact::new(0.0, DVec3::ZERO));
        }
        sweep(bounds, motion, |cell| self.cells.block_or_stone(cell), self.structures, KindMask::ALL)
    }

    /// Moves an entity by `motion`, and along whatever it meets on the way. Gives the first such contact.
    /// If it has to wait, it stays where it has got to.
    pub fn slide(
        &mut self,
        transform: &mut Transform,
        collider: &Collider,
        mut motion: DVec3,
    ) -> Option<Contact> {
        /// How far it keeps from a surface, in metres, so that it is not caught in it by rounding.
        const CLEARANCE: f64 = 1e-4;
        let mut first = None;
        // Three surfaces stop it in a corner.
        for _ in 0..3 {
            let Some(contact) = self.sweep(collider.at(transform.position), motion) else {
                transform.position += motion;
                break;
            };
            first = first.or(Some(contact));
            if contact.normal == DVec3::ZERO {
                break;
            }
            transform.position +=
                motion * (contact.fraction - CLEARANCE / -motion.dot(contact.normal)).clamp(0.0, 1.0);
            motion = (motion * (1.0 - contact.fraction)).reject_from_normalized(contact.normal);
        }
        first
    }

    /// What block ids mean.
    pub fn registry(&self) -> &Registry {
        self.cells.world().registry()
    }

    /// The structures, for rays and other queries.
    pub fn structures(&self) -> &Scene {
        self.structures
    }
}

impl std::fmt::Debug for Surroundings<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Surroundings").finish_non_exhaustive()
    }
}
