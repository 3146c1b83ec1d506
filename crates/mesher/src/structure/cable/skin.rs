//! The mesh and the sag of a cable, from its joints.

use glam::DVec3;

use super::component::Cable;
use crate::structure::check::SAME_NODE;
use crate::structure::mesh::{StructureMesh, Surface};
use crate::structure::tube::{Ring, Tube};

pub(super) const SIDES: u32 = 8;

impl Cable {
    /// The point of the chord right above a joint, both measured from the start. Under an upright
    /// chord it is the nearest one.
    pub(super) fn above(&self, joint: DVec3) -> DVec3 {
        let chord = self.end - self.start;
        let level = chord.with_y(0.0);
        let along = if level.length() > SAME_NODE { level } else { chord };
        chord * (joint.dot(along) / along.length_squared().max(f64::MIN_POSITIVE)).clamp(0.0, 1.0)
    }

    /// The greatest drop of the world points below the chord.
    pub(in crate::structure) fn sag(&self, points: &[DVec3]) -> f64 {
        let joints = points.iter().map(|&point| point - self.start);
        joints.map(|joint| (self.above(joint) - joint).y).fold(0.0, f64::max)
    }

    /// A cylinder for each link between the world points. Neighbours share a ring, so there are no gaps.
    pub(in crate::structure) fn mesh(&self, points: &[DVec3]) -> StructureMesh {
        let origin = points[0].midpoint(points[points.len() - 1]);
        let links: Vec<_> = points.array_windows().map(|&[a, b]| (b - a).normalize_and_length()).collect();
        let mut distance = 0.0;
        let ring = |(i, &point): (usize, &DVec3)| {
            let (before, after) = (links[i.saturating_sub(1)], links[i.min(links.len() - 1)]);
            distance += if i > 0 { before.1 } else { 0.0 };
            let tangent =
                (before.0 + after.0).try_normalize().unwrap_or_else(|| before.0.any_orthonormal_vector());
            Ring { centre: point - origin, tangent, distance }
        };
        let rings: Vec<_> = points.iter().enumerate().map(ring).collect();
        let tube = Tube {
            radius: self.radius,
            sides: SIDES,
            repeat: 1.0,
            surface: Surface::Cable,
            caps: Some(Surface::Cable),
            is_loop: false,
        };
        StructureMesh::new(origin, tube.skin(&rings))
    }
}
