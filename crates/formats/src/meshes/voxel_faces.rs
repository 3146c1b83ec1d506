//! Meshes voxels a batch of chunks at a time.

use std::collections::BTreeMap;

use adit_mesher::{BlockTable, Face};
use adit_world::{Chunk, ChunkPos};
use glam::IVec3;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::tiles::{Tile, Tiler, Wear};
use super::{Faces, MAX_PARTS, Materials, Part, Piece, Vertex};
use crate::voxels::BATCH;
use crate::{Result, Voxels};

/// A piece ends once it has this many quads, which bounds the memory in use.
const PIECE_QUADS: usize = 1 << 17;

/// A piece reaches no further than this from its origin, in metres, so that `f32` holds its positions with room to spare.
const PIECE_REACH: u32 = 1 << 14;

pub(super) fn stream(
    voxels: &Voxels,
    materials: &mut Materials,
    take: &mut impl FnMut(Piece, &Materials) -> Result<()>,
) -> Result<()> {
    let (registry, positions) = (voxels.registry(), voxels.positions()?);
    let table = BlockTable::from_registry(registry);
    let mut material_of: FxHashMap<Wear, usize> = FxHashMap::default();
    let (mut chunks, mut growing) = (BTreeMap::new(), None::<GrowingPiece>);
    for (index, batch) in positions.chunks(BATCH).enumerate() {
        load_around(batch, &positions, voxels, &mut chunks)?;
        let mesh = |tiler: &mut Tiler, pos: &ChunkPos| {
            tiler.tiles(|offset| chunks.get(&pos.offset(offset)), registry, &table)
        };
        let meshes: Vec<_> = batch.par_iter().map_init(Tiler::default, mesh).collect();
        for (pos, tiles) in batch.iter().zip(meshes).filter(|(_, tiles)| !tiles.is_empty()) {
            if let Some(full) = growing.take_if(|piece| !piece.has_room_for(*pos)) {
                full.finish(materials, take)?;
            }
            let piece = growing.get_or_insert_with(|| GrowingPiece::at(*pos));
            for tile in tiles {
                let material = material_of.entry(tile.wear);
                let material =
                    material.or_insert_with_key(|wear| materials.of_block(&wear.block(registry), wear.up));
                piece.push(*pos, &tile, *material);
            }
        }
        voxels.report(index * BATCH + batch.len(), positions.len());
    }
    growing.map_or(Ok(()), |piece| piece.finish(materials, take))
}

/// Makes `chunks` hold the batch and its neighbours. Positions run along x, so earlier slabs are done with.
fn load_around(
    batch: &[ChunkPos],
    all: &[ChunkPos],
    voxels: &Voxels,
    chunks: &mut BTreeMap<ChunkPos, Chunk>,
) -> Result<()> {
    *chunks = chunks.split_off(&batch[0].offset(IVec3::NEG_X));
    let neighbours = batch.iter().flat_map(|pos| Face::ALL.map(|face| pos.offset(face.normal())));
    let mut wanted: Vec<_> = neighbours.chain(batch.iter().copied()).collect();
    wanted.sort_unstable();
    wanted.dedup();
    wanted.retain(|pos| !chunks.contains_key(pos) && all.binary_search(pos).is_ok());
    chunks.extend(wanted.iter().copied().zip(voxels.chunks(&wanted)?));
    Ok(())
}

struct GrowingPiece {
    origin: IVec3,
    quads: usize,
    by_material: BTreeMap<usize, Vec<Vertex>>,
}

impl GrowingPiece {
    fn at(pos: ChunkPos) -> Self {
        Self { origin: pos.origin(), quads: 0, by_material: BTreeMap::new() }
    }

    fn has_room_for(&self, pos: ChunkPos) -> bool {
        self.quads < PIECE_QUADS && pos.origin().chebyshev_distance(self.origin) <= PIECE_REACH
    }

    fn push(&mut self, pos: ChunkPos, tile: &Tile, material: usize) {
        let [right, up] = tile.face.tangents().map(|tangent| tangent.as_vec3());
        let [right, up] = if tile.is_turned { [up, right] } else { [right, up] };
        let vertices = tile.corners.map(|corner| Vertex {
            position: ((pos.origin() - self.origin).as_vec3() + corner).into(),
            normal: tile.face.normal().as_vec3().into(),
            uv: [corner.dot(right) + 0.0, corner.dot(up) + 0.0],
        });
        self.by_material.entry(material).or_default().extend(vertices);
        self.quads += 1;
    }

    /// Hands it over, in several pieces if it has too many materials for one.
    fn finish(
        self,
        materials: &Materials,
        take: &mut impl FnMut(Piece, &Materials) -> Result<()>,
    ) -> Result<()> {
        let mut parts = self.by_material.into_iter().map(|(material, vertices)| Part {
            material,
            vertices,
            faces: Faces::Quads,
            along_gradient: Vec::new(),
        });
        while parts.len() > 0 {
            let parts = parts.by_ref().take(MAX_PARTS).collect();
            take(Piece { structure: None, origin: self.origin.as_dvec3(), parts }, materials)?;
        }
        Ok(())
    }
}
