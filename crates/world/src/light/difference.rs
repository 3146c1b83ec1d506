//! Finds the cells that stop or give light differently after an edit.

use glam::IVec3;

use super::heights::bits;
use crate::{BlockId, CellBox, CellMask, Chunk, ChunkPos, Traffic, World};

/// The most cells that are followed one by one.
const MAX_CELLS: usize = 256;
/// In a box up to this large, reading each cell is quicker than making masks of the chunk.
const MAX_READ_CELLS: u64 = 64;

/// Where an edit matters to light. Water that runs, or a brick in place of a stone, does not.
pub(super) struct Difference {
    /// Round all such cells, each in one chunk.
    pub boxes: Vec<CellBox>,
    /// The cells themselves, unless there are many.
    pub cells: Option<Vec<IVec3>>,
}

impl Difference {
    /// Each of the `changed` boxes lies in one chunk.
    pub fn between(old: &World, new: &World, changed: &[CellBox]) -> Self {
        let mut difference = Self { boxes: Vec::new(), cells: Some(Vec::new()) };
        let stops = |id: BlockId| Traffic::Light.is_stopped_by(new.registry().block(id));
        let emission = |id: BlockId| new.registry().block(id).emission();
        for &cells in changed {
            let pos = ChunkPos::containing(cells.min());
            let (Some(before), Some(after)) = (old.loaded(pos), new.loaded(pos)) else {
                difference.add(cells, cells.cells());
                continue;
            };
            if cells.volume() <= MAX_READ_CELLS {
                for cell in cells.cells() {
                    let (before, after) = (before.get(cell), after.get(cell));
                    if stops(before) != stops(after) || emission(before) != emission(after) {
                        difference.add(cell.into(), [cell]);
                    }
                }
                continue;
            }
            let mut differing = flipped(before, after, stops);
            if [before, after].iter().any(|chunk| chunk.may_contain(|id| emission(id) > 0)) {
                for bit in [1, 2, 4, 8] {
                    differing.union_with(&flipped(before, after, |id| emission(id) & bit != 0));
                }
            }
            if let Some(bounds) = differing.bounds() {
                let rows = pos.cells().rows().zip(differing.rows());
                let cells =
                    rows.flat_map(|(first, &row)| bits(row).map(move |x| first + IVec3::X * x as i32));
                difference.add(bounds.moved(pos.origin()), cells);
            }
        }
        difference
    }

    fn add(&mut self, bounds: CellBox, cells: impl IntoIterator<Item = IVec3>) {
        self.boxes.push(bounds);
        if let Some(listed) = &mut self.cells {
            listed.extend(cells.into_iter().take(MAX_CELLS + 1));
        }
        self.cells.take_if(|listed| listed.len() > MAX_CELLS);
    }
}

/// The cells whose block passes `test` in only one of the two.
fn flipped(before: &Chunk, after: &Chunk, test: impl Fn(BlockId) -> bool) -> CellMask {
    let mut mask = before.mask(&test);
    for (row, other) in mask.rows_mut().iter_mut().zip(after.mask(&test).rows()) {
        *row ^= other;
    }
    mask
}
