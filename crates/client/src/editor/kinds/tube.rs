//! The nodes of a duct or a pipe. One that is routed has none.

use std::collections::BTreeSet;

use adit_mesher::structure::DuctPath;
use glam::DVec3;

use super::editable::move_points;

pub(super) fn nodes(path: &DuctPath) -> Vec<DVec3> {
    if let DuctPath::Nodes(nodes) = path { nodes.clone() } else { Vec::new() }
}

/// The two ends of a loop move as one.
pub(super) fn move_nodes(path: &mut DuctPath, indices: &BTreeSet<usize>, offset: DVec3) {
    let DuctPath::Nodes(nodes) = path else { return };
    let (ends, mut indices) = ([0, nodes.len() - 1], indices.clone());
    if nodes[0] == nodes[ends[1]] && ends.iter().any(|end| indices.contains(end)) {
        indices.extend(ends);
    }
    move_points(nodes, &indices, offset);
}

pub(super) fn insert_node(path: &mut DuctPath, index: usize, point: DVec3) {
    if let DuctPath::Nodes(nodes) = path {
        nodes.insert(index, point);
    }
}

pub(super) fn remove_node(path: &mut DuctPath, index: usize) -> bool {
    match path {
        DuctPath::Nodes(nodes) if nodes.len() > 2 => {
            nodes.remove(index);
            true
        }
        _ => false,
    }
}
