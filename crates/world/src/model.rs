//! Voxels outside any world: an imported file, or the clipboard.

use std::collections::BTreeMap;

use glam::IVec3;

use crate::blocks::AIR;
use crate::limits::check_cell;
use crate::{Block, BlockId, CHUNK_VOLUME, CellBox, CellMask, Chunk, ChunkPos, Error, Registry, Result};

/// Sparse voxels with a registry of their own. Every cell starts as air.
///
/// ```
/// use adit_world::{Block, Model, glam::ivec3};
///
/// let mut model = Model::new();
/// let red = model.register(Block::colored([255, 0, 0]))?;
/// model.set(ivec3(-3, 0, 900), red)?;
/// assert_eq!(model.cell_count(), 1);
/// # Ok::<(), adit_world::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Model {
    registry: Registry,
    chunks: BTreeMap<ChunkPos, Chunk>,
    frame: Option<CellBox>,
}

impl Model {
    /// An empty model that knows the built-in blocks.
    pub fn new() -> Self {
        Self::default()
    }

    /// An empty model whose ids mean what they do in `registry`.
    pub fn with_registry(registry: Registry) -> Self {
        Self { registry, ..Self::default() }
    }

    /// What its ids mean.
    pub fn registry(&self) -> &Registry {
        &self.registry
    }

    /// See [`Registry::register`].
    pub fn register(&mut self, block: Block) -> Result<BlockId> {
        self.registry.register(block)
    }

    /// The block at `cell`.
    pub fn get(&self, cell: IVec3) -> BlockId {
        self.chunk(ChunkPos::containing(cell)).map_or(AIR, |chunk| chunk.get(cell))
    }

    /// Sets one cell. An `id` that its registry lacks is refused when the model is pasted, not here.
    ///
    /// # Errors
    /// If the cell is outside [`CellBox::WORLD`], or the model would have more than
    /// [`CellBox::MAX_EDIT_CHUNKS`] chunks.
    pub fn set(&mut self, cell: IVec3, id: BlockId) -> Result<()> {
        check_cell(cell)?;
        let pos = ChunkPos::containing(cell);
        if let Some(chunk) = self.chunks.get_mut(&pos) {
            chunk.set(cell, id);
            return Ok(());
        }
        let mut chunk = Chunk::default();
        chunk.set(cell, id);
        self.set_chunk(pos, chunk)
    }

    /// Sets a whole chunk, which is far quicker than its cells one by one. Fails as [`set`](Self::set) does.
    pub fn set_chunk(&mut self, pos: ChunkPos, chunk: Chunk) -> Result<()> {
        pos.check_in_world()?;
        if chunk.as_uniform() == Some(AIR) {
            self.chunks.remove(&pos);
        } else {
            let count = self.chunks.len() + usize::from(!self.chunks.contains_key(&pos));
            Error::check_limit("chunks", count as u64, CellBox::MAX_EDIT_CHUNKS)?;
            self.chunks.insert(pos, chunk);
        }
        Ok(())
    }

    /// The chunk at `pos`. `None` is all air.
    pub fn chunk(&self, pos: ChunkPos) -> Option<&Chunk> {
        self.chunks.get(&pos)
    }

    /// The chunks that may hold something, in order.
    pub fn chunks(&self) -> impl ExactSizeIterator<Item = (ChunkPos, &Chunk)> {
        self.chunks.iter().map(|(pos, chunk)| (*pos, chunk))
    }

    /// The tight box around the cells that are not air. Reads the chunks at its edge.
    pub fn bounds(&self) -> Option<CellBox> {
        self.chunks().fold(None, |known: Option<CellBox>, (pos, chunk)| {
            if known.is_some_and(|known| known.union(pos.cells()) == known) {
                return known;
            }
            let own = filled(chunk).bounds().map(|cells| cells.moved(pos.origin()));
            known.into_iter().chain(own).reduce(CellBox::union)
        })
    }

    /// The box that it was copied from, air included; otherwise its [`bounds`](Self::bounds).
    /// Pasting turns this box and puts its lowest corner at the given cell.
    pub fn frame(&self) -> Option<CellBox> {
        self.frame.or_else(|| self.bounds())
    }

    /// Fixes the [`frame`](Self::frame). Cells outside it are not pasted.
    pub fn set_frame(&mut self, frame: CellBox) {
        self.frame = Some(frame);
    }

    /// How many cells are not air. Reads every chunk.
    pub fn cell_count(&self) -> u64 {
        self.chunks.values().map(|chunk| u64::from(filled(chunk).count())).sum()
    }
}

fn filled(chunk: &Chunk) -> CellMask {
    CellMask::differing(&chunk.to_cells(), &[AIR; CHUNK_VOLUME])
}
