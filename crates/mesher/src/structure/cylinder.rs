//! The two-point cylinder: a pipe, post or beam.

use glam::DVec3;
use serde::Serialize;

use super::color::Color;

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
}
