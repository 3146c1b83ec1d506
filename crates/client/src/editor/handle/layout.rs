//! Laying out the handles of one structure.

use std::collections::BTreeSet;

use adit_mesher::structure::Built;
use glam::DVec3;

use super::grip::{Grip, Guide, Handle, Rail, Role};
use super::screen::{facing, scale};
use crate::render::{Camera, Projection};

/// The sine of the angle below which a line looks like a point, and a plane like a line.
pub(in crate::editor) const EDGE_ON: f64 = 0.1;
/// Handles that only add convenience need this much room between their neighbours, in box widths.
const ROOM: f64 = 4.0;

/// Collects the handles of one structure that show.
pub(in crate::editor) struct Layout<'a> {
    pub built: &'a Built,
    /// The numbers of its picked parts.
    pub picked: &'a BTreeSet<usize>,
    /// Whether nothing else is selected.
    pub is_alone: bool,
    pub camera: &'a Camera,
    pub zoom: f64,
    pub handles: &'a mut Vec<Handle>,
}

impl Layout<'_> {
    pub fn add(&mut self, role: Role, at: DVec3, guide: Guide) {
        let screen = self.camera.viewport.as_dvec2();
        if self.camera.project(at).is_some_and(|pixel| (pixel / screen - 0.5).abs().max_element() < 0.55) {
            self.handles.push(Handle { grip: Grip::On(self.built.id().clone(), role), at, guide });
        }
    }

    pub fn on_line(&mut self, role: Role, at: DVec3, direction: DVec3, reading: f64) {
        self.add(role, at, Guide::Line(Rail { direction, reading }));
    }

    /// A handle that moves on the level, or upright where the view shows too little of that. What stands
    /// `on_floor` leaves its level only in a flat view from the side.
    fn free(&mut self, role: Role, at: DVec3, on_floor: bool) {
        const STEEP: f64 = 0.35;
        let least = match self.camera.projection {
            Projection::Perspective { .. } if on_floor => -1.0,
            Projection::Orthographic { .. } if on_floor => EDGE_ON,
            _ => STEEP,
        };
        let upright = Guide::Plane([self.camera.right(), DVec3::Y].map(|axis| Rail::through(at, axis)));
        self.add(role, at, if facing(self.camera, at).y.abs() > least { Guide::level(at) } else { upright });
    }

    /// How far apart two points show, in box widths.
    pub fn gap(&self, a: DVec3, b: DVec3) -> f64 {
        let middle = a.midpoint(b);
        (b - a).cross(facing(self.camera, middle)).length() / (scale(self.camera, middle) * self.zoom)
    }

    pub fn is_picked(&self, part: usize) -> bool {
        self.picked.contains(&part)
    }

    /// A box on each part, and for a chain those that make new nodes.
    pub fn nodes(&mut self, nodes: &[DVec3], is_chain: bool, on_floor: bool) {
        let mut last_shown = None;
        for (index, &at) in nodes.iter().enumerate() {
            // Of a crowd of nodes in one spot, only the first could be clicked.
            let is_crowded = last_shown.is_some_and(|last| self.gap(last, at) < 0.5);
            if !is_crowded || index + 1 == nodes.len() || self.is_picked(index) {
                self.free(Role::Part(index), at, on_floor);
                last_shown = Some(at);
            }
        }
        if !is_chain || !self.is_alone {
            return;
        }
        for (index, &[a, b]) in nodes.array_windows().enumerate() {
            if self.gap(a, b) > ROOM {
                self.free(Role::Insert(index + 1), a.midpoint(b), on_floor);
            }
        }
        let path = self.built.path();
        for (index, end, inner) in
            [(0, path[0], path[1]), (nodes.len(), path[path.len() - 1], path[path.len() - 2])]
        {
            let beyond = end + (end - inner).normalize() * scale(self.camera, end) * self.zoom * 3.0;
            if self.gap(end, beyond) > 1.2 {
                self.free(Role::Insert(index), beyond, on_floor);
            }
        }
    }
}
