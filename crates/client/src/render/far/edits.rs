//! Shows edits in coarse chunks.
//!
//! A majority vote would lose every wall and roof, so a coarse cell takes a block as soon as half a
//! sheet of it was built there. Cells in which little changed keep the coarse terrain, so that an
//! edited chunk does not stand out from its neighbours.

use adit_world::blocks::{AIR, SEA};
use adit_world::{BlockId, CHUNK_SIZE, CHUNK_VOLUME, Chunk, ChunkPos, Registry, Shape, World, cell_index};
use glam::IVec3;

use crate::render::looks::is_bulky;

/// At this level a cell is as large as one of the world's chunks.
const CHUNK_LEVEL: u32 = CHUNK_SIZE.ilog2();

/// What the metre cells within one coarse cell hold.
#[derive(Clone, Copy, Default)]
struct Tally {
    solid: u32,
    liquid: u32,
    changed: u32,
    /// Changed, and solid now.
    built: u32,
    /// The highest of those built: what one sees from above.
    top: BlockId,
}

impl Tally {
    fn add(&mut self, block: BlockId, shape: Shape, count: u32, is_changed: bool) {
        self.solid += count * u32::from(is_bulky(shape));
        self.liquid += count * u32::from(shape == Shape::Liquid);
        self.changed += count * u32::from(is_changed);
        if is_changed && is_bulky(shape) {
            self.built += count;
            self.top = block;
        }
    }

    /// The block of a cell `side` metres wide, or `None` to keep the terrain's.
    fn block(&self, side: u32) -> Option<BlockId> {
        let half_sheet = side * side / 2;
        let is_dug_out = self.changed >= half_sheet && 2 * self.solid < side.pow(3);
        if self.built >= half_sheet {
            Some(self.top)
        } else if is_dug_out || self.solid + self.liquid == 0 {
            Some(if self.liquid >= half_sheet { SEA } else { AIR })
        } else {
            None
        }
    }
}

/// Lays the edits of the world's chunk at `pos` over the cells of the coarse chunk that holds it.
/// A chunk that cannot be read shows as terrain; the streaming of full detail reports it.
pub(super) fn overlay(world: &World, pos: ChunkPos, level: u32, coarse: &mut [BlockId; CHUNK_VOLUME]) {
    let Ok(chunk) = world.chunk(pos) else { return };
    let shift = level.min(CHUNK_LEVEL);
    let side = CHUNK_SIZE >> shift;
    let tallies = match chunk.as_uniform() {
        // It is taken as all changed, which spares a large fill from generating what it buried.
        Some(block) => {
            let mut tally = Tally::default();
            tally.add(block, shape(world.registry(), block), 1 << (3 * shift), true);
            vec![tally; side.pow(3) as usize]
        }
        None => tally(&chunk, &world.terrain().generate(pos), world.registry(), shift),
    };
    for (index, tally) in (0..).zip(tallies) {
        let cell =
            (pos.origin() >> level) + IVec3::new(index % side, index / (side * side), index / side % side);
        // Where a cell is larger than the chunk, digging out the chunk does not empty it.
        if let Some(block) =
            tally.block(1 << shift).filter(|&block| level == shift || ![AIR, SEA].contains(&block))
        {
            coarse[cell_index(cell)] = block;
        }
    }
}

/// A tally for each cube of `2^shift` cells, x fastest, then z, then y.
fn tally(edited: &Chunk, generated: &Chunk, registry: &Registry, shift: u32) -> Vec<Tally> {
    let side = CHUNK_SIZE as usize >> shift;
    let mut tallies = vec![Tally::default(); side.pow(3)];
    for (index, (&block, &original)) in edited.to_cells().iter().zip(generated.to_cells().iter()).enumerate()
    {
        let [x, z, y] =
            [0, 1, 2].map(|axis| (index >> (axis * CHUNK_LEVEL) & (CHUNK_SIZE as usize - 1)) >> shift);
        tallies[x + side * (z + side * y)].add(block, shape(registry, block), 1, block != original);
    }
    tallies
}

fn shape(registry: &Registry, block: BlockId) -> Shape {
    registry.get(block).map_or(Shape::Cube, |block| block.shape())
}
