//! A moving box against a triangle, by separating axes.
//!
//! The answers are exact, which a body that slides along a floor for minutes needs; an iterative
//! shape cast has a tolerance that lets it sink or catch on inner edges.

use glam::DVec3;

use crate::structure::bounds::Bounds;

/// The gap that a moving box keeps from a surface, in metres.
pub(in crate::structure) const SKIN: f64 = 1e-4;
/// An overlap smaller than this is rounding.
const TOUCHING: f64 = 1e-5;
/// A box that is further than this into a triangle passes through it, so that nothing is trapped.
const EMBEDDED: f64 = 0.05;

/// Where a moving box is stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// The share of the motion that is free, from 0 to 1.
    pub fraction: f64,
    /// The unit normal of the obstacle, against the motion.
    pub normal: DVec3,
}

impl Contact {
    /// A stop after `fraction` of the motion, at a surface with `normal`.
    pub fn new(fraction: f64, normal: DVec3) -> Self {
        Self { fraction, normal }
    }
}

/// For each direction that could separate the two: how far the box must move along it to be clear.
fn clearances(bounds: Bounds, triangle: [DVec3; 3]) -> impl Iterator<Item = (DVec3, f64)> + Clone {
    let half = (bounds.max() - bounds.min()) / 2.0;
    let [a, b, c] = triangle.map(|corner| corner - bounds.centre());
    let crossed = [b - a, c - b, a - c].into_iter().flat_map(|edge| DVec3::AXES.map(|axis| edge.cross(axis)));
    let axes = [(b - a).cross(c - a)].into_iter().chain(DVec3::AXES).chain(crossed);
    axes.filter(|axis| axis.length_squared() > 1e-18).flat_map(move |axis| {
        let axis = axis.normalize();
        let (radius, heights) = (half.dot(axis.abs()), DVec3::new(a.dot(axis), b.dot(axis), c.dot(axis)));
        [(axis, heights.max_element() + radius), (-axis, radius - heights.min_element())]
    })
}

/// The direction and length of the shortest move that takes the box out of the triangle, if they overlap.
pub(in crate::structure) fn overlap_triangle(bounds: Bounds, triangle: [DVec3; 3]) -> Option<(DVec3, f64)> {
    let mut least = (DVec3::ZERO, f64::INFINITY);
    for (direction, depth) in clearances(bounds, triangle) {
        if depth <= TOUCHING {
            return None;
        } else if depth < least.1 - 1e-9 {
            least = (direction, depth);
        }
    }
    Some(least)
}

/// When, as a share of `motion`, the box first touches the triangle, and the normal there.
pub(in crate::structure) fn sweep_triangle(
    bounds: Bounds,
    motion: DVec3,
    triangle: [DVec3; 3],
) -> Option<(f64, DVec3)> {
    let (mut enter, mut leave, mut normal) = (f64::NEG_INFINITY, 1.0_f64, None);
    for (direction, depth) in clearances(bounds, triangle) {
        let speed = motion.dot(direction);
        if depth > TOUCHING {
            if speed > 0.0 {
                leave = leave.min((depth - TOUCHING) / speed);
            }
        } else if depth - speed <= TOUCHING && speed > -TOUCHING || depth - speed < 0.0 {
            return None;
        } else if depth / speed > enter + 1e-9 {
            (enter, normal) = (depth / speed, Some(direction));
        }
    }
    match normal {
        Some(normal) => (enter <= leave).then_some((enter.max(0.0), normal)),
        None => {
            let (normal, depth) = overlap_triangle(bounds, triangle)?;
            (depth < EMBEDDED && motion.dot(normal) < -1e-9).then_some((0.0, normal))
        }
    }
}
