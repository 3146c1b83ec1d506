//! Terrain from a program's own generator, held to what the rest of Adit expects of terrain.

use std::sync::Arc;

use glam::IVec3;

use super::generator::{Generator, Site};
use super::tile::{TILE_AREA, Tile};
use crate::blocks::{self, AIR, SEA, STONE};
use crate::{Block, BlockId, CHUNK_SIZE, CellBox, Chunk, Error, Registry, Result, Traffic};

const MAX_NAME_BYTES: usize = 255;

#[derive(Clone)]
pub(super) struct Custom {
    pub generator: Arc<dyn Generator>,
    pub seed: u64,
    /// The built-in blocks and its own.
    pub registry: Registry,
}

impl Custom {
    pub fn new(generator: Arc<dyn Generator>, seed: u64) -> Result<Self> {
        let name = generator.name();
        if !(1..=MAX_NAME_BYTES).contains(&name.len()) {
            return Err(Error::Invalid(format!("a generator's name must have 1 to {MAX_NAME_BYTES} bytes")));
        }
        let mut registry = Registry::new();
        for (index, block) in (0..).zip(generator.blocks()) {
            let block_name = block.name().to_owned();
            if registry.register(block)? != blocks::own(index) {
                return Err(Error::Invalid(format!(
                    "the generator {name:?} adds the block {block_name:?}, but that name is taken"
                )));
            }
        }
        Ok(Self { generator, seed, registry })
    }

    pub fn chunk(&self, tile: Tile, chunk_y: i32) -> Chunk {
        // Light and the renderer go by the range, so nothing may lie above it.
        let Some((_, high)) = self.height_range(tile).filter(|&(_, high)| high >= chunk_y * CHUNK_SIZE)
        else {
            return Chunk::uniform(AIR);
        };
        let layers = (high - chunk_y * CHUNK_SIZE + 1).min(CHUNK_SIZE) as usize;
        let chunk = self.generator.generate(&Site::new(self.seed, tile, chunk_y));
        if layers == CHUNK_SIZE as usize && !chunk.may_contain(|id| self.allowed(id) != id) {
            return chunk;
        }
        let mut cells = chunk.to_cells();
        let (kept, above) = cells.split_at_mut(layers * TILE_AREA);
        for cell in kept {
            *cell = self.allowed(*cell);
        }
        above.fill(AIR);
        Chunk::from_cells(&cells)
    }

    fn allowed(&self, id: BlockId) -> BlockId {
        match self.registry.get(id) {
            None => STONE,
            Some(_) if blocks::water_level(id) > 0 => SEA,
            Some(_) => id,
        }
    }

    /// In the cells of the tile's level.
    pub fn height_range(&self, tile: Tile) -> Option<(i32, i32)> {
        let (low, high) = self.generator.height_range(&Site::new(self.seed, tile, 0))?;
        // A large cell is air if its middle is, so the surface may lie one cell lower.
        let low = low.min(high).saturating_sub(tile.scale() / 2);
        let in_world = |y: i32| y.clamp(CellBox::WORLD.min().y, CellBox::WORLD.max().y) >> tile.level;
        Some((in_world(low), in_world(high)))
    }

    pub fn highest_opaque(&self, tile: Tile) -> [i32; TILE_AREA] {
        let mut heights = [i32::MIN; TILE_AREA];
        let Some((low, high)) = self.height_range(tile) else { return heights };
        for chunk_y in (low.div_euclid(CHUNK_SIZE)..=high.div_euclid(CHUNK_SIZE)).rev() {
            let chunk = self.chunk(tile, chunk_y);
            let roof = |id| roof_offset(self.registry.block(id));
            if !chunk.may_contain(|id| roof(id).is_some()) {
                continue;
            }
            let cells = chunk.to_cells();
            for (column, height) in heights.iter_mut().enumerate().filter(|(_, height)| **height == i32::MIN)
            {
                let roof_at = |y: i32| Some(y + roof(cells[column + TILE_AREA * y as usize])?);
                if let Some(y) = (0..CHUNK_SIZE).rev().find_map(roof_at) {
                    *height = chunk_y * CHUNK_SIZE + y;
                }
            }
            if !heights.contains(&i32::MIN) {
                break;
            }
        }
        heights
    }
}

/// Where sky light ends that falls on `block`: 0 if it cannot enter its cell, and -1 if it cannot leave it.
fn roof_offset(block: &Block) -> Option<i32> {
    let light = Traffic::Light;
    let closes = |normal| light.is_stopped_by_faces_of(block) && block.lone_form().closes(normal);
    if light.is_stopped_by(block) || closes(IVec3::Y) { Some(0) } else { closes(IVec3::NEG_Y).then_some(-1) }
}
