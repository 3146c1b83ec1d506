//! The endless grid of blocks: generated terrain, edits over it, and carving over both.

mod carving;
mod chunk_map;
mod codec;
mod compare;
mod edit;
mod layers;
mod loading;
mod paste;
mod raycast;
mod read;
mod shaped_ways;
mod ways;

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use glam::IVec3;
use imbl::OrdMap;
use rayon::prelude::*;

pub use edit::Patch;
pub use loading::PreparedChunk;
pub use paste::Placement;
pub use raycast::RayHit;

use self::carving::Carving;
use self::chunk_map::ChunkMap;
pub(crate) use self::codec::Compressed;
pub(crate) use self::layers::Layers;
use self::ways::Barriers;
use crate::block_id::NO_BLOCK;
use crate::blocks::AIR;
use crate::limits::check_cell;
use crate::{
    Block, BlockId, CellBox, CellMask, Chunk, ChunkPos, Definition, Error, Form, Redefinition, Registry,
    Result, Terrain,
};

/// A voxel world. Every method reaches every cell: a chunk that is not loaded is generated or
/// read for the occasion, so loading only makes things quick.
///
/// Cloning is O(1) and gives a snapshot, for another thread or to go back to. One exception: an
/// edited chunk that a snapshot has not loaded is read from the world file as it is at that moment.
#[derive(Clone)]
pub struct World {
    registry: Registry,
    terrain: Terrain,
    /// Where a chunk is in both, this is right and `edited` may be behind.
    loaded: ChunkMap<Loaded>,
    edited: OrdMap<ChunkPos, Edit>,
    carving: Carving,
    barriers: Barriers,
    /// Edited chunks that the world file lacks, each with the stamp of its last edit.
    unsaved: OrdMap<ChunkPos, Stamp>,
    changes: OrdMap<ChunkPos, CellBox>,
    file: Option<Arc<dyn SavedChunks>>,
}

/// Where a world finds the chunks that it has saved.
pub(crate) trait SavedChunks: Send + Sync {
    /// `None` if the chunk is as generated.
    fn read(&self, pos: ChunkPos) -> Result<Option<Compressed>>;
}

#[derive(Clone, Debug)]
struct Loaded {
    layers: Layers,
    /// What shows, unless that is just the base.
    composed: Option<Chunk>,
}

#[derive(Clone, Debug)]
struct Edit {
    stamp: Stamp,
    /// `None` if it is loaded or in the world file.
    cold: Option<Compressed>,
}

/// Tells one state of a chunk from every other, also across snapshots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Stamp(u64);

impl World {
    /// An untouched world, held in memory only.
    pub fn new(terrain: Terrain) -> Self {
        Self {
            registry: terrain.registry(),
            terrain,
            loaded: ChunkMap::default(),
            edited: OrdMap::new(),
            carving: Carving::default(),
            barriers: Barriers::default(),
            unsaved: OrdMap::new(),
            changes: OrdMap::new(),
            file: None,
        }
    }

    /// What its block ids mean.
    #[inline]
    pub fn registry(&self) -> &Registry {
        &self.registry
    }

    /// See [`Registry::register`].
    pub fn register(&mut self, block: Block) -> Result<BlockId> {
        self.registry.register(block)
    }

    /// See [`Registry::resolve`].
    pub fn resolve(&mut self, name: &str) -> Result<BlockId> {
        self.registry.resolve(name)
    }

    /// See [`Registry::redefine`]. The blocks of a terrain's generator cannot be replaced either.
    pub fn redefine(&mut self, block: Block) -> Result<BlockId> {
        if self.terrain.registry().find(block.name()).is_ok() {
            return Err(Error::Invalid(format!("the block {:?} is built in", block.name())));
        }
        self.registry.redefine(block)
    }

    /// See [`Registry::define`]. The own blocks of a terrain's generator cannot be changed.
    pub fn define(&mut self, definitions: &[Definition]) -> Result<Redefinition> {
        let fixed = self.terrain.registry();
        for name in definitions.iter().map(|definition| &definition.name) {
            if fixed.find(name).is_ok_and(|id| fixed.block(id).built_in().is_none()) {
                return Err(Error::Invalid(format!("the block {name:?} belongs to the world's terrain")));
            }
        }
        self.registry.define(definitions)
    }

    /// See [`Registry::restore`].
    pub fn restore_definitions(&mut self, earlier: &Redefinition) -> Redefinition {
        self.registry.restore(earlier)
    }

    /// The form of the block in `cell`, among its neighbours. Fails as [`get`](Self::get) does.
    pub fn form(&self, cell: IVec3) -> Result<Form> {
        Ok(self.form_of(self.registry.block(self.get(cell)?), cell))
    }

    /// The form that `block` has in `cell`. A neighbour that cannot be read is air.
    pub fn form_of(&self, block: &Block, cell: IVec3) -> Form {
        block.form(|step| self.registry.block(self.get(cell + step).unwrap_or(AIR)))
    }

    /// What fills it where nothing was edited.
    pub fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    /// The chunk at `pos` as it shows, if it is loaded. Not loaded does not mean air.
    #[inline]
    pub fn loaded(&self, pos: ChunkPos) -> Option<&Chunk> {
        self.loaded.get(&pos).map(Loaded::visible)
    }

