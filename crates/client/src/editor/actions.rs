//! What keys and buttons do to the selection. Each is one undo step.

use std::collections::HashMap;

use adit_mesher::structure::{Across, Bounds, Built, KindMask, Shape, Structure};
use adit_sim::command::Add;
use glam::DVec3;

use super::frame::Frame;
use super::kinds::{editable, editable_mut, section_at};
use super::selection::Selection;
use super::snap::{Snap, moved, tidy};
use super::{adding, commit};

/// Removes the picked nodes and openings, or else the selected structures.
pub(super) fn delete(frame: &mut Frame, selection: &mut Selection) {
    let mut trimmed = Vec::new();
    for (id, picked) in selection.picked() {
        let Some(mut structure) = frame.scene().get(id).map(|built| built.structure().clone()) else {
            continue;
        };
        if picked.iter().rev().all(|&part| editable_mut(&mut structure.shape).remove_part(part)) {
            trimmed.push(structure);
        } else if editable(&structure.shape).is_chain() {
            let kind = structure.kind();
            return frame
                .notices
                .error(format!("a {kind} needs two nodes; press Esc and delete it whole instead"));
        }
    }
    if trimmed.is_empty() {
        return delete_structures(frame, selection);
    }
    let result = commit::replace(frame.sim, trimmed);
    if frame.report(result) {
        selection.unpick();
    }
}

pub(super) fn delete_structures(frame: &mut Frame, selection: &Selection) {
    if !selection.is_empty() {
        let result = commit::remove(frame.sim, selection.ids().cloned().collect());
        frame.report(result);
    }
}

/// Hides the selection, or shows it if all of it is hidden.
pub(super) fn toggle_hidden(frame: &mut Frame, selection: &Selection) {
    let mut structures: Vec<_> =
        selection.structures(frame.scene()).map(|built| built.structure().clone()).collect();
    let hidden = structures.iter().any(|structure| !structure.hidden);
    structures.iter_mut().for_each(|structure| structure.hidden = hidden);
    if !structures.is_empty() {
        let result = commit::replace(frame.sim, structures);
        frame.report(result);
    }
}

/// Puts a node in the selected duct or laneway under the cursor, or else after the picked node.
pub(super) fn insert_node(frame: &mut Frame, selection: &mut Selection) {
    let under_cursor = || {
        let near = frame
            .sight()
            .path_near(frame.pointer(), 24.0, KindMask::ALL)
            .filter(|_| !frame.input.is_over_panel())?;
        Some((near.built, near.point)).filter(|_| selection.contains(near.built.id()))
    };
    let after_picked = || {
        let (id, picked) = selection.picked().next()?;
        let built = frame.scene().get(id)?;
        let nodes = editable(&built.structure().shape).parts();
        let segment = (*picked.first()?).min(nodes.len().checked_sub(2)?);
        Some((built, nodes[segment].midpoint(nodes[segment + 1])))
    };
    let is_new = |&(built, point): &(&Built, DVec3)| {
        editable(&built.structure().shape).is_chain()
            && built.path().iter().all(|node| node.distance(point) > 0.25)
    };
    let Some((built, point)) = under_cursor().filter(is_new).or_else(|| after_picked().filter(is_new)) else {
        return frame.notices.info("Point at a selected duct or laneway to insert a node");
    };
    let mut structure = built.structure().clone();
    let nodes = editable(&structure.shape).parts();
    let detours = nodes.array_windows().map(|&[a, b]| a.distance(point) + point.distance(b) - a.distance(b));
    let index = detours.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).map_or(1, |(segment, _)| segment + 1);
    editable_mut(&mut structure.shape).insert_node(index, point.map(tidy));
    let id = structure.id.clone();
    let result = commit::replace(frame.sim, vec![structure]);
    if frame.report(result) {
        selection.pick(&id, index);
    }
}

/// Structures that can be put down anywhere, any number of times.
#[derive(Default)]
pub(super) struct Clipboard {
    structures: Vec<Structure>,
    bounds: Bounds,
    /// What was copied, if that is one stopping. It fits the laneway that it is pasted in.
    stopping: Option<Structure>,
}

impl Clipboard {
    pub fn copy(frame: &Frame, selection: &Selection) -> Self {
        let copy = |built: &Built| {
            let is_with_its_laneways =
                built.structure().shape.laneways().into_iter().all(|id| selection.contains(id));
            if is_with_its_laneways { built.structure().clone() } else { built.detached() }
        };
        let structures = selection.structures(frame.scene());
        let bounds = Bounds::around(selection.structures(frame.scene()).flat_map(Built::path).copied());
        let is_stopping = |built: &&Built| built.wall().is_some_and(|wall| wall.across.is_some());
        let only = selection.structures(frame.scene()).next().filter(|_| selection.len() == 1);
        let stopping = only.filter(is_stopping).map(|built| built.structure().clone());
        Self { structures: structures.map(copy).collect(), bounds, stopping }
    }

    /// Puts copies down with the middle of their base at the cursor.
    pub fn paste(&self, frame: &mut Frame, selection: &mut Selection, snap: Snap) {
        if let Some(mut copy) = self.stopping.clone().filter(|_| !frame.input.is_over_panel())
            && let Shape::Wall(wall) = &mut copy.shape
            && let Some((laneway, point)) = frame.sight().laneway(frame.pointer())
        {
            wall.across = Some(Across::new(laneway.id(), section_at(laneway, point)));
            copy.id = Add::new_id();
            return add_and_select(vec![copy], frame, selection);
        }
        let spot = frame.sight().surface(frame.pointer()).filter(|_| !frame.input.is_over_panel());
        match spot {
            _ if self.structures.is_empty() => frame.notices.info("No structure has been copied"),
            Some(spot) => {
                let offset = spot.point - self.bounds.centre().with_y(self.bounds.min().y);
                self.put(offset.map(|metres| snap.value(metres)).with_y(offset.y), frame, selection);
            }
            None => self.put_aside(frame, selection),
        }
    }

    /// Puts copies down on the level beside the originals, across their narrower side.
    pub fn put_aside(&self, frame: &mut Frame, selection: &mut Selection) {
        let size = self.bounds.max() - self.bounds.min();
        let axis = if size.x < size.z { DVec3::X } else { DVec3::Z };
        let widths = self.structures.iter().map(|structure| editable(&structure.shape).breadth());
        self.put(axis * (widths.fold(0.0, f64::max) + 2.0).ceil(), frame, selection);
    }

    fn put(&self, offset: DVec3, frame: &mut Frame, selection: &mut Selection) {
        let ids: HashMap<_, _> = self.structures.iter().map(|old| (&old.id, Add::new_id())).collect();
        let mut copies = self.structures.clone();
        for copy in &mut copies {
            copy.id = ids[&copy.id].clone();
            copy.shape.points_mut().into_iter().for_each(|point| *point = moved(*point, offset));
            for laneway in copy.shape.laneways_mut() {
                *laneway = ids[laneway].clone();
            }
        }
        if !copies.is_empty() {
            add_and_select(copies, frame, selection);
        }
    }
}

fn add_and_select(copies: Vec<Structure>, frame: &mut Frame, selection: &mut Selection) {
    let ids = copies.iter().map(|copy| copy.id.clone()).collect();
    let result = adding::add(frame.sim, copies);
    if frame.report(result) {
        *selection = ids;
    }
}
