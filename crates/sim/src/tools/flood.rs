//! Filling a hollow with water.

use std::collections::hash_map::Entry;

use adit_world::blocks::{SEA, WATER};
use adit_world::{CellBox, CellMask, Chunk, ChunkPos, ClosedWays, Patch, Traffic, World};
use glam::IVec3;
use rustc_hash::FxHashMap;

use crate::systems::dynamics::is_porous;
use crate::{Error, Result};

/// Water that runs further than this many metres along any axis is not in a hollow.
pub(crate) const FLOOD_REACH: u16 = 256;
const MAX_CELLS: u64 = 1 << 22;

/// One chunk that the water has come to.
struct Basin {
    blocks: Chunk,
    walls: ClosedWays,
    wet: CellMask,
}

struct Basins<'a> {
    world: &'a World,
    by_chunk: FxHashMap<ChunkPos, Basin>,
}

pub(crate) fn flood(world: &mut World, from: IVec3, level: i32) -> Result<Patch> {
    let mut basins = Basins { world, by_chunk: FxHashMap::default() };
    if !basins.wet(from)? {
        return Err(Error::InvalidShape(format!("there is no room for water at {from}")));
    }
    let reach = CellBox::from(from).grown(FLOOD_REACH);
    // Depth first: in the open that goes straight to the end of its reach, and is refused at once.
    let (mut pending, mut count) = (vec![from], 0);
    while let Some(cell) = pending.pop() {
        count += 1;
        adit_world::Error::check_limit("cells of water", count, MAX_CELLS)?;
        if !reach.contains(cell) {
            return Err(Error::InvalidShape(format!(
                "the water would run over {FLOOD_REACH} m away: choose a lower level, or dam the way out"
            )));
        }
        for (axis, step) in IVec3::AXES.into_iter().enumerate() {
            for (next, lower) in [(cell + step, cell), (cell - step, cell - step)] {
                let is_open = next.y <= level
                    && CellBox::WORLD.contains(next)
                    && !basins.around(lower)?.walls.is_face_closed(lower, axis);
                if is_open && basins.wet(next)? {
                    pending.push(next);
                }
            }
        }
    }
    let basins = basins.by_chunk;
    let registry = world.registry().clone();
    let mut chunks: Vec<_> = basins.keys().copied().collect();
    chunks.sort_unstable();
    Ok(world.repaint(&chunks, |pos, chunk| {
        let wet = &basins[&pos].wet;
        wet.bounds()?;
        let is_filled = |cell| wet.contains(cell) && !registry.block(chunk.get(cell)).is_solid();
        Some(Chunk::from_fn(|cell| if is_filled(cell) { WATER } else { chunk.get(cell) }))
    })?)
}

impl Basins<'_> {
    fn around(&mut self, cell: IVec3) -> Result<&mut Basin> {
        let pos = ChunkPos::containing(cell);
        Ok(match self.by_chunk.entry(pos) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => place.insert(Basin {
                blocks: self.world.chunk(pos)?,
                walls: self.world.thin_ways(pos, Traffic::Matter),
                wet: CellMask::new(),
            }),
        })
    }

    /// Lets water into a cell, or through a shape such as a fence. False if it has no room, or is wet already.
    fn wet(&mut self, cell: IVec3) -> Result<bool> {
        let registry = self.world.registry();
        let Basin { blocks, walls, wet } = self.around(cell)?;
        let id = blocks.get(cell);
        let block = registry.block(id);
        if wet.contains(cell) || walls.is_filled(cell) || (block.is_solid() && !is_porous(block)) {
            return Ok(false);
        }
        if id == SEA {
            return Err(Error::InvalidShape(format!("the water would run into the sea at {cell}")));
        }
        wet.insert(cell);
        Ok(true)
    }
}
