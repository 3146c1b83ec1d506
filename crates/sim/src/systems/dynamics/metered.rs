//! Reading and writing cells for a user's system, within a budget.

use adit_world::glam::IVec3;
use adit_world::{Block, BlockId, CellBox, ChunkPos, World, blocks};

use super::cells::Cells;
use super::wakes::Wakes;

/// What it writes wakes what lies near, and is never undone.
pub(crate) struct MeteredCells<'a> {
    pub(super) cells: Cells<'a>,
    pub(super) wakes: &'a mut Wakes,
    pub(super) budget: u64,
}

impl MeteredCells<'_> {
    pub fn world(&self) -> &World {
        self.cells.world()
    }

    pub fn get(&mut self, cell: IVec3) -> Option<BlockId> {
        (self.cells.work < self.budget).then(|| self.cells.get(cell))?
    }

    /// The cell must be in the world, and the block registered.
    pub fn set(&mut self, cell: IVec3, block: BlockId) -> Option<BlockId> {
        let before = self.get(cell)?;
        if before != block {
            self.cells.set(cell, block);
            self.cells.leave_unrecorded();
            self.wakes.wake_around(cell.into());
        }
        Some(before)
    }

    /// Pays for reading these cells. False if some of them cannot be read now.
    pub fn prepare(&mut self, cells: CellBox) -> bool {
        self.cells.work = self.cells.work.saturating_add(cells.volume().min(self.budget));
        self.cells.work <= self.budget && cells.chunks().all(|pos| self.cells.get(pos.origin()).is_some())
    }

    /// What is not loaded, or outside the world, is stone.
    pub fn block_or_stone(&self, cell: IVec3) -> &Block {
        let chunk = self.world().loaded(ChunkPos::containing(cell)).filter(|_| CellBox::WORLD.contains(cell));
        self.world().registry().block(chunk.map_or(blocks::STONE, |chunk| chunk.get(cell)))
    }
}

impl Drop for MeteredCells<'_> {
    fn drop(&mut self) {
        self.wakes.wait_for_all(std::mem::take(&mut self.cells.missed));
    }
}
