//! A first pass over voxels, for formats that state their size before their cells.

use std::collections::BTreeMap;

use adit_world::blocks::AIR;
use adit_world::{BlockId, CellBox, ChunkPos};

use crate::voxels::BATCH;
use crate::{Error, Result, Voxels};

pub(crate) struct Census {
    /// The tight box around all that is not air.
    pub(crate) bounds: CellBox,
    pub(crate) chunks: Vec<Filled>,
    /// The number of cells of each block but air.
    pub(crate) blocks: BTreeMap<BlockId, u64>,
}

/// A chunk that is not all air.
pub(crate) struct Filled {
    pub(crate) pos: ChunkPos,
    pub(crate) bounds: CellBox,
    pub(crate) cells: u32,
}

impl Voxels<'_> {
    /// The first half of the work. Refuses voxels that are all air, or more than an import could place again.
    pub(crate) fn census(&self) -> Result<Census> {
        let positions = self.positions()?;
        let (mut chunks, mut counts, mut total) = (Vec::new(), vec![0; 1 << 16], 0);
        for (index, batch) in positions.chunks(BATCH).enumerate() {
            for (&pos, chunk) in batch.iter().zip(self.chunks(batch)?) {
                let filled = chunk.mask(|block| block != AIR);
                let Some(bounds) = filled.bounds() else { continue };
                let cells = chunk.to_cells();
                cells.chunk_by(|a, b| a == b).for_each(|run| counts[usize::from(run[0])] += run.len() as u64);
                chunks.push(Filled { pos, bounds: bounds.moved(pos.origin()), cells: filled.count() });
                total += u64::from(filled.count());
            }
            Error::check_limit("cells", total, CellBox::MAX_EDIT_CELLS)?;
            self.report(index * BATCH + batch.len(), 2 * positions.len());
        }
        let bounds = chunks.iter().map(|filled| filled.bounds).reduce(CellBox::union);
        let bounds = bounds.ok_or_else(|| Error::unusable("there is nothing but air to export"))?;
        let blocks =
            (0..=BlockId::MAX).zip(counts).filter(|&(block, cells)| block != AIR && cells > 0).collect();
        Ok(Census { bounds, chunks, blocks })
    }

    pub(crate) fn report_after_census(&self, done: usize, total: usize) {
        self.report(total + done, 2 * total);
    }
}
