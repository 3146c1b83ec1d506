use glam::{DVec3, Vec3};

use super::bounds::Bounds;
use super::wall::Door;

/// The triangles of a structure, in parts by surface. Counter-clockwise faces point outward; a
/// lining's point into the tunnel.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct StructureMesh {
    /// The world point that the positions are measured from.
    pub origin: DVec3,
    /// The parts; none is empty.
    pub parts: Vec<MeshPart>,
    /// The box around all the triangles, in world metres.
    pub bounds: Bounds,
}

impl StructureMesh {
    /// The world position of a vertex position.
    pub fn to_world(&self, position: [f32; 3]) -> DVec3 {
        self.origin + Vec3::from(position).as_dvec3()
    }

    /// The number of triangles in all parts.
    pub fn triangle_count(&self) -> usize {
        self.parts.iter().map(|part| part.indices.len() / 3).sum()
    }

    /// Every triangle's corners, in world metres.
    pub fn triangles(&self) -> impl Iterator<Item = [DVec3; 3]> {
        self.parts.iter().flat_map(move |part| {
            let triangles = part.indices.as_chunks::<3>().0.iter();
            triangles.map(move |corners| corners.map(|index| self.to_world(part.positions[index as usize])))
        })
    }
}

/// The triangles of one surface. The four vertex lists have the same length.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MeshPart {
    /// What the triangles are, and so how they look.
    pub surface: Surface,
    /// Metres from the mesh's origin.
    pub positions: Vec<[f32; 3]>,
    /// Unit normals.
    pub normals: Vec<[f32; 3]>,
    /// Texture coordinates; see [`Surface`].
    pub uvs: Vec<[f32; 2]>,
    /// Distance from the start and total length, in metres. Their ratio drives a duct's gradient.
    pub second_uvs: Vec<[f32; 2]>,
    /// Three vertex numbers for each triangle.
    pub indices: Vec<u32>,
}

/// What a part of a mesh is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Surface {
    /// A duct's tube, seen from both sides. U is distance over the texture repeat; V runs from 0 on
    /// the right to 1 on the left, over the top and the bottom alike.
    Duct,
    /// The discs that close a duct.
    DuctCap,
    /// A cylinder's side: the lower half of its texture.
    CylinderSide,
    /// One end of a cylinder: a disc in the upper half of its texture.
    CylinderCap,
    /// A cable's skin. U is in metres.
    Cable,
    /// A wall's faces, edges and reveals. UVs are metres times `uv_scale`, with V up.
    Wall,
    /// A door leaf. UVs run from 0 to 1 over each face, with the hinge at U = 0 and V up.
    #[non_exhaustive]
    DoorLeaf {
        /// The index of its opening in the wall.
        opening: usize,
        /// Whether it stands open.
        door: Door,
    },
    /// A laneway's floor. UVs are in metres.
    Floor,
    /// A laneway's walls, arch and blind ends. UVs are in metres.
    Lining,
}
