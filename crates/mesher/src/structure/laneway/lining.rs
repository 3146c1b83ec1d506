//! The lining of one piece of a tunnel: its share of the boundary of all tunnels together.

use adit_world::ChunkPos;
use glam::{DVec2, DVec3, IVec3};

use super::backing::{Ground, backed_parts};
use super::hull::{Face, Hull};
use super::polygon::{ON_PLANE, Polygon};
use super::solid::{Section, Solid};
use super::survey::JUNCTION_GAP;
use super::tunnel::Piece;
use crate::structure::bounds::Bounds;
use crate::structure::id::StructureId;
use crate::structure::mesh::{MeshPart, StructureMesh, Surface};

/// Enough to join every pair at a fork, and to chain any larger number of ends.
const JOINTS_PER_END: usize = 2;

/// A piece of some laneway.
#[derive(Clone, Copy)]
pub(in crate::structure) struct Neighbour<'a> {
    pub laneway: &'a StructureId,
    pub is_lined: bool,
    pub piece: &'a Piece,
}

impl Neighbour<'_> {
    /// Of two faces in one plane, the piece that ranks first keeps the overlap.
    fn rank(&self) -> (bool, &StructureId, ChunkPos) {
        (!self.is_lined, self.laneway, self.piece.home)
    }
}

/// A solid near the piece that is being lined.
struct Nearby {
    solid: Solid,
    hull: Hull,
    is_own: bool,
}

/// Lines `own`. `neighbours` are all pieces whose reach overlaps its reach, itself included.
pub(in crate::structure) fn line_piece(
    own: Neighbour<'_>,
    mut neighbours: Vec<Neighbour<'_>>,
    mut ground: impl FnMut(IVec3) -> Ground,
) -> StructureMesh {
    let base = own.piece.home.origin();
    neighbours.sort_by(|a, b| a.rank().cmp(&b.rank()));
    let nearby = nearby_solids(own.piece, &neighbours, base.as_dvec3());

    let [mut floor, mut lining] = [Surface::Floor, Surface::Lining].map(MeshPart::new);
    for (rank, Nearby { solid, hull, .. }) in nearby.iter().enumerate().filter(|(_, near)| near.is_own) {
        let touches = |&(other, near): &(usize, &Nearby)| {
            other != rank && near.hull.bounds.overlaps(hull.bounds.grown(ON_PLANE))
        };
        let others: Vec<_> = nearby.iter().enumerate().filter(touches).collect();
        for face in &hull.faces {
            // A blind end is a bare rock face; an end inside another tunnel is lined where it sticks out.
            let is_blind = |i: usize| {
                let at = solid.sections[i].at - base.as_dvec3();
                let holds_end = |near: &Nearby| near.hull.planes().all(|plane| plane.height(at) <= ON_PLANE);
                solid.is_end[i] && face.is_section(i) && !others.iter().any(|(_, near)| holds_end(near))
            };
            if is_blind(0) || is_blind(1) {
                continue;
            }
            let part = if face.is_floor() { &mut floor } else { &mut lining };
            for exposed in exposed_parts(hull.polygon(face), face, rank, &others) {
                backed_parts(exposed, face.plane.normal, base, &mut ground)
                    .iter()
                    .for_each(|backed| push_polygon(part, backed));
            }
        }
    }
    StructureMesh::new(base.as_dvec3(), [floor, lining])
}

/// The solids that may touch `own`, in order of rank, then the joints between ends that meet.
fn nearby_solids(own: &Piece, neighbours: &[Neighbour<'_>], base: DVec3) -> Vec<Nearby> {
    let mut solids = Vec::new();
    let mut ends: Vec<(&Section, bool)> = Vec::new();
    for neighbour in neighbours {
        let is_own = std::ptr::eq(neighbour.piece, own);
        for (solid, bounds) in &neighbour.piece.solids {
            if bounds.overlaps(own.reach.grown(ON_PLANE)) {
                solids.push((*solid, is_own));
            }
            ends.extend(solid.ends().map(|end| (end, is_own)));
        }
    }
    // Two square ends that meet at an angle leave a wedge between them, which a joint fills.
    for (i, &(first, is_own)) in ends.iter().enumerate() {
        let meets = |other: &&(&Section, bool)| first.at.distance(other.0.at) <= JUNCTION_GAP;
        let joints = ends[i + 1..].iter().filter(meets).map(|(second, _)| Solid::joint(*first, **second));
        solids.extend(joints.take(JOINTS_PER_END).map(|joint| (joint, is_own)));
    }
    let hulls =
        solids.into_iter().map(|(solid, is_own)| Nearby { solid, hull: Hull::new(&solid, base), is_own });
    hulls.filter(|near| !near.hull.faces.is_empty()).collect()
}

/// What is left of a face of the solid of `rank` outside all `others`.
fn exposed_parts(polygon: Polygon, face: &Face, rank: usize, others: &[(usize, &Nearby)]) -> Vec<Polygon> {
    let bounds = Bounds::around(polygon.0.iter().map(|vertex| vertex.at)).grown(ON_PLANE);
    let mut parts = vec![polygon.clone()];
    for &(other_rank, other) in others.iter().filter(|(_, other)| other.hull.bounds.overlaps(bounds)) {
        let shares_plane = other.hull.planes().any(|plane| {
            let (low, high) = polygon.heights(plane);
            low >= -ON_PLANE && high <= ON_PLANE && plane.normal.dot(face.plane.normal) > 0.0
        });
        if !(shares_plane && rank < other_rank) {
            for part in std::mem::take(&mut parts) {
                part.subtract(other.hull.planes(), &mut parts);
            }
        }
    }
    parts
}

fn push_polygon(part: &mut MeshPart, Polygon(vertices): &Polygon) {
    let stored = |i: usize| vertices[i].at.as_vec3().as_dvec3();
    let has_area = |&i: &usize| (stored(i - 1) - stored(0)).cross(stored(i) - stored(0)).length() > 1e-7;
    let (first, count) = (part.positions.len() as u32, part.indices.len());
    part.indices
        .extend((2..vertices.len()).filter(has_area).flat_map(|i| [0, i - 1, i]).map(|i| first + i as u32));
    if part.indices.len() > count {
        for vertex in vertices {
            part.push(vertex.at, vertex.normal.normalize(), vertex.uv, DVec2::ZERO);
        }
    }
}
