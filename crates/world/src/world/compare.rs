//! How a world differs from its generated terrain.

use super::edit::differences;
use super::{World, map_chunks};
use crate::block_id::NO_BLOCK;
use crate::{CellBox, ChunkPos, Result};

impl World {
    /// The tight box around every cell that was built, dug or put into a carved cell.
    /// Reads every edited chunk.
    pub fn edit_bounds(&self) -> Result<Option<CellBox>> {
        let boxes = map_chunks(&self.edited_chunks(), |&pos| {
            let (own, generated) = (self.layers(pos)?, self.generated(pos));
            let layers = [(own.base, generated.base), (own.overlay, generated.overlay)];
            Ok(layers.map(|(own, generated)| differences(pos, &own, &generated).map(|(_, cells)| cells)))
        })?;
        Ok(boxes.into_iter().flatten().flatten().reduce(CellBox::union))
    }

    /// A hash of how the blocks differ from the terrain, taken over their names, so that worlds
    /// with the same contents agree however they came by them. Reads every edited chunk.
    /// It is for comparing, not for keeping: another release may hash otherwise.
    pub fn content_hash(&self) -> Result<u64> {
        let mut names = vec![0; 1 << 16];
        for (id, block) in self.registry.iter() {
            names[usize::from(id)] =
                block.name().bytes().fold(u64::from(block.state()) + 1, |h, b| mix(h, b.into()));
        }
        let hashes = map_chunks(&self.edited_chunks(), |&pos| {
            let Some(own) = self.layers(pos)?.difference(&self.generated(pos)) else { return Ok(0) };
            let mut hash = [pos.x, pos.y, pos.z].into_iter().fold(1, |hash, axis| mix(hash, axis as u64));
            for layer in [own.base, own.overlay] {
                for run in layer.to_cells().chunk_by(|a, b| a == b) {
                    let name = if run[0] == NO_BLOCK { 0 } else { names[usize::from(run[0])] };
                    hash = mix(mix(hash, name), run.len() as u64);
                }
            }
            Ok(hash)
        })?;
        Ok(hashes.into_iter().fold(0, u64::wrapping_add))
    }

    fn edited_chunks(&self) -> Vec<ChunkPos> {
        self.edited.keys().copied().collect()
    }
}

fn mix(hash: u64, value: u64) -> u64 {
    let product = (hash.rotate_left(23) ^ value).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    product ^ product >> 32
}
