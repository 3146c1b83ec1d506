//! Builds the chunks of natural and heightmap terrain, which share their rock and differ in their ground.

use std::sync::{Arc, Mutex, PoisonError};

use super::caves::Caves;
use super::finds::Finds;
use super::ground::Ground;
use super::heightmap::{Heightmap, Surveyed};
use super::natural::Natural;
use super::rock::Rock;
use super::tile::{TILE_AREA, Tile};
use crate::{Chunk, ChunkPos};

/// The cache is a square of slots that wraps round, so tiles this far apart share one. It holds about 25 MiB.
const CACHE_SIDE: i32 = 32;

pub(super) enum Surface {
    Natural(Box<Natural>),
    Surveyed(Surveyed),
}

pub(super) struct Procedural {
    pub seed: u64,
    pub surface: Surface,
    rock: Rock,
    caves: Caves,
    /// Natural terrain has them from version 2 on.
    finds: Option<Finds>,
    /// Recent plans, since the chunks of a column are asked for one by one.
    cache: Vec<Mutex<Option<Arc<Ground>>>>,
}

impl Procedural {
    pub fn natural(seed: u64, version: u32) -> Self {
        let finds = (version >= 2).then(|| Finds::new(seed));
        Self { finds, ..Self::new(seed, Surface::Natural(Box::new(Natural::new(seed)))) }
    }

    pub fn version(&self) -> u32 {
        if self.finds.is_some() { 2 } else { 1 }
    }

    pub fn heightmap(heightmap: Heightmap, seed: u64) -> Self {
        Self::new(seed, Surface::Surveyed(Surveyed::new(heightmap, seed)))
    }

    fn new(seed: u64, surface: Surface) -> Self {
        let cache = (0..CACHE_SIDE * CACHE_SIDE).map(|_| Mutex::new(None)).collect();
        Self { seed, surface, rock: Rock::new(seed), caves: Caves::new(seed), finds: None, cache }
    }

    pub fn may_glow(&self, pos: ChunkPos) -> bool {
        self.finds.as_ref().is_some_and(|finds| finds.may_glow(pos))
            && Tile::of(0, pos).is_some_and(|tile| self.ground(tile).may_have_caves(pos.y))
    }

    pub fn chunk(&self, tile: Tile, chunk_y: i32) -> Chunk {
        self.ground(tile).chunk(chunk_y, &self.rock, &self.caves, self.finds.as_ref())
    }

    pub fn height_range(&self, tile: Tile) -> (i32, i32) {
        self.ground(tile).height_range(&self.caves)
    }

    pub fn highest_opaque(&self, tile: Tile) -> [i32; TILE_AREA] {
        self.ground(tile).highest_opaque(&self.caves)
    }

    fn ground(&self, tile: Tile) -> Arc<Ground> {
        // Levels are shifted against each other, or they would all crowd the slots round the origin.
        let place = (tile.pos + tile.level as i32 * 13) & (CACHE_SIDE - 1);
        let slot = &self.cache[(place.x + CACHE_SIDE * place.y) as usize];
        let mut slot = slot.lock().unwrap_or_else(PoisonError::into_inner);
        let ground = slot.take().filter(|ground| ground.tile == tile).unwrap_or_else(|| {
            Arc::new(match &self.surface {
                Surface::Natural(natural) => natural.ground(tile, &self.rock),
                Surface::Surveyed(surveyed) => surveyed.ground(tile, &self.rock),
            })
        });
        slot.insert(ground).clone()
    }
}
