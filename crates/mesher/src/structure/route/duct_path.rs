//! The choice between nodes and a route.

use glam::DVec3;
use serde::Serialize;

use super::leg::RouteLeg;
use crate::structure::id::StructureId;

/// Where a duct, a pipe or a rail runs.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum DuctPath {
    /// Through these points.
    Nodes(Vec<DVec3>),
    /// Along these laneways, each starting where the one before ends.
    Route(Vec<RouteLeg>),
}

impl DuctPath {
    /// The laneways that it runs through; none if it has nodes.
    pub fn route(&self) -> &[RouteLeg] {
        match self {
            Self::Nodes(_) => &[],
            Self::Route(route) => route,
        }
    }

    pub(in crate::structure) fn laneways(&self) -> Vec<&StructureId> {
        self.route().iter().map(|leg| &leg.laneway).collect()
    }

    pub(in crate::structure) fn laneways_mut(&mut self) -> Vec<&mut StructureId> {
        match self {
            Self::Nodes(_) => Vec::new(),
            Self::Route(route) => route.iter_mut().map(|leg| &mut leg.laneway).collect(),
        }
    }

    pub(in crate::structure) fn nodes_mut(&mut self) -> &mut [DVec3] {
        match self {
            Self::Nodes(nodes) => nodes,
            Self::Route(_) => &mut [],
        }
    }
}
