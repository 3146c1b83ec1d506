//! What the kinds share that run through a chain of nodes or along laneways: ducts, pipes, rails and cables.

use std::collections::BTreeSet;

use adit_mesher::structure::{DuctPath, Hanging, RouteLeg};
use glam::DVec3;

use crate::editor::snap::moved;

/// Of a line and its way along laneways, the longer may be this many times the other for both to be one course.
pub(in crate::editor) const DETOUR: f64 = 1.2;

/// Where something runs.
#[derive(Clone, Copy)]
pub(in crate::editor) enum Course<'a> {
    Nodes(&'a [DVec3]),
    Route {
        legs: &'a [RouteLeg],
        hanging: Hanging,
        /// Metres from the roof, unless it lies on the floor.
        height: Option<f64>,
    },
}

/// A [`Course`], to change.
pub(in crate::editor) enum CourseMut<'a> {
    Nodes(&'a mut Vec<DVec3>),
    Route {
        legs: &'a mut [RouteLeg],
        hanging: &'a mut Hanging,
        /// Its `vertical_offset`, if it can leave the floor.
        height: Option<&'a mut Option<f64>>,
    },
}

impl<'a> Course<'a> {
    pub fn of(path: &'a DuctPath, hanging: Hanging, height: Option<f64>) -> Self {
        match path {
            DuctPath::Nodes(nodes) => Self::Nodes(nodes),
            _ => Self::Route { legs: path.route(), hanging, height },
        }
    }
}

impl<'a> CourseMut<'a> {
    pub fn of(
        path: &'a mut DuctPath,
        hanging: &'a mut Hanging,
        height: Option<&'a mut Option<f64>>,
    ) -> Option<Self> {
        match path {
            DuctPath::Nodes(nodes) => Some(Self::Nodes(nodes)),
            DuctPath::Route(legs) => Some(Self::Route { legs, hanging, height }),
            _ => None,
        }
    }

    /// Swaps its first and its last node.
    pub fn turn_round(self) {
        match self {
            Self::Nodes(nodes) => nodes.reverse(),
            Self::Route { legs, hanging, .. } => {
                legs.reverse();
                for leg in legs {
                    leg.order = leg.order.reversed();
                }
                *hanging = hanging.reversed();
            }
        }
    }
}

/// A place along laneways.
#[derive(Clone)]
pub(in crate::editor) struct Hung {
    pub route: Vec<RouteLeg>,
    pub hanging: Hanging,
    pub vertical_offset: f64,
    /// Whether it was drawn on the floor.
    pub is_low: bool,
}

impl Hung {
    pub fn turn_round(&mut self) {
        CourseMut::Route { legs: &mut self.route, hanging: &mut self.hanging, height: None }.turn_round();
    }
}

/// The two ends of a loop move as one.
pub(super) fn move_nodes(nodes: &mut [DVec3], indices: &BTreeSet<usize>, offset: DVec3) {
    let (ends, mut indices) = ([0, nodes.len() - 1], indices.clone());
    if nodes[0] == nodes[ends[1]] && ends.iter().any(|end| indices.contains(end)) {
        indices.extend(ends);
    }
    move_points(nodes, &indices, offset);
}

/// Moves those of `points` that have these numbers.
pub(super) fn move_points<'a>(
    points: impl IntoIterator<Item = &'a mut DVec3>,
    indices: &BTreeSet<usize>,
    offset: DVec3,
) {
    for (_, point) in points.into_iter().enumerate().filter(|(index, _)| indices.contains(index)) {
        *point = moved(*point, offset);
    }
}
