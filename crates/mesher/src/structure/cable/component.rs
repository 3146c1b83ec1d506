use glam::DVec3;
use serde::Serialize;

use crate::structure::color::Color;

/// A flexible cable, pinned at both ends.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Cable {
    /// One pinned end.
    pub start: DVec3,
    /// The other.
    pub end: DVec3,
    /// The length along the cable in metres, at least the distance between the ends.
    pub length: f64,
    /// Radius in metres; 0.02 by default.
    pub radius: f64,
    /// The number of rigid links, 2 to 1,024; 32 by default.
    pub links: u32,
    /// The colour; near black by default.
    pub color: Color,
}

impl Cable {
    /// A cable of `length` metres.
    pub fn new(start: impl Into<DVec3>, end: impl Into<DVec3>, length: f64) -> Self {
        let color = Color::rgb(38, 38, 42);
        Self { start: start.into(), end: end.into(), length, radius: 0.02, links: 32, color }
    }
}