    /// The chunk at `pos` as it shows, without keeping it loaded. Outside the world all is air.
    ///
    /// # Errors
    /// If its saved record is damaged or cannot be read. So it is for every method that reads cells.
    pub fn chunk(&self, pos: ChunkPos) -> Result<Chunk> {
        match self.loaded(pos) {
            Some(chunk) => Ok(chunk.clone()),
            None => Ok(self.layers(pos)?.visible(self.carved_cells(pos))),
        }
    }

    /// The chunk at `pos` as it would show if nothing were carved and nothing put into carved cells.
    pub fn uncarved(&self, pos: ChunkPos) -> Result<Chunk> {
        Ok(self.layers(pos)?.base)
    }

    /// The block at `cell`. For many cells of a chunk, [`load`](Self::load) it first.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] outside [`CellBox::WORLD`], and those of [`chunk`](Self::chunk).
    pub fn get(&self, cell: IVec3) -> Result<BlockId> {
        check_cell(cell)?;
        let pos = ChunkPos::containing(cell);
        self.loaded(pos).map_or_else(|| Ok(self.chunk(pos)?.get(cell)), |chunk| Ok(chunk.get(cell)))
    }

    /// Sets one block, loading its chunk, and gives the block that was there.
    ///
    /// # Errors
    /// [`Error::UnknownBlock`] if `id` is not registered, and those of [`get`](Self::get).
    pub fn set(&mut self, cell: IVec3, id: BlockId) -> Result<BlockId> {
        check_cell(cell)?;
        self.check_block(id)?;
        let pos = ChunkPos::containing(cell);
        let before = self.load(pos)?.get(cell);
        if before == id {
            return Ok(before);
        }
        if let Some(Loaded { layers, composed }) = self.loaded.get_mut(&pos) {
            let is_carved = || self.carving.cells(pos).is_some_and(|carved| carved.contains(cell));
            if composed.is_some() && is_carved() {
                layers.overlay.set(cell, id);
            } else {
                layers.base.set(cell, id);
                layers.overlay.set(cell, AIR);
            }
            if let Some(composed) = composed {
                composed.set(cell, id);
            }
        }
        self.note_edit(pos);
        self.note_change(pos, cell.into());
        Ok(before)
    }

    /// Where blocks have changed since [`take_changes`](Self::take_changes): a box for each chunk, in order.
    pub fn changes(&self) -> Vec<CellBox> {
        self.changes.values().copied().collect()
    }

    /// Gives the [`changes`](Self::changes) and forgets them.
    pub fn take_changes(&mut self) -> Vec<CellBox> {
        let changes = self.changes();
        self.changes.clear();
        changes
    }

    pub(crate) fn layers(&self, pos: ChunkPos) -> Result<Layers> {
        if let Some(loaded) = self.loaded.get(&pos) {
            return Ok(loaded.layers.clone());
        }
        let record = match (self.edited.get(&pos), &self.file) {
            (Some(Edit { cold: Some(record), .. }), _) => Some(record.clone()),
            (Some(_), Some(file)) => file.read(pos)?,
            _ => None,
        };
        let damaged = |cause: &str| Error::DamagedChunk { chunk: pos, cause: cause.to_owned() };
        let Some(record) = record else { return Ok(self.generated(pos)) };
        let layers = record.expand().map_err(damaged)?;
        if [&layers.base, &layers.overlay].iter().any(|layer| layer.may_contain(|id| id == NO_BLOCK)) {
            return Err(damaged("it holds the id 65535, which no block has"));
        }
        Ok(layers)
    }

    pub(crate) fn generated(&self, pos: ChunkPos) -> Layers {
        Layers::bare(if pos.is_in_world() { self.terrain.generate(pos) } else { Chunk::default() })
    }

    fn check_block(&self, id: BlockId) -> Result<()> {
        let unknown = || Error::UnknownBlock { name: id.to_string(), suggestion: None };
        self.registry.get(id).map(drop).ok_or_else(unknown)
    }

    /// For a chunk whose loaded layers were just written.
    fn note_edit(&mut self, pos: ChunkPos) {
        let stamp = Stamp::new();
        if self.unsaved.insert(pos, stamp).is_none() {
            self.edited.insert(pos, Edit { stamp, cold: None });
        }
    }

    fn note_change(&mut self, pos: ChunkPos, cells: CellBox) {
        self.changes.entry(pos).and_modify(|known| *known = known.union(cells)).or_insert(cells);
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (loaded, edited) = (self.loaded.len(), self.edited.len());
        f.debug_struct("World").field("loaded", &loaded).field("edited", &edited).finish_non_exhaustive()
    }
}

impl Loaded {
    fn new(layers: Layers, carved: Option<&CellMask>) -> Self {
        Self { composed: (!layers.is_plain(carved)).then(|| layers.visible(carved)), layers }
    }

    #[inline]
    fn visible(&self) -> &Chunk {
        self.composed.as_ref().unwrap_or(&self.layers.base)
    }
}

impl Stamp {
    fn new() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// Runs `work` on each item and keeps the order. A few items stay on this thread, where an edit
/// does not queue behind background jobs.
pub(crate) fn map_chunks<I: Sync, T: Send>(
    items: &[I],
    work: impl Fn(&I) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    if items.len() <= 27 { items.iter().map(work).collect() } else { items.par_iter().map(&work).collect() }
}
