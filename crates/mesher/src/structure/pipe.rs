//! The pipe: a steel tube with bends, through nodes or along laneways.

use glam::DVec3;
use serde::Serialize;

use super::color::Color;
use super::pump::Pump;
use super::route::{DuctPath, Hanging, RouteLeg};

/// A pipe through nodes, or along laneways. Its bends are those of a [`Duct`](super::Duct) with arcs.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Pipe {
    /// Radius in metres.
    pub radius: f64,
    /// Where the pipe runs; `nodes` or `route` in JSON.
    #[serde(flatten)]
    pub path: DuctPath,
    /// Metres from the roof up to a routed pipe's centreline. `None` lays it along the floor.
    pub vertical_offset: Option<f64>,
    /// Where along and across its laneways a routed pipe runs; at the right wall by default.
    #[serde(flatten)]
    pub hanging: Hanging,
    /// Vertices in a ring, 3 to 1,024; 12 by default.
    pub sides: u32,
    /// The colour; blue by default.
    pub color: Color,
    /// Its pump.
    pub pump: Option<Pump>,
}

impl Pipe {
    /// A free-standing pipe through `nodes`, with `radius` in metres.
    pub fn new(nodes: impl IntoIterator<Item = impl Into<DVec3>>, radius: f64) -> Self {
        Self::along(DuctPath::Nodes(nodes.into_iter().map(Into::into).collect()), radius)
    }

    /// A pipe that lies at the foot of the right wall of laneways, with `radius` in metres.
    pub fn routed(route: impl IntoIterator<Item = RouteLeg>, radius: f64) -> Self {
        Self::along(DuctPath::Route(route.into_iter().collect()), radius)
    }

    pub(super) fn along(path: DuctPath, radius: f64) -> Self {
        let color = Color::rgb(63, 127, 196);
        let hanging = Hanging::at_side(1.0);
        Self { radius, path, vertical_offset: None, hanging, sides: 12, color, pump: None }
    }
}
