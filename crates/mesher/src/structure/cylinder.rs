//! The two-point cylinder: a pipe, post or beam.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3, dvec2};
use serde::Serialize;

use super::color::Color;
use super::limits::MAX_DIVISIONS;
use super::mesh::{MeshPart, StructureMesh, Surface};

/// A pipe, post or beam between two points, closed at both ends.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Cylinder {
    /// The centre of one cap.
    pub start: DVec3,
    /// The centre of the other.
    pub end: DVec3,
    /// Radius in metres.
    pub radius: f64,
    /// Points on a rim, 3 to 1,024; 20 by default.
    pub sides: u32,
    /// Where the first rim point falls, in degrees about the axis; 0 by default.
    pub roll: f64,
    /// The colour; steel grey by default.
    pub color: Color,
}

impl Cylinder {
    /// A cylinder with `radius` in metres.
    pub fn new(start: impl Into<DVec3>, end: impl Into<DVec3>, radius: f64) -> Self {
        let color = Color::rgb(176, 182, 188);
        Self { start: start.into(), end: end.into(), radius, sides: 20, roll: 0.0, color }
    }

    /// The distance between the ends, in metres.
    pub fn length(&self) -> f64 {
        self.start.distance(self.end)
    }

    /// The five lines for each side that make its wireframe: two rims, two spokes and one along it.
    pub fn wireframe(&self) -> Vec<[DVec3; 2]> {
        let rim: Vec<_> = self.rim().map(|(_, outward)| outward * self.radius).collect();
        let (start, end) = (self.start, self.end);
        let lines = |(&a, &b): (&DVec3, &DVec3)| {
            [
                [start + a, start + b],
                [end + a, end + b],
                [start, start + a],
                [end, end + a],
                [start + a, end + a],
            ]
        };
        rim.iter().zip(rim.iter().cycle().skip(1)).flat_map(lines).collect()
    }

    /// Each rim point on the unit circle, and its direction; counter-clockwise seen from the end.
    fn rim(&self) -> impl Iterator<Item = (DVec2, DVec3)> {
        let axis = (self.end - self.start).normalize_or(DVec3::Y);
        let first = axis.cross(DVec3::AXES[axis.abs().min_position()]).normalize();
        let second = axis.cross(first);
        let sides = self.sides.min(MAX_DIVISIONS);
        let roll = (self.roll % 360.0).to_radians();
        (0..sides).map(move |side| {
            let angle = TAU * f64::from(side) / f64::from(sides);
            let (sin, cos) = libm::sincos(angle + roll);
            (dvec2(libm::cos(angle), libm::sin(angle)), first * cos + second * sin)
        })
    }

    /// The side, the start cap and the end cap. They share one texture without overlapping.
    pub(super) fn mesh(&self) -> StructureMesh {
        const DISC_RADIUS: f64 = 0.24;
        let (half, length) = ((self.end - self.start) / 2.0, self.length());
        let rim: Vec<_> = self.rim().collect();

        let mut side = MeshPart::new(Surface::CylinderSide);
        for (i, &(_, outward)) in (0..).zip(rim.iter().chain(&rim[..1])) {
            let u = f64::from(i) / f64::from(self.sides);
            side.push(outward * self.radius - half, outward, dvec2(u, 0.0), dvec2(0.0, length));
            side.push(outward * self.radius + half, outward, dvec2(u, 0.5), dvec2(length, length));
        }
        (0..self.sides).for_each(|i| side.push_quad([0, 2, 3, 1].map(|corner| 2 * i + corner)));

        let cap = |sign: f64| {
            let mut cap = MeshPart::new(Surface::CylinderCap);
            let (centre, normal) = (half * sign, half.normalize() * sign);
            let (disc, along) = (dvec2(0.5 + 0.25 * sign, 0.75), dvec2(length * sign.max(0.0), length));
            for &(circle, outward) in &rim {
                let uv = disc + circle * dvec2(sign, 1.0) * DISC_RADIUS;
                cap.push(outward * self.radius + centre, normal, uv, along);
            }
            cap.push_fan_centre(centre, normal, disc, sign > 0.0);
            cap
        };
        StructureMesh::new(self.start + half, [side, cap(-1.0), cap(1.0)])
    }
}
