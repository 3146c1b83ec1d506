//! Quads as indexed triangles, in the form that engines and file formats take.

use adit_world::BlockId;
use glam::{UVec3, Vec3};

use crate::{ChunkMesh, Quad, VolumeMesh};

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

    fn push(&mut self, origin: Vec3, quad: Quad) {
        let first = u32::try_from(self.positions.len()).expect("at most 2^30 quads");
        let [width, height] = quad.size().as_vec2().to_array();
        self.positions.extend(quad.corners().map(|corner| (origin + corner.as_vec3()).to_array()));
        self.normals.extend([quad.face().normal().as_vec3().to_array(); 4]);
        self.uvs.extend([[0.0, height], [width, height], [width, 0.0], [0.0, 0.0]]);
        self.blocks.extend([quad.block(); 4]);
        self.occlusion.extend(quad.occlusion());
        self.indices.extend(quad.indices().map(|index| first + index));
    }
}

impl Extend<(UVec3, Quad)> for Triangles {
    fn extend<I: IntoIterator<Item = (UVec3, Quad)>>(&mut self, quads: I) {
        quads.into_iter().for_each(|(origin, quad)| self.push(origin.as_vec3(), quad));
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
        self.quads().iter().map(|&quad| (UVec3::ZERO, quad)).collect()
    }
}

impl VolumeMesh {
    /// Every quad as triangles, in the coordinates of the volume and in the order of the quads.
    pub fn triangles(&self) -> Triangles {
        self.quads().collect()
    }
}
