//! Which chunks are kept ready in memory, and which are still to be saved.

use std::collections::BTreeSet;

use imbl::OrdMap;

use super::{Compressed, Edit, Loaded, Stamp, World};
use crate::{CellBox, Chunk, ChunkPos, Result};

/// A chunk made ready by [`World::prepare`], perhaps from a snapshot on another thread.
#[derive(Debug)]
pub struct PreparedChunk {
    pos: ChunkPos,
    stamps: [Option<Stamp>; 2],
    chunk: Loaded,
}

impl World {
    /// Keeps the chunk at `pos` in memory until it is [`unload`](Self::unload)ed.
    #[inline]
    pub fn load(&mut self, pos: ChunkPos) -> Result<&Chunk> {
        if !self.loaded.contains_key(&pos) {
            let prepared = self.prepare(pos)?;
            self.loaded.insert(pos, prepared.chunk);
        }
        Ok(self.loaded(pos).expect("it was just loaded"))
    }

    /// The slow half of [`load`](Self::load), which needs no `&mut`.
    pub fn prepare(&self, pos: ChunkPos) -> Result<PreparedChunk> {
        let chunk = Loaded::new(self.layers(pos)?, self.carved_cells(pos));
        Ok(PreparedChunk { pos, stamps: self.stamps(pos), chunk })
    }

    /// The quick half of [`load`](Self::load). False if the chunk has changed since it was
    /// prepared, and is therefore still not loaded.
    pub fn install(&mut self, prepared: PreparedChunk) -> bool {
        if self.stamps(prepared.pos) == prepared.stamps && !self.loaded.contains_key(&prepared.pos) {
            self.loaded.insert(prepared.pos, prepared.chunk);
        }
        self.loaded.contains_key(&prepared.pos)
    }

    /// Frees the chunk at `pos`. Edits that are not saved yet stay in memory, compressed.
    pub fn unload(&mut self, pos: ChunkPos) {
        if let Some(loaded) = self.loaded.remove(&pos)
            && self.unsaved.contains_key(&pos)
        {
            self.edited
                .insert(pos, Edit { stamp: Stamp::new(), cold: Some(Compressed::new(&loaded.layers)) });
        }
    }

    /// The loaded chunks, in no particular order.
    pub fn loaded_chunks(&self) -> impl ExactSizeIterator<Item = ChunkPos> {
        self.loaded.keys()
    }

    /// A snapshot to read these cells from. It is wrong about all others, so that it can be kept for
    /// long without keeping the rest of the world in memory.
    #[must_use]
    pub fn excerpt(&self, cells: &[CellBox]) -> Self {
        // Boxes may overlap many times over, so they are not listed first.
        let mut chunks = BTreeSet::new();
        chunks.extend(cells.iter().flat_map(|cells| cells.chunks()));
        Self {
            loaded: chunks.iter().filter_map(|pos| Some((*pos, self.loaded.get(pos)?.clone()))).collect(),
            edited: chunks.iter().filter_map(|pos| Some((*pos, self.edited.get(pos)?.clone()))).collect(),
            carving: self.carving.excerpt(chunks.into_iter()),
            unsaved: OrdMap::new(),
            changes: OrdMap::new(),
            ..self.clone()
        }
    }

    fn stamps(&self, pos: ChunkPos) -> [Option<Stamp>; 2] {
        [self.edited.get(&pos).map(|edit| edit.stamp), self.carving.stamp(pos)]
    }
}

#[cfg(feature = "store")]
impl World {
    pub(crate) fn saved_in(
        file: std::sync::Arc<dyn super::SavedChunks>,
        terrain: crate::Terrain,
        registry: crate::Registry,
        chunks: Vec<ChunkPos>,
    ) -> Self {
        let stamp = Stamp::new();
        let edited = chunks.into_iter().map(|pos| (pos, Edit { stamp, cold: None })).collect();
        Self { registry, edited, file: Some(file), ..Self::new(terrain) }
    }

    /// The edited chunks that its [`WorldFile`](crate::WorldFile) lacks, in no particular order.
    pub fn unsaved_chunks(&self) -> impl ExactSizeIterator<Item = ChunkPos> {
        self.unsaved.keys().copied()
    }

    /// Notes that `committed`, an earlier snapshot of this world, is in its file.
    /// Chunks that were edited since stay unsaved.
    pub fn mark_saved(&mut self, committed: &World) {
        for (pos, stamp) in &committed.unsaved {
            if self.unsaved.get(pos) == Some(stamp) {
                self.unsaved.remove(pos);
                self.edited.insert(*pos, Edit { stamp: Stamp::new(), cold: None });
            }
        }
    }
}
