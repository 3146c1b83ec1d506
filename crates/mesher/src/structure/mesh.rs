use std::sync::OnceLock;

use glam::{DVec2, DVec3, Vec3};

use super::bounds::Bounds;
use super::door::Door;
use super::query::BoxTree;

/// The triangles of a structure, in parts by surface. Anticlockwise faces point outward; a
/// lining's point into the tunnel.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct StructureMesh {
    /// The world point that the positions are measured from.
    pub origin: DVec3,
    /// The parts; each has triangles. There may be none.
    pub parts: Vec<MeshPart>,
    /// The box around all the triangles, in world metres.
    pub bounds: Bounds,
    tree: TriangleTree,
}

/// The index of a mesh's triangles, built by the first query that comes near. It is no part of the
/// mesh's value.
#[derive(Clone, Debug, Default)]
struct TriangleTree(OnceLock<BoxTree>);

impl PartialEq for TriangleTree {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl StructureMesh {
    pub(super) fn new(origin: DVec3, parts: impl IntoIterator<Item = MeshPart>) -> Self {
        let parts: Vec<_> = parts.into_iter().filter(|part| !part.indices.is_empty()).collect();
        let positions = parts.iter().flat_map(|part| &part.positions);
        let bounds = Bounds::around(positions.map(|&position| origin + Vec3::from(position).as_dvec3()));
        Self { origin, parts, bounds, tree: TriangleTree::default() }
    }

    /// The boxes of the triangles, measured from the origin and numbered through all parts.
    pub(super) fn triangle_tree(&self) -> &BoxTree {
        let boxes = || {
            self.parts
                .iter()
                .flat_map(|part| (0..part.triangle_count()).map(|i| Bounds::around(part.triangle(i))))
        };
        self.tree.0.get_or_init(|| BoxTree::new((0..).zip(boxes())))
    }

    /// A triangle of [`Self::triangle_tree`].
    pub(super) fn triangle(&self, index: u32) -> (Surface, [DVec3; 3]) {
        let (mut part, mut index) = (0, index as usize);
        while let Some(beyond) = index.checked_sub(self.parts[part].triangle_count()) {
            (part, index) = (part + 1, beyond);
        }
        (self.parts[part].surface, self.parts[part].triangle(index))
    }

    /// The world position of a vertex position.
    pub fn to_world(&self, position: [f32; 3]) -> DVec3 {
        self.origin + Vec3::from(position).as_dvec3()
    }

    /// The number of triangles in all parts.
    pub fn triangle_count(&self) -> usize {
        self.parts.iter().map(MeshPart::triangle_count).sum()
    }

    /// Every triangle's corners, in world metres.
    pub fn triangles(&self) -> impl Iterator<Item = [DVec3; 3]> {
        let local = self.parts.iter().flat_map(|part| (0..part.triangle_count()).map(|i| part.triangle(i)));
        local.map(|triangle| triangle.map(|corner| self.origin + corner))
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

impl MeshPart {
    pub(super) fn new(surface: Surface) -> Self {
        let (positions, normals, uvs, second_uvs, indices) = Default::default();
        Self { surface, positions, normals, uvs, second_uvs, indices }
    }

    /// Makes room for this many more vertices, and a quad for each.
    pub(super) fn reserve(&mut self, vertices: usize) {
        self.positions.reserve_exact(vertices);
        self.normals.reserve_exact(vertices);
        self.uvs.reserve_exact(vertices);
        self.second_uvs.reserve_exact(vertices);
        self.indices.reserve_exact(6 * vertices);
    }

    fn triangle_count(&self) -> usize {
        self.indices.len() / 3
    }

    fn triangle(&self, index: usize) -> [DVec3; 3] {
        [0, 1, 2]
            .map(|corner| Vec3::from(self.positions[self.indices[3 * index + corner] as usize]).as_dvec3())
    }

    /// Adds a vertex and gives its number.
    pub(super) fn push(&mut self, position: DVec3, normal: DVec3, uv: DVec2, second_uv: DVec2) -> u32 {
        self.positions.push(position.as_vec3().into());
        self.normals.push(normal.as_vec3().into());
        self.uvs.push(uv.as_vec2().into());
        self.second_uvs.push(second_uv.as_vec2().into());
        self.positions.len() as u32 - 1
    }

    /// Closes a part that holds only a rim into a disc around `centre`.
    pub(super) fn push_fan_centre(&mut self, centre: DVec3, normal: DVec3, uv: DVec2, rim_is_ccw: bool) {
        let second_uv = self.second_uvs[0].map(f64::from).into();
        let hub = self.push(centre, normal, uv, second_uv);
        for (a, b) in (0..hub).map(|i| (i, (i + 1) % hub)) {
            self.indices.extend(if rim_is_ccw { [hub, a, b] } else { [hub, b, a] });
        }
    }

    /// Adds two triangles between four vertices that run counter-clockwise.
    pub(super) fn push_quad(&mut self, [a, b, c, d]: [u32; 4]) {
        self.indices.extend([a, b, c, a, c, d]);
    }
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
    /// A pipe's tube and its ends. UVs are as on a duct.
    Pipe,
    /// The steel bars of a rail. UVs are in metres.
    Rail,
    /// The timbers under them. UVs are in metres.
    Sleeper,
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
