//! Cylinders: posts and beams.

use std::collections::BTreeSet;

use adit_mesher::structure::{Cylinder, Shape};
use glam::DVec3;

use super::course::move_points;
use super::{Clicks, DrawTool, Editable, Fields, KindEntry, Size, Tool};
use crate::editor::form::{DEGREES, Form, METRES, THIN_METRES};
use crate::editor::frame::Frame;
use crate::editor::handle::{Layout, Role, growth};
use crate::editor::icon::Icon;
use crate::editor::snap::moved;
use crate::ui::theme;

pub(super) const ENTRY: KindEntry = KindEntry { name: "Cylinder", tool: DrawTool::Cylinder };

impl Editable for Cylinder {
    fn parts(&self) -> Vec<DVec3> {
        vec![self.start, self.end]
    }

    fn move_parts(&mut self, indices: &BTreeSet<usize>, offset: DVec3) {
        move_points([&mut self.start, &mut self.end], indices, offset);
    }

    fn fields(&mut self, fields: &mut Fields) {
        let form = &mut *fields.form;
        let (axis, mut length) = (self.end - self.start).normalize_and_length();
        form.point("Start", &mut self.start);
        form.point("End", &mut self.end);
        if form.number("Length", &mut length, METRES) {
            self.end = moved(self.start, axis * length.max(0.0));
        }
        form.number("Radius", &mut self.radius, THIN_METRES);
        form.count("Sides", &mut self.sides);
        form.number("Roll", &mut self.roll, DEGREES);
        form.color("Colour", &mut self.color);
        form.flag("Wireframe", fields.wireframe);
    }

    fn handles(&self, layout: &mut Layout) {
        for (index, [at, other]) in [[self.start, self.end], [self.end, self.start]].into_iter().enumerate() {
            layout.on_line(Role::End(index), at, (at - other).normalize(), self.length());
        }
    }

    fn pull(&mut self, role: Role, offset: DVec3) {
        let (end, other) = match role {
            Role::End(0) => (&mut self.start, self.end),
            Role::End(_) => (&mut self.end, self.start),
            _ => return,
        };
        let (outward, length) = (*end - other).normalize_and_length();
        *end = moved(*end, outward * growth(length, offset.dot(outward)));
    }
}

#[derive(Clone, Debug)]
pub(super) struct Settings {
    radius: f64,
}

impl Default for Settings {
    fn default() -> Self {
        Self { radius: 0.15 }
    }
}

pub(super) struct CylinderTool;

impl Tool for CylinderTool {
    fn name(&self) -> &'static str {
        "Cylinder"
    }

    fn about(&self) -> &'static str {
        "A cylinder between two points: a post or a beam"
    }

    fn paint(&self, icon: &Icon) {
        icon.line(&[[4, 12], [13, 3]], 5.0, theme::MUTED);
        icon.dot([4, 12], 2.5, theme::TEXT);
    }

    fn clicks(&self) -> Clicks {
        Clicks::TwoPoints
    }

    fn fields(&self, form: &mut Form, _: &Frame, settings: &mut super::Settings) {
        form.number("Radius", &mut settings.cylinder.radius, THIN_METRES);
    }

    fn size<'a>(&self, settings: &'a mut super::Settings) -> Option<Size<'a>> {
        Some(Size { name: "Radius", value: &mut settings.cylinder.radius, step: 0.05, unit: "m" })
    }

    fn through(&self, points: &[DVec3], settings: &super::Settings) -> Vec<Shape> {
        vec![Cylinder::new(points[0], points[1], settings.cylinder.radius).into()]
    }
}
