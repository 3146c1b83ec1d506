//! What structures need to know of the blocks around them.

use std::hash::BuildHasher;

use adit_mesher::structure::{Backing, Ground};
use adit_world::{Block, CellBox, ChunkPos, World};
use glam::IVec3;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::physics::Chunks;

/// Leaves and glass hold up no lining.
fn is_rock(block: &Block) -> bool {
    block.is_opaque()
}

/// A snapshot of the blocks behind linings.
pub(super) struct WorldBacking(pub World);

impl Backing for WorldBacking {
    fn reader(&self) -> Box<dyn FnMut(IVec3) -> Ground + '_> {
        let uncarved = Chunks::new(&self.0, World::uncarved);
        let mut carved = FxHashMap::default();
        Box::new(move |cell| {
            if !is_rock(uncarved.block(cell)) {
                return Ground::Open;
            }
            let carved =
                carved.entry(ChunkPos::containing(cell)).or_insert_with_key(|&pos| self.0.carved_cells(pos));
            if carved.is_some_and(|mask| mask.contains(cell)) { Ground::Cleared } else { Ground::Rock }
        })
    }
}

/// A hash of what is solid in each chunk that has changed, so that water running through a tunnel
/// does not have it lined again in every tick.
#[derive(Debug, Default)]
pub(in crate::systems) struct Fingerprints(FxHashMap<ChunkPos, u64>);

impl Fingerprints {
    const MOST: usize = 1 << 16;

    /// For chunks that have changed unseen.
    pub fn forget(&mut self, changes: &[CellBox]) {
        for cells in changes {
            self.0.remove(&ChunkPos::containing(cells.min()));
        }
    }

    /// False only if nothing solid differs in the chunk of `cells` since the last call for it.
    pub fn may_have_changed(&mut self, cells: CellBox, world: &World) -> bool {
        let (pos, registry) = (ChunkPos::containing(cells.min()), world.registry());
        let Some((shown, Ok(uncarved))) = world.loaded(pos).map(|shown| (shown, world.uncarved(pos))) else {
            self.0.remove(&pos);
            return true;
        };
        let (solid, rock) =
            (shown.mask(|id| registry.block(id).is_solid()), uncarved.mask(|id| is_rock(registry.block(id))));
        let fingerprint = FxBuildHasher.hash_one((
            solid.rows(),
            rock.rows(),
            world.carved_cells(pos).map(|mask| mask.rows()),
        ));
        if self.0.len() >= Self::MOST {
            self.0.clear();
        }
        self.0.insert(pos, fingerprint) != Some(fingerprint)
    }
}
