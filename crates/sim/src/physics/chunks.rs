//! Reading cells wherever they are.

use std::cell::RefCell;

use adit_world::{Block, CellBox, Chunk, ChunkPos, World, blocks};
use glam::IVec3;
use rustc_hash::FxHashMap;

/// Reads many cells close together, fetching each chunk once whether it is loaded or not.
pub(crate) struct Chunks<'a> {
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
