//! What structures need to know of the blocks around them.

use std::cell::RefCell;
use std::hash::BuildHasher;

use adit_mesher::structure::{Backing, Ground};
use adit_world::{Block, CellBox, Chunk, ChunkPos, Opacity, World, blocks};
use glam::IVec3;
use rustc_hash::{FxBuildHasher, FxHashMap};

/// Reads many cells close together, fetching each chunk once whether it is loaded or not.
pub(super) struct Chunks<'a> {
    world: &'a World,
    fetch: fn(&World, ChunkPos) -> adit_world::Result<Chunk>,
    fetched: RefCell<FxHashMap<ChunkPos, Chunk>>,
}

impl<'a> Chunks<'a> {
    pub fn new(world: &'a World, fetch: fn(&World, ChunkPos) -> adit_world::Result<Chunk>) -> Self {
        Self { world, fetch, fetched: RefCell::default() }
    }

    /// A damaged chunk, and all below the world, count as stone.
    pub fn block(&self, cell: IVec3) -> &Block {
        let pos = ChunkPos::containing(cell);
        let fetch = || {
            let chunk = (self.fetch)(self.world, pos).ok().filter(|_| cell.y >= CellBox::WORLD.min().y);
            chunk.unwrap_or_else(|| Chunk::uniform(blocks::STONE))
        };
        self.world.registry().block(self.fetched.borrow_mut().entry(pos).or_insert_with(fetch).get(cell))
    }
}

/// Leaves and glass hold up no lining.
fn is_rock(block: &Block) -> bool {
    block.is_solid() && block.opacity() == Opacity::Opaque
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
pub(super) struct Fingerprints(FxHashMap<ChunkPos, u64>);

impl Fingerprints {
    const MOST: usize = 1 << 16;

    pub fn clear(&mut self) {
        self.0.clear();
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
            self.clear();
        }
        self.0.insert(pos, fingerprint) != Some(fingerprint)
    }
}
