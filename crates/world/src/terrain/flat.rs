//! Flat terrain: one layer of grass on stone.

use super::tile::TILE_AREA;
use crate::blocks::{AIR, GRASS, STONE};
use crate::{CHUNK_SIZE, CHUNK_VOLUME, CellBox, Chunk};

#[derive(Clone, Copy)]
pub(super) struct Flat {
    /// The first cell above the grass.
    pub ground_height: i32,
}

impl Flat {
    pub fn new(ground_height: i32) -> Self {
        Self { ground_height: ground_height.clamp(CellBox::WORLD.min().y + 1, CellBox::WORLD.max().y + 1) }
    }

    /// The height of the grass, in cells of a level.
    pub fn grass(self, level: u32) -> i32 {
        (((self.ground_height + (1 << level) / 2) >> level) - 1).max(CellBox::WORLD.min().y >> level)
    }

    pub fn chunk(self, level: u32, chunk_y: i32) -> Chunk {
        match self.grass(level) - chunk_y * CHUNK_SIZE {
            ..0 => Chunk::uniform(AIR),
            CHUNK_SIZE.. => Chunk::uniform(STONE),
            layer => {
                let mut cells = [AIR; CHUNK_VOLUME];
                let (stone, rest) = cells.split_at_mut(layer as usize * TILE_AREA);
                stone.fill(STONE);
                rest[..TILE_AREA].fill(GRASS);
                Chunk::from_cells(&cells)
            }
        }
    }
}
