//! Edits of many cells, made a chunk at a time, and the patches that take them back.

use glam::IVec3;

use super::{Compressed, Edit, Layers, Loaded, Stamp, World, map_chunks};
use crate::blocks::AIR;
use crate::{BlockId, CHUNK_VOLUME, CellBox, Chunk, ChunkPos, Error, Region, Result, cell_index};

/// What an edit replaced, compressed. [`World::revert`] puts it back.
#[derive(Clone, Debug, Default)]
pub struct Patch {
    chunks: Vec<(ChunkPos, Compressed)>,
    changed: u64,
}

impl Patch {
    /// How many cells the edit gave another block.
    pub fn changed(&self) -> u64 {
        self.changed
    }

    /// The chunks that the edit changed.
    pub fn chunks(&self) -> impl ExactSizeIterator<Item = ChunkPos> {
        self.chunks.iter().map(|(pos, _)| *pos)
    }

    /// About how many bytes it holds on the heap.
    pub fn heap_bytes(&self) -> usize {
        const OVERHEAD: usize = size_of::<(ChunkPos, Compressed)>() + 32;
        self.chunks.iter().map(|(_, record)| record.0.len() + OVERHEAD).sum()
    }
}

/// One chunk's part of an edit, worked out but not yet in the world.
struct Rewrite {
    pos: ChunkPos,
    after: After,
    replaced: Compressed,
    changed: Option<(u64, CellBox)>,
}

enum After {
    Loaded(Loaded),
    /// A chunk that was not loaded stays so, or a large edit would take gigabytes.
    Cold(Compressed),
}

/// Whether a painter is known to use only registered ids. Checking reads a chunk's whole palette.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ids {
    Checked,
    Unchecked,
}

/// Each edit is all or nothing: after an error the world is as it was.
impl World {
    /// Sets every cell of `region` to `id`.
    ///
    /// # Errors
    /// [`Error::UnknownBlock`] if `id` is not registered, and those of [`chunk`](Self::chunk).
    pub fn fill(&mut self, region: &Region, id: BlockId) -> Result<Patch> {
        self.fill_where(region, id, |_| true)
    }

    /// Sets to `id` the cells of `region` whose block passes `test`. Fails as [`fill`](Self::fill) does.
    pub fn fill_where(
        &mut self,
        region: &Region,
        id: BlockId,
        test: impl Fn(BlockId) -> bool + Sync,
    ) -> Result<Patch> {
        self.check_block(id)?;
        let chunks: Vec<_> = region.bounds().chunks().filter(|&pos| region.part_of(pos).is_some()).collect();
        self.paint_chunks(&chunks, Ids::Checked, |pos, chunk| {
            if !chunk.may_contain(|old| old != id && test(old)) {
                return None;
            }
            if region.covers(pos) && !chunk.may_contain(|old| !test(old)) {
                return Some(Chunk::uniform(id));
            }
            let part = region.part_of(pos)?;
            if part.volume() == 1 {
                let mut chunk = test(chunk.get(part.min())).then(|| chunk.clone())?;
                chunk.set(part.min(), id);
                return Some(chunk);
            }
            let mut cells = chunk.to_cells();
            for span in region.spans(part) {
                cells[span].iter_mut().for_each(|cell| *cell = if test(*cell) { id } else { *cell });
            }
            Some(Chunk::from_cells(&cells))
        })
    }

    /// Replaces whole chunks, on several threads if there are many. `paint` is given each chunk as it
    /// shows, and returns it as it should show, or `None` to leave it. Name each chunk once.
    ///
    /// # Errors
    /// If a chunk is outside the world, there are more than [`CellBox::MAX_EDIT_CHUNKS`], or a painted id
    /// is not registered.
    pub fn repaint(
        &mut self,
        chunks: &[ChunkPos],
        paint: impl Fn(ChunkPos, &Chunk) -> Option<Chunk> + Sync,
    ) -> Result<Patch> {
        self.paint_chunks(chunks, Ids::Unchecked, paint)
    }

    /// As [`repaint`](Self::repaint), for the chunks as they are [uncarved](Self::uncarved): a tunnel stays
    /// open through what is painted, and what was put into it stays there.
    pub fn repaint_uncarved(
        &mut self,
        chunks: &[ChunkPos],
        paint: impl Fn(ChunkPos, &Chunk) -> Option<Chunk> + Sync,
    ) -> Result<Patch> {
        let rewrites = self.rewrite_chunks(chunks, |pos, before| {
            let Some(base) = paint(pos, &before.layers.base) else { return Ok(None) };
            self.check_painted(pos, &before.layers.base, &base)?;
            Ok(Some(Layers { base, overlay: before.layers.overlay.clone() }))
        })?;
        Ok(self.swap_in(rewrites))
    }

    fn paint_chunks(
        &mut self,
        chunks: &[ChunkPos],
        ids: Ids,
        paint: impl Fn(ChunkPos, &Chunk) -> Option<Chunk> + Sync,
    ) -> Result<Patch> {
        let rewrites = self.rewrite_chunks(chunks, |pos, before| {
            let Some(after) = paint(pos, before.visible()) else { return Ok(None) };
            if ids == Ids::Unchecked {
                self.check_painted(pos, before.visible(), &after)?;
            }
            Ok(Some(before.layers.repainted(self.carved_cells(pos), before.visible(), after)))
        })?;
        Ok(self.swap_in(rewrites))
    }

