//! Reading boxes of cells.

use std::collections::{BTreeMap, BTreeSet};

use imbl::OrdMap;

use super::{World, map_chunks};
use crate::blocks::AIR;
use crate::{BlockId, CHUNK_VOLUME, CellBox, Chunk, ChunkPos, Model, Region, Result};

impl World {
    /// How many cells of `region` hold each block, air included.
    pub fn count(&self, region: &Region) -> Result<BTreeMap<BlockId, u64>> {
        let chunks: Vec<_> =
            region.bounds().chunks().filter_map(|pos| Some((pos, region.part_of(pos)?))).collect();
        let mut totals = BTreeMap::new();
        // In batches, as a chunk may hold thousands of kinds.
        for batch in chunks.chunks(1024) {
            let counts =
                map_chunks(batch, |&(pos, part)| Ok(count_in(&self.chunk(pos)?, region, pos, part)))?;
            counts.into_iter().flatten().for_each(|(id, count)| *totals.entry(id).or_default() += count);
        }
        Ok(totals)
    }

    /// A model of the box, at the same coordinates and with the box as its frame.
    /// Fails as [`CellBox::check_editable`] does.
    pub fn copy(&self, cells: CellBox) -> Result<Model> {
        cells.check_editable()?;
        let mut model = Model::with_registry(self.registry.clone());
        model.set_frame(cells);
        let chunks: Vec<_> = cells.chunks().collect();
        for (pos, chunk) in map_chunks(&chunks, |&pos| Ok((pos, self.chunk_within(pos, cells)?)))? {
            model.set_chunk(pos, chunk)?;
        }
        Ok(model)
    }

    /// The chunk at `pos` as it shows, with air in place of every cell outside `cells`.
    pub fn chunk_within(&self, pos: ChunkPos, cells: CellBox) -> Result<Chunk> {
        if !cells.touches_chunk(pos) {
            return Ok(Chunk::default());
        }
        let chunk = self.chunk(pos)?;
        let cut = cells.intersection(pos.cells()).filter(|part| *part != pos.cells());
        let Some(part) = cut.filter(|_| chunk.as_uniform() != Some(AIR)) else { return Ok(chunk) };
        let (all, mut kept) = (chunk.to_cells(), [AIR; CHUNK_VOLUME]);
        for span in Region::cuboid(part)?.spans(part) {
            kept[span.clone()].copy_from_slice(&all[span]);
        }
        Ok(Chunk::from_cells(&kept))
    }

    /// The chunks in `cells` that are edited or carved, in order. All others are as generated.
    /// The cost follows their number, not the size of the box.
    pub fn touched_chunks(&self, cells: CellBox) -> Vec<ChunkPos> {
        let mut touched: BTreeSet<_> = self.carving.chunks_within(cells).collect();
        collect_within(&self.edited, cells, &mut touched);
        touched.into_iter().collect()
    }

    /// Whether the chunk is edited or carved.
    pub fn is_touched(&self, pos: ChunkPos) -> bool {
        self.edited.contains_key(&pos) || self.carved_cells(pos).is_some()
    }
}

fn count_in(chunk: &Chunk, region: &Region, pos: ChunkPos, part: CellBox) -> BTreeMap<BlockId, u64> {
    let mut counts = BTreeMap::new();
    match chunk.as_uniform() {
        Some(id) if region.covers(pos) => drop(counts.insert(id, CHUNK_VOLUME as u64)),
        Some(id) => drop(counts.insert(id, region.spans(part).map(|span| span.count() as u64).sum())),
        None => {
            let cells = chunk.to_cells();
            for run in region.spans(part).flat_map(|span| cells[span].chunk_by(|a, b| a == b)) {
                *counts.entry(run[0]).or_default() += run.len() as u64;
            }
        }
    }
    counts.retain(|_, count| *count > 0);
    counts
}

/// Walks the keys in order, and jumps over each stretch that lies outside the box.
pub(super) fn collect_within<T>(map: &OrdMap<ChunkPos, T>, cells: CellBox, found: &mut BTreeSet<ChunkPos>) {
    let (low, high) = (ChunkPos::containing(cells.min()), ChunkPos::containing(cells.max()));
    let mut next = low;
    while let Some((&pos, _)) = map.range(next..).next().filter(|(pos, _)| pos.x <= high.x) {
        next = if pos.z < low.z {
            ChunkPos { x: pos.x, ..low }
        } else if pos.z > high.z {
            ChunkPos { x: pos.x + 1, ..low }
        } else {
            found.extend(
                map.range(ChunkPos { y: low.y, ..pos }..=ChunkPos { y: high.y, ..pos }).map(|(pos, _)| *pos),
            );
            ChunkPos { x: pos.x, z: pos.z + 1, y: low.y }
        };
    }
}
