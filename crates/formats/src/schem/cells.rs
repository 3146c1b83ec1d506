//! Puts a schematic's blocks into a model, whichever format they come from.

use std::collections::BTreeMap;

use adit_world::blocks::AIR;
use adit_world::{BlockId, CHUNK_SIZE, CHUNK_VOLUME, CellBox, Chunk, ChunkPos, Model, cell_index};
use glam::{IVec3, ivec3};

use super::{MAX_CELLS, malformed};
use crate::{Error, Result};

/// The cells of a schematic with this width, height and length.
pub(super) fn cells_of(sides: [Option<i32>; 3]) -> Result<CellBox> {
    let [Some(width), Some(height), Some(length)] = sides else {
        return Err(malformed("it lacks a Width, a Height or a Length"));
    };
    // The sides are unsigned, but NBT has only signed shorts.
    let size = ivec3(width, height, length).map(|side| if side < 0 { side & 0xffff } else { side });
    let volume = size.to_array().into_iter().fold(1_u64, |volume, side| volume.saturating_mul(side as u64));
    Error::check_limit("cells", volume, MAX_CELLS)?;
    Error::check_limit("cells along one side", size.max_element(), u16::MAX.into())?;
    if volume == 0 {
        return Err(Error::unusable("the schematic has no blocks"));
    }
    Ok(CellBox::new(IVec3::ZERO, size - 1))
}

/// Puts in the blocks that `next` gives for `cells`, along x, then z, then y. Air leaves a cell as it is.
///
/// Works through one layer of chunks at a time, keeping only the rows that hold something.
pub(super) fn fill(
    model: &mut Model,
    cells: CellBox,
    mut next: impl FnMut(&mut Model) -> Result<BlockId>,
) -> Result<()> {
    let (min, max) = (cells.min(), cells.max());
    let first_chunk = ChunkPos::containing(min).origin();
    for bottom in (first_chunk.y..=max.y).step_by(CHUNK_SIZE as usize) {
        let layer =
            CellBox::new(min.with_y(min.y.max(bottom)), max.with_y(max.y.min(bottom + CHUNK_SIZE - 1)));
        let mut runs: BTreeMap<ChunkPos, Vec<Run>> = BTreeMap::new();
        for row in layer.rows() {
            for start in (first_chunk.x..=max.x).step_by(CHUNK_SIZE as usize) {
                let mut run = Run { start: cell_index(row.with_x(start)) as u16, blocks: [AIR; 32] };
                for x in min.x.max(start)..=max.x.min(start + CHUNK_SIZE - 1) {
                    run.blocks[(x - start) as usize] = next(model)?;
                }
                if run.blocks != [AIR; 32] {
                    runs.entry(ChunkPos::containing(row.with_x(start))).or_default().push(run);
                }
            }
        }
        for (pos, runs) in runs {
            let mut unpacked = [AIR; CHUNK_VOLUME];
            if let Some(chunk) = model.chunk(pos) {
                unpacked.copy_from_slice(&chunk.to_cells()[..]);
            }
            for run in runs {
                for (cell, block) in unpacked[usize::from(run.start)..].iter_mut().zip(run.blocks) {
                    if block != AIR {
                        *cell = block;
                    }
                }
            }
            model.set_chunk(pos, Chunk::from_cells(&unpacked))?;
        }
    }
    Ok(())
}

/// One row of a chunk.
struct Run {
    start: u16,
    blocks: [BlockId; CHUNK_SIZE as usize],
}

/// The id for a name in a file of this `DataVersion`.
pub(super) fn register(model: &mut Model, name: &str, version: u32) -> Result<BlockId> {
    let Some(block) = super::block(name) else { return Ok(AIR) };
    Ok(model.register(block.with_source_version(version))?)
}
