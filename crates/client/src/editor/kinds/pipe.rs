//! Pipes, free or laid along laneways.

use std::collections::BTreeSet;

use adit_mesher::structure::{DuctPath, Pipe, Shape};
use egui::Color32;
use glam::DVec3;

use super::editable::leg_reading;
use super::{DrawTool, Editable, Hung, KindEntry, hung, tube};
use crate::editor::draw::{Icon, Size, Tool};
use crate::editor::frame::Frame;
use crate::editor::handle::{Layout, Role};
use crate::editor::marks::Marks;
use crate::editor::panels::{Fields, Form, THIN_METRES};
use crate::editor::snap::nudged;
use crate::render::Pen;

pub(super) const ENTRY: KindEntry = KindEntry { name: "Pipe", tool: DrawTool::Pipe };

impl Editable for Pipe {
    fn parts(&self) -> Vec<DVec3> {
        tube::nodes(&self.path)
    }

    fn move_parts(&mut self, indices: &BTreeSet<usize>, offset: DVec3) {
        tube::move_nodes(&mut self.path, indices, offset);
    }

    fn fields(&mut self, fields: &mut Fields) {
        fields.form.number("Radius", &mut self.radius, THIN_METRES);
        fields.form.count("Sides", &mut self.sides);
        fields.form.color("Colour", &mut self.color);
        if let DuctPath::Route(route) = &mut self.path {
            hung::fields(fields, route, &mut self.hanging, &mut self.vertical_offset, -3.0 * self.radius);
        }
        if let DuctPath::Nodes(nodes) = &mut self.path
            && let Some((index, at)) = fields.node_position(nodes)
        {
            nodes[index] = at;
            fields.node_buttons(self, index);
        }
    }

    fn handles(&self, layout: &mut Layout) {
        if self.is_chain() {
            layout.nodes(self, false);
        } else {
            hung::handles(layout, self.hanging, self.vertical_offset);
        }
    }

    fn pull(&mut self, role: Role, offset: DVec3) {
        if let (Role::Hanger(_), Some(height)) = (role, &mut self.vertical_offset) {
            *height = nudged(*height, offset.y);
        }
    }

    fn slide(&mut self, end: usize, metres: f64) {
        self.hanging.extend[end] = nudged(self.hanging.extend[end], metres);
    }

    fn drag_reading(&self, role: Role) -> String {
        hung::drag_reading(role, self.hanging, self.vertical_offset.unwrap_or(0.0))
            .unwrap_or_else(|| leg_reading(&self.parts(), role))
    }

    fn is_chain(&self) -> bool {
        matches!(self.path, DuctPath::Nodes(_))
    }

    fn insert_node(&mut self, index: usize, point: DVec3) {
        tube::insert_node(&mut self.path, index, point);
    }

    fn remove_part(&mut self, index: usize) -> bool {
        tube::remove_node(&mut self.path, index)
    }

    fn outline(&self, marks: &mut Marks, pen: Pen) {
        marks.overlay.path(&self.parts(), pen);
        hung::outline(self.path.route(), marks, pen);
    }

    fn hanging_radius(&self) -> Option<f64> {
        Some(self.radius)
    }

    fn hang(&mut self, hung: Hung) {
        self.path = DuctPath::Route(hung.route);
        self.hanging = hung.hanging;
        self.vertical_offset = (!hung.is_low).then_some(hung.vertical_offset);
    }
}

#[derive(Clone, Debug)]
pub(super) struct Settings {
    radius: f64,
}

impl Default for Settings {
    fn default() -> Self {
        Self { radius: 0.1 }
    }
}

pub(super) struct PipeTool;

impl Tool for PipeTool {
    fn name(&self) -> &'static str {
        "Pipe"
    }

    fn about(&self) -> &'static str {
        "Lays a pipe from point to point, or along laneways"
    }

    fn paint(&self, icon: &Icon) {
        icon.line(
            &[[1, 12], [6, 12], [8, 10], [8, 6], [10, 4], [15, 4]],
            2.2,
            Color32::from_rgb(90, 155, 225),
        );
    }

    fn fields(&self, form: &mut Form, _: &Frame, settings: &mut super::Settings) {
        form.number("Radius", &mut settings.pipe.radius, THIN_METRES);
    }

    fn size<'a>(&self, settings: &'a mut super::Settings) -> Option<Size<'a>> {
        Some(Size { name: "Radius", value: &mut settings.pipe.radius, step: 0.025, unit: "m" })
    }

    fn clearance(&self, settings: &super::Settings) -> f64 {
        1.5 * settings.pipe.radius
    }

    fn through(&self, points: &[DVec3], settings: &super::Settings) -> Vec<Shape> {
        vec![Pipe::new(points.iter().copied(), settings.pipe.radius).into()]
    }
}
