//! A ray against a triangle.

use glam::DVec3;

/// Triangles are this share larger, so that a ray along a shared edge cannot slip between two.
const OVERLAP: f64 = 1e-9;

/// The distance to the triangle from either side, and its unit normal on the ray's side (Möller-Trumbore).
pub(in crate::structure) fn ray_triangle(
    origin: DVec3,
    direction: DVec3,
    [a, b, c]: [DVec3; 3],
) -> Option<(f64, DVec3)> {
    let (ab, ac, from_a) = (b - a, c - a, origin - a);
    let normal = ab.cross(ac);
    let facing = -direction.dot(normal);
    if facing.abs() <= 1e-12 * normal.length() {
        return None;
    }
    let moment = from_a.cross(direction);
    let (u, v, distance) = (ac.dot(moment) / facing, -ab.dot(moment) / facing, from_a.dot(normal) / facing);
    let is_inside = u >= -OVERLAP && v >= -OVERLAP && u + v <= 1.0 + OVERLAP;
    // Adding zero turns -0.0 into 0.0.
    (is_inside && distance >= 0.0).then(|| (distance + 0.0, normal.normalize() * facing.signum() + 0.0))
}
