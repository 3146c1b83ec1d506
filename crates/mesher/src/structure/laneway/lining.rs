//! The lining of one piece of a tunnel: its share of the boundary of all tunnels together.

use std::cell::OnceCell;
use std::sync::Arc;

use adit_world::ChunkPos;
use glam::{DVec2, DVec3, IVec3};

use super::backfill::fill_faces;
use super::backing::{Ground, REACH, Squares};
use super::hull::{Face, Hull};
use super::joints::{End, joined};
use super::piece::Piece;
use super::polygon::{ON_PLANE, Plane, Polygon};
use super::tunnel::Tunnel;
use crate::structure::bounds::Bounds;
use crate::structure::id::StructureId;
use crate::structure::mesh::{MeshPart, StructureMesh, Surface};

/// How far from a piece, in metres, a cell or another laneway can matter to its lining.
pub(in crate::structure) const INFLUENCE: u16 = REACH + 2;

/// A piece of some laneway.
#[derive(Clone, Copy)]
pub(in crate::structure) struct Neighbour<'a> {
    pub tunnel: &'a Tunnel,
    pub piece: &'a Piece,
}

impl Neighbour<'_> {
    /// Of two faces in one plane, the piece that ranks first keeps the overlap.
    fn rank(&self) -> (bool, &StructureId, ChunkPos) {
        (!self.tunnel.is_lined, &self.tunnel.id, self.piece.home)
    }
}

/// A solid near the piece that is being lined, measured from that piece's base.
struct Nearby {
    hull: Arc<Hull>,
    base: DVec3,
    bounds: Bounds,
    planes: OnceCell<Vec<Plane>>,
    is_own: bool,
}

impl Nearby {
    fn planes(&self) -> &[Plane] {
        self.planes.get_or_init(|| self.hull.planes_from(self.base))
    }
}

/// Lines `own`. `neighbours` are all pieces within [`INFLUENCE`] of it, itself included.
pub(in crate::structure) fn line_piece(
    own: &Piece,
    mut neighbours: Vec<Neighbour<'_>>,
    mut ground: impl FnMut(IVec3) -> Ground,
) -> StructureMesh {
    neighbours.sort_by(|a, b| a.rank().cmp(&b.rank()));
    let nearby = nearby_solids(own, &neighbours, ON_PLANE);
    let mut ground = |cell| ground(own.home.origin() + cell);
    let (mut squares, mut blind_ends) = (Squares::default(), Vec::new());

    let [mut floor, mut lining] = [Surface::Floor, Surface::Lining].map(MeshPart::new);
    for (rank, Nearby { hull, .. }) in nearby.iter().enumerate().filter(|(_, near)| near.is_own) {
        let touches = |&(other, near): &(usize, &Nearby)| {
            other != rank && near.bounds.overlaps(hull.bounds.grown(ON_PLANE))
        };
        let mut others: Vec<_> = nearby.iter().enumerate().filter(touches).collect();
        // The nearest hide most, and joints least. So little is left for the rest to cut into splinters.
        others.sort_by_cached_key(|(_, near)| {
            (near.hull.solid.axis.is_none(), near.bounds.centre().distance(hull.bounds.centre()).to_bits())
        });
        for face in &hull.faces {
            // A blind end is a bare rock face; an end inside another tunnel is lined where it sticks out.
            let is_blind = |i: usize| {
                let at = hull.solid.sections[i].at - own.base();
                let holds_end =
                    |near: &Nearby| near.planes().iter().all(|plane| plane.height(at) <= ON_PLANE);
                hull.solid.is_end[i]
                    && hull.is_section(face, i)
                    && !others.iter().any(|(_, near)| holds_end(near))
            };
            if is_blind(0) || is_blind(1) {
                blind_ends.push(face);
                continue;
            }
            let part = if face.is_floor() { &mut floor } else { &mut lining };
            for exposed in exposed_parts(hull.polygon(face), face, rank, &others) {
                for backed in squares.add(exposed, face.plane.normal, &mut ground) {
                    push_polygon(part, &backed);
                }
            }
        }
    }
    let (mut fill, reach) = (fill_faces(&squares, &mut ground), own.lining_reach().moved(-own.base()));
    fill.retain(|face| reach.union(face.bounds()) == reach);
    if !fill.is_empty() {
        let tunnels = nearby_solids(own, &neighbours, INFLUENCE.into());
        for part in outside_tunnels(fill, &tunnels, &blind_ends) {
            push_polygon(&mut lining, &part);
        }
    }
    StructureMesh::new(own.base(), [floor, lining])
}

