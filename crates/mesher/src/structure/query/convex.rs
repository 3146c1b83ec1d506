//! A convex region bounded by planes.

use glam::{DMat4, DVec2, DVec3, DVec4};

use crate::structure::bounds::Bounds;

/// A convex region, such as a camera's frustum. Its boundary belongs to it.
#[derive(Clone, Debug, PartialEq)]
pub struct Convex {
    planes: Vec<DVec4>,
}

impl Convex {
    /// The points p with `plane.xyz . p + plane.w >= 0` for every plane, so normals point inward.
    pub fn new(planes: impl IntoIterator<Item = DVec4>) -> Self {
        Self { planes: planes.into_iter().collect() }
    }

    /// What a camera sees through a rectangle of the screen, beyond its near plane.
    ///
    /// `view_projection` takes world points to OpenGL clip space. The opposite corners `a` and `b`
    /// are normalised device coordinates: -1 to 1, with y up.
    pub fn from_screen_rectangle(view_projection: DMat4, a: DVec2, b: DVec2) -> Self {
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| view_projection.row(row));
        let (low, high) = (a.min(b), a.max(b));
        Self::new([x - w * low.x, w * high.x - x, y - w * low.y, w * high.y - y, z + w, w])
    }

    /// Whether the point lies in the region.
    pub fn contains(&self, point: DVec3) -> bool {
        self.planes.iter().all(|&plane| height(plane, point) >= 0.0)
    }

    /// False only if the box is certainly outside.
    pub(in crate::structure) fn may_touch(&self, bounds: Bounds) -> bool {
        let innermost =
            |plane: DVec4| DVec3::select(plane.truncate().cmpge(DVec3::ZERO), bounds.max(), bounds.min());
        self.planes.iter().all(|&plane| height(plane, innermost(plane)) >= 0.0)
    }

    /// Whether any part of a segment or a convex polygon lies in the region (Sutherland-Hodgman).
    pub(in crate::structure) fn touches(&self, corners: &[DVec3]) -> bool {
        let (mut kept, mut next) = (corners.to_vec(), Vec::new());
        for &plane in &self.planes {
            for (&a, &b) in kept.iter().zip(kept.iter().cycle().skip(1)) {
                let (height_a, height_b) = (height(plane, a), height(plane, b));
                next.extend((height_a >= 0.0).then_some(a));
                if height_a * height_b < 0.0 {
                    next.push(a + (b - a) * (height_a / (height_a - height_b)));
                }
            }
            std::mem::swap(&mut kept, &mut next);
            next.clear();
        }
        !kept.is_empty()
    }
}

fn height(plane: DVec4, point: DVec3) -> f64 {
    plane.dot(point.extend(1.0))
}
