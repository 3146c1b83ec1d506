//! The faces of a solid.

use glam::{DVec2, DVec3, Vec3Swizzles, dvec2};

use super::outline::convex_outline;
use super::polygon::{Plane, Polygon, Vertex};
use super::solid::{COARSE_STEPS, Corner, Solid};
use crate::structure::bounds::Bounds;
use crate::structure::tube::right_of;

/// Corners of one section.
const RING: usize = COARSE_STEPS + 3;
/// Corners this close to a plane, in metres, belong to its face.
const FLAT: f64 = 1e-6;
/// The cosine of the widest angle between a facet of the arch and the true arch.
const SMOOTH: f64 = 0.97;
/// Textures are anchored to the world, with U brought near 0 by whole multiples of this.
const TEXTURE_PERIOD: f64 = 64.0;

/// A solid's hull, measured from a base point near it.
pub(super) struct Hull {
    pub faces: Vec<Face>,
    pub bounds: Bounds,
    corners: Vec<Corner>,
    axis: Option<DVec3>,
    base: DVec3,
}

pub(super) struct Face {
    pub plane: Plane,
    /// A bit for each corner that lies on the plane.
    corners: u32,
}

impl Face {
    /// Whether the face is the whole of the solid's first (0) or second (1) section.
    pub fn is_section(&self, section: usize) -> bool {
        self.corners == ((1 << RING) - 1) << (RING * section)
    }

    /// Whether one walks on it.
    pub fn is_floor(&self) -> bool {
        self.plane.normal.y < -0.6
    }
}

impl Hull {
    /// A solid with no volume has no faces.
    pub fn new(solid: &Solid, base: DVec3) -> Self {
        let corners: Vec<_> =
            solid.sections.iter().flat_map(|section| section.corners(base, COARSE_STEPS)).collect();
        let bounds = Bounds::around(corners.iter().map(|corner| corner.at));
        let mut hull = Self { faces: Vec::new(), bounds, corners, axis: solid.axis, base };
        // Each face is a whole section, or holds an edge of one section and a corner of the other.
        for (own, other) in [(0, RING), (RING, 0)] {
            hull.try_face([own, own + RING / 2, own + RING - 1]);
            for edge in 0..RING {
                (other..other + RING)
                    .for_each(|apex| hull.try_face([own + edge, own + (edge + 1) % RING, apex]));
            }
        }
        hull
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

    pub fn planes(&self) -> impl Iterator<Item = &Plane> + Clone {
        self.faces.iter().map(|face| &face.plane)
    }

    /// The face as it is seen from inside the solid.
    pub fn polygon(&self, face: &Face) -> Polygon {
        let inward = -face.plane.normal;
        let across = right_of(inward);
        let flat = |at: DVec3| dvec2(-at.dot(across), at.dot(across.cross(inward)));
        let on_face = (0..).zip(&self.corners).filter(|(i, _)| face.corners >> i & 1 != 0);
        let mut corners: Vec<_> = on_face.map(|(_, corner)| *corner).collect();
        let axis = self.axis.filter(|axis| axis.dot(inward).abs() < 0.7);
        let vertex = |corner: Corner| {
            let arch = -axis
                .map_or(corner.radial, |axis| corner.radial.reject_from_normalized(axis))
                .normalize_or_zero();
            let uv: DVec2 = match axis {
                _ if face.is_floor() => corner.at.xz(),
                Some(axis) if axis.y.abs() < 0.7 => {
                    dvec2(corner.at.dot(axis) + self.base.dot(axis).rem_euclid(TEXTURE_PERIOD), corner.girth)
                }
                _ => flat(corner.at),
            };
            Vertex { at: corner.at, normal: if arch.dot(inward) > SMOOTH { arch } else { inward }, uv }
        };
        Polygon(convex_outline(&mut corners, |corner| flat(corner.at)).into_iter().map(vertex).collect())
    }
}