/// What is left of the faces of backfill outside all `tunnels`. Those run on past `blind_ends`, so that no fill
/// closes a way that is dug on from one.
fn outside_tunnels(faces: Vec<Polygon>, tunnels: &[Nearby], blind_ends: &[&Face]) -> Vec<Polygon> {
    let mut parts: Vec<_> = faces.into_iter().map(|face| (face.bounds(), face)).collect();
    let mut kept = Vec::new();
    for near in tunnels {
        let is_side = |face: &Face| !blind_ends.iter().any(|&end| std::ptr::eq(end, face));
        let faces = near.hull.faces.iter().zip(near.planes());
        let planes: Vec<_> = faces.filter(|(face, _)| is_side(face)).map(|(_, plane)| *plane).collect();
        let reach = near.bounds.grown(if planes.len() < near.planes().len() { 2.0 } else { ON_PLANE });
        for (_, part) in parts.extract_if(.., |(bounds, _)| bounds.overlaps(reach)) {
            part.subtract(&planes, &mut kept);
        }
        parts.extend(kept.drain(..).map(|part| (part.bounds(), part)));
    }
    parts.into_iter().map(|(_, part)| part).collect()
}

/// The solids within `margin` of `own`, in order of rank, then the joints between ends that meet.
fn nearby_solids(own: &Piece, neighbours: &[Neighbour<'_>], margin: f64) -> Vec<Nearby> {
    let (base, mut nearby) = (own.base(), Vec::new());
    let mut add = |hull: Arc<Hull>, piece: &Piece| {
        if !hull.faces.is_empty() {
            let (bounds, is_own) = (hull.bounds.moved(hull.base - base), std::ptr::eq(piece, own));
            nearby.push(Nearby { hull, base, bounds, planes: OnceCell::new(), is_own });
        }
    };
    let mut ends = Vec::new();
    let around = own.reach.grown(margin + 1e-3);
    for &Neighbour { tunnel, piece } in neighbours.iter().filter(|near| near.piece.reach.overlaps(around)) {
        for (i, (_, bounds)) in piece.solids.iter().enumerate() {
            if bounds.overlaps(own.reach.grown(margin)) {
                add(piece.hulls()[i].clone(), piece);
            }
        }
        ends.extend(End::all_in(tunnel, piece));
    }
    for [first, second] in joined(ends) {
        add(first.joint_with(&second).hulls()[0].clone(), first.piece);
    }
    nearby
}

/// What is left of a face of the solid of `rank` outside all `others`.
fn exposed_parts(polygon: Polygon, face: &Face, rank: usize, others: &[(usize, &Nearby)]) -> Vec<Polygon> {
    let bounds = polygon.bounds().grown(ON_PLANE);
    let holds_face = |plane: &Plane| {
        plane.normal.dot(face.plane.normal) > 0.0
            && polygon.0.iter().all(|vertex| plane.height(vertex.at).abs() <= ON_PLANE)
    };
    let (mut parts, mut kept) = (vec![polygon.clone()], Vec::new());
    for &(other_rank, other) in others.iter().filter(|(_, other)| other.bounds.overlaps(bounds)) {
        if rank < other_rank && other.planes().iter().any(holds_face) {
            continue;
        }
        for part in parts.drain(..) {
            part.subtract(other.planes(), &mut kept);
        }
        std::mem::swap(&mut parts, &mut kept);
        if parts.is_empty() {
            break;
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
