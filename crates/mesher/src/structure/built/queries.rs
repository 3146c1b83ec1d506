//! The queries on one structure.

use std::sync::Arc;

use glam::DVec3;

use super::Built;
use crate::structure::bounds::Bounds;
use crate::structure::geometry::Form;
use crate::structure::id::StructureId;
use crate::structure::mesh::{StructureMesh, Surface};
use crate::structure::query::{Convex, Projection, foot_on, nearest_on, ray_triangle};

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
    pub(in crate::structure) fn path_touches(&self, region: &Convex) -> bool {
        !self.structure.hidden && self.path().windows(2).any(|segment| region.touches(segment))
    }

    /// Whether any of its triangles, or its path, lies in `region`.
    pub(in crate::structure) fn touches(&self, region: &Convex) -> bool {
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
    pub(in crate::structure) fn first_hit<T>(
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
pub(in crate::structure) fn unit(direction: DVec3) -> Option<DVec3> {
    (direction / direction.abs().max_element()).try_normalize()
}
