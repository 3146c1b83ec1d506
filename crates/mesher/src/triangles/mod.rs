//! Quads as indexed triangles, in the form that engines and file formats take.

mod expand;

use adit_world::BlockId;
use glam::UVec3;

use self::expand::Expand;
use crate::{Backend, ChunkMesh, Quad, VolumeMesh};

/// Indexed triangles: four vertices and six indices for each quad. Past 2^30 quads, adding one panics.
///
/// Collect or extend it from quads, each with the origin of its chunk, to take one pass or one block:
///
/// ```
/// use adit_mesher::{Mesher, Triangles, Volume};
///
/// let mut mesher = Mesher::new();
/// let mesh = mesher.mesh_volume(&Volume::new(&[1, 2], [2, 1, 1])?);
/// let ones: Triangles = mesh.quads().filter(|(_, quad)| quad.block() == 1).collect();
/// assert_eq!(ones.indices.len(), 5 * 6);
/// # Ok::<(), adit_mesher::VolumeError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Triangles {
    /// Of each vertex, in cells.
    pub positions: Vec<[f32; 3]>,
    /// Of each vertex: the outward unit normal.
    pub normals: Vec<[f32; 3]>,
    /// Of each vertex, in cells, so a repeating texture shows once on each face. u runs right and v
    /// runs down, as in glTF, from the top left corner of the quad.
    pub uvs: Vec<[f32; 2]>,
    /// Of each vertex: its block.
    pub blocks: Vec<BlockId>,
    /// Of each vertex: its [ambient occlusion](Quad::occlusion), from 0 (open) to 3.
    pub occlusion: Vec<u8>,
    /// Three for each triangle, anticlockwise seen from outside.
    pub indices: Vec<u32>,
}

impl Triangles {
    /// Removes everything and keeps the memory.
    pub fn clear(&mut self) {
        let Self { positions, normals, uvs, blocks, occlusion, indices } = self;
        positions.clear();
        normals.clear();
        uvs.clear();
        blocks.clear();
        occlusion.clear();
        indices.clear();
    }

    /// Appends the `quads` of a chunk whose lowest cell is at `origin`. After [`clear`](Self::clear) it
    /// allocates only for a mesh that is larger than any before.
    pub fn add(&mut self, origin: UVec3, quads: &[Quad]) {
        assert!(self.positions.len() / 4 + quads.len() <= 1 << 30, "at most 2^30 quads");
        let (_, isa) = Backend::detect().or_next_best();
        isa.run_lookups(Expand { triangles: self, origin, quads });
    }

    fn reserve(&mut self, quads: usize) {
        let Self { positions, normals, uvs, blocks, occlusion, indices } = self;
        positions.reserve(4 * quads);
        normals.reserve(4 * quads);
        uvs.reserve(4 * quads);
        blocks.reserve(4 * quads);
        occlusion.reserve(4 * quads);
        indices.reserve(6 * quads);
    }
}

impl Extend<(UVec3, Quad)> for Triangles {
    fn extend<I: IntoIterator<Item = (UVec3, Quad)>>(&mut self, quads: I) {
        // Quads of one chunk are expanded together.
        let (mut batch, mut count, mut batch_origin) = ([Quad::ZERO; 256], 0, UVec3::ZERO);
        for (origin, quad) in quads {
            if count == batch.len() || origin != batch_origin {
                self.add(batch_origin, &batch[..count]);
                count = 0;
                batch_origin = origin;
            }
            batch[count] = quad;
            count += 1;
        }
        self.add(batch_origin, &batch[..count]);
    }
}

impl FromIterator<(UVec3, Quad)> for Triangles {
    fn from_iter<I: IntoIterator<Item = (UVec3, Quad)>>(quads: I) -> Self {
        let mut triangles = Self::default();
        triangles.extend(quads);
        triangles
    }
}

impl ChunkMesh {
    /// Every quad as triangles, in the coordinates of the chunk and in the order of the quads.
    pub fn triangles(&self) -> Triangles {
        let mut triangles = Triangles::default();
        triangles.add(UVec3::ZERO, self.quads());
        triangles
    }
}

impl VolumeMesh {
    /// Every quad as triangles, in the coordinates of the volume and in the order of the quads.
    pub fn triangles(&self) -> Triangles {
        let mut triangles = Triangles::default();
        triangles.reserve(self.quad_count());
        for (origin, mesh) in self.chunks() {
            triangles.add(origin, mesh.quads());
        }
        triangles
    }
}
