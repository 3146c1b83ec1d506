//! The faces of a solid.

use std::ops::Range;

use glam::{DVec2, DVec3, Vec3Swizzles, dvec2};

use super::outline::convex_outline;
use super::polygon::{Plane, Polygon, Vertex};
use super::profile::{Detail, Profile};
use super::solid::{Corner, Solid};
use crate::structure::bounds::Bounds;
use crate::structure::tube::right_of;

/// Corners this close to a plane, in metres, belong to its face.
const FLAT: f64 = 1e-6;
/// The cosine of the widest angle between a facet of the arch and the true arch.
const SMOOTH: f64 = 0.97;
/// Textures are anchored to the world, with U brought near 0 by whole multiples of this.
const TEXTURE_PERIOD: f64 = 64.0;

/// A solid's hull, measured from a base point near it.
#[derive(Debug)]
pub(super) struct Hull {
    pub solid: Solid,
    pub faces: Vec<Face>,
    pub bounds: Bounds,
    pub base: DVec3,
    /// Those of the first section, then those of the second.
    corners: Vec<Corner>,
    first_corners: usize,
}

#[derive(Debug)]
pub(super) struct Face {
    pub plane: Plane,
    /// A bit for each corner that lies on the plane.
    corners: u64,
}

impl Face {
    /// Whether one walks on it.
    pub fn is_floor(&self) -> bool {
        self.plane.normal.y < -0.6
    }
}

impl Hull {
    /// A solid with no volume has no faces.
    pub fn new(solid: &Solid, base: DVec3) -> Self {
        let corners: Vec<_> =
            solid.sections.iter().flat_map(|section| section.corners(base, Detail::Coarse)).collect();
        let bounds = Bounds::around(corners.iter().map(|corner| corner.at));
        let first_corners = solid.sections[0].corners(base, Detail::Coarse).len();
        let mut hull = Self { solid: *solid, faces: Vec::new(), bounds, base, corners, first_corners };
        // Each face is a whole section, or holds an edge of one section and a corner of the other.
        for section in 0..2 {
            let (own, other) = (hull.ring(section), hull.ring(1 - section));
            hull.try_face([own.start, own.start + own.len() / 2, own.end - 1]);
            for corner in own.clone() {
                let next = if corner + 1 == own.end { own.start } else { corner + 1 };
                for apex in other.clone() {
                    hull.try_face([corner, next, apex]);
                }
            }
        }
        hull
    }

    /// The corners of the first (0) or second (1) section.
    fn ring(&self, section: usize) -> Range<usize> {
        if section == 0 { 0..self.first_corners } else { self.first_corners..self.corners.len() }
    }

    /// Whether `face` is the whole of the first (0) or second (1) section.
    pub fn is_section(&self, face: &Face, section: usize) -> bool {
        let ring = self.ring(section);
        face.corners == ((1 << ring.len()) - 1) << ring.start
    }

    /// Adds the face through three corners, if all corners lie to one side of it.
    fn try_face(&mut self, through: [usize; 3]) {
        let wanted = through.iter().fold(0, |bits, corner| bits | 1 << corner);
        if self.faces.iter().any(|face| face.corners & wanted == wanted) {
            return;
        }
        let [a, b, c] = through.map(|corner| self.corners[corner].at);
        let across = (b - a).cross(c - a);
        if across.length_squared() <= FLAT * FLAT * a.distance_squared(b) {
            return;
        }
        let normal = across.normalize();
        let (mut above, mut below, mut corners) = (false, false, 0);
        for (i, corner) in self.corners.iter().enumerate() {
            match normal.dot(corner.at - a) {
                height if height > FLAT => above = true,
                height if height < -FLAT => below = true,
                _ => corners |= 1 << i,
            }
            if above && below {
                return;
            }
        }
        if above || below {
            let normal = if above { -normal } else { normal };
            self.faces.retain(|face| face.corners & !corners != 0);
            self.faces.push(Face { plane: Plane { normal, offset: normal.dot(a) }, corners });
        }
    }

    /// The planes of its faces, measured from another base.
    pub fn planes_from(&self, base: DVec3) -> Vec<Plane> {
        let moved = |&Face { plane: Plane { normal, offset }, .. }| Plane {
            normal,
            offset: offset + normal.dot(self.base - base),
        };
        self.faces.iter().map(moved).collect()
    }

    /// The face as it is seen from inside the solid.
    pub fn polygon(&self, face: &Face) -> Polygon {
        let inward = -face.plane.normal;
        let across = right_of(inward);
        let flat = |at: DVec3| dvec2(-at.dot(across), at.dot(across.cross(inward)));
        let on_face = (0..).zip(&self.corners).filter(|(i, _)| face.corners >> i & 1 != 0);
        let mut corners: Vec<_> = on_face.map(|(_, corner)| *corner).collect();
        let axis = self.solid.axis.filter(|axis| axis.dot(inward).abs() < 0.7);
        let is_round = self.solid.sections[0].shape.profile() == Profile::Round;
        let vertex = |corner: Corner| {
            let arch = -axis
                .map_or(corner.radial, |axis| corner.radial.reject_from_normalized(axis))
                .normalize_or_zero();
            let uv: DVec2 = match axis {
                _ if face.is_floor() => corner.at.xz(),
                Some(axis) if axis.y.abs() < 0.7 => {
                    dvec2(corner.at.dot(axis) + self.base.dot(axis).rem_euclid(TEXTURE_PERIOD), corner.girth)
                }
                Some(axis) if is_round => {
                    dvec2(corner.girth, corner.at.dot(axis) + self.base.dot(axis).rem_euclid(TEXTURE_PERIOD))
                }
                _ => flat(corner.at),
            };
            Vertex { at: corner.at, normal: if arch.dot(inward) > SMOOTH { arch } else { inward }, uv }
        };
        Polygon(convex_outline(&mut corners, |corner| flat(corner.at)).into_iter().map(vertex).collect())
    }
}
