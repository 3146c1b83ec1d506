//! Cells that are read and written one by one, and go into the world as one edit.

use std::collections::BTreeSet;
use std::collections::hash_map::Entry;

use adit_world::blocks::AIR;
use adit_world::{Block, BlockId, CellBox, Chunk, ChunkPos, Group, Patch, Shape, World, materials};
use glam::IVec3;
use rustc_hash::FxHashMap;

use crate::Result;

/// What a block is to the tools that shape the land.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Matter {
    Air,
    Water,
    Plant,
    Soil,
    Rock,
    Log,
    Leaves,
    Built,
}

impl Matter {
    pub fn of(block: &Block) -> Self {
        let material = match block.shape() {
            Shape::Empty => return Self::Air,
            Shape::Liquid => return Self::Water,
            Shape::Cross => return Self::Plant,
            Shape::Cube => block.look().and_then(materials::get),
            _ => None,
        };
        match material.map(|material| (material.group(), material.name())) {
            Some((Group::Ground, _)) => Self::Soil,
            Some((Group::Rock | Group::Caves, _)) => Self::Rock,
            Some((Group::Wood, name)) if name.ends_with("log") => Self::Log,
            Some((Group::Plants, name)) if name.ends_with("leaves") => Self::Leaves,
            _ => Self::Built,
        }
    }

    pub fn is_ground(self) -> bool {
        matches!(self, Self::Soil | Self::Rock)
    }

    /// Whether a tree may grow into it.
    pub fn is_open(self) -> bool {
        matches!(self, Self::Air | Self::Plant)
    }
}

/// The world as it is without its laneways, so that those stay open through whatever is painted.
pub(super) struct Canvas {
    world: World,
    chunks: FxHashMap<ChunkPos, Chunk>,
    painted: BTreeSet<ChunkPos>,
}

impl Canvas {
    pub fn of(world: &World) -> Self {
        Self { world: world.clone(), chunks: FxHashMap::default(), painted: BTreeSet::new() }
    }

    pub fn get(&mut self, cell: IVec3) -> Result<BlockId> {
        Ok(self.chunk(cell)?.get(cell))
    }

    pub fn matter(&mut self, cell: IVec3) -> Result<Matter> {
        let id = self.get(cell)?;
        Ok(self.matter_of(id))
    }

    pub fn matter_of(&self, id: BlockId) -> Matter {
        Matter::of(self.world.registry().block(id))
    }

    /// Whether the whole chunk round `cell` is air.
    pub fn is_in_empty_chunk(&mut self, cell: IVec3) -> Result<bool> {
        Ok(self.chunk(cell)?.as_uniform() == Some(AIR))
    }

    pub fn is_carved(&self, cell: IVec3) -> bool {
        self.world.carved_cells(ChunkPos::containing(cell)).is_some_and(|carved| carved.contains(cell))
    }

    /// A cell outside the world stays air.
    pub fn set(&mut self, cell: IVec3, id: BlockId) -> Result<()> {
        if CellBox::WORLD.contains(cell) && self.chunk(cell)?.set(cell, id) != id {
            self.painted.insert(ChunkPos::containing(cell));
        }
        Ok(())
    }

    pub fn commit(self, world: &mut World) -> Result<Patch> {
        // Packed afresh, a chunk drops the blocks that it no longer holds.
        let paint = |pos, _: &Chunk| Some(Chunk::from_cells(&self.chunks[&pos].to_cells()));
        Ok(world.repaint_uncarved(&Vec::from_iter(self.painted.iter().copied()), paint)?)
    }

    fn chunk(&mut self, cell: IVec3) -> Result<&mut Chunk> {
        let pos = ChunkPos::containing(cell);
        Ok(match self.chunks.entry(pos) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => place.insert(self.world.uncarved(pos)?),
        })
    }
}
