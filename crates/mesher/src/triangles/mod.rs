//! Quads as indexed triangles, in the form that engines and file formats take.

#[cfg(target_arch = "x86_64")]
mod grouped;
mod room;
mod rules;
mod singly;

use adit_world::BlockId;
use glam::UVec3;

use crate::simd::{Isa, Job, Simd};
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
        if !quads.is_empty() {
            Backend::detect().or_next_best().1.run(Add { triangles: self, origin, quads });
        }
    }
}

struct Add<'a> {
    triangles: &'a mut Triangles,
    origin: UVec3,
    quads: &'a [Quad],
}

impl Job for Add<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { triangles, origin, quads } = self;
        match simd.isa() {
            Isa::Portable => singly::add(triangles, origin, quads),
            #[cfg(target_arch = "x86_64")]
            Isa::Avx2(simd) => grouped::add(simd, triangles, origin, quads),
            #[cfg(target_arch = "x86_64")]
            Isa::Avx512(simd) => grouped::add(simd, triangles, origin, quads),
            #[cfg(target_arch = "x86_64")]
            Isa::Avx512Vbmi(simd) => grouped::add(simd, triangles, origin, quads),
        }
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Face;

    #[test]
    fn every_back_end_gives_the_vertices_of_quads_in_any_order() {
        let mut random = fastrand::Rng::with_seed(1);
        let origin = UVec3::new(64, 3_000_000, 32);
        for (count, run) in [(1, 1), (7, 7), (8, 3), (16, 16), (17, 9), (100, 1), (300, 40)] {
            let quads = Vec::from_iter((0..count).map(|number| {
                let face = Face::ALL[number / run % 6];
                let mut geometry = 0;
                for (axis, shift) in [0, 10, 5].into_iter().enumerate() {
                    let cell = random.u32(..32);
                    let extent = if face.normal()[axis] == 0 { random.u32(..32 - cell) } else { 0 };
                    geometry |= (cell | extent << Quad::EXTENT_SHIFT) << shift;
                }
                Quad { geometry, look: Quad::bare_look(face) | random.u32(..1 << 24) }
            }));
            let mut expected = Triangles::default();
            for quad in quads.iter().chain(&quads) {
                let [width, height] = quad.size().as_vec2().to_array();
                expected.indices.extend(quad.indices().map(|index| index + expected.positions.len() as u32));
                expected
                    .positions
                    .extend(quad.corners().map(|corner| (origin + corner).as_vec3().to_array()));
                expected.normals.extend([quad.face().normal().as_vec3().to_array(); 4]);
                expected.uvs.extend([[0.0, height], [width, height], [width, 0.0], [0.0, 0.0]]);
                expected.blocks.extend([quad.block(); 4]);
                expected.occlusion.extend(quad.occlusion());
            }
            for backend in Backend::available() {
                let mut triangles = Triangles::default();
                for _ in 0..2 {
                    backend.or_next_best().1.run(Add { triangles: &mut triangles, origin, quads: &quads });
                }
                assert_eq!(triangles, expected, "{backend}, {count} quads in runs of {run}");
            }
        }
    }
}
