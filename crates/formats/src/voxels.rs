//! The voxels that a writer reads.

use std::fmt;

use adit_world::{CellBox, Chunk, ChunkPos, Model, Registry, Terrain, TerrainKind, World};
use rayon::prelude::*;

use crate::{Error, Result};

/// Chunks that are read at a time.
pub(crate) const BATCH: usize = 256;

/// The most chunks of generated ground in one export, and the most columns of them to look through.
const MAX_GROUND_CHUNKS: u64 = 1 << 20;

/// Voxels to export: a [`Model`], or a box of a [`World`].
///
/// A world's chunks are read or generated a few at a time, and only where there is something. A box
/// that holds more than 2^20 chunks of generated ground is refused.
#[derive(Clone, Copy)]
pub struct Voxels<'a> {
    source: Source<'a>,
    progress: &'a (dyn Fn(f64) + Sync),
}

#[derive(Clone, Copy)]
enum Source<'a> {
    Model(&'a Model),
    World(&'a World, CellBox),
}

impl<'a> From<&'a Model> for Voxels<'a> {
    fn from(model: &'a Model) -> Self {
        Self { source: Source::Model(model), progress: &|_| () }
    }
}

impl<'a> Voxels<'a> {
    /// What `world` shows in `cells`. All outside counts as air.
    pub fn in_box(world: &'a World, cells: CellBox) -> Self {
        Self { source: Source::World(world, cells), progress: &|_| () }
    }

    /// Has a writer call `progress` now and then with the part that it has done, from 0 to 1.
    #[must_use]
    pub fn with_progress(self, progress: &'a (dyn Fn(f64) + Sync)) -> Self {
        Self { progress, ..self }
    }

    pub(crate) fn registry(&self) -> &'a Registry {
        match self.source {
            Source::Model(model) => model.registry(),
            Source::World(world, _) => world.registry(),
        }
    }

    /// The chunks that may hold something, in order.
    pub(crate) fn positions(&self) -> Result<Vec<ChunkPos>> {
        match self.source {
            Source::Model(model) => Ok(model.chunks().map(|(pos, _)| pos).collect()),
            Source::World(world, cells) => {
                let mut positions = ground_chunks(world.terrain(), cells)?;
                positions.extend(world.touched_chunks(cells));
                positions.sort_unstable();
                positions.dedup();
                Ok(positions)
            }
        }
    }

    pub(crate) fn chunks(&self, positions: &[ChunkPos]) -> Result<Vec<Chunk>> {
        let chunk = |&pos| match self.source {
            Source::Model(model) => Ok(model.chunk(pos).cloned().unwrap_or_default()),
            Source::World(world, cells) => Ok(world.chunk_within(pos, cells)?),
        };
        positions.par_iter().map(chunk).collect()
    }

    pub(crate) fn report(&self, done: usize, total: usize) {
        (self.progress)(done as f64 / total as f64);
    }
}

impl fmt::Debug for Voxels<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Voxels");
        match self.source {
            Source::Model(model) => fields.field("chunks", &model.chunks().len()),
            Source::World(world, cells) => fields.field("world", world).field("cells", &cells),
        }
        .finish_non_exhaustive()
    }
}

/// The chunks in `cells` that the terrain may put something into.
fn ground_chunks(terrain: &Terrain, cells: CellBox) -> Result<Vec<ChunkPos>> {
    let Some(cells) = cells.intersection(CellBox::WORLD) else { return Ok(Vec::new()) };
    let (min, max) = (cells.min(), cells.max());
    // The box's part of a column, up to the ground.
    let column = |bottom: ChunkPos| {
        let (_, top) = terrain.height_range(bottom.x, bottom.z).filter(|&(_, top)| top >= min.y)?;
        Some(CellBox::new(bottom.origin(), bottom.origin().with_y(top.min(max.y))))
    };
    let is_level = matches!(terrain.kind(), TerrainKind::Empty | TerrainKind::Flat);
    if is_level && column(ChunkPos::containing(min)).is_none() {
        return Ok(Vec::new());
    }
    let check = |count: u64| Error::check_limit("chunks of ground in the box", count, MAX_GROUND_CHUNKS);
    let floor = CellBox::new(min, max.with_y(min.y));
    check(floor.chunk_count())?;
    let columns: Vec<_> = floor.chunks().collect::<Vec<_>>().into_par_iter().filter_map(column).collect();
    check(columns.iter().map(|column| column.chunk_count()).sum())?;
    Ok(columns.into_iter().flat_map(CellBox::chunks).collect())
}