    fn rewrite_chunks(
        &self,
        chunks: &[ChunkPos],
        layers_after: impl Fn(ChunkPos, &Loaded) -> Result<Option<Layers>> + Sync,
    ) -> Result<Vec<Option<Rewrite>>> {
        Error::check_limit("chunks", chunks.len() as u64, CellBox::MAX_EDIT_CHUNKS)?;
        map_chunks(chunks, |&pos| {
            pos.check_in_world()?;
            let before = self.current(pos)?;
            Ok(layers_after(pos, &before)?.and_then(|after| self.rewrite(pos, &before, after)))
        })
    }

    fn check_painted(&self, pos: ChunkPos, before: &Chunk, after: &Chunk) -> Result<()> {
        if after.may_contain(|id| self.registry.get(id).is_none() && !before.may_contain(|old| old == id)) {
            return Err(Error::Invalid(format!(
                "chunk {pos} was painted with a block that is not registered"
            )));
        }
        Ok(())
    }

    /// Puts back the cells that an edit changed, and no others. Reverting the result redoes the edit.
    /// A patch holds block ids, so it is only for the world that made it, or a snapshot of that.
    pub fn revert(&mut self, patch: &Patch) -> Result<Patch> {
        let rewrites = map_chunks(&patch.chunks, |&(pos, ref replaced)| {
            let before = self.current(pos)?;
            let replaced =
                replaced.expand().map_err(|cause| Error::DamagedChunk { chunk: pos, cause: cause.into() })?;
            Ok(self.rewrite(pos, &before, before.layers.patched(&replaced)))
        })?;
        Ok(self.swap_in(rewrites))
    }

    /// Takes away the blocks that pass `test` from over ground that is carved no longer, so that it shows
    /// again, and says what they were. Each box lies in a chunk of its own, as those of
    /// [`changes`](Self::changes) do.
    pub fn uncover(
        &mut self,
        boxes: &[CellBox],
        test: impl Fn(BlockId) -> bool + Sync,
    ) -> Result<(Patch, Vec<(IVec3, BlockId)>)> {
        let is_taken = |id| id != AIR && test(id);
        let outcomes = map_chunks(boxes, |cells| {
            let pos = ChunkPos::containing(cells.min());
            // A damaged chunk is never written, so it cannot stop a laneway from being moved.
            let layers = self.edited.contains_key(&pos).then(|| self.layers(pos).ok()).flatten();
            let Some(layers) = layers.filter(|layers| layers.overlay.may_contain(is_taken)) else {
                return Ok((None, Vec::new()));
            };
            let (carved, mut overlay) = (self.carved_cells(pos), layers.overlay.to_cells());
            let mut taken = Vec::new();
            for cell in cells.cells().filter(|&cell| !carved.is_some_and(|mask| mask.contains(cell))) {
                let block = &mut overlay[cell_index(cell)];
                if is_taken(*block) {
                    taken.push((cell, std::mem::replace(block, AIR)));
                }
            }
            let after = Layers { base: layers.base.clone(), overlay: Chunk::from_cells(&overlay) };
            Ok((self.rewrite(pos, &Loaded::new(layers, carved), after), taken))
        })?;
        let (rewrites, taken): (_, Vec<_>) = outcomes.into_iter().unzip();
        Ok((self.swap_in(rewrites), taken.concat()))
    }

    fn current(&self, pos: ChunkPos) -> Result<Loaded> {
        match self.loaded.get(&pos) {
            Some(loaded) => Ok(loaded.clone()),
            None => Ok(Loaded::new(self.layers(pos)?, self.carved_cells(pos))),
        }
    }

    fn rewrite(&self, pos: ChunkPos, before: &Loaded, after: Layers) -> Option<Rewrite> {
        let replaced = Compressed::new(&before.layers.difference(&after)?);
        let after = Loaded::new(after, self.carved_cells(pos));
        let changed = differences(pos, before.visible(), after.visible());
        let is_loaded = self.loaded.contains_key(&pos);
        let after =
            if is_loaded { After::Loaded(after) } else { After::Cold(Compressed::new(&after.layers)) };
        Some(Rewrite { pos, after, replaced, changed })
    }

    fn swap_in(&mut self, rewrites: Vec<Option<Rewrite>>) -> Patch {
        let mut patch = Patch::default();
        for Rewrite { pos, after, replaced, changed } in rewrites.into_iter().flatten() {
            self.note_edit(pos);
            match after {
                After::Loaded(loaded) => drop(self.loaded.insert(pos, loaded)),
                After::Cold(record) => {
                    drop(self.edited.insert(pos, Edit { stamp: Stamp::new(), cold: Some(record) }))
                }
            }
            if let Some((count, cells)) = changed {
                patch.changed += count;
                self.note_change(pos, cells);
            }
            patch.chunks.push((pos, replaced));
        }
        patch.chunks.shrink_to_fit();
        patch
    }
}

/// How many cells differ between two states of the chunk at `pos`, and the box around them.
pub(super) fn differences(pos: ChunkPos, a: &Chunk, b: &Chunk) -> Option<(u64, CellBox)> {
    if let (Some(a), Some(b)) = (a.as_uniform(), b.as_uniform()) {
        return (a != b).then_some((CHUNK_VOLUME as u64, pos.cells()));
    }
    let differing = a.differing(b);
    Some((differing.count().into(), differing.bounds()?.moved(pos.origin())))
}
