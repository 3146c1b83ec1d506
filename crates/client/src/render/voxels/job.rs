//! Meshes and lights one chunk, on any thread.

use std::time::{Duration, Instant};

use adit_world::{CHUNK_SIZE, Chunk, ChunkLight, ChunkPos, LightJob, World, blocks};
use glam::{IVec3, ivec3};

use super::plan::neighbour_offset;
use super::vertices::ChunkVertices;
use crate::render::looks::Looks;

/// The world as it was at one revision.
#[derive(Clone)]
pub(super) struct Snapshot {
    pub world: World,
    pub looks: Looks,
    pub cutaway: Option<i32>,
    pub revision: u64,
}

pub(super) struct Job {
    pub pos: ChunkPos,
    pub mesh: bool,
    pub light: Option<LightJob>,
}

pub(super) struct Outcome {
    pub pos: ChunkPos,
    pub revision: u64,
    /// With the time that they took.
    pub vertices: Option<(ChunkVertices, Duration)>,
    pub light: Option<ChunkLight>,
}

impl Job {
    pub fn run(self, snapshot: &Snapshot) -> Outcome {
        let started = Instant::now();
        let vertices = self.mesh.then(|| (snapshot.mesh(self.pos), started.elapsed()));
        Outcome { pos: self.pos, revision: snapshot.revision, vertices, light: self.light.map(LightJob::run) }
    }
}

impl Snapshot {
    fn mesh(&self, pos: ChunkPos) -> ChunkVertices {
        let centre = self.chunk(pos);
        if centre.as_uniform() == Some(blocks::AIR) {
            return ChunkVertices::build(|_| None, &self.looks).with_caps(&centre, &self.looks);
        }
        let chunks: [Chunk; 27] = std::array::from_fn(|n| self.chunk(pos.offset(neighbour_offset(n as i32))));
        let chunk_at = |offset: IVec3| chunks.get((offset + 1).dot(ivec3(1, 9, 3)) as usize);
        ChunkVertices::build(chunk_at, &self.looks).with_caps(&centre, &self.looks)
    }

    /// The chunk as it is drawn. One whose record is damaged is rock, as it is for light.
    fn chunk(&self, pos: ChunkPos) -> Chunk {
        let chunk = self.world.chunk(pos).unwrap_or(Chunk::uniform(blocks::STONE));
        match self.cutaway.map(|height| height.saturating_sub(pos.origin().y)) {
            None | Some(CHUNK_SIZE..) => chunk,
            Some(..=0) => Chunk::uniform(blocks::AIR),
            Some(layers) => {
                let mut cells = chunk.to_cells();
                cells[(layers * CHUNK_SIZE * CHUNK_SIZE) as usize..].fill(blocks::AIR);
                Chunk::from_cells(&cells)
            }
        }
    }
}
