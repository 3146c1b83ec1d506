//! A structure together with its geometry, and the queries on one structure.

use std::sync::Arc;

use glam::DVec3;

use super::bounds::Bounds;
use super::geometry::{Form, Geometry};
use super::id::StructureId;
use super::identity::Structure;
use super::kind::Shape;
use super::measures::Measures;
use super::mesh::{StructureMesh, Surface};
use super::query::{Convex, Projection, foot_on, nearest_on, ray_triangle};
use super::scene::{LiningPiece, Linings};

/// A structure of a [`Scene`](super::Scene), with its meshes and measures.
///
/// A hidden structure misses in all queries.
#[derive(Clone, Debug)]
pub struct Built {
    pub(super) structure: Arc<Structure>,
    pub(super) geometry: Arc<Geometry>,
    /// A laneway's; any other has none.
    pub(super) linings: Option<Arc<Linings>>,
}

/// Where a ray meets a structure.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RayHit {
    /// The structure.
    pub id: StructureId,
    /// Metres along the ray.
    pub distance: f64,
    /// The triangle's unit normal, on the side that the ray came from.
    pub normal: DVec3,
    /// The part that was hit, which tells a door leaf from its wall.
    pub surface: Surface,
}

impl Built {
    /// The structure's id.
    pub fn id(&self) -> &StructureId {
        &self.structure.id
    }

    /// The structure as it was given.
    pub fn structure(&self) -> &Structure {
        &self.structure
    }

    /// The structure, to change. A stopping has the place and the size that it was given by its laneway.
    pub fn standing(&self) -> Structure {
        let mut structure = self.structure().clone();
        if let (Shape::Wall(wall), Some(fitted)) = (&mut structure.shape, &self.geometry.stopping) {
            let across = wall.across.take();
            wall.clone_from(fitted);
            wall.across = across;
        }
        structure
    }

    /// The structure where it now is, attached to no laneway. A stopping becomes an upright rectangle, and
    /// a routed cable one span.
    pub fn detached(&self) -> Structure {
        let mut structure = self.standing();
        if !structure.shape.laneways().is_empty() {
            structure.shape.buildable_mut().detach(self);
        }
        structure
    }

    /// The structure, to keep without copying it.
    pub fn shared(&self) -> &Arc<Structure> {
        &self.structure
    }

    /// One mesh, or for a laneway one for each piece of lining, any of which may have no parts. The
    /// first call builds those pieces that nothing has needed yet.
    ///
    /// A mesh keeps its `Arc` for as long as it is unchanged, so a renderer can cache by pointer.
    /// Colours, arrows and materials are not in the mesh: changing them rebuilds nothing.
    pub fn meshes(&self) -> &[Arc<StructureMesh>] {
        match &self.geometry.form {
            Form::Mesh(mesh) => std::slice::from_ref(mesh),
            Form::Tunnel(_) => self.linings.as_ref().map_or(&[], |linings| linings.meshes()),
        }
    }

    /// The pieces of a laneway's lining, built or not. Any other structure has none.
    pub fn lining(&self) -> &[Arc<LiningPiece>] {
        self.linings.as_ref().map_or(&[], |linings| linings.pieces())
    }

    /// The node polyline, with repeated nodes merged: a duct's final path with its anchors, a laneway's
    /// floor line, a cylinder's axis, a cable's joints, or a wall's outline from its bottom edge round.
    pub fn path(&self) -> &[DVec3] {
        &self.geometry.path
    }

    /// Its lengths, areas and volume.
    pub fn measures(&self) -> &Measures {
        &self.geometry.measures
    }

    /// The box around its mesh, or around all that a laneway encloses.
    pub fn bounds(&self) -> Bounds {
        self.geometry.bounds()
    }

    /// The first triangle within `max` metres along the ray, from either side. `direction` may have
    /// any length; a zero one misses.
    pub fn raycast(&self, origin: DVec3, direction: DVec3, max: f64) -> Option<RayHit> {
        let direction = unit(direction).filter(|_| origin.is_finite() && max >= 0.0)?;
        let (distance, (normal, surface)) =
            self.first_hit(Bounds::around([origin]), direction, max, |at, surface, triangle| {
                ray_triangle(at.min(), direction, triangle)
                    .map(|(distance, normal)| (distance, (normal, surface)))
            })?;
        Some(RayHit { id: self.id().clone(), distance, normal, surface })
    }

    /// Whether `bounds` overlaps the structure's bounds.
    pub fn overlaps_box(&self, bounds: Bounds) -> bool {
        !self.structure.hidden && self.bounds().overlaps(bounds)
    }

    /// Whether a node or a segment of its path lies in `region`.
    pub(super) fn path_touches(&self, region: &Convex) -> bool {
        !self.structure.hidden && self.path().windows(2).any(|segment| region.touches(segment))
    }

    /// Whether any of its triangles, or its path, lies in `region`.
    pub(super) fn touches(&self, region: &Convex) -> bool {
        let mesh_touches = |mesh: &Arc<StructureMesh>| {
            !mesh.bounds.is_empty()
                && region.may_touch(mesh.bounds)
                && mesh.triangles().any(|triangle| region.touches(&triangle))
        };
        let surface_touches = || match &self.geometry.form {
            Form::Mesh(mesh) => mesh_touches(mesh),
            Form::Tunnel(_) => self
                .lining()
                .iter()
                .any(|piece| region.may_touch(piece.reach()) && mesh_touches(piece.mesh())),
        };
        self.path_touches(region) || !self.structure.hidden && surface_touches()
    }

    /// The nearest foot of a perpendicular from `point` on a segment of the path, the earliest on a tie.
    /// There is none in the wedge outside a corner, or beyond the ends.
    pub fn foot(&self, point: DVec3) -> Option<Projection> {
        foot_on(self.path(), point).filter(|_| !self.structure.hidden)
    }

    /// The nearest point of the path. It always answers, for a hidden structure too.
    pub fn nearest(&self, point: DVec3) -> Projection {
        nearest_on(self.path(), point).expect("every path has a segment")
    }

    /// The earliest `hit` of a moving box on a triangle. `hit` gets both in the axes of the mesh.
    pub(super) fn first_hit<T>(
        &self,
        moving: Bounds,
        velocity: DVec3,
        limit: f64,
        hit: impl Fn(Bounds, Surface, [DVec3; 3]) -> Option<(f64, T)>,
    ) -> Option<(f64, T)> {
        let on_mesh = |mesh: &StructureMesh, limit: f64| {
            let local = moving.moved(-mesh.origin);
            mesh.triangle_tree().first_hit(local, velocity, limit, |index, _| {
                let (surface, triangle) = mesh.triangle(index);
                hit(local, surface, triangle)
            })
        };
        match &self.geometry.form {
            _ if self.structure.hidden => None,
            Form::Mesh(mesh) => on_mesh(mesh, limit),
            Form::Tunnel(tunnel) => tunnel.lined().tree.first_hit(moving, velocity, limit, |piece, limit| {
                on_mesh(self.lining()[piece as usize].mesh(), limit)
            }),
        }
    }
}

/// The unit vector of a direction of any length, however tiny or huge.
pub(super) fn unit(direction: DVec3) -> Option<DVec3> {
    (direction / direction.abs().max_element()).try_normalize()
}
