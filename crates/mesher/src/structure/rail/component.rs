use glam::DVec3;
use serde::Serialize;

use crate::structure::route::{DuctPath, Hanging, RouteLeg};

/// A track through nodes, or on the floor of laneways. Where it is steep it is a pair of guides for a cage.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Rail {
    /// The ground under its middle; `nodes` or `route` in JSON.
    #[serde(flatten)]
    pub path: DuctPath,
    /// Where along and across its laneways a routed rail lies; in the middle by default.
    #[serde(flatten)]
    pub hanging: Hanging,
}

impl Rail {
    /// Half the length of a sleeper, in metres. It counts as the rail's radius in [`Hanging::reach`].
    pub const HALF_WIDTH: f64 = 0.6;

    /// A rail through `nodes`.
    pub fn new(nodes: impl IntoIterator<Item = impl Into<DVec3>>) -> Self {
        Self::along(DuctPath::Nodes(nodes.into_iter().map(Into::into).collect()))
    }

    /// A rail down the middle of laneways.
    pub fn routed(route: impl IntoIterator<Item = RouteLeg>) -> Self {
        Self::along(DuctPath::Route(route.into_iter().collect()))
    }

    pub(in crate::structure) fn along(path: DuctPath) -> Self {
        Self { path, hanging: Hanging::default() }
    }
}
